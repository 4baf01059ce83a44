//! One entrant's results, while they are being made.

use super::participant::{Participant, Solver};
use super::programs::ProgramEntry;
use crate::judge::Discovery;
use crate::maze::Style;
use crate::record::{Attempt, Spread};

pub(super) struct Card<'a> {
    pub(super) participant: &'a Participant,
    /// Another way to run its program than the one that was found first.
    pub(super) way: Option<Discovery>,
    /// How its answers are read.
    pub(super) style: Style,
    pub(super) attempts: Vec<Attempt>,
    /// Repeated runs gave different answers.
    pub(super) varies: bool,
    pub(super) spread: Option<Spread>,
}

impl<'a> Card<'a> {
    pub(super) fn new(participant: &'a Participant, way: Option<Discovery>) -> Self {
        let style = Style::default();
        Self { participant, way, style, attempts: Vec::new(), varies: false, spread: None }
    }

    pub(super) fn program(&self) -> Option<&'a ProgramEntry> {
        match &self.participant.solver {
            Solver::Program(entry) => Some(entry),
            _ => None,
        }
    }
}
