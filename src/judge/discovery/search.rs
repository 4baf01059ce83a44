//! The search for a method, one change at a time.

use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::guesses::{Guess, extra_credit_flag, guesses, other_entries};
use super::prompts::{Conversation, Fork};
use super::trial::{Trial, Trials};

use crate::execute::{Dialogue, Execution, Method};
use crate::intake::Failure;
use crate::judge::Runner;
use crate::language::Doubt;
use crate::maze::{Habit, Habits, Sample};
use crate::record::{Fix, Hold, Scope};
use crate::sandbox::{Afterwards, Ending, Limit};

/// How many prompts are answered at most.
const MOST_PROMPTS: usize = 8;

/// What was found out about one program.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) struct Discovery {
    pub(super) usual: Method,
    /// For the four-way mazes, if they need another.
    extra: Option<Method>,
    /// It gave an answer to the sample, right or wrong.
    pub(crate) has_answered: bool,
    /// Its path there is legal.
    pub(crate) has_solved: bool,
    /// Set if no way was found to give it a maze.
    pub(crate) doubt: Option<Arc<Hold>>,
    /// Nothing went wrong on our side, so it may be cached.
    pub(crate) is_sound: bool,
}

impl Discovery {
    pub(crate) fn method(&self, has_extra_rules: bool) -> &Method {
        if has_extra_rules && let Some(extra) = &self.extra { extra } else { &self.usual }
    }

    /// The same program, run in these ways.
    pub(crate) fn with(&self, usual: &Method, extra: &Method) -> Self {
        let extra = (extra != usual).then(|| extra.clone());
        Self { usual: usual.clone(), extra, doubt: None, ..self.clone() }
    }

    pub(crate) fn habits(&self) -> Habits {
        self.extra
            .iter()
            .chain([&self.usual])
            .flat_map(|method| method.habits.iter().copied())
            .collect()
    }
}

/// With `is_strict`, no way is tried that would be a habit. `has_extra_rules` says that such mazes
/// are set.
pub(crate) fn discover(
    runner: &Runner<'_>,
    sample: &Sample,
    dialogue: Dialogue,
    has_extra_rules: bool,
    is_strict: bool,
) -> Result<Discovery, Failure> {
    let mut search = Search::new(runner, sample, is_strict)?;
    let first = search.trials.start(Method::standard(dialogue))?;
    let best = search.improve(first.clone());
    let mut is_sound = search.finish()?;
    let is_better =
        best.progress.has_answered || best.progress.has_spoken && !first.progress.has_spoken;
    let best = if is_better { best } else { first };
    let mut extra = None;
    if has_extra_rules
        && best.progress.has_answered
        && !is_strict
        && let Some(sample) = &sample.extra()
    {
        let mut search = Search { wants_extra_credit: true, ..Search::new(runner, sample, false)? };
        extra = search.extra_credit(&best);
        is_sound &= search.finish()?;
    }
    Ok(Discovery {
        has_answered: best.progress.has_answered,
        has_solved: best.progress.is_solved,
        doubt: never_opened(&best).map(Arc::new),
        usual: best.method,
        extra,
        is_sound,
    })
}

pub(super) struct Search<'a> {
    pub(super) trials: Trials<'a>,
    is_strict: bool,
    wants_extra_credit: bool,
    /// No other entry point is tried.
    pub(super) keeps_the_entry: bool,
}

impl<'a> Search<'a> {
    pub(super) fn new(
        runner: &'a Runner<'a>,
        sample: &'a Sample,
        is_strict: bool,
    ) -> Result<Self, Failure> {
        let trials = Trials::new(runner, sample)?;
        Ok(Self { trials, is_strict, wants_extra_credit: false, keeps_the_entry: false })
    }

    /// Says whether what was found may be cached.
    pub(super) fn finish(self) -> Result<bool, Failure> {
        self.trials.trouble.map_or(Ok(self.trials.is_sound), Err)
    }

    pub(super) fn improve(&mut self, mut best: Trial) -> Trial {
        while let Some(better) = self.better_than(&best) {
            best = better;
        }
        best
    }

    fn better_than(&mut self, best: &Trial) -> Option<Trial> {
        // A program that only computes for too long is not helped by another dialogue.
        let is_only_slow = best.run.ending == Ending::Exceeded(Limit::Time)
            && !best.is_asking()
            && (best.progress.has_opened || best.run.output.len() < 500);
        if is_only_slow || self.trials.runner.lack_shown_by(&best.run).is_some() {
            return None;
        }
        for guess in guesses(best, self.trials.runner) {
            let tried = match guess {
                Guess::Bold(method) if self.keeps_the_entry && method.main != best.method.main => {
                    None
                }
                Guess::Likely(method) => self.attempt(method),
                Guess::Bold(method) => {
                    self.attempt(method).filter(|tried| tried.progress.is_solved)
                }
                Guess::AnswerPrompts => self.answer_prompts(&best.method, None).0,
            };
            if tried.as_ref().is_some_and(|tried| tried.progress > best.progress) {
                return tried;
            }
        }
        None
    }

    pub(super) fn attempt(&mut self, method: Method) -> Option<Trial> {
        if self.is_strict && !method.habits.is_empty() { None } else { self.trials.guess(method) }
    }

    /// Runs the program up to each prompt in turn. Returns the run that got furthest, and all that
    /// was said.
    pub(super) fn answer_prompts(
        &mut self,
        method: &Method,
        taken: Option<Fork>,
    ) -> (Option<Trial>, Conversation) {
        let mut names = method.dialogue.input.clone();
        names.retain(|line| line.contains('{'));
        let mut talk = Conversation::new(&names, self.wants_extra_credit);
        talk.taken = taken;
        let mut best: Option<Trial> = None;
        let mut seen = Execution::default();
        for _ in 0..=MOST_PROMPTS {
            let Some(trial) = self.attempt(typing(method, &talk)) else { break };
            if best.as_ref().is_none_or(|best| trial.progress > best.progress) {
                best = Some(trial.clone());
            }
            if !trial.is_asking() || trial.progress.is_solved {
                break;
            }
            let new = |now: &str, before: &str| now.strip_prefix(before).unwrap_or(now).to_owned();
            talk.reply(
                &(new(&trial.run.output, &seen.output) + &new(&trial.run.errors, &seen.errors)),
            );
            seen = trial.run;
        }
        (best, talk)
    }

    /// Another method for the four-way mazes, if only that one solves their sample.
    fn extra_credit(&mut self, usual: &Trial) -> Option<Method> {
        let mut entries =
            other_entries(&usual.method, self.trials.runner, Some(Habit::SeparateExtraCredit));
        entries.truncate(2);
        entries.extend(extra_credit_flag(&usual.method, self.trials.runner.program));
        let has_prompts = usual.is_asking() || usual.method.habits.contains(&Habit::Menu);
        if entries.is_empty() && !has_prompts
            || self.attempt(usual.method.clone())?.progress.is_solved
        {
            return None;
        }
        let by_prompts =
            if has_prompts { self.answer_prompts(&usual.method, None).0 } else { None };
        let by_entries = entries
            .into_iter()
            .filter_map(|method| self.attempt(method).map(|trial| self.improve(trial)));
        by_prompts
            .into_iter()
            .chain(by_entries)
            .find(|trial| trial.progress.is_solved)
            .map(|trial| trial.method)
    }
}

/// The method that types what has been said so far, and stops the program at its next prompt.
fn typing(method: &Method, talk: &Conversation) -> Method {
    method.with(talk.has_made_a_choice().then_some(Habit::Menu), None, |method| {
        method.dialogue.input.clone_from(&talk.typed);
        method.afterwards = Afterwards::Dismiss;
    })
}

/// A program that never opens the maze may want it in a way that we did not think of.
fn never_opened(trial: &Trial) -> Option<Hold> {
    let only_loops = trial.run.ending == Ending::Exceeded(Limit::Time) && !trial.is_asking();
    if trial.run.read_the_maze != Some(false) || only_loops {
        return None;
    }
    let doubt = Doubt::new(
        "it never opened the maze that it was given",
        &format!("{}\n{}", trial.run.output.trim(), trial.run.errors.trim()),
        "find out how it wants to be called, set `input`, `args` or `maze_name`, and run again",
    );
    let purpose = "If it reads the maze itself from standard input, and then run again";
    let fix = Fix::new(purpose, r#"input = ["{maze_text}"]"#, Scope::EntrantOrGame);
    Some(Hold::from(doubt).with_fix(fix))
}
