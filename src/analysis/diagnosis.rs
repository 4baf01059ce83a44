//! Finds the fewest known mistakes that explain all of an entrant's answers.
//!
//! Every mistake, and failing those every pair, starts as a hypothesis, and each answer strikes out
//! those under which a program could not have given it. So right answers count as evidence, and it
//! does not matter which of several equal paths a program prefers.

use std::collections::{HashMap, HashSet};
use std::sync::{Arc, Mutex, OnceLock, PoisonError};

use super::catalogue::Presence;
use super::first_path::{MoveOrder, orders};
use super::misread::{MisreadMaze, rule_sets};
use crate::games::{Flaws, Game, Mistake};
use crate::graph::{Length, Place, Stop, Trace};
use crate::maze::Maze;
use crate::record::Attempt;

/// On larger mazes a first path only has to be legal and free of repeats.
const LARGEST_WALKED: usize = 400;

/// A crash or a timeout says nothing about which rule was misread, and neither does a cut path.
pub(super) fn is_evidence(attempt: &Attempt) -> bool {
    attempt.verdict.is_of_an_answer()
        && (attempt.says_no_path || attempt.path.as_ref().is_some_and(|path| !path.is_cut))
}

type Shared<K, V> = Mutex<HashMap<K, Arc<OnceLock<V>>>>;

/// One maze, and what has been worked out about it for any entrant.
pub(crate) struct Evidence {
    rule_sets: Vec<Maze>,
    orders: Vec<MoveOrder>,
    optima: Shared<(usize, Flaws), Option<u64>>,
    walks: Shared<(usize, Flaws), Walks>,
}

/// Each order's path, once somebody has asked for it.
type Walks = Vec<OnceLock<Option<Vec<Place>>>>;

fn slot<K: Eq + std::hash::Hash, V>(shared: &Shared<K, V>, key: K) -> Arc<OnceLock<V>> {
    Arc::clone(shared.lock().unwrap_or_else(PoisonError::into_inner).entry(key).or_default())
}

/// What an entrant answered on one maze.
struct GivenAnswer {
    /// `None` if it says that there is no path.
    path: Option<Vec<Place>>,
    stops: Vec<Stop>,
    stated: Option<Length>,
}

/// How an answer fits a hypothesis.
#[derive(Default)]
struct Fit {
    is_shortest: bool,
    /// The orders that give this very path. `None` on a maze that is too large to try them on.
    orders: Option<Vec<usize>>,
}

impl Evidence {
    pub(crate) fn new(maze: &Maze) -> Self {
        Self {
            rule_sets: rule_sets(maze).collect(),
            orders: orders(maze.game()),
            optima: Shared::default(),
            walks: Shared::default(),
        }
    }

    /// `None` if a program with these mistakes could not have given the answer.
    fn fit(&self, hypothesis: &Hypothesis, answer: &GivenAnswer) -> Option<Fit> {
        let fits = (0..self.rule_sets.len()).filter_map(|rules| self.fit_under(rules, hypothesis, answer));
        fits.reduce(|a, b| Fit {
            is_shortest: a.is_shortest || b.is_shortest,
            orders: a.orders.zip(b.orders).map(|(a, b)| [a, b].concat()),
        })
    }

    fn fit_under(&self, rules: usize, hypothesis: &Hypothesis, answer: &GivenAnswer) -> Option<Fit> {
        let flaws = hypothesis.flaws;
        let (maze, key) = (&self.rule_sets[rules], (rules, flaws.difference(Flaws::FIRST_PATH)));
        let misread = MisreadMaze::new(maze, key.1);
        let cost = match &answer.path {
            Some(path) => Some(misread.cost(path).filter(|cost| is_written_as_believed(maze, key.1, answer, *cost))?),
            None => None,
        };
        let is_shortest = cost == *slot(&self.optima, key).get_or_init(|| misread.clone().solve().optimum());
        if !flaws.contains(Flaws::FIRST_PATH) {
            return is_shortest.then_some(Fit { is_shortest, orders: None });
        }
        let is_first_path =
            answer.path.as_ref().map_or(is_shortest, |path| path.iter().collect::<HashSet<_>>().len() == path.len());
        let matching = || self.orders_taking(&answer.path, hypothesis, &misread, key);
        is_first_path.then(|| Fit { is_shortest, orders: (maze.size() <= LARGEST_WALKED).then(matching) })
    }

    /// Tries only the orders that are still in question.
    fn orders_taking(
        &self,
        path: &Option<Vec<Place>>,
        hypothesis: &Hypothesis,
        misread: &MisreadMaze,
        key: (usize, Flaws),
    ) -> Vec<usize> {
        let walks = slot(&self.walks, key);
        let walks = walks.get_or_init(|| vec![OnceLock::new(); self.orders.len()]);
        let mut orders = hypothesis.orders.clone().unwrap_or_else(|| (0..self.orders.len()).collect());
        orders.retain(|index| walks[*index].get_or_init(|| self.orders[*index].walk(misread)) == path);
        orders
    }
}

/// Whether the waits and the length are written as the program believes them. One that searches
/// by wrong costs may still add up the true ones afterwards.
fn is_written_as_believed(maze: &Maze, flaws: Flaws, answer: &GivenAnswer, cost: u64) -> bool {
    let catalogue = &maze.game().definition().catalogue;
    let (path, recount) =
        (answer.path.as_deref().unwrap_or_default(), MisreadMaze::new(maze, flaws.difference(catalogue.cost_flaws)));
    let mut stops = answer.stops.iter().zip(path);
    let are_waits_right = stops.all(|(stop, place)| [1, recount.wait(*place) + 1].contains(&stop.times.into()));
    let believed = [Some(cost), catalogue.length_may_count_places.then_some(cost + 1), recount.cost(path)];
    let is_believed = |stated: Length| believed.into_iter().flatten().any(|ticks| maze.length(ticks).is_about(stated));
    are_waits_right && answer.stated.is_none_or(is_believed)
}

#[derive(Clone)]
struct Hypothesis {
    mistakes: [Option<&'static Mistake>; 2],
    flaws: Flaws,
    /// For `first-path`: the orders that gave every path so far, and how often it was not shortest.
    orders: Option<Vec<usize>>,
    misses: usize,
}

/// The hypotheses that still stand for one entrant, simplest first.
pub(crate) struct Diagnosis {
    standing: Vec<Hypothesis>,
    answers: usize,
}

#[derive(Clone, Copy)]
pub(crate) enum Depth {
    /// The true rules, or one mistake.
    Singles,
    Pairs,
}

impl Depth {
    pub(crate) const IN_ORDER: [Self; 2] = [Self::Singles, Self::Pairs];
}

/// The explanation, and any others that are as simple and fit as well.
#[derive(Default)]
pub(crate) struct Conclusion {
    pub(crate) mistakes: Vec<String>,
    pub(crate) alternatives: Vec<String>,
}

impl Conclusion {
    /// Adds the mistakes that single answers prove, whatever else is wrong.
    pub(crate) fn add_proven<'a>(&mut self, attempts: impl Iterator<Item = &'a Attempt>) {
        for name in attempts.filter_map(|attempt| attempt.clues.proves) {
            if !self.mistakes.iter().any(|known| known == name) {
                self.mistakes.push(name.to_owned());
            }
        }
    }
}

impl Diagnosis {
    /// Pairs are many, so they are tried only where [`Depth::Singles`] explains nothing.
    pub(crate) fn new(game: Game, presence: &Presence, depth: Depth) -> Self {
        let known: Vec<_> =
            presence.mistakes().filter(|(own, _)| *own == game).map(|(_, mistake)| Some(mistake)).collect();
        let pairs_with =
            |first: usize| known[first + 1..].iter().map(|second| [known[first], *second]).collect::<Vec<_>>();
        let explanations: Vec<_> = match depth {
            Depth::Singles => [None].iter().chain(&known).map(|mistake| [*mistake, None]).collect(),
            Depth::Pairs => (0..known.len()).flat_map(pairs_with).collect(),
        };
        let mut standing: Vec<Hypothesis> = explanations.into_iter().flat_map(Hypothesis::variants).collect();
        standing.sort_by_key(Hypothesis::weight);
        Self { standing, answers: 0 }
    }

    /// With nothing left to tell apart, further mazes need not be read.
    pub(crate) fn is_settled(&self) -> bool {
        self.standing.is_empty()
    }

    pub(crate) fn observe(&mut self, evidence: &Evidence, attempt: &Attempt) {
        let stops = attempt.path.as_ref().filter(|_| !attempt.says_no_path).map(Trace::stops).unwrap_or_default();
        let places: Option<Vec<Place>> =
            stops.iter().map(|stop| evidence.rule_sets[0].layout().place(stop.spot)).collect();
        if places.is_none() {
            return self.standing.clear();
        }
        let answer =
            GivenAnswer { path: places.filter(|_| !attempt.says_no_path), stops, stated: attempt.stated_length };
        self.answers += 1;
        self.standing
            .retain_mut(|hypothesis| evidence.fit(hypothesis, &answer).map(|fit| hypothesis.narrow(fit)).is_some());
    }

    /// `None` if no hypothesis explains the answers. It names nothing if the true rules do.
    pub(crate) fn conclude(&self) -> Option<Conclusion> {
        let mut fitting = self.standing.iter().filter(|hypothesis| hypothesis.is_credible(self.answers));
        let best = fitting.next()?;
        let rivals = fitting.filter(|other| other.weight() == best.weight() && other.names() != best.names());
        let mut alternatives: Vec<String> = rivals.map(|other| other.names().join(" + ")).collect();
        alternatives.dedup();
        Some(Conclusion { mistakes: best.names(), alternatives })
    }
}

impl Hypothesis {
    fn variants(mistakes: [Option<&'static Mistake>; 2]) -> impl Iterator<Item = Self> {
        const NONE: &[Flaws] = &[Flaws::empty()];
        let [first, second] = mistakes.map(|mistake| mistake.map_or(NONE, |mistake| mistake.variants));
        first.iter().flat_map(move |a| {
            second.iter().map(move |b| Self { mistakes, flaws: a.union(*b), orders: None, misses: 0 })
        })
    }

    /// `first-path` explains so much that any other mistake goes before it.
    fn weight(&self) -> (usize, bool) {
        (self.mistakes.iter().flatten().count(), self.flaws.contains(Flaws::FIRST_PATH))
    }

    fn names(&self) -> Vec<String> {
        self.mistakes.iter().flatten().map(|mistake| mistake.name.to_owned()).collect()
    }

    fn narrow(&mut self, fit: Fit) {
        self.misses += usize::from(!fit.is_shortest);
        if let Some(mut orders) = fit.orders {
            orders.sort_unstable();
            orders.dedup();
            self.orders = Some(orders);
        }
    }

    /// A first path is named if one fixed order of moves gives every answer, or if so many are too
    /// long that the order must be random. A rare longer path is some other fault.
    fn is_credible(&self, answers: usize) -> bool {
        let is_one_order = self.orders.as_ref().is_none_or(|orders| !orders.is_empty());
        !self.flaws.contains(Flaws::FIRST_PATH) || is_one_order || self.misses >= 3 && self.misses * 3 >= answers
    }
}
