//! `mazejudge completions` and `mazejudge man`.

use std::path::Path;

use clap::CommandFactory;

use super::args::Arguments;
use super::command::{Outcome, Status};
use super::console;
use crate::text::{Problem, files};

pub(super) fn completions(shell: clap_complete::Shell) -> Outcome {
    // The generator panics on a closed pipe, so it writes to memory.
    let mut script = Vec::new();
    clap_complete::generate(shell, &mut Arguments::command(), "mazejudge", &mut script);
    console::write_to(None, |out| out.write_all(&script))?;
    Ok(Status::Done)
}

pub(super) fn man(folder: Option<&Path>) -> Outcome {
    match folder {
        None => {
            console::write_to(None, |out| clap_mangen::Man::new(Arguments::command()).render(out))?
        }
        Some(folder) => {
            files::create_folder(folder)?;
            clap_mangen::generate_to(Arguments::command(), folder)
                .map_err(|error| Problem::io("write the pages", folder, &error))?;
        }
    }
    Ok(Status::Done)
}
