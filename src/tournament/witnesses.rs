//! Runs a program on the small mazes that confirm its mistakes, through the cache.

use std::collections::HashMap;

use super::card::Card;
use super::programs::Programs;
use crate::analysis::diagnose;
use crate::config::Config;
use crate::index::MazeIndex;
use crate::maze::{Maze, Series};
use crate::record::{Entrant, Record};

/// Gives each entrant of the record its mistakes.
pub(super) fn name_mistakes(
    record: &mut Record,
    cards: &[Card<'_>],
    programs: Option<Programs<'_>>,
    index: &MazeIndex,
    config: &Config,
) {
    let cards: HashMap<_, &Card<'_>> = cards
        .iter()
        .map(|card| ((card.participant.entrant.game, &*card.participant.entrant.name), card))
        .collect();
    let play = |entrant: &Entrant, series: &Series, maze: &Maze| {
        let card = cards.get(&(entrant.game, &*entrant.name))?;
        programs?.probe(card, &maze.under(&config.options_for(series))).ok()
    };
    diagnose(record, index, &play);
}
