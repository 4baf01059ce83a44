//! Distances from a few cells to all others, which bound the distance between any two.
//!
//! If no move changes a landmark's number by more than the move costs, then two cells are at least
//! as far apart as their numbers are. That is checked once for a map, move by move, so nothing
//! depends on the search that found the numbers.

use wide::f32x4;

use super::board::Board;
use super::search;
use crate::graph::{Place, Spot};

const COUNT: usize = 16;
/// Ticks lose so many bits.
const SHIFT: u32 = 16;
/// The numbers are whole and stop here, so floats hold them and their differences exactly.
const FARTHEST: f32 = (1 << 24) as f32;

/// One cell's numbers fill one cache line.
#[derive(Clone, Copy, Debug)]
#[repr(align(64))]
pub(super) struct Distances([f32; COUNT]);

#[derive(Debug)]
pub(super) struct Landmarks(Vec<Distances>);

impl Distances {
    /// A lower bound on the ticks between two cells.
    #[inline]
    pub(super) fn least_ticks(&self, other: &Self) -> u64 {
        let mut most = f32x4::ZERO;
        for (a, b) in self.0.as_chunks().0.iter().zip(other.0.as_chunks().0) {
            most = most.fast_max((f32x4::from_array(*a) - f32x4::from_array(*b)).abs());
        }
        let [a, b, c, d] = most.fast_trunc_int().to_array();
        u64::from(a.max(b).max(c.max(d)).cast_unsigned()) << SHIFT
    }
}

impl Landmarks {
    /// For a board on which every move can be made backwards. `None` if the check fails.
    pub(super) fn of(board: &Board) -> Option<Self> {
        let mut table = vec![Distances([FARTHEST; COUNT]); board.terrain.size()];
        // A plain move comes to a little less than it could, so that no rounding makes one look longer than it is.
        let scale = ((board.unit() >> SHIFT) as f64 - 1.0) / board.unit() as f64;
        for (lane, landmark) in spread_out(board).enumerate() {
            let labels = search::nearest_first(board, landmark, &[]).labels;
            for (place, distances) in (0..).zip(&mut table) {
                distances.0[lane] = labels
                    .get(place)
                    .map_or(FARTHEST, |ticks| FARTHEST.min((ticks as f64 * scale) as u64 as f32));
            }
        }
        Some(Self(table)).filter(|landmarks| landmarks.hold(board))
    }

    #[inline]
    pub(super) fn at(&self, place: Place) -> &Distances {
        &self.0[place as usize]
    }

    /// It also confirms the board's fast moves against the rules as they are written, so that proofs may use them.
    fn hold(&self, board: &Board) -> bool {
        let (mut holds, mut written, mut fast) = (true, Vec::new(), Vec::new());
        for from in board.terrain.places().filter(|place| !board.terrain.is_wall(*place)) {
            board.for_each_step(from, |to, ticks| written.push((to, ticks)));
            board.for_each_move(from, |to, ticks| fast.push((to, ticks)));
            holds &= written == fast
                && written
                    .iter()
                    .all(|(to, ticks)| self.at(from).least_ticks(self.at(*to)) <= *ticks);
            written.clear();
            fast.clear();
        }
        holds
    }
}

/// The open cells that are nearest to points around the edge. Landmarks work best behind the ends of a path.
fn spread_out(board: &Board) -> impl Iterator<Item = Place> {
    let terrain = &board.terrain;
    let open: Vec<Spot> = terrain
        .places()
        .filter(|place| !terrain.is_wall(*place))
        .map(|place| terrain.spot(place))
        .collect();
    let quarters = (0..=4).flat_map(|down| (0..=4).map(move |right| (down, right)));
    quarters.filter(|(down, right)| down % 4 == 0 || right % 4 == 0).filter_map(
        move |(down, right)| {
            let point = Spot {
                row: (terrain.rows() * down / 4) as i32,
                column: (terrain.columns() * right / 4) as i32,
            };
            terrain.place(*open.iter().min_by_key(|spot| spot.distance(point))?)
        },
    )
}
