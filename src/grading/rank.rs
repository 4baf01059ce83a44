//! The standings and the prize.

use std::cmp::Reverse;
use std::sync::Arc;

use crate::games::Game;
use crate::record::{EntrantResults, Record, Standing};
use crate::referee::Verdict;

pub(super) fn standings(record: &Record) -> Vec<Standing> {
    let entrants = record.by_entrant();
    let table = |game: Game| {
        let entrants = || entrants.iter().filter(move |results| results.entrant.game == game);
        let provisional = record.setup.shard.is_some() || entrants().any(|results| results.judge_error().is_some());
        let mut table: Vec<Standing> = entrants().map(|results| Standing { provisional, ..total(results) }).collect();
        assign_ranks(&mut table);
        if record.setup.shard.is_none() {
            award_prize(&mut table);
        }
        table
    };
    Game::ALL.iter().copied().flat_map(table).collect()
}

fn total(results: &EntrantResults<'_>) -> Standing {
    let counted = results.counted();
    let solved = || counted.iter().filter(|(.., verdict)| verdict.is_solved()).map(|(_, attempt, _)| attempt);
    let excess = solved().map(|attempt| attempt.length.unwrap_or_default().beyond(attempt.optimum.unwrap_or_default()));
    Standing {
        game: results.entrant.game,
        rank: 0,
        entrant: Arc::clone(&results.entrant.name),
        kind: results.entrant.kind,
        mazes: counted.len(),
        solved: solved().count(),
        optimal: counted.iter().filter(|(.., verdict)| *verdict == Verdict::Optimal).count(),
        total_length: solved().filter_map(|attempt| attempt.length).sum(),
        excess: excess.sum(),
        time_us: results.attempts.iter().map(|(_, attempt)| attempt.time_us).fold(0, u64::saturating_add),
        prize: false,
        provisional: false,
        mistakes: results.entrant.details.mistakes.clone(),
    }
}

/// Equal entrants share a rank, and the next rank is left out: 1, 1, 3.
fn assign_ranks(table: &mut [Standing]) {
    let merit = |standing: &Standing| (Reverse(standing.solved), standing.excess.order());
    table.sort_by_key(|standing| (merit(standing), !standing.kind.is_submission()));
    let mut rank = 1;
    for equals in table.chunk_by_mut(|a, b| merit(a) == merit(b)) {
        for standing in equals.iter_mut() {
            standing.rank = rank;
        }
        rank += equals.len();
    }
}

fn award_prize(table: &mut [Standing]) {
    let has_submissions = table.iter().any(|standing| standing.kind.is_submission());
    let is_eligible = |standing: &Standing| standing.solved > 0 && standing.kind.is_submission() == has_submissions;
    let best = table.iter().find(|standing| is_eligible(standing)).map(|standing| standing.rank);
    for standing in table {
        standing.prize = is_eligible(standing) && Some(standing.rank) == best;
    }
}
