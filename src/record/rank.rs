//! The standings and the prize.

use std::cmp::Reverse;
use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::{Kind, Record, Sheet};
use crate::maze::Game;
use crate::referee::Verdict;

#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) struct Standing {
    pub(crate) game: Game,
    pub(crate) rank: usize,
    pub(crate) entrant: Arc<str>,
    #[serde(default)]
    pub(crate) kind: Kind,
    /// How many mazes count.
    #[serde(default)]
    pub(crate) mazes: usize,
    pub(crate) solved: usize,
    #[serde(default)]
    pub(crate) optimal: usize,
    pub(crate) total_length: u64,
    /// The sum of length less optimum, over the solved mazes.
    #[serde(default)]
    pub(crate) excess: u64,
    #[serde(default)]
    pub(crate) time_us: u64,
    pub(crate) prize: bool,
    /// A `judge-error` stands in this game, or this is one shard of a run.
    #[serde(default)]
    pub(crate) provisional: bool,
    pub(crate) mistakes: Vec<String>,
}

pub(super) fn standings(record: &Record) -> Vec<Standing> {
    let sheets = record.sheets();
    let table = |game: Game| {
        let sheets = || sheets.iter().filter(move |sheet| sheet.entrant.game == game);
        let provisional = record.setup.shard.is_some() || sheets().any(|sheet| sheet.judge_error().is_some());
        let mut table: Vec<Standing> = sheets().map(|sheet| Standing { provisional, ..total(sheet) }).collect();
        assign_ranks(&mut table);
        if record.setup.shard.is_none() {
            award_prize(&mut table);
        }
        table
    };
    Game::BOTH.into_iter().flat_map(table).collect()
}

fn total(sheet: &Sheet<'_>) -> Standing {
    let counted = sheet.counted();
    let solved = || counted.iter().filter(|(.., verdict)| verdict.is_solved()).map(|(_, attempt, _)| attempt);
    let excess = solved().map(|attempt| attempt.length.unwrap_or(0).saturating_sub(attempt.optimum.unwrap_or(0)));
    Standing {
        game: sheet.entrant.game,
        rank: 0,
        entrant: Arc::clone(&sheet.entrant.name),
        kind: sheet.entrant.kind,
        mazes: counted.len(),
        solved: solved().count(),
        optimal: counted.iter().filter(|(.., verdict)| *verdict == Verdict::Optimal).count(),
        total_length: solved().filter_map(|attempt| attempt.length).fold(0, u64::saturating_add),
        excess: excess.fold(0, u64::saturating_add),
        time_us: sheet.results.iter().map(|(_, attempt)| attempt.time_us).fold(0, u64::saturating_add),
        prize: false,
        provisional: false,
        mistakes: sheet.entrant.details.mistakes.clone(),
    }
}

/// Equal entrants share a rank, and the next rank is left out: 1, 1, 3.
fn assign_ranks(table: &mut [Standing]) {
    let merit = |standing: &Standing| (Reverse(standing.solved), standing.excess);
    table.sort_by_key(|standing| (merit(standing), !standing.kind.is_submission()));
    let mut rank = 1;
    for equals in table.chunk_by_mut(|a, b| merit(a) == merit(b)) {
        equals.iter_mut().for_each(|standing| standing.rank = rank);
        rank += equals.len();
    }
}

fn award_prize(table: &mut [Standing]) {
    let has_submissions = table.iter().any(|standing| standing.kind.is_submission());
    let is_eligible = |standing: &Standing| standing.solved > 0 && standing.kind.is_submission() == has_submissions;
    let best = table.iter().find(|standing| is_eligible(standing)).map(|standing| standing.rank);
    table.iter_mut().for_each(|standing| standing.prize = is_eligible(standing) && Some(standing.rank) == best);
}
