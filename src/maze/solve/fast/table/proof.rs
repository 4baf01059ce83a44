//! Checks that no move undercuts the labels of a search. It works from the cells as written.

use super::stretch::Stretch;
use crate::maze::solve::labels::{ceiling, leave_room};
use crate::maze::{Direction, Label, Table};

pub(super) fn holds<L: Label>(table: &Table, labels: &[L], bound: u64) -> bool {
    if labels.len() != table.size() || !leave_room(labels, table.longest_wait) {
        return false;
    }
    let mut holds = true;
    let mut ceilings = Vec::new();
    let bound = L::of(bound.min(L::UNREACHED.into()));
    let ways = || Direction::ALL.into_iter().filter(|way| way.is_forward() || table.goes_back);
    table.for_each_stretch(|stretch| {
        ceilings.clear();
        ceilings.extend(
            labels[stretch.places(table)]
                .iter()
                .zip(&stretch.waits)
                .map(|(from, wait)| ceiling(*from, *wait, bound)),
        );
        holds &= stretch
            .ladders
            .iter()
            .all(|(foot, landing)| labels[*landing as usize] <= ceilings[*foot]);
        holds &= ways().all(|way| steps_hold(table, stretch, way, labels, &ceilings));
    });
    holds
}

/// Checks the move in one direction from each cell of a stretch that has a neighbour there.
fn steps_hold<L: Label>(
    table: &Table,
    stretch: &Stretch,
    way: Direction,
    labels: &[L],
    ceilings: &[L],
) -> bool {
    let (down, right) = way.offset();
    let Some(row) =
        stretch.row.checked_add_signed(down as isize).filter(|row| *row < table.frame.rows)
    else {
        return true;
    };
    let skipped = usize::from(right < 0 && stretch.columns.start == 0);
    let first = (stretch.columns.start + skipped).wrapping_add_signed(right as isize);
    let neighbours = &labels[row * table.frame.columns..][first..table.frame.columns];
    let moves = neighbours.iter().zip(&ceilings[skipped..]).zip(&stretch.blocks[skipped..]);
    moves.fold(true, |holds, ((label, ceiling), blocks)| {
        holds & ((blocks & u32::from(way.bit()) != 0) | (label <= ceiling))
    })
}
