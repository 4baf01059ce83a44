//! Without Landlock and without root, bubblewrap gives a program a [`View`] and processes of its
//! own.

use std::io::{self, Write};
use std::os::fd::OwnedFd;
use std::path::{Path, PathBuf};

use super::filter::Filter;
use super::view::View;
use crate::sandbox::job::{Ending, Job};

/// Its own two processes stand above the program.
pub(super) const OWN_PROCESSES: u32 = 2;
const PROGRAM_ID: i32 = 2;
/// The descriptor from which it reads the filter.
const FILTER: &str = "4";

pub(super) struct Bubblewrap {
    path: PathBuf,
    /// From version 0.5 on, the empty folders on the way to the view's files can be closed to
    /// listing.
    can_set_modes: bool,
}

impl Bubblewrap {
    pub(super) fn find(can_set_modes: bool) -> Option<Self> {
        Some(Self { path: std::path::absolute(which::which("bwrap").ok()?).ok()?, can_set_modes })
    }

    pub(super) fn command(&self, job: &Job<'_>, system: &[PathBuf]) -> Vec<String> {
        let view = View::of(system, job.readable);
        let text = |path: &Path| path.display().to_string();
        let mut words = vec![text(&self.path)];
        let folder = text(job.folder);
        let mut add = |more: &[&str]| words.extend(more.iter().map(|word| (*word).to_owned()));
        add(&["--unshare-pid", "--unshare-ipc", "--cap-drop", "ALL"]);
        add(&["--proc", "/proc", "--seccomp", FILTER]);
        for (link, target) in &view.links {
            add(&["--symlink", &text(target), &text(link)]);
        }
        for path in &view.readable {
            add(&[
                if path.starts_with("/dev") { "--dev-bind" } else { "--ro-bind" },
                &text(path),
                &text(path),
            ]);
        }
        add(&["--bind", &folder, &folder]);
        for path in view.folders(job.folder) {
            let is_only_on_the_way = !view.readable.iter().any(|bound| path.starts_with(bound));
            if is_only_on_the_way && self.can_set_modes {
                add(&["--chmod", "0111", &text(path)]);
            }
        }
        add(&["--chdir", &folder, "--remount-ro", "/", "--"]);
        words.into_iter().chain(job.command.iter().cloned()).collect()
    }
}

/// A pipe that holds the seccomp filter, which is smaller than any pipe.
pub(super) fn filter() -> io::Result<OwnedFd> {
    let (theirs, mut ours) = io::pipe()?;
    ours.write_all(&Filter::new(None, 0).into_bytes(PROGRAM_ID))?;
    Ok(theirs.into())
}

/// It reports a signal as a shell does.
pub(super) fn ending(reported: Ending) -> Ending {
    match reported {
        Ending::Exited(status @ 129..=159) => Ending::Signalled(status - 128),
        other => other,
    }
}

pub(super) fn failed_to_start(ending: Ending, stderr: &[u8]) -> bool {
    ending == Ending::Exited(1) && stderr.starts_with(b"bwrap: ")
}
