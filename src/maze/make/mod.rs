//! Makes mazes, and makes them simpler. Only integer arithmetic and comparisons go into a maze, so
//! a seed gives the same one on every platform.

pub(crate) mod graph;
pub(crate) mod grid;
pub(crate) mod network;
pub(crate) mod rooms;
pub(crate) mod shrink;
pub(crate) mod sketch;
pub(crate) mod table;

use std::sync::Arc;

use crate::maze::{Features, Game, GraphKeys, GridKeys, Maze, Notation, RuleOptions, Rules};
use crate::random::Random;
use crate::text::Fallible;

#[derive(Clone, Copy, Debug, PartialEq, Eq, clap::ValueEnum, strum::Display)]
#[strum(serialize_all = "kebab-case")]
pub(crate) enum Shape {
    /// An open field; in a prison, doors between any blocks
    Open,
    /// Corridors with some loops
    Corridors,
    /// Pockets that lure a greedy search
    Traps,
    /// A grid with exactly one way between any two cells
    Perfect,
    /// A grid of corridors with loops
    Loops,
    /// A grid of rooms with doors
    Rooms,
    /// The shortest path grows with the size, and long wrong turns lead off it. `--deep` asks for
    /// it.
    #[value(skip)]
    Deep,
}

/// What a maze holds, as far as its rules have such things. The shares are from 0 to 1.
#[derive(Clone, Copy)]
pub(crate) struct Mix {
    pub(crate) walls: f64,
    pub(crate) costs: f64,
    pub(crate) teleports: bool,
    pub(crate) more_targets: bool,
    /// How many, where it is not left to the maker.
    pub(crate) targets: Option<usize>,
    pub(crate) keys: bool,
    /// The ends go anywhere that the rules allow, and not into the corners.
    pub(crate) moved_ends: bool,
    pub(crate) waits: f64,
    pub(crate) longest_wait: u32,
    pub(crate) ladders: f64,
    pub(crate) longest_ladder: u32,
    /// The share of the ladders that are diagonal.
    pub(crate) diagonals: f64,
    pub(crate) blocks: f64,
    /// The [`Direction::bit`] of each.
    pub(crate) block_directions: u8,
    pub(crate) dead_ends: f64,
    /// The share of the places that get a door beyond those that join the maze up.
    pub(crate) loops: f64,
    pub(crate) one_way_doors: f64,
    /// The share of the places whose unused doors are not all last.
    pub(crate) late_doors: f64,
    pub(crate) room: Room,
}

/// The room that a mistake needs, to show.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Room {
    Usual,
    /// Between fixed ends, it takes corridors to make a path turn back.
    Winding,
    /// Four diagonals are longer than five straight moves, and that takes room.
    Wide,
}

impl Mix {
    pub(crate) const EMPTY: Self = Self {
        walls: 0.0,
        costs: 0.0,
        teleports: false,
        more_targets: false,
        targets: None,
        keys: false,
        moved_ends: false,
        waits: 0.0,
        longest_wait: 5,
        ladders: 0.0,
        longest_ladder: 4,
        diagonals: 0.0,
        blocks: 0.0,
        block_directions: 0b1111,
        dead_ends: 0.0,
        loops: 0.0,
        one_way_doors: 0.0,
        late_doors: 0.0,
        room: Room::Usual,
    };
    pub(crate) const WALLS: Self = Self { walls: 0.28, moved_ends: true, ..Self::EMPTY };
    pub(crate) const WINDING: Self = Self { walls: 0.35, room: Room::Winding, ..Self::WALLS };
}

/// Which of a game's mazes are wanted.
#[derive(Clone, Debug)]
pub(crate) struct Series {
    pub(crate) game: Game,
    pub(crate) rules: Rules,
    pub(crate) one_way: bool,
    pub(crate) keys: Arc<GridKeys>,
    pub(crate) graph: Arc<GraphKeys>,
}

/// Rows and columns. Where places have only ids, it is their product that counts.
pub(crate) type Size = (usize, usize);

/// What one generated maze is to be like.
#[derive(Clone, Copy)]
pub(crate) struct Recipe<'a> {
    pub(crate) series: &'a Series,
    pub(crate) size: Size,
    pub(crate) shape: Shape,
    pub(crate) mix: Mix,
    pub(crate) is_solvable: bool,
}

/// What `gen` can be asked for in one game.
pub(crate) struct Offer {
    pub(crate) usual_size: Size,
    pub(crate) most_places: usize,
    /// The usual one comes first.
    pub(crate) shapes: &'static [Shape],
    /// Beside those that every game has.
    pub(crate) flags: &'static [&'static str],
}

/// Makes the mazes of one layout. Each maze is `None` if its size leaves no room for it.
pub(crate) trait Maker: Sync {
    fn offer(&self) -> Offer;

    /// A maze that `lint` has no warning for, beyond what the recipe asks.
    fn make(&self, recipe: &Recipe, random: &mut Random) -> Option<Maze>;

    /// Some of everything.
    fn usual(&self, series: &Series, shape: Shape) -> Mix;

    /// Those that the mazes have because they are of this series.
    fn features(&self, series: &Series) -> Features;

    /// A small maze with the mix, and little else. A tiny one has at most nine places.
    fn baited(&self, series: &Series, mix: Mix, is_tiny: bool, random: &mut Random)
    -> Option<Maze>;

    /// The maze with this index in a run of them that has everything the rules allow.
    fn varied(
        &self,
        series: &Series,
        _index: usize,
        size: Size,
        random: &mut Random,
    ) -> Option<Maze> {
        self.inside(series.recipe(size, Shape::Open), random)
    }

    /// A maze whose size does not count a wall around it.
    fn inside(&self, recipe: Recipe, random: &mut Random) -> Option<Maze> {
        self.make(&recipe, random)
    }

    /// Says why no such maze can be made at any size.
    fn check(&self, _: &Recipe) -> Fallible<()> {
        Ok(())
    }
}

pub(super) const TINY_SIZES: [Size; 8] =
    [(2, 2), (2, 3), (3, 2), (3, 3), (2, 4), (4, 2), (1, 4), (4, 1)];
pub(super) const SMALL_SIZES: [Size; 7] = [(3, 4), (4, 3), (4, 4), (3, 5), (5, 3), (4, 5), (5, 4)];

impl Series {
    /// The game's plainest mazes.
    pub(crate) fn of(game: Game) -> Self {
        Self {
            game,
            rules: Rules::Auto,
            one_way: false,
            keys: Arc::default(),
            graph: Arc::default(),
        }
    }

    /// The plainest mazes in the legend of one.
    pub(crate) fn like(maze: &Maze) -> Self {
        Self::with_keys(maze.game(), maze.options())
    }

    pub(crate) fn with_keys(game: Game, RuleOptions { keys, graph, .. }: &RuleOptions) -> Self {
        Self { keys: Arc::clone(keys), graph: Arc::clone(graph), ..Self::of(game) }
    }

    pub(crate) fn maker(&self) -> &'static dyn Maker {
        self.game.preset().maker
    }

    pub(crate) fn features(&self) -> Features {
        self.maker().features(self)
    }

    /// For a maze that has a path, and some of everything.
    pub(crate) fn recipe(&self, size: Size, shape: Shape) -> Recipe<'_> {
        Recipe {
            series: self,
            size,
            shape,
            mix: self.maker().usual(self, shape),
            is_solvable: true,
        }
    }

    /// For an open field that has a path.
    fn field(&self, size: Size, mix: Mix) -> Recipe<'_> {
        Recipe { series: self, size, shape: Shape::Open, mix, is_solvable: true }
    }

    /// A maze with nothing special in it.
    pub(crate) fn plain(&self, size: Size) -> Option<Maze> {
        let plain = Self { rules: Rules::Auto, ..self.clone() };
        self.maker().inside(plain.field(size, Mix::EMPTY), &mut Random::new(0, "plain"))
    }

    /// A maze of [`Shape::Deep`], with about so many places.
    pub(crate) fn deep(&self, places: usize, random: &mut Random) -> Option<Maze> {
        let size = match self.game.preset().notation {
            Notation::Cells => (places.isqrt(), places.isqrt()),
            Notation::Ids => (places, 1),
        };
        self.maker()
            .inside(Self { one_way: false, ..self.clone() }.recipe(size, Shape::Deep), random)
    }

    /// What one of its mazes is called, such as "classic maze".
    pub(crate) fn noun(&self) -> String {
        let names = self.game.preset().rule_sets;
        match names.iter().find(|name| **name == self.rules).or(names.first()) {
            Some(name) => format!("{name} maze"),
            None => self.game.to_string(),
        }
    }
}
