//! Runs one process tree under limits. All `unsafe` and platform code lives here.
//!
//! A failure of ours comes back as an `Err`; whatever the program does comes back as an
//! [`Outcome`]. When either returns, every process of the tree is dead.
#![allow(unsafe_code)]

mod folder;
mod interrupt;
mod job;
mod memory;
#[cfg(all(target_os = "linux", any(target_arch = "x86_64", target_arch = "aarch64")))]
#[path = "linux/mod.rs"]
mod platform;
#[cfg(not(all(target_os = "linux", any(target_arch = "x86_64", target_arch = "aarch64"))))]
#[path = "portable.rs"]
mod platform;
mod process;
mod reads;
mod streams;
mod typist;
mod watch;

use std::io;
use std::path::{Path, PathBuf};

pub(crate) use folder::{Scratch, make_executable, read_left_file};
pub(crate) use interrupt::interruption;
pub(crate) use job::{Afterwards, Ending, Job, Limit, Limits, Outcome};
pub(crate) use memory::{filled_table, large_table, return_large_blocks};
pub(crate) use process::signal_name;
pub(crate) use reads::ReadWatch;

pub(crate) struct Sandbox {
    confinement: Option<platform::Confinement>,
}

impl Sandbox {
    /// Fails with a message that says what this machine lacks.
    pub(crate) fn confined() -> Result<Self, String> {
        Ok(Self { confinement: Some(platform::Confinement::probe()?) })
    }

    /// Enforces the limits, but does not confine the program.
    pub(crate) fn unconfined() -> Self {
        Self { confinement: None }
    }

    pub(crate) fn is_confined(&self) -> bool {
        self.confinement.is_some()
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
