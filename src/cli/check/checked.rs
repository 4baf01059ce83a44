//! The verdicts of `check`, and how they are printed.

use serde::Serialize;

use crate::cli::command::Format;
use crate::cli::console;
use crate::error::Error;
use crate::export::terminal::{paint, style_of};
use crate::export::wording;
use crate::games::{Clues, Game, Habits, Rules};
use crate::graph::Length;
use crate::intake::Failure;
use crate::judge::attempt;
use crate::maze::Maze;
use crate::record::{Attempt, MazeEntry};
use crate::referee::{Referee, Verdict};
use crate::text::{Problem, safe};

#[derive(Serialize)]
pub(super) struct Checked {
    maze: String,
    pub(super) game: Game,
    pub(super) rules: Option<Rules>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(super) reading: Option<String>,
    pub(super) verdict: Verdict,
    length: Option<Length>,
    optimum: Option<Length>,
    pub(super) message: String,
    pub(super) notes: Vec<String>,
    #[serde(skip)]
    pub(super) clues: Clues,
}

impl Checked {
    /// A failed proof is a verdict, `judge-error`.
    pub(super) fn new(name: &str, maze: Maze, judge: impl FnOnce(&Referee) -> Attempt) -> Self {
        let (game, rules, reading) = (maze.game(), maze.layout().rules(), maze.layout().reading());
        let failed = |error: Error| attempt::of_failure(&Failure::Ours(error.to_string()), None);
        let Attempt { verdict, length, optimum, message, notes, four_way, clues, .. } =
            Referee::new(maze).map_or_else(failed, |referee| judge(&referee));
        let rules = if four_way { Some(Rules::FourWay) } else { rules };
        Self {
            maze: name.to_owned(),
            game,
            rules,
            reading,
            verdict,
            length,
            optimum,
            message,
            notes,
            clues,
        }
    }

    pub(super) fn stored(maze: &MazeEntry, attempt: &Attempt) -> Self {
        let Attempt { verdict, length, optimum, message, notes, four_way, clues, .. } =
            attempt.clone();
        let (rules, reading) =
            (if four_way { Some(Rules::FourWay) } else { maze.rules }, maze.reading.clone());
        Self {
            maze: maze.name.to_string(),
            game: maze.game,
            rules,
            reading,
            verdict,
            length,
            optimum,
            message,
            notes,
            clues,
        }
    }

    pub(super) fn passes(&self, require_optimal: bool) -> bool {
        if require_optimal { self.verdict == Verdict::Optimal } else { self.verdict.is_solved() }
    }

    fn line(&self) -> String {
        let rules = self.rules.map_or(String::new(), |rules| format!(" ({rules})"));
        let told = std::iter::once(&self.message)
            .filter(|_| self.verdict != Verdict::Optimal)
            .chain(&self.notes);
        let indent = " ".repeat(14);
        let details: String = told.map(|text| wording::wrapped(text, &indent, &indent)).collect();
        let verdict = paint(&format!("{:13}", self.verdict), style_of(self.verdict));
        format!("{verdict} {}{rules}\n{details}", safe::line(&self.maze))
    }
}

pub(super) fn print_folder(
    all: &[Checked],
    habits: &Habits,
    format: Format,
) -> Result<(), Problem> {
    if format == Format::Json {
        return console::json(&summary(all, habits));
    }
    let mut text: String = all.iter().map(Checked::line).collect();
    let readings = wording::readings(all.iter().map(|one| (&*one.maze, &one.reading)));
    text.extend(readings.iter().map(|line| wording::wrapped(line, "", "  ")));
    text.extend(wording::habits(habits).iter().map(|habit| format!("Habit {habit}\n")));
    console::print(&(text + &tally(all)))
}

/// How many are solved, and how many optimal.
fn counts(all: &[Checked]) -> [usize; 2] {
    [false, true]
        .map(|require_optimal| all.iter().filter(|checked| checked.passes(require_optimal)).count())
}

pub(super) fn tally(all: &[Checked]) -> String {
    let [solved, optimal] = counts(all);
    format!("{solved} of {} solved, {optimal} optimal\n", all.len())
}

pub(super) fn summary(all: &[Checked], habits: &Habits) -> serde_json::Value {
    let [solved, optimal] = counts(all);
    serde_json::json!({"mazes": all.len(), "solved": solved, "optimal": optimal, "habits": habits, "results": all})
}
