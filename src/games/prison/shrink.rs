//! The prisons that are one step simpler than a given one.

use std::ops::Range;

use super::blocks::{Doors, Prison};
use crate::games::common::{Graph, cuts};
use crate::graph::{NOWHERE, Place};

pub(super) fn simpler(prison: &Prison) -> impl Iterator<Item = Vec<Doors>> {
    let inner = prison.size().saturating_sub(2);
    let removed = cuts(inner).chain((inner == 1).then_some(0..1)).map(|run| {
        without_blocks(prison.doors().to_vec(), run.start as Place + 1..run.end as Place + 1)
    });
    let inner_doors =
        prison.links().filter(|(from, to)| from != to && *to != 0 && *to != prison.target());
    let merged = inner_doors.map(|(from, to)| merge(prison, from, to));
    let closed = prison.links().map(|(a, b)| {
        let mut doors = prison.doors().to_vec();
        for (from, to) in [(a, b), (b, a)] {
            doors[from as usize] =
                doors[from as usize].map(|door| if door == to { NOWHERE } else { door });
        }
        doors
    });
    removed.chain(merged.take(200)).chain(closed.take(200))
}

/// Doors to the removed blocks become unused, and later blocks move up.
fn without_blocks(mut doors: Vec<Doors>, removed: Range<Place>) -> Vec<Doors> {
    let renumber = |door: Place| match door {
        _ if door == NOWHERE || removed.contains(&door) => NOWHERE,
        _ if door >= removed.end => door - removed.len() as Place,
        _ => door,
    };
    doors.drain(removed.start as usize..removed.end as usize);
    doors.into_iter().map(|block| block.map(renumber)).collect()
}

/// Folds block `gone` into `kept`, which shortens a corridor without cutting it.
fn merge(prison: &Prison, kept: Place, gone: Place) -> Vec<Doors> {
    let mut inherited = prison.doors()[gone as usize]
        .into_iter()
        .filter(|door| ![NOWHERE, kept, gone].contains(door) && !prison.lists(kept, *door));
    let mut doors: Vec<Doors> = prison
        .doors()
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
