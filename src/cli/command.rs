//! What the commands share.

use crate::text::{Problem, Problems};

/// How a command that did its job ends.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Status {
    Done,
    /// The thing that was examined is at fault.
    Fault,
    /// What another judge's protocol demands.
    Code(u8),
}

impl Status {
    pub(super) fn fault_if(is_at_fault: bool) -> Self {
        if is_at_fault { Self::Fault } else { Self::Done }
    }
}

pub(super) type Outcome = Result<Status, Problems>;

/// Does parallel work on so many threads, or on one for each core.
pub(super) fn on_threads<T: Send>(
    jobs: Option<u16>,
    work: impl FnOnce() -> Result<T, Problems> + Send,
) -> Result<T, Problems> {
    crate::sandbox::return_large_blocks();
    let pool = rayon::ThreadPoolBuilder::new()
        .num_threads(jobs.map_or(0, usize::from))
        .stack_size(64 << 20)
        .build();
    pool.map_err(|error| {
        Problem::new(format!("cannot start the threads: {error}"), "ask for fewer with --jobs")
    })?
    .install(work)
}

#[derive(Clone, Copy, Default, PartialEq, Eq, clap::ValueEnum)]
pub(super) enum Format {
    #[default]
    Text,
    Json,
}
