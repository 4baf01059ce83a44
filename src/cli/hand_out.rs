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
        files::write(
            path,
            pack::zip(&files, |_| false)
                .map_err(|error| Problem::io("make the zip", path, &error))?,
        )?;
    }
    let (count, next) = match channel {
        Channel::Moodle => (
            files.len(),
            "in the assignment's grading actions, choose \"Upload multiple feedback files in a zip\"",
        ),
        Channel::Canvas => {
            (files.len(), "on the assignment's page, choose \"Re-Upload Submissions\"")
        }
        Channel::Mail => (
            files.len() - 1,
            "fill in any missing addresses in mail.csv, and give it to a mail merge",
        ),
    };
    console::note(&format!(
        "Wrote the feedback of {} to {}",
        counted(count, "student"),
        path.display()
    ));
    if request.worksheet.is_none() && channel != Channel::Mail {
        let teams = if channel == Channel::Moodle {
            " Teams need it, since their ids are not their members'."
        } else {
            ""
        };
        console::note(&format!(
            "Name the gradebook with --worksheet, so that the ids and the grades are checked against it.{teams}"
        ));
    }
    console::note(&format!("Next: {next}."));
    Ok(())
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
