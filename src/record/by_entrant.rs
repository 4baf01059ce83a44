//! The record seen one entrant at a time.

use std::collections::{BTreeMap, HashMap};

use super::{Attempt, Entrant, Grade, Hold, Kind, MazeEntry, Record, Setup, Standing};
use crate::config::GradingPolicy;
use crate::referee::Verdict;

pub(crate) struct EntrantResults<'a> {
    pub(crate) entrant: &'a Entrant,
    pub(crate) standing: Option<&'a Standing>,
    pub(crate) grade: Option<&'a Grade>,
    pub(crate) setup: &'a Setup,
    pub(crate) policy: &'a GradingPolicy,
    /// In order of maze.
    pub(crate) attempts: Vec<(&'a MazeEntry, &'a Attempt)>,
}

impl Record {
    /// In the order of `entrants`.
    pub(crate) fn by_entrant(&self) -> Vec<EntrantResults<'_>> {
        let mazes: HashMap<&str, &MazeEntry> =
            self.mazes.iter().map(|maze| (&*maze.name, maze)).collect();
        let index: HashMap<_, usize> = self
            .entrants
            .iter()
            .enumerate()
            .map(|(index, entrant)| ((entrant.game, &*entrant.name), index))
            .collect();
        let (setup, policy) = (&self.setup, &self.scheme);
        let blank = |entrant| EntrantResults {
            entrant,
            standing: None,
            grade: None,
            setup,
            policy,
            attempts: Vec::new(),
        };
        let mut entrants: Vec<EntrantResults<'_>> = self.entrants.iter().map(blank).collect();
        for attempt in &self.results {
            if let Some(maze) = mazes.get(&*attempt.maze)
                && let Some(at) = index.get(&(maze.game, &*attempt.entrant))
            {
                entrants[*at].attempts.push((maze, attempt));
            }
        }
        for standing in &self.standings {
            if let Some(at) = index.get(&(standing.game, &*standing.entrant)) {
                entrants[*at].standing = Some(standing);
            }
        }
        for grade in &self.grades {
            if let Some(at) = index.get(&(grade.game, &*grade.entrant)) {
                entrants[*at].grade = Some(grade);
            }
        }
        entrants
    }

    /// By game and rank.
    pub(crate) fn by_rank(&self) -> Vec<EntrantResults<'_>> {
        let mut entrants = self.by_entrant();
        entrants.sort_by_key(|results| {
            (
                results.entrant.game,
                results.standing.map(|standing| standing.rank),
                !results.entrant.kind.is_submission(),
            )
        });
        entrants
    }
}

impl<'a> EntrantResults<'a> {
    /// The results that go into ranks and points, each with the verdict that it counts as.
    ///
    /// Saying "no path" to everything earns nothing: a right "no path" counts as `gave-up` unless
    /// the entrant also solved a maze that has a path.
    pub(crate) fn counted(&self) -> Vec<(&'a MazeEntry, &'a Attempt, Verdict)> {
        let has_found_a_path = self
            .attempts
            .iter()
            .any(|(maze, attempt)| maze.optimum.is_some() && attempt.verdict.is_solved());
        let counts_as = |attempt: &Attempt| {
            if attempt.verdict.is_solved() && !has_found_a_path {
                Verdict::GaveUp
            } else {
                attempt.verdict
            }
        };
        let counted =
            self.attempts.iter().filter(|(maze, _)| maze.counts(self.setup.count_unsolvable));
        counted.map(|(maze, attempt)| (*maze, *attempt, counts_as(attempt))).collect()
    }

    /// Whether it can earn marks and the prize.
    pub(crate) fn is_admitted(&self) -> bool {
        !self.policy.programs_only || self.entrant.kind != Kind::Answers
    }

    /// Why its grade waits for a person, unless one has dealt with it.
    pub(crate) fn hold(&self) -> Option<&'a Hold> {
        let details = &self.entrant.details;
        details.hold.as_ref().filter(|_| {
            self.policy.points.hold && !details.reviewed && details.grade_by_hand().is_none()
        })
    }

    /// What is wrong with its row of the marks sheet.
    pub(crate) fn fault_in_marks(&self) -> Option<&'a str> {
        self.entrant.details.marks.as_ref()?.fault.as_deref()
    }

    /// The cell of the marks sheet that must be filled in before it has a grade.
    pub(crate) fn awaited_mark(&self) -> Option<&'static str> {
        let (details, points) = (&self.entrant.details, &self.policy.points);
        let needs_days = details.late && points.late_per_day > 0.0 && points.late_penalty == 0.0;
        if details.grade_by_hand().is_some() || !self.entrant.kind.is_submission() {
            None
        } else if points.manual > 0.0
            && details.marks.as_ref().is_none_or(|marks| marks.points.is_none())
        {
            Some("points")
        } else {
            (needs_days && details.late_days().is_none()).then_some("late_days")
        }
    }

    pub(crate) fn judge_error(&self) -> Option<&'a Attempt> {
        self.attempts
            .iter()
            .map(|(_, attempt)| *attempt)
            .find(|attempt| attempt.verdict == Verdict::JudgeError)
    }

    /// Such as "3 optimal, 1 illegal".
    pub(crate) fn tally(&self, include: impl Fn(Verdict) -> bool) -> String {
        let mut counts: BTreeMap<Verdict, usize> = BTreeMap::new();
        for (_, attempt) in self.attempts.iter().filter(|(_, attempt)| include(attempt.verdict)) {
            *counts.entry(attempt.verdict).or_default() += 1;
        }
        counts
            .iter()
            .map(|(verdict, count)| format!("{count} {verdict}"))
            .collect::<Vec<_>>()
            .join(", ")
    }
}
