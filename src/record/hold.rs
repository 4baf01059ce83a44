//! Why grades wait for a person.

use std::sync::Arc;

use serde::{Deserialize, Serialize};

use crate::language::Doubt;
use crate::maze::Game;
use crate::text::safe;

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[serde(default)]
pub(crate) struct Hold {
    /// One of a few fixed clauses. Students see it, so it holds nothing of a maze or an output.
    pub(crate) cause: String,
    /// What is missing, such as a library's name.
    #[serde(skip_serializing_if = "String::is_empty")]
    pub(crate) subject: String,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(crate) part: Option<Arc<str>>,
    /// The maze that shows it, and the lines of output there.
    pub(crate) maze: Arc<str>,
    pub(crate) evidence: String,
    /// How to mend the run, as an imperative clause.
    pub(crate) advice: String,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub(crate) fixes: Vec<Fix>,
    /// Read for the migration alone.
    #[serde(skip_serializing)]
    pub(super) config: String,
}

impl Hold {
    pub(crate) fn new(cause: impl Into<String>, advice: impl Into<String>) -> Self {
        Self { cause: cause.into(), advice: advice.into(), ..Self::default() }
    }

    pub(crate) fn about(self, subject: impl Into<String>) -> Self {
        Self { subject: subject.into(), ..self }
    }

    pub(crate) fn shown_on(self, maze: &Arc<str>, evidence: String) -> Self {
        Self { maze: Arc::clone(maze), evidence, ..self }
    }

    pub(crate) fn in_part(self, part: Option<Arc<str>>) -> Self {
        Self { part, ..self }
    }

    pub(crate) fn with_fix(mut self, fix: Fix) -> Self {
        self.fixes.push(fix);
        self
    }

    /// That of the maze that shows it.
    pub(crate) fn key(&self) -> super::MazeKey<'_> {
        (self.part.as_deref(), &self.maze)
    }

    /// The cause as staff are told it.
    pub(crate) fn full_cause(&self) -> String {
        let mut cause = self.cause.clone();
        if !self.subject.is_empty() {
            cause += &format!(" ({})", self.subject);
        }
        if let Some(part) = &self.part {
            cause += &format!(", in the part {part}");
        }
        cause
    }
}

impl From<Doubt> for Hold {
    fn from(doubt: Doubt) -> Self {
        let hold = Self::new(doubt.cause, doubt.remedy).about(doubt.subject);
        Self { evidence: last_lines(&doubt.evidence), ..hold }
    }
}

pub(super) fn last_lines(text: &str) -> String {
    let lines: Vec<&str> = text.lines().filter(|line| !line.trim().is_empty()).collect();
    let last = &lines[lines.len().saturating_sub(6)..];
    last.iter().map(|line| safe::shortened(line, 160)).collect::<Vec<_>>().join("\n")
}

/// Config that may mend a hold.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) struct Fix {
    /// When to choose it, as the opening of a sentence.
    pub(crate) purpose: String,
    /// As TOML.
    pub(crate) settings: String,
    pub(crate) scope: Scope,
}

/// The table that a fix's keys go into.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub(crate) enum Scope {
    Course,
    Entrant,
    /// The entrant's, or the game's where most of the class needs it.
    EntrantOrGame,
}

impl Fix {
    pub(crate) fn new(purpose: &str, settings: impl Into<String>, scope: Scope) -> Self {
        Self { purpose: purpose.to_owned(), settings: settings.into(), scope }
    }

    pub(crate) fn for_all(purpose: &str, settings: impl Into<String>) -> Self {
        Self::new(purpose, settings, Scope::Course)
    }
}

/// One way in which most of a class fails. It holds the grades of all who fail so.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) struct Question {
    pub(crate) game: Game,
    #[serde(flatten)]
    pub(crate) hold: Hold,
    pub(crate) entrants: Vec<Arc<str>>,
    /// Whether its answer could change the ranks.
    pub(crate) doubts_verdicts: bool,
}
