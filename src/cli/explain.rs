//! `mazejudge explain`.

use std::path::PathBuf;

use super::{Config, Outcome, Status, console, export};
use crate::export::explain::{self, Reader};
use crate::record::Sheet;
use crate::text::files::{base_name, split_extension};
use crate::text::{Fallible, Problem, listed, nearest};

#[derive(clap::Args)]
#[command(after_help = "Examples:\n  mazejudge explain example-forced-ladders\n  mazejudge explain bfs table-1")]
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
    let record = export::load(&options.from.clone().unwrap_or_else(|| config.out()), config)?;
    let (all, reader) = (record.sheets(), if options.for_student { Reader::Student } else { Reader::Staff });
    let sheets = find_entrant(&all, &options.entrant)?;
    let text = match &options.maze {
        None => sheets.iter().map(|sheet| explain::entrant(sheet, reader)).collect::<Vec<_>>().join("\n"),
        Some(wanted) => explain_maze(&sheets, wanted, reader)?,
    };
    console::print(&text)?;
    Ok(Status::Done)
}

fn unknown<'a>(kind: &str, wanted: &str, known: impl Iterator<Item = &'a str>) -> Problem {
    Problem::new(
        format!("the results have no {kind} `{wanted}`"),
        format!("did you mean `{}`?", nearest(wanted, known).unwrap_or_default()),
    )
}

fn find_entrant<'s, 'r>(all: &'s [Sheet<'r>], wanted: &str) -> Fallible<Vec<&'s Sheet<'r>>> {
    let by_name: Vec<_> = all.iter().filter(|sheet| *sheet.entrant.name == *wanted).collect();
    let by_id = all
        .iter()
        .filter(|sheet| sheet.entrant.details.student.as_ref().is_some_and(|student| student.id == wanted))
        .collect();
    [by_name, by_id]
        .into_iter()
        .find(|found| !found.is_empty())
        .ok_or_else(|| unknown("entrant", wanted, all.iter().map(|sheet| &*sheet.entrant.name)))
}

fn explain_maze(sheets: &[&Sheet<'_>], wanted: &str, reader: Reader) -> Fallible<String> {
    let results =
        || sheets.iter().flat_map(|sheet| sheet.results.iter().map(move |(maze, attempt)| (*sheet, *maze, *attempt)));
    let ends_so = |name: &str| {
        [name, split_extension(name).0].iter().any(|name| format!("/{name}").ends_with(&format!("/{wanted}")))
            || wanted.ends_with(&format!("/{name}"))
    };
    let exact: Vec<_> = results().filter(|(_, maze, _)| *maze.name == *wanted).collect();
    match &(if exact.is_empty() { results().filter(|(_, maze, _)| ends_so(&maze.name)).collect() } else { exact })[..] {
        [(sheet, maze, attempt)] => Ok(explain::result(sheet, maze, attempt, reader)),
        [] => Err(unknown(
            "maze",
            wanted,
            results().map(|(_, maze, _)| if wanted.contains('/') { &*maze.name } else { base_name(&maze.name) }),
        )),
        several => Err(Problem::new(
            format!("`{wanted}` fits several mazes"),
            format!("name one of {}", listed(several.iter().map(|(_, maze, _)| &*maze.name), 8)),
        )),
    }
}
