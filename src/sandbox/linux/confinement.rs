//! What confines a program. Seccomp decides which calls it can make, and the best of three means
//! that works here decides which files it can reach.

use std::fs;
use std::path::{Path, PathBuf};

use super::bubblewrap::Bubblewrap;
use super::filter::{self, Filter};
use super::ruleset::Landlock;
use super::users::{self, Users};

/// Not all of `/usr` or `/etc`: courses live in `/usr/src`, and root owns the secrets in `/etc`.
const SYSTEM: &str = "/bin /lib /lib64 /usr/bin /usr/lib /usr/lib64 /usr/libexec /usr/include \
    /usr/share /usr/local/bin /usr/local/lib /usr/local/lib64 /usr/local/libexec \
    /usr/local/include /nix/store /etc/ld.so.cache /etc/localtime /etc/timezone \
    /etc/crypto-policies /dev/zero /dev/random /dev/urandom /proc/cpuinfo /proc/meminfo \
    /sys/devices/system/cpu";

pub(super) enum Level {
    Landlock(Landlock),
    Users(Users),
    Bubblewrap(Bubblewrap),
}

pub(crate) struct Confinement {
    pub(super) level: Level,
    paths: Vec<PathBuf>,
    /// The first that the kernel accepts is used.
    pub(super) filters: Vec<Filter>,
    /// Whether a child can share our descriptors until it starts, which a listener needs. That came
    /// with Linux 5.11.
    pub(super) can_share_descriptors: bool,
}

impl Confinement {
    /// `works` tries a confinement out, since containers refuse privileges in ways that cannot be
    /// asked for.
    pub(crate) fn probe(
        scratch: &Path,
        works: impl Fn(&Self) -> Result<(), String>,
    ) -> Result<Self, String> {
        let no_landlock = match Landlock::probe(&system_paths()) {
            Ok(landlock) if filter::is_supported() => {
                return Ok(Self::at(Level::Landlock(landlock)));
            }
            Ok(_) => return Err("this kernel has no seccomp filters".to_owned()),
            Err(error) => format!("Landlock is not available ({error})"),
        };
        let users = [true, false]
            .into_iter()
            .filter_map(|has_view| Users::new(scratch, has_view))
            .map(Level::Users);
        let mut trouble =
            "install bubblewrap, or use Linux 5.13 or later with Landlock switched on".to_owned();
        for confinement in users
            .chain([true, false].into_iter().filter_map(Bubblewrap::find).map(Level::Bubblewrap))
            .map(Self::at)
        {
            match works(&confinement) {
                Ok(()) => return Ok(confinement),
                Err(cause) => {
                    trouble = format!("{} did not work either ({cause})", confinement.describe())
                }
            }
        }
        Err(format!("{no_landlock}; {trouble}"))
    }

    fn at(level: Level) -> Self {
        // SAFETY: the call takes integers, and there is no such descriptor.
        let can_share_descriptors = unsafe {
            libc::syscall(libc::SYS_close_range, u32::MAX, u32::MAX, libc::CLOSE_RANGE_CLOEXEC)
        } == 0;
        let filters = match &level {
            Level::Landlock(landlock) => {
                Filter::choices(Some(landlock.version), can_share_descriptors)
            }
            Level::Users(_) => Filter::choices(None, can_share_descriptors),
            Level::Bubblewrap(_) => Vec::new(),
        };
        Self { level, paths: system_paths(), filters, can_share_descriptors }
    }

    pub(crate) fn describe(&self) -> String {
        match &self.level {
            Level::Landlock(landlock) => {
                format!("Landlock (version {}) and seccomp", landlock.version)
            }
            Level::Users(users) if users.has_view() => {
                "an unprivileged user for each program, a private view of the files, and seccomp"
                    .to_owned()
            }
            Level::Users(_) => "an unprivileged user for each program, and seccomp".to_owned(),
            Level::Bubblewrap(_) => "bubblewrap and seccomp".to_owned(),
        }
    }

    pub(crate) fn gaps(&self) -> Option<&'static str> {
        match &self.level {
            Level::Landlock(_) => None,
            Level::Users(users) if users.has_view() => {
                Some("it does not stop a program from seeing the command lines of other processes")
            }
            Level::Users(_) => Some(
                "it does not stop a program from reading what every user can read, or \
                 writing where every user can, as in /tmp",
            ),
            Level::Bubblewrap(_) => Some(
                "it does not stop a program from reading /proc, and may miss a brief peak \
                 of memory",
            ),
        }
    }

    pub(crate) fn system_paths(&self) -> &[PathBuf] {
        &self.paths
    }

    /// `None` unless the files' modes are all that keeps a program out.
    pub(crate) fn others_can_read(&self, path: &Path) -> Option<bool> {
        matches!(&self.level, Level::Users(users) if !users.has_view())
            .then(|| users::is_open_to_all(path))
    }
}

/// As they are written, links and all.
fn system_paths() -> Vec<PathBuf> {
    SYSTEM
        .split_whitespace()
        .map(PathBuf::from)
        .filter(|path| fs::exists(path).unwrap_or(false))
        .collect()
}
