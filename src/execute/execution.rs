//! What one start of a program came to. It is plain data, and is what the cache keeps.

use std::time::Duration;

use serde::{Deserialize, Serialize};

use crate::sandbox::{Disturbance, Ending};
use crate::text;
use crate::text::safe;

#[derive(Clone, Default, Serialize, Deserialize)]
pub(crate) struct Execution {
    pub(crate) ending: Ending,
    pub(crate) time: Duration,
    pub(crate) peak_memory: Option<u64>,
    /// Its standard output or its output file, whichever holds the answer. `None` if there is no
    /// such file.
    #[serde(skip)]
    pub(crate) text: Option<Vec<u8>>,
    /// We stopped it at a limit, and `text` is what it had written within the limits.
    pub(crate) was_stopped: bool,
    /// It read on after the last line of its input.
    pub(crate) asked_for_more: bool,
    /// It was so little over its time that a busy machine could explain it.
    pub(crate) is_near_miss: bool,
    /// It was one of several runs in one JVM.
    pub(crate) is_shared: bool,
    /// Set if every try was disturbed. Then only a solved answer counts, and nothing is cached.
    pub(crate) disturbance: Option<Disturbance>,
    /// Whether it opened the maze, if that was watched.
    pub(crate) read_the_maze: Option<bool>,
    /// The files that it wrote in place of its output file.
    pub(crate) other_files: Vec<String>,
    pub(crate) note: Option<String>,
    /// The two streams and the output file, as a report shows them.
    pub(crate) output: String,
    pub(crate) errors: String,
    pub(crate) answer: String,
}

impl Execution {
    /// The same run, had the program exited with status 0 and undisturbed.
    pub(crate) fn as_if_it_ended_well(&self) -> Self {
        Self { ending: Ending::Exited(0), disturbance: None, ..self.clone() }
    }
}

/// An output as a report shows it: its opening and its end, as safe text.
pub(crate) fn excerpt(bytes: &[u8]) -> String {
    safe::clipped(&text::tidy(&text::decode_lossy(bytes)), 2000)
}
