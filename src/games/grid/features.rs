//! What a course's rules leave room to get wrong.

use super::board::is_diagonal;
use crate::games::common::{Ends, Features, Field, GridKeys};

pub(super) const WALLS: Features = Features::bit(0);
pub(super) const FOUR_MOVES: Features = Features::bit(1);
pub(super) const EIGHT_MOVES: Features = Features::bit(2);
/// Diagonals may not cut the corners of walls, or they may.
pub(super) const HARD_CORNERS: Features = Features::bit(3);
pub(super) const SOFT_CORNERS: Features = Features::bit(4);
pub(super) const SQRT2: Features = Features::bit(5);
pub(super) const COSTS: Features = Features::bit(6);
/// Nothing but a program's own check keeps it inside the grid.
pub(super) const OPEN_EDGE: Features = Features::bit(7);
pub(super) const WRAP: Features = Features::bit(8);
pub(super) const TELEPORTS: Features = Features::bit(9);
pub(super) const SEVERAL_TARGETS: Features = Features::bit(10);
/// A shortest path may have to move left or up.
pub(super) const TURNS_BACK: Features = Features::bit(11);
/// Two paths may differ in length.
pub(super) const DETOURS: Features = Features::bit(12);
/// A maze may have more rows than columns, or fewer.
pub(super) const OBLONG: Features = Features::bit(13);

pub(super) fn of(keys: &GridKeys) -> Features {
    let has_exactly = |count: usize| {
        keys.offsets().len() == count
            && GridKeys::AROUND[..count].iter().all(|offset| keys.offsets().contains(offset))
    };
    let (is_usual, wraps, cuts) =
        (has_exactly(4) || has_exactly(8), keys.wrap == Some(true), keys.cut_corners == Some(true));
    let (has_walls, has_teleports) =
        (keys.walls.as_deref() != Some(""), !keys.sets()[4].1.is_empty());
    let has_costs =
        keys.digit_costs == Some(true) || keys.costs.iter().flatten().any(|(_, cost)| *cost > 1);
    let has_corners = has_walls && keys.offsets().iter().any(|offset| is_diagonal(*offset));
    let is_walled_in = keys.looks.as_ref().is_some_and(|looks| looks.is_walled_in)
        || keys.ends == Some(Ends::Gaps);
    WALLS.when(has_walls)
        | FOUR_MOVES.when(has_exactly(4))
        | EIGHT_MOVES.when(has_exactly(8))
        | HARD_CORNERS.when(has_corners && !cuts)
        | SOFT_CORNERS.when(has_corners && cuts)
        | SQRT2.when(keys.has_sqrt2() && has_exactly(8))
        | COSTS.when(has_costs)
        | OPEN_EDGE.when(is_usual && has_walls && !wraps && !is_walled_in)
        | WRAP.when(wraps && is_usual && !is_walled_in)
        | TELEPORTS.when(has_teleports)
        | SEVERAL_TARGETS.when(keys.looks.as_ref().is_some_and(|looks| looks.has_several_targets))
        | TURNS_BACK.when(is_usual)
        | DETOURS.when(is_usual || has_costs || has_teleports)
        | OBLONG.when(!keys.fields().contains(&Field::Size))
}
