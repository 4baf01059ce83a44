//! Finds a maze's optimum, with the labels that prove it.
//!
//! A cell's label is the length at which it is entered, before its own wait. Every move out of a
//! cell then costs the same, so in a nearest-first search the first label that a cell gets is
//! final. Neither search stores parents: the path is read back from the labels.

mod flood;
mod proof;
mod stretch;
mod sweep;

use crate::maze::{Labels, MAX_WAIT, Optimum, Place, Table, Tuned};

/// The ladders that gave a cell its label, each as its foot and its landing, in the order taken.
type Climbs = Vec<(Place, Place)>;

impl Tuned for Table {
    fn optimum(&self) -> Option<Optimum> {
        search(self, !self.goes_back)
    }

    fn nearest_first(&self) -> Option<Optimum> {
        search(self, false)
    }

    fn labels_hold(&self, labels: &Labels, bound: u64) -> Option<bool> {
        match labels {
            Labels::Narrow(labels) => Some(proof::holds(self, labels, bound)),
            Labels::Wide(labels) => Some(proof::holds(self, labels, bound)),
            Labels::Sparse(_) => None,
        }
    }
}

/// The moves, as the packed cells have them.
impl Table {
    /// The [`Direction::bit`]s of the moves that can be taken.
    #[inline]
    fn open(&self, place: Place) -> u8 {
        !self.cells[place as usize] as u8 & if self.goes_back { 0b1111 } else { 0b11 }
    }

    #[inline(always)]
    fn landing(&self, place: Place) -> Option<Place> {
        if !self.has_ladder_part(place) {
            return None;
        }
        self.frame.place(self.frame.spot(place).moved(self.cell(place).ladder()?))
    }

    /// The four neighbours by number, which is right only for the directions that are open.
    #[inline]
    fn beside(&self, place: Place) -> [Place; 4] {
        let columns = self.frame.columns as Place;
        [place + 1, place + columns, place.wrapping_sub(1), place.wrapping_sub(columns)]
    }

    /// They are wide enough for any path that visits no place twice, and one move more.
    fn unreached_labels(&self) -> Labels {
        let bound = u64::from(u32::MAX - 2 * (MAX_WAIT + 1));
        let every_cell = || self.frame.places().map(|place| 1 + u64::from(self.wait(place)));
        let fits = self.size() as u64 * (1 + u64::from(self.longest_wait)) < bound
            || every_cell().sum::<u64>() < bound;
        Labels::unreached(self.size(), fits)
    }
}

fn search(table: &Table, by_sweep: bool) -> Option<Optimum> {
    let mut labels = table.unreached_labels();
    let mut climbs = Climbs::new();
    let steps = match &mut labels {
        Labels::Narrow(labels) if by_sweep => sweep::search(table, labels, &mut climbs),
        Labels::Wide(labels) if by_sweep => sweep::search(table, labels, &mut climbs),
        Labels::Narrow(labels) => flood::search(table, labels, &mut climbs),
        Labels::Wide(labels) => flood::search(table, labels, &mut climbs),
        Labels::Sparse(_) => return None,
    };
    Some(Optimum { path: read_back(table, &labels, &climbs), labels, omits_waits: true, steps })
}

/// A path's earlier ladders were taken earlier, so one backward pass over `climbs` finds them all.
fn read_back(table: &Table, labels: &Labels, climbs: &Climbs) -> Option<Vec<Place>> {
    let mut climbs = climbs.iter().rev();
    let mut path = vec![table.target];
    while let Some(&here) = path.last().filter(|here| **here != table.start) {
        let entered = labels.get(here)?;
        let leads_here = |from: Place| {
            labels.get(from).is_some_and(|label| label + u64::from(table.wait(from)) + 1 == entered)
        };
        // The neighbour on one side comes here by the move that is two directions further round.
        let mut sides = table.beside(here).into_iter().zip([2, 3, 0, 1]);
        let neighbour = sides
            .find(|(from, way)| leads_here(*from) && table.open(*from) >> way & 1 == 1)
            .map(|(from, _)| from);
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
