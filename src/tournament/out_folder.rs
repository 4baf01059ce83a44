//! The output folder, held by one run at a time.

use std::fs::{self, File, TryLockError};
use std::path::{Path, PathBuf};

use crate::intake::own_files;
use crate::sandbox::Scratch;
use crate::text::{Fallible, Problem, files};

pub(crate) struct OutFolder {
    path: PathBuf,
    /// Locked for as long as we live, however we end. It holds the name of our temporary folder.
    lock: File,
}

impl OutFolder {
    /// Finds out that the folder can be written before the long work, not after it.
    pub(crate) fn claim(path: &Path) -> Fallible<Self> {
        files::create_folder(path)?;
        let opened =
            File::options().read(true).append(true).create(true).open(path.join(own_files::LOCK));
        let lock = opened
            .and_then(|lock| tempfile::tempfile_in(path).map(|_| lock))
            .map_err(|error| Problem::io("write into this folder", path, &error))?;
        // Some network file systems have no locks. Each file is still replaced in one step there.
        if let Err(TryLockError::WouldBlock) = lock.try_lock() {
            let cause = "another run is using this output folder";
            return Err(Problem::new(cause, "wait for it to end, or choose another with --out")
                .in_file(path));
        }
        Ok(Self { path: path.to_owned(), lock })
    }

    pub(crate) fn path(&self) -> &Path {
        &self.path
    }

    pub(super) fn cache_folder(&self) -> PathBuf {
        self.path.join(own_files::CACHE)
    }

    /// A new temporary folder. The one that a killed run left behind is removed.
    pub(super) fn scratch(&self) -> Fallible<Scratch> {
        use std::io::Write;
        let note = fs::read_to_string(self.path.join(own_files::LOCK)).unwrap_or_default();
        let stamp = format!("{}\n", self.path.canonicalize().unwrap_or_default().display());
        // A copy of this folder carries the note too, while the run that wrote it may be alive.
        if let Some(stale) = note.strip_prefix(&stamp) {
            Scratch::remove_stale(Path::new(stale));
        }
        let scratch = scratch()?;
        let _ = self
            .lock
            .set_len(0)
            .and_then(|()| write!(&self.lock, "{stamp}{}", scratch.path().display()));
        Ok(scratch)
    }

    /// If this folder lies inside `other`, the prefix that the names of its files have there.
    pub(super) fn inside(&self, other: &Path) -> Option<String> {
        let own = self.path.canonicalize().ok()?;
        let other = other.canonicalize().ok()?;
        (own != other && own.starts_with(&other)).then(|| files::relative_name(&own, &other) + "/")
    }
}

impl Drop for OutFolder {
    fn drop(&mut self) {
        let _ = self.lock.set_len(0);
    }
}

pub(crate) fn scratch() -> Fallible<Scratch> {
    Scratch::new().map_err(|error| Problem {
        remedy: "set TMPDIR to a folder that you can write".to_owned(),
        ..Problem::io("make a temporary folder", &std::env::temp_dir(), &error)
    })
}
