//! What confines a program: Landlock decides which files it can reach, and seccomp which calls it can make.

use std::fs;
use std::io;
use std::os::fd::OwnedFd;
use std::path::{Path, PathBuf};

use landlock::{
    ABI, Access, AccessFs, AccessNet, BitFlags, PathBeneath, PathFd, Ruleset, RulesetAttr, RulesetCreatedAttr, Scope,
};

use super::filter::{self, Filter};
use crate::sandbox::job::Job;

const NEWEST_KNOWN: ABI = ABI::V6;

/// Not all of `/usr` or `/etc`: courses live in `/usr/src`, and root owns the secrets in `/etc`.
const SYSTEM: &str = "/bin /lib /lib64 /usr/bin /usr/lib /usr/lib64 /usr/libexec /usr/include /usr/share \
    /usr/local/bin /usr/local/lib /usr/local/lib64 /usr/local/libexec /usr/local/include /nix/store \
    /etc/ld.so.cache /etc/localtime /etc/timezone /etc/crypto-policies \
    /dev/zero /dev/random /dev/urandom /proc/cpuinfo /proc/meminfo /sys/devices/system/cpu";

type Grant = (PathFd, BitFlags<AccessFs>);

pub(crate) struct Confinement {
    version: i64,
    paths: Vec<PathBuf>,
    /// The system paths are opened once, for all runs.
    grants: Vec<Grant>,
    /// The first that the kernel accepts is used, because only one filter of a process can have a listener.
    pub(super) filters: [Filter; 2],
}

impl Confinement {
    pub(crate) fn probe() -> Result<Self, String> {
        const ASK_VERSION: u32 = 1;
        // SAFETY: asking for the version reads no memory.
        let version = unsafe { libc::syscall(libc::SYS_landlock_create_ruleset, 0_usize, 0_usize, ASK_VERSION) };
        if version < 1 {
            return Err(format!(
                "Landlock is not available ({}); it needs Linux 5.13 or later, with Landlock switched on",
                io::Error::last_os_error()
            ));
        } else if !filter::is_supported() {
            return Err("this kernel has no seccomp filters".to_owned());
        }
        let mut paths: Vec<PathBuf> =
            SYSTEM.split_whitespace().filter_map(|path| fs::canonicalize(path).ok()).collect();
        paths.sort();
        paths.dedup();
        let null = grant(Path::new("/dev/null"), AccessFs::ReadFile | AccessFs::WriteFile);
        let grants = read_grants(&paths).chain(null).collect();
        Ok(Self { version, paths, grants, filters: [true, false].map(|listens| Filter::new(version, listens)) })
    }

    pub(crate) fn describe(&self) -> String {
        format!("Landlock (version {}) and seccomp", self.version)
    }

    pub(crate) fn system_paths(&self) -> &[PathBuf] {
        &self.paths
    }

    /// The ruleset for one job. The program may not make links, pipes or devices, which we might open later.
    pub(super) fn ruleset(&self, job: &Job<'_>) -> io::Result<OwnedFd> {
        use AccessFs::{IoctlDev, MakeBlock, MakeChar, MakeFifo, MakeSock, MakeSym};
        let work =
            AccessFs::from_all(NEWEST_KNOWN) & !(MakeSym | MakeFifo | MakeSock | MakeChar | MakeBlock | IoctlDev);
        let folder = (PathFd::new(job.folder).map_err(io::Error::other)?, work);
        let own: Vec<Grant> = read_grants(job.readable).chain([folder]).collect();
        let ruleset = allowing_only(self.grants.iter().chain(&own)).map_err(io::Error::other)?;
        ruleset.ok_or_else(|| io::Error::other("Landlock made no ruleset"))
    }
}

fn allowing_only<'a>(grants: impl Iterator<Item = &'a Grant>) -> Result<Option<OwnedFd>, landlock::RulesetError> {
    let files = Ruleset::default().handle_access(AccessFs::from_all(NEWEST_KNOWN))?;
    let all = files.handle_access(AccessNet::from_all(NEWEST_KNOWN))?.scope(Scope::from_all(NEWEST_KNOWN))?;
    let rules = grants.map(|(path, access)| Ok::<_, landlock::RulesetError>(PathBeneath::new(path, *access)));
    Ok(all.create()?.add_rules(rules)?.into())
}

fn read_grants(paths: &[PathBuf]) -> impl Iterator<Item = Grant> {
    paths.iter().filter_map(|path| grant(path, AccessFs::from_read(NEWEST_KNOWN)))
}

/// `None` for a path that this machine does not have. On a file, the crate drops the rights that
/// only a folder can have.
fn grant(path: &Path, access: BitFlags<AccessFs>) -> Option<Grant> {
    Some((PathFd::new(path).ok()?, access))
}
