//! Moving AI maps and scenarios. Each line of a `.scen` file has a bucket, a map, the map's width
//! and height, the start's x and y, the target's x and y, and the shortest length. x is the column.

use std::collections::BTreeMap;
use std::sync::Arc;

use super::{numbered, whole};
use crate::maze::{
    Board, DiagonalCost, Document, Ends, Format, Frame, Grid, GridKeys, GuideSlot, Length, Looks,
    MAX_CELLS, Map, Maze, MoveKey, Origin, Place, RuleOptions, Spot, Symbol,
};
use crate::text::{Excerpt, Fallible, Problem, Problems, digest};

const OPEN: &str = ".GS";
const WALLS: &str = "@OTW";
const FORM: &str =
    "a scenario is: bucket, map, width, height, start x, start y, target x, target y, length";

/// A map that is followed by one scenario's line, as programs are given it.
pub(super) struct ScenarioFormat;

impl Format for ScenarioFormat {
    fn insists(&self, text: &str, _: &RuleOptions, _: bool) -> bool {
        text.split_whitespace().take(2).eq(["type", "octile"])
    }

    fn read(&self, text: &str, options: &RuleOptions) -> Result<Document, Problems> {
        let mut lines = filled_lines(text);
        let map = SharedMap::take(&mut lines, 1)?;
        let cause = "this is a Moving AI map, which has no start and no target";
        let (number, line) =
            lines.next().ok_or_else(|| Problem::new(cause, "name its .scen file instead"))?;
        let scenario = ScenarioLine::of(line).and_then(|line| line.on(&map));
        Ok(Document::of(scenario.map_err(|problem| problem.at(whole(number, line)))?.maze(options)))
    }
}

/// What a program is given: the map, and then a scenario's line with 0 for its length.
pub(crate) fn text(rows: &[String], start: Spot, target: Spot) -> String {
    let height = rows.len();
    let width = rows.first().map_or(0, String::len);
    let ends = format!("{}\t{}\t{}\t{}", start.column, start.row, target.column, target.row);
    let line = format!("0\tmaze.map\t{width}\t{height}\t{ends}\t0");
    format!("type octile\nheight {height}\nwidth {width}\nmap\n{}\n{line}\n", rows.join("\n"))
}

fn filled_lines(text: &str) -> impl Iterator<Item = (usize, &str)> {
    numbered(text)
        .filter(|(_, line)| !line.trim().is_empty() && !line.trim_start().starts_with("version"))
}

/// Each line of a `.scen` file, or what is wrong with it. `open` gives a map by its file's name and
/// the number of scenarios.
pub(crate) fn scenarios(
    text: &str,
    mut open: impl FnMut(&str, usize) -> Fallible<Arc<SharedMap>>,
) -> Fallible<Vec<Fallible<Scenario>>> {
    let count = filled_lines(text).count();
    let mut maps = BTreeMap::new();
    let mut all = Vec::new();
    for (number, text) in filled_lines(text) {
        let scenario = ScenarioLine::of(text).and_then(|line| {
            let name = line.map.rsplit(['/', '\\']).next().unwrap_or_default();
            line.on(&maps.entry(name).or_insert_with(|| open(name, count)).clone()?)
        });
        // What is wrong inside a map has a place of its own.
        all.push(scenario.map_err(|problem| {
            if problem.file.is_some() { problem } else { problem.at(whole(number, text)) }
        }));
    }
    match all.first() {
        None => Err(Problem::new("there is no scenario in this file", FORM)),
        Some(Err(problem)) if all.iter().all(Result::is_err) => Err(problem.clone()),
        _ => Ok(all),
    }
}

#[derive(Clone)]
pub(crate) struct Scenario {
    map: Arc<SharedMap>,
    ends: [Place; 2],
    published: Length,
    digits: u8,
}

impl Scenario {
    /// It has the rules of the benchmark. Of a course's keys only `require_path` applies.
    pub(crate) fn maze(&self, options: &RuleOptions) -> Maze {
        let Self { map, ends: [start, target], published, digits } = self.clone();
        let given =
            Arc::new(GridKeys { require_path: options.keys.require_path, ..GridKeys::default() });
        let keys = Arc::new(GridKeys {
            walls: Some(WALLS.to_owned()),
            open: Some(OPEN.to_owned()),
            ends: Some(Ends::Header),
            moves: Some(MoveKey::Count(8)),
            diagonal_cost: Some(DiagonalCost::Name("sqrt2".to_owned())),
            looks: Some(Looks { is_scenario: true, ..Looks::plain(&given) }),
            ..GridKeys::clone(&given)
        });
        let board = Arc::clone(&map.board);
        let origin = Origin::Scenario { map, published, digits };
        Grid { board, start, targets: vec![target], keys, origin }.maze().asking(options.asked)
    }

    /// Covers all that the maze is made of.
    pub(crate) fn digest(&self) -> String {
        digest([&self.map.digest, &format!("{:?}", self.ends)])
    }
}

/// One line, before its map is known.
struct ScenarioLine<'a> {
    map: &'a str,
    numbers: [i32; 6],
    length: &'a str,
}

impl<'a> ScenarioLine<'a> {
    fn of(line: &'a str) -> Fallible<Self> {
        let words: Vec<&str> = if line.trim().contains('\t') {
            line.trim().split('\t').map(str::trim).collect()
        } else {
            line.split_whitespace().collect()
        };
        let read = || {
            let [_, map, numbers @ .., length] = &words[..] else { return None };
            let numbers: Vec<i32> =
                numbers.iter().map(|number| number.parse().ok()).collect::<Option<_>>()?;
            length.parse::<f64>().ok()?;
            Some(Self { map, numbers: numbers.try_into().ok()?, length })
        };
        read().ok_or_else(|| Problem::new("this is not a scenario", FORM))
    }

    fn on(&self, map: &Arc<SharedMap>) -> Fallible<Scenario> {
        let [width, height, ends @ ..] = self.numbers;
        let Frame { rows, columns, .. } = map.board.frame;
        if width as usize != columns || height as usize != rows {
            let cause = format!(
                "this scenario is for a map {width} wide and {height} high, but the map is \
                 {columns} by {rows}"
            );
            return Err(Problem::new(cause, "use the map that the scenarios were made for"));
        }
        let ends = [map.end("start", ends[0], ends[1])?, map.end("target", ends[2], ends[3])?];
        // Lengths were published with √2 to a few digits, so only two are compared.
        let digits = self.length.split_once('.').map_or(0, |(_, digits)| digits.len().min(2) as u8);
        let published = self.length.parse().unwrap_or(0.0).into();
        Ok(Scenario { map: Arc::clone(map), ends, published, digits })
    }
}

/// A map, which all of its scenarios share.
pub(crate) struct SharedMap {
    board: Arc<Board>,
    pub(crate) rows: Map,
    pub(crate) digest: String,
    /// `None` if the map has too few scenarios to need one.
    pub(crate) guide: Option<GuideSlot>,
}

impl SharedMap {
    pub(crate) fn read(text: &str, scenarios: usize) -> Fallible<Arc<Self>> {
        Self::take(&mut filled_lines(text), scenarios)
    }

    /// Takes a map from the lines, and leaves those after it.
    fn take<'a>(
        lines: &mut impl Iterator<Item = (usize, &'a str)>,
        scenarios: usize,
    ) -> Fallible<Arc<Self>> {
        let frame = header(lines)?;
        let mut rows = Vec::new();
        let mut cells = Vec::new();
        for (number, line) in lines.take(frame.rows) {
            add_row(number, line.trim(), frame.columns, &mut cells)?;
            rows.push(line.trim().to_owned());
        }
        if rows.len() < frame.rows {
            let cause =
                format!("the height is {}, but the map ends after {} rows", frame.rows, rows.len());
            return Err(Problem::new(cause, "download it again"));
        }
        let symbol = |glyph: char| Symbol { glyph, cost: OPEN.contains(glyph).into() };
        let board =
            Board::new(frame, cells, OPEN.chars().chain(WALLS.chars()).map(symbol).collect());
        let guide = GuideSlot::for_map(frame, scenarios);
        Ok(Arc::new(Self {
            board: Arc::new(board),
            digest: digest(&rows),
            rows: Arc::new(rows),
            guide,
        }))
    }

    fn end(&self, name: &str, column: i32, row: i32) -> Fallible<Place> {
        let found = match self.board.frame.place(Spot { row, column }) {
            Some(place) if !self.board.is_wall(place) => return Ok(place),
            Some(place) => format!("is `{}`", self.board.glyph(place)),
            None => "is outside".to_owned(),
        };
        let cause =
            format!("the {name}, x {column} and y {row}, is no open cell of the map: it {found}");
        Err(Problem::new(
            cause,
            "correct or remove this line; x is the column and y the row, from 0",
        ))
    }
}

fn header<'a>(lines: &mut impl Iterator<Item = (usize, &'a str)>) -> Fallible<Frame> {
    let remedy = "a map begins with the lines `type octile`, `height N`, `width N` and `map`";
    let mut frame = Frame::new(0, 0);
    for (number, line) in lines {
        let wrong = || {
            Problem::new("this is not part of a Moving AI map's header", remedy)
                .at(whole(number, line))
        };
        match line.split_whitespace().collect::<Vec<_>>()[..] {
            ["type", "octile"] => {}
            ["height", rows] => frame.rows = rows.parse().map_err(|_| wrong())?,
            ["width", columns] => frame.columns = columns.parse().map_err(|_| wrong())?,
            ["map"] if (1..=MAX_CELLS).contains(&frame.rows.saturating_mul(frame.columns)) => {
                return Ok(frame);
            }
            ["map"] => break,
            _ => return Err(wrong()),
        }
    }
    Err(Problem::new(format!("the header gives no size from 1 to {MAX_CELLS} cells"), remedy))
}

fn add_row(number: usize, row: &str, width: usize, cells: &mut Vec<u8>) -> Fallible<()> {
    let at = |byte: usize| Excerpt::new(number, row, byte..byte + 1);
    for (byte, glyph) in row.char_indices() {
        let Some(index) = OPEN.chars().chain(WALLS.chars()).position(|known| known == glyph) else {
            let cause = format!("`{glyph}` is no cell of a Moving AI map");
            return Err(Problem::new(cause, format!("use one of {OPEN}{WALLS}")).at(at(byte)));
        };
        cells.push(index as u8);
    }
    if row.len() != width {
        let cause = format!("this row has {} cells, but the width is {width}", row.len());
        return Err(Problem::new(cause, "make them agree").at(at(width.min(row.len()))));
    }
    Ok(())
}
