//! Compares an answer with the proven optimum, and gives a verdict.

mod judge;
mod judgement;
mod proof;
mod verdict;

pub use judge::Referee;
pub use judgement::Judgement;
pub(crate) use proof::Proven;
pub use verdict::Verdict;
