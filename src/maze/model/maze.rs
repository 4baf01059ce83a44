//! A maze of any game: a layout, and the rules for moving through it.

use std::fmt;
use std::sync::{Arc, OnceLock};

use crate::maze::{
    Asked, Features, Frame, Game, Graph, Grid, Length, Move, Notation, Place, RuleOptions, RuleSet,
    Rules, Scene, Spot, Step, Stop, Tuned, Warning,
};

/// What a maze's file holds. Only its text and its picture are needed; the rest lets it take part
/// in `lint`, `audit` and `hunt`.
pub(crate) trait Layout: Send + Sync {
    /// The canonical file.
    fn to_text(&self) -> String;

    /// Whether the whole maze is stored with the results.
    fn is_small(&self) -> bool;

    fn whole_scene(&self) -> Scene;

    /// The part around `centre`. `nearby` are the places of the paths that pass there.
    fn scene_around(&self, centre: Place, nearby: &[Place]) -> Scene;

    fn features(&self) -> Features {
        Features::empty()
    }

    /// How its file was read, where that differs from course to course.
    fn reading(&self) -> Option<String> {
        None
    }

    /// The name of the rule set in force, where a game has several. It is never `Auto`.
    fn rules(&self) -> Option<Rules> {
        None
    }

    /// The same maze under other options, unless its rules came with its legend.
    fn under(&self, _: &RuleOptions) -> Option<Maze> {
        None
    }

    /// What is legal and still makes a contest unfair. `shortest` is the optimum, in ticks.
    fn warnings(&self, _maze: &Maze, _shortest: Option<u64>) -> Vec<Warning> {
        Vec::new()
    }

    /// The mazes that are one step simpler, boldest first. Each is smaller, or has fewer parts or
    /// smaller numbers, so that shrinking always ends.
    fn simpler(&self) -> Vec<Maze> {
        Vec::new()
    }

    /// Its cells, if each is one character.
    fn grid(&self) -> Option<&Grid> {
        None
    }

    /// Its nodes, if it is an edge list.
    fn graph(&self) -> Option<&Graph> {
        None
    }
}

/// A maze of any game, seen as a directed graph. It is cheap to clone.
#[derive(Clone)]
pub struct Maze {
    game: Game,
    layout: Arc<dyn Layout>,
    rules: RuleSet,
    options: RuleOptions,
    tuned: Option<Arc<dyn Tuned>>,
    wider: Option<Arc<Self>>,
    target: OnceLock<Place>,
}

impl Maze {
    /// `options` are those that it was read with, as far as they matter to it.
    pub(crate) fn new(
        game: Game,
        layout: Arc<dyn Layout>,
        rules: RuleSet,
        options: RuleOptions,
    ) -> Self {
        Self { game, layout, rules, options, tuned: None, wider: None, target: OnceLock::new() }
    }

    /// Adds a search that is made for exactly this maze's rules.
    pub(crate) fn with_tuned(self, tuned: Arc<dyn Tuned>) -> Self {
        Self { tuned: Some(tuned), ..self }
    }

    pub(crate) fn with_wider(self, wider: Self) -> Self {
        Self { wider: Some(Arc::new(wider)), ..self }
    }

    /// The same maze, with its answers read in this way.
    pub(crate) fn asking(mut self, asked: [Asked; Game::ALL.len()]) -> Self {
        self.options.asked = asked;
        self
    }

    /// Where every path begins.
    pub fn start(&self) -> Place {
        self.rules.start()
    }

    /// Where the journey ends. Of several targets, a nearest one.
    #[inline]
    pub fn target(&self) -> Place {
        *self.target.get_or_init(|| {
            let first = self.rules.targets()[0];
            if self.rules.targets().len() == 1 && self.size() == self.frame().size() {
                return first;
            }
            self.nearest_first().path.and_then(|path| path.last().copied()).unwrap_or(first)
        })
    }

    /// The number of places.
    pub fn size(&self) -> usize {
        self.rules.size()
    }

    /// The legal moves from a place, in a fixed order. The target has none.
    pub fn moves(&self, from: Place) -> impl Iterator<Item = Move> + '_ {
        let mut steps = Vec::with_capacity(8);
        self.steps(from, &mut steps);
        steps.into_iter().map(|step| Move { to: step.to, cost: step.cost })
    }

    /// What a plain move costs in [`Self::moves`] and [`Self::estimate`]. It is 1, except where
    /// diagonals cost √2: there it is large, so that costs stay whole numbers and compare exactly.
    pub fn unit(&self) -> u64 {
        self.rules.unit()
    }

    /// A lower bound on the cost from a place to the target, ladders and teleports included.
    ///
    /// No move lowers it by more than the move costs, so A* never has to reopen a place.
    pub fn estimate(&self, from: Place) -> u64 {
        let [from, target] = [from, self.target()].map(|number| self.rules.state(number).place);
        self.rules.estimate(from, target)
    }

    /// Replaces `steps` with the [`Self::moves`], for a search that has a list to use again.
    #[inline]
    pub(crate) fn steps(&self, from: Place, steps: &mut Vec<Step>) {
        if from == self.target() || from as usize >= self.size() {
            steps.clear();
        } else {
            self.rules.moves(from, steps);
        }
    }

    pub(crate) fn game(&self) -> Game {
        self.game
    }

    pub(crate) fn layout(&self) -> &dyn Layout {
        &*self.layout
    }

    pub(crate) fn rules(&self) -> &RuleSet {
        &self.rules
    }

    pub(crate) fn options(&self) -> &RuleOptions {
        &self.options
    }

    pub(crate) fn tuned(&self) -> Option<&dyn Tuned> {
        self.tuned.as_deref()
    }

    /// The same maze under a second rule set that a program may rightly play it by.
    pub(crate) fn wider(&self) -> Option<&Self> {
        self.wider.as_deref()
    }

    pub(crate) fn frame(&self) -> Frame {
        self.rules.frame()
    }

    /// Rows and columns, or just the number of places.
    pub(crate) fn dimensions(&self) -> Vec<usize> {
        match self.game.preset().notation {
            Notation::Cells => vec![self.frame().rows, self.frame().columns],
            Notation::Ids => vec![self.frame().size()],
        }
    }

    pub(crate) fn spot(&self, place: Place) -> Spot {
        self.frame().spot(self.rules.state(place).place)
    }

    pub(crate) fn place(&self, spot: Spot) -> Option<Place> {
        self.frame().place(spot)
    }

    pub(crate) fn is_at_target(&self, spot: Spot) -> bool {
        self.place(spot).is_some_and(|place| self.rules.is_target(place))
    }

    /// What a message calls a place, such as "(2, 3)" or "block 7".
    pub(crate) fn name(&self, spot: Spot) -> String {
        match self.game.preset().notation {
            Notation::Cells => spot.to_string(),
            Notation::Ids => format!("{} {}", self.game.preset().place_noun, self.word(spot)),
        }
    }

    /// The name or the number of a place that has no row and column.
    pub(crate) fn word(&self, spot: Spot) -> String {
        let name = self.layout.graph().and_then(|graph| graph.names.get(spot.row as usize));
        name.cloned().unwrap_or_else(|| spot.row.to_string())
    }

    pub(crate) fn length(&self, ticks: u64) -> Length {
        Length::of(ticks, self.unit())
    }

    /// A path of places, as an answer would write it. A strategy may return any numbers at all.
    pub(crate) fn stops(&self, path: &[Place]) -> Vec<Stop> {
        let stop = |&number: &Place| {
            if number as usize >= self.size() {
                return Stop::once([number.try_into().unwrap_or(i32::MAX), 0].into());
            }
            let place = self.rules.state(number).place;
            Stop { spot: self.frame().spot(place), times: 1 + self.rules.wait(place) }
        };
        path.iter().map(stop).collect()
    }
}

impl fmt::Debug for Maze {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(out, "Maze({}, {})", self.game, self.frame())
    }
}
