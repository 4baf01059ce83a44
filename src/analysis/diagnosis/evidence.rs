//! Whether a program with some flaws could have given one answer.

use std::collections::HashSet;
use std::sync::{Arc, OnceLock};

use super::memo::Memo;
use crate::analysis::first_path::MoveOrder;
use crate::analysis::misread::rule_sets;
use crate::maze::{Flaw, Flaws, Length, Maze, Notation, Place, Stop, Trace};
use crate::record::Attempt;

/// So many different answers to one maze are remembered, each under so many sets of flaws.
const MOST_ANSWERS: usize = 32;
const MOST_FLAWS: usize = 800;

/// One maze, and what has been worked out about it for any entrant.
pub(crate) struct Evidence {
    /// The widest comes last.
    rule_sets: Vec<Maze>,
    optima: Memo<(usize, Flaws), KnownOptimum, { usize::MAX }>,
    /// However they word it, many in a class take the same path.
    findings: Memo<Gist, Arc<Findings>, MOST_ANSWERS>,
}

/// All of an answer that its findings depend on.
#[derive(PartialEq, Eq, Hash)]
struct Gist {
    /// `None` if it says that there is no path.
    path_code: Option<String>,
    stated_bits: Option<u64>,
}

/// What has been worked out about one answer.
#[derive(Default)]
struct Findings {
    fits: Memo<Flaws, Fit, MOST_FLAWS>,
    is_written_rightly: Memo<Flaws, bool, MOST_FLAWS>,
    follows: Memo<(MoveOrder, Flaws), bool, MOST_FLAWS>,
    has_repeats: OnceLock<bool>,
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
    findings: Arc<Findings>,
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
        let rule_sets = rule_sets(maze).cloned().collect();
        Self { rule_sets, optima: Memo::default(), findings: Memo::default() }
    }

    pub(super) fn maze(&self) -> &Maze {
        &self.rule_sets[self.rule_sets.len() - 1]
    }

    pub(super) fn rule_sets(&self) -> &[Maze] {
        &self.rule_sets
    }

    fn optimum(&self, rules: usize, flaws: Flaws) -> Option<u64> {
        let slot = self.optima.get((rules, flaws), Arc::default);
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
        let gist = Gist {
            path_code: if attempt.says_no_path { None } else { trace.map(|it| it.code.clone()) },
            stated_bits: stated.map(|stated| stated.value().to_bits()),
        };
        Some(Self {
            attempt,
            evidence,
            path: (!attempt.says_no_path).then_some(places),
            stops,
            stated,
            findings: evidence.findings.get(gist, Arc::default),
        })
    }

    pub(super) fn size(&self) -> usize {
        self.evidence.maze().size()
    }

    pub(super) fn fit(&self, flaws: Flaws) -> Fit {
        self.findings.fits.get(flaws, || self.best_fit(flaws))
    }

    fn best_fit(&self, flaws: Flaws) -> Fit {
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
        let is_believed = |stated: Length| {
            let is_stated = |ticks| maze.length(ticks).is_about(stated);
            is_stated(cost)
                || may_count_places(maze) && is_stated(cost + 1)
                || recount.cost(path).is_some_and(is_stated)
        };
        are_waits_right && self.stated.is_none_or(is_believed)
    }

    /// Whether a search that keeps its first path could have given it, in some order of moves.
    pub(super) fn may_be_first(&self, flaws: Flaws) -> bool {
        let Some(path) = &self.path else { return self.fit(flaws) == Fit::Whole };
        let has_repeats = || path.iter().collect::<HashSet<_>>().len() < path.len();
        self.fit(flaws) >= Fit::Legal && !self.findings.has_repeats.get_or_init(has_repeats)
    }

    /// Whether that path would be written in this way.
    pub(super) fn is_written_rightly(&self, flaws: Flaws) -> bool {
        let is_right = |maze: &Maze| {
            let cost = maze.rules().mistaken(flaws).cost(self.path.as_deref().unwrap_or_default());
            cost.is_some_and(|cost| self.is_written_as_believed(maze, flaws, cost))
        };
        let under_any_rules = || self.evidence.rule_sets.iter().any(is_right);
        self.path.is_none() || self.findings.is_written_rightly.get(flaws, under_any_rules)
    }

    pub(super) fn follows(&self, order: MoveOrder, flaws: Flaws) -> bool {
        let is_walked = |maze: &Maze| order.walk(&maze.rules().mistaken(flaws)) == self.path;
        self.findings.follows.get((order, flaws), || self.evidence.rule_sets.iter().any(is_walked))
    }
}

/// A list of ids may give its length as their number, which is one more than the moves.
pub(super) fn may_count_places(maze: &Maze) -> bool {
    maze.game().preset().notation == Notation::Ids
}
