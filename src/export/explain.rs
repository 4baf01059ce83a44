//! One entrant's results, told and drawn in text.

use std::collections::HashMap;

use anstyle::Style;

use super::terminal::{paint, style_of};
use super::view::{GradeView, ResultRow, View};
use super::wording::wrapped;
use super::{diagnosis, wording};
use crate::maze::draw::text::named_path;
use crate::maze::{Game, Marks, Scene, Trace, Verdict};
use crate::record::{Attempt, MazeEntry};
use crate::text::safe;

/// Rows and columns that suit a terminal.
const VIEW: (usize, usize) = (24, 10);

fn heading(text: &str) -> String {
    format!("\n{}", paint(&wrapped(text, "", "  "), Style::new().bold()))
}

fn list(title: &str, items: impl IntoIterator<Item = String>) -> String {
    let lines: String = items.into_iter().map(|item| wrapped(&item, "  ", "    ")).collect();
    if lines.is_empty() { lines } else { heading(title) + &lines }
}

fn quoted(title: &str, text: &str) -> String {
    let lines: String = safe::block(text).lines().map(|line| format!("  | {line}\n")).collect();
    if text.trim().is_empty() { String::new() } else { heading(title) + &lines }
}

/// Everything, with the smallest maze that went wrong drawn.
pub(crate) fn entrant(view: &View<'_>) -> String {
    let work = &view.work;
    let rank = view.rank.as_ref().map(|rank| format!(": {rank}")).unwrap_or_default();
    let title = format!("{} in the {}{rank}", view.name, view.game);
    let mut text = heading(&title)[1..].to_owned() + &wrapped(&work.about, "", "  ");
    text += &list("Comment", work.comment.unwrap_or_default().lines().map(str::to_owned));
    text += &list("Likely mistake", diagnosis::of(view));
    text += &list("Habits, accepted on every maze", wording::habits(view.habits));
    text += &list("Luck", view.luck.clone());
    text += &list("Playoff", view.playoff.map(str::to_owned));
    for rows in view.rows.chunk_by(|a, b| a.part == b.part) {
        let rank = view.part_ranks.iter().find(|(part, _)| Some(*part) == rows[0].part);
        let title = rank.map(|(part, rank)| format!("Part {part}: {rank}"));
        text += &heading(title.as_deref().or(rows[0].part).unwrap_or("Results"));
        text += &results(rows);
    }
    text.extend(view.grade.as_ref().map(arithmetic));
    text += &list("Rubric", work.findings.iter().map(ToString::to_string));
    text += &list("Repairs made to read the submission", work.repairs.iter().cloned());
    text += &quoted("Compiler output", work.build_output);
    let is_drawn = |row: &&ResultRow<'_>| {
        !row.is_fine && !matches!(row.verdict, Verdict::Optimal | Verdict::BuildFailed)
    };
    let wrong = view.rows.iter().filter(is_drawn).filter_map(|row| row.detail);
    let smallest = wrong.min_by_key(|(maze, attempt)| (attempt.path.is_none(), maze.places()));
    text.extend(smallest.map(|(maze, attempt)| format!("\n{}", result(view, maze, attempt))));
    text + &counterexample(view)
}

fn arithmetic(grade: &GradeView<'_>) -> String {
    let mut text = heading(&format!("Grade: {}", grade.total));
    for line in grade.lines {
        text += &wrapped(&line.text, &format!("{:>9.2}  ", line.points), "           ");
    }
    text
}

pub(super) fn counterexample(view: &View<'_>) -> String {
    let Some(found) = view.counterexample else { return String::new() };
    let story = story(view.game, found.entry.scenes.get(&found.result.scene), &found.result);
    let rules: String =
        diagnosis::rules_broken(view, found).iter().map(|rule| wrapped(rule, "", "")).collect();
    let part = found.entry.part.as_ref().map_or(String::new(), |part| format!(" in {part}"));
    heading(&format!("The smallest generated maze that it gets wrong{part}"))
        + &story
        + &rules
        + &heading("That maze as a file")
        + &safe::block(&found.maze)
}

/// Mazes that went wrong in the same words stand together, above those words.
fn results(rows: &[ResultRow<'_>]) -> String {
    let mut groups: Vec<Vec<&ResultRow<'_>>> = Vec::new();
    let mut known = HashMap::new();
    for row in rows {
        let group = told(row)
            .map_or(groups.len(), |told| *known.entry((row.verdict, told)).or_insert(groups.len()));
        groups.resize_with(groups.len().max(group + 1), Vec::new);
        groups[group].push(row);
    }
    let lines = |group: &Vec<&ResultRow<'_>>| {
        group.iter().map(|row| verdict_of(row)).collect::<String>() + &message_of(group[0])
    };
    groups.iter().map(lines).collect()
}

fn told<'a>(row: &'a ResultRow<'_>) -> Option<&'a str> {
    let (_, attempt) = row.detail?;
    row.work_fault.as_deref().or((!row.is_fine).then_some(&attempt.message))
}

fn verdict_of(row: &ResultRow<'_>) -> String {
    let hidden = if row.is_hidden { " (hidden)" } else { "" };
    let uncounted = if row.is_uncounted { " (no path; not counted)" } else { "" };
    let verdict = paint(&format!("{:13}", row.verdict), style_of(row.verdict));
    let count = row.detail.and_then(|(_, attempt)| attempt.expanded);
    let count = count.map_or(String::new(), |count| format!(", {count} expanded"));
    format!("  {verdict} {}{hidden}{uncounted}{count}\n", safe::line(row.name))
}

fn message_of(row: &ResultRow<'_>) -> String {
    let indent = " ".repeat(16);
    told(row).map(|message| wrapped(message, &indent, &indent)).unwrap_or_default()
}

pub(crate) fn result_line(row: &ResultRow<'_>) -> String {
    verdict_of(row) + &message_of(row)
}

/// One maze, drawn.
pub(crate) fn result(view: &View<'_>, maze: &MazeEntry, attempt: &Attempt) -> String {
    let hidden = if maze.marking.hidden { "; hidden from students" } else { "" };
    let mut text =
        heading(&format!("{} on {} ({}{hidden})", view.name, maze.label(), maze.describe()))[1..]
            .to_owned();
    text.extend(maze.reading.iter().map(|reading| wrapped(reading, "Read as: ", "  ")));
    text += &story(maze.game, maze.scenes.get(&attempt.scene), attempt);
    let row = view.rows.iter().find(|row| (row.part, row.name) == maze.key());
    text.extend(
        row.and_then(|row| row.work_fault.as_ref()).map(|it| wrapped(it, "No marks: ", "  ")),
    );
    if attempt.verdict == Verdict::BuildFailed {
        text += &quoted("Compiler output", view.work.build_output);
    }
    text
}

/// The message stays on one line, so that it can be searched for.
pub(crate) fn verdict_line(verdict: Verdict, message: &str, notes: &[String]) -> String {
    let notes: String = notes.iter().map(|note| format!("note: {}\n", safe::line(note))).collect();
    format!("{}: {}\n{notes}", paint(verdict.name(), style_of(verdict)), safe::line(message))
}

/// The verdict, the picture, both paths and what the program printed.
pub(crate) fn story(game: Game, scene: Option<&Scene>, attempt: &Attempt) -> String {
    let notation = game.preset().notation;
    let indent = " ".repeat(17);
    let mut text = verdict_line(attempt.verdict, &attempt.message, &attempt.notes);
    if let Some(scene) = scene {
        text += &format!("\n{}\n", picture(scene, attempt));
    }
    if let Some(path) = &attempt.path {
        text += &wrapped(&named_path(notation, path, scene), "Its path:        ", &indent);
    }
    if let Some(path) = scene.and_then(|scene| better_path(scene, attempt)) {
        let length = attempt.optimum.map_or("-".to_owned(), |length| length.to_string());
        text += &wrapped(
            &format!("{} (length {length})", named_path(notation, path, scene)),
            "A shortest path: ",
            &indent,
        );
    }
    text + &quoted("Its output", &attempt.output)
        + &quoted("Its answer file", &attempt.answer)
        + &quoted("Its errors", &attempt.errors)
}

fn better_path<'a>(scene: &'a Scene, attempt: &Attempt) -> Option<&'a Trace> {
    if attempt.verdict.is_faultless() { None } else { scene.optimal.as_ref() }
}

pub(super) fn picture(scene: &Scene, attempt: &Attempt) -> String {
    let shortest = better_path(scene, attempt);
    let most = match scene.frame().columns {
        _ if scene.tiles().is_some() => (VIEW.0, 25),
        width @ ..=14 => (VIEW.0, width),
        _ => VIEW,
    };
    draw(scene, &Marks::of_result(attempt.path.as_ref(), shortest), most)
}

/// At most `most` rows and columns of the scene, with a legend.
pub(crate) fn draw(scene: &Scene, marks: &Marks, most: (usize, usize)) -> String {
    let legend =
        Some(marks.legend(scene)).filter(|legend| !legend.is_empty()).map(|legend| legend + "\n");
    safe::block(&scene.draw(marks, most)) + &legend.unwrap_or_default()
}
