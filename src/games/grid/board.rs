//! The cells together with the rules for moving over them.

use std::sync::OnceLock;

use super::terrain::Terrain;
use crate::games::common::GridKeys;
use crate::graph::{DIAGONAL, Place, STRAIGHT, Spot};

/// Rows down and columns right.
pub(super) type Offset = (i32, i32);

/// Why a move cannot be made.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Obstacle {
    Edge,
    Wall,
    /// The wall that a diagonal would brush.
    Corner(Place),
}

#[derive(Debug)]
pub(super) struct Board {
    pub(super) terrain: Terrain,
    pub(super) offsets: Vec<Offset>,
    pub(super) wraps: bool,
    pub(super) cuts_corners: bool,
    /// The ticks of a plain move, and of a diagonal.
    pub(super) ticks: [u64; 2],
    /// For each offset, what it adds to a place's number, and its ticks.
    strides: Vec<(Place, u64)>,
    /// For each cell, a bit for each offset that can be taken.
    masks: OnceLock<Vec<u8>>,
}

pub(super) fn is_diagonal((down, right): Offset) -> bool {
    down.unsigned_abs() == 1 && right.unsigned_abs() == 1
}

#[inline]
pub(super) fn moved(Spot { row, column }: Spot, (down, right): Offset) -> Spot {
    Spot { row: row.saturating_add(down), column: column.saturating_add(right) }
}

impl Board {
    pub(super) fn new(terrain: Terrain, keys: &GridKeys) -> Self {
        let ticks = if keys.has_sqrt2() { [STRAIGHT, DIAGONAL] } else { [1, 1] };
        let stride = |&(down, right): &Offset| {
            (
                (i64::from(down) * terrain.columns() as i64 + i64::from(right)) as Place,
                ticks[usize::from(is_diagonal((down, right)))],
            )
        };
        Self {
            offsets: keys.offsets().to_vec(),
            wraps: keys.wrap == Some(true),
            cuts_corners: keys.cut_corners == Some(true),
            ticks,
            strides: keys.offsets().iter().map(stride).collect(),
            masks: OnceLock::new(),
            terrain,
        }
    }

    #[inline]
    pub(super) fn unit(&self) -> u64 {
        self.ticks[0]
    }

    /// Where an offset leads, walls or not. It may be outside the grid.
    #[inline]
    pub(super) fn shifted(&self, from: Spot, offset: Offset) -> Spot {
        if self.wraps { self.terrain.wrapped(moved(from, offset)) } else { moved(from, offset) }
    }

    /// The rules for one move, as they are written: where it ends and its ticks.
    #[inline(always)]
    pub(super) fn step(&self, from: Spot, offset: Offset) -> Result<(Place, u64), Obstacle> {
        let to = self.terrain.place(self.shifted(from, offset)).ok_or(Obstacle::Edge)?;
        let cost = Some(self.terrain.cost(to)).filter(|cost| *cost > 0).ok_or(Obstacle::Wall)?;
        if is_diagonal(offset) && !self.cuts_corners {
            for side in [(offset.0, 0), (0, offset.1)] {
                if let Some(wall) = self
                    .terrain
                    .place(self.shifted(from, side))
                    .filter(|side| self.terrain.is_wall(*side))
                {
                    return Err(Obstacle::Corner(wall));
                }
            }
        }
        Ok((to, self.ticks[usize::from(is_diagonal(offset))] * u64::from(cost)))
    }

    /// Each move from a place with its ticks, by the rules as they are written.
    #[inline]
    pub(super) fn for_each_step(&self, from: Place, mut take: impl FnMut(Place, u64)) {
        let spot = self.terrain.spot(from);
        for offset in &self.offsets {
            if let Ok((to, ticks)) = self.step(spot, *offset)
                && to != from
            {
                take(to, ticks);
            }
        }
        if let Some(twin) = self.terrain.twin(from) {
            take(twin, self.unit());
        }
    }

    /// The same moves, found faster. A proof may use them only after comparing the two.
    #[inline]
    pub(super) fn for_each_move(&self, from: Place, mut take: impl FnMut(Place, u64)) {
        if self.wraps || self.offsets.len() > 8 {
            return self.for_each_step(from, take);
        }
        let mut mask = self.masks.get_or_init(|| self.find_masks())[from as usize];
        while mask != 0 {
            let (stride, ticks) = self.strides[mask.trailing_zeros() as usize];
            let to = from.wrapping_add(stride);
            take(to, ticks * u64::from(self.terrain.cost(to)));
            mask &= mask - 1;
        }
        if let Some(twin) = self.terrain.twin(from) {
            take(twin, self.unit());
        }
    }

    fn find_masks(&self) -> Vec<u8> {
        let mask = |place: Place| {
            let (spot, mut mask) = (self.terrain.spot(place), 0);
            for (bit, offset) in self.offsets.iter().enumerate() {
                mask |= u8::from(self.step(spot, *offset).is_ok()) << bit;
            }
            mask
        };
        self.terrain
            .places()
            .map(|place| if self.terrain.is_wall(place) { 0 } else { mask(place) })
            .collect()
    }

    /// Each move that ends at a place: where it begins, and its ticks.
    pub(super) fn for_each_arrival(&self, to: Place, mut take: impl FnMut(Place, u64)) {
        for &(down, right) in &self.offsets {
            let spot = self.shifted(self.terrain.spot(to), (-down, -right));
            let from =
                self.terrain.place(spot).filter(|from| *from != to && !self.terrain.is_wall(*from));
            if let (Some(from), Ok((_, ticks))) = (from, self.step(spot, (down, right))) {
                take(from, ticks);
            }
        }
        if let Some(twin) = self.terrain.twin(to) {
            take(twin, self.unit());
        }
    }

    /// The ticks of the cheapest move from one place to another, if there is any.
    pub(super) fn link(&self, from: Place, to: Place) -> Option<u64> {
        let mut cheapest = None::<u64>;
        self.for_each_step(from, |end, ticks| {
            if end == to {
                cheapest = Some(cheapest.map_or(ticks, |least| least.min(ticks)));
            }
        });
        cheapest
    }

    /// A lower bound on the ticks between two places, without teleports.
    pub(super) fn least_ticks(&self, from: Place, to: Place) -> u64 {
        let [a, b] = [from, to].map(|place| self.terrain.spot(place));
        let gap = |a: i32, b: i32, size: usize| {
            let gap = u64::from(a.abs_diff(b));
            if self.wraps { gap.min(size as u64 - gap) } else { gap }
        };
        let (down, right) = (
            gap(a.row, b.row, self.terrain.rows()),
            gap(a.column, b.column, self.terrain.columns()),
        );
        let (mut reach, mut longest) = (1, 1);
        for (down, right) in
            self.offsets.iter().map(|(down, right)| (down.unsigned_abs(), right.unsigned_abs()))
        {
            (reach, longest) = (reach.max(down.max(right)), longest.max(down + right));
        }
        match (reach, longest) {
            (1, 2) => down.abs_diff(right) * self.unit() + down.min(right) * self.ticks[1],
            _ => (down + right).div_ceil(longest.into()) * self.unit(),
        }
    }
}
