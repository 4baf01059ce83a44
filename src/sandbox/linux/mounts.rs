//! Builds a [`View`] with root's right to mount. It lasts as long as the program, and nobody else
//! sees it.

use std::ffi::{CStr, CString};
use std::io;
use std::os::unix::ffi::OsStrExt;
use std::path::Path;
use std::ptr;

use super::view::View;

enum Step {
    Folder(CString),
    File(CString),
    Link { target: CString, at: CString },
    Bind { source: CString, at: CString, is_writable: bool },
}

/// Made ready beforehand, because the child may not allocate.
pub(super) struct Mounts {
    root: CString,
    steps: Vec<Step>,
}

fn c_string(path: &Path) -> io::Result<CString> {
    Ok(CString::new(path.as_os_str().as_bytes())?)
}

impl Mounts {
    /// `root` is an empty folder, and `folder` the one that can be written.
    pub(super) fn new(view: &View, root: &Path, folder: &Path) -> io::Result<Self> {
        let inside = |path: &Path| c_string(&root.join(path.strip_prefix("/").unwrap_or(path)));
        let mut steps = Vec::new();
        for path in view.folders(folder) {
            steps.push(Step::Folder(inside(path)?));
        }
        for (link, target) in &view.links {
            steps.push(Step::Link { target: c_string(target)?, at: inside(link)? });
        }
        for path in view.readable.iter().map(|path| &**path).chain([Path::new("/proc"), folder]) {
            steps.push(if path.is_dir() {
                Step::Folder(inside(path)?)
            } else {
                Step::File(inside(path)?)
            });
            steps.push(Step::Bind {
                source: c_string(path)?,
                at: inside(path)?,
                is_writable: path == folder,
            });
        }
        Ok(Self { root: c_string(root)?, steps })
    }

    /// Runs in the child. Says whether all went well.
    pub(super) fn enter(&self) -> bool {
        // SAFETY: plain system calls, on strings that we keep alive.
        unsafe {
            libc::umask(0o022);
            libc::unshare(libc::CLONE_NEWNS) == 0
                && mount(c"none", c"/", libc::MS_REC | libc::MS_PRIVATE)
                && libc::mount(
                    c"tmpfs".as_ptr(),
                    self.root.as_ptr(),
                    c"tmpfs".as_ptr(),
                    0,
                    c"mode=111".as_ptr().cast(),
                ) == 0
                && self.steps.iter().all(Step::take)
                && libc::chroot(self.root.as_ptr()) == 0
        }
    }
}

impl Step {
    fn take(&self) -> bool {
        // A folder may be there already, and whatever else is missing makes its mount fail.
        // SAFETY: plain system calls, on strings that we keep alive.
        unsafe {
            match self {
                Self::Folder(at) => _ = libc::mkdir(at.as_ptr(), 0o111),
                Self::File(at) => _ = libc::mknod(at.as_ptr(), libc::S_IFREG, 0),
                Self::Link { target, at } => _ = libc::symlink(target.as_ptr(), at.as_ptr()),
                Self::Bind { source, at, is_writable } => {
                    let read_only =
                        || mount(source, at, libc::MS_BIND | libc::MS_REMOUNT | libc::MS_RDONLY);
                    return mount(source, at, libc::MS_BIND | libc::MS_REC)
                        && (*is_writable || read_only());
                }
            }
        }
        true
    }
}

fn mount(source: &CStr, at: &CStr, flags: libc::c_ulong) -> bool {
    // SAFETY: both strings are alive, and these kinds of mount take neither a type nor data.
    unsafe { libc::mount(source.as_ptr(), at.as_ptr(), ptr::null(), flags, ptr::null()) == 0 }
}
