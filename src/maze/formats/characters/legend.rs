//! Decides what each character means.

use super::glyphs::{Glyphs, MISSING};
use crate::maze::{Ends, GridKeys};
use crate::text::{Fallible, Problem, listed};

const WALLS: &str = "#%X█@*x▓■1";
pub(super) const OPEN: &str = " .0_-Oo·░";
/// A start, and the targets that go with it.
const MARKS: [(char, &str); 4] = [('S', "EGTF"), ('s', "egtf"), ('A', "B"), ('P', "EGTF")];

#[derive(Default)]
pub(super) struct Legend {
    pub(super) walls: String,
    pub(super) open: String,
    pub(super) start: String,
    pub(super) target: String,
}

fn named(glyph: char) -> String {
    match glyph {
        ' ' => "a space".to_owned(),
        '\t' => "a tab".to_owned(),
        _ => format!("`{glyph}`"),
    }
}

pub(super) fn is_box_drawing(glyph: char) -> bool {
    ('─'..='╿').contains(&glyph)
}

impl Legend {
    pub(super) fn of(table: &Glyphs<'_>, keys: &GridKeys) -> Fallible<Self> {
        let mut free: Vec<char> = table
            .glyphs
            .iter()
            .copied()
            .filter(|glyph| *glyph != MISSING && !keys.has_meaning(*glyph))
            .collect();
        free.sort_unstable();
        let [walls, open, start, target] =
            [keys.walls(), keys.open(), keys.start(), keys.target()].map(str::to_owned);
        let mut legend = Self { walls, open, start, target };
        legend.find_marks(table, keys, &mut free)?;
        if !legend.take_two_symbols(table, keys, &free)? {
            legend.find_ground(table, keys, &free)?;
            legend.check_digits(table, keys)?;
        }
        legend.fill_in(table, keys);
        Ok(legend)
    }

    pub(super) fn is_marked(&self) -> bool {
        !self.start.is_empty() || !self.target.is_empty()
    }

    fn find_marks(
        &mut self,
        table: &Glyphs<'_>,
        keys: &GridKeys,
        free: &mut Vec<char>,
    ) -> Fallible<()> {
        if keys.start.is_none() {
            self.start.extend(MARKS.iter().map(|mark| mark.0).find(|start| free.contains(start)));
        }
        let is_pacman = self.start == "P" && table.glyphs.contains(&'%');
        let usual = MARKS.iter().find(|mark| self.start.contains(mark.0)).unwrap_or(&MARKS[0]).1;
        if keys.target.is_none() {
            self.target = if is_pacman { "." } else { usual }
                .chars()
                .filter(|target| free.contains(target))
                .collect();
            if let Some(second) = self.target.chars().nth(1) {
                let choices: Vec<String> = self.target.chars().map(named).collect();
                let cause = format!("the target may be {}", choices.join(" or "));
                return Err(table.blame_glyph(
                    second,
                    cause,
                    "set `target` under [grid]; it may hold several characters",
                ));
            }
        }
        free.retain(|glyph| !self.start.contains(*glyph) && !self.target.contains(*glyph));
        Ok(())
    }

    /// From corner to corner, the symbol in both corners is the open one. Says whether that settles
    /// it.
    fn take_two_symbols(
        &mut self,
        table: &Glyphs<'_>,
        keys: &GridKeys,
        free: &[char],
    ) -> Fallible<bool> {
        let [corner, other] = [0, table.last()]
            .map(|place| table.at(place))
            .map(|glyph| if glyph == MISSING { ' ' } else { glyph });
        let is_unset = keys.walls.is_none()
            && keys.open.is_none()
            && !self.is_marked()
            && matches!(keys.ends, None | Some(Ends::Corners));
        let wall: Vec<char> = free.iter().copied().filter(|glyph| *glyph != corner).collect();
        let is_surely_a_wall =
            WALLS.contains(corner) && corner != '1' || corner == '+' || is_box_drawing(corner);
        let is_two_symbols = corner == other && free.contains(&corner) && wall.len() <= 1;
        if !is_unset || !is_two_symbols || is_surely_a_wall && keys.ends.is_none() {
            return Ok(false);
        }

        if keys.ends.is_none() && could_be_walled_in(table, corner, !wall.is_empty()) {
            let cause = "may be open, with a path from corner to corner, or a wall around the maze";
            let remedy = "set `walls` and `ends` (\"corners\" or \"gaps\") under [grid]";
            return Err(table.blame(0, format!("{} {cause}", named(corner)), remedy));
        }
        self.open = corner.into();
        self.walls = wall.into_iter().collect();
        Ok(true)
    }

    fn find_ground(&mut self, table: &Glyphs<'_>, keys: &GridKeys, free: &[char]) -> Fallible<()> {
        let is_drawn = free.contains(&'+') && (free.contains(&'-') || free.contains(&'|'));
        let mut solid = None;
        for &glyph in free {
            let is_a_line = is_drawn && "+-|".contains(glyph) || is_box_drawing(glyph);
            let is_last = free.len() == 1;
            match (&keys.walls, &keys.open) {
                (None, _) if is_a_line => self.walls.push(glyph),
                (None, open)
                    if WALLS.contains(glyph) || is_last && open.is_some() && glyph != ' ' =>
                {
                    if let Some(first) = solid.replace(glyph) {
                        let cause =
                            format!("both {} and {} may be walls", named(first), named(glyph));
                        return Err(table.blame_glyph(
                            glyph,
                            cause,
                            "set `walls` and `open` under [grid]",
                        ));
                    }
                    self.walls.push(glyph);
                }
                (walls, None)
                    if OPEN.contains(glyph)
                        || is_last
                            && walls.is_some()
                            && !WALLS[..WALLS.len() - 1].contains(glyph) =>
                {
                    self.open.push(glyph)
                }
                _ => return Err(unknown(table, glyph)),
            }
        }
        Ok(())
    }

    /// 1 is a wall in most courses, but not in all.
    fn check_digits(&self, table: &Glyphs<'_>, keys: &GridKeys) -> Fallible<()> {
        if keys.walls.is_some()
            || keys.open.is_some()
            || self.walls != "1"
            || !self.open.contains('0')
        {
            return Ok(());
        }
        let start = table.find(&self.start);
        let targets = table.find(&self.target);
        let is_swapped = start.first().is_some_and(|start| {
            !table.joins(*start, &targets, '1') && table.joins(*start, &targets, '0')
        });
        let is_ringed = table.rows().min(table.columns) >= 4
            && table.border().all(|place| table.at(place) == '0');
        if is_swapped || is_ringed {
            let cause = "the walls may be `1`, as is usual, or `0`, as this maze suggests";
            return Err(table.blame_glyph('0', cause, "set `walls` under [grid]"));
        }
        Ok(())
    }

    /// Names a wall and a floor where this maze shows none, since the course's other mazes will
    /// have them.
    fn fill_in(&mut self, table: &Glyphs<'_>, keys: &GridKeys) {
        let is_unused = |glyph: &char| !table.glyphs.contains(glyph) && !keys.has_meaning(*glyph);
        if keys.digit_costs == Some(true) {
            return;
        }
        if keys.walls.is_none() && self.walls.is_empty() {
            self.walls.extend(
                match self.open.as_str() {
                    "0" => "1",
                    "1" => "0",
                    _ => "#",
                }
                .chars()
                .find(is_unused),
            );
        }
        if keys.open.is_none() && self.open.is_empty() {
            let floors = if table.glyphs.contains(&MISSING) {
                " "
            } else if self.walls == "1" {
                "0"
            } else {
                ". "
            };
            self.open.extend(floors.chars().find(is_unused));
        }
    }
}

/// Whether the symbol in the corners could as well be a wall around the maze.
fn could_be_walled_in(table: &Glyphs, corner: char, has_other_symbol: bool) -> bool {
    let gaps: Vec<_> = table.border().filter(|place| table.at(*place) != corner).collect();
    match gaps[..] {
        _ if table.rows().min(table.columns) < 3 => false,
        [from, to] => corner == '1' || corner.is_alphanumeric() && table.joins(from, &[to], corner),
        [] => corner == '1' && has_other_symbol,
        _ => false,
    }
}

fn unknown(table: &Glyphs, glyph: char) -> Problem {
    let keys = match glyph {
        '0'..='9' => vec!["digit_costs = true", "walls", "open", "start", "target"],
        _ => vec!["walls", "open", "start", "target", "costs", "teleports", "keys"],
    };
    let remedy = format!(
        "correct it, or give it one under [grid] with a key such as {}",
        listed(keys.iter().map(|key| format!("`{key}`")), 9)
    );
    table.blame_glyph(glyph, format!("{} has no meaning in this grid", named(glyph)), &remedy)
}
