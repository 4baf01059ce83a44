//! Distances from a few cells to all others, which bound the distance between any two.
//!
//! If no move changes a landmark's number by more than the move costs, then two cells are at least
//! as far apart as their numbers are. That is checked once for a map, move by move, so nothing
//! depends on the search that found the numbers.

use wide::f32x4;

use super::guided::Exits;
use crate::maze::solve::search::nearest_first;
use crate::maze::{Frame, Place, RuleSet, Spot, State, Step, Way};

const COUNT: usize = 16;
/// Ticks lose so many bits.
const SHIFT: u32 = 16;
/// The numbers are whole and stop here, so floats hold them and their differences exactly.
const FARTHEST: f32 = (1 << 24) as f32;

/// One cell's numbers fill one cache line.
#[derive(Clone, Copy)]
#[repr(align(64))]
pub(super) struct Distances([f32; COUNT]);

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

/// For rules under which every move can be made backwards. `None` if the check fails.
pub(super) fn measure(rules: &RuleSet, exits: &Exits) -> Option<Vec<Distances>> {
    let mut table = vec![Distances([FARTHEST; COUNT]); rules.size()];
    // A plain move comes to a little less than it could, so that no rounding makes one look longer
    // than it is.
    let scale = ((rules.unit() >> SHIFT) as f64 - 1.0) / rules.unit() as f64;
    let moves = |from: Place, steps: &mut Vec<Step>| {
        steps.clear();
        exits.each(from, |to, ticks| steps.push(State::at(from).step(to, ticks, Way::Leap)));
    };
    for (lane, landmark) in spread_out(rules.frame(), exits).into_iter().enumerate() {
        let labels = nearest_first(rules, landmark, |_| false, moves).labels;
        for (place, distances) in (0..).zip(&mut table) {
            if let Some(ticks) = labels.get(place) {
                distances.0[lane] = FARTHEST.min((ticks as f64 * scale) as u64 as f32);
            }
        }
    }
    let mut holds = true;
    for (from, here) in (0..).zip(&table) {
        exits.each(from, |to, ticks| holds &= here.least_ticks(&table[to as usize]) <= ticks);
    }
    holds.then_some(table)
}

/// The open cells that are nearest to points around the edge. Landmarks work best behind the ends
/// of a path.
fn spread_out(frame: Frame, exits: &Exits) -> Vec<Place> {
    let open: Vec<Spot> =
        frame.places().filter(|at| exits.has_any(*at)).map(|at| frame.spot(at)).collect();
    let mut landmarks = Vec::new();
    for quarter in Frame::new(5, 5).border() {
        let row = frame.rows as Place * (quarter / 5) / 4;
        let column = frame.columns as Place * (quarter % 5) / 4;
        let point = [row as i32, column as i32].into();
        let nearest = open.iter().min_by_key(|spot| spot.distance(point));
        landmarks.extend(nearest.and_then(|spot| frame.place(*spot)));
    }
    landmarks
}
