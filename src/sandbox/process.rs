//! What every Unix has: resource limits, killing a process group, and collecting its usage.

use std::io;
use std::time::Duration;

use rustix::process::{Resource, Rlimit, getrlimit};

use super::job::{Ending, Job};

/// Untouched memory is not charged, so this only stops what outruns the watcher.
const RESERVATION_ALLOWANCE: u64 = 8 << 30;

/// Looser limits that the kernel enforces as a last resort. The watcher enforces the real ones.
pub(super) fn resource_limits(job: &Job<'_>) -> [(Resource, Rlimit); 5] {
    let limit = |resource, wanted: u64| {
        let value = Some(getrlimit(resource).maximum.map_or(wanted, |ceiling| wanted.min(ceiling)));
        (resource, Rlimit { current: value, maximum: value })
    };
    let stacks = job.stack.saturating_mul(job.limits.processes.into());
    [
        limit(Resource::Cpu, job.limits.cutoff().as_secs().saturating_add(2)),
        limit(
            Resource::Data,
            job.limits.memory.saturating_add(stacks).saturating_add(RESERVATION_ALLOWANCE),
        ),
        limit(Resource::Fsize, job.limits.output.saturating_add(job.given_bytes).saturating_add(1)),
        limit(Resource::Nofile, 256),
        limit(Resource::Core, 0),
    ]
}

/// A program may raise it, since its stack counts as memory like any other.
pub(super) fn stack_limit(job: &Job<'_>) -> Rlimit {
    let maximum = getrlimit(Resource::Stack).maximum;
    Rlimit { current: Some(maximum.map_or(job.stack, |ceiling| job.stack.min(ceiling))), maximum }
}

/// What a running tree uses at one moment.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Usage {
    pub(super) tasks: u32,
    pub(super) memory: u64,
    pub(super) time: Duration,
}

/// How a tree ended, and what it used in all.
pub(super) struct ExitReport {
    pub(super) ending: Ending,
    pub(super) time: Duration,
    /// How many processes were still there.
    pub(super) processes: u32,
}

/// Kills the group that `leader` heads, and waits until none of it is left.
///
/// The leader has not been waited for yet, so its id cannot belong to anyone else.
pub(super) fn kill_and_reap(leader: i32) -> ExitReport {
    // SAFETY: kill takes no pointers.
    unsafe { libc::kill(-leader, libc::SIGKILL) };
    let mut report =
        ExitReport { ending: Ending::Signalled(libc::SIGKILL), time: Duration::ZERO, processes: 0 };
    while let Some((pid, status, time)) = reap(-leader) {
        report.time += time;
        report.processes += 1;
        if pid == leader {
            report.ending = if libc::WIFEXITED(status) {
                Ending::Exited(libc::WEXITSTATUS(status))
            } else {
                Ending::Signalled(libc::WTERMSIG(status))
            };
        }
    }
    report
}

/// Waits for a child, and gives its id, status and CPU time. `None` when there is no such child.
pub(super) fn reap(which: i32) -> Option<(i32, i32, Duration)> {
    let span = |time: libc::timeval| {
        Duration::from_secs(time.tv_sec as u64) + Duration::from_micros(time.tv_usec as u64)
    };
    loop {
        let mut status = 0;
        // SAFETY: zeroes are a valid rusage.
        let mut usage: libc::rusage = unsafe { std::mem::zeroed() };
        // SAFETY: both pointers are to live locals.
        let pid = unsafe { libc::wait4(which, &mut status, 0, &mut usage) };
        if pid > 0 {
            return Some((pid, status, span(usage.ru_utime) + span(usage.ru_stime)));
        } else if io::Error::last_os_error().kind() != io::ErrorKind::Interrupted {
            return None;
        }
    }
}

/// Checks without reaping the process, so that its id stays reserved.
pub(super) fn has_exited(pid: i32) -> bool {
    use rustix::process::{Pid, WaitId, WaitIdOptions, waitid};
    let options = WaitIdOptions::EXITED | WaitIdOptions::NOHANG | WaitIdOptions::NOWAIT;
    Pid::from_raw(pid).is_none_or(|pid| !matches!(waitid(WaitId::Pid(pid), options), Ok(None)))
}

/// The signals with which a person, a scheduler or the kernel ends a process that has done nothing
/// wrong.
pub(super) const ENDING_SIGNALS: [i32; 4] =
    [libc::SIGKILL, libc::SIGTERM, libc::SIGINT, libc::SIGHUP];

/// The JVM and shells turn such a signal into an exit status.
pub(super) fn was_told_to_end(ending: Ending) -> bool {
    ENDING_SIGNALS
        .iter()
        .any(|signal| [Ending::Signalled(*signal), Ending::Exited(128 + signal)].contains(&ending))
}

pub(crate) fn signal_name(signal: i32) -> String {
    match signal {
        libc::SIGSEGV => {
            "a segmentation fault (a bad pointer or index, or endless recursion)".to_owned()
        }
        libc::SIGABRT => "an abort (a failed assertion or an uncaught exception)".to_owned(),
        libc::SIGFPE => "an arithmetic error, such as a division by zero".to_owned(),
        _ => signal_hook::low_level::signal_name(signal)
            .map_or(format!("signal {signal}"), |name| format!("the signal {name}")),
    }
}
