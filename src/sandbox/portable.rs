//! Other Unix systems, macOS among them: time and output limits, but no confinement, and no
//! count of memory or processes.

use std::io;
use std::os::fd::OwnedFd;
use std::os::unix::process::CommandExt;
use std::path::{Path, PathBuf};
use std::process::Command;
use std::time::Duration;

use super::job::{Ending, Job, Limits};
use super::process::{self, ExitReport, Usage};

pub(super) enum Confinement {}

impl Confinement {
    pub(super) fn probe(_: &Path, _: impl Fn(&Self) -> Result<(), String>) -> Result<Self, String> {
        Err("confinement needs Linux on x86-64 or AArch64".to_owned())
    }

    pub(super) fn describe(&self) -> String {
        match *self {}
    }

    pub(super) fn gaps(&self) -> Option<&'static str> {
        match *self {}
    }

    pub(super) fn system_paths(&self) -> &[PathBuf] {
        match *self {}
    }

    pub(super) fn others_can_read(&self, _: &Path) -> Option<bool> {
        match *self {}
    }
}

pub(super) struct Child {
    pub(super) pid: i32,
    pub(super) pidfd: Option<OwnedFd>,
    pub(super) notifications: Option<OwnedFd>,
}

impl Child {
    pub(super) fn spawn(
        job: &Job<'_>,
        [stdin, stdout, stderr]: [OwnedFd; 3],
        _: Option<&Confinement>,
    ) -> io::Result<Self> {
        let (program, arguments) = job.command.split_first().ok_or(io::ErrorKind::InvalidInput)?;
        let mut command = Command::new(program);
        command
            .args(arguments)
            .env_clear()
            .envs(job.environment.iter().cloned())
            .current_dir(job.folder);
        command.stdin(stdin).stdout(stdout).stderr(stderr).process_group(0);
        let limits = process::resource_limits(job);
        let stack = process::stack_limit(job);
        // Some systems refuse some limits; the watcher's clock still holds.
        let apply = move || {
            for (resource, limit) in limits {
                let _ = rustix::process::setrlimit(resource, limit);
            }
            let _ = rustix::process::setrlimit(rustix::process::Resource::Stack, stack);
            Ok(())
        };
        // SAFETY: the closure only makes system calls.
        unsafe { command.pre_exec(apply) };
        Ok(Self { pid: command.spawn()?.id() as i32, pidfd: None, notifications: None })
    }

    pub(super) fn acknowledge(&mut self, _: bool) -> u64 {
        0
    }

    pub(super) fn inspect<T>(&self, look: impl FnOnce() -> T) -> T {
        look()
    }

    pub(super) fn usage(&self, _: Limits) -> Usage {
        Usage::default()
    }

    pub(super) fn has_sent_a_signal(&self) -> bool {
        false
    }

    pub(super) fn failed_to_start(&self, _: Ending, _: &[u8]) -> bool {
        false
    }

    pub(super) fn end(&self) -> ExitReport {
        process::kill_and_reap(self.pid)
    }
}

pub(super) fn time_kept_waiting(_: i32) -> Duration {
    Duration::ZERO
}

pub(super) fn is_stopped(_: i32) -> bool {
    false
}

pub(super) fn is_runnable(_: i32) -> bool {
    false
}

pub(super) fn awaits_events(_: i32) -> bool {
    false
}

pub(super) fn is_reading(_: i32, _: &OwnedFd) -> bool {
    false
}
