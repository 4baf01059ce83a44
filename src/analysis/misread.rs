//! The answers that a program may give, which searches rightly by some rule set.

use crate::maze::{Labels, Maze, Place, RuleSet, Step};

/// The rule sets that a program may rightly be playing by on this maze.
pub(super) fn rule_sets(maze: &Maze) -> impl Iterator<Item = &Maze> {
    [maze].into_iter().chain(maze.wider())
}

/// Replaces `steps` with the moves of a search, which stops at a goal.
#[inline]
pub(super) fn onward(rules: &RuleSet, from: Place, steps: &mut Vec<Step>) {
    if is_goal(rules, from) { steps.clear() } else { rules.moves(from, steps) }
}

#[inline]
pub(super) fn is_goal(rules: &RuleSet, state: Place) -> bool {
    rules.is_goal(rules.state(state))
}

/// A rule set with the shortest lengths from its start.
pub(super) struct Solved {
    rules: RuleSet,
    lengths: Labels,
    optimum: Option<u64>,
}

impl Solved {
    pub(super) fn of(rules: RuleSet) -> Self {
        let found = rules.search();
        Self { rules, optimum: found.length(), lengths: found.labels }
    }

    pub(super) fn optimum(&self) -> Option<u64> {
        self.optimum
    }

    fn is_best(&self, end: Place) -> bool {
        is_goal(&self.rules, end) && self.lengths.get(end) == self.optimum
    }

    /// Whether a program that searches this maze could give this answer. `None` is "no path".
    pub(super) fn could_answer(&self, path: Option<&[Place]>) -> bool {
        path.map_or(self.optimum().is_none(), |path| {
            self.optimum().is_some() && self.rules.cost(path) == self.optimum()
        })
    }

    /// Whether some way of breaking ties gives one path, or "no path", in both mazes.
    pub(super) fn shares_an_answer_with(&self, other: &Self) -> bool {
        let start = self.rules.start();
        if self.optimum().is_none() || other.optimum().is_none() || other.rules.start() != start {
            return self.optimum().is_none() && other.optimum().is_none();
        }
        let mut seen = vec![false; self.rules.size()];
        let mut open = vec![start];
        let mut ours = Vec::new();
        let mut theirs = Vec::new();
        while let Some(here) = open.pop() {
            if self.is_best(here) && other.is_best(here) {
                return true;
            }
            self.shortest_moves(here, &mut ours);
            other.shortest_moves(here, &mut theirs);
            let common = ours
                .iter()
                .map(|step| step.to)
                .filter(|to| theirs.iter().any(|step| step.to == *to));
            for to in common {
                if !std::mem::replace(&mut seen[to as usize], true) {
                    open.push(to);
                }
            }
        }
        false
    }

    /// Whether every path is as short as any other, so that a search has nothing to choose by.
    pub(super) fn are_all_paths_alike(&self) -> bool {
        let mut steps = Vec::new();
        (0..self.rules.size() as Place).all(|from| {
            let Some(here) = self.lengths.get(from) else { return true };
            onward(&self.rules, from, &mut steps);
            let is_alike = |step: &Step| {
                self.lengths.get(step.to).is_none_or(|there| there == here + step.cost)
            };
            steps.iter().all(is_alike)
        })
    }

    /// Whether some shortest path passes all of these places, in this order.
    pub(super) fn passes(&self, places: &[Place]) -> bool {
        let mut seen = vec![false; self.rules.size()];
        let mut steps = Vec::new();
        let mut open = vec![self.rules.start()];
        let mut wanted = places.iter().peekable();
        while let Some(here) = open.pop() {
            // All that was seen before lies no further than this place, and so cannot come again.
            if wanted.next_if_eq(&&here).is_some() {
                open.clear();
            }
            let horizon = wanted.peek().map_or(self.optimum, |next| self.lengths.get(**next));
            if wanted.peek().is_none() && is_goal(&self.rules, here) {
                return true;
            }
            self.shortest_moves(here, &mut steps);
            steps.retain(|step| {
                horizon.is_none_or(|most| self.lengths.get(step.to) <= Some(most))
                    && !std::mem::replace(&mut seen[step.to as usize], true)
            });
            open.extend(steps.iter().map(|step| step.to));
        }
        false
    }

    fn shortest_moves(&self, from: Place, steps: &mut Vec<Step>) {
        onward(&self.rules, from, steps);
        let here = self.lengths.get(from).unwrap_or_default();
        steps.retain(|step| self.lengths.get(step.to) == Some(here + step.cost));
    }
}
