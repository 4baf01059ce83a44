//! The programs that take the first path they find: depth-first, in every fixed order of moves.

use super::misread::MisreadMaze;
use crate::games::{Game, Step};
use crate::graph::{NOWHERE, Place};

#[derive(Clone, Copy)]
pub(super) struct MoveOrder {
    order: Order,
    /// A stack-based search may claim a place when it pushes it, not when it gets there.
    claims_early: bool,
}

#[derive(Clone, Copy)]
enum Order {
    /// The rank of each [`Step::kind`].
    Kinds([u8; 5]),
    LowestId,
    HighestId,
}

pub(super) fn orders(game: Game) -> Vec<MoveOrder> {
    let catalogue = &game.definition().catalogue;
    let all = (0..5_u32.pow(5)).map(|code| {
        std::array::from_fn::<u8, 5, _>(|kind| (code / 5_u32.pow(kind as u32) % 5) as u8)
    });
    let ranks = all.filter(|ranks| {
        (0..5).all(|rank| ranks.contains(&rank))
            && (catalogue.ordered_kinds..5).all(|kind| ranks[usize::from(kind)] == kind)
    });
    let by_id =
        [Order::LowestId, Order::HighestId].into_iter().filter(|_| catalogue.may_order_by_id);
    let both_ways = |order| [false, true].map(|claims_early| MoveOrder { order, claims_early });
    ranks.map(Order::Kinds).chain(by_id).flat_map(both_ways).collect()
}

/// Marks places from which no target can be reached. One pass from the last place finds them all
/// where moves only go forwards, and some of them elsewhere.
pub(super) fn cut_off_places(misread: &MisreadMaze) -> Vec<bool> {
    let (mut is_cut_off, mut steps) = (vec![false; misread.size()], Vec::new());
    for place in (0..misread.size() as Place).rev() {
        misread.moves(place, &mut steps);
        is_cut_off[place as usize] =
            !misread.is_target(place) && steps.iter().all(|step| is_cut_off[step.to as usize]);
    }
    is_cut_off
}

impl MoveOrder {
    pub(super) fn walk(self, misread: &MisreadMaze) -> Option<Vec<Place>> {
        self.walk_around(misread, vec![false; misread.size()])
    }

    /// Never enters a place that is claimed already. Claiming the [`cut_off_places`] saves time and changes no path.
    pub(super) fn walk_around(
        self,
        misread: &MisreadMaze,
        mut claimed: Vec<bool>,
    ) -> Option<Vec<Place>> {
        let (start, mut parents) = (misread.start, vec![NOWHERE; misread.size()]);
        let (mut stack, mut steps) = (vec![(start, start)], Vec::new());
        while let Some((here, from)) = stack.pop() {
            if parents[here as usize] != NOWHERE {
                continue;
            }
            (parents[here as usize], claimed[here as usize]) = (from, true);
            if misread.is_target(here) {
                let back = std::iter::successors(Some(here), |here| {
                    (*here != start).then(|| parents[*here as usize])
                });
                return Some(back.collect::<Vec<_>>().into_iter().rev().collect());
            }
            misread.moves(here, &mut steps);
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
            Order::Kinds(ranks) => ranks[step.kind].into(),
            Order::LowestId => step.to,
            Order::HighestId => !step.to,
        }
    }
}

/// Whether a recursion that tries every path without a repeat makes at most `most_calls` calls.
pub(super) fn recursion_finishes(misread: &MisreadMaze, most_calls: usize) -> bool {
    let (mut trail, mut stack, mut steps) = (Vec::new(), vec![(misread.start, 0)], Vec::new());
    for _ in 0..most_calls {
        let Some((here, depth)) = stack.pop() else { return true };
        trail.truncate(depth);
        trail.push(here);
        misread.moves(here, &mut steps);
        stack.extend(
            steps.iter().filter(|step| !trail.contains(&step.to)).map(|step| (step.to, depth + 1)),
        );
    }
    false
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::games::{GridKeys, MazeKind, Rules};
    use crate::maze::Maze;
    use crate::random::Random;

    #[test]
    fn going_around_the_cut_off_places_changes_no_first_path() {
        let (mut random, mut found) = (Random::new(1, "traps"), 0);
        for &game in Game::ALL {
            for index in 0..40 {
                let rules = [Rules::Classic, Rules::FourWay][index % 2];
                let kind = MazeKind { rules, one_way: index % 2 == 0, keys: GridKeys::none() };
                let layout =
                    (game.definition().catalogue.varied_maze)(index, (9, 9), kind, &mut random)
                        .unwrap();
                let misread = MisreadMaze::truly(&Maze::new(game, layout));
                let cut_off = cut_off_places(&misread);
                found += cut_off.iter().filter(|is_cut_off| **is_cut_off).count();
                for order in orders(game) {
                    assert_eq!(
                        order.walk_around(&misread, cut_off.clone()),
                        order.walk(&misread),
                        "{game:?} {index}"
                    );
                }
            }
        }
        assert!(found > 100, "{found}");
    }
}
