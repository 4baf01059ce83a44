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
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(super) part: Option<String>,
    game: Game,
    pub(super) rules: Option<Rules>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(super) reading: Option<String>,
    pub(super) verdict: Verdict,
    length: Option<Length>,
    optimum: Option<Length>,
    #[serde(skip_serializing_if = "Option::is_none")]
    expanded: Option<u64>,
    /// Its count of nodes loses the marks.
    #[serde(skip)]
    has_a_work_fault: bool,
    /// Its part or its game asks for no more.
    #[serde(skip)]
    pub(super) is_fine: bool,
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
        let part = maze.part.as_deref();
        let fault = policy.work_fault(maze, attempt);
        let credit = policy.credit(maze.game, part, attempt.verdict);
        Self {
            part: part.map(str::to_owned),
            expanded: attempt.expanded,
            has_a_work_fault: fault.is_some(),
            is_fine: policy.accepts(part, attempt.verdict) && fault.is_none(),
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
            message: fault.map_or(attempt.message.clone(), |fault| fault.to_string()),
            notes: attempt.notes.clone(),
            credit: counts.then_some(if fault.is_some() { 0.0 } else { credit }),
        }
    }

    pub(super) fn passes(&self, require_optimal: bool) -> bool {
        if require_optimal { self.verdict.is_faultless() } else { self.verdict.is_solved() }
    }

    /// Whether `check` may end well. A part says for itself what is enough.
    pub(super) fn is_enough(&self, require_optimal: bool) -> bool {
        let earns_nothing = self.part.is_some() && self.credit == Some(0.0);
        self.passes(require_optimal) && !self.has_a_work_fault && !earns_nothing
    }

    pub(super) fn label(&self) -> String {
        self.part.as_ref().map_or(self.maze.clone(), |part| format!("{part}: {}", self.maze))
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
        let message = (!self.is_fine).then_some(&self.message);
        let indent = " ".repeat(14);
        let told = message.into_iter().chain(&self.notes);
        let details: String = told.map(|text| wording::wrapped(text, &indent, &indent)).collect();
        let verdict = paint(&format!("{:13}", self.verdict), style_of(self.verdict));
        format!("{verdict} {}{rules}\n{details}", safe::line(&self.label()))
    }
}
