//! `check` on a program: a tournament with one entrant, so that the verdicts are the grader's. Nothing is kept.

use std::path::Path;

use serde_json::{Value, json};

use crate::cli::command::on_threads;
use crate::cli::progress::Progress;
use crate::config::{Config, Groups};
use crate::export::view::View;
use crate::export::{explain, wording};
use crate::games::Game;
use crate::record::{EntrantResults, Record};
use crate::text::Problems;
use crate::tournament::{OutFolder, Settings, run_tournament, scratch};

pub(super) struct Trial {
    pub(super) groups: Groups,
    pub(super) confine: bool,
    pub(super) is_strict: bool,
}

impl Trial {
    pub(super) fn run(
        self,
        mazes: &Path,
        program: &Path,
        mut config: Config,
    ) -> Result<Record, Problems> {
        let name = program.file_stem().unwrap_or_default().to_string_lossy();
        config.entrants.retain(|entrant, _| *entrant == name);
        (config.marks, config.external) = Default::default();
        let settings = Settings {
            mazes: mazes.to_owned(),
            groups: self.groups,
            submissions: [(vec![program.to_owned()], Game::ALL.to_vec())].into(),
            is_one_submission: true,
            languages: config.languages()?,
            confine: self.confine,
            is_strict: self.is_strict,
            config,
            ..Settings::default()
        };
        let folder = scratch()?;
        let out = OutFolder::claim(&folder.path().join("out"))?;
        on_threads(settings.config.jobs, || {
            let progress = Progress::new();
            run_tournament(&settings, &out, &|event| progress.show(event))
        })
    }
}

/// What `explain` would say, without a rank or a grade.
pub(super) fn story(results: &EntrantResults<'_>) -> String {
    let doubt = results.entrant.details.hold.as_ref().map(|hold| format!("Note: {}.", hold.cause));
    let doubt =
        doubt.map(|doubt| format!("\n{}", wording::wrapped(&doubt, "", "  "))).unwrap_or_default();
    explain::entrant(&View { standing: None, grade: None, ..View::for_staff(results) }) + &doubt
}

/// Adds what is known of the program. For one maze, the fields of its result stand at the top too.
pub(super) fn with_details(mut summary: Value, results: &EntrantResults<'_>) -> Value {
    let details = &results.entrant.details;
    if let ([_], Some(fields)) = (&results.attempts[..], summary["results"][0].as_object().cloned())
    {
        fields.into_iter().for_each(|(key, value)| summary[key] = value);
    }
    for (key, value) in
        [("mistakes", json!(details.mistakes)), ("build_output", json!(details.build_output))]
    {
        summary[key] = value;
    }
    summary
}
