//! The programs that take the first path they find: depth-first, in every fixed order of moves.

use super::misread::{is_goal, onward};
use crate::maze::solve::search::path_back;
use crate::maze::{Game, NOWHERE, Notation, Place, RuleSet, Step};

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) struct MoveOrder {
    order: Order,
    /// A stack-based search may claim a place when it pushes it, not when it gets there.
    claims_early: bool,
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Order {
    /// The rank of each [`Way::kind`].
    Kinds([u8; 5]),
    LowestId,
    HighestId,
}

pub(super) fn orders(game: Game) -> Vec<MoveOrder> {
    let preset = game.preset();
    let all = (0..5_u32.pow(5)).map(|code| {
        std::array::from_fn::<u8, 5, _>(|kind| (code / 5_u32.pow(kind as u32) % 5) as u8)
    });
    let ranks = all.filter(|ranks| {
        (0..5).all(|rank| ranks.contains(&rank))
            && (preset.ordered_kinds..5).all(|kind| ranks[usize::from(kind)] == kind)
    });
    let by_id: &[Order] =
        if preset.notation == Notation::Ids { &[Order::LowestId, Order::HighestId] } else { &[] };
    let both_ways = |order| [false, true].map(|claims_early| MoveOrder { order, claims_early });
    ranks.map(Order::Kinds).chain(by_id.iter().copied()).flat_map(both_ways).collect()
}

/// Marks places from which no target can be reached. One pass from the last place finds them all
/// where moves only go forwards, and some of them elsewhere.
pub(super) fn cut_off_places(rules: &RuleSet) -> Vec<bool> {
    let mut is_cut_off = vec![false; rules.size()];
    let mut steps = Vec::new();
    for place in (0..rules.size() as Place).rev() {
        onward(rules, place, &mut steps);
        is_cut_off[place as usize] =
            !is_goal(rules, place) && steps.iter().all(|step| is_cut_off[step.to as usize]);
    }
    is_cut_off
}

impl MoveOrder {
    pub(super) fn walk(self, rules: &RuleSet) -> Option<Vec<Place>> {
        self.walk_around(rules, vec![false; rules.size()])
    }

    /// Never enters a place that is claimed already. Claiming the [`cut_off_places`] saves time and
    /// changes no path.
    pub(super) fn walk_around(self, rules: &RuleSet, mut claimed: Vec<bool>) -> Option<Vec<Place>> {
        let start = rules.start();
        let mut parents = vec![NOWHERE; rules.size()];
        let mut stack = vec![(start, start)];
        let mut steps = Vec::new();
        while let Some((here, from)) = stack.pop() {
            if parents[here as usize] != NOWHERE {
                continue;
            }
            parents[here as usize] = from;
            claimed[here as usize] = true;
            if is_goal(rules, here) {
                let path = path_back(here, |here| (here != start).then(|| parents[here as usize]));
                return Some(path.into_iter().map(|state| rules.state(state).place).collect());
            }
            onward(rules, here, &mut steps);
            steps.sort_by_key(|step| std::cmp::Reverse(self.rank(step)));
            steps.retain(|step| !claimed[step.to as usize]);
            for step in &steps {
                claimed[step.to as usize] |= self.claims_early;
                stack.push((step.to, here));
            }
        }
        None
    }

    fn rank(self, step: &Step) -> u32 {
        match self.order {
            Order::Kinds(ranks) => ranks[step.way.kind()].into(),
            Order::LowestId => step.to,
            Order::HighestId => !step.to,
        }
    }
}

/// Whether a recursion that tries every path without a repeat makes at most `most_calls` calls.
pub(super) fn recursion_finishes(rules: &RuleSet, most_calls: usize) -> bool {
    let mut trail = Vec::new();
    let mut stack = vec![(rules.start(), 0)];
    let mut steps = Vec::new();
    for _ in 0..most_calls {
        let Some((here, depth)) = stack.pop() else { return true };
        trail.truncate(depth);
        trail.push(here);
        onward(rules, here, &mut steps);
        stack.extend(
            steps.iter().filter(|step| !trail.contains(&step.to)).map(|step| (step.to, depth + 1)),
        );
    }
    false
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::maze::{Rules, Series};
    use crate::random::Random;

    #[test]
    fn going_around_the_cut_off_places_changes_no_first_path() {
        let mut random = Random::new(1, "traps");
        let mut found = 0;
        for &game in Game::ALL {
            for index in 0..40 {
                let rules = [Rules::Classic, Rules::FourWay][index % 2];
                let series = Series { rules, one_way: index % 2 == 0, ..Series::of(game) };
                let maze = series.maker().varied(&series, index, (9, 9), &mut random).unwrap();
                let rules = maze.rules();
                let cut_off = cut_off_places(rules);
                found += cut_off.iter().filter(|is_cut_off| **is_cut_off).count();
                for order in orders(game) {
                    assert_eq!(
                        order.walk_around(rules, cut_off.clone()),
                        order.walk(rules),
                        "{game:?} {index}"
                    );
                }
            }
        }
        assert!(found > 100, "{found}");
    }
}
