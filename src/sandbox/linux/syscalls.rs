//! The system calls that fail or do nothing for a program, each with its reason.

use libc::*;

/// These placeholders are replaced in each child by its own process id and group.
pub(super) const OWN_ID: u32 = 0x7FFF_FFF1;
pub(super) const OWN_GROUP: u32 = OWN_ID.wrapping_neg();

/// From here on the calls are newer than this list, or belong to the x32 ABI. All are "not
/// implemented".
pub(super) const FIRST_UNKNOWN: u32 = 452;

#[derive(Clone, Copy)]
pub(super) enum Rule {
    Fail(i32),
    /// Succeeds without being made.
    Skip,
    /// The same if both tests hold, and otherwise allowed.
    SkipIf(Test, Test),
    /// Allowed only if the argument, masked, is one of the values.
    Only(Test),
    /// Allowed unless it is.
    Unless(Test),
    /// Allowed, once we have looked at the caller.
    Report,
    /// The same if the argument is one of the values, and otherwise simply allowed.
    ReportIf(Test),
}

#[derive(Clone, Copy)]
pub(super) struct Test {
    pub(super) argument: u32,
    pub(super) mask: u32,
    pub(super) values: &'static [u32],
}

const DENY: Rule = Rule::Fail(EPERM);

const fn is(argument: u32, values: &'static [u32]) -> Test {
    Test { argument, mask: u32::MAX, values }
}

/// `landlock` is the kernel's Landlock version, if that is used: older ones leave more to seccomp.
/// With `listens`, we are told of each exit and of each signal that could end a process.
pub(super) fn rules(landlock: Option<i64>, listens: bool) -> Vec<(c_long, Rule)> {
    let mut rules = [network(), processes(), files()].concat();
    // Before version 3 Landlock does not see truncation, and before version 6 it does not see
    // signals.
    if landlock.is_some_and(|version| version < 3) {
        rules.push((&[SYS_truncate], DENY));
    }
    if landlock.is_some_and(|version| version < 6) {
        let signals =
            &[SYS_kill, SYS_tkill, SYS_tgkill, SYS_rt_sigqueueinfo, SYS_rt_tgsigqueueinfo];
        rules.push((signals, Rule::Only(is(0, &[0, OWN_ID, OWN_GROUP]))));
    }
    // A program may raise its stack limit as far as we could. If that is not all the way, asking
    // does nothing. A call that wants no old value back can only be setting one.
    if rustix::process::getrlimit(rustix::process::Resource::Stack).maximum.is_some() {
        const STACK: &[u32] = &[rustix::process::Resource::Stack as u32];
        rules.push((&[SYS_prlimit64], Rule::SkipIf(is(1, STACK), is(3, &[0]))));
    }
    rules.extend(if landlock.is_none() { special_files() } else { Vec::new() });
    rules.extend(if listens { reported() } else { Vec::new() });
    rules
        .into_iter()
        .flat_map(|(calls, rule)| calls.iter().map(move |call| (*call, rule)))
        .collect()
}

fn reported() -> Rules {
    const FATAL: &[u32] =
        &[SIGKILL as u32, SIGTERM as u32, SIGINT as u32, SIGHUP as u32, SIGSTOP as u32];
    vec![
        (&[SYS_exit_group], Rule::Report),
        (&[SYS_kill, SYS_tkill], Rule::ReportIf(is(1, FATAL))),
        (&[SYS_tgkill], Rule::ReportIf(is(2, FATAL))),
    ]
}

/// Links, pipes and devices, which we might open later.
fn special_files() -> Rules {
    vec![
        (&[SYS_symlinkat, SYS_linkat, SYS_mknodat], DENY),
        #[cfg(target_arch = "x86_64")]
        (&[SYS_symlink, SYS_link, SYS_mknod], DENY),
    ]
}

type Rules = Vec<(&'static [c_long], Rule)>;

fn network() -> Rules {
    const CONNECTED: &[u32] = &[SOCK_STREAM as u32, SOCK_SEQPACKET as u32];
    vec![
        (&[SYS_socket, SYS_connect, SYS_bind], Rule::Fail(EACCES)),
        // A connected pair is only a pipe, but a datagram socket can send to any address.
        (&[SYS_socketpair], Rule::Only(Test { argument: 1, mask: 0xF, values: CONNECTED })),
        // It can open sockets without the calls above.
        (&[SYS_io_uring_setup], Rule::Fail(ENOSYS)),
        // Shared by name with everybody else on the machine, and they outlive the run.
        (
            &[SYS_shmget, SYS_shmat, SYS_shmctl, SYS_msgget, SYS_msgsnd, SYS_msgrcv, SYS_msgctl],
            DENY,
        ),
        (&[SYS_semget, SYS_semop, SYS_semtimedop, SYS_semctl, SYS_mq_open, SYS_mq_unlink], DENY),
        (&[SYS_add_key, SYS_request_key, SYS_keyctl], DENY),
    ]
}

fn processes() -> Rules {
    const ESCAPES: i32 = CLONE_PARENT | CLONE_NEWUSER;
    const REPARENTING: &[u32] = &[PR_SET_CHILD_SUBREAPER as u32];
    vec![
        // They would leave the group that we kill, or the tree that we count.
        (&[SYS_setsid, SYS_setpgid], DENY),
        (&[SYS_clone], Rule::Only(Test { argument: 0, mask: ESCAPES as u32, values: &[0] })),
        (&[SYS_prctl], Rule::Unless(is(0, REPARENTING))),
        // Their arguments are out of a filter's sight. The C library falls back on the older calls.
        (&[SYS_clone3, SYS_openat2], Rule::Fail(ENOSYS)),
        // A new user namespace would give back privileges.
        (&[SYS_unshare, SYS_setns], DENY),
        // They read, steer or signal another process.
        (&[SYS_ptrace, SYS_process_vm_readv, SYS_process_vm_writev], DENY),
        (&[SYS_pidfd_getfd, SYS_pidfd_send_signal], DENY),
        // Aimed at another process of the same user, they slow it down or cut its limits.
        (
            &[
                SYS_prlimit64,
                SYS_sched_setaffinity,
                SYS_sched_setscheduler,
                SYS_sched_setparam,
                SYS_sched_setattr,
            ],
            Rule::Only(is(0, &[0, OWN_ID])),
        ),
        (&[SYS_setpriority, SYS_ioprio_set], DENY),
        // They expose large parts of the kernel, and no maze solver needs them.
        (&[SYS_bpf, SYS_perf_event_open, SYS_userfaultfd, SYS_syslog], DENY),
    ]
}

fn files() -> Rules {
    const READ_AND_TRUNCATE: &[u32] = &[O_TRUNC as u32, (O_TRUNC | O_ACCMODE) as u32];
    const TRUNCATING: u32 = (O_TRUNC | 3) as u32;
    const TYPING_AND_FLAGS: &[u32] = &[TIOCSTI as u32, 0x8901, 0x8902, 0x4008_6602, 0x401C_5820];
    vec![
        // Landlock does not cover a file's mode, owner, times or attributes. Copying a file sets
        // them and does not need them, so the calls do nothing.
        (&[SYS_fchmod, SYS_fchmodat, SYS_fchown, SYS_fchownat, SYS_utimensat], Rule::Skip),
        (&[SYS_setxattr, SYS_lsetxattr, SYS_fsetxattr], Rule::Skip),
        (&[SYS_removexattr, SYS_lremovexattr, SYS_fremovexattr], Rule::Skip),
        #[cfg(target_arch = "x86_64")]
        (&[SYS_chmod, SYS_chown, SYS_lchown, SYS_utime, SYS_utimes, SYS_futimesat], Rule::Skip),
        // Typing into a terminal, naming a process to be signalled, and setting a file's flags.
        (&[SYS_ioctl], Rule::Unless(is(1, TYPING_AND_FLAGS))),
        (&[SYS_fcntl], Rule::Unless(is(1, &[F_SETOWN as u32, 15, F_SETLEASE as u32]))),
        // Opening for reading with O_TRUNC empties a file, which early Landlock allows.
        (
            &[SYS_openat],
            Rule::Unless(Test { argument: 2, mask: TRUNCATING, values: READ_AND_TRUNCATE }),
        ),
        #[cfg(target_arch = "x86_64")]
        (
            &[SYS_open],
            Rule::Unless(Test { argument: 1, mask: TRUNCATING, values: READ_AND_TRUNCATE }),
        ),
        // They take disk or memory that neither the folder's size nor the resident size shows.
        (&[SYS_fallocate], Rule::Fail(EOPNOTSUPP)),
        (&[SYS_memfd_create, SYS_memfd_secret], Rule::Fail(ENOSYS)),
        // They show the names of files in folders that cannot be read.
        (&[SYS_inotify_add_watch, SYS_fanotify_init], DENY),
    ]
}
