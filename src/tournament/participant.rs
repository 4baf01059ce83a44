//! One entrant, and where its answers come from.

use std::collections::{HashMap, HashSet};
use std::sync::Arc;

use super::programs::ProgramEntry;
use super::{Settings, sources};
use crate::build::Program;
use crate::config::roster::Roster;
use crate::config::{Assignment, Keys};
use crate::execute::Dialogue;
use crate::index::MazeIndex;
use crate::intake::answers::AnswerFiles;
use crate::intake::bundle::Content;
use crate::intake::{Bundle, Failure, Submission};
use crate::judge::MazeNames;
use crate::language::{Doubt, Languages};
use crate::maze::{Game, Strategy};
use crate::record::{Attempt, Details, Entrant, Fix, Hold, Kind, Scope};
use crate::rubric::Rubric;
use crate::text::files::is_readme;
use crate::text::{decode_lossy, digest, safe};

/// An entrant, with what it takes to get its answers.
pub(super) struct Participant {
    pub(super) entrant: Entrant,
    pub(super) solver: Solver,
    /// In a shard, it changes when what the entrant hands in does.
    pub(super) digest: String,
    /// Set if what it handed in may not be what should be graded. It goes with every failure.
    pub(super) doubt: Option<Arc<Hold>>,
    /// Set if its work may lie elsewhere. It goes with a failure to give any answer.
    pub(super) elsewhere: Option<Arc<Hold>>,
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
        Self { entrant, solver, digest, doubt: None, elsewhere: None }
    }

    pub(super) fn program_digest(&self) -> Option<String> {
        let Solver::Program(entry) = &self.solver else { return None };
        Some(entry.build.program.digest.clone())
    }

    /// Why a lost mark may not be the student's fault. What the hand-in shows goes first.
    pub(super) fn doubt_about(&self, attempt: &Attempt) -> Option<Arc<Hold>> {
        let elsewhere =
            if attempt.verdict.is_of_an_answer() { None } else { self.elsewhere.clone() };
        let unasked = attempt.doubt.as_ref().and_then(|doubt| self.unasked(doubt));
        self.doubt.clone().or(elsewhere).or(unasked).or(attempt.doubt.clone())
    }

    /// What seems to be missing may be a file of its own that was not taken.
    fn unasked(&self, doubt: &Hold) -> Option<Arc<Hold>> {
        let Solver::Program(entry) = &self.solver else { return None };
        let file = entry.build.program.left_out(&doubt.subject)?;
        let hold = Hold::new(
            "it needs a file of its own that the assignment does not ask for",
            "if students may hand in such files, widen `submit` and run again; or accept the \
             verdicts",
        );
        Some(Arc::new(hold.about(file).shown_on(&doubt.maze, doubt.evidence.clone())))
    }
}

/// Turns submissions into participants.
pub(super) struct Entry<'a> {
    pub(super) settings: &'a Settings,
    pub(super) rubric: &'a Rubric,
    pub(super) roster: Option<&'a Roster>,
    pub(super) index: &'a MazeIndex,
}

impl Entry<'_> {
    pub(super) fn enter(
        &self,
        submission: &Submission,
        game: Game,
        mazes: &MazeNames<'_>,
    ) -> Participant {
        let config = &self.settings.config;
        let bundle = &submission.bundle;

        let from_canvas = submission.student.as_ref().is_some_and(|one| one.platform.is_canvas());
        let answers = mazes.files_in(bundle, from_canvas);
        let has_answers = answers.values().any(AnswerFiles::has_named);
        let mut entrant = Entrant {
            name: submission.name.as_str().into(),
            game,
            kind: Kind::Program,
            details: details(submission, &self.settings.languages),
        };
        let student = submission.student.as_ref();
        entrant.details.listed =
            self.roster.and_then(|roster| roster.listed(&submission.name, student));
        let own = entrant.keys(config);
        let solver = match self.program_in(bundle, &config.assignment(game), &own, has_answers) {
            Ok(Some(program)) => {
                entrant.details = self.describe(&program, bundle, entrant.details);
                let dialogue = own.dialogue(usual_dialogue(self.settings, self.index, game));
                Solver::Program(ProgramEntry::new(program.into(), dialogue, self.settings.is_fresh))
            }
            Ok(None) => {
                entrant.kind = Kind::Answers;
                entrant.details.repairs = repairs_with_unused(bundle, &answers);
                Solver::Answers(answers)
            }
            Err(failure) => Solver::Failed(failure),
        };
        let doubt = self.doubt_about(&solver, submission, has_answers);
        let mut elsewhere = submission.not_a_file.clone().map(Hold::from);
        if has_answers && entrant.kind == Kind::Program && !config.programs_only {
            elsewhere = Some(answers_beside_a_program());
        }
        // Only shards are compared, and the digest of answer files reads them all once more.
        let files = self.settings.shard.map(|_| bundle);
        Participant {
            doubt: doubt.map(Arc::new),
            elsewhere: elsewhere.map(Arc::new),
            ..Participant::new(entrant, solver, files)
        }
    }

    /// A bad archive fails its entrant unless a program or answers came beside it.
    fn program_in(
        &self,
        bundle: &Bundle,
        assignment: &Assignment,
        own: &Keys,
        has_answers: bool,
    ) -> Result<Option<Program>, Failure> {
        if let Some(ours) = bundle.failures.iter().find(|one| matches!(one, Failure::Ours(_))) {
            return Err(ours.clone());
        } else if own.use_answers == Some(true) {
            return Ok(None);
        }
        let overrides = self.settings.config.overrides(assignment, own);
        let overrides = overrides.map_err(|problem| Failure::Ours(problem.cause))?;
        let program = Program::find(bundle, &self.settings.languages, &overrides)?;
        match bundle.failures.first() {
            Some(failure) if program.is_none() && !has_answers => Err(failure.clone()),
            _ => Ok(program),
        }
    }

    /// What it handed in may hold work that we do not know how to open.
    fn doubt_about(
        &self,
        solver: &Solver,
        submission: &Submission,
        has_answers: bool,
    ) -> Option<Hold> {
        let unopened = |failure: &Failure| {
            let remedy = "unpack what it needs into a folder among the submissions, and run again";
            Doubt::new("its files could not all be opened", failure.message(), remedy)
        };
        let doubt = match solver {
            Solver::Failed(failure) => Some(unopened(failure)),
            Solver::Answers(_) if !has_answers => {
                let names = submission.bundle.files.keys().map(String::as_str);
                self.settings.languages.doubt_about(names)
            }
            _ => submission.bundle.failures.first().map(unopened),
        };
        doubt.or(submission.wrong_version.clone()).map(Hold::from)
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

/// That with which programs are tried out.
pub(super) fn usual_dialogue(settings: &Settings, index: &MazeIndex, game: Game) -> Dialogue {
    let of_the_game = || settings.config.dialogue(game);
    index.usual_call(game).map_or_else(of_the_game, |call| call.dialogue.clone())
}

fn answers_beside_a_program() -> Hold {
    let purpose = "To judge its answer files, and then run again";
    Hold::new(
        "its program gives no answer, and answer files lie beside it",
        "decide which of the two is its work",
    )
    .with_fix(Fix::new(purpose, "use_answers = true", Scope::Entrant))
}

/// A README may link to the work, or have it pasted in. GitHub Classroom writes links of its own.
fn may_hold_the_work(readme: &Content, languages: &Languages) -> bool {
    let bytes = readme.read(1 << 20).unwrap_or_default();
    let text = decode_lossy(&bytes);
    let mut signs = languages.iter().flat_map(|language| &language.reads_input);
    text.lines().any(|line| line.contains("://") && !line.contains("classroom.github.com"))
        || signs.any(|sign| text.contains(sign))
}

fn details(submission: &Submission, languages: &Languages) -> Details {
    let bundle = &submission.bundle;
    let is_work = |(name, content): (&String, &Content)| {
        content.size() > 0 && (!is_readme(name) || may_hold_the_work(content, languages))
    };
    Details {
        origin: submission.origin.clone(),
        files: bundle.files.keys().take(200).map(|name| safe::shortened(name, 200)).collect(),
        student: submission.student.clone(),
        late: submission.late,
        marked_late: Some(submission.late),
        // What intake passed over, such as a compiled program, may have been the work.
        is_empty: !bundle.files.iter().any(is_work)
            && bundle.failures.is_empty()
            && bundle.repairs.iter().all(|repair| repair.starts_with("unpacked "))
            && submission.not_a_file.is_none()
            && submission.wrong_version.is_none(),
        repairs: bundle.repairs.clone(),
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
