//! The record seen one entrant at a time.

use std::collections::{BTreeMap, HashMap};

use super::{
    Attempt, Entrant, Grade, Hold, Kind, MazeEntry, Question, Record, Setup, Standing, WorkFault,
};
use crate::config::GradingPolicy;
use crate::maze::{Form, Verdict};

#[derive(Clone)]
pub(crate) struct EntrantResults<'a> {
    pub(crate) entrant: &'a Entrant,
    pub(crate) standing: Option<&'a Standing>,
    /// Its row in the table of each part.
    pub(crate) part_standings: Vec<&'a Standing>,
    pub(crate) grade: Option<&'a Grade>,
    pub(crate) setup: &'a Setup,
    pub(crate) policy: &'a GradingPolicy,
    /// The first question about the class that it is part of.
    pub(crate) question: Option<&'a Question>,
    /// In order of part, and then of maze.
    pub(crate) attempts: Vec<(&'a MazeEntry, &'a Attempt)>,
    /// In any part.
    has_found_a_path: bool,
}

impl Record {
    /// In the order of `entrants`.
    pub(crate) fn by_entrant(&self) -> Vec<EntrantResults<'_>> {
        let mut entrants = Vec::from_iter(self.entrants.iter().map(|one| self.blank(one)));
        let index: HashMap<_, usize> =
            self.entrants.iter().zip(0..).map(|(one, at)| ((one.game, &*one.name), at)).collect();
        let mazes: HashMap<_, _> = self.mazes.iter().map(|maze| (maze.key(), maze)).collect();
        for attempt in &self.results {
            if let Some(maze) = mazes.get(&attempt.key())
                && let Some(at) = index.get(&(maze.game, &*attempt.entrant))
            {
                entrants[*at].attempts.push((maze, attempt));
                entrants[*at].has_found_a_path |= finds_a_path(maze, attempt);
            }
        }
        for standing in self.standings.iter().chain(&self.overall) {
            match index.get(&(standing.game, &*standing.entrant)) {
                Some(at) if standing.part.is_some() => entrants[*at].part_standings.push(standing),
                Some(at) => entrants[*at].standing = Some(standing),
                None => {}
            }
        }
        for grade in &self.grades {
            if let Some(at) = index.get(&(grade.game, &*grade.entrant)) {
                entrants[*at].grade = Some(grade);
            }
        }
        for question in &self.questions {
            for at in question.entrants.iter().flat_map(|name| index.get(&(question.game, name))) {
                entrants[*at].question.get_or_insert(question);
            }
        }
        entrants
    }

    fn blank<'a>(&'a self, entrant: &'a Entrant) -> EntrantResults<'a> {
        EntrantResults {
            entrant,
            standing: None,
            part_standings: Vec::new(),
            grade: None,
            setup: &self.setup,
            policy: &self.scheme,
            question: None,
            attempts: Vec::new(),
            has_found_a_path: false,
        }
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

/// Right or wrong, on a maze that has one.
pub(crate) fn finds_a_path(maze: &MazeEntry, attempt: &Attempt) -> bool {
    let is_faulty = matches!(attempt.verdict, Verdict::WrongLength | Verdict::Illegal);
    maze.best().is_some() && (attempt.verdict.is_solved() || is_faulty)
}

/// Where the answer is yes or no, a constant "yes" earns as little as a constant "no".
fn always_says_yes(attempts: &[(&MazeEntry, &Attempt)]) -> bool {
    let is_a_no = |maze: &MazeEntry| maze.form == Some(Form::YesNo) && maze.best().is_none();
    let mut noes = attempts.iter().filter(|(maze, _)| is_a_no(maze)).peekable();
    noes.peek().is_some() && noes.all(|(_, attempt)| !attempt.verdict.is_solved())
}

impl<'a> EntrantResults<'a> {
    /// Its results and its standing in one part.
    pub(crate) fn in_part(&self, part: &str) -> Self {
        let mut own = self.clone();
        own.attempts.retain(|(maze, _)| maze.part.as_deref() == Some(part));
        own.part_standings.retain(|standing| standing.part.as_deref() == Some(part));
        Self { standing: own.part_standings.first().copied(), ..own }
    }

    /// Its results in each part, or all of them as one where there are no parts.
    pub(crate) fn by_part(&self) -> Vec<Self> {
        let mut parts = Vec::from_iter(self.attempts.iter().flat_map(|(maze, _)| &maze.part));
        parts.dedup();
        if parts.is_empty() {
            return vec![self.clone()];
        }
        parts.into_iter().map(|part| self.in_part(part)).collect()
    }

    /// The results that go into ranks and points, each with the verdict that it counts as.
    ///
    /// Saying "no path" to everything earns nothing: a right "no path" counts as `gave-up` unless
    /// the entrant also gave a path, right or wrong, for a maze that has one, and in the same part
    /// if that has such a maze.
    pub(crate) fn counted(&self) -> Vec<(&'a MazeEntry, &'a Attempt, Verdict)> {
        let mut counted = Vec::new();
        for part in self.attempts.chunk_by(|(a, _), (b, _)| a.part == b.part) {
            let has_found_a_path = part.iter().any(|(maze, one)| finds_a_path(maze, one))
                || self.has_found_a_path && part.iter().all(|(maze, _)| maze.best().is_none());
            let always_says_yes = always_says_yes(part);
            for (maze, attempt) in part {
                let is_a_guess = always_says_yes && maze.form == Some(Form::YesNo);
                let is_void = attempt.verdict.is_solved() && (!has_found_a_path || is_a_guess);
                let verdict = if is_void { Verdict::GaveUp } else { attempt.verdict };
                if maze.counts(self.setup.count_unsolvable) {
                    counted.push((*maze, *attempt, verdict));
                }
            }
        }
        counted
    }

    /// Full marks in its game, before any extra credit.
    pub(crate) fn total(&self) -> f64 {
        self.policy.points.total_in(self.entrant.game)
    }

    /// Whether there is nothing to say against the result.
    pub(crate) fn is_fine(&self, maze: &MazeEntry, attempt: &Attempt) -> bool {
        self.policy.accepts(maze.part.as_deref(), attempt.verdict)
            && self.work_fault(maze, attempt).is_none()
    }

    /// What is wrong with its count of nodes, or else the verdict's message.
    pub(crate) fn why(&self, maze: &MazeEntry, attempt: &Attempt) -> String {
        self.work_fault(maze, attempt).map_or(attempt.message.clone(), |fault| fault.to_string())
    }

    /// Why a solved maze earns nothing in a part that limits the nodes.
    pub(crate) fn work_fault(&self, maze: &MazeEntry, attempt: &Attempt) -> Option<WorkFault> {
        if self.entrant.kind.is_submission() { self.policy.work_fault(maze, attempt) } else { None }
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

    /// The results that count and whose verdicts earn less than they could,
    /// the visible and plain ones first.
    pub(crate) fn shortfalls(&self) -> Vec<(&'a MazeEntry, &'a Attempt)> {
        let mut short = Vec::new();
        for (maze, attempt, _) in self.counted() {
            if self.policy.costs_marks(maze.game, maze.part.as_deref(), attempt.verdict) {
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
