//! An entrant's mistakes and its smallest failing maze, in words.

use super::view::{Diagnosis, View};
use crate::analysis::sentence_for;
use crate::maze::Game;
use crate::record::{Counterexample, Details, EntrantResults, Shown};
use crate::text::{counted, listed};

/// One line for each mistake, and one for any other explanation that fits as well. `proof` says
/// what shows a mistake, if anything does.
pub(crate) fn sentences(
    game: Game,
    mistakes: &[String],
    proof: impl Fn(&str) -> Option<String>,
    alternatives: &[String],
) -> Vec<String> {
    let told = |name: &String| match proof(name) {
        Some(proof) if proof.is_empty() => {
            format!("The mistake {name} is shown by its answers. {}", sentence_for(game, name))
        }
        Some(proof) => {
            format!("The mistake {name} is shown by {proof}. {}", sentence_for(game, name))
        }
        None => format!(
            "The answers are consistent with the mistake {name}. {}",
            sentence_for(game, name)
        ),
    };
    let others = (!alternatives.is_empty())
        .then(|| format!("These mazes cannot tell that from: {}.", listed(alternatives, 4)));
    mistakes.iter().map(told).chain(others).collect()
}

pub(super) fn of(view: &View<'_>) -> Vec<String> {
    let Diagnosis { mistakes, shown_by, alternatives, unexplained } = &view.diagnosis;
    let proof = |name: &str| {
        let Shown { maze, message, .. } = shown_by.iter().find(|shown| shown.mistake == name)?;
        Some(if maze.is_empty() { "its sources".to_owned() } else { format!("{maze}: {message}") })
    };
    let mut lines = sentences(view.game, mistakes, proof, alternatives);
    match counted(*unexplained, "wrong answer") {
        _ if *unexplained == 0 => {}
        answers if mistakes.is_empty() => {
            lines.push(format!("No known mistake explains its {answers}."))
        }
        answers => lines.push(format!("That leaves {answers} unexplained.")),
    }
    lines
}

/// Such as "shows a and b; consistent with c; 2 unexplained".
pub(super) fn summary(details: &Details) -> String {
    let is_shown = |name: &&str| details.shown_by.iter().any(|shown| shown.mistake == **name);
    let (shown, further): (Vec<&str>, Vec<&str>) =
        details.mistakes.iter().map(String::as_str).partition(is_shown);
    let mut parts = Vec::new();
    for (verb, names) in [("shows", shown), ("consistent with", further)] {
        if !names.is_empty() {
            parts.push(format!("{verb} {}", names.join(" and ")));
        }
    }
    if !parts.is_empty() && details.unexplained > 0 {
        parts.push(format!("{} unexplained", details.unexplained));
    }
    parts.extend(details.skips_extra_credit.then(|| "extra credit not attempted".to_owned()));
    parts.join("; ")
}

/// The mistakes behind a counterexample, as far as the course's own mazes do not speak for others.
pub(super) fn rules_broken(view: &View<'_>, found: &Counterexample) -> Vec<&'static str> {
    let is_faultless = view.details().all(|(_, attempt)| attempt.verdict.is_faultless());
    let is_agreed = |name: &&String| is_faultless || view.diagnosis.mistakes.contains(name);
    found.mistakes.iter().filter(is_agreed).map(|name| sentence_for(view.game, name)).collect()
}

/// Who passes all of the instructor's mazes, and fails a generated one.
pub(super) fn missed_by_the_course(entrants: &[&EntrantResults<'_>]) -> Option<String> {
    let passes = |results: &EntrantResults<'_>| {
        results.counted().iter().all(|(maze, attempt, _)| results.is_fine(maze, attempt))
    };
    let missed = entrants
        .iter()
        .filter(|results| results.entrant.details.counterexample.is_some() && passes(results));
    let names = listed(missed.map(|results| &*results.entrant.name), 12);
    let advice = "The grades stand; `mazejudge explain` shows the maze.";
    (!names.is_empty()).then(|| {
        format!("Right on all of your mazes, but wrong on a generated one: {names}. {advice}")
    })
}
