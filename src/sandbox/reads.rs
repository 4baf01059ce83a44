//! Finds out whether a program reads the files that it is given.

use std::os::fd::OwnedFd;
use std::path::PathBuf;

/// Holds nothing on a system that cannot tell.
#[derive(Default)]
pub(crate) struct ReadWatch(Option<OwnedFd>);

impl ReadWatch {
    #[cfg(target_os = "linux")]
    pub(crate) fn on(files: &[PathBuf]) -> Self {
        use rustix::fs::inotify::{self, CreateFlags, WatchFlags};
        let watch = || {
            let events = inotify::init(CreateFlags::CLOEXEC | CreateFlags::NONBLOCK).ok()?;
            for file in files.iter().filter(|file| file.is_file()) {
                inotify::add_watch(&events, file, WatchFlags::ACCESS | WatchFlags::CLOSE_NOWRITE)
                    .ok()?;
            }
            Some(events)
        };
        Self(watch())
    }

    #[cfg(not(target_os = "linux"))]
    pub(crate) fn on(_: &[PathBuf]) -> Self {
        Self(None)
    }

    /// Whether any of the files was opened for reading, if that is known.
    pub(crate) fn was_read(&self) -> Option<bool> {
        self.0.as_ref().map(|events| rustix::io::read(events, &mut [0; 1024]).is_ok())
    }
}
