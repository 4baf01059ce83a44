//! One entrant's results, told and drawn in text.

use anstyle::Style;

use super::drawing::{self, Marks};
use super::terminal::{paint, style_of};
use super::wording::{self, wrapped};
use crate::maze::Game;
use crate::record::scene::Scene;
use crate::record::{Attempt, Details, MazeEntry, Sheet};
use crate::referee::Verdict;
use crate::text::safe;

/// Rows and columns that suit a terminal.
const VIEW: (usize, usize) = (24, 10);

/// Who reads it.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Reader {
    Staff,
    /// Sees only the verdict on a hidden maze.
    Student,
}

impl Reader {
    fn may_see(self, maze: &MazeEntry) -> bool {
        self == Self::Staff || !maze.marking.hidden
    }
}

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
pub(crate) fn entrant(sheet: &Sheet<'_>, reader: Reader) -> String {
    let (entrant, details) = (sheet.entrant, &sheet.entrant.details);
    let title =
        format!("{} in the {}: {}", entrant.name, entrant.game, sheet.standing.map(wording::rank).unwrap_or_default());
    let mut text = heading(&title)[1..].to_owned() + &wrapped(&origin(details), "", "  ");
    text += &list("Likely mistake", wording::mistakes(entrant.game, &details.mistakes, &details.alternatives));
    text += &heading("Results");
    text.extend(sheet.results.iter().map(|(maze, attempt)| result_line(sheet, maze, attempt, reader)));
    text += &grade(sheet, reader);
    text += &list("Rubric", details.findings.iter().map(ToString::to_string));
    text += &list("Repairs made to read the submission", details.repairs.iter().cloned());
    text += &quoted("Compiler output", &details.build_output);
    let wrong = sheet.results.iter().filter(|(maze, attempt)| {
        reader.may_see(maze) && attempt.verdict != Verdict::Optimal && attempt.verdict != Verdict::BuildFailed
    });
    let smallest = wrong.min_by_key(|(maze, attempt)| (attempt.path.is_none(), maze.size.iter().product::<usize>()));
    text + &smallest.map(|(maze, attempt)| format!("\n{}", result(sheet, maze, attempt, reader))).unwrap_or_default()
}

pub(super) fn origin(details: &Details) -> String {
    let program = details.language.as_ref().map(|language| {
        details.entry.as_ref().map_or(language.clone(), |entry| format!("{language}, started from {entry}"))
    });
    let handed_in =
        (!details.origin.is_empty()).then(|| format!("handed in as {}", crate::text::listed(&details.origin, 4)));
    let parts: Vec<String> =
        handed_in.into_iter().chain(program).chain(details.late.then(|| "late".to_owned())).collect();
    if parts.is_empty() { "a strategy".to_owned() } else { parts.join("; ") }
}

fn result_line(sheet: &Sheet<'_>, maze: &MazeEntry, attempt: &Attempt, reader: Reader) -> String {
    let hidden = if maze.marking.hidden { " (hidden)" } else { "" };
    let uncounted = if reader.may_see(maze) && !maze.counts(sheet.setup) { " (no path; not counted)" } else { "" };
    let verdict = paint(&format!("{:13}", attempt.verdict), style_of(attempt.verdict));
    let is_told = reader.may_see(maze) && attempt.verdict != Verdict::Optimal;
    let indent = " ".repeat(16);
    format!(
        "  {verdict} {}{hidden}{uncounted}\n{}",
        safe::line(&maze.name),
        if is_told { wrapped(&attempt.message, &indent, &indent) } else { String::new() }
    )
}

fn grade(sheet: &Sheet<'_>, reader: Reader) -> String {
    let Some(grade) = sheet.grade else { return String::new() };
    let total = if reader == Reader::Staff { wording::grade(grade) } else { wording::grade_for_student(grade) };
    let lines: String =
        grade.lines.iter().map(|line| wrapped(&line.text, &format!("{:>9.2}  ", line.points), "           ")).collect();
    heading(&format!("Grade: {total}")) + &lines
}

/// One maze, drawn.
pub(crate) fn result(sheet: &Sheet<'_>, maze: &MazeEntry, attempt: &Attempt, reader: Reader) -> String {
    if !reader.may_see(maze) {
        return result_line(sheet, maze, attempt, reader);
    }
    let hidden = if maze.marking.hidden { "; hidden from students" } else { "" };
    let mut text =
        heading(&format!("{} on {} ({}{hidden})", sheet.entrant.name, maze.name, maze.describe()))[1..].to_owned();
    text += &story(maze.game, maze.scenes.get(&attempt.scene), attempt);
    if attempt.verdict == Verdict::BuildFailed {
        text += &quoted("Compiler output", &sheet.entrant.details.build_output);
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
    let shortest = scene.and_then(|scene| scene.optimal.as_ref()).filter(|_| attempt.verdict != Verdict::Optimal);
    let mut text = verdict_line(attempt.verdict, &attempt.message, &attempt.notes);
    text.extend(scene.map(|scene| format!("\n{}\n", picture(scene, attempt))));
    text.extend(
        attempt
            .path
            .as_ref()
            .map(|path| wrapped(&drawing::path_text(game, path), "Its path:        ", &" ".repeat(17))),
    );
    text.extend(shortest.map(|path| {
        wrapped(
            &format!("{} (length {})", drawing::path_text(game, path), wording::length(attempt.optimum)),
            "A shortest path: ",
            &" ".repeat(17),
        )
    }));
    text + &quoted("Its output", &attempt.output)
        + &quoted("Its answer file", &attempt.answer)
        + &quoted("Its errors", &attempt.errors)
}

pub(super) fn picture(scene: &Scene, attempt: &Attempt) -> String {
    let shortest = scene.optimal.as_ref().filter(|_| attempt.verdict != Verdict::Optimal);
    let width = scene.rows.first().map_or(0, |row| row.split('\t').count());
    drawing::draw(
        scene,
        &Marks::of_result(attempt.path.as_ref(), shortest),
        if width <= 14 { (VIEW.0, width) } else { VIEW },
    )
}
