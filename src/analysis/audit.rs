//! Which known mistakes a set of mazes catches.
//!
//! A maze catches a mistake if a program with it cannot get `optimal` there, however it breaks
//! ties. A set catches it if each of the mistake's variants is caught by one of its mazes.

use std::cell::OnceCell;

use super::catalogue::Presence;
use super::first_path::{MoveOrder, cut_off_places, orders};
use super::misread::Solved;
use crate::index::MazeIndex;
use crate::maze::{Features, Flaws, Game, Maze, Mistake};
use crate::text::Problems;

/// One way of making a mistake.
#[derive(Clone, Copy)]
pub(super) enum Variant {
    Flawed(Flaws),
    FirstPath(MoveOrder),
}

impl Variant {
    pub(super) fn all_of(game: Game, mistake: &Mistake) -> Vec<Self> {
        if mistake.is_first_path() {
            return orders(game).into_iter().map(Self::FirstPath).collect();
        }
        mistake.variants.iter().copied().map(Self::Flawed).collect()
    }

    /// A flawed program is taken to state the length that it believes.
    fn is_caught_by(self, maze: &Maze, truth: &Solved, cut_off: &OnceCell<Vec<bool>>) -> bool {
        match self {
            Self::Flawed(flaws) => {
                let flawed = Solved::of(maze.rules().mistaken(flaws));
                flawed.optimum() != truth.optimum() || !flawed.shares_an_answer_with(truth)
            }
            Self::FirstPath(order) => {
                let claimed = cut_off.get_or_init(|| cut_off_places(maze.rules())).clone();
                !truth.could_answer(order.walk_around(maze.rules(), claimed).as_deref())
            }
        }
    }
}

pub(crate) struct Coverage {
    pub(crate) game: Game,
    pub(crate) mistake: &'static Mistake,
    /// The mazes that it took to catch it.
    pub(crate) caught_by: Vec<String>,
    uncaught: Vec<Variant>,
}

impl Coverage {
    pub(crate) fn is_caught(&self) -> bool {
        self.uncaught.is_empty()
    }

    fn searches(&self, game: Game, features: Features) -> usize {
        if self.game == game && features.contains(self.mistake.needs) {
            self.uncaught.len()
        } else {
            0
        }
    }
}

/// It examines one maze at a time, so that no more than one is in memory.
#[derive(Default)]
pub(crate) struct Audit {
    pub(crate) cases: Vec<Coverage>,
    /// A maze without a path costs nobody a mark unless it is counted.
    count_unsolvable: bool,
}

impl Audit {
    /// `None` if it would search more than `allowance` places in all.
    pub(crate) fn of(
        index: &MazeIndex,
        count_unsolvable: bool,
        mut allowance: usize,
    ) -> Result<Option<Self>, Problems> {
        let open = |(game, mistake)| Coverage {
            game,
            mistake,
            caught_by: Vec::new(),
            uncaught: Variant::all_of(game, mistake),
        };
        let mut audit =
            Self { cases: Presence::of(index).mistakes().map(open).collect(), count_unsolvable };
        for maze in index.smallest_first() {
            let searches: usize =
                audit.cases.iter().map(|case| case.searches(maze.entry.game, maze.features)).sum();
            let Some(left) = allowance.checked_sub(searches.saturating_mul(maze.entry.places()))
            else {
                return Ok(None);
            };
            allowance = left;
            if searches > 0 {
                audit.examine(&maze.file.name, &maze.load()?);
            }
        }
        Ok(Some(audit))
    }

    fn examine(&mut self, name: &str, maze: &Maze) {
        if maze.rules().outline().hides_state {
            return;
        }
        let truth = Solved::of(maze.rules().clone());
        let features = maze.layout().features();
        if truth.optimum().is_none() && !self.count_unsolvable {
            return;
        }
        let cut_off = OnceCell::new();
        for case in self.cases.iter_mut().filter(|case| case.searches(maze.game(), features) > 0) {
            let before = case.uncaught.len();
            case.uncaught.retain(|variant| !variant.is_caught_by(maze, &truth, &cut_off));
            if case.uncaught.len() < before {
                case.caught_by.push(name.to_owned());
            }
        }
    }

    /// A name that several games have must be caught in each.
    pub(crate) fn caught(&self) -> Vec<&'static str> {
        self.names(|case| {
            self.cases
                .iter()
                .all(|other| other.mistake.name != case.mistake.name || other.is_caught())
        })
    }

    pub(crate) fn uncaught(&self) -> Vec<&'static str> {
        self.names(|case| !case.is_caught())
    }

    fn names(&self, is_wanted: impl Fn(&Coverage) -> bool) -> Vec<&'static str> {
        let mut names = Vec::new();
        for case in self.cases.iter().filter(|case| is_wanted(case)) {
            if !names.contains(&case.mistake.name) {
                names.push(case.mistake.name);
            }
        }
        names
    }
}
