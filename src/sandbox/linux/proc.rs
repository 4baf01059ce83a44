//! What `/proc` says about a process tree. Any process may vanish while we look.

use std::fs::{self, File};
use std::io::Read;
use std::os::fd::OwnedFd;
use std::sync::LazyLock;
use std::time::Duration;

use crate::sandbox::process::Usage;

/// Fields of `/proc/<pid>/stat`, counted from the one after the name.
const STATE: usize = 0;
const PARENT: usize = 1;
const SESSION: usize = 3;
const TIMES: std::ops::RangeInclusive<usize> = 11..=14;
const THREADS: usize = 17;
const RESIDENT_PAGES: usize = 21;

/// One read is enough for these files, and saves asking for a size that they do not have.
fn read(path: &str) -> Option<String> {
    let mut bytes = [0; 4096];
    let size = File::open(path).ok()?.read(&mut bytes).ok()?;
    Some(String::from_utf8_lossy(&bytes[..size]).into_owned())
}

struct Stat(String);

impl Stat {
    fn of(pid: i32) -> Option<Self> {
        Some(Self(read(&format!("/proc/{pid}/stat"))?.rsplit_once(") ")?.1.to_owned()))
    }

    fn field(&self, index: usize) -> &str {
        self.0.split(' ').nth(index).unwrap_or_default()
    }

    fn resident(&self) -> u64 {
        self.number(RESIDENT_PAGES) * rustix::param::page_size() as u64
    }

    fn number(&self, index: usize) -> u64 {
        self.field(index).parse().unwrap_or(0)
    }
}

fn numbered_entries(folder: &str) -> Vec<i32> {
    let entries = fs::read_dir(folder).into_iter().flatten();
    entries.filter_map(|entry| entry.ok()?.file_name().to_str()?.parse().ok()).collect()
}

fn threads(pid: i32) -> Vec<i32> {
    numbered_entries(&format!("/proc/{pid}/task"))
}

pub(super) fn children(pid: i32) -> Vec<i32> {
    static IS_LISTED: LazyLock<bool> =
        LazyLock::new(|| fs::exists("/proc/thread-self/children").unwrap_or(false));
    if !*IS_LISTED {
        let is_child =
            |other: &i32| Stat::of(*other).is_some_and(|stat| stat.number(PARENT) == pid as u64);
        return numbered_entries("/proc")
            .into_iter()
            .filter(|other| *other != pid)
            .filter(is_child)
            .collect();
    }
    let lists: Vec<String> = threads(pid)
        .into_iter()
        .filter_map(|thread| read(&format!("/proc/{pid}/task/{thread}/children")))
        .collect();
    lists
        .iter()
        .flat_map(|list| list.split_whitespace())
        .filter_map(|child| child.parse().ok())
        .collect()
}

/// Lists parents before their children. It looks for a process's children only when asked for the
/// next one.
fn tree(root: i32) -> impl Iterator<Item = i32> {
    let mut pending = vec![root];
    let mut last = None;
    std::iter::from_fn(move || {
        pending.extend(last.map(children).unwrap_or_default());
        last = pending.pop();
        last
    })
}

pub(super) fn session(pid: i32) -> Option<i32> {
    Stat::of(pid)?.field(SESSION).parse().ok()
}

/// Stops counting soon after `most_tasks`.
pub(super) fn usage(root: i32, most_tasks: u32, most_memory: u64) -> Usage {
    let mut usage = Usage::default();
    let mut ticks = 0;
    let mut processes = Vec::new();
    for (pid, stat) in tree(root).filter_map(|pid| Some((pid, Stat::of(pid)?))) {
        usage.tasks += stat.number(THREADS).max(1) as u32;
        usage.memory += stat.resident();
        ticks += TIMES.map(|field| stat.number(field)).sum::<u64>();
        processes.push(pid);
        if usage.tasks > most_tasks {
            break;
        }
    }
    // The exact count is slow, and too high if a process ends meanwhile, so it is repeated while it
    // is over the limit.
    for bound in [most_memory / 4, most_memory, most_memory] {
        if processes.len() > 1 && usage.memory > bound {
            usage.memory =
                usage.memory.min(processes.iter().filter_map(|pid| own_share(*pid)).sum());
        }
    }
    Usage {
        time: Duration::from_millis(ticks * 1000 / rustix::param::clock_ticks_per_second()),
        ..usage
    }
}

/// A process's memory, with each page that it shares after a fork divided among those that have it.
fn own_share(pid: i32) -> Option<u64> {
    const KCMP_VM: i32 = 1;
    let stat = Stat::of(pid)?;
    // SAFETY: kcmp takes integers.
    let is_borrowed =
        unsafe { libc::syscall(libc::SYS_kcmp, pid, stat.number(PARENT) as i32, KCMP_VM, 0, 0) }
            == 0;
    (!is_borrowed)
        .then(|| size_in(&format!("/proc/{pid}/smaps_rollup"), "\nPss:").unwrap_or(stat.resident()))
}

fn size_in(path: &str, key: &str) -> Option<u64> {
    let kibibytes: u64 = read(path)?.split_once(key)?.1.split_whitespace().next()?.parse().ok()?;
    Some(kibibytes << 10)
}

/// The longest that any thread of the tree has waited for a processor.
pub(crate) fn time_kept_waiting(root: i32) -> Duration {
    let waited =
        |thread: i32| read(&format!("/proc/{thread}/schedstat"))?.split(' ').nth(1)?.parse().ok();
    Duration::from_nanos(
        tree(root).take(256).flat_map(threads).filter_map(waited).max().unwrap_or(0),
    )
}

pub(crate) fn is_stopped(root: i32) -> bool {
    tree(root).take(256).filter_map(Stat::of).any(|stat| stat.field(STATE) == "T")
}

/// Whether any thread of the tree wants a processor or waits for the disk.
pub(crate) fn is_runnable(root: i32) -> bool {
    tree(root)
        .take(256)
        .flat_map(threads)
        .filter_map(Stat::of)
        .any(|stat| matches!(stat.field(STATE), "R" | "D"))
}

pub(super) fn peak_memory(pid: i32) -> Option<u64> {
    size_in(&format!("/proc/{pid}/status"), "\nVmHWM:")
}

/// Whether some thread of the tree is blocked in a read of `stdin`, under whatever number.
pub(crate) fn is_reading(root: i32, stdin: &OwnedFd) -> bool {
    let identity = |stat: rustix::fs::Stat| (stat.st_dev, stat.st_ino);
    let Ok(wanted) = rustix::fs::fstat(stdin).map(identity) else { return false };
    let reads_it = |pid: i32, thread: i32| {
        let path = descriptor_being_read(pid, thread)
            .map(|descriptor| format!("/proc/{pid}/fd/{descriptor}"));
        path.is_some_and(|path| rustix::fs::stat(path).map(identity) == Ok(wanted))
    };
    tree(root).take(256).any(|pid| {
        reads_it(pid, pid)
            || threads(pid).into_iter().any(|thread| thread != pid && reads_it(pid, thread))
    })
}

/// Whether some process of the tree waits for events with no timeout, as Node.js does at a prompt.
pub(crate) fn awaits_events(root: i32) -> bool {
    #[cfg(target_arch = "x86_64")]
    const WAITS: &[libc::c_long] = &[libc::SYS_epoll_pwait, libc::SYS_epoll_wait];
    #[cfg(not(target_arch = "x86_64"))]
    const WAITS: &[libc::c_long] = &[libc::SYS_epoll_pwait];
    let is_waiting = |call: String| {
        let fields: Vec<&str> = call.split(' ').collect();
        let has_no_timeout = fields.get(4).is_some_and(|timeout| timeout.ends_with("ffffffff"));
        has_no_timeout && fields[0].parse().is_ok_and(|number| WAITS.contains(&number))
    };
    tree(root).take(256).any(|pid| read(&format!("/proc/{pid}/syscall")).is_some_and(is_waiting))
}

fn descriptor_being_read(pid: i32, thread: i32) -> Option<u32> {
    let call = read(&format!("/proc/{pid}/task/{thread}/syscall"))?;
    let mut fields = call.split(' ');
    if !matches!(fields.next()?.parse().ok()?, libc::SYS_read | libc::SYS_readv) {
        return None;
    }
    u32::from_str_radix(fields.next()?.strip_prefix("0x")?, 16).ok()
}
