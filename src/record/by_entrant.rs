//! The record seen one entrant at a time.

use std::collections::{BTreeMap, HashMap};

use super::{Attempt, Entrant, Grade, Hold, Kind, MazeEntry, Question, Record, Setup, Standing};
use crate::config::GradingPolicy;
use crate::maze::Verdict;

pub(crate) struct EntrantResults<'a> {
    pub(crate) entrant: &'a Entrant,
    pub(crate) standing: Option<&'a Standing>,
    pub(crate) grade: Option<&'a Grade>,
    pub(crate) setup: &'a Setup,
    pub(crate) policy: &'a GradingPolicy,
    /// The first question about the class that it is part of.
    pub(crate) question: Option<&'a Question>,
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

        let blank = |entrant| EntrantResults {
            entrant,
            standing: None,
            grade: None,
            setup: &self.setup,
            policy: &self.scheme,
            question: None,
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
        for question in &self.questions {
            for at in question.entrants.iter().filter_map(|name| index.get(&(question.game, name)))
            {
                entrants[*at].question.get_or_insert(question);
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

    /// Why its grade would wait for a person, if none had dealt with it.
    pub(crate) fn doubt(&self) -> Option<&'a Hold> {
        let own = self.entrant.details.hold.as_ref();
        own.or(self.question.map(|question| &question.hold))
    }

    /// Why its grade waits for a person.
    pub(crate) fn hold(&self) -> Option<&'a Hold> {
        let details = &self.entrant.details;
        let is_settled = details.reviewed || details.grade_by_hand().is_some();
        if self.policy.points.hold && !is_settled { self.doubt() } else { None }
    }

    /// Whether its verdicts may yet change.
    pub(crate) fn is_unsettled(&self) -> bool {
        let is_about_points = self.entrant.details.hold.is_none()
            && self.question.is_some_and(|question| !question.doubts_verdicts);
        self.hold().is_some() && !is_about_points
            || self.judge_error().is_some() && self.entrant.details.grade_by_hand().is_none()
    }

    /// It has shown that we run it and read it properly.
    pub(crate) fn has_a_legal_path(&self) -> bool {
        self.attempts.iter().any(|(_, attempt)| attempt.length.is_some())
    }

    /// The results that count and earn less than they could, the visible and plain ones first.
    pub(crate) fn shortfalls(&self) -> Vec<(&'a MazeEntry, &'a Attempt)> {
        let mut short = Vec::new();
        for (maze, attempt, _) in self.counted() {
            if self.policy.points.costs_marks(maze.game, attempt.verdict) {
                short.push((maze, attempt));
            }
        }
        short.sort_by_key(|(maze, _)| (maze.marking.hidden, maze.is_extra(), maze.places()));
        short
    }

    /// What is wrong with its row of the marks sheet, or with its settings.
    pub(crate) fn fault_in_marks(&self) -> Option<&'a str> {
        let details = &self.entrant.details;
        let in_sheet = details.marks.as_ref().and_then(|marks| marks.fault.as_deref());
        in_sheet.or(details.unclear_setting.as_deref())
    }

    /// The cell of the marks sheet that must be filled in before it has a grade.
    pub(crate) fn awaited_mark(&self) -> Option<&'static str> {
        let details = &self.entrant.details;
        let points = &self.policy.points;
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
