//! Dijkstra's search, over the states of any rule set.

use crate::maze::{Buckets, Labels, Optimum, Place, RuleSet, STRAIGHT, Step};

/// How many states are looked ahead at.
const AHEAD: usize = 32;

impl RuleSet {
    pub(crate) fn search(&self) -> Optimum {
        let is_goal = |number: Place| self.is_goal(self.state(number));
        nearest_first(self, self.start(), is_goal, |from, steps| self.moves(from, steps))
    }
}

/// Finds a nearest goal by the `moves`, which are those of the rules or a quicker copy of them.
///
/// States are queued by their whole moves, so the labels of one bucket are final.
pub(crate) fn nearest_first(
    rules: &RuleSet,
    start: Place,
    is_goal: impl Fn(Place) -> bool,
    moves: impl Fn(Place, &mut Vec<Step>),
) -> Optimum {
    looking_ahead(rules, start, is_goal, moves, |_, _| {})
}

/// The same, showing `ahead` each few states before they are left, so that it can fetch what their
/// moves will need.
pub(crate) fn looking_ahead(
    rules: &RuleSet,
    start: Place,
    is_goal: impl Fn(Place) -> bool,
    moves: impl Fn(Place, &mut Vec<Step>),
    ahead: impl Fn(&[Place], &Labels),
) -> Optimum {
    let mut front = Front::new(rules, start);
    let mut batch = vec![start];
    let mut steps = Vec::new();
    let mut settled = 0;
    let mut goal = None;
    while goal.is_none() && !batch.is_empty() {
        let goals = batch.iter().copied().filter(|state| is_goal(*state));
        goal = goals.min_by_key(|goal| (front.labels.get(*goal), *goal));
        if goal.is_none() {
            for states in batch.chunks(AHEAD) {
                ahead(states, &front.labels);
                for &from in states {
                    moves(from, &mut steps);
                    front.relax(from, &steps);
                }
            }
            settled += batch.len() as u64;
            front.take_next(&mut batch);
        }
    }
    let path = goal
        .map(|goal| path_back(goal, |here| (here != start).then(|| front.parents[here as usize])));
    Optimum { path, labels: front.labels, omits_waits: false, steps: settled }
}

/// The path to `end`, from the place before which nothing comes.
pub(crate) fn path_back(end: Place, mut before: impl FnMut(Place) -> Option<Place>) -> Vec<Place> {
    let mut path: Vec<Place> = std::iter::successors(Some(end), |here| before(*here)).collect();
    path.reverse();
    path
}

struct Front {
    labels: Labels,
    parents: Vec<Place>,
    queue: Buckets,
    /// The states that a free step has put into the bucket that is being settled.
    again: Vec<Place>,
    now: u64,
    unit: u64,
}

impl Front {
    fn new(rules: &RuleSet, start: Place) -> Self {
        let mut labels = Labels::unreached(rules.size(), true);
        labels.improve(start, 0);
        let parents = vec![0; rules.size()];
        let queue = Buckets::new(1024, rules.size());
        // Weights with decimals may be less than one whole move.
        let unit = if rules.unit() == STRAIGHT { STRAIGHT } else { 1 };
        Self { labels, parents, queue, again: Vec::new(), now: 0, unit }
    }

    #[inline]
    fn relax(&mut self, from: Place, steps: &[Step]) {
        let here = self.labels.get(from).unwrap_or_default();
        for step in steps {
            let before = self.labels.get(step.to).unwrap_or(u64::MAX);
            let there = here + step.cost;
            if there >= before {
                continue;
            }
            self.labels.improve(step.to, there);
            self.parents[step.to as usize] = from;
            let time = if self.unit == 1 { there } else { there / self.unit };
            if time == self.now {
                self.again.push(step.to);
            } else if before >= (time + 1) * self.unit {
                self.queue.push(time, step.to);
            }
        }
    }

    /// Leaves `batch` empty only if nothing is left.
    fn take_next(&mut self, batch: &mut Vec<Place>) {
        batch.clear();
        batch.append(&mut self.again);
        while batch.is_empty()
            && let Some(now) = self.queue.take_next(batch)
        {
            self.now = now;
            batch.retain(|state| self.labels.get(*state) >= Some(now * self.unit));
        }
    }
}
