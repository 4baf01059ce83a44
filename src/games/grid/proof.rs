//! Checks that no move undercuts the labels of a search. It works from the cells as written.

use super::board::Board;
use crate::graph::Label;

pub(super) fn holds<L: Label>(board: &Board, labels: &[L], bound: u64) -> bool {
    if labels.len() != board.terrain.size() {
        return false;
    }
    let mut holds = true;
    for (from, &here) in
        (0..).zip(labels).filter(|(_, label)| **label != L::UNREACHED && (**label).into() < bound)
    {
        board.for_each_step(from, |to, ticks| {
            let (there, label) = (here.into().checked_add(ticks), labels[to as usize]);
            holds &= there.is_some_and(|there| {
                there >= bound || label != L::UNREACHED && label.into() <= there
            });
        });
    }
    holds
}
