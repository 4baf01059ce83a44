//! Puts the steps of reading together.

use std::sync::Arc;

use super::cells::Cutter;
use super::ends::Finder;
use super::header::Header;
use super::legend::Legend;
use super::lines::{self, Kind, Line, Parts};
use super::table::{self, MISSING, Table};
use crate::games::common::{
    DiagonalCost, Ends, GridKeys, Layout, Looks, Moves, ParsedMaze, RuleOptions,
};
use crate::games::grid::board::Board;
use crate::games::grid::model::{Grid, Source};
use crate::games::grid::terrain::{Symbol, Terrain};
use crate::games::grid::{map, moving_ai};
use crate::graph::{Place, STRAIGHT};
use crate::text::{Excerpt, Fallible, Problem, Problems, counted};

/// A grid, with what there is to know about its file.
struct Read {
    grid: Grid,
    titles: Vec<Excerpt>,
    lines: Vec<usize>,
    cutter: Cutter,
}

pub(in crate::games::grid) fn parse(
    text: &str,
    options: RuleOptions,
) -> Result<ParsedMaze, Problems> {
    let Read { grid, titles, lines, cutter } = read(text, options.keys)?;
    let find_column = Box::new(move |line: &str, column| {
        cutter.cut(line).nth(column).or(Some(line.len()..line.len()))
    });
    Ok(ParsedMaze {
        canonical: grid.to_text().into_bytes(),
        layout: Arc::new(grid),
        titles,
        lines,
        find_column,
    })
}

pub(in crate::games::grid) fn grid_of(text: &str, keys: &'static GridKeys) -> Option<Grid> {
    read(text, keys).ok().map(|read| read.grid)
}

fn read(text: &str, given: &'static GridKeys) -> Fallible<Read> {
    if map::is_map(text) {
        return Ok(Read {
            grid: moving_ai::parse(text, given)?,
            titles: Vec::new(),
            lines: Vec::new(),
            cutter: Cutter::Words,
        });
    }
    let mut parts = lines::divide(text, given)?;
    let (table, header) = tabulate(&mut parts, given)?;
    let legend = Legend::of(&table, given)?;
    let finder = Finder { table: &table, legend: &legend, header: &header };
    if given.ends.is_none() && !legend.is_marked() {
        header.refuse_unread(&parts)?;
    }
    let kind = finder.kind(given)?;
    let ends = finder.find(kind)?;
    let keys = spelled_out(&finder, kind, &ends, given, header.frame(&parts));
    let (lines, cutter) = (table.lines.iter().map(|line| line.number).collect(), table.cutter);
    Ok(Read {
        grid: build(table, &parts, ends, keys)?,
        titles: titles(&parts, &header),
        lines,
        cutter,
    })
}

fn tabulate<'a>(parts: &mut Parts<'a>, keys: &GridKeys) -> Fallible<(Table<'a>, Header)> {
    let cutter = Cutter::choose(parts, keys)?;
    let has_spaces = keys
        .open
        .as_ref()
        .map_or_else(|| table::has_spaces(parts, cutter), |open| open.contains(' '));
    let (width, is_unframed) = (table::width(parts, cutter), !parts.is_framed());
    if has_spaces && is_unframed {
        parts.widen(usize::MAX, |line| line.text.len() == width);
    }
    let header = Header::read(parts, keys, width, has_spaces && is_unframed)?;
    let columns = header.fit(parts, width, has_spaces)?;
    Ok((Table::new(parts.rows.clone(), cutter, columns)?, header))
}

/// The text above the maze, and the first line of any below it.
fn titles(parts: &Parts<'_>, header: &Header) -> Vec<Excerpt> {
    let is_text = |line: &&Line<'_>| line.kind != Kind::Blank && !header.has_line(line);
    parts
        .above
        .iter()
        .filter(is_text)
        .take(10)
        .chain(parts.below.iter().find(is_text))
        .map(Line::excerpt)
        .collect()
}

/// Every key, as this maze was read.
fn spelled_out(
    finder: &Finder<'_>,
    kind: Ends,
    (start, targets): &(Place, Vec<Place>),
    given: &'static GridKeys,
    frame: [String; 2],
) -> &'static GridKeys {
    let Finder { table, legend, header } = finder;
    let is_closed = |place: Place| {
        legend.walls.contains(table.at(place))
            || place == *start
            || targets.binary_search(&place).is_ok()
    };
    let is_walled_in = kind != Ends::Corners
        && table.rows().min(table.columns) >= 3
        && table.border().all(is_closed);
    let mark = |set: &String| Some(set.clone()).filter(|set| !set.is_empty());
    let read = GridKeys {
        walls: Some(legend.walls.clone()),
        open: Some(legend.open.clone()),
        start: mark(&legend.start),
        target: mark(&legend.target),
        ends: Some(kind),
        header: Some(header.fields.clone()),
        separator: Some(table.cutter.separator()),
        looks: Some(Looks {
            given,
            is_walled_in,
            has_several_targets: targets.len() > 1,
            is_scenario: false,
            frame,
        }),
        ..given.clone()
    };
    let usual = GridKeys {
        digit_costs: Some(false),
        moves: Some(Moves::Count(4)),
        diagonal_cost: Some(DiagonalCost::Number(1)),
        cut_corners: Some(false),
        wrap: Some(false),
        require_path: Some(true),
        ..GridKeys::default()
    };
    read.over(&usual).kept()
}

fn build(
    table: Table<'_>,
    parts: &Parts<'_>,
    ends: (Place, Vec<Place>),
    keys: &'static GridKeys,
) -> Fallible<Grid> {
    let symbols = table
        .glyphs
        .iter()
        .map(|glyph| symbol(*glyph, &table, keys))
        .collect::<Fallible<Vec<_>>>()?;
    let was_filled = table
        .glyphs
        .iter()
        .zip(&symbols)
        .any(|(glyph, symbol)| *glyph == MISSING && symbol.glyph != ' ');
    let pairs = teleports(&table, keys)?;
    let terrain = Terrain::new(table.columns, table.cells, symbols, &pairs);
    if keys.has_sqrt2()
        && terrain.places().map(|place| u64::from(terrain.cost(place))).sum::<u64>() >= STRAIGHT
    {
        return Err(Problem::new(
            format!(
                "with diagonals of √2, the costs of all cells must come to less than {STRAIGHT}"
            ),
            "lower the `costs`",
        ));
    }
    let text = clean_text(&terrain, parts, keys.separator.as_deref().unwrap_or_default());
    Ok(Grid::new(
        Arc::new(Board::new(terrain, keys)),
        ends,
        keys,
        Source::File(text.into(), was_filled),
    ))
}

fn symbol(glyph: char, table: &Table<'_>, keys: &GridKeys) -> Fallible<Symbol> {
    let [walls, open, start, target, teleports] = keys.sets().map(|(_, set)| set);
    let is_plain = [open, start, target, teleports].iter().any(|set| set.contains(glyph));
    let listed = keys.costs.as_ref().and_then(|costs| costs.get(&glyph.to_string())).copied();
    match listed.or(keys.cost_of(glyph).filter(|_| !is_plain)) {
        _ if glyph == MISSING => Ok(Symbol { glyph: filling(table, open)?, cost: 1 }),
        _ if walls.contains(glyph) => Ok(Symbol { glyph, cost: 0 }),
        Some(0) => Err(table.blame_glyph(
            glyph,
            Problem::new(
                "a cell cannot cost 0",
                "name `0` in `walls`, or in `open` to make it cost 1",
            ),
        )),
        cost => Ok(Symbol { glyph, cost: cost.unwrap_or(1) }),
    }
}

/// The open cell that short rows end in. An empty line is a row only of spaces, and a row of digits is never short.
fn filling(table: &Table<'_>, open: &str) -> Fallible<char> {
    let floor =
        open.chars().min_by_key(|glyph| *glyph != ' ').filter(|glyph| !glyph.is_ascii_digit());
    let short = || {
        table.blame_glyph(
            MISSING,
            Problem::new(
                format!(
                    "this row is shorter than the longest, which has {}",
                    counted(table.columns, "cell")
                ),
                "make all rows equally long",
            ),
        )
    };
    match table.lines.iter().find(|line| line.kind == Kind::Blank) {
        Some(line) if floor != Some(' ') => {
            let remedy =
                "remove it; if it is a row of open cells, add a space to `open` under [grid]";
            Err(Problem::new("an empty line stands between two rows", remedy).at(line.excerpt()))
        }
        _ => floor.ok_or_else(short),
    }
}

fn teleports(table: &Table<'_>, keys: &GridKeys) -> Fallible<Vec<(Place, Place)>> {
    let mut pairs = Vec::new();
    for glyph in table.glyphs.iter().filter(|glyph| keys.sets()[4].1.contains(**glyph)) {
        let places = table.find(&glyph.to_string());
        let [first, second] = places[..] else {
            let cause = format!("the teleport `{glyph}` stands {}", counted(places.len(), "time"));
            return Err(table.blame(
                places[places.len().min(3) - 1],
                Problem::new(cause, "write each teleport exactly twice"),
            ));
        };
        pairs.push((first, second));
    }
    Ok(pairs)
}

/// The file with all of its rows at full length.
fn clean_text(terrain: &Terrain, parts: &Parts<'_>, separator: &str) -> String {
    let lines = |lines: &[Line<'_>]| {
        lines.iter().flat_map(|line| [line.text.trim_end(), "\n"]).collect::<String>()
    };
    let mut text = lines(&parts.above).trim_start_matches('\n').to_owned();
    for place in terrain.places() {
        text.push(terrain.glyph(place));
        text +=
            if (place as usize + 1).is_multiple_of(terrain.columns()) { "\n" } else { separator };
    }
    let below = lines(&parts.below);
    if below.trim().is_empty() { text } else { text + below.trim_end() + "\n" }
}
