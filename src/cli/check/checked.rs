//! One verdict of `check`.

use serde::Serialize;

use crate::config::GradingPolicy;
use crate::export::terminal::{paint, style_of};
use crate::export::wording;
use crate::maze::{Game, Length, Rules, Verdict};
use crate::record::{Attempt, MazeEntry};
use crate::text::safe;

#[derive(Clone, Serialize)]
pub(super) struct Checked {
    pub(super) maze: String,
    game: Game,
    pub(super) rules: Option<Rules>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(super) reading: Option<String>,
    pub(super) verdict: Verdict,
    length: Option<Length>,
    optimum: Option<Length>,
    pub(super) message: String,
    pub(super) notes: Vec<String>,
    /// The share of the maze's marks that it earns. `None` if the maze does not count.
    credit: Option<f64>,
}

impl Checked {
    pub(super) fn new(
        maze: &MazeEntry,
        attempt: &Attempt,
        policy: &GradingPolicy,
        count_unsolvable: bool,
    ) -> Self {
        let counts = maze.counts(count_unsolvable) && maze.marking.weight > 0.0;
        Self {
            maze: maze.name.to_string(),
            game: maze.game,
            rules: if attempt.is_widened {
                maze.game.preset().rule_sets.last().copied()
            } else {
                maze.rules
            },
            reading: maze.reading.clone(),
            verdict: attempt.verdict,
            length: attempt.length,
            optimum: attempt.optimum,
            message: attempt.message.clone(),
            notes: attempt.notes.clone(),
            credit: counts.then(|| policy.points.credit(maze.game, attempt.verdict)),
        }
    }

    pub(super) fn passes(&self, require_optimal: bool) -> bool {
        if require_optimal { self.verdict == Verdict::Optimal } else { self.verdict.is_solved() }
    }

    pub(super) fn marks(&self) -> String {
        match self.credit {
            None => "this maze does not count".to_owned(),
            Some(0.0) => "none of this maze's".to_owned(),
            Some(1.0) => "all of this maze's".to_owned(),
            Some(share) => format!("{}% of this maze's", (share * 100.0).round()),
        }
    }

    pub(super) fn line(&self) -> String {
        let rules = self.rules.map_or(String::new(), |rules| format!(" ({rules})"));
        let message = (self.verdict != Verdict::Optimal).then_some(&self.message);
        let indent = " ".repeat(14);
        let told = message.into_iter().chain(&self.notes);
        let details: String = told.map(|text| wording::wrapped(text, &indent, &indent)).collect();
        let verdict = paint(&format!("{:13}", self.verdict), style_of(self.verdict));
        format!("{verdict} {}{rules}\n{details}", safe::line(&self.maze))
    }
}
