//! Whether a program with some flaws could have given one answer.

use std::collections::{HashMap, HashSet};
use std::sync::{Arc, Mutex, OnceLock, PoisonError};

use crate::analysis::first_path::MoveOrder;
use crate::analysis::misread::rule_sets;
use crate::maze::{Flaw, Flaws, Length, Maze, Notation, Place, Stop, Trace};
use crate::record::Attempt;

/// One maze, and what has been worked out about it for any entrant.
pub(crate) struct Evidence {
    /// The widest comes last.
    rule_sets: Vec<Maze>,
    optima: Mutex<HashMap<(usize, Flaws), KnownOptimum>>,
}

/// Whoever asks first works it out.
type KnownOptimum = Arc<OnceLock<Option<u64>>>;

/// One entrant's result on one maze.
#[derive(Clone, Copy)]
pub(crate) struct Case<'a> {
    pub(crate) attempt: &'a Attempt,
    /// `None` if the maze is not in memory.
    pub(crate) evidence: Option<&'a Evidence>,
}

/// An answer that can be compared with what a flawed program would do.
pub(super) struct Testimony<'a> {
    pub(super) attempt: &'a Attempt,
    pub(super) evidence: &'a Evidence,
    /// `None` if it says that there is no path.
    pub(super) path: Option<Vec<Place>>,
    stops: Vec<Stop>,
    stated: Option<Length>,
}

/// How far an answer agrees with some flaws. Each level includes those before it.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Fit {
    Illegal,
    Legal,
    Shortest,
    /// The waits and the length are written as such a program believes them too.
    Whole,
}

impl Evidence {
    pub(crate) fn new(maze: &Maze) -> Self {
        Self { rule_sets: rule_sets(maze).cloned().collect(), optima: Mutex::default() }
    }

    pub(super) fn maze(&self) -> &Maze {
        &self.rule_sets[self.rule_sets.len() - 1]
    }

    pub(super) fn rule_sets(&self) -> &[Maze] {
        &self.rule_sets
    }

    fn optimum(&self, rules: usize, flaws: Flaws) -> Option<u64> {
        let slot = Arc::clone(
            self.optima
                .lock()
                .unwrap_or_else(PoisonError::into_inner)
                .entry((rules, flaws))
                .or_default(),
        );
        *slot.get_or_init(|| self.rule_sets[rules].rules().mistaken(flaws).search().length())
    }
}

impl Case<'_> {
    pub(super) fn is_wrong_answer(&self) -> bool {
        self.attempt.verdict.is_of_an_answer() && !self.attempt.verdict.is_faultless()
    }
}

impl<'a> Testimony<'a> {
    /// A crash or a timeout says nothing about which rule was misread, and neither does a cut path.
    /// With `adds_waits`, the stated length is known to leave out the waits that are printed.
    pub(super) fn of(Case { attempt, evidence }: Case<'a>, adds_waits: bool) -> Option<Self> {
        if !attempt.verdict.is_of_an_answer() {
            return None;
        }
        let evidence = evidence.filter(|own| !own.maze().rules().outline().hides_state)?;
        let trace = attempt.path.as_ref().filter(|path| !path.is_cut);
        let stops = if attempt.says_no_path { Vec::new() } else { Trace::stops(trace?) };
        let places =
            stops.iter().map(|stop| evidence.maze().place(stop.spot)).collect::<Option<_>>()?;
        let waits = if adds_waits {
            stops.iter().map(|stop| f64::from(stop.times) - 1.0).sum()
        } else {
            0.0
        };
        let stated = attempt.stated_length.map(|stated| stated.plus(waits));
        Some(Self {
            attempt,
            evidence,
            path: (!attempt.says_no_path).then_some(places),
            stops,
            stated,
        })
    }

    pub(super) fn size(&self) -> usize {
        self.evidence.maze().size()
    }

    pub(super) fn fit(&self, flaws: Flaws) -> Fit {
        let mut best = Fit::Illegal;
        for (rules, maze) in self.evidence.rule_sets.iter().enumerate() {
            if best < Fit::Whole {
                best =
                    best.max(self.fit_under(maze, flaws, || self.evidence.optimum(rules, flaws)));
            }
        }
        best
    }

    fn fit_under(&self, maze: &Maze, flaws: Flaws, optimum: impl Fn() -> Option<u64>) -> Fit {
        let Some(path) = &self.path else {
            return if optimum().is_none() { Fit::Whole } else { Fit::Legal };
        };
        // A greedy tour may be of any length, by how it breaks its ties.
        let is_greedy = flaws.has(Flaw::NearestFirst);
        match maze.rules().mistaken(flaws).cost(path) {
            None => Fit::Illegal,
            Some(cost) if !is_greedy && Some(cost) != optimum() => Fit::Legal,
            Some(cost) if self.is_written_as_believed(maze, flaws, cost) => Fit::Whole,
            Some(_) => Fit::Shortest,
        }
    }

    /// One that searches by wrong costs may still add up the true ones afterwards.
    fn is_written_as_believed(&self, maze: &Maze, flaws: Flaws, cost: u64) -> bool {
        let path = self.path.as_deref().unwrap_or_default();
        let recount = maze.rules().mistaken(flaws.without(Flaws::OF_COSTS));
        let mut stops = self.stops.iter().zip(path);
        let are_waits_right =
            stops.all(|(stop, place)| [1, recount.wait(*place) + 1].contains(&stop.times));
        let believed = [Some(cost), may_count_places(maze).then_some(cost + 1), recount.cost(path)];
        let is_believed = |stated: Length| {
            believed.into_iter().flatten().any(|ticks| maze.length(ticks).is_about(stated))
        };
        are_waits_right && self.stated.is_none_or(is_believed)
    }

    /// Whether a search that keeps its first path could have given it, in some order of moves.
    pub(super) fn may_be_first(&self, flaws: Flaws) -> bool {
        let Some(path) = &self.path else { return self.fit(flaws) == Fit::Whole };
        let is_legal = |maze: &Maze| maze.rules().mistaken(flaws).cost(path).is_some();
        self.evidence.rule_sets.iter().any(is_legal)
            && path.iter().collect::<HashSet<_>>().len() == path.len()
    }

    /// Whether that path would be written in this way.
    pub(super) fn is_written_rightly(&self, flaws: Flaws) -> bool {
        let is_right = |maze: &Maze| {
            let cost = maze.rules().mistaken(flaws).cost(self.path.as_deref().unwrap_or_default());
            cost.is_some_and(|cost| self.is_written_as_believed(maze, flaws, cost))
        };
        self.path.is_none() || self.evidence.rule_sets.iter().any(is_right)
    }

    pub(super) fn follows(&self, order: MoveOrder, flaws: Flaws) -> bool {
        self.evidence
            .rule_sets
            .iter()
            .any(|maze| order.walk(&maze.rules().mistaken(flaws)) == self.path)
    }
}

/// A list of ids may give its length as their number, which is one more than the moves.
pub(super) fn may_count_places(maze: &Maze) -> bool {
    maze.game().preset().notation == Notation::Ids
}
