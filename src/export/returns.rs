//! Everybody's feedback, in the form that one upload or one mail merge takes.

use std::collections::HashMap;
use std::path::Path;

use super::csv::{cell, for_spreadsheets, guarded, optional, table};
use super::folder::{FileNames, Files};
use super::gradebook::{self, Entry, Gradebook, Request};
use super::student::feedback;
use super::view::StudentView;
use crate::intake::{Platform, canvas_attachment};
use crate::record::{EntrantResults, Record};
use crate::text::{Fallible, Problem, counted, listed, safe};

#[derive(Clone, Copy, PartialEq, Eq, clap::ValueEnum)]
pub(crate) enum Channel {
    /// A zip for "Upload multiple feedback files in a zip"
    Moodle,
    /// A zip for "Re-Upload Submissions"
    Canvas,
    /// A folder of pages, with mail.csv for a mail merge
    Mail,
}

/// One person, and the view whose grade is the gradebook's.
struct Recipient<'a> {
    entry: Entry,
    view: StudentView<'a>,
}

/// `folder` is where the files will lie, which a mail merge has to be told.
pub(crate) fn render(
    channel: Channel,
    record: &Record,
    request: &Request<'_>,
    folder: &Path,
) -> Fallible<Files> {
    let Gradebook { mut entries, mut warnings, .. } = gradebook_for(channel, record, request)?;
    if channel == Channel::Moodle {
        entries = one_for_each_team(entries, &mut warnings);
    }
    let recipients = recipients(entries, &record.by_entrant(), &mut warnings);
    let title = request.title.unwrap_or(record.title());
    let files = match channel {
        Channel::Moodle => {
            recipients.iter().map(|one| for_moodle(title, one)).collect::<Fallible<_>>()?
        }
        Channel::Canvas => {
            recipients.iter().filter_map(|one| for_canvas(title, one, &mut warnings)).collect()
        }
        Channel::Mail => {
            let game = recipients.first().map(|one| one.view.game);
            let total = game.map_or(0.0, |game| record.scheme.points.total_in(game));
            for_mail(title, total, &recipients, folder)?
        }
    };
    if files.is_empty() {
        let cause = format!("nobody's feedback can be returned this way: {}", listed(&warnings, 3));
        return Err(Problem::new(
            cause,
            "run on the course system's own download, or use --for mail",
        ));
    }
    Ok(Files { files, warnings })
}

fn gradebook_for(channel: Channel, record: &Record, request: &Request<'_>) -> Fallible<Gradebook> {
    let platform = match channel {
        Channel::Moodle => Some(Platform::Moodle),
        Channel::Canvas => Some(Platform::Canvas),
        Channel::Mail => None,
    };
    if request.worksheet.is_none() {
        return gradebook::of_download(platform, record);
    }
    let platform = platform.map_or_else(|| gradebook::platform_of(record, request), Ok)?;
    gradebook::render(platform, record, request)
}

/// In a team assignment Moodle reads a folder's number as a group's, and gives each member the
/// file.
fn one_for_each_team(entries: Vec<Entry>, warnings: &mut Vec<String>) -> Vec<Entry> {
    let mut kept: Vec<Entry> = Vec::new();
    for entry in entries {
        if let Some(team) = kept.iter_mut().find(|team| team.entrant == entry.entrant) {
            // One member's own grade is not for the others to see.
            team.is_other &= team.cell == entry.cell;
        } else if let Some(id) = entry.group.clone() {
            kept.push(Entry { id, name: entry.entrant.to_string(), ..entry });
        } else {
            kept.push(entry);
        }
    }
    for Entry { entrant, .. } in kept.extract_if(.., |entry| entry.id.is_empty()) {
        warnings
            .push(format!("{entrant} has no group's id in its download; send the page by hand"));
    }
    kept
}

fn recipients<'a>(
    entries: Vec<Entry>,
    all: &[EntrantResults<'a>],
    warnings: &mut Vec<String>,
) -> Vec<Recipient<'a>> {
    let graded: HashMap<&str, _> =
        all.iter().filter(|one| one.grade.is_some()).map(|one| (&*one.entrant.name, one)).collect();
    let mut recipients = Vec::new();
    let mut waiting = Vec::new();
    for entry in entries {
        let Some(results) = graded.get(&*entry.entrant) else { continue };
        let mut view = StudentView::of(results);
        if entry.is_other {
            view = view.with_gradebook(&entry.cell, entry.maximum);
        }
        waiting.extend(
            results.grade.filter(|grade| grade.points.is_none()).map(|grade| &*grade.entrant),
        );
        recipients.push(Recipient { entry, view });
    }
    if !waiting.is_empty() {
        let count = counted(waiting.len(), "student");
        let names = listed(waiting, 20);
        warnings.push(format!("the feedback of {count} says that there is no grade yet: {names}"));
    }
    recipients
}

/// Both systems split a file's name at its underscores, and take the first number there for the id.
fn without_underscores(name: &str) -> String {
    let name = safe::file_stem(name)
        .split('_')
        .filter(|word| !word.is_empty())
        .collect::<Vec<_>>()
        .join("-");
    if name.contains(char::is_alphabetic) { name } else { format!("student-{name}") }
}

fn page(title: &str, recipient: &Recipient<'_>) -> Fallible<Vec<u8>> {
    feedback::page(title, std::slice::from_ref(&recipient.view)).map(String::into_bytes)
}

fn for_moodle(title: &str, recipient: &Recipient<'_>) -> Fallible<(String, Vec<u8>)> {
    let name = without_underscores(&recipient.entry.name);
    let id = safe::file_stem(&recipient.entry.id);
    Ok((format!("{name}_{id}_assignsubmission_file_/feedback.html"), page(title, recipient)?))
}

/// Canvas takes a file only as the answer to one of that student's own attachments.
fn for_canvas(
    title: &str,
    Recipient { entry, view }: &Recipient<'_>,
    warnings: &mut Vec<String>,
) -> Option<(String, Vec<u8>)> {
    let Some(attachment) = canvas_attachment(view.work.origin, &entry.id) else {
        let name = &entry.entrant;
        warnings.push(format!(
            "{name} has no attachment under the id {}, so Canvas takes no file for them; send \
             the page by hand",
            entry.id
        ));
        return None;
    };
    let name =
        format!("{}_{}_{attachment}_feedback.txt", without_underscores(&entry.name), entry.id);
    Some((name, feedback::text(title, view).into_bytes()))
}

fn for_mail(
    title: &str,
    total: f64,
    recipients: &[Recipient<'_>],
    folder: &Path,
) -> Fallible<Vec<(String, Vec<u8>)>> {
    let headings = ["entrant", "name", "id", "email", "grade", "out_of", "comment", "file", "path"];
    let mut files = Vec::new();
    let mut rows = Vec::new();
    let mut names = FileNames::default();
    for recipient @ Recipient { entry, view } in recipients {
        let file = names.with_ending(&entry.entrant, ".html");
        let earned = view.grade.as_ref().and_then(|grade| grade.points);
        let earned = optional(earned.map(|points| format!("{points:.2}")));
        rows.push([
            cell(&entry.entrant),
            cell(&entry.name),
            cell(&entry.id),
            cell(&entry.email),
            cell(if entry.is_other { &entry.cell } else { &earned }),
            if entry.is_other { entry.maximum.unwrap_or(total) } else { total }.to_string(),
            guarded(optional(view.work.comment)),
            file.clone(),
            cell(&folder.join(&file).display().to_string()),
        ]);
        files.push((file, page(title, recipient)?));
    }
    files.push(("mail.csv".to_owned(), for_spreadsheets(table(&headings, rows))));
    Ok(files)
}
