//! Landlock, which decides what files a program can reach and needs no privileges.

use std::io;
use std::os::fd::OwnedFd;
use std::path::{Path, PathBuf};

use landlock::{
    ABI, Access, AccessFs, AccessNet, BitFlags, PathBeneath, PathFd, Ruleset, RulesetAttr,
    RulesetCreatedAttr, Scope,
};

use crate::sandbox::job::Job;

const NEWEST_KNOWN: ABI = ABI::V6;

type Grant = (PathFd, BitFlags<AccessFs>);

pub(super) struct Landlock {
    pub(super) version: i64,
    /// The system paths are opened once, for all runs.
    grants: Vec<Grant>,
}

impl Landlock {
    pub(super) fn probe(system: &[PathBuf]) -> io::Result<Self> {
        const ASK_VERSION: u32 = 1;
        // SAFETY: asking for the version reads no memory.
        let version = unsafe {
            libc::syscall(libc::SYS_landlock_create_ruleset, 0_usize, 0_usize, ASK_VERSION)
        };
        if version < 1 {
            return Err(io::Error::last_os_error());
        }
        let null = grant(Path::new("/dev/null"), AccessFs::ReadFile | AccessFs::WriteFile);
        Ok(Self { version, grants: read_grants(system).chain(null).collect() })
    }

    /// The ruleset for one job. The program may not make symbolic links, pipes or devices, which we
    /// might open later.
    pub(super) fn ruleset(&self, job: &Job<'_>) -> io::Result<OwnedFd> {
        use AccessFs::{IoctlDev, MakeBlock, MakeChar, MakeFifo, MakeSock, MakeSym};
        let work = AccessFs::from_all(NEWEST_KNOWN)
            & !(MakeSym | MakeFifo | MakeSock | MakeChar | MakeBlock | IoctlDev);
        let folder = (PathFd::new(job.folder).map_err(io::Error::other)?, work);
        let own = read_grants(job.readable).chain([folder]);
        let ruleset = allowing_only(&self.grants, own).map_err(io::Error::other)?;
        ruleset.ok_or_else(|| io::Error::other("Landlock made no ruleset"))
    }
}

/// Each of `own` is closed before the next is opened, since there may be hundreds of libraries.
fn allowing_only(
    shared: &[Grant],
    own: impl Iterator<Item = Grant>,
) -> Result<Option<OwnedFd>, landlock::RulesetError> {
    let files = Ruleset::default().handle_access(AccessFs::from_all(NEWEST_KNOWN))?;
    let all = files
        .handle_access(AccessNet::from_all(NEWEST_KNOWN))?
        .scope(Scope::from_all(NEWEST_KNOWN))?;
    let mut ruleset = all.create()?;
    for (path, access) in shared {
        ruleset = ruleset.add_rule(PathBeneath::new(path, *access))?;
    }
    for (path, access) in own {
        ruleset = ruleset.add_rule(PathBeneath::new(path, access))?;
    }
    Ok(ruleset.into())
}

fn read_grants(paths: &[PathBuf]) -> impl Iterator<Item = Grant> {
    paths.iter().filter_map(|path| grant(path, AccessFs::from_read(NEWEST_KNOWN)))
}

/// `None` for a path that this machine does not have. On a file, the crate drops the rights that
/// only a folder can have.
fn grant(path: &Path, access: BitFlags<AccessFs>) -> Option<Grant> {
    Some((PathFd::new(path).ok()?, access))
}
