//! Linux: confinement by Landlock and seccomp, which needs no privileges.
//!
//! A tree is one session and one process group, and seccomp keeps it so. Its first process adopts
//! the orphans of the others while it lives, so a walk from it finds them all. We adopt them after
//! that, so we can wait for the last one.

mod files;
mod filter;
mod proc;
mod spawn;
mod syscalls;

use std::collections::BTreeSet;
use std::io;
use std::os::fd::{AsFd, AsRawFd, BorrowedFd, OwnedFd};
use std::path::PathBuf;
use std::sync::{Mutex, MutexGuard, PoisonError};

use super::process::{self, Remains};
use super::{Census, Job};

/// Missing from the libc crate on some targets.
const F_SETSIG: i32 = 10;

/// The first processes of the unconfined trees that are running.
static UNCONFINED: Mutex<BTreeSet<i32>> = Mutex::new(BTreeSet::new());

pub(super) struct Confinement {
    files: files::Policy,
    /// The first that the kernel accepts is used: only one filter of a process can have a listener.
    filters: [filter::Filter; 2],
}

impl Confinement {
    pub(super) fn probe() -> Result<Self, String> {
        let files = files::Policy::probe()?;
        if !filter::is_supported() {
            return Err("this kernel has no seccomp filters".to_owned());
        }
        Ok(Self { filters: [true, false].map(|listens| filter::Filter::new(files.version(), listens)), files })
    }

    pub(super) fn describe(&self) -> String {
        format!("Landlock (version {}) and seccomp", self.files.version())
    }

    pub(super) fn system_paths(&self) -> &[PathBuf] {
        self.files.system_paths()
    }
}

pub(super) struct Child {
    spawned: spawn::Spawned,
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
        let mut unconfined = confinement.is_none().then(unconfined_trees);
        let spawned = spawn::spawn(job, [stdin.as_fd(), stdout.as_fd(), stderr.as_fd(), theirs.as_fd()], confinement)?;
        unconfined.iter_mut().for_each(|trees| trees.extend([spawned.pid]));
        for (command, value) in
            [(libc::F_SETOWN, -spawned.pid), (F_SETSIG, libc::SIGKILL), (libc::F_SETFL, libc::O_ASYNC)]
        {
            // SAFETY: the descriptor is open, and these commands take an integer.
            unsafe { libc::fcntl(theirs.as_raw_fd(), command, value) };
        }
        Ok(Self { spawned, is_confined: confinement.is_some(), _lifeline: ours.into() })
    }

    pub(super) fn id(&self) -> i32 {
        self.spawned.pid
    }

    /// Readable once the first process has ended.
    pub(super) fn death(&self) -> Option<BorrowedFd<'_>> {
        self.spawned.pidfd.as_ref().map(AsFd::as_fd)
    }

    /// Readable when a process is about to exit and waits for [`Self::see_off`].
    pub(super) fn farewells(&self) -> Option<BorrowedFd<'_>> {
        self.spawned.listener.as_ref().map(AsFd::as_fd)
    }

    /// Lets an exiting process go, and returns its peak memory. The peak that `wait4` reports is
    /// of no use, because it starts at our own size.
    pub(super) fn see_off(&mut self, is_waiting: bool) -> u64 {
        self.spawned.listener.take_if(|_| !is_waiting);
        self.farewells()
            .and_then(|listener| filter::with_next_caller(listener, proc::peak_memory))
            .flatten()
            .unwrap_or(0)
    }

    /// Stops counting soon after `most_tasks`.
    pub(super) fn census(&self, most_tasks: u32) -> Census {
        proc::census(self.id(), most_tasks)
    }

    pub(super) fn is_runnable(&self) -> bool {
        proc::is_runnable(self.id())
    }

    pub(super) fn is_reading(&self, stdin: &OwnedFd) -> bool {
        proc::is_reading(self.id(), stdin)
    }

    pub(super) fn end(&self) -> Remains {
        let remains = process::kill_and_reap(self.id());
        if !self.is_confined {
            let mut running = unconfined_trees();
            running.remove(&self.id());
            kill_strays(&running);
        }
        remains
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
