//! All that decides a run: the config, and what the command line adds to it.

use std::collections::BTreeMap;
use std::path::PathBuf;
use std::sync::Arc;
use std::time::Duration;

use super::Whose;
use crate::config::{Config, Groups};
use crate::language::Languages;
use crate::maze::{Game, Strategy};
use crate::record::Shard;

#[derive(Clone, Default)]
pub(crate) struct Settings {
    /// With the flags that override its plain values.
    pub(crate) config: Config,
    pub(crate) mazes: PathBuf,
    pub(crate) groups: Groups,
    /// Each class, as its folders and downloads, with the games that it enters.
    pub(crate) submissions: BTreeMap<Vec<PathBuf>, Vec<Game>>,
    pub(crate) whose: Whose,
    /// The entrants to judge again and put into the stored results. Empty for a whole run.
    pub(crate) only: Vec<String>,
    pub(crate) retry_failed: bool,
    /// No JVM or interpreter is shared.
    pub(crate) is_fresh: bool,
    /// A program that stalls on its smallest mazes is still run on the rest.
    pub(crate) is_exhaustive: bool,
    /// Set if each program is to be hunted, with this budget.
    pub(crate) hunt: Option<Duration>,
    pub(crate) strategies: Vec<Arc<dyn Strategy>>,
    pub(crate) languages: Languages,
    pub(crate) shard: Option<Shard>,
    pub(crate) keep_going: bool,
    pub(crate) use_cache: bool,
    pub(crate) confine: bool,
    /// Only the solution is judged, and the record holds its results.
    pub(crate) is_a_trial: bool,
    /// No habit is accepted.
    pub(crate) is_strict: bool,
}

impl Settings {
    /// The same run under the config of one part.
    pub(super) fn under(&self, config: Config) -> Self {
        let mut submissions = self.submissions.clone();
        // Those that a flag names stand for all parts.
        if submissions == self.config.submissions(&[]) {
            submissions = config.submissions(&[]);
        }
        Self { groups: self.groups.under(&config), submissions, config, ..self.clone() }
    }
}
