//! Compares finalists by CPU time. They take turns, each alone on the machine and in a fresh
//! process.

use std::sync::Arc;

use super::finalists::Contender;
use crate::intake::Failure;
use crate::maze::{Referee, Verdict};
use crate::record::Timing;

pub(super) const RUNS: usize = 9;
/// After so many runs, whoever has been twice as slow in each is not timed further.
const FIRST_RUNS: usize = 3;
/// A run is slower than another only by more than a tenth, and by more than this.
const LEAST_GAP_US: u64 = 2_000;

/// A run that finds no shortest path counts as `penalty_us`.
pub(super) fn measure(
    contenders: &[Contender<'_>],
    mazes: &[Referee],
    penalty_us: u64,
) -> Result<Vec<Timing>, Failure> {
    let size = mazes.first().map_or(0, |referee| referee.maze().size());
    let blank = |contender: &Contender<'_>| Timing {
        entrant: Arc::clone(&contender.name),
        size,
        times_us: Vec::new(),
    };
    let mut timings: Vec<Timing> = contenders.iter().map(blank).collect();
    let mut order: Vec<usize> = (0..contenders.len()).collect();
    for (run, referee) in mazes.iter().cycle().take(RUNS).enumerate() {
        for &who in &order {
            let attempt = contenders[who].play(referee)?;
            timings[who].times_us.push(if attempt.verdict == Verdict::Optimal {
                attempt.time_us
            } else {
                penalty_us
            });
        }
        if run + 1 == FIRST_RUNS {
            order.retain(|who| {
                !timings.iter().any(|other| times_slower(&timings[*who], other, 2.0) == FIRST_RUNS)
            });
        }
        if order.len() == 1 {
            break;
        }
        order.rotate_left(1);
    }
    Ok(timings)
}

/// In how many pairs of runs the first took more than `factor` times as long.
fn times_slower(own: &Timing, other: &Timing, factor: f64) -> usize {
    let is_slower = |(own, other): &(&u64, &u64)| {
        **own as f64 > **other as f64 * factor && **own > **other + LEAST_GAP_US
    };
    own.times_us.iter().zip(&other.times_us).filter(is_slower).count()
}

/// Those whom nobody beats. It takes all pairs of runs but one to beat somebody, which noise hardly
/// ever does.
pub(super) fn unbeaten(timings: &[Timing]) -> Vec<Arc<str>> {
    let is_beaten = |own: &Timing| {
        timings.iter().any(|other| {
            times_slower(own, other, 1.1) + 1 >= RUNS
                || own.times_us.len() == FIRST_RUNS && times_slower(own, other, 2.0) == FIRST_RUNS
        })
    };
    timings
        .iter()
        .filter(|timing| !is_beaten(timing))
        .map(|timing| Arc::clone(&timing.entrant))
        .collect()
}
