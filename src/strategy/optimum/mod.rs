//! The tuned searches that find a maze's optimum, with the labels that prove it.
//!
//! A place's label is the length at which it is entered, before its own wait. Every move out of a
//! place then costs the same, so in a nearest-first search the first label that a place gets is
//! final. No grid search stores parents: the path is read back from the labels.

mod breadth;
mod buckets;
mod flood;
mod sweep;

use crate::maze::hare::Grid;
use crate::maze::{Labels, Layout, Maze, Place, Rules};

/// A claim. Only the referee's proof makes it an optimum.
pub(crate) struct Optimum {
    pub(crate) path: Option<Vec<Place>>,
    pub(crate) labels: Labels,
    pub(crate) steps: u64,
}

/// The ladders that gave a cell its label, each as its foot and its landing, in the order taken.
type Climbs = Vec<(Place, Place)>;

/// By the fastest search for this kind of maze.
pub(crate) fn find(maze: &Maze) -> Optimum {
    search(maze, maze.rules() == Some(Rules::Classic))
}

pub(crate) fn nearest_first(maze: &Maze) -> Optimum {
    search(maze, false)
}

fn search(maze: &Maze, by_sweep: bool) -> Optimum {
    let grid = match maze.layout() {
        Layout::Hare(grid) => grid,
        Layout::Prison(prison) => return breadth::search(prison),
    };
    let (mut labels, mut climbs) = (Labels::unreached(maze), Climbs::new());
    let steps = match &mut labels {
        Labels::Narrow(labels) if by_sweep => sweep::search(grid, labels, &mut climbs),
        Labels::Wide(labels) if by_sweep => sweep::search(grid, labels, &mut climbs),
        Labels::Narrow(labels) => flood::search(grid, labels, &mut climbs),
        Labels::Wide(labels) => flood::search(grid, labels, &mut climbs),
    };
    Optimum { path: read_back(grid, &labels, &climbs), labels, steps }
}

/// A path's earlier ladders were taken earlier, so one backward pass over `climbs` finds them all.
fn read_back(grid: &Grid, labels: &Labels, climbs: &Climbs) -> Option<Vec<Place>> {
    let mut climbs = climbs.iter().rev();
    let mut path = vec![grid.target()];
    while let Some(&here) = path.last().filter(|here| **here != grid.start()) {
        let entered = labels.get(here)?;
        let leads_here =
            |from: Place| labels.get(from).is_some_and(|label| label + u64::from(grid.wait(from)) + 1 == entered);
        let neighbour =
            grid.beside(here).into_iter().find(|from| leads_here(*from) && grid.exits(*from).contains(&here));
        let foot = || climbs.find(|(foot, landing)| *landing == here && leads_here(*foot)).map(|(foot, _)| *foot);
        path.push(neighbour.or_else(foot)?);
    }
    path.reverse();
    Some(path)
}
