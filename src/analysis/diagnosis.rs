//! Finds the fewest known mistakes that explain all of an entrant's answers.
//!
//! Every mistake, and failing those every pair, starts as a hypothesis, and each answer strikes out
//! those under which a program could not have given it. So right answers count as evidence, and it
//! does not matter which of several equal paths a program prefers.

use std::collections::{HashMap, HashSet};
use std::sync::{Arc, Mutex, OnceLock, PoisonError};

use super::catalogue::{Mistake, Presence};
use super::first_path::{Walker, walkers};
use super::world::{Twist, World, rule_sets};
use crate::maze::{Game, Maze, Place};
use crate::referee::Stop;

/// On larger mazes a first path only has to be legal and free of repeats.
const LARGEST_WALKED: usize = 400;

/// What an entrant answered on one maze.
pub(crate) struct Answer<'a> {
    /// `None` if it says that there is no path.
    pub(crate) stops: Option<&'a [Stop]>,
    pub(crate) stated: Option<u64>,
}

type Shared<K, V> = Mutex<HashMap<K, Arc<OnceLock<V>>>>;

/// One maze, and what has been worked out about it for any entrant.
pub(crate) struct Evidence {
    rule_sets: Vec<Maze>,
    walkers: Vec<Walker>,
    optima: Shared<(usize, Twist), Option<u64>>,
    walks: Shared<(usize, Twist), Walks>,
}

/// Each walker's path, once somebody has asked for it.
type Walks = Vec<OnceLock<Option<Vec<Place>>>>;

fn slot<K: Eq + std::hash::Hash, V>(shared: &Shared<K, V>, key: K) -> Arc<OnceLock<V>> {
    Arc::clone(shared.lock().unwrap_or_else(PoisonError::into_inner).entry(key).or_default())
}

/// An answer in places.
struct Trail<'a> {
    path: Option<Vec<Place>>,
    answer: &'a Answer<'a>,
}

/// How an answer fits a hypothesis.
#[derive(Default)]
struct Fit {
    is_shortest: bool,
    /// The walkers that give this very path. `None` on a maze that is too large to try them on.
    walkers: Option<Vec<usize>>,
}

impl Evidence {
    pub(crate) fn new(maze: &Maze) -> Self {
        Self {
            rule_sets: rule_sets(maze).collect(),
            walkers: walkers(maze.game()),
            optima: Shared::default(),
            walks: Shared::default(),
        }
    }

    /// `None` if a program with these mistakes could not have given the answer.
    fn fit(&self, hypothesis: &Hypothesis, trail: &Trail<'_>) -> Option<Fit> {
        let fits = (0..self.rule_sets.len()).filter_map(|rules| self.fit_under(rules, hypothesis, trail));
        fits.reduce(|a, b| Fit {
            is_shortest: a.is_shortest || b.is_shortest,
            walkers: a.walkers.zip(b.walkers).map(|(a, b)| [a, b].concat()),
        })
    }

    fn fit_under(&self, rules: usize, hypothesis: &Hypothesis, trail: &Trail<'_>) -> Option<Fit> {
        let twist = hypothesis.twist;
        let (maze, key) = (&self.rule_sets[rules], (rules, twist.without(Twist::FIRST_PATH)));
        let world = World::new(maze, key.1);
        let cost = match &trail.path {
            Some(path) => Some(world.cost(path).filter(|cost| is_written_as_believed(maze, key.1, trail, *cost))?),
            None => None,
        };
        let is_shortest = cost == *slot(&self.optima, key).get_or_init(|| world.clone().solve().optimum());
        if !twist.has(Twist::FIRST_PATH) {
            return is_shortest.then_some(Fit { is_shortest, walkers: None });
        }
        let is_first_path =
            trail.path.as_ref().map_or(is_shortest, |path| path.iter().collect::<HashSet<_>>().len() == path.len());
        let matching = || self.walkers_taking(&trail.path, hypothesis, &world, key);
        is_first_path.then(|| Fit { is_shortest, walkers: (maze.size() <= LARGEST_WALKED).then(matching) })
    }

    /// Tries only the walkers that are still in question.
    fn walkers_taking(
        &self,
        path: &Option<Vec<Place>>,
        hypothesis: &Hypothesis,
        world: &World,
        key: (usize, Twist),
    ) -> Vec<usize> {
        let walks = slot(&self.walks, key);
        let walks = walks.get_or_init(|| vec![OnceLock::new(); self.walkers.len()]);
        let mut walkers = hypothesis.walkers.clone().unwrap_or_else(|| (0..self.walkers.len()).collect());
        walkers.retain(|index| walks[*index].get_or_init(|| self.walkers[*index].walk(world)) == path);
        walkers
    }
}

/// Whether the waits and the length are written as the program believes them. One that searches
/// by wrong costs may still add up the true ones afterwards.
fn is_written_as_believed(maze: &Maze, twist: Twist, trail: &Trail<'_>, cost: u64) -> bool {
    let (path, recount) = (trail.path.as_deref().unwrap_or_default(), World::new(maze, twist.without(Twist::COSTS)));
    let mut stops = trail.answer.stops.unwrap_or_default().iter().zip(path);
    let are_waits_right = stops.all(|(stop, place)| [1, recount.wait(*place) + 1].contains(&stop.times.into()));
    let counts_blocks = |stated: u64| maze.game() == Game::Prison && stated == cost + 1;
    are_waits_right
        && trail
            .answer
            .stated
            .is_none_or(|stated| stated == cost || counts_blocks(stated) || Some(stated) == recount.cost(path))
}

#[derive(Clone)]
struct Hypothesis {
    mistakes: [Option<&'static Mistake>; 2],
    twist: Twist,
    /// For `first-path`: the walkers that gave every path so far, and how often it was not shortest.
    walkers: Option<Vec<usize>>,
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

impl Diagnosis {
    /// Pairs are many, so they are tried only where [`Depth::Singles`] explains nothing.
    pub(crate) fn new(game: Game, presence: Presence, depth: Depth) -> Self {
        let known: Vec<_> = presence.mistakes().filter(|mistake| mistake.game() == game).map(Some).collect();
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

    pub(crate) fn observe(&mut self, evidence: &Evidence, answer: &Answer<'_>) {
        let places = |stops: &[Stop]| {
            stops.iter().map(|stop| evidence.rule_sets[0].place(stop.spot)).collect::<Option<Vec<_>>>()
        };
        let trail = match answer.stops.map(places) {
            Some(None) => return self.standing.clear(),
            path => Trail { path: path.flatten(), answer },
        };
        self.answers += 1;
        self.standing
            .retain_mut(|hypothesis| evidence.fit(hypothesis, &trail).map(|fit| hypothesis.narrow(fit)).is_some());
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
        let [first, second] = mistakes.map(|mistake| mistake.map_or(&[Twist::NONE][..], |mistake| mistake.variants));
        first.iter().flat_map(move |a| {
            second.iter().map(move |b| Self { mistakes, twist: a.and(*b), walkers: None, misses: 0 })
        })
    }

    /// `first-path` explains so much that any other mistake goes before it.
    fn weight(&self) -> (usize, bool) {
        (self.mistakes.iter().flatten().count(), self.twist.has(Twist::FIRST_PATH))
    }

    fn names(&self) -> Vec<String> {
        self.mistakes.iter().flatten().map(|mistake| mistake.name.to_owned()).collect()
    }

    fn narrow(&mut self, fit: Fit) {
        self.misses += usize::from(!fit.is_shortest);
        if let Some(mut walkers) = fit.walkers {
            walkers.sort_unstable();
            walkers.dedup();
            self.walkers = Some(walkers);
        }
    }

    /// A first path is named if one fixed order of moves gives every answer, or if so many are too
    /// long that the order must be random. A rare longer path is some other fault.
    fn is_credible(&self, answers: usize) -> bool {
        let is_one_order = self.walkers.as_ref().is_none_or(|walkers| !walkers.is_empty());
        !self.twist.has(Twist::FIRST_PATH) || is_one_order || self.misses >= 3 && self.misses * 3 >= answers
    }
}
