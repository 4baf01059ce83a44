//! A path as it is stored: run-length encoded, and cut to the part that matters if it is very long.
//!
//! `3,4` is a cell and `17` a block. `R5`, `D5`, `L5` and `U5` go on for five cells, and `+5` for
//! five ids. `Q`, `E`, `Z` and `C` are the diagonals, as they lie on a keyboard. `*3` says that the
//! place before it is written three times.

use std::fmt::Write;

use serde::{Deserialize, Serialize};

use crate::maze::{Notation, Spot, Stop};

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub(crate) struct Trace {
    pub(crate) code: String,
    /// The stop to look at, as an index into those that are kept: the first bad one, or else the
    /// first that leaves the referee's own shortest path.
    pub(crate) focus: usize,
    /// The number of the step that enters the first stop that is kept.
    #[serde(skip_serializing_if = "is_zero")]
    pub(crate) first_step: u64,
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    pub(crate) is_fault: bool,
    /// The step to the bad stop is legal. The path ends there, or stays for a wrong time.
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    pub(crate) is_on_arrival: bool,
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    pub(crate) is_cut: bool,
}

/// Each letter, with its rows down and columns right.
const WAYS: [(char, (i32, i32)); 8] = [
    ('R', (0, 1)),
    ('D', (1, 0)),
    ('L', (0, -1)),
    ('U', (-1, 0)),
    ('Q', (-1, -1)),
    ('E', (-1, 1)),
    ('Z', (1, -1)),
    ('C', (1, 1)),
];

fn is_zero(number: &u64) -> bool {
    *number == 0
}

impl Trace {
    /// No stored path has more stops.
    pub(crate) const LONGEST: usize = 10_000;

    /// Keeps all the stops if there are at most `most`, and otherwise a tenth of that around
    /// `focus`.
    pub(crate) fn new(notation: Notation, stops: &[Stop], focus: usize, most: usize) -> Self {
        let reach = if stops.len() <= most { stops.len() } else { (most / 20).max(8) };
        let focus = focus.min(stops.len().saturating_sub(1));
        let kept = focus.saturating_sub(reach)..stops.len().min(focus + reach + 1);
        let first_step = stops[..kept.start].iter().map(|stop| u64::from(stop.times)).sum();
        Self {
            focus: focus - kept.start,
            first_step,
            is_fault: false,
            is_on_arrival: false,
            is_cut: kept.len() < stops.len(),
            code: encode(notation, &stops[kept]),
        }
    }

    /// The same path, cut down further.
    pub(crate) fn at_most(&self, notation: Notation, most: usize) -> Self {
        let shorter = Self::new(notation, &self.stops(), self.focus, most);
        Self {
            first_step: self.first_step.saturating_add(shorter.first_step),
            is_fault: self.is_fault,
            is_on_arrival: self.is_on_arrival,
            is_cut: self.is_cut || shorter.is_cut,
            ..shorter
        }
    }

    /// If the code is damaged, the stops before the damage.
    pub(crate) fn stops(&self) -> Vec<Stop> {
        let mut stops = Vec::new();
        for word in self.code.split(' ') {
            if decode(word, &mut stops).is_none() {
                break;
            }
        }
        stops
    }
}

fn encode(notation: Notation, stops: &[Stop]) -> String {
    let letter = |from: Spot, to: Spot| {
        let offset = (to.row.checked_sub(from.row)?, to.column.checked_sub(from.column)?);
        let (letter, _) = WAYS.into_iter().find(|(_, way)| *way == offset)?;
        if notation == Notation::Cells { Some(letter) } else { (letter == 'D').then_some('+') }
    };
    let mut code = String::new();
    let mut at = 0;
    while let Some(stop) = stops.get(at) {
        let way = at.checked_sub(1).and_then(|before| letter(stops[before].spot, stop.spot));
        let goes_on = |pair: &&[Stop]| {
            way.is_some() && pair[0].times == 1 && letter(pair[0].spot, pair[1].spot) == way
        };
        let run = 1 + stops[at..].windows(2).take_while(goes_on).count();
        let _ = match (way, notation) {
            (Some(way), _) => write!(code, " {way}{run}"),
            (None, Notation::Cells) => write!(code, " {},{}", stop.spot.row, stop.spot.column),
            (None, Notation::Ids) => write!(code, " {}", stop.spot.row),
        };
        at += run;
        if stops[at - 1].times > 1 {
            let _ = write!(code, " *{}", stops[at - 1].times);
        }
    }
    code.trim_start().to_owned()
}

fn decode(word: &str, stops: &mut Vec<Stop>) -> Option<()> {
    let (mark, number) = word.split_at_checked(1)?;
    let way = WAYS
        .into_iter()
        .find(|(letter, _)| mark.starts_with(*letter) || (mark, *letter) == ("+", 'D'));
    if mark == "*" {
        stops.last_mut()?.times = number.parse().ok()?;
    } else if let Some((_, (down, right))) = way {
        for _ in 0..number.parse::<usize>().ok()?.min(Trace::LONGEST.saturating_sub(stops.len())) {
            let Spot { row, column } = stops.last()?.spot;
            stops.push(Stop {
                spot: Spot { row: row.checked_add(down)?, column: column.checked_add(right)? },
                times: 1,
            });
        }
    } else {
        let (row, column) = word.split_once(',').unwrap_or((word, "0"));
        stops.push(Stop {
            spot: Spot { row: row.parse().ok()?, column: column.parse().ok()? },
            times: 1,
        });
    }
    Some(())
}
