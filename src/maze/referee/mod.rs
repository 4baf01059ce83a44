//! Compares an answer with the proven optimum, and gives a verdict.

mod ambiguity;
pub(crate) mod judge;
pub(crate) mod judgement;
pub(crate) mod verdict;
