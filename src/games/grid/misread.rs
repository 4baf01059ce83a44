//! A grid as a program with flaws sees it.

use std::sync::Arc;

use super::board::{Offset, is_diagonal, moved};
use super::model::Grid;
use super::{lint, shrink};
use crate::games::common::{Analysis, AnyLayout, Flaws, Graph, GridKeys, Step, Warning};
use crate::graph::{Place, Spot};

pub(super) const NO_WALLS: Flaws = Flaws::bit(0);
pub(super) const CUTS_CORNERS: Flaws = Flaws::bit(1);
/// It cuts one corner, but does not squeeze between two.
pub(super) const CUTS_ONE_CORNER: Flaws = Flaws::bit(2);
pub(super) const CUTS_NO_CORNER: Flaws = Flaws::bit(3);
pub(super) const NO_DIAGONALS: Flaws = Flaws::bit(4);
pub(super) const DIAGONALS: Flaws = Flaws::bit(5);
pub(super) const DIAGONAL_COSTS_ONE: Flaws = Flaws::bit(6);
pub(super) const NO_COSTS: Flaws = Flaws::bit(7);
/// It takes row -1 for the last row.
pub(super) const WRAPS_BACKWARDS: Flaws = Flaws::bit(8);
/// It walks along row -1 and comes back, as one does that knows the target by its coordinates.
pub(super) const WALKS_OUTSIDE: Flaws = Flaws::bit(9);
pub(super) const NO_WRAP: Flaws = Flaws::bit(10);
pub(super) const NO_TELEPORTS: Flaws = Flaws::bit(11);
pub(super) const FIRST_TARGET: Flaws = Flaws::bit(12);
pub(super) const LAST_TARGET: Flaws = Flaws::bit(13);
pub(super) const RIGHT_DOWN: Flaws = Flaws::bit(14);
/// It compares the row with the number of columns, and the other way round.
pub(super) const SWAPPED_BOUNDS: Flaws = Flaws::bit(15);
/// It looks for a wall at `[column][row]`.
pub(super) const TRANSPOSED: Flaws = Flaws::bit(16);

impl Analysis for Grid {
    fn misread_ends(&self, flaws: Flaws) -> (Place, Vec<Place>) {
        let targets = match () {
            () if flaws.contains(FIRST_TARGET) => &self.targets[..1],
            () if flaws.contains(LAST_TARGET) => &self.targets[self.targets.len() - 1..],
            () => &self.targets,
        };
        (self.start, targets.to_vec())
    }

    fn misread_wait(&self, _: Place, _: Flaws) -> u64 {
        0
    }

    /// A step's kind is right, down, left or up, or 4 for any other.
    fn misread_moves(&self, from: Place, flaws: Flaws, steps: &mut Vec<Step>) {
        let (view, spot) = (View { grid: self, flaws }, self.spot(from));
        let added = GridKeys::AROUND[4..].iter().filter(|_| flaws.contains(DIAGONALS));
        for &offset in self.board.offsets.iter().chain(added) {
            let kind = GridKeys::AROUND[..4].iter().position(|usual| *usual == offset).unwrap_or(4);
            steps.extend(
                view.step(spot, offset).filter(|(to, _)| *to != from).map(|(to, cost)| Step {
                    to,
                    cost,
                    kind,
                }),
            );
        }
        let twin = self.terrain().twin(from).filter(|_| !flaws.contains(NO_TELEPORTS));
        steps.extend(twin.map(|to| Step { to, cost: self.unit(), kind: 4 }));
        if flaws.contains(WALKS_OUTSIDE) {
            view.walk_outside(spot, steps);
        }
    }

    fn warnings(&self, shortest: Option<u64>) -> Vec<Warning> {
        lint::warnings(self, shortest)
    }

    fn simpler(&self) -> Vec<AnyLayout> {
        shrink::simpler(self).into_iter().map(|grid| Arc::new(grid) as AnyLayout).collect()
    }
}

struct View<'a> {
    grid: &'a Grid,
    flaws: Flaws,
}

impl View<'_> {
    fn has(&self, flaw: Flaws) -> bool {
        self.flaws.contains(flaw)
    }

    /// The cell that the program takes a spot for, if it sees an open one there.
    fn open(&self, spot: Spot) -> Option<Place> {
        let terrain = self.grid.terrain();
        let is_before = spot.row < terrain.rows() as i32 && spot.column < terrain.columns() as i32;
        let wraps =
            self.grid.board.wraps && !self.has(NO_WRAP) || self.has(WRAPS_BACKWARDS) && is_before;
        let spot = if wraps { terrain.wrapped(spot) } else { spot };
        let (place, mirrored) =
            (terrain.place(spot)?, terrain.place(Spot { row: spot.column, column: spot.row }));
        let seen = if self.has(TRANSPOSED) { mirrored? } else { place };
        let is_inside = !self.has(SWAPPED_BOUNDS) || mirrored.is_some();
        (is_inside && (self.has(NO_WALLS) || !terrain.is_wall(seen))).then_some(place)
    }

    fn step(&self, from: Spot, offset: Offset) -> Option<(Place, u64)> {
        if self.has(RIGHT_DOWN) && (offset.0 < 0 || offset.1 < 0)
            || is_diagonal(offset) && !self.passes_corners(from, offset)
        {
            return None;
        }
        let to = self.open(moved(from, offset))?;
        let ticks = self.grid.board.ticks
            [usize::from(is_diagonal(offset) && !self.has(DIAGONAL_COSTS_ONE))];
        Some((to, ticks * self.cost(to)))
    }

    fn cost(&self, place: Place) -> u64 {
        if self.has(NO_COSTS) { 1 } else { self.grid.terrain().cost(place).max(1).into() }
    }

    fn passes_corners(&self, from: Spot, (down, right): Offset) -> bool {
        let walls = [(down, 0), (0, right)]
            .into_iter()
            .filter(|side| self.open(moved(from, *side)).is_none())
            .count();
        match walls {
            _ if self.has(NO_DIAGONALS) => false,
            0 => true,
            _ if self.has(CUTS_NO_CORNER) => false,
            _ => {
                self.grid.board.cuts_corners
                    || self.has(CUTS_CORNERS)
                    || walls == 1 && self.has(CUTS_ONE_CORNER)
            }
        }
    }

    /// Each way out over the top or the left edge, along it and back in, as one move.
    fn walk_outside(&self, from: Spot, steps: &mut Vec<Step>) {
        let terrain = self.grid.terrain();
        let beyond = |spot: Spot| {
            terrain.place(terrain.wrapped(spot)).filter(|place| !terrain.is_wall(*place))
        };
        for (out, along) in
            [((-1, 0), (0, 1)), ((-1, 0), (0, -1)), ((0, -1), (1, 0)), ((0, -1), (-1, 0))]
        {
            let (mut inside, mut cost) = (from, 0);
            while terrain.place(inside).is_some()
                && terrain.place(moved(inside, out)).is_none()
                && let Some(outside) = beyond(moved(inside, out))
            {
                cost += self.cost(outside);
                let back = self.open(inside).filter(|_| inside != from);
                steps.extend(back.map(|to| Step {
                    to,
                    cost: (cost + self.cost(to)) * self.grid.unit(),
                    kind: 4,
                }));
                inside = moved(inside, along);
            }
        }
    }
}
