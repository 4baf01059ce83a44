//! What else we could have chosen for a program: its other entry points, and the other options of
//! its menus. They are looked for only once it has fallen short.

use serde::{Deserialize, Serialize};

use super::Discovery;
use super::guesses::other_entries;
use super::search::Search;
use super::trial::{Trial, Trials};
use crate::execute::{Dialogue, Method};
use crate::intake::Failure;
use crate::judge::Runner;
use crate::maze::Sample;
use crate::text::{listed, safe};

const MOST_ENTRIES: usize = 6;
const MOST_OPTIONS: usize = 10;

#[derive(Default, Serialize, Deserialize)]
pub(crate) struct Choices {
    /// Those by which it solves the sample too.
    pub(crate) methods: Vec<Method>,
    /// There are more than were tried, or a prompt's options could not be read.
    pub(crate) has_untried: bool,
    /// Nothing went wrong on our side, so they may be cached.
    pub(crate) is_sound: bool,
}

impl Choices {
    /// `dialogue` is the one that was given. What the instructor has set there is no choice of
    /// ours.
    pub(crate) fn besides(
        found: &Discovery,
        runner: &Runner<'_>,
        sample: &Sample,
        dialogue: &Dialogue,
        is_strict: bool,
    ) -> Result<Self, Failure> {
        let mut search = Search::new(runner, sample, is_strict)?;
        search.keeps_the_entry = true;
        let mut choices = Self::default();
        if runner.program.main.is_none() && runner.program.command.is_none() {
            choices.try_entries(&mut search, &found.usual, dialogue);
        }
        if dialogue.input.iter().all(|line| line.contains('{')) && !dialogue.types_the_maze() {
            choices.try_options(&mut search, &found.usual);
        }
        choices.is_sound = search.finish()?;
        Ok(choices)
    }

    fn try_entries(&mut self, search: &mut Search<'_>, chosen: &Method, dialogue: &Dialogue) {
        let mut entries =
            other_entries(&Method::standard(dialogue.clone()), search.trials.runner, None);
        entries.retain(|method| method.main != chosen.main);
        self.has_untried |= entries.len() > MOST_ENTRIES;
        for method in entries.into_iter().take(MOST_ENTRIES) {
            search.trials.renew();
            let tried = search.attempt(method).map(|trial| search.improve(trial));
            self.methods.extend(solving(tried));
        }
    }

    fn try_options(&mut self, search: &mut Search<'_>, chosen: &Method) {
        search.trials.renew();
        let (first, talk) = search.answer_prompts(chosen, None);
        let mut methods = Vec::new();
        if talk.has_made_a_choice() {
            methods.extend(solving(first.clone()));
        }
        self.has_untried |= talk.forks.len() > MOST_OPTIONS;
        self.has_untried |= talk.is_blind && solving(first).is_some();
        for fork in talk.forks.into_iter().take(MOST_OPTIONS) {
            search.trials.renew();
            methods.extend(solving(search.answer_prompts(chosen, Some(fork)).0));
        }
        for method in methods.iter().filter(|method| method.dialogue != chosen.dialogue) {
            let typed = method.dialogue.fill(&method.dialogue.input);
            let typed = listed(typed.iter().map(|line| safe::shortened(line, 40)), 8);
            let note = format!("the program does best when this is typed: {typed}");
            self.methods.push(method.with(None, note, |_| ()));
        }
    }
}

fn solving(tried: Option<Trial>) -> Option<Method> {
    tried.filter(|trial| trial.progress.is_solved).map(|trial| trial.method)
}

pub(crate) fn solves(
    runner: &Runner<'_>,
    sample: &Sample,
    method: &Method,
) -> Result<bool, Failure> {
    Ok(Trials::new(runner, sample)?.start(method.clone())?.progress.is_solved)
}
