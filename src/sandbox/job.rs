//! What the sandbox is asked to run, and what it reports back.

use std::path::{Path, PathBuf};
use std::time::Duration;

use serde::{Deserialize, Serialize};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Limits {
    /// CPU time of the whole tree.
    #[serde(with = "humantime_serde")]
    pub(crate) time: Duration,
    /// Resident bytes of the whole tree.
    pub(crate) memory: u64,
    /// Bytes on the standard streams, and bytes in files.
    pub(crate) output: u64,
    /// Processes and threads at one time.
    pub(crate) processes: u32,
}

impl Limits {
    /// A program runs on past its limit, so that a near miss can be told from an endless loop.
    pub(super) fn cutoff(&self) -> Duration {
        self.time.saturating_add(self.time / 2)
    }

    /// The backstop for a program that waits instead of working.
    pub(crate) fn wall(&self) -> Duration {
        self.time.saturating_mul(2).saturating_add(Duration::from_secs(2))
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) enum Limit {
    Time,
    WallClock,
    Memory,
    Streams,
    Files,
    Processes,
}

#[derive(Clone, Copy)]
pub(crate) struct Job<'a> {
    /// The program, as a path, and its arguments.
    pub(crate) command: &'a [String],
    /// The whole environment.
    pub(crate) environment: &'a [(String, String)],
    /// The working folder, and the only place that can be written.
    pub(crate) folder: &'a Path,
    /// How many bytes we put there, which are not the program's output.
    pub(crate) given_bytes: u64,
    /// What can be read besides the folder and the system.
    #[cfg_attr(not(target_os = "linux"), allow(dead_code, reason = "only confinement reads it"))]
    pub(crate) readable: &'a [PathBuf],
    pub(crate) limits: Limits,
    pub(crate) stack: u64,
    pub(crate) input: &'a [String],
    pub(crate) afterwards: Afterwards,
    /// Standard input and output are a terminal, not pipes.
    pub(crate) terminal: bool,
}

/// What to do when the program asks for more than the job's input.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) enum Afterwards {
    /// Press Enter a few times, then end the input.
    PressEnter,
    EndInput,
    /// End the program, as a person would with Ctrl-C.
    Dismiss,
}

impl Afterwards {
    /// How many empty lines follow the input.
    pub(crate) fn spare_enters(self) -> usize {
        if self == Self::PressEnter { 2 } else { 0 }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) enum Ending {
    Exited(i32),
    Signalled(i32),
    Exceeded(Limit),
    /// Ended by us when it asked for more input: see [`Afterwards::Dismiss`].
    Dismissed,
}

impl Default for Ending {
    fn default() -> Self {
        Self::Exited(0)
    }
}

/// What a program wrote on its standard streams.
pub(crate) struct Printed {
    pub(crate) stdout: Vec<u8>,
    /// How much of `stdout` came within the limits.
    pub(crate) in_time: usize,
    pub(crate) stderr: Vec<u8>,
}

#[derive(Clone, Copy, Debug, Default, Serialize, Deserialize)]
pub(crate) struct Outcome {
    pub(crate) ending: Ending,
    /// We had to stop it for its time or its printing.
    pub(crate) was_stopped: bool,
    pub(crate) time: Duration,
    pub(crate) peak_memory: Option<u64>,
    /// It read on after the last line of its input.
    pub(crate) asked_for_more: bool,
    /// It was so little over its time that a busy machine could explain it.
    pub(crate) is_near_miss: bool,
    /// Set if something outside the program may have decided how it ended.
    pub(crate) disturbance: Option<Disturbance>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) enum Disturbance {
    Pause,
    Load,
    Signal,
    /// The confinement failed to start it.
    Confinement,
}

impl Disturbance {
    /// How often a job is started before we give up.
    pub(crate) const TRIES: usize = 3;

    /// The message of the `judge-error`, after the last try.
    pub(crate) fn message(self) -> String {
        let cause = match self {
            Self::Pause => "mazejudge was paused while the program ran",
            Self::Load => "the machine was too busy to give the program its time",
            Self::Signal => {
                "the program was killed or stopped from outside, perhaps for lack of memory"
            }
            Self::Confinement => "bubblewrap could not start the program",
        };
        format!("{cause}, in each of {} tries; run again when the machine is quiet", Self::TRIES)
    }
}
