//! A* with landmarks, and the check of its result, for the many scenarios of one map. Both take
//! time only for the cells that the search reaches.

use std::cmp::Reverse;
use std::collections::BinaryHeap;
use std::sync::{Mutex, PoisonError};

use super::board::Board;
use super::landmarks::Landmarks;
use super::search::read_back;
use crate::games::common::Optimum;
use crate::graph::{Labels, Place};

const UNREACHED: u64 = u64::MAX;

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
        let (mut table, goal) = (self.take_table(board), *self.landmarks.at(target));
        let (mut open, mut reached, mut steps) = (BinaryHeap::from([Reverse((0, start))]), vec![(start, 0)], 0);
        table[start as usize] = 0;
        while let Some(Reverse((total, from))) =
            open.pop().filter(|Reverse((total, _))| *total < table[target as usize])
        {
            let here = table[from as usize];
            if total > here + self.landmarks.at(from).least_ticks(&goal) {
                continue;
            }
            steps += 1;
            board.for_each_move(from, |to, ticks| {
                if here + ticks < table[to as usize] {
                    if std::mem::replace(&mut table[to as usize], here + ticks) == UNREACHED {
                        reached.push((to, 0));
                    }
                    open.push(Reverse((here + ticks + self.landmarks.at(to).least_ticks(&goal), to)));
                }
            });
        }
        let label = |place: Place| Some(table[place as usize]).filter(|label| *label != UNREACHED);
        let path = label(target).map(|_| read_back(board, target, label));
        for (place, label) in &mut reached {
            *label = table[*place as usize];
        }
        self.give_back(table, &reached);
        Optimum { path, labels: Labels::Sparse(reached), steps }
    }

    /// Whether no move undercuts a label, of those that could lie on a path shorter than `bound`.
    /// The landmarks show which cannot.
    pub(super) fn labels_hold(&self, board: &Board, target: Place, labels: &[(Place, u64)], bound: u64) -> bool {
        if labels.iter().any(|(place, _)| *place as usize >= board.terrain.size()) {
            return false;
        }
        let (mut table, goal, mut holds) = (self.take_table(board), *self.landmarks.at(target), true);
        for &(place, label) in labels {
            table[place as usize] = table[place as usize].min(label);
        }
        let is_too_long =
            |place: Place, ticks: u64| ticks.saturating_add(self.landmarks.at(place).least_ticks(&goal)) >= bound;
        for &(from, here) in labels.iter().filter(|(from, here)| !is_too_long(*from, *here)) {
            board.for_each_step(from, |to, ticks| {
                let there = here.saturating_add(ticks);
                holds &= there != UNREACHED && (table[to as usize] <= there || is_too_long(to, there));
            });
        }
        self.give_back(table, labels);
        holds
    }
}
