//! Confirms an optimum in linear time, without any search.
//!
//! The path must be legal, which bounds the optimum from above. The labels bound it from below if
//! the start's is 0 and no move that ends before the claimed length undercuts the label of the
//! place it enters. Then any shorter path would carry the target's label below the claimed length,
//! which it is not. With no path claimed, that length is infinite and the target has no label.

use std::hint::select_unpredictable;

use super::hare::{self, Waits};
use super::{Fault, Stop, prison, stops_of};
use crate::maze::hare::{Direction, Grid, Stretch};
use crate::maze::prison::Prison;
use crate::maze::{Label, Labels, Layout, Maze, Place, Rules};

/// The proven length, or `None` if the target is proven to be cut off.
pub(super) fn check(maze: &Maze, path: Option<&[Place]>, labels: Labels) -> Result<Option<u64>, String> {
    let (is_rooted, claimed) = (labels.get(maze.start()) == Some(0), labels.get(maze.target()));
    // The labels are freed here, before the path takes its memory.
    let holds = match labels {
        Labels::Narrow(labels) => no_move_undercuts(maze, &labels, claimed.unwrap_or(u64::MAX)),
        Labels::Wide(labels) => no_move_undercuts(maze, &labels, claimed.unwrap_or(u64::MAX)),
    };
    let length =
        path.map(|path| walk(maze, &stops_of(maze, path), false)).transpose().map_err(|fault| fault.message)?;
    if !is_rooted || claimed != length {
        return Err("the labels of the start and the target do not fit the path".to_owned());
    }
    if holds { Ok(length) } else { Err("a move undercuts the labels".to_owned()) }
}

pub(super) fn walk(maze: &Maze, stops: &[Stop], may_back_up: bool) -> Result<u64, Fault> {
    match maze.layout() {
        Layout::Hare(grid) => hare::walk(grid, stops, Waits::Repeated),
        Layout::Prison(prison) => prison::walk(prison, stops, may_back_up),
    }
}

fn no_move_undercuts<L: Label>(maze: &Maze, labels: &[L], bound: u64) -> bool {
    let bound = L::of(bound.min(L::UNREACHED.into()));
    // A label so high that adding to it saturates would pass for "not reached".
    let headroom = maze.grid().map_or(0, Grid::longest_wait) + 1;
    let is_sound = labels
        .iter()
        .fold(true, |sound, label| sound & ((*label == L::UNREACHED) | (label.after(headroom) != L::UNREACHED)));
    is_sound
        && labels.len() == maze.size()
        && match maze.layout() {
            Layout::Hare(grid) => grid_holds(grid, labels, bound),
            Layout::Prison(prison) => doors_hold(prison, labels, bound),
        }
}

/// The highest label that a place may have if a move leads to it from one labelled `from`.
#[inline]
fn ceiling<L: Label>(from: L, wait: u32, bound: L) -> L {
    let entered = from.after(wait + 1);
    select_unpredictable(entered < bound, entered, L::UNREACHED)
}

fn grid_holds<L: Label>(grid: &Grid, labels: &[L], bound: L) -> bool {
    let (mut holds, mut ceilings) = (true, Vec::new());
    let ways = || Direction::ALL.into_iter().filter(|way| way.is_classic() || grid.rules() == Rules::FourWay);
    grid.for_each_stretch(|stretch| {
        ceilings.clear();
        ceilings.extend(
            labels[stretch.places(grid)].iter().zip(&stretch.waits).map(|(from, wait)| ceiling(*from, *wait, bound)),
        );
        holds &= stretch.ladders.iter().all(|(foot, landing)| labels[*landing as usize] <= ceilings[*foot]);
        holds &= ways().all(|way| steps_hold(grid, stretch, way, labels, &ceilings));
    });
    holds
}

/// Checks the move in one direction from each cell of a stretch that has a neighbour there.
fn steps_hold<L: Label>(grid: &Grid, stretch: &Stretch, way: Direction, labels: &[L], ceilings: &[L]) -> bool {
    let (down, right) = way.offset();
    let Some(row) = stretch.row.checked_add_signed(down as isize).filter(|row| *row < grid.rows()) else { return true };
    let skipped = usize::from(right < 0 && stretch.columns.start == 0);
    let first = (stretch.columns.start + skipped).wrapping_add_signed(right as isize);
    let neighbours = &labels[row * grid.columns()..][first..grid.columns()];
    let moves = neighbours.iter().zip(&ceilings[skipped..]).zip(&stretch.blocks[skipped..]);
    moves.fold(true, |holds, ((label, ceiling), blocks)| {
        holds & ((blocks & u32::from(way.bit()) != 0) | (label <= ceiling))
    })
}

fn doors_hold<L: Label>(prison: &Prison, labels: &[L], bound: L) -> bool {
    let mut holds = true;
    for (id, (doors, &here)) in prison.doors().iter().zip(labels).enumerate() {
        for door in doors {
            // An unused door stands for the block itself, which can undercut nothing.
            let there = labels[select_unpredictable((*door as usize) < labels.len(), *door as usize, id)];
            holds &= (there <= ceiling(here, 0, bound)) & (!prison.is_two_way() | (here <= ceiling(there, 0, bound)));
        }
    }
    holds
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::maze::{Reading, read};
    use crate::strategy::optimum;

    fn maze(text: &str) -> Maze {
        read::from_bytes(text.as_bytes(), Reading::default()).unwrap()
    }

    #[test]
    fn refuses_a_longer_path_whatever_labels_come_with_it() {
        // The second prison and the second grid lack the short cut, so their labels fit the long way.
        let cases = [
            ("S\tR2\tN\tT", "S\tN\tN\tT"),
            ("S\tN\nW1\tT", "S\tDE\nW1\tT"),
            ("T\tN\tL2\tS", "T\tN\tN\tS"),
            ("T\tN\nW3\tS", "T\tDE\nW3\tS"),
            ("3 0 1 -1 2 -1 1 2 -1 -1 -1 2 -1 -1 -1 -1", "3 0 1 -1 -1 -1 1 2 -1 -1 -1 2 -1 -1 -1 -1"),
        ];
        for (real, without_short_cut) in cases {
            let (real, long) = (maze(real), optimum::find(&maze(without_short_cut)));
            let honest = optimum::find(&real);
            assert!(check(&real, honest.path.as_deref(), honest.labels.clone()).is_ok());
            assert_eq!(
                check(&real, long.path.as_deref(), long.labels.clone()),
                Err("a move undercuts the labels".to_owned())
            );
            assert!(check(&real, long.path.as_deref(), honest.labels.clone()).is_err());
        }
    }

    #[test]
    fn refuses_a_false_no_path_and_an_illegal_path() {
        let (open, shut) = (maze("S\tN\tT"), maze("S\tDE\tT"));
        let (through, stuck) = (optimum::find(&open), optimum::find(&shut));
        assert_eq!(check(&shut, None, stuck.labels.clone()), Ok(None));
        assert!(check(&open, None, stuck.labels.clone()).is_err());
        assert!(check(&shut, through.path.as_deref(), through.labels.clone()).unwrap_err().contains("dead end"));
    }
}
