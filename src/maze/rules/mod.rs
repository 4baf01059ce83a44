//! The rules, stated once, as the steps from a state.
//!
//! Each rule in turn adds steps, takes some away, or changes what they cost and carry. Walking an
//! answer, searching, proving and making mazes all go by the steps that are left.

pub(crate) mod all_targets;
pub(crate) mod backing_up;
pub(crate) mod blocks;
pub(crate) mod corners;
pub(crate) mod costs;
pub(crate) mod dead_ends;
pub(crate) mod doors;
pub(crate) mod edges;
pub(crate) mod ends;
pub(crate) mod keys;
pub(crate) mod ladders;
pub(crate) mod links;
pub(crate) mod mistake;
pub(crate) mod moves;
pub(crate) mod set;
pub(crate) mod teleports;
#[cfg(test)]
mod tests;
pub(crate) mod thin_walls;
pub(crate) mod waits;
pub(crate) mod walk;
pub(crate) mod walls;

use std::sync::Arc;

use crate::maze::model::frame::is_diagonal;
use crate::maze::{Direction, Flaws, Maze, Offset, Place, Refused, RuleSet, Stop, Tour, Waits};

/// Where a path has got to, and what it has picked up on the way.
#[derive(Clone, Copy)]
pub(crate) struct State {
    pub(crate) place: Place,
    /// A rule that remembers something asks [`RuleSet::reserve`] for some of these bits.
    pub(crate) carried: u64,
}

#[derive(Clone, Copy)]
pub(crate) struct Step {
    pub(crate) to: Place,
    pub(crate) carried: u64,
    /// In ticks, with any wait on arrival.
    pub(crate) cost: u64,
    pub(crate) way: Way,
}

#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Way {
    Straight(Direction),
    Diagonal(i8, i8),
    /// By any other fixed offset, as a knight moves.
    Leap,
    /// Through the door that is listed in this position.
    Slot(u8),
    /// By something that only this place has, such as a ladder.
    Jump,
}

/// One rule. All but `apply` matter only to some rules.
pub(crate) trait Rule: Send + Sync {
    /// Changes the steps that the rules before it have left, as a program with `flaws` would.
    /// The true rules have no flaws.
    fn apply(&self, from: State, flaws: Flaws, steps: &mut Vec<Step>);

    /// What this rule has against a step that is not allowed. The last rule is asked first.
    fn explain(&self, _: &Refused) -> Option<String> {
        None
    }

    /// Whether a path that is at a target has done all that this rule asks.
    fn is_satisfied(&self, _: State, _: Flaws) -> bool {
        true
    }

    /// What this rule has to say of a path that is over too soon, after so many steps.
    fn explain_end(&self, _: State, _step: u64) -> Option<String> {
        None
    }

    /// What this rule has against a path as a whole, each of whose steps is legal.
    fn explain_path(&self, _: &Maze, _: &[Stop]) -> Option<String> {
        None
    }

    /// Whether an answer may take a step, which the other rules allow or not, given its `trail`.
    /// Searches have no trail, so such a step must never make a path shorter.
    fn pardon(&self, _trail: &mut Vec<Place>, _from: Place, _to: Place, is_legal: bool) -> bool {
        is_legal
    }

    /// A rule that adds steps gives a lower bound on the ticks of any path that uses them.
    fn estimate(&self, _from: Place, _to: Place) -> Option<u64> {
        None
    }

    fn describe(&self, _: &mut Outline) {}

    /// A walk is about to pass these stops. A rule with a large table may fetch their entries.
    fn foresee(&self, _: &[Stop]) {}

    /// Where a program with the `flaws` heads in place of the targets of the true rules.
    fn lures(&self, _truth: &RuleSet, _: Flaws) -> Vec<Place> {
        Vec::new()
    }

    /// The name of a mistake that a path proves, whatever else is known.
    fn symptom(&self, _: &Maze, _: &[Stop]) -> Option<&'static str> {
        None
    }
}

/// What readers and searches need to know of the rules without taking a step.
#[derive(Clone, Default)]
pub(crate) struct Outline {
    /// The moves that are the same from every cell.
    pub(crate) offsets: Vec<Offset>,
    /// What answers call a [`Way::Jump`], with spaces between the words.
    pub(crate) jump_words: &'static str,
    /// A path can come back to where it has been.
    pub(crate) may_cycle: bool,
    pub(crate) waits: Option<Waits>,
    /// Even a shortest path may have to enter a place twice.
    pub(crate) revisits: bool,
    /// The states leave out what only [`Rule::explain_path`] checks, so a search of them is no
    /// answer.
    pub(crate) hides_state: bool,
    /// Set if the optimum is a matter of putting the targets in order.
    pub(crate) tour: Option<Arc<Tour>>,
}

impl State {
    pub(crate) fn at(place: Place) -> Self {
        Self { place, carried: 0 }
    }

    /// A step that carries on what this state does.
    #[inline]
    pub(crate) fn step(self, to: Place, cost: u64, way: Way) -> Step {
        Step { to, carried: self.carried, cost, way }
    }
}

impl Step {
    pub(crate) fn state(self) -> State {
        State { place: self.to, carried: self.carried }
    }
}

impl Way {
    #[inline]
    pub(crate) fn of(offset: Offset) -> Self {
        match Direction::of_offset(offset) {
            Some(direction) => Self::Straight(direction),
            None if is_diagonal(offset) => Self::Diagonal(offset.0 as i8, offset.1 as i8),
            None => Self::Leap,
        }
    }

    /// From 0 to 4. A program tries the kinds of move in some fixed order.
    pub(crate) fn kind(self) -> usize {
        match self {
            Self::Straight(direction) => direction as usize,
            Self::Slot(slot) => slot.into(),
            _ => 4,
        }
    }
}
