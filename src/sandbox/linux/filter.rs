//! Compiles the rules of `syscalls` into a seccomp filter.
//!
//! It is assembled here because it needs several actions, user notification among them, and a
//! binary search: the kernel runs the filter for every call number each time it is installed.

use std::os::fd::{AsRawFd, BorrowedFd};

use libc::{BPF_ABS, BPF_ALU, BPF_AND, BPF_JEQ, BPF_JGE, BPF_JMP, BPF_LD, BPF_RET, BPF_W, sock_filter};

use super::syscalls::{self, FIRST_UNKNOWN, OWN_GROUP, OWN_ID, Rule, Test};

const ARCHITECTURE: u32 = if cfg!(target_arch = "x86_64") { 0xC000_003E } else { 0xC000_00B7 };

#[derive(Clone)]
pub(super) struct Filter {
    code: Vec<sock_filter>,
    listens: bool,
}

pub(super) fn is_supported() -> bool {
    let action = libc::SECCOMP_RET_ERRNO;
    // SAFETY: the call reads one u32.
    unsafe { libc::syscall(libc::SYS_seccomp, libc::SECCOMP_GET_ACTION_AVAIL, 0, &raw const action) == 0 }
}

impl Filter {
    /// With `listens`, each exit is reported to us first.
    pub(super) fn new(landlock: i64, listens: bool) -> Self {
        let mut rules = syscalls::rules(landlock);
        if listens {
            rules.push((libc::SYS_exit_group, Rule::Report));
        }
        let mut code = vec![load(4), jump(BPF_JEQ, ARCHITECTURE, 1, 0), fail(libc::ENOSYS), load(0)];
        code.extend(search(&spans(rules)));
        Self { code, listens }
    }

    /// Confines the calling process, which is `pid`. Gives the listener's descriptor, if it has one.
    ///
    /// It neither allocates nor panics, so it can run between `clone` and `execve`.
    pub(super) fn install(&mut self, pid: i32) -> Result<Option<i32>, ()> {
        for instruction in &mut self.code {
            instruction.k = match instruction.k {
                OWN_ID => pid.cast_unsigned(),
                OWN_GROUP => pid.wrapping_neg().cast_unsigned(),
                other => other,
            };
        }
        let program = libc::sock_fprog { len: self.code.len() as u16, filter: self.code.as_mut_ptr() };
        // Some kernels slow a filtered process down against speculation attacks unless told not to.
        let flags = libc::SECCOMP_FILTER_FLAG_SPEC_ALLOW
            | if self.listens { libc::SECCOMP_FILTER_FLAG_NEW_LISTENER } else { 0 };
        // SAFETY: the program points to live instructions, which the kernel copies.
        match unsafe { libc::syscall(libc::SYS_seccomp, libc::SECCOMP_SET_MODE_FILTER, flags, &raw const program) } {
            ..0 => Err(()),
            listener => Ok(self.listens.then_some(listener as i32)),
        }
    }
}

/// Call numbers from `first` up to the next span's, and the instructions that decide them.
struct Span {
    first: u32,
    code: Vec<sock_filter>,
}

fn spans(rules: Vec<(libc::c_long, Rule)>) -> Vec<Span> {
    let code_for = |call: u32| match rules.iter().find(|(ruled, _)| *ruled as u32 == call) {
        _ if call == FIRST_UNKNOWN => vec![fail(libc::ENOSYS)],
        Some((_, rule)) => decide(*rule),
        None => vec![give(libc::SECCOMP_RET_ALLOW)],
    };
    let mut spans: Vec<Span> = (0..=FIRST_UNKNOWN).map(|first| Span { first, code: code_for(first) }).collect();
    spans.dedup_by(|next, last| {
        next.code.iter().map(|step| (step.code, step.k)).eq(last.code.iter().map(|step| (step.code, step.k)))
    });
    spans
}

fn search(spans: &[Span]) -> Vec<sock_filter> {
    let (low, high) = spans.split_at(spans.len() / 2);
    if low.is_empty() {
        return high.iter().flat_map(|span| span.code.clone()).collect();
    }
    let below = search(low);
    let skip = match u8::try_from(below.len()) {
        Ok(short) => vec![jump(BPF_JGE, high[0].first, short, 0)],
        Err(_) => vec![jump(BPF_JGE, high[0].first, 0, 1), jump(libc::BPF_JA, below.len() as u32, 0, 0)],
    };
    [skip, below, search(high)].concat()
}

fn decide(rule: Rule) -> Vec<sock_filter> {
    let (allow, deny) = (give(libc::SECCOMP_RET_ALLOW), fail(libc::EPERM));
    match rule {
        Rule::Fail(error) => vec![fail(error)],
        Rule::Report => vec![give(libc::SECCOMP_RET_USER_NOTIF)],
        Rule::Only(test) => compare(test, allow, deny),
        Rule::Unless(test) => compare(test, deny, allow),
    }
}

/// Looks at the low half of an argument, which is all that the kernel uses of those we test.
fn compare(test: Test, if_listed: sock_filter, otherwise: sock_filter) -> Vec<sock_filter> {
    let mut code = vec![load(16 + 8 * test.argument)];
    if test.mask != u32::MAX {
        code.push(sock_filter { code: (BPF_ALU | BPF_AND) as u16, jt: 0, jf: 0, k: test.mask });
    }
    for (index, value) in test.values.iter().enumerate() {
        code.push(jump(BPF_JEQ, *value, (test.values.len() - index) as u8, 0));
    }
    [code, vec![otherwise, if_listed]].concat()
}

fn load(offset: u32) -> sock_filter {
    sock_filter { code: (BPF_LD | BPF_W | BPF_ABS) as u16, jt: 0, jf: 0, k: offset }
}

fn jump(test: u32, value: u32, if_true: u8, if_false: u8) -> sock_filter {
    sock_filter { code: (BPF_JMP | test) as u16, jt: if_true, jf: if_false, k: value }
}

fn give(action: u32) -> sock_filter {
    sock_filter { code: BPF_RET as u16, jt: 0, jf: 0, k: action }
}

fn fail(error: i32) -> sock_filter {
    give(libc::SECCOMP_RET_ERRNO | error as u32)
}

/// Looks at the process whose call was reported, then lets the call go ahead.
pub(super) fn with_next_caller<T>(listener: BorrowedFd<'_>, look: impl FnOnce(i32) -> T) -> Option<T> {
    // SAFETY: zeroes are a valid request, and the kernel demands them.
    let mut request: libc::seccomp_notif = unsafe { std::mem::zeroed() };
    // SAFETY: the ioctl fills in exactly this structure.
    if unsafe { libc::ioctl(listener.as_raw_fd(), libc::SECCOMP_IOCTL_NOTIF_RECV, &raw mut request) } != 0 {
        return None;
    }
    let seen = look(request.pid as i32);
    let response = libc::seccomp_notif_resp {
        id: request.id,
        val: 0,
        error: 0,
        flags: libc::SECCOMP_USER_NOTIF_FLAG_CONTINUE as u32,
    };
    // SAFETY: the ioctl reads exactly this structure. It fails only if the caller has died since.
    unsafe { libc::ioctl(listener.as_raw_fd(), libc::SECCOMP_IOCTL_NOTIF_SEND, &raw const response) };
    Some(seen)
}
