//! One entrant, and where its answers come from.

use std::collections::{HashMap, HashSet};
use std::sync::Arc;

use super::programs::ProgramEntry;
use super::{Settings, sources};
use crate::build::Program;
use crate::config::EntrantKeys;
use crate::games::Game;
use crate::intake::answers::AnswerFiles;
use crate::intake::{Bundle, Failure, Submission, UNKNOWN_ARCHIVE};
use crate::judge::MazeNames;
use crate::language::Doubt;
use crate::record::{Details, Entrant, Kind};
use crate::referee::Verdict;
use crate::rubric::Rubric;
use crate::strategy::Strategy;
use crate::text::{digest, safe};

/// An entrant, with what it takes to get its answers.
pub(super) struct Participant {
    pub(super) entrant: Entrant,
    pub(super) solver: Solver,
    /// Changes when what it hands in does.
    pub(super) digest: String,
    /// Set if what it handed in may not be what should be graded. It goes with every failure.
    pub(super) doubt: Option<Arc<Doubt>>,
    /// Set if its work is no file. It goes with a failure to give any answer.
    pub(super) not_a_file: Option<Arc<Doubt>>,
}

pub(super) enum Solver {
    Strategy(Arc<dyn Strategy>),
    Program(Box<ProgramEntry>),
    /// By the name of the maze.
    Answers(HashMap<Arc<str>, AnswerFiles>),
    Failed(Failure),
}

impl Participant {
    pub(super) fn new(entrant: Entrant, solver: Solver, files: Option<&Bundle>) -> Self {
        let content = match &solver {
            Solver::Strategy(_) => String::new(),
            Solver::Program(entry) => {
                let program = &entry.build.program;
                format!(
                    "{} {:?}",
                    program.likeness().map_or("", |_| &program.digest),
                    entry.dialogue
                )
            }
            Solver::Answers(_) | Solver::Failed(_) => files.map(Bundle::digest).unwrap_or_default(),
        };
        let Details { late, other_findings, student, .. } = &entrant.details;
        let digest = digest([content, format!("{late} {other_findings:?} {student:?}")]);
        Self { entrant, solver, digest, doubt: None, not_a_file: None }
    }

    pub(super) fn program_digest(&self) -> Option<String> {
        let Solver::Program(entry) = &self.solver else { return None };
        Some(entry.build.program.digest.clone())
    }

    /// Why a verdict that is not solved may not be the student's fault, as far as the hand-in shows.
    pub(super) fn doubt_about(&self, verdict: Verdict) -> Option<Arc<Doubt>> {
        self.doubt.clone().or(self.not_a_file.clone().filter(|_| !verdict.is_of_an_answer()))
    }
}

/// Turns submissions into participants.
pub(super) struct Entry<'a> {
    pub(super) settings: &'a Settings,
    pub(super) rubric: &'a Rubric,
}

impl Entry<'_> {
    pub(super) fn enter(
        &self,
        submission: Submission,
        games: &[Game],
        mazes: &MazeNames<'_>,
    ) -> Vec<Participant> {
        let (config, bundle) = (&self.settings.config, &submission.bundle);
        let own = config.entrant(&submission.name, submission.student.as_ref());
        let from_canvas =
            submission.student.as_ref().is_some_and(|student| student.platform.is_canvas());
        let program = self.program_in(bundle, &own, mazes).map(|program| program.map(Arc::new));
        let in_game = |&game: &Game| {
            let details = details(&submission, &own);
            let (kind, details, solver) = match &program {
                Ok(Some(program)) => {
                    let entry = ProgramEntry::new(
                        Arc::clone(program),
                        own.dialogue(config.dialogue(game)),
                        self.settings.is_fresh,
                    );
                    (Kind::Program, self.describe(program, bundle, details), Solver::Program(entry))
                }
                Ok(None) => {
                    let files = mazes.files_in(bundle, from_canvas);
                    (
                        Kind::Answers,
                        Details { repairs: repairs_with_unused(bundle, &files), ..details },
                        Solver::Answers(files),
                    )
                }
                Err(failure) => (Kind::Program, details, Solver::Failed(failure.clone())),
            };
            let doubt = self
                .doubt_about(&solver, bundle)
                .or(submission.wrong_version.clone())
                .map(Arc::new);
            let entrant = Entrant { name: submission.name.as_str().into(), game, kind, details };
            let not_a_file = submission.not_a_file.clone().map(Arc::new);
            Participant { doubt, not_a_file, ..Participant::new(entrant, solver, Some(bundle)) }
        };
        games.iter().map(in_game).collect()
    }

    /// A bad archive fails its entrant unless a program or answers came beside it.
    fn program_in(
        &self,
        bundle: &Bundle,
        own: &EntrantKeys,
        mazes: &MazeNames<'_>,
    ) -> Result<Option<Program>, Failure> {
        if let Some(ours) =
            bundle.failures.iter().find(|failure| matches!(failure, Failure::Ours(_)))
        {
            return Err(ours.clone());
        }
        let program = Program::find(bundle, &self.settings.languages, &own.overrides())?;
        match bundle.failures.first() {
            Some(failure)
                if program.is_none()
                    && !mazes.files_in(bundle, true).values().any(AnswerFiles::has_named) =>
            {
                Err(failure.clone())
            }
            _ => Ok(program),
        }
    }

    /// A submission with neither a program nor an answer may hold work that we do not know how to open.
    fn doubt_about(&self, solver: &Solver, bundle: &Bundle) -> Option<Doubt> {
        match solver {
            Solver::Answers(files) if !files.values().any(AnswerFiles::has_named) => {
                self.settings.languages.doubt_about(bundle.files.keys().map(String::as_str))
            }
            Solver::Failed(failure) if failure.message().contains(UNKNOWN_ARCHIVE) => {
                Some(Doubt::new(
                    "it is in a kind of archive that mazejudge cannot open",
                    failure.message(),
                    "unpack it into a folder among the submissions, and run again",
                ))
            }
            _ => None,
        }
    }

    fn describe(&self, program: &Program, bundle: &Bundle, details: Details) -> Details {
        let (other_findings, unread) = self.rubric.review(program, bundle);
        Details {
            language: Some(program.language.name.clone()),
            likeness: program.likeness(),
            is_starter: self.rubric.is_starter(program),
            digest: Some(program.sources_digest()),
            sources: sources::of_program(program, bundle, self.rubric),
            repairs: [program.repairs.clone(), unread].concat(),
            // Grading moves those that are asked for into `findings`.
            other_findings,
            ..details
        }
    }
}

fn details(submission: &Submission, own: &EntrantKeys) -> Details {
    Details {
        origin: submission.origin.clone(),
        files: submission
            .bundle
            .files
            .keys()
            .take(200)
            .map(|name| safe::shortened(name, 200))
            .collect(),
        student: submission.student.clone(),
        gradebook_id: own.id.clone(),
        late: own.late.unwrap_or(submission.late),
        marked_late: Some(submission.late),
        reviewed: own.reviewed.unwrap_or(false),
        set_grade: own.grade,
        repairs: submission.bundle.repairs.clone(),
        ..Details::default()
    }
}

fn repairs_with_unused(bundle: &Bundle, answers: &HashMap<Arc<str>, AnswerFiles>) -> Vec<String> {
    let used: HashSet<&str> = answers.values().flat_map(AnswerFiles::names).collect();
    let unused: Vec<String> =
        bundle.files.keys().filter(|name| !used.contains(name.as_str())).cloned().collect();
    let mut noted = Bundle { repairs: bundle.repairs.clone(), ..Bundle::default() };
    noted.note_unused(&unused, "neither a program nor named after a maze");
    noted.repairs
}
