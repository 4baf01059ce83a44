//! Every entrant on every maze of its game, step by step.

use std::cmp::Reverse;
use std::sync::{Arc, Mutex, PoisonError};

use super::bench::Bench;
use super::card::Card;
use super::hunts::Hunts;
use super::participant::{Participant, Solver};
use super::prepare::prepare;
use super::{Event, choices, luck, witnesses};
use crate::intake::Failure;
use crate::maze::Habit;
use crate::record::{Attempt, Entrant, Record};
use crate::sandbox::interruption;

/// A record with the entrants, the mazes and the results. `None` if we were interrupted.
pub(super) fn play(bench: Bench<'_>, mut roster: Vec<Participant>) -> Option<Record> {
    roster.sort_by_key(|participant| Reverse(cost(participant)));
    let mut cards = judge(&bench, &roster);
    luck::settle(&bench, &mut cards);
    // What is said of an entrant must not depend on which thread was quicker.
    for card in &mut cards {
        card.attempts.sort_unstable_by(|a, b| a.maze.cmp(&b.maze));
    }
    let mut entrants: Vec<Entrant> = cards.iter().map(|card| entrant(&bench, card)).collect();
    hunt(&bench, &cards, &mut entrants);
    let Bench { settings, index, .. } = bench;
    let config = &settings.config;
    let part = config.part_name().map(Arc::from);
    let attempts = cards.iter_mut().flat_map(|card| std::mem::take(&mut card.attempts));
    let results = attempts.map(|attempt| Attempt { part: part.clone(), ..attempt }).collect();
    let programs = bench.programs.as_ref().ok().copied();
    bench.events.emit(Event::Stage("diagnosing", 0));
    let mazes = bench.into_mazes();
    let mut record =
        Record { entrants, mazes, results, scheme: config.policy(), ..Record::default() };
    witnesses::name_mistakes(&mut record, &cards, programs, index, config);
    interruption().is_none().then_some(record)
}

/// Judges each entrant, in the way of running and reading it that suits it best.
pub(super) fn judge<'a>(bench: &Bench<'_>, roster: &'a [Participant]) -> Vec<Card<'a>> {
    if let Ok(programs) = &bench.programs {
        prepare(roster, programs, bench.settings, bench.events);
    }
    let mut cards: Vec<Card<'_>> = roster.iter().map(|one| Card::new(one, None)).collect();
    bench.judge(&mut cards);
    choices::reconsider(bench, &mut cards);
    cards
}

/// Programs in the slowest languages go first.
fn cost(participant: &Participant) -> Option<(u32, usize)> {
    let Solver::Program(entry) = &participant.solver else { return None };
    Some((entry.build.program.language.build_cost, entry.build.program.size()))
}

/// The entrant, with all that judging it has shown.
fn entrant(bench: &Bench<'_>, card: &Card<'_>) -> Entrant {
    let mut entrant = card.participant.entrant.clone();
    let details = &mut entrant.details;
    details.habits.clone_from(&card.style.habits);
    details.varies = card.varies;
    details.spread.clone_from(&card.spread);
    if card.attempts.iter().any(|attempt| attempt.clues.has_text && attempt.path.is_some()) {
        details.habits.insert(Habit::TextInOutput);
    }
    if let (Some(entry), Ok(programs)) = (card.program(), &bench.programs)
        && let Some(report) = programs.report(entry)
    {
        let built = entry.build.program.as_built(&report);
        details.language = Some(built.language.name.clone());
        details.habits.extend(card.way.as_ref().map_or_else(|| entry.habits(), |way| way.habits()));
        let chosen = card.way.as_ref().and_then(|way| way.method(false).main.clone());
        details.entry = chosen.or(Some(report.entry)).filter(|entry| !entry.is_empty());
        details.build_output = report.output;
        details.repairs.extend(report.repairs);
    }
    entrant
}

/// With `--hunt`, gives each student's program its counterexample.
fn hunt(bench: &Bench<'_>, cards: &[Card<'_>], entrants: &mut [Entrant]) {
    let (Some(budget), Ok(programs)) = (bench.settings.hunt, &bench.programs) else { return };
    let hunts = Hunts::new(&bench.settings.config, bench.index, budget);
    let mut tasks = Vec::new();
    for (entrant, card) in entrants.iter_mut().zip(cards) {
        if let Some(entry) = card.program()
            && entrant.kind.is_submission()
        {
            tasks.push((Mutex::new(entrant), entry, card));
        }
    }
    bench.events.in_stage("hunting", &tasks, |(entrant, entry, card)| {
        let mut entrant = entrant.lock().unwrap_or_else(PoisonError::into_inner);
        match hunts.of(programs, entry, card) {
            Ok(found) => entrant.details.counterexample = found.map(Box::new),
            Err(Failure::Ours(cause)) => {
                bench.events.warn(format!("{} was not hunted: {cause}", entrant.name));
            }
            Err(Failure::Theirs(_)) => {}
        }
    });
}
