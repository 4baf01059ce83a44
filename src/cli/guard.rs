//! No command's output replaces what a person made, by whatever path or link it is named.

use std::os::unix::fs::MetadataExt;
use std::path::{Component, Path, PathBuf};

use walkdir::WalkDir;

use super::args::{Arguments, Command};
use crate::config::Config;
use crate::record::store;
use crate::text::{Fallible, Problem};

/// Runs before every command. A new file loses nothing, and a command that fills a folder replaces
/// only its own files there.
pub(super) fn check_output(arguments: &Arguments) -> Fallible<()> {
    let Some(output) = arguments.output.as_deref().filter(|path| resolved(path).is_file()) else {
        return Ok(());
    };
    let config = Config::load(arguments.config.as_deref())?;
    let mut inputs = config.inputs();
    if matches!(&arguments.command, Command::Export(options) if options.keeps_marks()) {
        inputs.retain(|(path, _)| Some(path) != config.marks_file().as_ref());
    }
    for path in arguments.inputs.iter().chain([&config.out(None)]) {
        // Of a folder of results, the rest can be made again.
        let file = if path.is_dir() { store::path_in(path) } else { path.clone() };
        inputs.push((file, "what this command reads"));
    }
    refuse_among(output, &inputs)
}

/// The same for a file that is written, and is not named by `-o`.
pub(super) fn check(output: &Path, config: &Config) -> Fallible<()> {
    refuse_among(output, &config.inputs())
}

fn refuse_among(output: &Path, inputs: &[(PathBuf, &str)]) -> Fallible<()> {
    let Ok(target) = resolved(output).metadata() else { return Ok(()) };
    for (input, what) in inputs {
        for entry in WalkDir::new(input).follow_links(true).into_iter().flatten() {
            let Ok(file) = entry.path().metadata() else { continue };
            if file.is_file() && file.dev() == target.dev() && file.ino() == target.ino() {
                let cause = format!("this would replace {what}: {}", entry.path().display());
                return Err(Problem::new(cause, "name another file to write").in_file(output));
            }
        }
    }
    Ok(())
}

/// Where a path leads once its missing folders are made, as in `new/../marks.csv`.
pub(super) fn resolved(path: &Path) -> PathBuf {
    let mut real = std::env::current_dir().unwrap_or_default();
    for part in path.components() {
        if part == Component::ParentDir {
            real.pop();
        } else {
            real.push(part);
            real = real.canonicalize().unwrap_or(real);
        }
    }
    real
}
