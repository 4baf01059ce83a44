//! The grades that wait for a person, each with its cause, its evidence and the config that settles it.

use serde::Serialize;

use super::terminal::paint;
use super::wording::wrapped;
use crate::games::Game;
use crate::record::{Attempt, EntrantResults, Grade, Hold, Record};
use crate::text::{counted, listed, safe};

#[derive(Serialize)]
pub(crate) struct Held<'a> {
    pub(crate) entrant: &'a str,
    pub(crate) game: Game,
    pub(crate) cause: String,
    pub(crate) maze: &'a str,
    pub(crate) evidence: &'a str,
    /// What the verdicts would earn as they stand. After a `judge-error` that is not known.
    pub(crate) so_far: Option<f64>,
    /// Lines for `config.toml`, with the choices as comments.
    pub(crate) remedy: String,
}

pub(crate) fn held(record: &Record) -> Vec<Held<'_>> {
    record.by_entrant().iter().filter_map(held_grade).collect()
}

fn held_grade<'a>(results: &EntrantResults<'a>) -> Option<Held<'a>> {
    let (grade, entrant) =
        (results.grade.filter(|grade| grade.points.is_none())?, &*results.entrant.name);
    // A string of JSON is a key of TOML too, and never takes several lines.
    let table = format!("[entrants.{}]", serde_json::Value::from(entrant));
    let (cause, maze, evidence, remedy) = match (results.fault_in_marks(), results.judge_error()) {
        (Some(fault), _) => {
            (fault.to_owned(), "", "", "# Mend that row of the marks sheet.\n".to_owned())
        }
        (None, Some(Attempt { maze, message, .. })) => {
            let remedy = format!(
                "# Mend what is wrong and run again, or set the grade:\n# {table}\n# grade = {}\n",
                grade.out_of
            );
            (format!("judge-error: {message}"), &**maze, "", remedy)
        }
        (None, None) => results.hold().map(|hold| {
            (hold.cause.clone(), &*hold.maze, hold.evidence.as_str(), remedy(hold, &table, grade))
        })?,
    };
    Some(Held { entrant, game: grade.game, cause, maze, evidence, so_far: grade.so_far, remedy })
}

/// Pasted as it is, it mends the run if config can, and otherwise lets the verdicts stand.
fn remedy(hold: &Hold, table: &str, grade: &Grade) -> String {
    let advice = wrapped(&format!("What to do: {}.", hold.advice), "# ", "# ");
    let off = if hold.config.is_empty() { "" } else { "# " };
    let (so_far, out_of) = (grade.so_far.unwrap_or_default(), grade.out_of);
    format!(
        "{advice}{}# Or let the verdicts stand, for {so_far:.2} points, or set the grade:\n{off}{table}\n{off}reviewed = true\n# grade = {out_of}\n",
        hold.config
    )
}

/// Such as "2 grades are held: see `mazejudge review`". `None` where nobody is graded.
pub(crate) fn summary(record: &Record) -> Option<String> {
    let count =
        (!record.grades.is_empty() && record.setup.shard.is_none()).then(|| held(record).len())?;
    let held = match count {
        0 => "0 grades are held.".to_owned(),
        1 => "1 grade is held for a person to look at: see `mazejudge review`.".to_owned(),
        _ => format!("{count} grades are held for a person to look at: see `mazejudge review`."),
    };
    Some(held + unmarked_summary(record).trim_end())
}

/// The entrants whose grades wait for a cell of the marks sheet.
pub(crate) fn unmarked(record: &Record) -> Vec<&str> {
    let waiting =
        record.by_entrant().into_iter().filter(|results| results.awaited_mark().is_some());
    waiting.map(|results| &*results.entrant.name).collect()
}

/// It begins with a line end, unless it is empty.
pub(super) fn unmarked_summary(record: &Record) -> String {
    let names = unmarked(record);
    let (count, some) = (counted(names.len(), "grade"), listed(&names, 8));
    let text = format!(
        "The marks sheet lacks points or late_days for {count}: {some}. See `mazejudge export marks`."
    );
    if names.is_empty() { String::new() } else { format!("\n{}", wrapped(&text, "", "")) }
}

pub(crate) fn render(record: &Record) -> String {
    let held = held(record);
    let mut text = String::new();
    for one in &held {
        text += &paint(
            &wrapped(&format!("{} ({}): {}", one.entrant, one.game, one.cause), "", "  "),
            anstyle::Style::new().bold(),
        );
        if !one.evidence.is_empty() {
            text += &wrapped(&format!("On {}:", one.maze), "  ", "  ");
            text.extend(safe::block(one.evidence).lines().map(|line| format!("  | {line}\n")));
        }
        text.extend(
            safe::block(&one.remedy)
                .lines()
                .map(|line| format!("{}\n", format!("    {line}").trim_end())),
        );
        text += "\n";
    }
    let settle = "Paste an entrant's lines into config.toml; under a heading that is there already, add only the keys. `reviewed` and `grade` need no new run.";
    let (count, all) = (held.len(), counted(record.grades.len(), "grade"));
    text + &format!("{count} of {all} {} held.\n", if count == 1 { "is" } else { "are" })
        + &if count > 0 { wrapped(settle, "", "") } else { String::new() }
        + &unmarked_summary(record)
}
