//! Without Landlock, root runs each job as a user of its own, whom the files' modes keep out of
//! everything else.
//!
//! The user owns the working folder while the job lasts. A build that several jobs read belongs to
//! a group of its own, and only those jobs are in it.

use std::fs::{self, Permissions};
use std::io;
use std::os::fd::OwnedFd;
use std::os::unix::fs::{MetadataExt, PermissionsExt, fchown, lchown};
use std::path::{Path, PathBuf};

use walkdir::WalkDir;

use super::mounts::Mounts;
use super::view::View;
use crate::sandbox::job::Job;

/// The first id and how many there are, for users and then as many for groups. No account has
/// these.
const WIDE: (u32, u32) = (0x7000_0000, 1 << 22);
/// For a container that has only 65,536 ids. systemd sets these aside for users that come and go.
const NARROW: (u32, u32) = (61_184, 2_000);

pub(super) struct Users {
    scratch: PathBuf,
    ids: (u32, u32),
    /// The empty folder on which each job's view is mounted, if there are views.
    root: Option<PathBuf>,
}

/// A job's user. The working folder is ours again when this is dropped.
pub(super) struct User {
    pub(super) id: u32,
    pub(super) groups: Vec<u32>,
    pub(super) mounts: Option<Mounts>,
    folder: PathBuf,
}

impl Users {
    /// `None` unless we are root.
    pub(super) fn new(scratch: &Path, has_view: bool) -> Option<Self> {
        if !rustix::process::geteuid().is_root() {
            return None;
        }
        let root = scratch.join("root");
        fs::create_dir_all(&root)
            .and_then(|()| fs::set_permissions(scratch, Permissions::from_mode(0o711)))
            .ok()?;
        let last = Some(WIDE.0 + 2 * WIDE.1);
        let ids = if lchown(&root, last, last).is_ok() { WIDE } else { NARROW };
        Some(Self { scratch: scratch.to_owned(), ids, root: has_view.then_some(root) })
    }

    pub(super) fn has_view(&self) -> bool {
        self.root.is_some()
    }

    /// A thread runs one job at a time, so its number tells the jobs apart, those of other runs
    /// too.
    pub(super) fn lend(
        &self,
        job: &Job<'_>,
        streams: &[OwnedFd],
        system: &[PathBuf],
    ) -> io::Result<User> {
        // SAFETY: gettid takes nothing.
        let id = self.ids.0 + unsafe { libc::syscall(libc::SYS_gettid) } as u32 % self.ids.1;
        let shared = job.readable.iter().filter_map(|path| {
            path.ancestors().find(|folder| folder.parent() == Some(&self.scratch))
        });
        let groups = shared.map(|folder| self.share(folder)).collect::<io::Result<_>>()?;
        let mounts = self
            .root
            .as_ref()
            .map(|root| Mounts::new(&View::of(system, job.readable), root, job.folder))
            .transpose()?;
        let user = User { id, groups, mounts, folder: job.folder.to_owned() };
        give(job.folder, id)?;
        // Otherwise it could not open /dev/stdin.
        for stream in streams {
            let _ = fchown(stream, Some(id), Some(id));
        }
        Ok(user)
    }

    /// Opens a folder to a group of its own, once, and returns that.
    fn share(&self, folder: &Path) -> io::Result<u32> {
        let metadata = folder.metadata()?;
        let (first, count) = self.ids;
        let group = first + count + (metadata.ino() % u64::from(count)) as u32;
        if metadata.gid() != group {
            for entry in WalkDir::new(folder).contents_first(true) {
                let entry = entry?;
                fs::set_permissions(
                    entry.path(),
                    Permissions::from_mode(if entry.depth() == 0 { 0o750 } else { 0o755 }),
                )?;
            }
            lchown(folder, None, Some(group))?;
        }
        Ok(group)
    }
}

impl User {
    /// In a container, root may look into a process only with that process's own ids.
    pub(super) fn inspect<T>(&self, look: impl FnOnce() -> T) -> T {
        // SAFETY: the calls take integers, and change only this thread.
        let set_ids = |user: u32, group: u32| unsafe {
            (libc::setfsuid(user) as u32, libc::setfsgid(group) as u32)
        };
        let (user, group) = set_ids(self.id, self.id);
        let seen = look();
        set_ids(user, group);
        seen
    }

    /// Runs in the child. The C library's own functions would change every thread of ours too.
    pub(super) fn assume(&self) -> bool {
        // SAFETY: the first call reads so many ids, and the others take integers.
        unsafe {
            libc::syscall(libc::SYS_setgroups, self.groups.len(), self.groups.as_ptr()) == 0
                && libc::syscall(libc::SYS_setresgid, self.id, self.id, self.id) == 0
                && libc::syscall(libc::SYS_setresuid, self.id, self.id, self.id) == 0
        }
    }
}

impl Drop for User {
    fn drop(&mut self) {
        let _ = give(&self.folder, 0);
    }
}

/// No link is followed, and no program could have made one.
fn give(folder: &Path, owner: u32) -> io::Result<()> {
    WalkDir::new(folder)
        .into_iter()
        .try_for_each(|entry| lchown(entry?.path(), Some(owner), Some(owner)))
}

/// Whether every user can get at a real path.
pub(super) fn is_open_to_all(path: &Path) -> bool {
    path.ancestors().all(|part| {
        part.metadata()
            .is_ok_and(|metadata| metadata.mode() & if metadata.is_dir() { 0o1 } else { 0o4 } != 0)
    })
}
