//! The search for a method, one change at a time.

use std::sync::{Arc, LazyLock};

use regex::Regex;
use serde::{Deserialize, Serialize};

use super::guesses::{Guess, extra_credit_flag, guesses, other_entries};
use super::prompts::Conversation;
use super::trial::{Trial, Trials};
use crate::build::Program;
use crate::execute::{Dialogue, Execution, Method};
use crate::games::{Habit, Habits, Rules};
use crate::intake::Failure;
use crate::judge::Runner;
use crate::language::Doubt;
use crate::maze::Sample;
use crate::sandbox::{Afterwards, Ending, Limit};

/// How many prompts are answered at most.
const MOST_PROMPTS: usize = 8;

/// What was found out about one program.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) struct Discovery {
    usual: Method,
    /// For the four-way mazes, if they need another.
    four_way: Option<Method>,
    /// It gave an answer to the sample, right or wrong.
    pub(crate) has_answered: bool,
    /// Its path there is legal.
    pub(crate) has_solved: bool,
    /// Set if no way was found to give it a maze.
    pub(crate) doubt: Option<Arc<Doubt>>,
    /// Nothing went wrong on our side, so it may be cached.
    pub(crate) is_sound: bool,
}

impl Discovery {
    pub(crate) fn method(&self, rules: Option<Rules>) -> &Method {
        self.four_way.as_ref().filter(|_| rules == Some(Rules::FourWay)).unwrap_or(&self.usual)
    }

    pub(crate) fn habits(&self) -> Habits {
        self.four_way
            .iter()
            .chain([&self.usual])
            .flat_map(|method| method.habits.iter().copied())
            .collect()
    }
}

/// With `is_strict`, no way is tried that would be a habit. `has_four_way` says that such mazes are set.
pub(crate) fn discover(
    runner: &Runner<'_>,
    sample: &Sample,
    dialogue: Dialogue,
    has_four_way: bool,
    is_strict: bool,
) -> Result<Discovery, Failure> {
    let mut search =
        Search { trials: Trials::new(runner, sample)?, is_strict, wants_extra_credit: false };
    let first = search.trials.start(Method::standard(dialogue))?;
    let best = search.improve(first.clone());
    search.trials.trouble.take().map_or(Ok(()), Err)?;
    let is_better =
        best.progress.has_answered || best.progress.has_spoken && !first.progress.has_spoken;
    let best = if is_better { best } else { first };
    let (mut four_way, mut is_sound) = (None, search.trials.is_sound);
    if let Some(sample) =
        &sample.four_way().filter(|_| has_four_way && best.progress.has_answered && !is_strict)
    {
        let mut search =
            Search { trials: Trials::new(runner, sample)?, is_strict, wants_extra_credit: true };
        four_way = search.extra_credit(&best);
        search.trials.trouble.take().map_or(Ok(()), Err)?;
        is_sound &= search.trials.is_sound;
    }
    let doubt = never_opened(&best, runner.program).filter(|_| !is_strict).map(Arc::new);
    Ok(Discovery {
        has_answered: best.progress.has_answered,
        has_solved: best.progress.is_solved,
        usual: best.method,
        four_way,
        doubt,
        is_sound,
    })
}

struct Search<'a> {
    trials: Trials<'a>,
    is_strict: bool,
    wants_extra_credit: bool,
}

impl Search<'_> {
    fn improve(&mut self, mut best: Trial) -> Trial {
        while let Some(better) = self.better_than(&best) {
            best = better;
        }
        best
    }

    fn better_than(&mut self, best: &Trial) -> Option<Trial> {
        // A program that only computes for too long is not helped by being told its maze in another way.
        let is_only_slow = best.run.ending == Ending::Exceeded(Limit::Time)
            && !best.is_asking()
            && (best.progress.has_opened || best.run.output.len() < 500);
        if is_only_slow || self.trials.runner.lack_shown_by(&best.run).is_some() {
            return None;
        }
        for guess in guesses(best, self.trials.runner) {
            let tried = match guess {
                Guess::Likely(method) => self.attempt(method),
                Guess::Bold(method) => {
                    self.attempt(method).filter(|tried| tried.progress.is_solved)
                }
                Guess::AnswerPrompts => self.answer_prompts(&best.method),
            };
            if tried.as_ref().is_some_and(|tried| tried.progress > best.progress) {
                return tried;
            }
        }
        None
    }

    fn attempt(&mut self, method: Method) -> Option<Trial> {
        if self.is_strict && !method.habits.is_empty() { None } else { self.trials.guess(method) }
    }

    /// Runs the program up to each prompt in turn, and returns the run that got furthest.
    fn answer_prompts(&mut self, method: &Method) -> Option<Trial> {
        let names: Vec<String> =
            method.dialogue.input.iter().filter(|line| line.contains('{')).cloned().collect();
        let (mut talk, mut best, mut seen) = (
            Conversation::new(&names, self.wants_extra_credit),
            None::<Trial>,
            [String::new(), String::new()],
        );
        for _ in 0..=MOST_PROMPTS {
            let typing = |method: &mut Method| {
                (method.dialogue.input, method.afterwards) =
                    (talk.typed.clone(), Afterwards::Dismiss)
            };
            let Some(trial) = self.attempt(method.with(
                talk.has_made_a_choice().then_some(Habit::Menu),
                None,
                typing,
            )) else {
                break;
            };
            let printed = [trial.run.output.clone(), trial.run.errors.clone()];
            let is_over = !trial.is_asking() || trial.progress.is_solved;
            if best.as_ref().is_none_or(|best| trial.progress > best.progress) {
                best = Some(trial);
            }
            if is_over {
                break;
            }
            talk.reply(
                &[0, 1]
                    .map(|at| printed[at].strip_prefix(&seen[at]).unwrap_or(&printed[at]))
                    .concat(),
            );
            seen = printed;
        }
        best
    }

    /// Another method for the four-way mazes, if the usual one cannot solve their sample and that one can.
    fn extra_credit(&mut self, usual: &Trial) -> Option<Method> {
        let mut entries =
            other_entries(&usual.method, self.trials.runner, Some(Habit::SeparateExtraCredit));
        entries.extend(extra_credit_flag(&usual.method, self.trials.runner.program));
        let has_prompts = usual.is_asking() || usual.method.habits.contains(&Habit::Menu);
        if entries.is_empty() && !has_prompts
            || self.attempt(usual.method.clone())?.progress.is_solved
        {
            return None;
        }
        let by_prompts = if has_prompts { self.answer_prompts(&usual.method) } else { None };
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

/// A program that never opens the maze may want it in a way that we did not think of. One that
/// fails or loops before it gets that far, for a reason of its own, is graded as it is.
fn never_opened(trial: &Trial, program: &Program) -> Option<Doubt> {
    static ABOUT_INPUT: LazyLock<Regex> = pattern!(
        r"(?i)no such|not ?found|not exist|ENOENT|not a directory|can(no|')t open|could not open|unable to open|usage|NoSuchElement|InputMismatch|NumberFormat|invalid literal|EOFError"
    );
    let Execution { ending, output, errors, .. } = &trial.run;
    let names_a_file = || {
        program
            .sources
            .iter()
            .any(|source| source.text.contains(".txt\"") || source.text.contains(".txt'"))
    };
    let is_about_input = *ending == Ending::Exited(0)
        || trial.run.asked_for_more
        || ABOUT_INPUT.is_match(errors)
        || ABOUT_INPUT.is_match(output);
    (trial.run.read_the_maze == Some(false) && (is_about_input || names_a_file())).then(|| Doubt {
        cause: "it never opened the maze that it was given".to_owned(),
        subject: String::new(),
        evidence: format!("{}\n{}", output.trim(), errors.trim()).trim().to_owned(),
        remedy: "find out what it wants to be told, set `input`, `args` or `maze_name` for it, and run again; input = [\"{maze_text}\"] types the maze itself"
            .to_owned(),
    })
}
