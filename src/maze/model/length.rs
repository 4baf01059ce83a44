//! The length of a path, as it is shown and stored.
//!
//! Searches, proofs and verdicts count in whole ticks. A move is one tick, except where diagonals
//! cost √2: there it is [`STRAIGHT`] ticks, and a diagonal is [`DIAGONAL`].

use std::fmt;
use std::iter::Sum;

use serde::{Deserialize, Serialize, Serializer};

/// No fraction with a smaller denominator is as close to √2 as `DIAGONAL / STRAIGHT`. So ticks put
/// two lengths a + b√2 in their true order, and are equal only if those are, for all b below this.
pub(crate) const STRAIGHT: u64 = 225_058_681;
pub(crate) const DIAGONAL: u64 = 318_281_039;

#[derive(Clone, Copy, Debug, Default, PartialEq, PartialOrd, Deserialize)]
pub(crate) struct Length(f64);

impl Length {
    /// `unit` is the ticks of one plain move.
    pub(crate) fn of(ticks: u64, unit: u64) -> Self {
        Self((ticks / unit) as f64 + (ticks % unit) as f64 / unit as f64)
    }

    pub(crate) fn value(self) -> f64 {
        self.0
    }

    pub(crate) fn plus(self, moves: f64) -> Self {
        Self(self.0 + moves)
    }

    /// How much longer it is than another, if at all.
    pub(crate) fn beyond(self, other: Self) -> Self {
        Self((self.0 - other.0).max(0.0))
    }

    /// A key for sorting that is the same for sums which differ only by rounding.
    pub(crate) fn order(self) -> u128 {
        (self.0 * 1e7).round() as u128
    }

    /// For a table.
    pub(crate) fn brief(self) -> String {
        if self.order().is_multiple_of(10_000_000) {
            format!("{:.0}", self.0)
        } else {
            format!("{:.2}", self.0)
        }
    }

    /// Whether a number with so many digits after its point states this length.
    pub(crate) fn rounds_to(self, stated: Self, digits: u8) -> bool {
        let last_digit = 10_f64.powi(-i32::from(digits));
        // A program that prints all of its digits shows the rounding errors of its sums.
        let noise =
            if self.0.fract() != 0.0 && self.0 >= 1e7 * last_digit { self.0 * 1e-6 } else { 0.0 };
        (self.0 - stated.0).abs() <= noise.max(last_digit / 2.0) + 1e-9
    }

    /// Whether the two agree to a tenth. It is for evidence about a program, and never for a
    /// verdict.
    pub(crate) fn is_about(self, other: Self) -> bool {
        self.rounds_to(other, 1)
    }
}

impl From<f64> for Length {
    fn from(value: f64) -> Self {
        Self(value)
    }
}

impl From<u64> for Length {
    fn from(moves: u64) -> Self {
        Self(moves as f64)
    }
}

impl Sum for Length {
    fn sum<I: Iterator<Item = Self>>(lengths: I) -> Self {
        Self(lengths.fold(0.0, |sum, length| sum + length.0))
    }
}

impl fmt::Display for Length {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        let digits = format!("{:.5}", self.0);
        out.write_str(digits.trim_end_matches('0').trim_end_matches('.'))
    }
}

/// A whole length is written as an integer.
impl Serialize for Length {
    fn serialize<S: Serializer>(&self, out: S) -> Result<S::Ok, S::Error> {
        if self.0.fract() == 0.0 {
            out.serialize_u64(self.0 as u64)
        } else {
            out.serialize_f64(self.0)
        }
    }
}
