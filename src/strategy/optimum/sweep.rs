//! Classic rules: every move leads to a later cell, so one pass in reading order is exact.

use std::hint::select_unpredictable;

use super::Climbs;
use crate::maze::Label;
use crate::maze::hare::{Direction, Grid};

pub(super) fn search<L: Label>(grid: &Grid, labels: &mut [L], climbs: &mut Climbs) -> u64 {
    let mut from_left = L::ZERO;
    for here in grid.start()..grid.places().end {
        let entered = labels[here as usize].min(from_left);
        labels[here as usize] = entered;
        let leaving = entered.after(grid.wait(here) + 1);
        let towards =
            |direction: Direction| select_unpredictable(grid.open(here) & direction.bit() != 0, leaving, L::UNREACHED);
        from_left = towards(Direction::Right);
        if let Some(below) = labels.get_mut(here as usize + grid.columns()) {
            *below = towards(Direction::Down).min(*below);
        }
        if let Some(landing) = grid.landing(here).filter(|landing| leaving < labels[*landing as usize]) {
            labels[landing as usize] = leaving;
            climbs.push((here, landing));
        }
    }
    u64::from(grid.places().end - grid.start())
}
