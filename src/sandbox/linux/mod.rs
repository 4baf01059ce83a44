//! Linux: confinement by Landlock and seccomp, which needs no privileges.
//!
//! A tree is one session and one process group, and seccomp keeps it so. Its first process adopts
//! the orphans of the others while it lives, so a walk from it finds them all. We adopt them after
//! that, so we can wait for the last one.

mod confinement;
mod filter;
mod proc;
mod spawn;
mod syscalls;

use std::collections::BTreeSet;
use std::io;
use std::os::fd::{AsFd, AsRawFd, OwnedFd};
use std::sync::{Mutex, MutexGuard, PoisonError};

pub(super) use confinement::Confinement;
pub(super) use proc::{awaits_events, is_reading, is_runnable, usage};

use super::job::Job;
use super::process::{self, ExitReport};

/// Missing from the libc crate on some targets.
const F_SETSIG: i32 = 10;

/// The first processes of the unconfined trees that are running.
static UNCONFINED: Mutex<BTreeSet<i32>> = Mutex::new(BTreeSet::new());

pub(super) struct Child {
    pub(super) pid: i32,
    /// Becomes readable once the first process has ended.
    pub(super) pidfd: Option<OwnedFd>,
    /// Becomes readable when a process is about to exit and waits for [`Self::acknowledge_exit`].
    pub(super) exit_notifications: Option<OwnedFd>,
    is_confined: bool,
    /// Our end of a pipe whose closing makes the kernel kill the group, even if we die by SIGKILL.
    _lifeline: OwnedFd,
}

impl Child {
    pub(super) fn spawn(
        job: &Job<'_>,
        [stdin, stdout, stderr]: [OwnedFd; 3],
        confinement: Option<&Confinement>,
    ) -> io::Result<Self> {
        rustix::process::set_child_subreaper(Some(rustix::process::getpid()))?;
        let (theirs, ours) = io::pipe()?;
        let descriptors = [stdin.as_raw_fd(), stdout.as_raw_fd(), stderr.as_raw_fd(), theirs.as_raw_fd()];
        // The lock is held while the tree starts, so that no other thread takes it for a stray.
        let unconfined = if confinement.is_none() { Some(unconfined_trees()) } else { None };
        let spawn::Spawned { pid, pidfd, listener: exit_notifications } = spawn::spawn(job, descriptors, confinement)?;
        if let Some(mut trees) = unconfined {
            trees.insert(pid);
        }
        for (command, value) in [(libc::F_SETOWN, -pid), (F_SETSIG, libc::SIGKILL), (libc::F_SETFL, libc::O_ASYNC)] {
            // SAFETY: the descriptor is open, and these commands take an integer.
            unsafe { libc::fcntl(theirs.as_raw_fd(), command, value) };
        }
        Ok(Self { pid, pidfd, exit_notifications, is_confined: confinement.is_some(), _lifeline: ours.into() })
    }

    /// Lets an exiting process go, and returns its peak memory. The peak that `wait4` reports is
    /// of no use, because it starts at our own size.
    pub(super) fn acknowledge_exit(&mut self, is_waiting: bool) -> u64 {
        if !is_waiting {
            self.exit_notifications = None;
        }
        let Some(listener) = &self.exit_notifications else { return 0 };
        filter::with_next_caller(listener.as_fd(), proc::peak_memory).flatten().unwrap_or(0)
    }

    pub(super) fn end(&self) -> ExitReport {
        let report = process::kill_and_reap(self.pid);
        if !self.is_confined {
            let mut running = unconfined_trees();
            running.remove(&self.pid);
            kill_strays(&running);
        }
        report
    }
}

fn unconfined_trees() -> MutexGuard<'static, BTreeSet<i32>> {
    UNCONFINED.lock().unwrap_or_else(PoisonError::into_inner)
}

/// Without seccomp a process can leave its group. It then comes to us as an orphan: a child in
/// another session than ours and those of the running trees.
fn kill_strays(running: &BTreeSet<i32>) {
    let us = std::process::id() as i32;
    let is_stray = |pid: &i32| {
        proc::session(*pid).is_some_and(|session| Some(session) != proc::session(us) && !running.contains(&session))
    };
    while let Some(stray) = proc::children(us).into_iter().find(is_stray) {
        // SAFETY: kill takes no pointers, and the id is that of our own child, not yet waited for.
        unsafe { libc::kill(stray, libc::SIGKILL) };
        if process::reap(stray).is_none() {
            break;
        }
    }
}
