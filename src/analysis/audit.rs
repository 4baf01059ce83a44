//! Which known mistakes a set of mazes catches.
//!
//! A maze catches a mistake if a program with it cannot get `optimal` there, however it breaks
//! ties. A set catches it if each of the mistake's variants is caught by one of its mazes.

use super::catalogue::{Mistake, Presence};
use super::first_path::{Walker, walkers};
use super::world::{Solved, Twist, World};
use crate::maze::{Features, Game, Maze};

/// One way of making a mistake.
#[derive(Clone, Copy)]
pub(super) enum Suspect {
    Twisted(Twist),
    Walking(Walker),
}

impl Suspect {
    pub(super) fn all_of(mistake: &Mistake) -> Vec<Self> {
        if mistake.is_first_path() {
            return walkers(mistake.game()).into_iter().map(Self::Walking).collect();
        }
        mistake.variants.iter().copied().map(Self::Twisted).collect()
    }

    /// A twisted program is taken to state the length that it believes.
    fn is_caught_by(self, maze: &Maze, truth: &Solved) -> bool {
        match self {
            Self::Twisted(twist) => {
                let twisted = World::new(maze, twist).solve();
                twisted.optimum() != truth.optimum() || !twisted.shares_an_answer_with(truth)
            }
            Self::Walking(walker) => !truth.could_answer(walker.walk(&World::new(maze, Twist::NONE)).as_deref()),
        }
    }
}

pub(crate) struct Case {
    pub(crate) mistake: &'static Mistake,
    /// The mazes that it took to catch it.
    pub(crate) caught_by: Vec<String>,
    at_large: Vec<Suspect>,
}

impl Case {
    pub(crate) fn is_caught(&self) -> bool {
        self.at_large.is_empty()
    }

    fn searches(&self, game: Game, features: Features) -> usize {
        if self.mistake.game() == game && features.has_all(self.mistake.needs) { self.at_large.len() } else { 0 }
    }
}

/// Is shown one maze at a time, so that no more than one need be in memory.
pub(crate) struct Audit {
    cases: Vec<Case>,
    /// A maze without a path costs nobody a mark unless it is counted.
    count_unsolvable: bool,
}

impl Audit {
    pub(crate) fn new(presence: Presence, count_unsolvable: bool) -> Self {
        let open = |mistake| Case { mistake, caught_by: Vec::new(), at_large: Suspect::all_of(mistake) };
        Self { cases: presence.mistakes().map(open).collect(), count_unsolvable }
    }

    /// How many searches such a maze would take. With none, it need not be read.
    pub(crate) fn searches(&self, game: Game, features: Features) -> usize {
        self.cases.iter().map(|case| case.searches(game, features)).sum()
    }

    pub(crate) fn examine(&mut self, name: &str, maze: &Maze) {
        let (truth, features) = (World::new(maze, Twist::NONE).solve(), maze.features());
        if truth.optimum().is_none() && !self.count_unsolvable {
            return;
        }
        for case in self.cases.iter_mut().filter(|case| case.searches(maze.game(), features) > 0) {
            let before = case.at_large.len();
            case.at_large.retain(|suspect| !suspect.is_caught_by(maze, &truth));
            case.caught_by.extend((case.at_large.len() < before).then(|| name.to_owned()));
        }
    }

    pub(crate) fn cases(&self) -> &[Case] {
        &self.cases
    }

    /// The names of the caught, or of the uncaught. A name that both games have must be caught in both.
    pub(crate) fn names(&self, caught: bool) -> Vec<&'static str> {
        let is_caught = |name: &&str| self.cases.iter().all(|case| case.mistake.name != *name || case.is_caught());
        let mut names: Vec<&str> = Vec::new();
        for name in self.cases.iter().map(|case| case.mistake.name).filter(|name| is_caught(name) == caught) {
            names.extend((!names.contains(&name)).then_some(name));
        }
        names
    }
}
