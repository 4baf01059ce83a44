//! A* with landmarks, and the check of its result, for the many scenarios of one map. Both take
//! time only for the cells that the search reaches.

use std::sync::{Mutex, PoisonError};

use super::board::Board;
use super::landmarks::Landmarks;
use super::search::read_back;
use crate::games::common::Optimum;
use crate::graph::{Labels, Place};

const UNREACHED: u64 = u64::MAX;
/// Cells wait in buckets by their estimated total, each about a seventh of a move wide. A move adds at most
/// two diagonals to that total, which a ring of so many has room for.
const BUCKET_BITS: u32 = 25;
const BUCKETS: usize = 32;

#[derive(Debug)]
pub(super) struct Guide {
    landmarks: Landmarks,
    /// Tables with a label for each cell, all unreached.
    spare: Mutex<Vec<Vec<u64>>>,
}

impl Guide {
    pub(super) fn of(board: &Board) -> Option<Self> {
        Some(Self { landmarks: Landmarks::of(board)?, spare: Mutex::default() })
    }

    fn take_table(&self, board: &Board) -> Vec<u64> {
        let spare = self.spare.lock().unwrap_or_else(PoisonError::into_inner).pop();
        spare.unwrap_or_else(|| vec![UNREACHED; board.terrain.size()])
    }

    fn give_back(&self, mut table: Vec<u64>, used: &[(Place, u64)]) {
        for (place, _) in used {
            table[*place as usize] = UNREACHED;
        }
        self.spare.lock().unwrap_or_else(PoisonError::into_inner).push(table);
    }

    pub(super) fn search(&self, board: &Board, start: Place, target: Place) -> Optimum {
        let (mut table, mut reached) = (self.take_table(board), vec![(start, 0)]);
        table[start as usize] = 0;
        let steps = self.spread(board, target, &mut table, &mut reached);
        let label = |place: Place| Some(table[place as usize]).filter(|label| *label != UNREACHED);
        let path = label(target).map(|_| read_back(board, target, label));
        for (place, label) in &mut reached {
            *label = table[*place as usize];
        }
        self.give_back(table, &reached);
        Optimum { path, labels: Labels::Sparse(reached), steps }
    }

    /// Labels outwards from the one cell in `reached`, and counts the steps. A bucket is in no order, so a cell may be taken again.
    fn spread(
        &self,
        board: &Board,
        target: Place,
        table: &mut [u64],
        reached: &mut Vec<(Place, u64)>,
    ) -> u64 {
        let goal = *self.landmarks.at(target);
        let bucket = |place: Place, ticks: u64| {
            ((ticks + self.landmarks.at(place).least_ticks(&goal)) >> BUCKET_BITS) as usize
        };
        let (mut ring, mut batch) = ([const { Vec::new() }; BUCKETS], reached.clone());
        let (mut now, mut steps) = (bucket(reached[0].0, 0), 0);
        while !batch.is_empty() && (now as u64) << BUCKET_BITS < table[target as usize] {
            for (from, here) in batch.drain(..) {
                if here != table[from as usize] {
                    continue;
                }
                steps += 1;
                board.for_each_move(from, |to, ticks| {
                    if here + ticks < table[to as usize] {
                        if std::mem::replace(&mut table[to as usize], here + ticks) == UNREACHED {
                            reached.push((to, 0));
                        }
                        ring[bucket(to, here + ticks) % BUCKETS].push((to, here + ticks));
                    }
                });
            }
            now = (now..now + BUCKETS).find(|next| !ring[next % BUCKETS].is_empty()).unwrap_or(now);
            std::mem::swap(&mut batch, &mut ring[now % BUCKETS]);
        }
        steps
    }

    /// Whether no move undercuts a label, of those that could lie on a path shorter than `bound`.
    /// The landmarks show which cannot.
    pub(super) fn labels_hold(
        &self,
        board: &Board,
        target: Place,
        labels: &[(Place, u64)],
        bound: u64,
    ) -> bool {
        if labels.iter().any(|(place, _)| *place as usize >= board.terrain.size()) {
            return false;
        }
        let (mut table, goal, mut holds) =
            (self.take_table(board), *self.landmarks.at(target), true);
        for &(place, label) in labels {
            table[place as usize] = table[place as usize].min(label);
        }
        let is_too_long = |place: Place, ticks: u64| {
            ticks.saturating_add(self.landmarks.at(place).least_ticks(&goal)) >= bound
        };
        for &(from, here) in labels.iter().filter(|(from, here)| !is_too_long(*from, *here)) {
            board.for_each_move(from, |to, ticks| {
                let there = here.saturating_add(ticks);
                holds &=
                    there != UNREACHED && (table[to as usize] <= there || is_too_long(to, there));
            });
        }
        self.give_back(table, labels);
        holds
    }
}
