//! What is stored about one entrant.

use std::ops::Not;
use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::identity::Listed;
use super::{Attempt, Hold, MazeEntry, SourceFile};
use crate::config::{Adjustment, Config, Keys, Marks};
use crate::intake::Student;
use crate::maze::{Game, Habits, Verdict};
use crate::rubric::Finding;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub(crate) enum Kind {
    /// A yardstick: built in, entered through the library, or an external command.
    Strategy,
    Program,
    #[default]
    Answers,
}

impl Kind {
    pub(crate) fn is_submission(self) -> bool {
        self != Self::Strategy
    }
}

/// One entrant in one game.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) struct Entrant {
    pub(crate) name: Arc<str>,
    pub(crate) game: Game,
    pub(crate) kind: Kind,
    #[serde(flatten)]
    pub(crate) details: Details,
}

impl Entrant {
    /// What the config sets for it, in its game.
    pub(crate) fn keys(&self, config: &Config) -> Keys {
        config.keys_of(|name| self.is_called(name), self.game)
    }

    pub(crate) fn gets(&self, adjustment: &Adjustment) -> bool {
        self.is_called(&adjustment.entrant) && adjustment.game.is_none_or(|game| game == self.game)
    }
}

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[serde(default)]
pub(crate) struct Details {
    /// The names under which it was handed in.
    pub(crate) origin: Vec<String>,
    /// The files that were found in those, up to 200.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub(crate) files: Vec<String>,
    pub(crate) student: Option<Student>,
    /// The id for a gradebook that the config gives it.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(crate) gradebook_id: Option<String>,
    /// Its row of the roster.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(crate) listed: Option<Listed>,
    pub(crate) late: bool,
    /// Whether its download says that it is late, whatever the config says.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(crate) marked_late: Option<bool>,
    pub(crate) language: Option<String>,
    /// The main file or class.
    pub(crate) entry: Option<String>,
    pub(crate) build_output: String,
    pub(crate) repairs: Vec<String>,
    /// Equal for programs that differ only in file names and white space.
    pub(crate) likeness: Option<String>,
    /// Of a program's sources, with their names. Parts that take other files each add theirs.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(crate) digest: Option<String>,
    /// Repeated runs gave different answers.
    pub(crate) varies: bool,
    /// How its runs differed, if it was judged by the median of several.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(crate) spread: Option<Spread>,
    pub(crate) findings: Vec<Finding>,
    /// Findings of checks that neither its handout nor the config asks for.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub(crate) other_findings: Vec<Finding>,
    pub(crate) habits: Habits,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(crate) hold: Option<Hold>,
    /// While one part is analysed: it has a legal path in some part. It is not stored.
    #[serde(skip)]
    pub(crate) is_known_to_run: bool,
    /// The instructor has let its verdicts stand.
    #[serde(skip_serializing_if = "Not::not")]
    pub(crate) reviewed: bool,
    /// The grade that the instructor has set outright.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(crate) set_grade: Option<f64>,
    /// Why the config's settings for it cannot be used.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(crate) unclear_setting: Option<String>,
    /// It handed in nothing but empty files or a README.
    #[serde(skip_serializing_if = "Not::not")]
    pub(crate) is_empty: bool,
    /// Its row of the marks sheet.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(crate) marks: Option<Marks>,
    pub(crate) mistakes: Vec<String>,
    /// The answers that prove some of those.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub(crate) shown_by: Vec<Shown>,
    /// How many wrong answers they do not account for.
    pub(crate) unexplained: usize,
    /// It does not attempt the wider rules, so its answers by those show no mistake.
    #[serde(skip_serializing_if = "Not::not")]
    pub(crate) skips_extra_credit: bool,
    /// Its sources are those of the starter code.
    #[serde(skip_serializing_if = "Not::not")]
    pub(crate) is_starter: bool,
    /// The smallest generated maze on which it was seen to fail.
    pub(crate) counterexample: Option<Box<Counterexample>>,
    /// Other explanations that fit its answers as well as `mistakes`.
    pub(crate) alternatives: Vec<String>,
    /// Where some mazes are hidden, the same two by the visible mazes alone.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub(crate) visible_mistakes: Vec<String>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub(crate) visible_alternatives: Vec<String>,
    /// A program's sources, and its README.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub(crate) sources: Vec<SourceFile>,
}

impl Details {
    /// The whole grade, if the config or the marks sheet sets it.
    pub(crate) fn grade_by_hand(&self) -> Option<f64> {
        self.set_grade.or(self.marks.as_ref().and_then(|marks| marks.grade))
    }

    /// A short code that changes when its own sources do.
    pub(crate) fn work(&self) -> Option<String> {
        let texts = self.sources.iter().map(|source| &source.text);
        (!self.sources.is_empty()).then(|| crate::text::digest(texts)[..8].to_owned())
    }

    pub(crate) fn late_days(&self) -> Option<f64> {
        self.marks.as_ref()?.late_days
    }

    /// The marks sheet goes before the download.
    pub(crate) fn is_late(&self) -> bool {
        self.late_days().map_or(self.late, |days| days > 0.0)
    }

    /// What the marker wrote to the student.
    pub(crate) fn comment(&self) -> Option<&str> {
        self.marks
            .as_ref()
            .map(|marks| marks.comment.as_str())
            .filter(|comment| !comment.is_empty())
    }
}

/// The fewest and the most mazes, over all runs of one entrant.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) struct Spread {
    pub(crate) runs: usize,
    pub(crate) solved: [usize; 2],
    pub(crate) optimal: [usize; 2],
}

/// What proves a mistake.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) struct Shown {
    pub(crate) mistake: String,
    /// Empty if the sources show it.
    pub(crate) maze: Arc<str>,
    pub(crate) step: Option<u64>,
    pub(crate) message: String,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) struct Counterexample {
    /// The text of its file.
    pub(crate) maze: String,
    pub(crate) verdict: Verdict,
    pub(crate) message: String,
    /// Those that the generated mazes point to.
    pub(crate) mistakes: Vec<String>,
    /// The same as is stored of any maze and any result, to draw from.
    pub(crate) entry: MazeEntry,
    pub(crate) result: Attempt,
}
