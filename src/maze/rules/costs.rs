//! A move costs as many times more as the cell that it enters.

use std::sync::Arc;

use crate::maze::{
    Board, Features, Flaw, Flaws, Mistake, Mix, PLAIN, Place, Rule, State, Step, Way,
};

pub(crate) struct Costs(pub(crate) Arc<Board>);

/// A program that enters a wall pays 1 for it.
pub(crate) fn to_enter(board: &Board, place: Place, flaws: Flaws) -> u64 {
    if flaws.has(Flaw::NoCosts) { 1 } else { board.cost(place).max(1).into() }
}

impl Rule for Costs {
    fn apply(&self, _: State, flaws: Flaws, steps: &mut Vec<Step>) {
        for step in steps.iter_mut().filter(|step| step.way != Way::Jump) {
            step.cost *= to_enter(&self.0, step.to, flaws);
        }
    }
}

pub(crate) const IGNORED: Mistake = Mistake {
    name: "ignores-costs",
    sentence: "It looks for the fewest moves, and overlooks that some cells cost more to enter.",
    catch_with: "a costly cell on the route with the fewest moves, and a detour that is cheaper",
    variants: &[flaws![NoCosts]],
    scope: Features::COSTS,
    bait: Mix { walls: 0.1, costs: 0.4, ..Mix::WALLS },
    ..PLAIN
};
