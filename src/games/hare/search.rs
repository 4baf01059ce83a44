//! Finds a maze's optimum, with the labels that prove it.
//!
//! A cell's label is the length at which it is entered, before its own wait. Every move out of a
//! cell then costs the same, so in a nearest-first search the first label that a cell gets is final.
//! Neither search stores parents: the path is read back from the labels.

use super::grid::{Climbs, Grid};
use super::{flood, proof, sweep};
use crate::games::common::{Graph, Optimum, Rules, Search};
use crate::graph::{Labels, Place};

impl Search for Grid {
    fn optimum(&self) -> Optimum {
        search(self, self.rule_set() == Rules::Classic)
    }

    fn nearest_first(&self) -> Optimum {
        search(self, false)
    }

    fn labels_hold(&self, labels: &Labels, bound: u64) -> bool {
        match labels {
            Labels::Narrow(labels) => proof::holds(self, labels, bound),
            Labels::Wide(labels) => proof::holds(self, labels, bound),
            Labels::Sparse(_) => false,
        }
    }
}

fn search(grid: &Grid, by_sweep: bool) -> Optimum {
    let (mut labels, mut climbs) = (grid.unreached_labels(), Climbs::new());
    let steps = match &mut labels {
        Labels::Narrow(labels) if by_sweep => sweep::search(grid, labels, &mut climbs),
        Labels::Wide(labels) if by_sweep => sweep::search(grid, labels, &mut climbs),
        Labels::Narrow(labels) => flood::search(grid, labels, &mut climbs),
        Labels::Wide(labels) => flood::search(grid, labels, &mut climbs),
        Labels::Sparse(_) => 0,
    };
    Optimum { path: read_back(grid, &labels, &climbs), labels, steps }
}

/// A path's earlier ladders were taken earlier, so one backward pass over `climbs` finds them all.
fn read_back(grid: &Grid, labels: &Labels, climbs: &Climbs) -> Option<Vec<Place>> {
    let mut climbs = climbs.iter().rev();
    let mut path = vec![grid.target()];
    while let Some(&here) = path.last().filter(|here| **here != grid.start()) {
        let entered = labels.get(here)?;
        let leads_here = |from: Place| {
            labels.get(from).is_some_and(|label| label + u64::from(grid.wait(from)) + 1 == entered)
        };
        let neighbour = grid
            .beside(here)
            .into_iter()
            .find(|from| leads_here(*from) && grid.destinations(*from).contains(&here));
        let foot = || {
            climbs
                .find(|(foot, landing)| *landing == here && leads_here(*foot))
                .map(|(foot, _)| *foot)
        };
        path.push(neighbour.or_else(foot)?);
    }
    path.reverse();
    Some(path)
}
