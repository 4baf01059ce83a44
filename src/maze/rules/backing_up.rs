//! A path may back up one place along its trail, or start again. That needs no door.

use crate::maze::{Flaws, Place, Rule, State, Step};

pub(crate) struct BackingUp {
    pub(crate) start: Place,
}

impl Rule for BackingUp {
    fn apply(&self, _: State, _: Flaws, _: &mut Vec<Step>) {}

    fn pardon(&self, trail: &mut Vec<Place>, from: Place, to: Place, is_legal: bool) -> bool {
        if trail.last() == Some(&to) {
            trail.pop();
        } else if !is_legal && to == self.start {
            trail.clear();
        } else if !is_legal {
            return false;
        } else if from != to {
            trail.push(from);
        }
        true
    }
}
