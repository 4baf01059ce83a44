//! One round of a playoff, and who is left after it.

use std::sync::Arc;
use std::time::Duration;

use super::finalists::Contender;
use crate::intake::Failure;
use crate::maze::{Referee, Verdict};
use crate::record::RoundResult;

/// Programs are stopped at this many times the time limit, so that it shows who is only just over
/// it.
pub(super) const OVERTIME: u32 = 2;

/// Runs one finalist on the round's mazes, up to its first failure.
pub(super) fn play(
    contender: &Contender<'_>,
    mazes: &[Referee],
    limit: Duration,
) -> Result<RoundResult, Failure> {
    let entrant = Arc::clone(&contender.name);
    let mut result =
        RoundResult { entrant, verdict: Verdict::Optimal, message: String::new(), time_us: 0 };
    for referee in mazes {
        let attempt = contender.play(referee)?;
        result.time_us = result.time_us.max(attempt.time_us);
        if attempt.verdict == Verdict::Timeout {
            // One that sleeps has used up its time as surely as one that computes.
            result.time_us = result.time_us.max((limit * OVERTIME).as_micros() as u64);
        } else if attempt.verdict != Verdict::Optimal {
            return Ok(RoundResult {
                verdict: attempt.verdict,
                message: attempt.message,
                ..result
            });
        }
        if u128::from(result.time_us) > limit.as_micros() {
            let message = format!("took more than the limit of {limit:?}");
            return Ok(RoundResult { verdict: Verdict::Timeout, message, ..result });
        }
    }
    Ok(result)
}

/// For each result, whether it stays in.
///
/// A failure puts a finalist out only if another did clearly better. To be just over the time limit
/// beside one that is just under it is chance.
pub(super) fn who_stays(results: &[RoundResult]) -> Vec<bool> {
    let passed = |result: &&RoundResult| result.verdict == Verdict::Optimal;
    let best_time = results.iter().filter(passed).map(|result| result.time_us).min();

    let stays = |result: &RoundResult| {
        best_time.is_none_or(|best| {
            passed(&result) || result.verdict == Verdict::Timeout && 2 * result.time_us <= 3 * best
        })
    };
    results.iter().map(stays).collect()
}

#[cfg(test)]
#[path = "../../../tests/unit/rounds.rs"]
mod tests;
