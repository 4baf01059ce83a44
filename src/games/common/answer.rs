//! An answer after its game has read and walked it. The referee compares it with the optimum.

use std::io::{self, Write};

use super::Clues;
use crate::graph::{Length, Stop};

#[derive(Default)]
pub(crate) struct Answer {
    pub(crate) stops: Vec<Stop>,
    /// The path's length in ticks, or its first fault. `None` if the answer says that there is no path.
    pub(crate) walk: Option<Result<u64, Fault>>,
    /// Why neither a path nor such a claim can be found in it.
    pub(crate) unreadable: Option<String>,
    pub(crate) stated: Option<Length>,
    /// Set if the stated length is the whole answer: the digits after its point.
    pub(crate) digits_alone: Option<u8>,
    /// What is wrong with the length that a legal path is said to have.
    pub(crate) wrong_length: Option<String>,
    pub(crate) notes: Vec<String>,
    /// It was walked by the maze's wider rules.
    pub(crate) four_way: bool,
    pub(crate) clues: Clues,
}

impl Answer {
    pub(crate) fn unreadable(cause: impl Into<String>) -> Self {
        Self { unreadable: Some(cause.into()), ..Self::default() }
    }

    pub(crate) fn is_legal(&self) -> bool {
        matches!(self.walk, Some(Ok(_)))
    }
}

/// The first broken rule of a path.
#[derive(Clone, Debug)]
pub(crate) struct Fault {
    /// The index of the stop at which the path goes wrong.
    pub(crate) stop: usize,
    /// The step to that stop is legal. The path ends there, or stays for a wrong time.
    pub(crate) is_on_arrival: bool,
    pub(crate) message: String,
}

impl Fault {
    pub(crate) fn of_step(stop: usize, message: String) -> Self {
        Self { stop, is_on_arrival: false, message }
    }

    pub(crate) fn on_arrival(stop: usize, message: String) -> Self {
        Self { stop, is_on_arrival: true, message }
    }
}

/// Writes each stop as often as it is waited on, without ever holding the repeats.
pub(crate) fn write_stops(
    out: &mut dyn Write,
    stops: &[Stop],
    between: &str,
    spell: impl Fn(&mut Vec<u8>, &Stop) -> io::Result<()>,
) -> io::Result<()> {
    let (mut text, mut skipped) = (Vec::new(), between.len());
    for stop in stops {
        text.clear();
        text.extend(between.bytes());
        spell(&mut text, stop)?;
        for _ in 0..stop.times {
            out.write_all(&text[skipped..])?;
            skipped = 0;
        }
    }
    Ok(())
}
