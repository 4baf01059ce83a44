//! A wall is neither entered nor left.

use std::sync::Arc;

use crate::maze::{
    Board, Features, Flaw, Flaws, Mistake, PLAIN, Place, Refused, Rule, Sign, Spot, State, Step,
    Way,
};

pub(crate) struct Walls(pub(crate) Arc<Board>);

/// Whether a program sees an open cell at a place.
#[inline]
pub(super) fn is_open(board: &Board, mut place: Place, flaws: Flaws) -> bool {
    if flaws.without(flaws![BoundByRows, BoundByColumns, Transposed]) != flaws {
        let frame = board.frame;
        let Spot { row, column } = frame.spot(place);
        if flaws.has(Flaw::BoundByRows) && column as usize >= frame.rows
            || flaws.has(Flaw::BoundByColumns) && row as usize >= frame.columns
        {
            return false;
        } else if flaws.has(Flaw::Transposed) {
            let Some(mirrored) = frame.place([column, row].into()) else { return false };
            place = mirrored;
        }
    }
    flaws.has(Flaw::NoWalls) || !board.is_wall(place)
}

impl Rule for Walls {
    fn apply(&self, from: State, flaws: Flaws, steps: &mut Vec<Step>) {
        if self.0.is_wall(from.place) && !is_open(&self.0, from.place, flaws) {
            steps.clear();
        }
        steps.retain(|step| step.way == Way::Jump || is_open(&self.0, step.to, flaws));
    }

    fn explain(&self, step: &Refused) -> Option<String> {
        let wall = step.to.filter(|to| self.0.is_wall(*to))?;
        step.but(format!("{} is a wall, `{}`", step.spots[1], self.0.glyph(wall)))
    }
}

pub(crate) const IGNORED: Mistake = Mistake {
    name: "walks-through-walls",
    sentence: "It moves into walls, which cannot be entered.",
    catch_with: "a wall across what would otherwise be the shortest route",
    variants: &[flaws![NoWalls]],
    sign: Sign::Step,
    scope: Features::WALLS.union(Features::DETOURS),
    ..PLAIN
};

pub(crate) const MIRRORED: Mistake = Mistake {
    name: "swaps-rows-and-columns",
    sentence: "It mixes rows with columns: in an index such as grid[x][y], or where it checks the \
               edges.",
    catch_with: "a wide maze and a tall one, whose paths reach their far ends",
    variants: &[
        flaws![BoundByRows, BoundByColumns],
        flaws![Transposed],
        flaws![BoundByRows],
        flaws![BoundByColumns],
    ],
    scope: Features::WALL_CELLS.union(Features::OBLONG),
    ..PLAIN
};
