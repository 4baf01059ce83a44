//! The edges of a grid: a move stops there, or with `wrap` comes back in on the other side.

use std::sync::Arc;

use super::{costs, walls};
use crate::maze::{
    AROUND, Board, Features, Flaw, Flaws, Frame, Maze, Mistake, Mix, Offset, PLAIN, Place, Rule,
    Spot, State, Step, Stop, Way,
};

/// The cell that a program takes a spot for.
#[inline(always)]
pub(super) fn place(frame: Frame, spot: Spot, flaws: Flaws) -> Option<Place> {
    let takes_from_the_end = flaws.has(Flaw::WrapsBackwards)
        && spot.row < frame.rows as i32
        && spot.column < frame.columns as i32;
    let wraps = frame.wraps && !flaws.has(Flaw::NoWrap) || takes_from_the_end;
    frame.place(if wraps { frame.wrapped(spot) } else { spot })
}

/// Nothing lies beyond the edges, except for a program that takes row -1 for the last row.
pub(crate) struct Edges {
    pub(crate) board: Arc<Board>,
    pub(crate) unit: u64,
}

impl Edges {
    /// Each way `out` over an edge, `along` it and back in, as one step.
    fn go_round(
        &self,
        from: State,
        [out, along]: [Offset; 2],
        flaws: Flaws,
        steps: &mut Vec<Step>,
    ) {
        let board = &*self.board;
        let frame = board.frame;
        let mut inside = frame.spot(from.place);
        let mut cost = 0;
        while frame.place(inside).is_some()
            && frame.place(inside.moved(out)).is_none()
            && let Some(outside) = frame.place(frame.wrapped(inside.moved(out)))
            && !board.is_wall(outside)
        {
            cost += costs::to_enter(board, outside, flaws);
            if let Some(to) = frame.place(inside)
                && to != from.place
                && walls::is_open(board, to, flaws)
            {
                let cost = cost + costs::to_enter(board, to, flaws);
                steps.push(from.step(to, cost * self.unit, Way::Jump));
            }
            inside = inside.moved(along);
        }
    }
}

impl Rule for Edges {
    /// A program that knows the target by its coordinates has to come back in.
    fn apply(&self, from: State, flaws: Flaws, steps: &mut Vec<Step>) {
        if flaws.has(Flaw::WalksOutside) {
            let [right, down, left, up, ..] = AROUND;
            for ways in [[up, right], [up, left], [left, down], [left, up]] {
                self.go_round(from, ways, flaws, steps);
            }
        }
    }

    /// The path leaves at the top or the left, and is legal if -1 means the last row or column.
    fn symptom(&self, maze: &Maze, stops: &[Stop]) -> Option<&'static str> {
        let frame = self.board.frame;
        let indexed = |stop: &Stop| {
            let index = |at: i32, size: usize| if at < 0 { at + size as i32 } else { at };
            let Spot { row, column } = stop.spot;
            frame.place([index(row, frame.rows), index(column, frame.columns)].into())
        };
        let is_a_move = |pair: &[Stop]| {
            let mut offsets = maze.rules().outline().offsets.iter();
            offsets.any(|offset| pair[0].spot.moved(*offset) == pair[1].spot)
        };
        let is_proven = !frame.wraps
            && stops.iter().any(|stop| stop.spot.row < 0 || stop.spot.column < 0)
            && stops.iter().all(|stop| indexed(stop).is_some_and(|at| !self.board.is_wall(at)))
            && stops.windows(2).all(is_a_move)
            && stops[0].spot == frame.spot(maze.start())
            && maze.rules().is_target(indexed(stops.last()?)?);
        is_proven.then_some(NEGATIVE_INDEX.name)
    }
}

pub(crate) const NEGATIVE_INDEX: Mistake = Mistake {
    name: "negative-index",
    sentence: "It steps to row or column -1, which Python takes for the last one. Check that an \
               index is not below 0.",
    catch_with: "a maze without a border, where going out at the top or the left would be a short \
                 cut",
    variants: &[flaws![WrapsBackwards], flaws![WalksOutside]],
    scope: Features::OPEN_EDGE,
    bait: Mix::WINDING,
    ..PLAIN
};

pub(crate) const NO_WRAP: Mistake = Mistake {
    name: "ignores-wrap",
    sentence: "It stops at the edges. Here a move off one edge comes back in at the opposite one.",
    catch_with: "a shortest path that crosses an edge",
    variants: &[flaws![NoWrap]],
    scope: Features::WRAP,
    ..PLAIN
};
