//! Classic rules: every move leads to a later cell, so one pass in reading order is exact.

use std::hint::select_unpredictable;
use std::ops::Range;

use super::Climbs;
use super::stretch::Stretch;
use crate::maze::{Direction, Label, Place, Table};

pub(super) fn search<L: Label>(table: &Table, labels: &mut [L], climbs: &mut Climbs) -> u64 {
    labels[table.start as usize] = L::ZERO;
    let mut from_left = L::UNREACHED;
    table.for_each_stretch(|stretch| {
        let places = stretch.places(table);
        let mut done = 0;
        from_left = if stretch.columns.start == 0 { L::UNREACHED } else { from_left };
        // A ladder may land further along its own row, so the row is finished up to each foot
        // first.
        for &(foot, landing) in &stretch.ladders {
            from_left = go_right(stretch, done..foot + 1, &mut labels[places.clone()], from_left);
            let leaving = labels[places.start + foot].after(stretch.waits[foot] + 1);
            if leaving < labels[landing as usize] {
                labels[landing as usize] = leaving;
                climbs.push(((places.start + foot) as Place, landing));
            }
            done = foot + 1;
        }
        from_left = go_right(stretch, done..places.len(), &mut labels[places.clone()], from_left);
        if let Some((row, below)) = labels[places.start..].split_at_mut_checked(table.frame.columns)
        {
            go_down(stretch, row, below);
        }
    });
    table.size() as u64
}

#[inline]
fn leaving<L: Label>(entered: L, wait: u32, blocks: u32, direction: Direction) -> L {
    select_unpredictable(
        blocks & u32::from(direction.bit()) == 0,
        entered.after(wait + 1),
        L::UNREACHED,
    )
}

/// Settles some cells of the stretch, and returns the length at which the next one can be entered.
#[inline]
fn go_right<L: Label>(stretch: &Stretch, cells: Range<usize>, labels: &mut [L], from_left: L) -> L {
    let written = stretch.waits[cells.clone()].iter().zip(&stretch.blocks[cells.clone()]);
    labels[cells].iter_mut().zip(written).fold(from_left, |from_left, (label, (wait, blocks))| {
        *label = from_left.min(*label);
        leaving(*label, *wait, *blocks, Direction::Right)
    })
}

fn go_down<L: Label>(stretch: &Stretch, row: &[L], below: &mut [L]) {
    for ((below, label), (wait, blocks)) in
        below.iter_mut().zip(row).zip(stretch.waits.iter().zip(&stretch.blocks))
    {
        *below = leaving(*label, *wait, *blocks, Direction::Down).min(*below);
    }
}
