//! A maze of any game.

use crate::games::{AnyLayout, Game, Layout};
use crate::graph::{Length, Move, Neighbours, Place, Spot, Stop};

/// A maze of any game, seen as a directed graph. It is cheap to clone.
#[derive(Clone, Debug)]
pub struct Maze {
    game: Game,
    layout: AnyLayout,
    // Searches ask for these at every step, so they are kept at hand.
    size: usize,
    target: Place,
    target_spot: Spot,
}

impl Maze {
    pub(crate) fn new(game: Game, layout: AnyLayout) -> Self {
        Self {
            game,
            size: layout.size(),
            target: layout.target(),
            target_spot: layout.spot(layout.target()),
            layout,
        }
    }

    /// Where every path begins.
    pub fn start(&self) -> Place {
        self.layout.start()
    }

    /// Where the journey ends. Of several targets, a nearest one.
    pub fn target(&self) -> Place {
        self.target
    }

    /// The number of places.
    pub fn size(&self) -> usize {
        self.size
    }

    /// The legal moves from a place, in a fixed order. The target has none.
    #[inline]
    pub fn moves(&self, from: Place) -> impl Iterator<Item = Move> + '_ {
        self.exits(from).map(move |to| Move { to, cost: self.layout.cost(from, to) })
    }

    /// What a plain move costs in [`Self::moves`] and [`Self::estimate`]. It is 1, except where
    /// diagonals cost √2: there it is large, so that costs stay whole numbers and compare exactly.
    pub fn unit(&self) -> u64 {
        self.layout.unit()
    }

    /// A lower bound on the cost from a place to the target, ladders and teleports included.
    ///
    /// No move lowers it by more than the move costs, so A* never has to reopen a place.
    pub fn estimate(&self, from: Place) -> u64 {
        self.layout.estimate(from)
    }

    /// Where the legal moves lead, for a search that has no use for their costs.
    #[inline]
    pub(crate) fn exits(&self, from: Place) -> impl Iterator<Item = Place> + '_ {
        if (from as usize) < self.size { self.layout.exits(from) } else { Neighbours::none() }
            .places()
    }

    /// How far the target looks: rows plus columns, or the difference of the ids.
    pub(crate) fn gap(&self, from: Place) -> u64 {
        self.layout.spot(from).distance(self.target_spot)
    }

    pub(crate) fn length(&self, ticks: u64) -> Length {
        Length::of(ticks, self.unit())
    }

    pub(crate) fn game(&self) -> Game {
        self.game
    }

    pub(crate) fn layout(&self) -> &dyn Layout {
        &*self.layout
    }

    /// The same maze under a second rule set that a program may rightly play it by.
    pub(crate) fn wider_rules(&self) -> Option<Self> {
        Some(Self::new(self.game, self.layout.wider_rules()?))
    }

    /// A path of places, as an answer would write it.
    pub(crate) fn stops(&self, path: &[Place]) -> Vec<Stop> {
        let stop = |place: &Place| match (*place as usize) < self.size {
            true => Stop { spot: self.layout.spot(*place), times: 1 + self.layout.wait(*place) },
            false => Stop {
                spot: Spot { row: i32::try_from(*place).unwrap_or(i32::MAX), column: 0 },
                times: 1,
            },
        };
        path.iter().map(stop).collect()
    }
}
