//! The exports that have a file or a folder for each student.

use std::collections::BTreeSet;
use std::path::Path;

use super::{console, pack, pages};
use crate::export::folder::Files;
use crate::export::gradebook::Request;
use crate::export::returns::{self, Channel};
use crate::export::sources::{self, STARTER};
use crate::record::Record;
use crate::text::files::folder_name;
use crate::text::{Fallible, Problem, counted, files};

pub(super) fn pages(record: &Record, folder: &Path) -> Fallible<()> {
    let pages = counted(pages::write_feedback(record, folder)?, "page");
    console::print_error(&format!("Wrote {pages} to {}\n", folder.display()));
    Ok(())
}

pub(super) fn feedback(
    channel: Channel,
    record: &Record,
    request: &Request<'_>,
    path: &Path,
) -> Fallible<()> {
    let absolute =
        std::path::absolute(path).map_err(|error| Problem::io("find this place", path, &error))?;
    let Files { files, warnings } = returns::render(channel, record, request, &absolute)?;
    console::warn_all(&warnings);
    if channel == Channel::Mail {
        pack::write_folder(path, &files)?;
    } else {
        let zip = pack::zip(&files, |_| false);
        files::write(path, zip.map_err(|error| Problem::io("make the zip", path, &error))?)?;
    }
    // One file of a mail folder is its list.
    let count = counted(files.len() - usize::from(channel == Channel::Mail), "student");
    console::note(&format!("Wrote the feedback of {count} to {}", path.display()));
    if request.worksheet.is_none() && channel != Channel::Mail {
        console::note(
            "Name the gradebook with --worksheet, so that the ids and the grades are checked \
             against it.",
        );
    }
    console::note(next_step(channel));
    Ok(())
}

fn next_step(channel: Channel) -> &'static str {
    match channel {
        Channel::Moodle => {
            "Next: in the assignment's grading actions, choose \"Upload multiple feedback files in \
             a zip\"."
        }
        Channel::Canvas => "Next: on the assignment's page, choose \"Re-Upload Submissions\".",
        Channel::Mail => {
            "Next: give mail.csv to a mail merge. A roster supplies missing addresses."
        }
    }
}

pub(super) fn sources(record: &Record, folder: &Path) -> Fallible<()> {
    let Files { files, warnings } = sources::render(record)?;
    console::warn_all(&warnings);
    pack::write_folder(folder, &files)?;
    let mut folders: BTreeSet<&str> = files.iter().map(|(name, _)| folder_name(name)).collect();
    let starter = if folders.remove(STARTER) {
        format!(", and the starter's in {STARTER}")
    } else {
        String::new()
    };
    console::note(&format!(
        "Wrote the sources of {} to {}{starter}",
        counted(folders.len(), "student"),
        folder.display()
    ));
    Ok(())
}
