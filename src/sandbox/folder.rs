//! Folders that an untrusted program works in.

use std::fs::{self, DirBuilder, File, Permissions};
use std::io::{self, Read};
use std::os::unix::fs::{DirBuilderExt, OpenOptionsExt, PermissionsExt};
use std::path::{Path, PathBuf};
use std::sync::atomic::{AtomicU64, Ordering};

use walkdir::WalkDir;

const PREFIX: &str = "mazejudge-";
/// More entries than this in a working folder are over the output limit, however small.
const MOST_FILES: usize = 10_000;

/// A private folder that is removed when dropped.
#[derive(Debug)]
pub(crate) struct Scratch {
    path: PathBuf,
    children: AtomicU64,
}

impl Scratch {
    pub(crate) fn new() -> io::Result<Self> {
        let folder = tempfile::Builder::new()
            .prefix(PREFIX)
            .permissions(Permissions::from_mode(0o700))
            .tempdir()?;
        Ok(Self { path: folder.keep().canonicalize()?, children: AtomicU64::new(0) })
    }

    pub(crate) fn path(&self) -> &Path {
        &self.path
    }

    /// A name inside this folder that was never handed out before.
    fn fresh_name(&self) -> PathBuf {
        self.path.join(self.children.fetch_add(1, Ordering::Relaxed).to_string())
    }

    /// A new file that only we can read.
    pub(crate) fn new_file(&self) -> io::Result<(PathBuf, File)> {
        let path = self.fresh_name();
        let file = File::options().write(true).create_new(true).mode(0o600).open(&path)?;
        Ok((path, file))
    }

    pub(crate) fn child(&self) -> io::Result<Self> {
        let path = self.fresh_name();
        DirBuilder::new().mode(0o700).create(&path)?;
        Ok(Self { path, children: AtomicU64::new(0) })
    }

    /// Whether the file system lets no program in here be started.
    pub(crate) fn is_noexec(&self) -> bool {
        #[cfg(target_os = "linux")]
        return rustix::fs::statvfs(&self.path)
            .is_ok_and(|disk| disk.f_flag.contains(rustix::fs::StatVfsMountFlags::NOEXEC));
        #[cfg(not(target_os = "linux"))]
        false
    }

    /// Removes the folder of a run that was killed, if `path` is one of ours.
    pub(crate) fn remove_stale(path: &Path) {
        let name = path.file_name().unwrap_or_default().to_string_lossy();
        let is_ours = name.starts_with(PREFIX) && name.len() == PREFIX.len() + 6;
        if is_ours && path.parent() == std::env::temp_dir().canonicalize().ok().as_deref() {
            remove(path);
        }
    }
}

impl Drop for Scratch {
    fn drop(&mut self) {
        remove(&self.path);
    }
}

/// A program can make a folder that its owner may not enter, so after a failure we unlock them all
/// and try again.
fn remove(path: &Path) {
    if fs::remove_dir_all(path).is_ok() {
        return;
    }
    let mut folders = vec![path.to_owned()];
    while let Some(folder) = folders.pop() {
        let _ = fs::set_permissions(&folder, Permissions::from_mode(0o700));
        for entry in fs::read_dir(&folder).into_iter().flatten().flatten() {
            if entry.file_type().is_ok_and(|kind| kind.is_dir()) {
                folders.push(entry.path());
            }
        }
    }
    let _ = fs::remove_dir_all(path);
}

/// Whether the files hold more than `most` bytes. A folder that cannot be looked into counts as
/// full.
pub(super) fn holds_more_than(folder: &Path, most: u64) -> bool {
    let mut bytes = 0_u64;
    for (index, entry) in WalkDir::new(folder).min_depth(1).into_iter().enumerate() {
        match entry.and_then(|entry| entry.metadata()) {
            Ok(metadata) if metadata.is_file() => bytes = bytes.saturating_add(metadata.len()),
            Ok(_) => {}
            Err(error)
                if error.io_error().map(io::Error::kind)
                    == Some(io::ErrorKind::PermissionDenied) =>
            {
                return true;
            }
            Err(_) => continue,
        }
        if bytes > most || index >= MOST_FILES {
            return true;
        }
    }
    false
}

/// Reads an ordinary file that a program left. A link or a pipe under that name gives `None`.
pub(crate) fn read_left_file(path: &Path, most: u64) -> Option<Vec<u8>> {
    let file = File::options()
        .read(true)
        .custom_flags(libc::O_NOFOLLOW | libc::O_NONBLOCK)
        .open(path)
        .ok()?;
    let mut bytes = Vec::with_capacity(
        file.metadata().ok().filter(fs::Metadata::is_file)?.len().min(most) as usize + 1,
    );
    file.take(most).read_to_end(&mut bytes).ok().map(|_| bytes)
}

pub(crate) fn make_executable(path: &Path) -> io::Result<()> {
    fs::set_permissions(path, Permissions::from_mode(0o755))
}
