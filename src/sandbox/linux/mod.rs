//! Linux: starts a confined tree of processes, and ends it.
//!
//! A tree is one session and one process group, and seccomp keeps it so. Its first process adopts
//! the orphans of the others while it lives, so a walk from it finds them all. We adopt them after
//! that, so we can wait for the last one.

mod bubblewrap;
mod confinement;
mod filter;
mod mounts;
mod proc;
mod ruleset;
mod spawn;
mod syscalls;
mod users;
mod view;

use std::collections::BTreeSet;
use std::io;
use std::os::fd::{AsFd, AsRawFd, OwnedFd};
use std::sync::{Mutex, MutexGuard, PoisonError};

pub(super) use confinement::Confinement;
pub(super) use proc::{awaits_events, is_reading, is_runnable, is_stopped, time_kept_waiting};

use self::confinement::Level;
use self::spawn::Bounds;
use self::users::User;
use super::job::{Ending, Job, Limits};
use super::process::{self, ExitReport, Usage};

/// Missing from the libc crate on some targets.
const F_SETSIG: i32 = 10;

/// The first processes of the unconfined trees that are running.
static UNCONFINED: Mutex<BTreeSet<i32>> = Mutex::new(BTreeSet::new());

pub(super) struct Child {
    pub(super) pid: i32,
    /// Becomes readable once the first process has ended.
    pub(super) pidfd: Option<OwnedFd>,
    /// Becomes readable when a process is about to exit or to send a fatal signal, and waits for
    /// [`Self::acknowledge`].
    pub(super) notifications: Option<OwnedFd>,
    has_sent_a_signal: bool,
    is_confined: bool,
    is_wrapped: bool,
    user: Option<User>,
    /// Our end of a pipe whose closing makes the kernel kill the group, even if we die by SIGKILL.
    _lifeline: OwnedFd,
}

impl Child {
    pub(super) fn spawn(
        job: &Job<'_>,
        streams: [OwnedFd; 3],
        confinement: Option<&Confinement>,
    ) -> io::Result<Self> {
        rustix::process::set_child_subreaper(Some(rustix::process::getpid()))?;
        let (theirs, ours) = io::pipe()?;
        let (bounds, wrapper) = prepare(job, &streams, confinement)?;
        let mut descriptors: Vec<_> =
            streams.iter().map(AsRawFd::as_raw_fd).chain([theirs.as_raw_fd()]).collect();
        descriptors.extend(wrapper.as_ref().map(|(_, filter)| filter.as_raw_fd()));
        let job =
            Job { command: wrapper.as_ref().map_or(job.command, |(command, _)| command), ..*job };
        // The lock is held while the tree starts, so that no other thread takes it for a stray.
        let unconfined = if confinement.is_none() { Some(unconfined_trees()) } else { None };
        let spawn::Spawned { pid, pidfd, listener: notifications } =
            spawn::spawn(&job, &descriptors, &bounds)?;
        if let Some(mut trees) = unconfined {
            trees.insert(pid);
        }
        kill_group_when_closed(&theirs, pid);
        Ok(Self {
            pid,
            pidfd,
            notifications,
            has_sent_a_signal: false,
            is_confined: confinement.is_some(),
            is_wrapped: wrapper.is_some(),
            user: bounds.user,
            _lifeline: ours.into(),
        })
    }

    /// Whatever looks into the tree through `/proc` does so in here.
    pub(super) fn inspect<T>(&self, look: impl FnOnce() -> T) -> T {
        match &self.user {
            Some(user) => user.inspect(look),
            None => look(),
        }
    }

    pub(super) fn usage(&self, limits: Limits) -> Usage {
        let ours = if self.is_wrapped { bubblewrap::OWN_PROCESSES } else { 0 };
        let usage = self.inspect(|| proc::usage(self.pid, limits.processes + ours, limits.memory));
        Usage { tasks: usage.tasks.saturating_sub(ours), ..usage }
    }

    /// Whether the tree is known to have sent a signal that ends or stops a process.
    pub(super) fn has_sent_a_signal(&self) -> bool {
        self.has_sent_a_signal
    }

    pub(super) fn failed_to_start(&self, ending: Ending, stderr: &[u8]) -> bool {
        self.is_wrapped && bubblewrap::failed_to_start(ending, stderr)
    }

    /// Lets a waiting process go on, and returns its peak memory. The peak that `wait4` reports is
    /// of no use, because it starts at our own size.
    pub(super) fn acknowledge(&mut self, is_waiting: bool) -> u64 {
        if !is_waiting {
            self.notifications = None;
        }
        let Some(listener) = &self.notifications else { return 0 };
        let look = |pid: i32, call: libc::c_long| {
            self.has_sent_a_signal |= call != libc::SYS_exit_group;
            proc::peak_memory(pid)
        };
        filter::with_next_caller(listener.as_fd(), look).flatten().unwrap_or(0)
    }

    pub(super) fn end(&self) -> ExitReport {
        let mut report = process::kill_and_reap(self.pid);
        if self.is_wrapped {
            report.ending = bubblewrap::ending(report.ending);
        }
        if !self.is_confined {
            let mut running = unconfined_trees();
            running.remove(&self.pid);
            kill_strays(&running);
        }
        report
    }
}

/// Has the kernel kill the group when the pipe's other end is closed.
fn kill_group_when_closed(pipe: &io::PipeReader, group: i32) {
    for (command, value) in
        [(libc::F_SETOWN, -group), (F_SETSIG, libc::SIGKILL), (libc::F_SETFL, libc::O_ASYNC)]
    {
        // SAFETY: the descriptor is open, and these commands take an integer.
        unsafe { libc::fcntl(pipe.as_raw_fd(), command, value) };
    }
}

/// The command that wraps a program, and the filter that it is handed.
type Wrapper = (Vec<String>, OwnedFd);

fn prepare<'a>(
    job: &Job<'_>,
    streams: &[OwnedFd],
    confinement: Option<&'a Confinement>,
) -> io::Result<(Bounds<'a>, Option<Wrapper>)> {
    let Some(confinement) = confinement else { return Ok(Default::default()) };
    let system = confinement.system_paths();
    let bounds = Bounds {
        filters: &confinement.filters,
        shares_descriptors: confinement.can_share_descriptors,
        ..Bounds::default()
    };
    Ok(match &confinement.level {
        Level::Landlock(landlock) => {
            (Bounds { ruleset: Some(landlock.ruleset(job)?), ..bounds }, None)
        }
        Level::Users(users) => {
            (Bounds { user: Some(users.lend(job, streams, system)?), ..bounds }, None)
        }
        Level::Bubblewrap(bwrap) => {
            (bounds, Some((bwrap.command(job, system), bubblewrap::filter()?)))
        }
    })
}

fn unconfined_trees() -> MutexGuard<'static, BTreeSet<i32>> {
    UNCONFINED.lock().unwrap_or_else(PoisonError::into_inner)
}

/// Without seccomp a process can leave its group. It then comes to us as an orphan: a child in
/// another session than ours and those of the running trees.
fn kill_strays(running: &BTreeSet<i32>) {
    let us = std::process::id() as i32;
    let is_stray = |pid: &i32| {
        proc::session(*pid).is_some_and(|session| {
            Some(session) != proc::session(us) && !running.contains(&session)
        })
    };
    while let Some(stray) = proc::children(us).into_iter().find(is_stray) {
        // SAFETY: kill takes no pointers, and the id is that of our own child, not yet waited for.
        unsafe { libc::kill(stray, libc::SIGKILL) };
        if process::reap(stray).is_none() {
            break;
        }
    }
}
