//! The moves that are the same from every cell, such as one to the right.

use super::edges;
use crate::maze::model::frame::is_diagonal;
use crate::maze::{
    AROUND, Features, Flaw, Flaws, Frame, Mistake, Mix, Offset, Outline, PLAIN, Place, Refused,
    Room, Rule, Sign, Spot, State, Step, Way,
};

#[derive(Clone)]
pub(crate) struct Moves {
    pub(crate) frame: Frame,
    pub(crate) offsets: Vec<Offset>,
    /// The ticks of a plain move.
    pub(crate) unit: u64,
    pub(crate) diagonal: u64,
    /// What a message calls the rules that have only these moves.
    pub(crate) name: &'static str,
}

impl Moves {
    #[inline(always)]
    fn add(&self, offset: Offset, from: (State, Spot), flaws: Flaws, steps: &mut Vec<Step>) {
        let (from, spot) = from;
        let way = Way::of(offset);
        let mut cost = self.unit;
        if let Way::Diagonal(..) = way {
            if flaws.has(Flaw::NoDiagonals) {
                return;
            } else if !flaws.has(Flaw::DiagonalCostsOne) {
                cost = self.diagonal;
            }
        }
        if let Some(to) = edges::place(self.frame, spot.moved(offset), flaws)
            && to != from.place
            && !(flaws.has(Flaw::RightDown) && (offset.0 < 0 || offset.1 < 0))
        {
            steps.push(from.step(to, cost, way));
        }
    }

    /// A lower bound on the ticks between two places, by these moves alone.
    pub(super) fn least_ticks(&self, from: Place, to: Place) -> u64 {
        let [from, to] = [from, to].map(|place| self.frame.spot(place));
        let gap = |a: i32, b: i32, size: usize| {
            let gap = u64::from(a.abs_diff(b));
            if self.frame.wraps { gap.min(size as u64 - gap) } else { gap }
        };
        let down = gap(from.row, to.row, self.frame.rows);
        let right = gap(from.column, to.column, self.frame.columns);
        let lengths = self.offsets.iter().map(|(down, right)| down.abs() + right.abs());
        let longest = lengths.max().unwrap_or(1) as u64;
        if longest == 2 && self.offsets.iter().all(|offset| AROUND.contains(offset)) {
            return down.abs_diff(right) * self.unit + down.min(right) * self.diagonal;
        }
        (down + right).div_ceil(longest) * self.unit
    }
}

impl Rule for Moves {
    fn apply(&self, from: State, flaws: Flaws, steps: &mut Vec<Step>) {
        let from = (from, self.frame.spot(from.place));
        for &offset in &self.offsets {
            self.add(offset, from, flaws, steps);
        }
        if flaws.has(Flaw::Diagonals) {
            for &offset in &AROUND[4..] {
                self.add(offset, from, flaws, steps);
            }
        }
    }

    fn explain(&self, step: &Refused) -> Option<String> {
        let Some(offset) = step.offset() else {
            return step.but(format!("that is outside the grid of {}", self.frame));
        };
        let [from, to] = step.spots;
        let wraps_round = |offset: &Offset| self.frame.wrapped(from.moved(*offset)) == to;
        match Way::of(offset) {
            _ if from == to => step.but("a path cannot stand still"),
            Way::Straight(way) => step.but(format!("{} allow no move {}", self.name, way.word())),
            Way::Diagonal(..) if self.offsets.iter().any(|offset| is_diagonal(*offset)) => {
                step.but("no move in that direction is allowed")
            }
            Way::Diagonal(..) => step.but("diagonal moves are not allowed"),
            _ if self.offsets.iter().any(wraps_round) => {
                step.but("the grid does not wrap round at its edges")
            }
            _ => None,
        }
    }

    fn estimate(&self, from: Place, to: Place) -> Option<u64> {
        Some(self.least_ticks(from, to))
    }

    fn describe(&self, outline: &mut Outline) {
        outline.offsets.extend(&self.offsets);
        outline.may_cycle |= self.frame.wraps || self.offsets.iter().any(|offset| *offset < (0, 0));
    }
}

pub(crate) const DIAGONALLY: Mistake = Mistake {
    name: "moves-diagonally",
    sentence: "It moves diagonally. Only up, down, left and right are allowed.",
    catch_with: "a shortest path that turns a corner",
    variants: &[flaws![Diagonals, CutsCorners], flaws![Diagonals]],
    sign: Sign::Step,
    scope: Features::FOUR_MOVES,
    ..PLAIN
};

pub(crate) const NO_DIAGONALS: Mistake = Mistake {
    name: "ignores-diagonals",
    sentence: "It never moves diagonally, although that is allowed and often shorter.",
    catch_with: "open ground that a shortest path crosses at a slant",
    variants: &[flaws![NoDiagonals]],
    scope: Features::EIGHT_MOVES,
    ..PLAIN
};

pub(crate) const DIAGONAL_COSTS_ONE: Mistake = Mistake {
    name: "diagonal-costs-one",
    sentence: "It counts a diagonal as 1. A diagonal costs √2, so the fewest moves need not be \
               the shortest path.",
    catch_with: "a route of few, diagonal moves beside a shorter one of more, straight moves",
    variants: &[flaws![DiagonalCostsOne]],
    scope: Features::SQRT2,
    bait: Mix { walls: 0.2, costs: 0.15, room: Room::Wide, ..Mix::WALLS },
    ..PLAIN
};

pub(crate) const RIGHT_DOWN: Mistake = Mistake {
    name: "right-down-only",
    sentence: "It only moves right and down. A path may have to go left or up too.",
    catch_with: "a shortest path that must move left or up",
    variants: &[flaws![RightDown]],
    scope: Features::TURNS_BACK,
    bait: Mix::WINDING,
    ..PLAIN
};
