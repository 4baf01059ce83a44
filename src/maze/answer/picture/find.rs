//! Finds the grid where an output prints it again. It is known by its walls, whatever they are
//! drawn with.

use std::ops::Range;
use std::sync::LazyLock;

use regex::Regex;

use super::drawing;
use crate::maze::{Grid, Place};

/// The usual marks for a path, likeliest first.
pub(super) const MARKS: &str = "*+oO@•";
/// Of more pictures than this, the first are not looked at.
const MOST_PICTURES: usize = 3;
/// So many lines from the end of an output are searched, beyond those of one grid.
pub(super) const REACH: usize = 5_000;
/// The most characters before the first cell, and from one cell to the next, as in `['#', '#']`.
const MOST_OFFSET: usize = 5;
const MOST_PITCH: usize = 5;

pub(crate) struct Picture {
    pub(super) lines: Range<usize>,
    /// For each cell.
    pub(super) glyphs: Vec<char>,
    /// What walls are drawn with, if not with their own characters.
    wall: Option<char>,
    /// It has a 1 for each cell of the path, and a 0 for every other.
    pub(super) is_mask: bool,
}

impl Picture {
    pub(super) fn of_rooms(lines: Range<usize>, glyphs: Vec<char>) -> Self {
        Self { lines, glyphs, wall: None, is_mask: false }
    }

    pub(super) fn shows_wall(&self, grid: &Grid, place: Place) -> bool {
        grid.board.is_wall(place)
            && is_wall_glyph(self.glyphs[place as usize], grid.board.glyph(place), self.wall)
    }
}

fn is_wall_glyph(glyph: char, own: char, wall: Option<char>) -> bool {
    wall.map_or(glyph == own, |wall| glyph == wall) || ('─'..='╿').contains(&glyph)
}

/// Where the cells may stand in some lines.
#[derive(Clone, Copy)]
struct Overlay<'a> {
    grid: &'a Grid,
    lines: &'a [Vec<char>],
    offset: usize,
    pitch: usize,
}

/// The last few pictures, from the last to the first, and the output without any picture.
pub(crate) fn take_out_pictures(grid: &Grid, text: &str) -> (Vec<Picture>, String) {
    let mut lines: Vec<&str> = text.lines().collect();
    if grid.keys.is_thin() {
        let mut pictures = drawing::take_out(grid.board.frame, &mut lines);
        pictures.truncate(MOST_PICTURES);
        if !pictures.is_empty() {
            return (pictures, lines.join("\n"));
        }
    }
    let rows = grid.board.frame.rows;
    let (numbers, drawn) = without_frames(grid, &lines);
    let walls: Vec<Place> =
        grid.board.frame.places().filter(|place| grid.board.is_wall(*place)).collect();
    let sample: Vec<Place> = walls.iter().copied().step_by(walls.len() / 24 + 1).collect();
    let mut pictures = Vec::new();
    let mut end = drawn.len();
    while end >= rows {
        let at = |end: usize| best_picture(grid, &drawn[end.checked_sub(rows)?..end], &sample);
        // The lines below a small picture may fit by chance, together with its last rows.
        let above = || (1..rows.clamp(2, 5)).filter_map(|up| at(end.checked_sub(up)?));
        let is_best = |(score, _): &(usize, Picture)| above().all(|(other, _)| other <= *score);
        let Some((_, picture)) = at(end).filter(is_best) else {
            end -= 1;
            continue;
        };
        let own = numbers[end - rows]..lines.len().min(numbers[end - 1] + 1);
        for line in &mut lines[own.clone()] {
            *line = after_prompt(line).0;
        }
        // A prompt that is left on its first line heads it.
        let first =
            own.start + usize::from(lines.get(own.start).is_some_and(|line| !line.is_empty()));
        if pictures.len() < MOST_PICTURES {
            pictures.push(Picture { lines: first..own.end.max(first), ..picture });
        }
        end -= rows;
    }
    (pictures, lines.join("\n"))
}

/// The last lines and their numbers. A frame's bars become spaces and its rules are left out, where
/// it holds as many rows as the maze has.
fn without_frames(grid: &Grid, lines: &[&str]) -> (Vec<usize>, Vec<Vec<char>>) {
    const BARS: [char; 3] = ['|', '│', '║'];
    let is_barred = |line: &str| line.trim_start().starts_with(BARS) && line.ends_with(BARS);
    let is_a_rule = |line: &str| {
        let is_drawn = |glyph: char| " +-=_|".contains(glyph) || ('─'..='╿').contains(&glyph);
        let has_a_stroke = ["--", "-+-", "==", "__", "─", "═"].iter().any(|one| line.contains(one));
        has_a_stroke && line.chars().all(is_drawn)
    };
    let rows = grid.board.frame.rows;
    let first = lines.len().saturating_sub(2 * rows + REACH);
    let last: Vec<(usize, &str)> =
        (first..lines.len()).map(|at| (at, after_prompt(lines[at]).1.trim_end())).collect();
    let is_framing = |line: &str| is_barred(line) || is_a_rule(line);
    let mut kept: Vec<(usize, Vec<char>)> = Vec::new();
    for block in last.chunk_by(|a, b| is_framing(a.1) == is_framing(b.1)) {
        let inside = || block.iter().filter(|(_, line)| !is_a_rule(line));
        if is_framing(block[0].1) && inside().count() == rows && !grid.keys.has_meaning('|') {
            kept.extend(
                inside()
                    .map(|(at, line)| (*at, line.replace(BARS, " ").trim_end().chars().collect())),
            );
        } else {
            kept.extend(block.iter().map(|(at, line)| (*at, line.chars().collect())));
        }
    }
    // An editor may have dropped a last row of spaces.
    kept.push((lines.len(), Vec::new()));
    kept.into_iter().unzip()
}

/// A prompt has no line end, so the first row may follow it.
pub(crate) fn after_prompt(line: &str) -> (&str, &str) {
    static PROMPT: LazyLock<Regex> = pattern!(r"^.{0,80}[a-z]{3}[^:?]{0,30}[:?>] ?");
    line.split_at(if line.contains([':', '?', '>']) {
        PROMPT.find(line).map_or(0, |prompt| prompt.end())
    } else {
        0
    })
}

/// The picture in these lines that agrees with the maze in most cells, and in how many.
fn best_picture(grid: &Grid, lines: &[Vec<char>], walls: &[Place]) -> Option<(usize, Picture)> {
    let mut best: Option<(usize, Picture)> = None;
    for (pitch, offset) in
        (1..=MOST_PITCH).flat_map(|pitch| (0..=MOST_OFFSET).map(move |offset| (pitch, offset)))
    {
        let overlay = Overlay { grid, lines, offset, pitch };
        let room = offset + grid.board.frame.columns * pitch + 2;
        if lines[0].len() > room
            || lines[lines.len() - 1].len() > room
            || !overlay.shows_the_start()
        {
            continue;
        }
        let wall = overlay.wall_glyph(walls);
        let found = overlay
            .mask()
            .or_else(|| overlay.picture(wall, walls))
            .or_else(|| wall.and_then(|_| overlay.picture(None, walls)));
        let found = found.filter(|(score, _)| {
            best.as_ref().is_none_or(|(most, _)| score > most)
                && lines.iter().all(|line| line.len() <= room)
                && !overlay.cuts_words()
        });
        best = found.or(best);
    }
    best
}

impl Overlay<'_> {
    #[inline]
    fn at(&self, place: Place) -> char {
        let spot = self.grid.board.frame.spot(place);
        self.lines[spot.row as usize]
            .get(self.offset + spot.column as usize * self.pitch)
            .copied()
            .unwrap_or(' ')
    }

    fn shows_the_start(&self) -> bool {
        self.at(self.grid.start) != ' ' || !self.grid.board.glyph(self.grid.start).is_alphabetic()
    }

    /// A word that reaches beyond the cells shows that these lines are prose, which a tiny maze can
    /// fit by chance.
    fn cuts_words(&self) -> bool {
        let end = self.offset + self.grid.board.frame.columns * self.pitch;
        let is_a_cell = |at: usize| {
            (self.offset..end).contains(&at) && (at - self.offset).is_multiple_of(self.pitch)
        };
        let is_cut = |(at, pair): (usize, &[char])| {
            pair.iter().all(|glyph| glyph.is_alphabetic()) && !(is_a_cell(at) && is_a_cell(at + 1))
        };
        self.lines.iter().any(|line| line.windows(2).enumerate().any(is_cut))
    }

    fn glyphs(&self) -> Vec<char> {
        self.grid.board.frame.places().map(|place| self.at(place)).collect()
    }

    /// What most of these walls are drawn with, unless that is their own character.
    fn wall_glyph(&self, walls: &[Place]) -> Option<char> {
        let others: Vec<char> = walls
            .iter()
            .filter(|wall| self.at(**wall) != self.grid.board.glyph(**wall))
            .map(|wall| self.at(*wall))
            .collect();
        let count = |glyph: &char| walls.iter().filter(|wall| self.at(**wall) == *glyph).count();
        others
            .first()
            .into_iter()
            .chain(others.get(others.len() / 2))
            .chain(others.last())
            .copied()
            .find(|glyph| *glyph != ' ' && 2 * count(glyph) > walls.len())
    }

    fn mask(&self) -> Option<(usize, Picture)> {
        let grid = self.grid;
        let has_ends =
            self.at(grid.start) == '1' && grid.targets.iter().any(|target| self.at(*target) == '1');
        let is_mask = has_ends
            && grid.board.frame.size() >= 4
            && grid.board.frame.places().all(|place| matches!(self.at(place), '0' | '1'));
        is_mask.then(|| {
            (
                grid.board.frame.size(),
                Picture { lines: 0..0, glyphs: self.glyphs(), wall: Some('0'), is_mask },
            )
        })
    }

    /// A few walls that are drawn with a letter or a digit may be directions or cells that fit by
    /// chance, unless the ends stand where they should.
    fn may_be_text(&self, wall: Option<char>, matched: usize) -> bool {
        let is_shown = |end: &Place| self.at(*end) == self.grid.board.glyph(*end);
        wall.is_some_and(char::is_alphanumeric)
            && (matched < 8 || self.lines.len() < 3)
            && !(is_shown(&self.grid.start) && self.grid.targets.iter().any(is_shown))
    }

    /// No wall may be missing and none may be added. Most of the rest must be walls, marks or the
    /// maze's own characters.
    fn picture(&self, wall: Option<char>, sample: &[Place]) -> Option<(usize, Picture)> {
        let board = &self.grid.board;
        if sample.iter().any(|place| self.at(*place) == ' ') {
            return None;
        }
        let [mut walls, mut matched, mut agreeing, mut drawn] = [0; 4];
        let is_any_wall = |glyph: char| {
            wall.map_or_else(
                || board.symbols.iter().any(|symbol| symbol.cost == 0 && symbol.glyph == glyph),
                |wall| glyph == wall,
            )
        };
        for place in board.frame.places() {
            let glyph = self.at(place);
            let own = board.glyph(place);
            let is_wall = board.is_wall(place);
            if is_wall && glyph == ' ' || !is_wall && !self.grid.is_end(place) && is_any_wall(glyph)
            {
                return None;
            }
            let is_matched = is_wall && is_wall_glyph(glyph, own, wall);
            walls += usize::from(is_wall);
            matched += usize::from(is_matched);
            drawn += usize::from(glyph != ' ');
            let is_usual = MARKS.contains(glyph) || !is_wall && ".·░".contains(glyph);
            agreeing += usize::from(is_matched || glyph != ' ' && glyph == own || is_usual);
        }
        let has_target = self.grid.targets.iter().any(|target| self.at(*target) != ' ');
        let is_sure = matched >= 3 && 5 * matched >= 3 * walls
            || 2 * agreeing > drawn && drawn >= 2 && has_target;
        (is_sure && !self.may_be_text(wall, matched)).then(|| {
            (
                agreeing + matched,
                Picture { lines: 0..0, glyphs: self.glyphs(), wall, is_mask: false },
            )
        })
    }
}
