//! Checks that no move undercuts the labels of a search. It works from the cells as written.

use super::grid::Grid;
use super::stretch::Stretch;
use crate::games::common::{Graph, Rules};
use crate::graph::{Direction, Label, ceiling, leave_room};

pub(super) fn holds<L: Label>(grid: &Grid, labels: &[L], bound: u64) -> bool {
    if labels.len() != grid.size() || !leave_room(labels, grid.longest_wait) {
        return false;
    }
    let (mut holds, mut ceilings, bound) =
        (true, Vec::new(), L::of(bound.min(L::UNREACHED.into())));
    let ways = || {
        Direction::ALL
            .into_iter()
            .filter(|way| way.is_forward() || grid.rule_set() == Rules::FourWay)
    };
    grid.for_each_stretch(|stretch| {
        ceilings.clear();
        ceilings.extend(
            labels[stretch.places(grid)]
                .iter()
                .zip(&stretch.waits)
                .map(|(from, wait)| ceiling(*from, *wait, bound)),
        );
        holds &= stretch
            .ladders
            .iter()
            .all(|(foot, landing)| labels[*landing as usize] <= ceilings[*foot]);
        holds &= ways().all(|way| steps_hold(grid, stretch, way, labels, &ceilings));
    });
    holds
}

/// Checks the move in one direction from each cell of a stretch that has a neighbour there.
fn steps_hold<L: Label>(
    grid: &Grid,
    stretch: &Stretch,
    way: Direction,
    labels: &[L],
    ceilings: &[L],
) -> bool {
    let (down, right) = way.offset();
    let Some(row) = stretch.row.checked_add_signed(down as isize).filter(|row| *row < grid.rows())
    else {
        return true;
    };
    let skipped = usize::from(right < 0 && stretch.columns.start == 0);
    let first = (stretch.columns.start + skipped).wrapping_add_signed(right as isize);
    let neighbours = &labels[row * grid.columns()..][first..grid.columns()];
    let moves = neighbours.iter().zip(&ceilings[skipped..]).zip(&stretch.blocks[skipped..]);
    moves.fold(true, |holds, ((label, ceiling), blocks)| {
        holds & ((blocks & u32::from(way.bit()) != 0) | (label <= ceiling))
    })
}
