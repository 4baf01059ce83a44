//! Networks with fewer blocks or doors.

use std::ops::Range;

use crate::maze::{NOWHERE, Network, Place, Slots};

pub(crate) fn simpler(network: &Network) -> impl Iterator<Item = Vec<Slots>> {
    let inner = network.size().saturating_sub(2);
    let removed = super::runs_or_all(inner).map(|run| {
        without_blocks(network.doors.to_vec(), run.start as Place + 1..run.end as Place + 1)
    });
    let inner_doors =
        network.links().filter(|(from, to)| from != to && *to != 0 && *to != network.target());
    let merged = inner_doors.map(|(from, to)| merge(network, from, to));
    let closed = network.links().map(|(a, b)| {
        let mut doors = network.doors.to_vec();
        for (from, to) in [(a, b), (b, a)] {
            doors[from as usize] =
                doors[from as usize].map(|door| if door == to { NOWHERE } else { door });
        }
        doors
    });
    removed.chain(merged.take(200)).chain(closed.take(200))
}

/// Doors to the removed blocks become unused, and later blocks move up.
fn without_blocks(mut doors: Vec<Slots>, removed: Range<Place>) -> Vec<Slots> {
    let renumber = |door: Place| match door {
        _ if door == NOWHERE || removed.contains(&door) => NOWHERE,
        _ if door >= removed.end => door - removed.len() as Place,
        _ => door,
    };
    doors.drain(removed.start as usize..removed.end as usize);
    doors.into_iter().map(|block| block.map(renumber)).collect()
}

/// Folds block `gone` into `kept`, which shortens a corridor without cutting it.
fn merge(network: &Network, kept: Place, gone: Place) -> Vec<Slots> {
    let mut inherited = network.doors[gone as usize]
        .into_iter()
        .filter(|door| ![NOWHERE, kept, gone].contains(door) && !network.lists(kept, *door));
    let mut doors: Vec<Slots> = network
        .doors
        .iter()
        .map(|block| block.map(|door| if door == gone { kept } else { door }))
        .collect();
    for freed in [kept, NOWHERE] {
        for door in doors[kept as usize].iter_mut().filter(|door| **door == freed) {
            *door = inherited.next().unwrap_or(NOWHERE);
        }
    }
    without_blocks(doors, gone..gone + 1)
}
