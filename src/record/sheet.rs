//! The record seen one entrant at a time.

use std::collections::{BTreeMap, HashMap};

use super::grade::Grade;
use super::{Attempt, Entrant, MazeEntry, Record, Setup, Standing};
use crate::referee::Verdict;

pub(crate) struct Sheet<'a> {
    pub(crate) entrant: &'a Entrant,
    pub(crate) standing: Option<&'a Standing>,
    pub(crate) grade: Option<&'a Grade>,
    pub(crate) setup: &'a Setup,
    /// In order of maze.
    pub(crate) results: Vec<(&'a MazeEntry, &'a Attempt)>,
}

impl Record {
    /// In the order of `entrants`.
    pub(crate) fn sheets(&self) -> Vec<Sheet<'_>> {
        let mazes: HashMap<&str, &MazeEntry> = self.mazes.iter().map(|maze| (&*maze.name, maze)).collect();
        let index: HashMap<_, usize> =
            self.entrants.iter().enumerate().map(|(index, entrant)| ((entrant.game, &*entrant.name), index)).collect();
        let mut sheets: Vec<Sheet<'_>> = self
            .entrants
            .iter()
            .map(|entrant| Sheet { entrant, standing: None, grade: None, setup: &self.setup, results: Vec::new() })
            .collect();
        for (maze, attempt) in self.results.iter().filter_map(|attempt| Some((*mazes.get(&*attempt.maze)?, attempt))) {
            index
                .get(&(maze.game, &*attempt.entrant))
                .into_iter()
                .for_each(|at| sheets[*at].results.push((maze, attempt)));
        }
        for standing in &self.standings {
            index
                .get(&(standing.game, &*standing.entrant))
                .into_iter()
                .for_each(|at| sheets[*at].standing = Some(standing));
        }
        for grade in &self.grades {
            index.get(&(grade.game, &*grade.entrant)).into_iter().for_each(|at| sheets[*at].grade = Some(grade));
        }
        sheets
    }

    /// By game and rank.
    pub(crate) fn ranked_sheets(&self) -> Vec<Sheet<'_>> {
        let mut sheets = self.sheets();
        sheets.sort_by_key(|sheet| {
            (sheet.entrant.game, sheet.standing.map(|standing| standing.rank), !sheet.entrant.kind.is_submission())
        });
        sheets
    }
}

impl<'a> Sheet<'a> {
    /// The results that go into ranks and points, each with the verdict that it counts as.
    ///
    /// Saying "no path" to everything earns nothing: a right "no path" counts as `gave-up` unless
    /// the entrant also solved a maze that has a path.
    pub(crate) fn counted(&self) -> Vec<(&'a MazeEntry, &'a Attempt, Verdict)> {
        let has_found_a_path =
            self.results.iter().any(|(maze, attempt)| maze.optimum.is_some() && attempt.verdict.is_solved());
        let counts_as = |attempt: &Attempt| {
            if attempt.verdict.is_solved() && !has_found_a_path { Verdict::GaveUp } else { attempt.verdict }
        };
        self.results
            .iter()
            .filter(|(maze, _)| maze.counts(self.setup))
            .map(|(maze, attempt)| (*maze, *attempt, counts_as(attempt)))
            .collect()
    }

    pub(crate) fn judge_error(&self) -> Option<&'a Attempt> {
        self.results.iter().map(|(_, attempt)| *attempt).find(|attempt| attempt.verdict == Verdict::JudgeError)
    }

    /// Such as "3 optimal, 1 illegal".
    pub(crate) fn tally(&self, include: impl Fn(Verdict) -> bool) -> String {
        let mut counts: BTreeMap<Verdict, usize> = BTreeMap::new();
        self.results
            .iter()
            .filter(|(_, attempt)| include(attempt.verdict))
            .for_each(|(_, attempt)| *counts.entry(attempt.verdict).or_default() += 1);
        counts.iter().map(|(verdict, count)| format!("{count} {verdict}")).collect::<Vec<_>>().join(", ")
    }
}
