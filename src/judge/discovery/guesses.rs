//! What a person would try next, from what a program did and what its sources say.

use std::sync::LazyLock;

use regex::Regex;

use super::trial::Trial;
use crate::build::{Placement, Program, files_named_in};
use crate::execute::Method;
use crate::judge::Runner;
use crate::maze::Habit;
use crate::sandbox::Afterwards;
use crate::text::safe;

/// One change to a method.
pub(super) enum Guess {
    /// It is kept if the program gets further by it.
    Likely(Method),
    /// It could be mistaken for progress, so it is kept only if the program solves the sample by
    /// it.
    Bold(Method),
    /// Go through the program's prompts one by one.
    AnswerPrompts,
}

pub(super) fn guesses(best: &Trial, runner: &Runner<'_>) -> Vec<Guess> {
    let progress = best.progress;
    let mut guesses = Vec::new();
    if !progress.has_opened {
        guesses.extend(placements(best, runner.program).map(Guess::Likely));
    }
    if best.is_asking() && !(progress.has_ended_well && progress.has_answered) {
        guesses.extend(endings(best).into_iter().map(Guess::Likely));
    }
    if !progress.is_solved {
        if best.is_asking() || !progress.has_answered {
            guesses.push(Guess::AnswerPrompts);
        }
        guesses.extend(fixed_names(best, runner.program));
    }
    if !progress.has_opened {
        guesses.extend(other_ways_to_tell(&best.method).into_iter().map(Guess::Likely));
    }
    if !progress.has_answered {
        guesses
            .extend(other_entries(&best.method, runner, None).into_iter().take(2).map(Guess::Bold));
    }
    guesses
}

/// It looks for the maze in a folder, or adds an ending to its name.
fn placements(best: &Trial, program: &Program) -> impl Iterator<Item = Method> {
    let name = &best.method.dialogue.maze_name;
    let complaints = [&best.run.errors, &best.run.output]
        .into_iter()
        .filter_map(|text| Placement::sought_in(text, name));
    let mut paths: Vec<String> = complaints
        .chain(program.sources.iter().filter_map(|source| Placement::written_in(&source.text)))
        .map(|found| found.of(name))
        .collect();
    paths.dedup();
    paths.into_iter().take(2).map(move |path| {
        let note = format!(
            "the program seems to look for {name} at {}, so the maze was put there too",
            safe::shortened(&path, 80)
        );
        best.method.with(None, note, |method| method.copies.push(path))
    })
}

/// It reads on after its last line, and pressing Enter does not satisfy it.
fn endings(best: &Trial) -> Vec<Method> {
    let ending = |afterwards| best.method.with(None, None, |method| method.afterwards = afterwards);
    // One that has answered and asks again is simply stopped. One that has not may be reading
    // all of its input.
    let mut methods = [Afterwards::Dismiss, Afterwards::EndInput].map(ending).to_vec();
    if !best.progress.has_answered || !best.run.asked_for_more {
        methods.reverse();
    }
    methods
}

/// It reads or writes a file of its own naming.
fn fixed_names(best: &Trial, program: &Program) -> Vec<Guess> {
    let dialogue = &best.method.dialogue;
    let habit = Some(Habit::FixedFileName);
    let texts =
        [&best.run.errors].into_iter().chain(program.sources.iter().map(|source| &source.text));
    let mut names = best.run.other_files.clone();
    for name in texts.flat_map(|text| files_named_in(text)) {
        if !names.contains(&name)
            && !name.contains(&dialogue.maze_name)
            && !best.method.copies.contains(&name)
        {
            names.push(name);
        }
    }
    let mut guesses = Vec::new();
    for name in names.iter().take(4) {
        let note = |verb: &str| {
            format!(
                "the program {verb} {}, whatever it is told, so that name was used",
                safe::shortened(name, 80)
            )
        };
        if best.progress.has_opened && best.run.text.is_none() {
            guesses.push(Guess::Bold(best.method.with(habit, note("writes"), |method| {
                method.dialogue.output_name.clone_from(name)
            })));
        } else {
            let method =
                best.method.with(habit, note("opens"), |method| method.copies.push(name.clone()));
            guesses.push(if best.progress.has_opened {
                Guess::Bold(method)
            } else {
                Guess::Likely(method)
            });
        }
    }
    guesses
}

/// It joins the name to its folder without a slash, takes the names as arguments, or refuses them
/// there.
fn other_ways_to_tell(method: &Method) -> Vec<Method> {
    if !method.dialogue.args.is_empty() {
        let note = "the program takes no arguments, so the name was only typed".to_owned();
        let only_typed = method.with(None, note, |method| method.dialogue.args.clear());
        return if method.dialogue.args == method.dialogue.input {
            vec![only_typed]
        } else {
            Vec::new()
        };
    }
    let note = "the program joins the name to its folder with nothing between, so the name was \
                typed after a /";
    let after_a_slash = |names: &'static [&str]| {
        method.with(None, note.to_owned(), |method| {
            for line in
                method.dialogue.input.iter_mut().filter(|line| names.contains(&line.as_str()))
            {
                line.insert(0, '/');
            }
        })
    };
    let as_arguments = method.with(Some(Habit::Arguments), None, |method| {
        method.dialogue.args = std::mem::take(&mut method.dialogue.input)
    });
    let mut methods =
        vec![after_a_slash(&["{maze}", "{output}"]), after_a_slash(&["{maze}"]), as_arguments];
    methods.dedup();
    methods.retain(|other| other.dialogue != method.dialogue);
    methods
}

/// Its sources name a flag for the extra credit, such as `--four-way`.
pub(super) fn extra_credit_flag(method: &Method, program: &Program) -> Option<Method> {
    static FLAG: LazyLock<Regex> =
        pattern!(r#"(?i)["'](--?(?:extra|bonus|four|4)[\w-]{0,20})["']"#);
    let flag = program.sources.iter().find_map(|source| FLAG.captures(&source.text))?[1].to_owned();
    let note = format!("the program was started with {flag}");
    Some(
        method
            .with(Some(Habit::SeparateExtraCredit), note, |method| method.dialogue.args.push(flag)),
    )
}

pub(super) fn other_entries(
    method: &Method,
    runner: &Runner<'_>,
    habit: Option<Habit>,
) -> Vec<Method> {
    let entries =
        (runner.builds)(None).map(|build| build.report.other_entries.clone()).unwrap_or_default();
    let others = entries.into_iter().filter(|entry| method.main.as_ref() != Some(entry));
    let start_from = |entry: String| {
        let note = format!("the program was started from {}", safe::shortened(&entry, 80));
        method.with(habit, note, |method| method.main = Some(entry))
    };
    others.map(start_from).collect()
}
