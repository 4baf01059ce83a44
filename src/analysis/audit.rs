//! Which known mistakes a set of mazes catches.
//!
//! A maze catches a mistake if a program with it cannot get `optimal` there, however it breaks
//! ties. A set catches it if each of the mistake's variants is caught by one of its mazes.

use std::cell::OnceCell;

use super::catalogue::Presence;
use super::first_path::{MoveOrder, cut_off_places, orders};
use super::misread::Solved;
use crate::index::{MazeIndex, MazeInfo};
use crate::maze::{Features, Flaws, Form, Game, Maze, Mistake, PLAIN};
use crate::text::Problems;

pub(crate) static CONSTANT: Mistake = Mistake {
    name: "constant-answer",
    catch_with: "mazes with a path and mazes without one, so that always saying yes fails",
    ..PLAIN
};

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
                let shows_a_path = maze.asked().form != Some(Form::Length);
                flawed.optimum() != truth.optimum()
                    || shows_a_path && !flawed.shares_an_answer_with(truth)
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
        for game in index.games() {
            audit.add_constant_answers(index, game)?;
        }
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

    /// A yes or a no shows no other mistake than being the same on every maze.
    fn add_constant_answers(&mut self, index: &MazeIndex, game: Game) -> Result<(), Problems> {
        let own = || index.smallest_first().into_iter().filter(|maze| maze.entry.game == game);
        let asks = |maze: &&MazeInfo| maze.entry.form == Some(Form::YesNo);
        let mut first_with = [None, None];
        for maze in own().filter(asks) {
            if first_with.contains(&None) {
                let has_a_path = maze.load()?.optimum().path.is_some();
                first_with[usize::from(has_a_path)].get_or_insert(maze.file.name.clone());
            }
        }
        if own().all(|maze| asks(&maze)) {
            self.cases.retain(|case| case.game != game);
        }
        if first_with != [None, None] {
            let lacking = first_with.iter().filter(|maze| maze.is_none());
            let uncaught = lacking.map(|_| Variant::Flawed(Flaws::NONE)).collect();
            let caught_by = first_with.into_iter().flatten().collect();
            self.cases.push(Coverage { game, mistake: &CONSTANT, caught_by, uncaught });
        }
        Ok(())
    }

    fn examine(&mut self, name: &str, maze: &Maze) {
        if maze.rules().outline().hides_state || maze.asked().form == Some(Form::YesNo) {
            return;
        }
        let truth = Solved::of(maze.rules().clone());
        let features = maze.layout().features();
        if truth.optimum().is_none() && !self.count_unsolvable && !maze.counts_without_a_path() {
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
