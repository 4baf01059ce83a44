//! What the referee found, for either game.

use super::{Proven, Verdict};
use crate::maze::Spot;

/// A place of a path, and how many times in a row it is written.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Stop {
    pub(crate) spot: Spot,
    pub(crate) times: u32,
}

/// The first broken rule of a path.
#[derive(Clone, Debug)]
pub(super) struct Fault {
    /// The index of the stop at which the path goes wrong.
    pub(super) stop: usize,
    pub(super) message: String,
}

#[derive(Clone, Debug)]
pub(crate) struct Judgement {
    pub(crate) verdict: Verdict,
    /// Counted by the referee. Only a legal path has one.
    pub(crate) length: Option<u64>,
    pub(crate) optimum: Option<u64>,
    pub(crate) message: String,
    pub(crate) notes: Vec<String>,
    /// The path as it was read.
    pub(crate) stops: Vec<Stop>,
    /// The index of the first bad stop.
    pub(crate) fault: Option<usize>,
    pub(crate) stated: Option<u64>,
    pub(crate) says_no_path: bool,
    /// The path moves left or up, and was judged by the four-way rules although `auto` chose `classic`.
    pub(crate) four_way: bool,
}

impl Judgement {
    pub(crate) fn new(verdict: Verdict, optimum: Option<u64>, message: String) -> Self {
        let (notes, stops) = (Vec::new(), Vec::new());
        Self {
            verdict,
            length: None,
            optimum,
            message,
            notes,
            stops,
            fault: None,
            stated: None,
            says_no_path: false,
            four_way: false,
        }
    }

    pub(super) fn of_no_path(proven: &Proven, stops: Vec<Stop>) -> Self {
        let (verdict, message) = match proven.length() {
            None => (Verdict::Optimal, "rightly says that there is no path".to_owned()),
            Some(length) => {
                (Verdict::GaveUp, format!("says that there is no path, but there is one of length {length}"))
            }
        };
        Self { stops, says_no_path: true, ..Self::new(verdict, proven.length(), message) }
    }

    pub(super) fn of_walk(proven: &Proven, walk: Result<u64, Fault>, stops: Vec<Stop>) -> Self {
        let (length, fault) = (walk.as_ref().ok().copied(), walk.as_ref().err().map(|fault| fault.stop));
        let (verdict, message) = match (walk, proven.length()) {
            (Err(fault), _) => (Verdict::Illegal, fault.message),
            (Ok(length), Some(best)) if length == best => {
                (Verdict::Optimal, format!("a shortest path, of length {length}"))
            }
            (Ok(length), Some(best)) if length > best => {
                (Verdict::Longer, format!("a legal path of length {length}, but the shortest is {best}"))
            }
            (Ok(_), _) => {
                (Verdict::JudgeError, "a legal path beats the proven optimum; this is a fault in mazejudge".to_owned())
            }
        };
        Self { length, fault, stops, ..Self::new(verdict, proven.length(), message) }
    }

    /// Takes a solved verdict away, because the stated length is wrong.
    pub(super) fn misstate(&mut self, message: String) {
        self.verdict = Verdict::WrongLength;
        self.message = message;
    }
}
