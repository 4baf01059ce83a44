//! Compiles the rules of `syscalls` into a seccomp filter.
//!
//! It is assembled here because it needs several actions, user notification among them, and a
//! binary search: the kernel runs the filter for every call number each time it is installed.

use std::os::fd::{AsRawFd, BorrowedFd};

use libc::{
    BPF_ABS, BPF_ALU, BPF_AND, BPF_JEQ, BPF_JGE, BPF_JMP, BPF_LD, BPF_RET, BPF_W, sock_filter,
};

use super::syscalls::{self, FIRST_UNKNOWN, OWN_GROUP, OWN_ID, Rule, Test};

const ARCHITECTURE: u32 = if cfg!(target_arch = "x86_64") { 0xC000_003E } else { 0xC000_00B7 };

#[derive(Clone)]
pub(super) struct Filter {
    code: Vec<sock_filter>,
    flags: libc::c_ulong,
}

pub(super) fn is_supported() -> bool {
    let action = libc::SECCOMP_RET_ERRNO;
    // SAFETY: the call reads one u32.
    unsafe {
        libc::syscall(libc::SYS_seccomp, libc::SECCOMP_GET_ACTION_AVAIL, 0, &raw const action) == 0
    }
}

impl Filter {
    /// The filters to try in turn. Only one filter of a process can have a listener, and old
    /// kernels have none.
    pub(super) fn choices(landlock: Option<i64>, may_listen: bool) -> Vec<Self> {
        // Some kernels slow a filtered process down against speculation attacks unless told not to.
        let quick = libc::SECCOMP_FILTER_FLAG_SPEC_ALLOW;
        let listener = libc::SECCOMP_FILTER_FLAG_NEW_LISTENER;
        let plain = Self::new(landlock, 0);
        let listening = may_listen.then(|| Self::new(landlock, quick | listener));
        listening.into_iter().chain([Self { flags: quick, ..plain.clone() }, plain]).collect()
    }

    pub(super) fn new(landlock: Option<i64>, flags: libc::c_ulong) -> Self {
        let mut code =
            vec![load(4), jump(BPF_JEQ, ARCHITECTURE, 1, 0), fail(libc::ENOSYS), load(0)];
        let listens = flags & libc::SECCOMP_FILTER_FLAG_NEW_LISTENER != 0;
        code.extend(Search::of(&spans(syscalls::rules(landlock, listens))));
        Self { code, flags }
    }

    fn aim_at(&mut self, pid: i32) {
        for instruction in &mut self.code {
            instruction.k = match instruction.k {
                OWN_ID => pid.cast_unsigned(),
                OWN_GROUP => pid.wrapping_neg().cast_unsigned(),
                other => other,
            };
        }
    }

    /// As the kernel takes it, for another program to install in the process `pid`.
    pub(super) fn into_bytes(mut self, pid: i32) -> Vec<u8> {
        self.aim_at(pid);
        let bytes = |step: &sock_filter| {
            [&step.code.to_ne_bytes()[..], &[step.jt, step.jf], &step.k.to_ne_bytes()].concat()
        };
        self.code.iter().flat_map(bytes).collect()
    }

    /// Confines the calling process, which is `pid`. Gives the listener's descriptor, if it has
    /// one.
    ///
    /// It neither allocates nor panics, so it can run between `clone` and `execve`.
    pub(super) fn install(&mut self, pid: i32) -> Result<Option<i32>, ()> {
        self.aim_at(pid);
        let program =
            libc::sock_fprog { len: self.code.len() as u16, filter: self.code.as_mut_ptr() };
        // SAFETY: the program points to live instructions, which the kernel copies.
        match unsafe {
            libc::syscall(
                libc::SYS_seccomp,
                libc::SECCOMP_SET_MODE_FILTER,
                self.flags,
                &raw const program,
            )
        } {
            ..0 => Err(()),
            listener => Ok((self.flags & libc::SECCOMP_FILTER_FLAG_NEW_LISTENER != 0)
                .then_some(listener as i32)),
        }
    }
}

/// The instructions that decide a call, once its number is known.
type Decision = Vec<sock_filter>;

fn is_same(a: &Decision, b: &Decision) -> bool {
    let parts = |step: &sock_filter| (step.code, step.jt, step.jf, step.k);
    a.iter().map(parts).eq(b.iter().map(parts))
}

/// Call numbers from `first` up to the next span's.
struct Span {
    first: u32,
    decision: Decision,
}

fn spans(rules: Vec<(libc::c_long, Rule)>) -> Vec<Span> {
    let mut spans = Vec::new();
    for first in 0..FIRST_UNKNOWN {
        let own = rules.iter().filter(|(call, _)| *call as u32 == first);
        let mut decision = Vec::from_iter(own.flat_map(|(_, rule)| decide(*rule)));
        decision.push(give(libc::SECCOMP_RET_ALLOW));
        spans.push(Span { first, decision });
    }
    spans.push(Span { first: FIRST_UNKNOWN, decision: vec![fail(libc::ENOSYS)] });
    spans.dedup_by(|next, last| is_same(&next.decision, &last.decision));
    spans
}

/// A search, written from its end, since a filter can only jump ahead. A place in it is the number
/// of instructions from there on.
#[derive(Default)]
struct Search {
    reversed: Vec<sock_filter>,
    /// Each stands once, since the kernel compiles the filter for every run.
    decisions: Vec<(Decision, usize)>,
}

impl Search {
    fn of(spans: &[Span]) -> impl Iterator<Item = sock_filter> + use<> {
        let mut search = Self::default();
        search.add(spans);
        search.reversed.into_iter().rev()
    }

    /// Gives the place from which these spans are told apart.
    fn add(&mut self, spans: &[Span]) -> usize {
        let (low, high) = spans.split_at(spans.len() / 2);
        if low.is_empty() {
            return self.add_decision(&high[0].decision);
        }
        let [above, below] = [self.add(high), self.add(low)].map(|place| {
            u8::try_from(self.reversed.len() - place).expect("the filter is short enough")
        });
        self.reversed.push(jump(BPF_JGE, high[0].first, above, below));
        self.reversed.len()
    }

    fn add_decision(&mut self, decision: &Decision) -> usize {
        if let Some((_, place)) = self.decisions.iter().find(|(old, _)| is_same(old, decision)) {
            return *place;
        }
        self.reversed.extend(decision.iter().rev());
        self.decisions.push((decision.clone(), self.reversed.len()));
        self.reversed.len()
    }
}

/// A call that the rule lets pass goes on to whatever follows.
fn decide(rule: Rule) -> Vec<sock_filter> {
    let skip = jump(libc::BPF_JA, 1, 0, 0);
    let deny = fail(libc::EPERM);
    let report = give(libc::SECCOMP_RET_USER_NOTIF);
    match rule {
        Rule::Fail(error) => vec![fail(error)],
        Rule::Skip => vec![fail(0)],
        Rule::SkipIf(first, second) => {
            let rest = [compare(second), vec![skip, fail(0)]].concat();
            [compare(first), vec![jump(libc::BPF_JA, rest.len() as u32, 0, 0)], rest].concat()
        }
        Rule::Report => vec![report],
        Rule::ReportIf(test) => [compare(test), vec![skip, report]].concat(),
        Rule::Only(test) => [compare(test), vec![deny]].concat(),
        Rule::Unless(test) => [compare(test), vec![skip, deny]].concat(),
    }
}

/// Skips the next instruction if the argument is listed.
/// It looks at the low half of an argument, which is all that the kernel uses of those we test.
fn compare(test: Test) -> Vec<sock_filter> {
    let mut code = vec![load(16 + 8 * test.argument)];
    if test.mask != u32::MAX {
        code.push(sock_filter { code: (BPF_ALU | BPF_AND) as u16, jt: 0, jf: 0, k: test.mask });
    }
    for (index, value) in test.values.iter().enumerate() {
        code.push(jump(BPF_JEQ, *value, (test.values.len() - index) as u8, 0));
    }
    code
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

/// Looks at the process and the number of the call that was reported, then lets the call go ahead.
pub(super) fn with_next_caller<T>(
    listener: BorrowedFd<'_>,
    look: impl FnOnce(i32, libc::c_long) -> T,
) -> Option<T> {
    // SAFETY: zeroes are a valid request, and the kernel demands them.
    let mut request: libc::seccomp_notif = unsafe { std::mem::zeroed() };
    // SAFETY: the ioctl fills in exactly this structure.
    if unsafe {
        libc::ioctl(listener.as_raw_fd(), libc::SECCOMP_IOCTL_NOTIF_RECV, &raw mut request)
    } != 0
    {
        return None;
    }
    let seen = look(request.pid as i32, request.data.nr.into());
    let response = libc::seccomp_notif_resp {
        id: request.id,
        val: 0,
        error: 0,
        flags: libc::SECCOMP_USER_NOTIF_FLAG_CONTINUE as u32,
    };
    // SAFETY: the ioctl reads exactly this structure. It fails only if the caller has died since.
    unsafe {
        libc::ioctl(listener.as_raw_fd(), libc::SECCOMP_IOCTL_NOTIF_SEND, &raw const response)
    };
    Some(seen)
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Follows the search for a call's number.
    fn decision_for(call: u32, search: &[sock_filter]) -> &[sock_filter] {
        let step = search[0];
        if step.code != (BPF_JMP | BPF_JGE) as u16 {
            return search;
        }
        let skipped = if call >= step.k { step.jt } else { step.jf };
        decision_for(call, &search[1 + usize::from(skipped)..])
    }

    #[test]
    fn on_every_kernel_the_search_leads_each_call_to_its_own_rules() {
        for landlock in [None, Some(1), Some(3), Some(6)] {
            for listens in [false, true] {
                let spans = spans(syscalls::rules(landlock, listens));
                let search = Vec::from_iter(Search::of(&spans));
                for call in (0..FIRST_UNKNOWN + 2).chain([1 << 30, u32::MAX]) {
                    let wanted = &spans.iter().rfind(|span| span.first <= call).unwrap().decision;
                    let found = decision_for(call, &search)[..wanted.len()].to_vec();
                    assert!(is_same(&found, wanted), "{call} with {landlock:?}");
                }
            }
        }
    }
}
