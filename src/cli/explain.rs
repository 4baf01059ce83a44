//! `mazejudge explain`.

use std::path::PathBuf;

use super::command::{Outcome, Status};
use super::{console, export};
use crate::config::{Config, check_hidden};
use crate::export::explain;
use crate::export::view::{ResultRow, StudentView, View};
use crate::record::EntrantResults;
use crate::text::files::{base_name, split_extension};
use crate::text::{Fallible, Problem, did_you_mean, listed};

const EXAMPLES: &str = "\
Examples:
  mazejudge explain example-forced-ladders
  mazejudge explain bfs table-1";

#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub(super) struct Options {
    /// An entrant's name, or a student's id
    entrant: String,
    /// A maze's name, or the end of it
    maze: Option<String>,
    /// The output folder of a run [default: results]
    #[arg(long, value_name = "DIR")]
    from: Option<PathBuf>,
    /// Show only the verdicts of hidden mazes, so that the text can be passed on
    #[arg(long)]
    for_student: bool,
}

pub(super) fn run(options: &Options, config: &Config) -> Outcome {
    let record = export::load(&config.out(options.from.as_ref()), config)?;
    if options.for_student {
        check_hidden(&record.unmatched_hidden)?;
    }
    let entrants = find_entrant(record.by_entrant(), &options.entrant)?;
    let (for_staff, for_student): (Vec<_>, Vec<_>) =
        entrants.iter().map(|results| (View::for_staff(results), StudentView::of(results))).unzip();
    let views: Vec<&View<'_>> = if options.for_student {
        for_student.iter().map(|view| &**view).collect()
    } else {
        for_staff.iter().collect()
    };
    let text = match &options.maze {
        None => views.into_iter().map(explain::entrant).collect::<Vec<_>>().join("\n"),
        Some(wanted) => explain_maze(&views, wanted)?,
    };
    console::print(&text)?;
    Ok(Status::Done)
}

fn unknown<'a>(kind: &str, wanted: &str, known: impl Iterator<Item = &'a str>) -> Problem {
    let cause = format!("the results have no {kind} `{wanted}`");
    Problem::new(cause, did_you_mean(wanted, known, "the report lists them all"))
}

/// By name, or else by the student's id.
fn find_entrant<'a>(
    mut all: Vec<EntrantResults<'a>>,
    wanted: &str,
) -> Fallible<Vec<EntrantResults<'a>>> {
    let is_a_name = all.iter().any(|results| *results.entrant.name == *wanted);
    let unknown = unknown("entrant", wanted, all.iter().map(|results| &*results.entrant.name));
    all.retain(|results| {
        if is_a_name { *results.entrant.name == *wanted } else { results.entrant.is_called(wanted) }
    });
    if all.is_empty() { Err(unknown) } else { Ok(all) }
}

fn told(view: &View<'_>, row: &ResultRow<'_>) -> String {
    let part = row.part.map_or(String::new(), |part| format!("Part {part}\n"));
    match row.detail {
        Some((maze, attempt)) => explain::result(view, maze, attempt),
        None => part + &explain::result_line(row),
    }
}

/// A maze's name with a folder and an extension only where `wanted` has them.
fn written_like<'a>(name: &'a str, wanted: &str) -> &'a str {
    let name = if wanted.contains('/') { name } else { base_name(name) };
    if wanted.contains('.') { name } else { split_extension(name).0 }
}

/// In each part that has it.
fn explain_maze(views: &[&View<'_>], wanted: &str) -> Fallible<String> {
    let rows = || views.iter().flat_map(|view| view.rows.iter().map(move |row| (view, row)));
    let ends_so = |name: &str| {
        [name, split_extension(name).0]
            .iter()
            .any(|name| format!("/{name}").ends_with(&format!("/{wanted}")))
            || wanted.ends_with(&format!("/{name}"))
    };
    let mut found: Vec<_> = rows().filter(|(_, row)| row.name == wanted).collect();
    if found.is_empty() {
        found = rows().filter(|(_, row)| ends_so(row.name)).collect();
    }
    match &found[..] {
        [] => Err(unknown("maze", wanted, rows().map(|(_, row)| written_like(row.name, wanted)))),
        found if found.iter().all(|(_, row)| row.name == found[0].1.name) => {
            Ok(Vec::from_iter(found.iter().map(|(view, row)| told(view, row))).join("\n"))
        }
        several => {
            let names = listed(several.iter().map(|(_, row)| row.name), 8);
            Err(Problem::new(
                format!("`{wanted}` fits several mazes"),
                format!("name one of {names}"),
            ))
        }
    }
}
