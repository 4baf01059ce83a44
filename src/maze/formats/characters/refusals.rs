//! Grids that can be read, and are refused all the same: they may mean something else, or are past
//! a limit.

use super::ends::EndFinder;
use super::glyphs::Glyphs;
use crate::maze::{Ends, Grid, GridKeys, MOST_SEARCHED, MOST_TARGETS, Place, STRAIGHT};
use crate::text::{Fallible, Problem};

/// A state is a cell with the keys that are held and, beside keys, the targets that were visited.
const MOST_STATES: u128 = 50_000_000;

pub(super) fn check_targets(
    finder: &EndFinder,
    kind: Ends,
    targets: &[Place],
    given: &GridKeys,
) -> Fallible<()> {
    if targets.len() > 1 && kind != Ends::Gaps && given.targets.is_none() {
        let cause = format!(
            "the maze marks {} targets, and a path may have to reach one of them or all",
            targets.len()
        );
        return Err(finder.table.blame(
            targets[1],
            cause,
            "set `targets` to \"any\" or to \"all\" under [grid]",
        ));
    }
    Ok(())
}

/// A square of 0 and 1 that is its own mirror image, with 0 all along its diagonal.
pub(super) fn check_matrix(table: &Glyphs, given: &GridKeys) -> Fallible<()> {
    let side = table.columns as Place;
    let is_mirrored =
        |place: Place| table.at(place) == table.at(place % side * side + place / side);
    let is_a_matrix = table.glyphs.len() == 2
        && table.glyphs.iter().all(|glyph| "01".contains(*glyph))
        && side >= 3
        && table.rows() == table.columns
        && (0..side).all(|node| table.at(node * side + node) == '0')
        && table.frame().places().all(is_mirrored);
    if is_a_matrix && given.walls.is_none() && given.open.is_none() && given.ends.is_none() {
        let cause = "this may be a grid of 0 and 1, or the adjacency matrix of a graph";
        let remedy = "for a grid, set `walls` under [grid]; for a graph, write a line of `from \
                      to` for each edge";
        return Err(table.blame(0, cause, remedy));
    }
    Ok(())
}

pub(super) fn check_limits(grid: &Grid) -> Fallible<()> {
    let cells = grid.board.frame.size();
    let stops = if grid.is_a_tour() { grid.targets.len() } else { 1 };
    let locks = grid.locks().len();
    let bits = locks + if locks > 0 && stops > 1 { stops } else { 0 };
    let costs =
        || grid.board.frame.places().map(|place| u64::from(grid.board.cost(place))).sum::<u64>();
    let (cause, remedy) = if stops > MOST_TARGETS {
        (format!("{stops} targets are past the limit of {MOST_TARGETS}"), "mark fewer")
    } else if stops > 1 && stops * cells > MOST_SEARCHED {
        (
            format!("{stops} targets times {cells} cells are past the limit of {MOST_SEARCHED}"),
            "mark fewer, or make the maze smaller",
        )
    } else if bits > 0 && (cells as u128) << bits.min(64) > MOST_STATES {
        (
            format!(
                "each kind of key, and each target beside keys, doubles the states, and {cells} \
                 cells doubled {bits} times are past the limit of {MOST_STATES}"
            ),
            "use fewer, or make the maze smaller",
        )
    } else if grid.keys.has_sqrt2() && costs() * (stops + locks) as u64 >= STRAIGHT {
        (
            format!(
                "with diagonals of √2, the costs of all cells must come to less than {}",
                STRAIGHT / (stops + locks) as u64
            ),
            "lower the `costs`",
        )
    } else {
        return Ok(());
    };
    Err(Problem::new(cause, remedy))
}
