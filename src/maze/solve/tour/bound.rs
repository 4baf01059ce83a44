//! Lower bounds. A path through some stops is a tree that spans them, so none is lighter than the
//! lightest such tree.

use super::Legs;

/// Penalties are counted in such parts of a tick.
const SCALE: i128 = 64;
const ROUNDS: usize = 150;

/// The weight of a lightest tree, by Prim's method. `join` is told each of its edges.
pub(super) fn tree(
    stops: impl Iterator<Item = usize>,
    weight: impl Fn(usize, usize) -> i128,
    mut join: impl FnMut(usize, usize),
) -> i128 {
    // Each stop outside the tree, after its lightest edge into it and the other end of that.
    let mut outside: Vec<(i128, usize, usize)> = stops.map(|stop| (i128::MAX, 0, stop)).collect();
    let Some((.., mut newest)) = outside.pop() else { return 0 };
    let mut sum = 0;
    while !outside.is_empty() {
        let mut nearest = 0;
        for index in 0..outside.len() {
            let stop = outside[index].2;
            outside[index] = outside[index].min((weight(newest, stop), newest, stop));
            if outside[index].0 < outside[nearest].0 {
                nearest = index;
            }
        }
        let (lightest, inside, stop) = outside.swap_remove(nearest);
        join(inside, stop);
        sum += lightest;
        newest = stop;
    }
    sum
}

pub(super) fn either_way(legs: &Legs, a: usize, b: usize) -> i128 {
    legs.at(a, b).min(legs.at(b, a)).into()
}

/// Held and Karp's bound. A penalty on each edge at a stop adds the same to every tour, since a
/// tour enters and leaves each stop once. So any penalties give a true bound, and they are moved
/// so that the tree comes to look like a path. `known` is the length of some tour.
pub(super) fn of_any_tour(legs: &Legs, known: u64) -> u64 {
    let count = legs.count();
    let mut penalties = vec![0_i128; count];
    let mut best = 0;
    for round in 0..ROUNDS {
        // How many more edges each stop has than in a path from the start to the cheapest end.
        let mut surplus = vec![-2_i128; count];
        let end = (1..count).min_by_key(|stop| penalties[*stop]).unwrap_or(0);
        surplus[0] += 1;
        surplus[end] += 1;
        let owed: i128 =
            surplus.iter().zip(&penalties).map(|(edges, penalty)| edges * penalty).sum();
        let weight = |a, b| SCALE * either_way(legs, a, b) + penalties[a] + penalties[b];
        let bound = owed
            + tree(0..count, weight, |a, b| {
                surplus[a] += 1;
                surplus[b] += 1;
            });
        best = best.max(bound);
        let squares: i128 = surplus.iter().map(|edges| edges * edges).sum();
        let gap = SCALE * i128::from(known) - bound;
        let stride = gap * (ROUNDS - round) as i128 / (ROUNDS as i128 * squares.max(1));
        for (penalty, edges) in penalties.iter_mut().zip(surplus) {
            *penalty += stride.max(1) * edges;
        }
    }
    (best as u128).div_ceil(SCALE as u128) as u64
}
