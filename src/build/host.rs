//! What all builds and runs on this machine share.

use std::io;

use bytesize::ByteSize;

use crate::intake::Failure;
use crate::sandbox;
use crate::sandbox::{Ending, Limit, Limits, Sandbox, Scratch};

pub(crate) struct Host<'a> {
    pub(crate) sandbox: Sandbox,
    pub(crate) scratch: &'a Scratch,
    /// The limits for a program on one maze.
    pub(crate) limits: Limits,
}

impl Host<'_> {
    /// Half the memory may be stack: enough for honest recursion, and endless recursion still
    /// crashes.
    pub(crate) fn stack(&self) -> u64 {
        (self.limits.memory / 2).clamp(8 << 20, 128 << 20)
    }

    pub(crate) fn sizes(&self) -> Vec<(&'static str, Vec<String>)> {
        let mebibytes = |bytes: u64| vec![(bytes >> 20).max(1).to_string()];
        vec![("memory_mib", mebibytes(self.limits.memory)), ("stack_mib", mebibytes(self.stack()))]
    }

    pub(crate) fn failure_to_start(&self, error: io::Error) -> Failure {
        match self.check_folder() {
            Err(noexec) if error.kind() == io::ErrorKind::PermissionDenied => noexec,
            _ => error.into(),
        }
    }

    pub(crate) fn check_folder(&self) -> Result<(), Failure> {
        let cause = "the temporary folder is mounted noexec, so a compiled program cannot start \
            there; set TMPDIR to another folder";
        if self.scratch.is_noexec() { Err(Failure::Ours(cause.to_owned())) } else { Ok(()) }
    }

    /// A full disk makes compilers and programs fail in ways that look like their own fault.
    pub(crate) fn check_disk(&self, printed: &str) -> Result<(), Failure> {
        let free = rustix::fs::statvfs(self.scratch.path())
            .map_or(u64::MAX, |disk| disk.f_bavail.saturating_mul(disk.f_frsize));
        let complains = printed.contains("No space left on device");
        if free < 1 << 16 || complains && free < 1 << 28 {
            return Err(Failure::Ours(
                "the disk that holds the temporary folder is full; \
                 free some space, or set TMPDIR, and run again"
                    .to_owned(),
            ));
        }
        Ok(())
    }
}

/// Says how a program ended, in words that complete "the program ...".
pub(crate) fn describe_ending(ending: Ending, limits: Limits) -> String {
    match ending {
        Ending::Exited(status) => format!("ended with status {status}"),
        Ending::Signalled(signal) => format!("was ended by {}", sandbox::signal_name(signal)),
        Ending::Dismissed => "kept asking for input, and was stopped".to_owned(),
        Ending::Exceeded(Limit::Time) => {
            format!("used more than the limit of {:?} of CPU time", limits.time)
        }
        Ending::Exceeded(Limit::WallClock) => {
            format!(
                "had not ended after {:?} on the clock; it may be asleep or waiting",
                limits.wall()
            )
        }
        Ending::Exceeded(Limit::Memory) => {
            format!("needed more than the limit of {} of memory", ByteSize(limits.memory))
        }
        Ending::Exceeded(Limit::Streams) => {
            format!("printed more than the limit of {}", ByteSize(limits.output))
        }
        Ending::Exceeded(Limit::Files) => {
            format!(
                "wrote more than the limit of {} in files, or too many files",
                ByteSize(limits.output)
            )
        }
        Ending::Exceeded(Limit::Processes) => {
            format!("started more than the limit of {} processes and threads", limits.processes)
        }
    }
}
