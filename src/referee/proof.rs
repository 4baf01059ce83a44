//! Confirms an optimum in linear time, without any search.
//!
//! The path must be legal, which bounds the optimum from above. The labels bound it from below if
//! the start's is 0 and no move that ends before the claimed length undercuts the label of the
//! place it enters. Then any shorter path would carry the target's label below the claimed length,
//! which it is not. With no path claimed, that length is infinite and the target has no label.

use std::hint::select_unpredictable;

use super::hare::{self, Waits};
use super::{Fault, Stop, prison, stops_of};
use crate::maze::hare::{Direction, Grid, Role};
use crate::maze::prison::Prison;
use crate::maze::{Label, Labels, Layout, Maze, Place, Rules, Spot};

/// The proven length, or `None` if the target is proven to be cut off.
pub(super) fn check(maze: &Maze, path: Option<&[Place]>, labels: &Labels) -> Result<Option<u64>, String> {
    let length =
        path.map(|path| walk(maze, &stops_of(maze, path), false)).transpose().map_err(|fault| fault.message)?;
    if labels.get(maze.start()) != Some(0) || labels.get(maze.target()) != length {
        return Err("the labels of the start and the target do not fit the path".to_owned());
    }
    let bound = length.unwrap_or(u64::MAX);
    let holds = match labels {
        Labels::Narrow(labels) => no_move_undercuts(maze, labels, bound),
        Labels::Wide(labels) => no_move_undercuts(maze, labels, bound),
    };
    if holds { Ok(length) } else { Err("a move undercuts the labels".to_owned()) }
}

pub(super) fn walk(maze: &Maze, stops: &[Stop], may_back_up: bool) -> Result<u64, Fault> {
    match maze.layout() {
        Layout::Hare(grid) => hare::walk(grid, stops, Waits::Repeated),
        Layout::Prison(prison) => prison::walk(prison, stops, may_back_up),
    }
}

fn no_move_undercuts<L: Label>(maze: &Maze, labels: &[L], bound: u64) -> bool {
    labels.len() == maze.size()
        && match maze.layout() {
            Layout::Hare(grid) => (0..grid.rows()).all(|row| row_holds(grid, labels, row, bound)),
            Layout::Prison(prison) => doors_hold(prison, labels, bound),
        }
}

/// Whether moving from a place labelled `from`, after `wait`, respects the label `to`.
#[inline]
fn respects<L: Label>(from: L, wait: u32, to: L, bound: u64) -> bool {
    let entered = from.into().saturating_add(u64::from(wait) + 1);
    (from == L::UNREACHED) | (entered >= bound) | (to != L::UNREACHED) & (to.into() <= entered)
}

fn row_holds<L: Label>(grid: &Grid, labels: &[L], row: usize, bound: u64) -> bool {
    let (columns, four_way) = (grid.columns(), grid.rules() == Rules::FourWay);
    // At an edge a cell stands in for its missing neighbour, which can undercut nothing.
    let line = |row: usize| &labels[row * columns..][..columns];
    let (here, above, below) = (line(row), line(row.saturating_sub(1)), line((row + 1).min(grid.rows() - 1)));
    (0..columns).fold(true, |holds, column| {
        let cell = grid.cell((row * columns + column) as Place);
        let past = |direction: Direction, label: L| select_unpredictable(cell.is_blocked(direction), L::ZERO, label);
        let mut highest =
            past(Direction::Right, here[(column + 1).min(columns - 1)]).max(past(Direction::Down, below[column]));
        if four_way {
            highest = highest
                .max(past(Direction::Left, here[column.saturating_sub(1)]))
                .max(past(Direction::Up, above[column]));
        }
        let landing = cell
            .ladder()
            .and_then(|(down, right)| grid.place(Spot { row: row as i32 + down, column: column as i32 + right }));
        highest = landing.map_or(highest, |landing| highest.max(labels[landing as usize]));
        holds & ((cell.role == Role::DeadEnd) | respects(here[column], cell.wait, highest, bound))
    })
}

fn doors_hold<L: Label>(prison: &Prison, labels: &[L], bound: u64) -> bool {
    prison.doors().iter().zip(labels).enumerate().fold(true, |holds, (id, (doors, &here))| {
        // An unused door stands for the block itself, which can undercut nothing.
        let behind = doors.map(|door| labels[select_unpredictable(door <= prison.exit(), door as usize, id)]);
        let outwards = respects(here, 0, behind.into_iter().fold(L::ZERO, L::max), bound);
        holds
            & outwards
            & (!prison.is_two_way() || respects(behind.into_iter().fold(L::UNREACHED, L::min), 0, here, bound))
    })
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
            assert!(check(&real, honest.path.as_deref(), &honest.labels).is_ok());
            assert_eq!(check(&real, long.path.as_deref(), &long.labels), Err("a move undercuts the labels".to_owned()));
            assert!(check(&real, long.path.as_deref(), &honest.labels).is_err());
        }
    }

    #[test]
    fn refuses_a_false_no_path_and_an_illegal_path() {
        let (open, shut) = (maze("S\tN\tT"), maze("S\tDE\tT"));
        let (through, stuck) = (optimum::find(&open), optimum::find(&shut));
        assert_eq!(check(&shut, None, &stuck.labels), Ok(None));
        assert!(check(&open, None, &stuck.labels).is_err());
        assert!(check(&shut, through.path.as_deref(), &through.labels).unwrap_err().contains("dead end"));
    }
}
