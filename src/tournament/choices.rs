//! A choice of ours never costs marks. A program that falls short is judged by our other choices
//! too, and the best one counts. Where a choice is left that we cannot try, its grade is held.

use std::collections::HashMap;
use std::sync::{Arc, OnceLock};

use super::bench::Bench;
use super::card::Card;
use super::claims::Claims;
use super::programs::Programs;
use crate::execute::Method;
use crate::intake::Failure;
use crate::judge::{Choices, attempt};
use crate::maze::Verdict;
use crate::record::{Attempt, Hold, MazeEntry};

type Mazes<'a> = HashMap<&'a str, &'a MazeEntry>;

pub(super) fn reconsider(bench: &Bench<'_>, cards: &mut [Card<'_>]) {
    let Ok(programs) = &bench.programs else { return };
    let mazes: Mazes<'_> =
        bench.index.mazes.iter().map(|maze| (&*maze.entry.name, &maze.entry)).collect();
    let short: Vec<_> = cards
        .iter_mut()
        .filter(|card| falls_short(card))
        .map(|card| (card, OnceLock::new()))
        .collect();
    bench.events.in_stage("trying other ways", &short, |(card, found)| {
        found.get_or_init(|| programs.choices(card));
    });
    let mut open = Vec::new();
    for (card, found) in short {
        match found.into_inner() {
            Some(Ok(choices)) => open.push((card, choices)),
            Some(Err(ours @ Failure::Ours(_))) => fail(card, &ours),
            _ => {}
        }
    }
    take_the_best(bench, programs, &mut open, &mazes);
    for (card, choices) in open {
        doubt_the_rest(card, &choices, programs, &mazes);
    }
}

fn is_short(attempt: &Attempt) -> bool {
    !attempt.verdict.is_faultless() && attempt.optimum.is_some()
}

fn falls_short(card: &Card<'_>) -> bool {
    let is_a_students = card.program().is_some() && card.participant.entrant.kind.is_submission();
    let was_run = |attempt: &Attempt| attempt.verdict < Verdict::BuildFailed;
    is_a_students && card.attempts.iter().all(was_run) && card.attempts.iter().any(is_short)
}

/// A way that we failed to try may have been the right one.
fn fail(card: &mut Card<'_>, failure: &Failure) {
    for short in card.attempts.iter_mut().filter(|attempt| is_short(attempt)) {
        let failed = attempt::of_failure(failure, short.optimum);
        *short = Attempt { entrant: short.entrant.clone(), maze: short.maze.clone(), ..failed };
    }
}

/// The extra credit may have a way of its own.
fn take_the_best(
    bench: &Bench<'_>,
    programs: &Programs<'_>,
    open: &mut [(&mut Card<'_>, Choices)],
    mazes: &Mazes<'_>,
) {
    let mut rivals: Vec<Vec<Card<'_>>> = Vec::new();
    for (card, choices) in open.iter() {
        let way = |method| programs.way(card).ok().map(|first| first.with(method, method));
        rivals.push(
            choices.methods.iter().map(|one| Card::new(card.participant, way(one))).collect(),
        );
    }
    bench.judge(rivals.iter_mut().flatten());
    let mut changed = Vec::new();
    for ((card, _), rivals) in open.iter_mut().zip(&rivals) {
        let Ok(first) = programs.way(card) else { continue };
        let best =
            |is_extra| better(card, rivals, is_extra, mazes).unwrap_or(first.method(is_extra));
        let [usual, harder] = [false, true].map(best);
        if (usual, harder) != (first.method(false), first.method(true)) {
            card.way = Some(first.with(usual, harder));
            changed.push(&mut **card);
        }
    }
    bench.judge(changed);
}

/// The method of the best rival on the mazes with these is_extra, if it beats the card there.
fn better<'a>(
    card: &Card<'_>,
    rivals: &'a [Card<'_>],
    is_extra: bool,
    mazes: &Mazes<'_>,
) -> Option<&'a Method> {
    let merit = |card: &Card<'_>| {
        let has_these_rules =
            |attempt: &&Attempt| (mazes[&*attempt.maze].has_extra_rules()) == is_extra;
        let verdicts = || card.attempts.iter().filter(has_these_rules).map(|one| one.verdict);
        let optimal = verdicts().filter(|verdict| verdict.is_faultless()).count();
        optimal + verdicts().filter(|verdict| verdict.is_solved()).count()
    };
    let best = rivals.iter().rev().max_by_key(|rival| merit(rival))?;
    if merit(best) > merit(card) { Some(best.way.as_ref()?.method(is_extra)) } else { None }
}

fn doubt_the_rest(
    card: &mut Card<'_>,
    choices: &Choices,
    programs: &Programs<'_>,
    mazes: &Mazes<'_>,
) {
    let Ok(way) = programs.way(card) else { return };
    let way_doubt = way.doubt.clone();
    let claims = Claims::of(&card.participant.entrant.details.sources, way.method(false));
    let untried = choices.has_untried.then(|| {
        let cause = "it offers choices that we could not all try";
        Arc::new(Hold::new(cause, "set its `main` or `input`, and run again"))
    });
    let of_the_build = card.program().and_then(|entry| programs.doubt_about_the_build(entry));
    let usual = of_the_build.clone().or(untried).or(claims.about_a_flag().map(Arc::new));
    let is_extra = |attempt: &Attempt| mazes[&*attempt.maze].is_extra();
    let mut extra = None;
    if card.attempts.iter().any(|attempt| is_short(attempt) && is_extra(attempt)) {
        let claimed = claims.about_extra_credit().map(Arc::new).or(usual.clone());
        if claimed.is_some() && !programs.solves_the_harder_sample(card) {
            extra = claimed;
        }
    }
    for attempt in card.attempts.iter_mut().filter(|attempt| is_short(attempt)) {
        let doubt = if is_extra(attempt) { &extra } else { &usual };
        // A script without a `main` never opens the maze either, and the build has the cause.
        let seen = attempt.doubt.take().filter(|seen| {
            of_the_build.is_none() || way_doubt.as_ref().is_none_or(|own| !Arc::ptr_eq(own, seen))
        });
        attempt.doubt = seen.or(doubt.clone());
    }
}
