//! One grid maze: a board with its ends, seen as a graph.

use std::sync::{Arc, OnceLock};

use super::board::Board;
use super::map::SharedMap;
use super::terrain::Terrain;
use super::{proof, search};
use crate::games::common::{Graph, GridKeys, Optimum, Search};
use crate::graph::{Labels, Length, Neighbours, Place, Spot};

/// Cheap to clone: copies share their cells.
#[derive(Clone, Debug)]
pub(super) struct Grid {
    pub(super) board: Arc<Board>,
    pub(super) start: Place,
    /// In order. There is at least one.
    pub(super) targets: Vec<Place>,
    /// All that it was read with, whether the course set them or not.
    pub(super) keys: &'static GridKeys,
    pub(super) source: Source,
    nearest: OnceLock<Place>,
    /// A lower bound on the ticks to the target by way of any teleport.
    by_teleport: OnceLock<u64>,
}

#[derive(Clone, Debug)]
pub(super) enum Source {
    /// The clean file, and whether short rows had to be filled with a visible character.
    File(Arc<str>, bool),
    /// A Moving AI scenario, with its published length and the digits of that.
    Scenario(Arc<SharedMap>, (Length, u8)),
}

impl Grid {
    pub(super) fn new(
        board: Arc<Board>,
        (start, targets): (Place, Vec<Place>),
        keys: &'static GridKeys,
        source: Source,
    ) -> Self {
        Self {
            board,
            start,
            targets,
            keys,
            source,
            nearest: OnceLock::new(),
            by_teleport: OnceLock::new(),
        }
    }

    #[inline]
    pub(super) fn terrain(&self) -> &Terrain {
        &self.board.terrain
    }

    pub(super) fn is_target(&self, place: Place) -> bool {
        self.targets.binary_search(&place).is_ok()
    }

    pub(super) fn is_end(&self, place: Place) -> bool {
        place == self.start || self.is_target(place)
    }

    pub(super) fn is_at_target(&self, spot: Spot) -> bool {
        self.place(spot).is_some_and(|place| self.is_target(place))
    }

    pub(super) fn map(&self) -> Option<&SharedMap> {
        if let Source::Scenario(map, _) = &self.source { Some(map) } else { None }
    }
}

impl Graph for Grid {
    fn size(&self) -> usize {
        self.terrain().size()
    }

    fn start(&self) -> Place {
        self.start
    }

    #[inline]
    fn target(&self) -> Place {
        let nearest = || {
            self.nearest_first()
                .path
                .and_then(|path| path.last().copied())
                .unwrap_or(self.targets[0])
        };
        if let [only] = self.targets[..] { only } else { *self.nearest.get_or_init(nearest) }
    }

    fn spot(&self, place: Place) -> Spot {
        self.terrain().spot(place)
    }

    fn place(&self, spot: Spot) -> Option<Place> {
        self.terrain().place(spot)
    }

    fn exits(&self, from: Place) -> Neighbours<'_> {
        let mut exits = Neighbours::none();
        if from != self.target() && !self.terrain().is_wall(from) {
            self.board.for_each_move(from, |to, _| exits.push(to));
        }
        exits
    }

    fn cost(&self, from: Place, to: Place) -> u64 {
        let [a, b] = [from, to].map(|place| self.spot(place));
        let ticks = self.board.ticks
            [usize::from(a.row.abs_diff(b.row) == 1 && a.column.abs_diff(b.column) == 1)];
        let plain = ticks * u64::from(self.terrain().cost(to));
        // Only then may two different moves join the same cells.
        if self.board.wraps || self.terrain().twin(from) == Some(to) {
            self.board.link(from, to).unwrap_or(plain)
        } else {
            plain
        }
    }

    fn unit(&self) -> u64 {
        self.board.unit()
    }

    fn wait(&self, _: Place) -> u32 {
        0
    }

    fn entrances(&self, to: Place) -> (Neighbours<'_>, &[Place]) {
        let mut entrances = Neighbours::none();
        self.board.for_each_arrival(to, |from, _| entrances.push(from));
        (entrances, &[])
    }

    fn jumps(&self) -> Vec<(Place, Place)> {
        Vec::new()
    }

    fn estimate(&self, from: Place) -> u64 {
        let direct = |from: Place| self.board.least_ticks(from, self.target());
        let by_teleport = || {
            self.terrain()
                .twins()
                .iter()
                .map(|(landing, _)| self.unit() + direct(*landing))
                .min()
                .unwrap_or(u64::MAX)
        };
        direct(from).min(*self.by_teleport.get_or_init(by_teleport))
    }

    fn may_have_cycles(&self) -> bool {
        let goes_forward = self.board.offsets.iter().all(|offset| *offset > (0, 0));
        self.board.wraps || !goes_forward || !self.terrain().twins().is_empty()
    }

    fn unreached_labels(&self) -> Labels {
        search::unreached_labels(&self.board)
    }
}

impl Search for Grid {
    fn optimum(&self) -> Optimum {
        let guided = self.map().and_then(|map| {
            map.with_guide(|guide| guide.search(&self.board, self.start, self.target()))
        });
        guided.unwrap_or_else(|| self.nearest_first())
    }

    fn nearest_first(&self) -> Optimum {
        search::nearest_first(&self.board, self.start, &self.targets)
    }

    fn labels_hold(&self, labels: &Labels, bound: u64) -> bool {
        let is_nearest = self
            .targets
            .iter()
            .all(|target| labels.get(*target).is_none_or(|label| label >= bound));
        let guided = |labels| {
            self.map()?
                .with_guide(|guide| guide.labels_hold(&self.board, self.target(), labels, bound))
        };
        is_nearest
            && match labels {
                Labels::Narrow(labels) => proof::holds(&self.board, labels, bound),
                Labels::Wide(labels) => proof::holds(&self.board, labels, bound),
                Labels::Sparse(labels) => guided(labels).unwrap_or(false),
            }
    }
}
