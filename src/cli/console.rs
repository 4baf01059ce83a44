//! Standard output and error. Colour appears only on a terminal, and never under `NO_COLOR`.

use std::io::{self, BufWriter, Write};
use std::path::Path;

use anstyle::AnsiColor;

use crate::export::terminal::paint;
use crate::export::wording::wrapped;
use crate::text::{Fallible, Problem, Problems, files, safe};

/// A reader that has gone away, as `head` does, is no error.
fn ignore_broken_pipe(written: io::Result<()>) -> Fallible<()> {
    match written {
        Err(error) if error.kind() != io::ErrorKind::BrokenPipe => {
            Err(Problem::io("write it", Path::new("standard output"), &error))
        }
        _ => Ok(()),
    }
}

pub(super) fn print(text: &str) -> Fallible<()> {
    let mut out = anstream::stdout().lock();
    ignore_broken_pipe(out.write_all(text.as_bytes()).and_then(|()| out.flush()))
}

/// Writes to the file, or to standard output if there is none or it is `-`.
pub(super) fn write_to(
    file: Option<&Path>,
    fill: impl FnOnce(&mut dyn Write) -> io::Result<()>,
) -> Fallible<()> {
    if let Some(file) = file.filter(|file| *file != Path::new("-")) {
        return files::write_with(file, fill);
    }
    let mut out = BufWriter::with_capacity(1 << 16, io::stdout().lock());
    ignore_broken_pipe(fill(&mut out).and_then(|()| out.flush()))
}

pub(super) fn json(value: &impl serde::Serialize) -> Fallible<()> {
    write_to(None, |out| {
        serde_json::to_writer_pretty(&mut *out, value)
            .map_err(io::Error::from)
            .and_then(|()| writeln!(out))
    })
}

/// Writes the text to standard error as it is.
pub(super) fn print_error(text: &str) {
    let _ = anstream::stderr().write_all(text.as_bytes());
}

/// Advice, on standard error.
pub(super) fn note(text: &str) {
    print_error(&wrapped(text, "", ""));
}

pub(super) fn warn(warning: &str) {
    print_error(&format!(
        "{}: {}\n",
        paint("warning", AnsiColor::Yellow.on_default().bold()),
        safe::line(warning)
    ));
}

pub(super) fn warn_all(warnings: &[String]) {
    for warning in warnings {
        warn(warning);
    }
}

pub(super) fn errors(problems: &Problems) {
    for problem in problems.iter() {
        let word = paint("error", AnsiColor::Red.on_default().bold());
        print_error(&format!("{word}: {}\n{}", safe::line(&problem.to_string()), problem.evidence));
    }
}
