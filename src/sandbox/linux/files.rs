//! Landlock: which files a program can reach.

use std::fs;
use std::io;
use std::os::fd::OwnedFd;
use std::path::{Path, PathBuf};

use landlock::{
    ABI, Access, AccessFs, AccessNet, BitFlags, PathBeneath, PathFd, Ruleset, RulesetAttr, RulesetCreatedAttr, Scope,
};

use crate::sandbox::Job;

const NEWEST_KNOWN: ABI = ABI::V6;

/// Not all of `/usr` or `/etc`: courses live in `/usr/src`, and root owns the secrets in `/etc`.
const SYSTEM: &str = "/bin /lib /lib64 /usr/bin /usr/lib /usr/lib64 /usr/libexec /usr/include /usr/share \
    /usr/local/bin /usr/local/lib /usr/local/lib64 /usr/local/libexec /usr/local/include /nix/store \
    /etc/ld.so.cache /etc/localtime /etc/timezone /etc/crypto-policies \
    /dev/zero /dev/random /dev/urandom /proc/cpuinfo /proc/meminfo /sys/devices/system/cpu";

pub(super) struct Policy {
    version: i64,
    paths: Vec<PathBuf>,
    /// Opened once, for all runs.
    grants: Vec<(PathFd, BitFlags<AccessFs>)>,
}

impl Policy {
    pub(super) fn probe() -> Result<Self, String> {
        const ASK_VERSION: u32 = 1;
        // SAFETY: asking for the version reads no memory.
        let version = unsafe { libc::syscall(libc::SYS_landlock_create_ruleset, 0_usize, 0_usize, ASK_VERSION) };
        if version < 1 {
            return Err(format!(
                "Landlock is not available ({}); it needs Linux 5.13 or later, with Landlock switched on",
                io::Error::last_os_error()
            ));
        }
        let mut paths: Vec<PathBuf> =
            SYSTEM.split_whitespace().filter_map(|path| fs::canonicalize(path).ok()).collect();
        paths.sort();
        paths.dedup();
        let null = grant(Path::new("/dev/null"), AccessFs::ReadFile | AccessFs::WriteFile);
        let grants =
            paths.iter().filter_map(|path| grant(path, AccessFs::from_read(NEWEST_KNOWN))).chain(null).collect();
        Ok(Self { version, paths, grants })
    }

    pub(super) fn version(&self) -> i64 {
        self.version
    }

    pub(super) fn system_paths(&self) -> &[PathBuf] {
        &self.paths
    }

    /// The ruleset for one job. It has no links, pipes or devices to leave behind for us to open.
    pub(super) fn ruleset(&self, job: &Job<'_>) -> io::Result<OwnedFd> {
        use AccessFs::{IoctlDev, MakeBlock, MakeChar, MakeFifo, MakeSock, MakeSym};
        let work =
            AccessFs::from_all(NEWEST_KNOWN) & !(MakeSym | MakeFifo | MakeSock | MakeChar | MakeBlock | IoctlDev);
        let folder = (PathFd::new(job.folder).map_err(io::Error::other)?, work);
        let own: Vec<_> = job
            .readable
            .iter()
            .filter_map(|path| grant(path, AccessFs::from_read(NEWEST_KNOWN)))
            .chain([folder])
            .collect();
        let build = || {
            let handled = Ruleset::default()
                .handle_access(AccessFs::from_all(NEWEST_KNOWN))?
                .handle_access(AccessNet::from_all(NEWEST_KNOWN))?;
            let empty = handled.scope(Scope::from_all(NEWEST_KNOWN))?.create()?;
            self.grants
                .iter()
                .chain(&own)
                .try_fold(empty, |ruleset, (path, access)| ruleset.add_rule(PathBeneath::new(path, *access)))
        };
        Option::from(build().map_err(io::Error::other)?).ok_or_else(|| io::Error::other("Landlock made no ruleset"))
    }
}

/// `None` for a path that this machine does not have. On a file, the crate drops the rights that
/// only a folder can have.
fn grant(path: &Path, access: BitFlags<AccessFs>) -> Option<(PathFd, BitFlags<AccessFs>)> {
    Some((PathFd::new(path).ok()?, access))
}
