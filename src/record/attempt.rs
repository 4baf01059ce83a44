//! What is stored about one entrant on one maze.

use std::ops::Not;
use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::{Hold, MazeKey};
use crate::maze::{Clues, Length, Trace, Verdict};

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub(crate) struct Attempt {
    pub(crate) entrant: Arc<str>,
    pub(crate) maze: Arc<str>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub(crate) part: Option<Arc<str>>,
    pub(crate) verdict: Verdict,
    pub(crate) length: Option<Length>,
    /// The maze's, unless the path was judged by wider rules.
    #[serde(default)]
    pub(crate) optimum: Option<Length>,
    pub(crate) message: String,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub(crate) notes: Vec<String>,
    /// CPU time for a program, and time on the clock for a built-in.
    #[serde(default)]
    pub(crate) time_us: u64,
    /// In bytes.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub(crate) peak_memory: Option<u64>,
    /// It was one of several runs in one JVM or Python interpreter, so its memory is not known. A
    /// JVM's start is not in its time.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub(crate) shared_jvm: bool,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub(crate) steps: Option<u64>,
    /// The count of expanded nodes that a program states.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub(crate) expanded: Option<u64>,
    /// What a strategy explored, on the mazes that are chosen to show it: see `Exploration::code`.
    #[serde(default, skip_serializing_if = "String::is_empty")]
    pub(crate) explored: String,
    /// A strategy asked for random numbers.
    #[serde(default, skip_serializing_if = "Not::not")]
    pub(crate) is_random: bool,
    /// If this is the median of several runs, the length of each, from the best to the worst. An
    /// unsolved one has none.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub(crate) lengths: Vec<Option<Length>>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub(crate) path: Option<Trace>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub(crate) stated_length: Option<Length>,
    #[serde(default, skip_serializing_if = "Not::not")]
    pub(crate) says_no_path: bool,
    /// It was judged by the maze's wider rules.
    #[serde(default, rename = "four_way", skip_serializing_if = "Not::not")]
    pub(crate) is_widened: bool,
    /// A key of the maze's `scenes`.
    #[serde(default, skip_serializing_if = "String::is_empty")]
    pub(crate) scene: String,
    #[serde(default, skip_serializing_if = "String::is_empty")]
    pub(crate) output: String,
    #[serde(default, skip_serializing_if = "String::is_empty")]
    pub(crate) errors: String,
    /// The answer file.
    #[serde(default, skip_serializing_if = "String::is_empty")]
    pub(crate) answer: String,
    /// What is weighed during the run to learn the entrant's style. It is not stored.
    #[serde(skip)]
    pub(crate) clues: Box<Clues>,
    /// A sign that its failure may not be the student's. It is stored only as the entrant's hold.
    #[serde(skip)]
    pub(crate) doubt: Option<Arc<Hold>>,
}

impl Attempt {
    /// That of its maze.
    pub(crate) fn key(&self) -> MazeKey<'_> {
        (self.part.as_deref(), &self.maze)
    }

    /// The end of what the entrant wrote, where the answer or the error stands.
    pub(crate) fn last_words(&self) -> String {
        let written = match self.verdict {
            Verdict::Crashed => [&self.errors, &self.output, &self.answer],
            _ => [&self.answer, &self.output, &self.errors],
        };
        let text = written.into_iter().find(|text| !text.trim().is_empty());
        super::hold::last_lines(text.unwrap_or(&self.message))
    }
}
