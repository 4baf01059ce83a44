//! The time on the clock that a program has had, without what the machine took from it.

use std::time::{Duration, Instant};

use super::job::Disturbance;
use super::platform;

/// The watcher wakes every few milliseconds, so after this long it must have been stopped.
const PAUSE: Duration = Duration::from_secs(1);
/// A program that still waits for a processor after so many times its allowance is given up on.
const PATIENCE: u32 = 5;

pub(super) struct Clock {
    last_look: Instant,
    elapsed: Duration,
    pub(super) disturbance: Option<Disturbance>,
}

impl Clock {
    pub(super) fn start() -> Self {
        Self { last_look: Instant::now(), elapsed: Duration::ZERO, disturbance: None }
    }

    /// Must be called whenever the watcher wakes.
    pub(super) fn look(&mut self) -> Instant {
        let now = Instant::now();
        match now - std::mem::replace(&mut self.last_look, now) {
            gap if gap > PAUSE => self.disturbance = Some(Disturbance::Pause),
            gap => self.elapsed += gap,
        }
        now
    }

    /// Only a program that waits by its own choice runs out of time on the clock.
    pub(super) fn has_run_out(&mut self, pid: i32, allowance: Duration) -> bool {
        if self.elapsed <= allowance {
            return false;
        } else if self.elapsed > allowance.saturating_mul(PATIENCE) {
            self.disturbance = Some(Disturbance::Load);
            return true;
        }
        !platform::is_runnable(pid) && self.elapsed > allowance + platform::time_kept_waiting(pid)
    }
}
