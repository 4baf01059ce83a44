//! Finds the programs of stored results again, and runs them.

use std::path::PathBuf;
use std::sync::Arc;

use crate::build::Program;
use crate::config::Config;
use crate::execute::Executor;
use crate::intake::{self, Failure, Finder, Submission};
use crate::judge::Player;
use crate::maze::{Referee, Verdict};
use crate::record::{Attempt, Entrant};
use crate::text::{Fallible, Problem, listed};
use crate::tournament::builds::CachedBuild;
use crate::tournament::cache::Cache;

/// A finalist that is ready to run.
pub(super) struct Contender<'a> {
    pub(super) name: Arc<str>,
    pub(super) build: Arc<CachedBuild>,
    pub(super) player: Player,
    pub(super) executor: &'a Executor<'a>,
    pub(super) cache: &'a Cache,
}

impl Contender<'_> {
    /// Trouble of ours ends the playoff, so that it never costs anybody the prize.
    pub(super) fn play(&self, referee: &Referee) -> Result<Attempt, Failure> {
        let attempt = self
            .build
            .with_runner(self.executor, self.cache, |runner| self.player.play(runner, referee))?;
        if attempt.verdict == Verdict::JudgeError {
            Err(Failure::Ours(attempt.message))
        } else {
            Ok(attempt)
        }
    }
}

/// Each entrant's program as it was judged. Each class is some folders and downloads, and is read
/// only if it is needed.
pub(super) fn programs(
    entrants: &[Entrant],
    classes: &[Vec<PathBuf>],
    finder: &Finder<'_>,
    config: &Config,
) -> Fallible<Vec<Program>> {
    let languages = config.languages()?;
    let mut found = vec![None; entrants.len()];
    for paths in classes.iter().filter(|paths| paths.iter().all(|path| path.exists())) {
        if found.iter().all(Option::is_some) {
            break;
        }
        let submissions = intake::read(paths, finder, &languages)?.submissions;
        for (entrant, slot) in entrants.iter().zip(&mut found).filter(|(_, slot)| slot.is_none()) {
            let overrides =
                config.overrides(&config.assignment(entrant.game), &entrant.keys(config))?;
            let own = submissions.iter().filter(|submission| may_be(entrant, submission));
            let mut programs = own.filter_map(|submission| {
                Program::find(&submission.bundle, &languages, &overrides).ok()?
            });
            let judged = entrant.details.digest.as_deref().unwrap_or_default();
            *slot = programs.find(|one| judged.contains(&one.sources_digest()));
        }
    }
    let lost = entrants.iter().zip(&found).filter(|(_, program)| program.is_none());
    let problem = not_found(&listed(lost.map(|(entrant, _)| &*entrant.name), 8));
    found.into_iter().collect::<Option<_>>().ok_or(problem)
}

fn not_found(names: &str) -> Problem {
    Problem::new(
        format!("the program of {names} is not where it was, or has changed since it was judged"),
        "name the same files with --submissions, or run the tournament again first",
    )
}

fn may_be(entrant: &Entrant, submission: &Submission) -> bool {
    entrant.name.starts_with(&submission.name)
        || submission.origin.iter().any(|name| entrant.details.origin.contains(name))
}
