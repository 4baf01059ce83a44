//! Runs one process tree under limits. All `unsafe` and platform code lives here.
//!
//! A failure of ours comes back as an `Err`; whatever the program does comes back as an
//! [`Outcome`]. When either returns, every process of the tree is dead.
#![allow(unsafe_code)]

mod clock;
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
pub(crate) use job::{Afterwards, Disturbance, Ending, Job, Limit, Limits, Outcome, Printed};
pub(crate) use memory::{filled_table, large_table, return_large_blocks};
pub(crate) use process::signal_name;
pub(crate) use reads::ReadWatch;

pub(crate) struct Sandbox {
    confinement: Option<platform::Confinement>,
}

impl Sandbox {
    /// The best confinement that works here, for jobs whose folders lie in `scratch`. Fails with a
    /// message that says what this machine lacks.
    pub(crate) fn confined(scratch: &Scratch) -> Result<Self, String> {
        let works = |confinement: &platform::Confinement| {
            try_out(confinement, scratch).map_err(|error| error.to_string())
        };
        Ok(Self { confinement: Some(platform::Confinement::probe(scratch.path(), works)?) })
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

    /// What this confinement does not stop, though the best one does.
    pub(crate) fn gaps(&self) -> Option<&'static str> {
        self.confinement.as_ref()?.gaps()
    }

    /// Why a confined program could read `path`, given what its toolchain needs.
    pub(crate) fn exposure(&self, path: &Path, readable: &[PathBuf]) -> Option<Exposure> {
        let confinement = self.confinement.as_ref()?;
        let path = path.canonicalize().ok()?;
        if let Some(is_open) = confinement.others_can_read(&path) {
            let is_exposed = is_open
                && std::env::temp_dir().canonicalize().is_ok_and(|temporary| temporary != path);
            return is_exposed.then_some(Exposure {
                cause: "every user can and this machine has no Landlock",
                remedy: "close it with `chmod go-rwx`",
            });
        }
        let mut roots = confinement
            .system_paths()
            .iter()
            .chain(readable)
            .filter_map(|root| root.canonicalize().ok());
        roots.any(|root| path.starts_with(root)).then_some(Exposure {
            cause: "it lies inside the system's or a toolchain's folders",
            remedy: "move it elsewhere",
        })
    }

    /// Whether a program could be given this tool. One that runs as another user may not get at it.
    pub(crate) fn can_reach(&self, tool: &Path) -> bool {
        let is_open = || self.confinement.as_ref()?.others_can_read(&tool.canonicalize().ok()?);
        is_open().unwrap_or(true)
    }

    pub(crate) fn run(&self, job: &Job<'_>) -> io::Result<(Outcome, Printed)> {
        interrupt::listen();
        watch::run(job, self.confinement.as_ref())
    }
}

pub(crate) struct Exposure {
    pub(crate) cause: &'static str,
    pub(crate) remedy: &'static str,
}

/// Runs a shell that does nothing.
fn try_out(confinement: &platform::Confinement, scratch: &Scratch) -> io::Result<()> {
    let folder = scratch.child()?;
    let command = ["/bin/sh", "-c", ":"].map(str::to_owned);
    let job = Job {
        command: &command,
        environment: &[],
        folder: folder.path(),
        given_bytes: 0,
        readable: &[],
        limits: Limits {
            time: std::time::Duration::from_secs(5),
            memory: 1 << 30,
            output: 1 << 20,
            processes: 16,
        },
        stack: 8 << 20,
        input: &[],
        afterwards: Afterwards::EndInput,
        terminal: false,
    };
    let (outcome, printed) = watch::run(&job, Some(confinement))?;
    if outcome.ending != Ending::Exited(0) {
        return Err(io::Error::other(String::from_utf8_lossy(&printed.stderr).trim()));
    }
    Ok(())
}
