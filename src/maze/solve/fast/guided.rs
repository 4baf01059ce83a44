//! A* with landmarks, and the check of its result, for the many scenarios of one map. Both take
//! time only for the cells that the search reaches.

use std::cell::RefCell;
use std::sync::{Arc, Mutex, PoisonError, Weak};

use super::landmarks;
use super::landmarks::Distances;
use crate::maze::solve::search::path_back;
use crate::maze::{Frame, Labels, Optimum, Place, RuleSet, Tuned};

const UNREACHED: u64 = u64::MAX;
/// Cells wait in buckets by their estimated total, each about a seventh of a move wide. A move adds
/// at most two diagonals to that total, which a ring of so many has room for.
const BUCKET_BITS: u32 = 25;
const BUCKETS: usize = 32;

/// Landmarks take as long as some twenty plain searches, and 64 bytes a cell.
const FEWEST_SCENARIOS: usize = 50;
const MOST_CELLS: usize = 1 << 21;

/// Where the scenarios of one map find their guide.
#[derive(Clone, Default)]
pub(crate) struct GuideSlot(Arc<Mutex<Weak<Option<Guide>>>>);

thread_local! {
    /// Keeps a guide alive for as long as the thread stays with its map.
    static LAST_GUIDE: RefCell<Option<Arc<Option<Guide>>>> = const { RefCell::new(None) };
}

impl GuideSlot {
    /// `None` if a guide would not pay.
    pub(crate) fn for_map(frame: Frame, scenarios: usize) -> Option<Self> {
        (scenarios >= FEWEST_SCENARIOS && frame.size() <= MOST_CELLS).then(Self::default)
    }
}

pub(crate) struct Guided {
    pub(crate) slot: GuideSlot,
    pub(crate) rules: RuleSet,
}

impl Guided {
    fn guide(&self) -> Arc<Option<Guide>> {
        let mut known = self.slot.0.lock().unwrap_or_else(PoisonError::into_inner);
        let guide = known.upgrade().unwrap_or_else(|| Arc::new(Guide::of(&self.rules)));
        *known = Arc::downgrade(&guide);
        LAST_GUIDE.set(Some(Arc::clone(&guide)));
        guide
    }
}

impl Tuned for Guided {
    fn optimum(&self) -> Option<Optimum> {
        Some((*self.guide()).as_ref()?.search(self.rules.start(), self.rules.targets()[0]))
    }

    fn nearest_first(&self) -> Option<Optimum> {
        None
    }

    fn labels_hold(&self, labels: &Labels, bound: u64) -> Option<bool> {
        let Labels::Sparse(labels) = labels else { return None };
        Some((*self.guide()).as_ref()?.labels_hold(self.rules.targets()[0], labels, bound))
    }
}

/// A copy of the rules' steps, at a byte a cell.
pub(super) struct Exits {
    /// For each cell, a bit for each stride that can be taken.
    masks: Vec<u8>,
    /// What a move adds to a place's number, and its ticks.
    strides: [(Place, u64); 8],
}

impl Exits {
    /// `None` if the rules have more than eight different moves.
    fn of(rules: &RuleSet) -> Option<Self> {
        let mut exits = Self { masks: vec![0; rules.size()], strides: [(0, 0); 8] };
        let mut steps = Vec::new();
        for (from, mask) in (0..).zip(&mut exits.masks) {
            rules.moves(from, &mut steps);
            for step in &steps {
                let stride = (step.to.wrapping_sub(from), step.cost);
                let bit =
                    exits.strides.iter().position(|known| *known == stride || known.1 == 0)?;
                exits.strides[bit] = stride;
                *mask |= 1 << bit;
            }
        }
        Some(exits)
    }

    pub(super) fn has_any(&self, from: Place) -> bool {
        self.masks[from as usize] != 0
    }

    #[inline]
    pub(super) fn each(&self, from: Place, mut take: impl FnMut(Place, u64)) {
        let mut mask = self.masks[from as usize];
        while mask != 0 {
            let (stride, ticks) = self.strides[mask.trailing_zeros() as usize % 8];
            take(from.wrapping_add(stride), ticks);
            mask &= mask - 1;
        }
    }
}

struct Guide {
    exits: Exits,
    landmarks: Vec<Distances>,
    /// Tables with a label for each cell, all unreached.
    spare: Mutex<Vec<Vec<u64>>>,
}

impl Guide {
    fn of(rules: &RuleSet) -> Option<Self> {
        let exits = Exits::of(rules)?;
        Some(Self { landmarks: landmarks::measure(rules, &exits)?, exits, spare: Mutex::default() })
    }

    fn take_table(&self) -> Vec<u64> {
        let spare = self.spare.lock().unwrap_or_else(PoisonError::into_inner).pop();
        spare.unwrap_or_else(|| vec![UNREACHED; self.landmarks.len()])
    }

    fn give_back(&self, mut table: Vec<u64>, used: &[(Place, u64)]) {
        for (place, _) in used {
            table[*place as usize] = UNREACHED;
        }
        self.spare.lock().unwrap_or_else(PoisonError::into_inner).push(table);
    }

    fn search(&self, start: Place, target: Place) -> Optimum {
        let mut table = self.take_table();
        let mut reached = vec![(start, 0)];
        table[start as usize] = 0;
        let steps = self.spread(target, &mut table, &mut reached);
        // Every move can be made backwards.
        let before = |here: Place| {
            let mut found = None;
            self.exits.each(here, |from, ticks| {
                if table[from as usize].saturating_add(ticks) == table[here as usize] {
                    found = found.or(Some(from));
                }
            });
            found
        };
        let path = (table[target as usize] != UNREACHED).then(|| path_back(target, before));
        for (place, label) in &mut reached {
            *label = table[*place as usize];
        }
        self.give_back(table, &reached);
        Optimum { path, labels: Labels::Sparse(reached), omits_waits: false, steps }
    }

    /// Labels outwards from the one cell in `reached`, and counts the steps. A bucket is in no
    /// order, so a cell may be taken again.
    fn spread(&self, target: Place, table: &mut [u64], reached: &mut Vec<(Place, u64)>) -> u64 {
        let goal = self.landmarks[target as usize];
        let bucket = |place: Place, ticks: u64| {
            ((ticks + self.landmarks[place as usize].least_ticks(&goal)) >> BUCKET_BITS) as usize
        };
        let mut ring = [const { Vec::new() }; BUCKETS];
        let mut batch = reached.clone();
        let mut now = bucket(reached[0].0, 0);
        let mut steps = 0;
        while !batch.is_empty() && (now as u64) << BUCKET_BITS < table[target as usize] {
            for (from, here) in batch.drain(..) {
                if here != table[from as usize] {
                    continue;
                }
                steps += 1;
                self.exits.each(from, |to, ticks| {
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
    fn labels_hold(&self, target: Place, labels: &[(Place, u64)], bound: u64) -> bool {
        if labels.iter().any(|(place, _)| *place as usize >= self.landmarks.len()) {
            return false;
        }
        let mut table = self.take_table();
        let goal = self.landmarks[target as usize];
        let mut holds = true;
        for &(place, label) in labels {
            table[place as usize] = table[place as usize].min(label);
        }
        let is_too_long = |place: Place, ticks: u64| {
            ticks.saturating_add(self.landmarks[place as usize].least_ticks(&goal)) >= bound
        };
        for &(from, here) in labels.iter().filter(|(from, here)| !is_too_long(*from, *here)) {
            self.exits.each(from, |to, ticks| {
                let there = here.saturating_add(ticks);
                holds &=
                    there != UNREACHED && (table[to as usize] <= there || is_too_long(to, there));
            });
        }
        self.give_back(table, labels);
        holds
    }
}
