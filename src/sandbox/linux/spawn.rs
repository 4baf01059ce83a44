//! Starts a confined process without copying our own.
//!
//! `fork` costs time in proportion to our memory, and `posix_spawn` cannot confine. So, as
//! `posix_spawn` does inside, the child borrows our memory while our thread is suspended. Until it
//! executes the program it may only make system calls: no allocation, no lock, no panic. It also
//! shares our descriptor table at first, which is how the seccomp listener reaches us.

use std::ffi::{CString, c_char, c_int, c_void};
use std::io;
use std::mem::MaybeUninit;
use std::os::fd::{AsRawFd, FromRawFd, OwnedFd, RawFd};
use std::os::unix::ffi::OsStrExt;
use std::ptr;

use rustix::process::{Resource, Rlimit};

use super::filter::Filter;
use super::users::User;
use crate::sandbox::{job::Job, process};

const MOST_DESCRIPTORS: usize = 5;
const CHILD_STACK: usize = 32 << 10;

pub(super) struct Spawned {
    pub(super) pid: i32,
    pub(super) pidfd: Option<OwnedFd>,
    pub(super) listener: Option<OwnedFd>,
}

/// All that the child needs, made ready beforehand, and what it reports back.
struct Setup<'a> {
    arguments: Strings,
    environment: Strings,
    folder: CString,
    descriptors: &'a [c_int],
    limits: [(Resource, Rlimit); 5],
    stack: Rlimit,
    bounds: &'a Bounds<'a>,
    /// Copies, since installing one changes it.
    filters: Vec<Filter>,
    listener: Option<c_int>,
    failure: Option<(&'static str, io::Error)>,
}

/// How the child confines itself before it starts the program.
#[derive(Default)]
pub(super) struct Bounds<'a> {
    pub(super) ruleset: Option<OwnedFd>,
    pub(super) user: Option<User>,
    /// Without any, it does not.
    pub(super) filters: &'a [Filter],
    pub(super) shares_descriptors: bool,
}

/// C strings, and the null-terminated array that points to them.
struct Strings {
    _owned: Vec<CString>,
    pointers: Vec<*const c_char>,
}

impl Strings {
    fn new(texts: impl Iterator<Item = String>) -> io::Result<Self> {
        let owned = texts.map(CString::new).collect::<Result<Vec<_>, _>>()?;
        Ok(Self {
            pointers: owned.iter().map(|text| text.as_ptr()).chain([ptr::null()]).collect(),
            _owned: owned,
        })
    }
}

/// `descriptors` become the child's 0, 1, 2 and so on.
pub(super) fn spawn(
    job: &Job<'_>,
    descriptors: &[RawFd],
    bounds: &Bounds<'_>,
) -> io::Result<Spawned> {
    // A program that we have just written stays "busy" while a sibling between clone and execve
    // still holds the descriptor that wrote it.
    for _ in 0..1000 {
        match Setup::new(job, descriptors, bounds)?.start() {
            Err(error) if error.kind() == io::ErrorKind::ExecutableFileBusy => {
                std::thread::sleep(std::time::Duration::from_millis(1))
            }
            result => return result,
        }
    }
    Err(io::ErrorKind::ExecutableFileBusy.into())
}

impl<'a> Setup<'a> {
    fn new(job: &Job<'_>, descriptors: &'a [RawFd], bounds: &'a Bounds<'a>) -> io::Result<Self> {
        Ok(Self {
            arguments: Strings::new(job.command.iter().cloned())?,
            environment: Strings::new(
                job.environment.iter().map(|(name, value)| format!("{name}={value}")),
            )?,
            folder: CString::new(job.folder.as_os_str().as_bytes())?,
            descriptors,
            limits: process::resource_limits(job),
            stack: process::stack_limit(job),
            bounds,
            filters: bounds.filters.to_vec(),
            listener: None,
            failure: None,
        })
    }

    fn start(mut self) -> io::Result<Spawned> {
        let (pid, pidfd) = self.start_child()?;
        // SAFETY: the kernel has just made both descriptors, and nothing else owns them.
        let own = |descriptor: c_int| unsafe { OwnedFd::from_raw_fd(descriptor) };
        let spawned = Spawned {
            pid,
            pidfd: (pidfd >= 0).then(|| own(pidfd)),
            listener: self.listener.map(own),
        };
        let Some((step, error)) = self.failure else { return Ok(spawned) };
        process::reap(pid);
        Err(io::Error::new(error.kind(), format!("{step} failed: {error}")))
    }

    /// Returns once the child has executed the program or failed.
    fn start_child(&mut self) -> io::Result<(i32, c_int)> {
        let shared_files = if self.bounds.shares_descriptors { libc::CLONE_FILES } else { 0 };
        let flags =
            libc::CLONE_VM | libc::CLONE_VFORK | libc::CLONE_PIDFD | shared_files | libc::SIGCHLD;
        let mut stack = Box::<[u128]>::new_uninit_slice(CHILD_STACK / size_of::<u128>());
        let mut pidfd = -1;
        let mut all = MaybeUninit::uninit();
        let mut before = MaybeUninit::uninit();
        // SAFETY: the stack and the setup outlive the child's use of them, because CLONE_VFORK
        // suspends this thread. Signals are blocked so that no handler of ours runs in the child.
        unsafe {
            libc::sigfillset(all.as_mut_ptr());
            libc::pthread_sigmask(libc::SIG_SETMASK, all.as_ptr(), before.as_mut_ptr());
            let stack_top = stack.as_mut_ptr_range().end.cast();
            let pid =
                libc::clone(child, stack_top, flags, ptr::from_mut(self).cast(), &raw mut pidfd);
            let started = if pid < 0 { Err(io::Error::last_os_error()) } else { Ok((pid, pidfd)) };
            libc::pthread_sigmask(libc::SIG_SETMASK, before.as_ptr(), ptr::null_mut());
            started
        }
    }

    /// Runs in the child. Returns only on failure, with the name of the step.
    fn become_program(&mut self) -> Result<(), &'static str> {
        // SAFETY: plain system calls, on strings and arrays that the setup keeps alive.
        unsafe {
            check("starting a session", libc::setsid())?;
            check("adopting orphans", libc::prctl(libc::PR_SET_CHILD_SUBREAPER, 1, 0, 0, 0))?;
            if self.bounds.user.iter().flat_map(|user| &user.mounts).any(|mounts| !mounts.enter()) {
                return Err("mounting its view of the files");
            }
            check("entering the working folder", libc::chdir(self.folder.as_ptr()))?;
            // The filter may make this call do nothing.
            rustix::process::setrlimit(Resource::Stack, self.stack)
                .map_err(|_| "setting limits")?;
            self.confine()?;
            self.hand_over_descriptors()?;
            for (resource, limit) in self.limits {
                rustix::process::setrlimit(resource, limit).map_err(|_| "setting limits")?;
            }
            restore_signals();
            let arguments = &self.arguments.pointers;
            let environment = &self.environment.pointers;
            libc::execve(arguments[0], arguments.as_ptr(), environment.as_ptr());
        }
        Err("starting the program")
    }

    /// Without capabilities and unable to regain them, root is an ordinary user that owns many
    /// files.
    fn confine(&mut self) -> Result<(), &'static str> {
        const CAPABILITY_VERSION_3: u32 = 0x2008_0522;
        if self.filters.is_empty() {
            return Ok(());
        } else if self.bounds.user.as_ref().is_some_and(|user| !user.assume()) {
            return Err("becoming another user");
        }
        let header = [CAPABILITY_VERSION_3, 0];
        let none = [0_u32; 6];
        // SAFETY: capset reads a header and two sets of three words; the rest take integers.
        let pid = unsafe {
            check(
                "dropping capabilities",
                libc::syscall(libc::SYS_capset, header.as_ptr(), none.as_ptr()),
            )?;
            check("forbidding new privileges", libc::prctl(libc::PR_SET_NO_NEW_PRIVS, 1, 0, 0, 0))?;
            if let Some(ruleset) = &self.bounds.ruleset {
                check(
                    "applying Landlock",
                    libc::syscall(libc::SYS_landlock_restrict_self, ruleset.as_raw_fd(), 0),
                )?;
            }
            libc::getpid()
        };
        self.listener = self
            .filters
            .iter_mut()
            .find_map(|filter| filter.install(pid).ok())
            .ok_or("applying seccomp")?;
        Ok(())
    }

    fn hand_over_descriptors(&self) -> Result<(), &'static str> {
        let flags = libc::CLOSE_RANGE_UNSHARE | libc::CLOSE_RANGE_CLOEXEC;
        // SAFETY: the call takes integers, and gives the child its own copy of the table.
        let closed = unsafe { libc::syscall(libc::SYS_close_range, 3, u32::MAX, flags) };
        if self.bounds.shares_descriptors {
            check("closing our files", closed)?;
        }
        // On a kernel too old for that call, the files that we inherited are closed one by one.
        if closed < 0 {
            for number in 3..1024 {
                // SAFETY: the call takes integers.
                unsafe { libc::fcntl(number, libc::F_SETFD, libc::FD_CLOEXEC) };
            }
        }
        let mut sources = [-1; MOST_DESCRIPTORS];
        for (source, &own) in sources.iter_mut().zip(self.descriptors) {
            // One with a low number would be overwritten before its turn.
            *source = if own < MOST_DESCRIPTORS as c_int {
                // SAFETY: the call takes integers.
                unsafe { libc::fcntl(own, libc::F_DUPFD_CLOEXEC, MOST_DESCRIPTORS) }
            } else {
                own
            };
        }
        for (number, source) in (0..).zip(sources).take(self.descriptors.len()) {
            // SAFETY: the call takes integers, and changes only the child's own copy of the table.
            check("connecting the streams", unsafe { libc::dup2(source, number) })?;
        }
        Ok(())
    }
}

fn check(step: &'static str, result: impl Into<i64>) -> Result<(), &'static str> {
    if result.into() < 0 { Err(step) } else { Ok(()) }
}

/// An ignored signal would stay ignored in the program, and a handled one would run our handler.
fn restore_signals() {
    let mut none = MaybeUninit::uninit();
    // SAFETY: the set is initialised before it is used.
    unsafe {
        for signal in [libc::SIGINT, libc::SIGTERM, libc::SIGHUP, libc::SIGPIPE, libc::SIGXFSZ] {
            libc::signal(signal, libc::SIG_DFL);
        }
        libc::sigemptyset(none.as_mut_ptr());
        libc::sigprocmask(libc::SIG_SETMASK, none.as_ptr(), ptr::null_mut());
    }
}

/// Returning ends the child by `exit`, which unlike `exit_group` does not wait for our answer.
extern "C" fn child(setup: *mut c_void) -> c_int {
    // SAFETY: this is the setup that `start_child` passed, whose thread is suspended.
    let setup = unsafe { &mut *setup.cast::<Setup<'_>>() };
    if let Err(step) = setup.become_program() {
        setup.failure = Some((step, io::Error::last_os_error()));
    }
    127
}
