//! A Moving AI map, which all of its scenarios share.

use std::cell::RefCell;
use std::sync::{Arc, Mutex, PoisonError, Weak};

use super::board::Board;
use super::guided::Guide;
use super::terrain::{MAX_CELLS, Symbol, Terrain};
use crate::games::common::{DiagonalCost, Ends, GridKeys, Looks, Moves};
use crate::graph::{Map, Spot};
use crate::text::{Excerpt, Fallible, Problem, digest};

const OPEN: &str = ".GS";
const WALLS: &str = "@OTW";
/// Landmarks take as long as some twenty plain searches, and 64 bytes a cell.
const FEWEST_GUIDED: usize = 50;
const LARGEST_GUIDED: usize = 1 << 21;

#[derive(Debug)]
pub(super) struct SharedMap {
    pub(super) board: Arc<Board>,
    pub(super) rows: Map,
    pub(super) digest: String,
    /// `None` if the map has too few scenarios to need one.
    guide: Option<Mutex<Weak<Option<Guide>>>>,
}

thread_local! {
    /// Keeps the guide alive from one scenario to the next, and no longer than the thread stays with its map.
    static LAST_GUIDE: RefCell<Option<Arc<Option<Guide>>>> = const { RefCell::new(None) };
}

/// The rules of the benchmark. Of a course's keys only `require_path` applies.
pub(super) fn keys(given: &'static GridKeys) -> &'static GridKeys {
    let given = GridKeys { require_path: given.require_path, ..GridKeys::default() }.kept();
    let looks = Looks {
        given,
        is_walled_in: false,
        has_several_targets: false,
        is_scenario: true,
        frame: Default::default(),
    };
    let keys = GridKeys {
        walls: Some(WALLS.to_owned()),
        open: Some(OPEN.to_owned()),
        ends: Some(Ends::Header),
        moves: Some(Moves::Count(8)),
        diagonal_cost: Some(DiagonalCost::Name("sqrt2".to_owned())),
        looks: Some(looks),
        ..given.clone()
    };
    keys.kept()
}

/// What a program is given: the map, and then a scenario's line with 0 for its length.
pub(super) fn scenario_text(rows: &[String], start: Spot, target: Spot) -> String {
    let (height, width) = (rows.len(), rows.first().map_or(0, String::len));
    let ends = format!("{}\t{}\t{}\t{}", start.column, start.row, target.column, target.row);
    format!(
        "type octile\nheight {height}\nwidth {width}\nmap\n{}\n0\tmaze.map\t{width}\t{height}\t{ends}\t0\n",
        rows.join("\n")
    )
}

pub(super) fn is_map(text: &str) -> bool {
    text.split_whitespace().take(2).eq(["type", "octile"])
}

impl SharedMap {
    /// Takes a map from the lines, which are numbered, and leaves those after it.
    pub(super) fn read<'a>(
        lines: &mut impl Iterator<Item = (usize, &'a str)>,
        scenarios: usize,
    ) -> Fallible<Self> {
        let (height, width) = size(lines)?;
        let (mut rows, mut cells) = (Vec::new(), Vec::new());
        let symbols: Vec<Symbol> = OPEN
            .chars()
            .chain(WALLS.chars())
            .map(|glyph| Symbol { glyph, cost: OPEN.contains(glyph).into() })
            .collect();
        for (number, line) in lines.take(height) {
            add_row(line.trim(), width, &symbols, &mut cells).map_err(|(problem, at)| {
                problem.at(Excerpt::new(number, line.trim(), at..at + 1))
            })?;
            rows.push(line.trim().to_owned());
        }
        if rows.len() < height {
            return Err(Problem::new(
                format!("the height is {height}, but the map ends after {} rows", rows.len()),
                "download it again",
            ));
        }
        let guide =
            (scenarios >= FEWEST_GUIDED && cells.len() <= LARGEST_GUIDED).then(Mutex::default);
        let board =
            Arc::new(Board::new(Terrain::new(width, cells, symbols, &[]), keys(GridKeys::none())));
        Ok(Self { board, digest: digest(&rows), rows: Arc::new(rows), guide })
    }

    /// What `work` makes of the guide, if the map has one.
    pub(super) fn with_guide<T>(&self, work: impl FnOnce(&Guide) -> T) -> Option<T> {
        let mut known = self.guide.as_ref()?.lock().unwrap_or_else(PoisonError::into_inner);
        let guide = known.upgrade().unwrap_or_else(|| Arc::new(Guide::of(&self.board)));
        *known = Arc::downgrade(&guide);
        drop(known);
        LAST_GUIDE.set(Some(Arc::clone(&guide)));
        guide.as_ref().as_ref().map(work)
    }
}

fn size<'a>(lines: &mut impl Iterator<Item = (usize, &'a str)>) -> Fallible<(usize, usize)> {
    let remedy = "a map begins with the lines `type octile`, `height N`, `width N` and `map`";
    let (mut height, mut width) = (0_usize, 0);
    for (number, line) in lines {
        let wrong =
            || {
                Problem::new("this is not part of a Moving AI map's header", remedy)
                    .at(Excerpt::new(number, line, 0..line.len()))
            };
        match line.split_whitespace().collect::<Vec<_>>()[..] {
            ["type", "octile"] => {}
            ["height", rows] => height = rows.parse().map_err(|_| wrong())?,
            ["width", columns] => width = columns.parse().map_err(|_| wrong())?,
            ["map"] if (1..=MAX_CELLS).contains(&height.saturating_mul(width)) => {
                return Ok((height, width));
            }
            ["map"] => break,
            _ => return Err(wrong()),
        }
    }
    Err(Problem::new(format!("the header gives no size from 1 to {MAX_CELLS} cells"), remedy))
}

/// The error comes with the byte that it is about.
fn add_row(
    row: &str,
    width: usize,
    symbols: &[Symbol],
    cells: &mut Vec<u8>,
) -> Result<(), (Problem, usize)> {
    for (at, glyph) in row.char_indices() {
        let unknown = || {
            (
                Problem::new(
                    format!("`{glyph}` is no cell of a Moving AI map"),
                    format!("use one of {OPEN}{WALLS}"),
                ),
                at,
            )
        };
        cells.push(
            symbols.iter().position(|symbol| symbol.glyph == glyph).ok_or_else(unknown)? as u8
        );
    }
    let uneven = || {
        Problem::new(
            format!("this row has {} cells, but the width is {width}", row.len()),
            "make them agree",
        )
    };
    if row.len() == width { Ok(()) } else { Err((uneven(), width.min(row.len()))) }
}
