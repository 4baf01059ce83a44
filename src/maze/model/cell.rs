//! One cell: what it holds, and how it is spelled.

use std::fmt;

use crate::maze::{Direction, Features, Offset};
use crate::text::{Fallible, Problem, safe};

pub(crate) const MAX_WAIT: u32 = 1_000_000;
const MAX_LADDER: u32 = 100_000_000;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub(crate) enum Role {
    #[default]
    Plain,
    Start,
    Target,
    DeadEnd,
}

/// A cell as written. `down` and `right` are its ladder parts, negative for up and left.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub(crate) struct Cell {
    pub(crate) role: Role,
    /// The [`Direction::bit`] of each block.
    pub(crate) blocks: u8,
    pub(crate) wait: u32,
    pub(crate) down: i32,
    pub(crate) right: i32,
}

enum CellPart {
    Block(Direction),
    Ladder(Direction, u32),
    Wait(u32),
}

impl Cell {
    pub(crate) fn of(role: Role) -> Self {
        Self { role, ..Self::default() }
    }

    /// Reads a cell in upper case, without spaces.
    pub(crate) fn parse(text: &[u8]) -> Fallible<Self> {
        match text {
            b"N" => Ok(Self::default()),
            b"S" => Ok(Self::of(Role::Start)),
            b"T" => Ok(Self::of(Role::Target)),
            b"DE" => Ok(Self::of(Role::DeadEnd)),
            b"" => {
                Err(Problem::new("this cell is empty", "write N for a cell with nothing special"))
            }
            _ => Self::from_parts(text),
        }
    }

    fn from_parts(text: &[u8]) -> Fallible<Self> {
        let mut cell = Self::default();
        let mut taken: [Option<&[u8]>; 7] = [None; 7];
        for spelling in text.split(|byte| *byte == b',') {
            let part = CellPart::parse(spelling)?;
            if let Some(earlier) = taken[part.slot()].replace(spelling) {
                return Err(clash(earlier, spelling));
            }
            cell.add(&part);
        }
        Ok(cell)
    }

    fn add(&mut self, part: &CellPart) {
        match *part {
            CellPart::Block(direction) => self.blocks |= direction.bit(),
            CellPart::Wait(steps) => self.wait = steps,
            CellPart::Ladder(direction, length) => {
                self.down += direction.offset().0 * length as i32;
                self.right += direction.offset().1 * length as i32;
            }
        }
    }

    #[inline]
    pub(crate) fn is_blocked(self, direction: Direction) -> bool {
        self.blocks & direction.bit() != 0
    }

    pub(crate) fn has_ladder_part(self) -> bool {
        self.down != 0 || self.right != 0
    }

    /// The jump that is left once each block has cancelled the part in its own direction.
    #[inline]
    pub(crate) fn ladder(self) -> Option<Offset> {
        let kept = |length: i32, forward, back| {
            if self.is_blocked(if length > 0 { forward } else { back }) { 0 } else { length }
        };
        let down = kept(self.down, Direction::Down, Direction::Up);
        let right = kept(self.right, Direction::Right, Direction::Left);
        (down != 0 || right != 0).then_some((down, right))
    }

    pub(crate) fn features(self) -> Features {
        let longest = self.wait.max(self.down.unsigned_abs()).max(self.right.unsigned_abs());
        Features::from_bits_retain(self.blocks.into())
            | Features::WAITS.when(self.wait > 0)
            | Features::DEAD_ENDS.when(self.role == Role::DeadEnd)
            | Features::LADDERS.when(self.has_ladder_part())
            | Features::DIAGONAL_LADDERS.when(self.down != 0 && self.right != 0)
            | Features::BACK_LADDERS.when(self.down < 0 || self.right < 0)
            | Features::LONG_NUMBERS.when(longest > 9)
    }
}

impl CellPart {
    fn parse(text: &[u8]) -> Fallible<Self> {
        let direction = |letter: &u8| Direction::of_letter(*letter).ok_or_else(|| unknown(text));
        match text {
            b"S" | b"T" | b"N" | b"DE" => {
                let cause = format!("{} cannot be joined with other parts", quoted(text));
                Err(Problem::new(cause, "S, T, N and DE stand alone in a cell"))
            }
            [] => Err(Problem::new("a comma has no part beside it", "remove the comma")),
            [b'X', letter] => direction(letter).map(Self::Block),
            [b'W', ..] => number(text, MAX_WAIT).map(Self::Wait),
            [letter, ..] => Ok(Self::Ladder(direction(letter)?, number(text, MAX_LADDER)?)),
        }
    }

    /// Parts that share a slot cannot share a cell.
    fn slot(&self) -> usize {
        match self {
            Self::Block(direction) => *direction as usize,
            Self::Ladder(direction, _) => 4 + usize::from(direction.is_horizontal()),
            Self::Wait(_) => 6,
        }
    }
}

/// The number after a part's letter.
fn number(part: &[u8], most: u32) -> Fallible<u32> {
    let digits = &part[1..];
    if digits.is_empty() {
        let letter = char::from(part[0]);
        let cause = format!("`{letter}` has no number");
        return Err(Problem::new(cause, format!("write a number after it, as in `{letter}2`")));
    } else if !digits.iter().all(u8::is_ascii_digit) {
        return Err(unknown(part));
    }
    let value = digits
        .iter()
        .fold(0_u32, |value, digit| value.saturating_mul(10).saturating_add((digit - b'0').into()));
    if value > most {
        return Err(Problem::new(
            format!("{} is past the limit of {most}", quoted(part)),
            "use a smaller number",
        ));
    }
    Ok(value)
}

fn quoted(text: &[u8]) -> String {
    format!("`{}`", safe::shortened(&String::from_utf8_lossy(&text[..text.len().min(120)]), 24))
}

fn unknown(part: &[u8]) -> Problem {
    let remedy = match likely_spelling(part) {
        Some(spelling) => format!("did you mean `{spelling}`?"),
        None => {
            "a cell is S, T, N or DE, or parts such as W2, XR and D3 joined by commas".to_owned()
        }
    };
    Problem::new(format!("unknown cell part {}", quoted(part)), remedy)
}

/// Tries the usual slips: a missing comma, swapped characters, a letter for a digit.
fn likely_spelling(part: &[u8]) -> Option<String> {
    let text = std::str::from_utf8(part)
        .ok()
        .filter(|text| text.is_ascii() && (2..=16).contains(&text.len()))?;
    let joined = (1..text.len()).map(|at| format!("{},{}", &text[..at], &text[at..]));
    let turned = format!("{}{}", &text[text.len() - 1..], &text[..text.len() - 1]);
    let digits = format!("{}{}", &text[..1], text[1..].replace('O', "0").replace(['L', 'I'], "1"));
    let is_part = |part: &str| match part.as_bytes() {
        [b'X', letter] => Direction::of_letter(*letter).is_some(),
        [letter, digits @ ..] => {
            b"WRDLU".contains(letter) && !digits.is_empty() && digits.iter().all(u8::is_ascii_digit)
        }
        [] => false,
    };
    joined.chain([turned, digits]).find(|guess| guess == "DE" || guess.split(',').all(is_part))
}

fn clash(earlier: &[u8], later: &[u8]) -> Problem {
    let kind = if earlier[0] == later[0] {
        "give the same part twice"
    } else {
        "are two ladder parts on one axis"
    };
    Problem::new(format!("{} and {} {kind}", quoted(earlier), quoted(later)), "keep one of them")
}

impl fmt::Display for Cell {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.role {
            Role::Start => return out.write_str("S"),
            Role::Target => return out.write_str("T"),
            Role::DeadEnd => return out.write_str("DE"),
            Role::Plain if *self == Self::default() => return out.write_str("N"),
            Role::Plain => {}
        }
        let mut comma = "";
        for direction in Direction::ALL.into_iter().filter(|direction| self.is_blocked(*direction))
        {
            write!(out, "{}X{}", std::mem::replace(&mut comma, ","), direction.letter())?;
        }
        let numbered = [
            ('R', self.right),
            ('L', -self.right),
            ('D', self.down),
            ('U', -self.down),
            ('W', self.wait as i32),
        ];
        for (letter, number) in numbered.into_iter().filter(|(_, number)| *number > 0) {
            write!(out, "{}{letter}{number}", std::mem::replace(&mut comma, ","))?;
        }
        Ok(())
    }
}
