//! Runs one process tree under limits. All `unsafe` and platform code lives here.
//!
//! A failure of ours comes back as an `Err`; whatever the program does comes back as an
//! [`Outcome`]. When either returns, every process of the tree is dead.
#![allow(unsafe_code)]

mod dialogue;
mod folder;
mod interrupt;
mod memory;
#[cfg(all(target_os = "linux", any(target_arch = "x86_64", target_arch = "aarch64")))]
#[path = "linux/mod.rs"]
mod platform;
#[cfg(not(all(target_os = "linux", any(target_arch = "x86_64", target_arch = "aarch64"))))]
#[path = "portable.rs"]
mod platform;
mod process;
mod streams;
mod watch;

use std::io;
use std::path::{Path, PathBuf};
use std::time::Duration;

use serde::{Deserialize, Serialize};

pub(crate) use dialogue::Afterwards;
pub(crate) use folder::{Scratch, is_executable, make_executable, read_left_file};
pub(crate) use interrupt::interruption;
pub(crate) use memory::{filled_table, large_table, return_large_blocks};
pub(crate) use process::signal_name;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Limits {
    /// CPU time of the whole tree.
    #[serde(with = "humantime_serde")]
    pub(crate) time: Duration,
    /// Resident bytes of the whole tree.
    pub(crate) memory: u64,
    /// Bytes on the standard streams, and bytes in files.
    pub(crate) output: u64,
    /// Processes and threads at one time.
    pub(crate) processes: u32,
}

impl Limits {
    /// A program runs on past its limit, so that a near miss can be told from an endless loop.
    fn cutoff(&self) -> Duration {
        self.time.saturating_add(self.time / 2)
    }

    /// The backstop for a program that waits instead of working.
    pub(crate) fn wall(&self) -> Duration {
        self.time.saturating_mul(2).saturating_add(Duration::from_secs(2))
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Limit {
    Time,
    WallClock,
    Memory,
    Streams,
    Files,
    Processes,
}

#[derive(Clone, Copy)]
pub(crate) struct Job<'a> {
    /// The program, as a path, and its arguments.
    pub(crate) command: &'a [String],
    /// The whole environment.
    pub(crate) environment: &'a [(String, String)],
    /// The working folder, and the only place that can be written.
    pub(crate) folder: &'a Path,
    /// How many bytes we put there, which are not the program's output.
    pub(crate) given_bytes: u64,
    /// What can be read besides the folder and the system.
    #[cfg_attr(not(target_os = "linux"), allow(dead_code, reason = "only confinement reads it"))]
    pub(crate) readable: &'a [PathBuf],
    pub(crate) limits: Limits,
    pub(crate) stack: u64,
    pub(crate) input: &'a [String],
    pub(crate) afterwards: Afterwards,
    /// Standard input and output are a terminal, not pipes.
    pub(crate) terminal: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Ending {
    Exited(i32),
    Signalled(i32),
    Exceeded(Limit),
    /// Ended by us when it asked for more input: see [`Afterwards::Dismiss`].
    Dismissed,
}

#[derive(Debug)]
pub(crate) struct Outcome {
    pub(crate) ending: Ending,
    pub(crate) stdout: Vec<u8>,
    pub(crate) stderr: Vec<u8>,
    pub(crate) time: Duration,
    pub(crate) peak_memory: Option<u64>,
    /// It read on after the last line of its input.
    pub(crate) asked_for_more: bool,
    /// It ran out of time in a way that a busy machine could explain.
    pub(crate) is_near_miss: bool,
}

pub(crate) struct Sandbox {
    confinement: Option<platform::Confinement>,
}

impl Sandbox {
    /// The error says what this machine lacks.
    pub(crate) fn confined() -> Result<Self, String> {
        Ok(Self { confinement: Some(platform::Confinement::probe()?) })
    }

    /// Limits only.
    pub(crate) fn unconfined() -> Self {
        Self { confinement: None }
    }

    pub(crate) fn describe(&self) -> String {
        self.confinement.as_ref().map_or("none".to_owned(), platform::Confinement::describe)
    }

    /// Whether a confined program could read `path`, given what its toolchain needs.
    pub(crate) fn exposes(&self, path: &Path, readable: &[PathBuf]) -> bool {
        let (Some(confinement), Ok(path)) = (&self.confinement, path.canonicalize()) else { return false };
        let roots = confinement.system_paths().iter().chain(readable);
        roots.filter_map(|root| root.canonicalize().ok()).any(|root| path.starts_with(root))
    }

    pub(crate) fn run(&self, job: &Job<'_>) -> io::Result<Outcome> {
        interrupt::listen();
        watch::run(job, self.confinement.as_ref())
    }
}

/// What the operating system says about a running tree.
#[derive(Clone, Copy, Debug, Default)]
struct Census {
    tasks: u32,
    memory: u64,
    time: Duration,
}
