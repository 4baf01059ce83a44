//! A search tree: for each place that was reached, its neighbour towards the root.

use crate::maze::{Maze, Place};

pub(super) struct Tree {
    root: Place,
    /// Stored plus one: zeroed memory costs nothing until a search touches it.
    links: Vec<u32>,
}

impl Tree {
    pub(super) fn rooted_at(root: Place, maze: &Maze) -> Self {
        let mut tree = Self { root, links: vec![0; maze.size()] };
        tree.link(root, root);
        tree
    }

    pub(super) fn contains(&self, place: Place) -> bool {
        self.links[place as usize] != 0
    }

    pub(super) fn link(&mut self, place: Place, towards_root: Place) {
        self.links[place as usize] = towards_root + 1;
    }

    /// Links a place that is not in the tree yet, and says whether it was new.
    pub(super) fn grow(&mut self, place: Place, towards_root: Place) -> bool {
        let is_new = !self.contains(place);
        if is_new {
            self.link(place, towards_root);
        }
        is_new
    }

    /// From a place of the tree to its root.
    pub(super) fn path_from(&self, place: Place) -> Vec<Place> {
        let next = |place: &Place| (*place != self.root).then(|| self.links[*place as usize] - 1);
        std::iter::successors(Some(place), next).collect()
    }

    /// From the root to a place of the tree.
    pub(super) fn path_to(&self, place: Place) -> Vec<Place> {
        let mut path = self.path_from(place);
        path.reverse();
        path
    }
}
