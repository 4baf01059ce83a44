//! Other Unix systems, macOS among them: time and output limits, but no confinement, and no
//! count of memory or processes.

use std::io;
use std::os::fd::{BorrowedFd, OwnedFd};
use std::os::unix::process::CommandExt;
use std::path::PathBuf;
use std::process::Command;

use super::process::{self, Remains};
use super::{Census, Job};

pub(super) enum Confinement {}

impl Confinement {
    pub(super) fn probe() -> Result<Self, String> {
        Err("confinement needs Linux on x86-64 or AArch64".to_owned())
    }

    pub(super) fn describe(&self) -> String {
        match *self {}
    }

    pub(super) fn system_paths(&self) -> &[PathBuf] {
        match *self {}
    }
}

pub(super) struct Child(i32);

impl Child {
    pub(super) fn spawn(
        job: &Job<'_>,
        [stdin, stdout, stderr]: [OwnedFd; 3],
        _: Option<&Confinement>,
    ) -> io::Result<Self> {
        let (program, arguments) = job.command.split_first().ok_or(io::ErrorKind::InvalidInput)?;
        let mut command = Command::new(program);
        command.args(arguments).env_clear().envs(job.environment.iter().cloned()).current_dir(job.folder);
        command.stdin(stdin).stdout(stdout).stderr(stderr).process_group(0);
        let limits = process::resource_limits(job);
        // Some systems refuse some limits; the watcher's clock still holds.
        let apply = move || {
            for (resource, limit) in limits {
                let _ = rustix::process::setrlimit(resource, limit);
            }
            Ok(())
        };
        // SAFETY: the closure only makes system calls.
        unsafe { command.pre_exec(apply) };
        Ok(Self(command.spawn()?.id() as i32))
    }

    pub(super) fn id(&self) -> i32 {
        self.0
    }

    pub(super) fn death(&self) -> Option<BorrowedFd<'_>> {
        None
    }

    pub(super) fn farewells(&self) -> Option<BorrowedFd<'_>> {
        None
    }

    pub(super) fn see_off(&mut self, _: bool) -> u64 {
        0
    }

    pub(super) fn census(&self, _: u32) -> Census {
        Census::default()
    }

    pub(super) fn is_runnable(&self) -> bool {
        false
    }

    pub(super) fn is_reading(&self, _: &OwnedFd) -> bool {
        false
    }

    pub(super) fn end(&self) -> Remains {
        process::kill_and_reap(self.0)
    }
}
