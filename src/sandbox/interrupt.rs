//! Ctrl-C and similar signals set a flag, so that each watcher can kill its tree before we exit.

use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering};
use std::sync::{Arc, LazyLock, Once};

use signal_hook::flag;

static SIGNAL: LazyLock<Arc<AtomicUsize>> = LazyLock::new(Arc::default);

/// Installs the handlers, once. A second signal ends us at once.
pub(super) fn listen() {
    static LISTENING: Once = Once::new();
    LISTENING.call_once(|| {
        let came_before = Arc::new(AtomicBool::new(false));
        for signal in [libc::SIGINT, libc::SIGTERM, libc::SIGHUP]
            .into_iter()
            .filter(|signal| !is_ignored(*signal))
        {
            // Without a handler the signal ends us directly, and the trees die by their lifelines.
            let _ = flag::register_conditional_default(signal, Arc::clone(&came_before));
            let _ = flag::register(signal, Arc::clone(&came_before));
            let _ = flag::register_usize(signal, Arc::clone(&SIGNAL), signal as usize);
        }
    });
}

/// Whether we were started with the signal ignored, as under `nohup`.
fn is_ignored(signal: i32) -> bool {
    // SAFETY: with no new action, sigaction only fills in the old one, for which zeroes are valid.
    unsafe {
        let mut action: libc::sigaction = std::mem::zeroed();
        libc::sigaction(signal, std::ptr::null(), &mut action) == 0
            && action.sa_sigaction == libc::SIG_IGN
    }
}

/// The number of the signal that asked us to stop.
pub(crate) fn interruption() -> Option<u8> {
    Some(SIGNAL.load(Ordering::Relaxed) as u8).filter(|signal| *signal != 0)
}
