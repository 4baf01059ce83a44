//! What one start of a program came to. It is plain data, and is what the cache keeps.

use std::ops::Deref;

use serde::{Deserialize, Serialize};

use crate::sandbox::{Ending, Outcome};
use crate::text;
use crate::text::safe;

#[derive(Clone, Default, Serialize, Deserialize)]
pub(crate) struct Execution {
    /// It has a disturbance only if every try had. Then only a solved answer counts, and nothing is
    /// cached.
    pub(crate) outcome: Outcome,
    /// Its standard output or its output file, whichever holds the answer. `None` if there is no
    /// such file.
    #[serde(skip)]
    pub(crate) text: Option<Vec<u8>>,
    /// It was one of several runs in one JVM or interpreter.
    pub(crate) is_shared: bool,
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

impl Deref for Execution {
    type Target = Outcome;

    fn deref(&self) -> &Outcome {
        &self.outcome
    }
}

impl Execution {
    /// The same run, had the program exited with status 0 and undisturbed.
    pub(crate) fn as_if_it_ended_well(&self) -> Self {
        let outcome = Outcome { ending: Ending::Exited(0), disturbance: None, ..self.outcome };
        Self { outcome, ..self.clone() }
    }
}

/// An output as a report shows it: its opening and its end, as safe text.
pub(crate) fn excerpt(bytes: &[u8]) -> String {
    safe::clipped(&text::tidy(&text::decode_lossy(bytes)), 2000)
}
