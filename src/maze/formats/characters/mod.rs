//! A grid of one character a cell. Each step uses the course's keys where they are set, and
//! otherwise what the file shows. Where it shows two readings, the error names the keys that
//! decide.

mod cells;
mod claim;
mod ends;
mod glyphs;
mod header;
mod legend;
mod lines;
pub(crate) mod reading;
mod refusals;

use std::collections::BTreeMap;
use std::sync::Arc;

use super::{numbered, whole};
use crate::maze::{
    Board, DiagonalCost, Document, Ends, Format, Frame, Grid, GridKeys, Looks, MoveKey, Origin,
    Place, RuleOptions, Symbol,
};
use crate::text::{Excerpt, Fallible, Problem, Problems, counted};
use cells::Cutter;
use ends::EndFinder;
use glyphs::{Glyphs, MISSING};
use header::Header;
use legend::Legend;
use lines::{LineKind, Parts, TextLine};

const DESCRIPTION: &str = "a grid is rows of characters such as #, ., S and E";

pub(super) struct CharacterFormat;

impl Format for CharacterFormat {
    fn description(&self) -> Option<&'static str> {
        Some(DESCRIPTION)
    }

    fn read(&self, text: &str, options: &RuleOptions) -> Result<Document, Problems> {
        // A course that draws its walls as lines may have mazes of characters too.
        if options.keys.is_thin() {
            let is_a_wall = |glyph: char| glyph == '|' || legend::is_box_drawing(glyph);
            if let Some((number, line)) = numbered(text).find(|(_, line)| line.contains(is_a_wall))
            {
                let cause = "`layout` asks for thin walls, and these are not drawn as it needs";
                let remedy = "draw them with + - and |, and put any marks inside the rooms";
                return Err(Problem::new(cause, remedy).at(whole(number, line)).into());
            }
            let keys = GridKeys { layout: None, ..GridKeys::clone(&options.keys) };
            return Ok(read(text, &keys.into())?);
        }
        Ok(read(text, &options.keys)?)
    }

    fn insists(&self, text: &str, options: &RuleOptions, is_claimed: bool) -> bool {
        claim::insists(text, &options.keys, is_claimed)
    }
}

pub(super) fn read(text: &str, given: &Arc<GridKeys>) -> Fallible<Document> {
    let mut parts = lines::divide(text, given)?;
    let (table, header) = tabulate(&mut parts, given)?;
    parts.refuse_lost_rows(given, |line| header.has_line(line))?;
    let legend = Legend::of(&table, given)?;
    let finder = EndFinder { table: &table, legend: &legend, header: &header };
    if given.ends.is_none() && !legend.is_marked() {
        header.refuse_unread(&parts)?;
    }
    let kind = finder.kind(given)?;
    let (start, targets) = finder.find(kind)?;
    refusals::check_targets(&finder, kind, &targets, given)?;
    refusals::check_matrix(&table, given)?;
    let looks = Looks {
        is_walled_in: kind != Ends::Corners && finder.is_walled_in(start, &targets),
        is_entered_from_the_left: start > 0 && table.frame().spot(start).column == 0,
        has_several_targets: targets.len() > 1,
        surroundings: header.surroundings(&parts),
        has_final_newline: text.trim_end_matches([' ', '\t']).ends_with('\n'),
        ..Looks::plain(given)
    };
    let keys = Arc::new(spelled_out(&finder, kind, &looks));
    let lines = table.lines.iter().map(|line| line.number).collect();
    let cutter = table.cutter;
    let find_column = Box::new(move |line: &str, column| {
        cutter.cut(line).nth(column).or(Some(line.len()..line.len()))
    });
    let was_filled = table.glyphs.contains(&MISSING) && !keys.open().contains(' ');
    let board = Arc::new(board(table, &keys)?);
    let text = looks.ended(clean_text(&board, &parts, &keys)).into();
    let grid = Grid { board, start, targets, keys, origin: Origin::File { text, was_filled } };
    refusals::check_limits(&grid)?;
    Ok(Document {
        titles: titles(&parts, &header),
        lines,
        find_column,
        ..Document::of(grid.maze())
    })
}

/// A line of as many spaces as the rows have cells, beside rows that write no open cell otherwise.
fn has_a_row_of_spaces(parts: &Parts<'_>, width: usize) -> bool {
    let beside = [parts.above.last(), parts.below.first()];
    let is_open = |glyph: char| glyph != ' ' && legend::OPEN.contains(glyph);
    beside.into_iter().flatten().any(|line| line.text == " ".repeat(width))
        && !parts.rows.iter().any(|line| line.text.contains(is_open))
}

fn tabulate<'a>(parts: &mut Parts<'a>, keys: &GridKeys) -> Fallible<(Glyphs<'a>, Header)> {
    let cutter = Cutter::choose(parts, keys)?;
    let width = glyphs::width(parts, cutter);
    let has_spaces = match &keys.open {
        Some(open) => open.contains(' '),
        None => glyphs::has_spaces(parts, cutter) || has_a_row_of_spaces(parts, width),
    };
    let is_unframed = !parts.is_framed();
    if has_spaces && is_unframed {
        parts.widen(usize::MAX, |line| line.text.len() == width);
    }
    let header = Header::read(parts, keys, width, has_spaces && is_unframed)?;
    let columns = header.fit(parts, width, has_spaces)?;
    Ok((Glyphs::new(parts.rows.clone(), cutter, columns)?, header))
}

/// The text above the maze, and the first line of any below it.
fn titles(parts: &Parts<'_>, header: &Header) -> Vec<Excerpt> {
    let is_text = |line: &&TextLine<'_>| line.kind != LineKind::Blank && !header.has_line(line);
    parts
        .above
        .iter()
        .filter(is_text)
        .take(10)
        .chain(parts.below.iter().find(is_text))
        .map(TextLine::excerpt)
        .collect()
}

/// Every key, as this maze was read.
fn spelled_out(finder: &EndFinder, kind: Ends, looks: &Looks) -> GridKeys {
    let EndFinder { table, legend, header } = finder;
    let mark = |set: &String| Some(set.clone()).filter(|set| !set.is_empty());
    let read = GridKeys {
        walls: Some(legend.walls.clone()),
        open: Some(legend.open.clone()),
        start: mark(&legend.start),
        target: mark(&legend.target),
        ends: Some(kind),
        header: Some(header.fields.clone()),
        separator: Some(table.cutter.separator()),
        looks: Some(looks.clone()),
        ..GridKeys::clone(&looks.given)
    };
    let usual = GridKeys {
        digit_costs: Some(false),
        moves: Some(MoveKey::Count(4)),
        diagonal_cost: Some(DiagonalCost::Number(1)),
        cut_corners: Some(false),
        wrap: Some(false),
        require_path: Some(true),
        ..GridKeys::default()
    };
    read.over(&usual)
}

fn board(table: Glyphs, keys: &GridKeys) -> Fallible<Board> {
    let symbols = table
        .glyphs
        .iter()
        .map(|glyph| symbol(*glyph, &table, keys))
        .collect::<Fallible<Vec<_>>>()?;
    let twins = twins(&table, keys)?;
    let frame = Frame { wraps: keys.wrap == Some(true), ..table.frame() };
    let mut board = Board::new(frame, table.cells, symbols);
    board.twins = twins;
    Ok(board)
}

fn symbol(glyph: char, table: &Glyphs<'_>, keys: &GridKeys) -> Fallible<Symbol> {
    // A digit that a key names has no cost by `digit_costs`.
    let is_listed = keys.costs.as_ref().is_some_and(|costs| costs.contains_key(&glyph.to_string()));
    let cost = if is_listed || !keys.names(glyph) { keys.cost_of(glyph) } else { None };
    match cost {
        _ if glyph == MISSING => Ok(Symbol { glyph: filling(table, keys.open())?, cost: 1 }),
        _ if keys.walls().contains(glyph) => Ok(Symbol { glyph, cost: 0 }),
        Some(0) => Err(table.blame_glyph(
            glyph,
            "a cell cannot cost 0",
            "name `0` in `walls`, or in `open` to make it cost 1",
        )),
        cost => Ok(Symbol { glyph, cost: cost.unwrap_or(1) }),
    }
}

/// The open cell that short rows end in. An empty line is a row only of spaces, and a row of digits
/// is never short.
fn filling(table: &Glyphs<'_>, open: &str) -> Fallible<char> {
    let floor =
        open.chars().min_by_key(|glyph| *glyph != ' ').filter(|glyph| !glyph.is_ascii_digit());
    let short = || {
        table.blame_glyph(
            MISSING,
            format!(
                "this row is shorter than the longest, which has {}",
                counted(table.columns, "cell")
            ),
            "make all rows equally long",
        )
    };
    match table.lines.iter().find(|line| line.kind == LineKind::Blank) {
        Some(line) if floor != Some(' ') => {
            let remedy =
                "remove it; if it is a row of open cells, add a space to `open` under [grid]";
            Err(Problem::new("an empty line stands between two rows", remedy).at(line.excerpt()))
        }
        _ => floor.ok_or_else(short),
    }
}

fn twins(table: &Glyphs, keys: &GridKeys) -> Fallible<BTreeMap<Place, Place>> {
    let mut pairs = BTreeMap::new();
    for glyph in table.glyphs.iter().filter(|glyph| keys.teleports().contains(**glyph)) {
        let places = table.find(&glyph.to_string());
        let [first, second] = places[..] else {
            let cause = format!("the teleport `{glyph}` stands {}", counted(places.len(), "time"));
            return Err(table.blame(
                places[places.len().min(3) - 1],
                cause,
                "write each teleport exactly twice",
            ));
        };
        pairs.extend([(first, second), (second, first)]);
    }
    Ok(pairs)
}

/// The file with all of its rows at full length.
fn clean_text(board: &Board, parts: &Parts, keys: &GridKeys) -> String {
    let lines = |lines: &[TextLine<'_>]| {
        lines.iter().flat_map(|line| [line.text.trim_end(), "\n"]).collect::<String>()
    };
    let mut text = lines(&parts.above).trim_start_matches('\n').to_owned();
    let columns = board.frame.columns;
    for first in board.frame.places().step_by(columns) {
        text += &keys.row_text((first..first + columns as Place).map(|place| board.glyph(place)));
        text.push('\n');
    }
    let below = lines(&parts.below);
    if below.trim().is_empty() { text } else { text + below.trim_end() + "\n" }
}
