//! Rooms with thin walls between them: drawn with `+--+` and `|`, or as a hex digit for each room.
//! What stands in the rooms is read as any grid's cells are.

use std::sync::Arc;

use super::{characters, numbered, whole};
use crate::maze::rules::thin_walls::is_walled;
use crate::maze::{
    Direction, Document, Drawing, Ends, Format, Frame, Grid, GridKeys, Looks, Origin, Place,
    RuleOptions, Spot,
};
use crate::text::{Fallible, Problem, Problems};

/// Stands for an empty room.
const EMPTY: char = '·';
const DIGITS: &str = "0123456789abcdefABCDEF";
const USUAL_BITS: [Direction; 4] =
    [Direction::Up, Direction::Right, Direction::Down, Direction::Left];

pub(super) struct ThinFormat;

impl Format for ThinFormat {
    fn hint(&self, text: &str) -> Option<&'static str> {
        let is_a_digit = |glyph: char| DIGITS.contains(glyph) || glyph.is_whitespace();
        (text.contains(char::is_alphabetic) && text.chars().all(is_a_digit))
            .then_some("if each digit gives a room's walls, set layout = \"codes\" under [grid]")
    }

    fn insists(&self, text: &str, options: &RuleOptions, _: bool) -> bool {
        let is_drawn = || text.lines().take(200).filter(|line| is_posts(line)).nth(1).is_some();
        match options.keys.layout {
            Some(Drawing::Codes) => true,
            Some(Drawing::Lines) => is_drawn(),
            Some(Drawing::Characters) => false,
            None => options.keys.walls.is_none() && is_drawn(),
        }
    }

    fn read(&self, text: &str, options: &RuleOptions) -> Result<Document, Problems> {
        let given = &options.keys;
        if given.is_thin()
            && (given.offsets().iter().any(|offset| Direction::of_offset(*offset).is_none())
                || given.wrap == Some(true))
        {
            let cause =
                "between thin walls, a move goes up, down, left or right, and never round the edge";
            return Err(Problem::new(cause, "remove `moves` and `wrap` under [grid]").into());
        }
        let (document, walls) = match given.layout {
            Some(Drawing::Lines) => read_lines(text, given)?,
            Some(Drawing::Codes) => read_codes(text, given)?,
            _ => {
                let cause = "in a drawing with + and -, a step may go from room to room or from \
                             character to character";
                let remedy = "set `layout` to \"lines\" or to \"characters\" under [grid]";
                let first = numbered(text).find(|(_, line)| is_posts(line)).unwrap_or_default();
                return Err(Problem::new(cause, remedy).at(whole(first.0, first.1)).into());
            }
        };
        Ok(with_walls(document, &walls, given)?)
    }
}

/// Whether it is a line such as `+--+  +`.
fn is_posts(line: &str) -> bool {
    let line = line.trim();
    line.len() > 2
        && line.starts_with('+')
        && line.ends_with('+')
        && line.chars().all(|glyph| "+- ".contains(glyph))
}

/// What a file says about its walls.
struct Walling {
    /// The [`Direction::bit`]s of each room's walls.
    sides: Vec<u8>,
    /// The file and how it looks, where they are not those of the rooms alone.
    drawing: Option<(String, Looks)>,
}

/// The keys by which the rooms alone are read.
fn keys_of_rooms(given: &GridKeys, open: String) -> GridKeys {
    let ends = given.ends.map(|ends| if ends == Ends::Gaps { Ends::Corners } else { ends });
    GridKeys { walls: Some(String::new()), open: Some(open), ends, ..given.clone() }
}

fn read_codes(text: &str, given: &GridKeys) -> Fallible<(Document, Walling)> {
    let document = characters::read(text, &keys_of_rooms(given, DIGITS.to_owned()).into())?;
    let frame = document.maze.frame();
    let bits = given.code_bits.as_deref().unwrap_or(&USUAL_BITS);
    let mut sides = Vec::new();
    for room in frame.places() {
        let code =
            document.maze.layout().grid().and_then(|grid| grid.board.glyph(room).to_digit(16));
        let problem = |cause: String, remedy| Problem {
            excerpt: document.locate_in(text, room).map(Box::new),
            ..Problem::new(cause, remedy)
        };
        let code = code.ok_or_else(|| problem("this is no hex digit".to_owned(), "correct it"))?;
        let set = bits.iter().enumerate().filter(|(bit, _)| code >> bit & 1 == 1);
        sides.push(set.map(|(_, way)| way.bit()).sum::<u8>());
        for (way, back) in [(Direction::Left, Direction::Right), (Direction::Up, Direction::Down)] {
            if let Some(other) = frame.beside(room, way.offset())
                && (sides[room as usize] & way.bit() == 0)
                    != (sides[other as usize] & back.bit() == 0)
            {
                let [other, room] = [other, room].map(|place| frame.spot(place));
                let cause =
                    format!("the codes of {other} and {room} disagree about the wall between them");
                return Err(problem(
                    cause,
                    "correct one, or the order of `code_bits` under [grid]",
                ));
            }
        }
    }
    Ok((document, Walling { sides, drawing: None }))
}

/// The lines of a drawing, each with its number, and without their indent.
struct Drawn {
    lines: Vec<(usize, Vec<char>)>,
    /// From one post to the next.
    pitch: usize,
    frame: Frame,
}

impl Drawn {
    fn of(text: &str) -> Fallible<Self> {
        let mut lines: Vec<_> = numbered(text).skip_while(|(_, line)| !is_posts(line)).collect();
        let last = lines.iter().rposition(|(_, line)| line.contains(['+', '|'])).unwrap_or(0);
        lines.truncate(last + 1);
        if lines.len() > 4 && lines.iter().skip(1).step_by(2).all(|(_, line)| line.is_empty()) {
            lines.retain(|(_, line)| !line.is_empty());
        }
        let indent = lines[0].1.len() - lines[0].1.trim_start().len();
        let top = lines[0].1.trim();
        let pitch = (1 + top[1..].find('+').unwrap_or(0)).max(2);
        let frame = Frame::new(lines.len() / 2, (top.len() - 1) / pitch);
        for (index, (number, line)) in lines.iter().enumerate() {
            let is_right = |(at, glyph): (usize, char)| match at.checked_sub(indent) {
                None => glyph.is_whitespace(),
                Some(at) if at > frame.columns * pitch => false,
                Some(at) if index % 2 == 0 => {
                    if at % pitch == 0 { "+- |" } else { "- " }.contains(glyph)
                }
                Some(at) => {
                    if at % pitch == 0 {
                        "| ".contains(glyph)
                    } else {
                        !"+-|".contains(glyph)
                    }
                }
            };
            let is_cut_short = index == lines.len() - 1 && index % 2 == 1;
            if is_cut_short || !line.trim_end().chars().enumerate().all(is_right) {
                let remedy =
                    "lines of + and - take turns with lines of rooms, and each | stands below a +";
                return Err(Problem::new("this line does not fit the drawing", remedy)
                    .at(whole(*number, line)));
            }
        }
        let lines =
            lines.iter().map(|(number, line)| (*number, line.chars().skip(indent).collect()));
        Ok(Self { lines: lines.collect(), pitch, frame })
    }

    /// The character in a room, and the bits of its walls.
    fn room(&self, Spot { row, column }: Spot) -> Fallible<(char, u8)> {
        let left = column as usize * self.pitch;
        let line = |below: usize| &self.lines[2 * row as usize + below];
        let at = |below: usize, at: usize| line(below).1.get(at).copied().unwrap_or(' ');
        let inside = |below| (left + 1..left + self.pitch).map(move |column| at(below, column));
        let blame = |below, cause| {
            Problem::new(cause, "correct it")
                .at(whole(line(below).0, &String::from_iter(&line(below).1)))
        };
        if let Some(broken) = [0, 2]
            .into_iter()
            .find(|below| inside(*below).any(|glyph| glyph != at(*below, left + 1)))
        {
            return Err(blame(
                broken,
                format!("the wall at room ({row}, {column}) is drawn only in part"),
            ));
        }
        let mut marks = inside(1).filter(|glyph| *glyph != ' ');
        let glyph = marks.next().unwrap_or(EMPTY);
        if marks.any(|other| other != glyph) {
            return Err(blame(
                1,
                format!("the room ({row}, {column}) holds more than one character"),
            ));
        }
        let walls = [at(1, left + self.pitch), at(2, left + 1), at(1, left), at(0, left + 1)];
        let shut = Direction::ALL.into_iter().zip(walls).filter(|(_, glyph)| *glyph != ' ');
        Ok((glyph, shut.map(|(way, _)| way.bit()).sum()))
    }
}

fn read_lines(text: &str, given: &Arc<GridKeys>) -> Fallible<(Document, Walling)> {
    let drawn = Drawn::of(text)?;
    let (glyphs, sides): (Vec<char>, Vec<u8>) = drawn
        .frame
        .places()
        .map(|room| drawn.room(drawn.frame.spot(room)))
        .collect::<Fallible<_>>()?;
    let rooms: String = glyphs
        .chunks(drawn.frame.columns.max(1))
        .map(|row| String::from_iter(row) + "\n")
        .collect();
    let plain = keys_of_rooms(given, format!("{EMPTY}{}", given.open().replace(EMPTY, "")));
    let keys = GridKeys { header: Some(Vec::new()), separator: Some(String::new()), ..plain };
    let line_of = |row: usize| drawn.lines.get(2 * row + 1).map_or(1, |(number, _)| *number);
    let document = characters::read(&rooms, &keys.into()).map_err(|problem| {
        let number = line_of(problem.excerpt.as_ref().map_or(0, |at| at.line - 1));
        problem.at(whole(number, text.lines().nth(number - 1).unwrap_or_default()))
    })?;
    let above: String =
        text.lines().take(drawn.lines[0].0 - 1).map(|line| format!("{line}\n")).collect();
    let looks = Looks {
        surroundings: [above, String::new()],
        has_final_newline: text.ends_with('\n'),
        room_width: drawn.pitch - 1,
        ..Looks::plain(given)
    };
    let lines = (0..drawn.frame.rows).map(line_of).collect();
    let walling = Walling { sides, drawing: Some((text.to_owned(), looks)) };
    Ok((Document { lines, ..Document::of(document.maze) }, walling))
}

/// Where nothing else gives the ends, two gaps in the border do.
fn with_walls(document: Document, walling: &Walling, given: &Arc<GridKeys>) -> Fallible<Document> {
    let Some(mut grid) = document.maze.layout().grid().cloned() else { return Ok(document) };
    let frame = grid.board.frame;
    let mut keys = GridKeys::clone(&grid.keys);
    let is_a_gap = |room: &Place| {
        Direction::ALL.iter().any(|way| {
            frame.beside(*room, way.offset()).is_none()
                && walling.sides[*room as usize] & way.bit() == 0
        })
    };
    let mut ends: Vec<Place> = frame.border().filter(is_a_gap).collect();
    if given.ends == Some(Ends::Gaps)
        || given.ends.is_none() && keys.ends == Some(Ends::Corners) && ends.len() == 2
    {
        ends.sort_by_key(|room| frame.spot(*room).row > 0 && frame.spot(*room).column > 0);
        ends.splice(
            0..0,
            frame.places().find(|room| keys.start().contains(grid.board.glyph(*room))),
        );
        let [start, target] = ends[..] else {
            return Err(Problem::new(
                "`ends` is \"gaps\", and they do not give two ends",
                "leave two gaps in the border, or one beside a marked start",
            ));
        };
        grid.start = start;
        grid.targets = vec![target];
        keys.ends = Some(Ends::Gaps);
    }
    if let Some((text, looks)) = &walling.drawing {
        grid.origin = Origin::File { text: text.as_str().into(), was_filled: false };
        keys.looks = Some(Looks { has_several_targets: grid.targets.len() > 1, ..looks.clone() });
    }
    keys.looks = keys.looks.map(|looks| Looks { given: Arc::clone(given), ..looks });
    Arc::make_mut(&mut grid.board).edges = walling.sides.clone();
    Ok(Document { maze: Grid { keys: keys.into(), ..grid }.maze(), ..document })
}

/// The rows of a maze's file, given those of its rooms. The border is open above and below `gaps`.
pub(crate) fn rows(
    rooms: &[Vec<char>],
    edges: &[u8],
    gaps: &[Place],
    keys: &GridKeys,
) -> Vec<String> {
    let frame = Frame::new(rooms.len(), rooms[0].len());
    let is_shut = |room: Place, way: Direction| {
        let gap = if way == Direction::Up {
            gaps.first()
        } else if way == Direction::Down {
            gaps.last()
        } else {
            None
        };
        is_walled(frame, edges, room, way)
            && !(gap == Some(&room) && frame.beside(room, way.offset()).is_none())
    };
    if keys.layout == Some(Drawing::Codes) {
        coded_rows(frame, is_shut, keys)
    } else {
        drawn_rows(rooms, frame, is_shut, keys)
    }
}

fn rooms_of_row(frame: Frame, row: usize) -> impl Iterator<Item = Place> + Clone {
    (row * frame.columns..(row + 1) * frame.columns).map(|room| room as Place)
}

fn coded_rows(
    frame: Frame,
    is_shut: impl Fn(Place, Direction) -> bool,
    keys: &GridKeys,
) -> Vec<String> {
    let bits = || keys.code_bits.as_deref().unwrap_or(&USUAL_BITS).iter().enumerate();
    let code = |room| {
        let value: usize = bits().map(|(bit, way)| usize::from(is_shut(room, *way)) << bit).sum();
        DIGITS.as_bytes()[value] as char
    };
    (0..frame.rows).map(|row| keys.row_text(rooms_of_row(frame, row).map(code))).collect()
}

fn drawn_rows(
    rooms: &[Vec<char>],
    frame: Frame,
    is_shut: impl Fn(Place, Direction) -> bool,
    keys: &GridKeys,
) -> Vec<String> {
    let width = keys.looks.as_ref().map_or(2, |looks| looks.room_width);
    let posts = |row, way| {
        rooms_of_row(frame, row).fold("+".to_owned(), |line, room| {
            line + &(if is_shut(room, way) { "-" } else { " " }).repeat(width) + "+"
        })
    };
    let mut lines = vec![posts(0, Direction::Up)];
    for (row, glyphs) in rooms.iter().enumerate() {
        let mut line = "|".to_owned();
        for (room, &glyph) in rooms_of_row(frame, row).zip(glyphs) {
            line += &format!("{:^width$}", if glyph == keys.floor() { ' ' } else { glyph });
            line.push(if is_shut(room, Direction::Right) { '|' } else { ' ' });
        }
        lines.extend([line, posts(row, Direction::Down)]);
    }
    lines
}
