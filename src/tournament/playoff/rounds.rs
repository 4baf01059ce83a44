//! One round of a playoff, and who is left after it.

use std::cmp;
use std::sync::Arc;
use std::time::Duration;

use super::finalists::Contender;
use crate::intake::Failure;
use crate::maze::{Referee, Verdict};
use crate::record::{Attempt, RoundResult};

/// Programs are stopped at this many times the time limit, so that it shows who is only just over
/// it.
pub(super) const OVERTIME: u32 = 2;
/// A busy machine can double a run's CPU time. One run must take more than this many times as long
/// as another to show a slower program.
const NOISE: u64 = 3;

/// Runs one finalist on the round's mazes, up to its first failure.
pub(super) fn play(
    contender: &Contender<'_>,
    mazes: &[Referee],
    limit: Duration,
) -> Result<RoundResult, Failure> {
    let entrant = Arc::clone(&contender.name);
    let mut result =
        RoundResult { entrant, verdict: Verdict::Optimal, message: String::new(), time_us: 0 };
    let is_late = |time_us: u64| u128::from(time_us) > limit.as_micros();
    for referee in mazes {
        let mut attempt = timed(contender, referee, limit)?;
        if is_late(attempt.time_us) {
            // Noise only ever adds time, so the quicker of two runs is the truer.
            let again = timed(contender, referee, limit)?;
            attempt = cmp::min_by_key(attempt, again, |attempt| attempt.time_us);
        }
        result.time_us = result.time_us.max(attempt.time_us);
        if !matches!(attempt.verdict, Verdict::Optimal | Verdict::Timeout) {
            return Ok(RoundResult {
                verdict: attempt.verdict,
                message: attempt.message,
                ..result
            });
        }
        if is_late(result.time_us) {
            let message = format!("took more than the limit of {limit:?}");
            return Ok(RoundResult { verdict: Verdict::Timeout, message, ..result });
        }
    }
    Ok(result)
}

fn timed(
    contender: &Contender<'_>,
    referee: &Referee,
    limit: Duration,
) -> Result<Attempt, Failure> {
    let mut attempt = contender.play(referee)?;
    if attempt.verdict == Verdict::Timeout {
        // One that sleeps has used up its time as surely as one that computes.
        attempt.time_us = attempt.time_us.max((limit * OVERTIME).as_micros() as u64);
    }
    Ok(attempt)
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
            passed(&result) || result.verdict == Verdict::Timeout && result.time_us <= NOISE * best
        })
    };
    results.iter().map(stays).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_failure_counts_only_beside_a_clearly_better_run() {
        use Verdict::*;
        for (results, stays) in [
            ([(Optimal, 1900), (Timeout, 2100), (Longer, 5)], [true, true, false]),
            ([(Optimal, 21), (Timeout, 34), (Timeout, 64)], [true, true, false]),
            ([(Optimal, 600), (Optimal, 1990), (Timeout, 2100)], [true, true, false]),
            ([(Timeout, 2100), (OutOfMemory, 900), (Illegal, 5)], [true, true, true]),
        ] {
            let results = results.map(|(verdict, time_us)| RoundResult {
                entrant: "".into(),
                verdict,
                message: String::new(),
                time_us,
            });
            assert_eq!(who_stays(&results), stays, "{results:?}");
        }
    }
}
