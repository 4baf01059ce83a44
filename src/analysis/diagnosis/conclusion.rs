//! Puts the proofs and the search together.

use super::confirm::{Charge, Witness};
use super::evidence::{Case, Fit, Testimony};
use super::hypothesis::{Hypothesis, Search};
use super::steps::{self, Proof};
use super::symptoms::{self, STARTER};
use crate::analysis::catalogue::Presence;
use crate::analysis::first_path::orders;
use crate::analysis::misread::Solved;
use crate::maze::rules::waits;
use crate::maze::{Flaws, Game, Mistake, Verdict};
use crate::record::{Attempt, Shown};

/// The search weighs so many wrong answers and as many right ones, on the smallest mazes, up to so
/// many places.
const MOST_WEIGHED: usize = 40;
const PLACES_WEIGHED: usize = 100_000;

#[derive(Default)]
pub(crate) struct Conclusion {
    pub(crate) mistakes: Vec<String>,
    /// For each of those that one answer proves, the first such answer.
    pub(crate) shown: Vec<Shown>,
    /// Other explanations that are as simple and fit as well.
    pub(crate) alternatives: Vec<String>,
    /// The wrong answers that none of the mistakes accounts for.
    pub(crate) unexplained: usize,
}

pub(crate) struct Suspect<'a> {
    pub(crate) game: Game,
    /// In the order in which they are best shown to a student.
    pub(crate) cases: Vec<Case<'a>>,
    /// Its sources are those of the starter code.
    pub(crate) is_starter: bool,
    /// `None` if there is no program to ask.
    pub(crate) witness: Option<Witness<'a>>,
}

impl Suspect<'_> {
    pub(crate) fn conclude(&self, presence: &Presence) -> Conclusion {
        if self.cases.iter().all(|case| case.attempt.verdict.is_faultless()) {
            return Conclusion::default();
        } else if self.is_starter {
            let message = "its sources are those of the starter code".to_owned();
            return starter(Some(Shown {
                mistake: STARTER.to_owned(),
                maze: "".into(),
                step: None,
                message,
            }));
        }
        let possible: Vec<&Mistake> = presence
            .mistakes()
            .filter(|(game, _)| *game == self.game)
            .map(|(_, mistake)| mistake)
            .collect();
        // What is not confirmed is ruled out, and the rest are weighed again.
        let mut known = possible.clone();
        let mut confirmed = Vec::new();
        let conclusion = loop {
            match self.weigh(&possible, &known, &mut confirmed) {
                Ok(conclusion) => break conclusion,
                Err(doubted) => known.retain(|mistake| mistake.name != doubted),
            }
        };
        // What looks like a mistake on a mirrored, shifted or misread path is none.
        let wrong = self.cases.iter().filter(|case| case.is_wrong_answer()).count();
        let may_be_misread = 2 * conclusion.unexplained > wrong
            && self.cases.iter().all(|case| case.attempt.length.is_none());
        if may_be_misread || self.may_have_a_habit() && conclusion.unexplained > 0 {
            return Conclusion { unexplained: wrong, ..Conclusion::default() };
        }
        conclusion
    }

    /// At least half of its illegal paths would be legal with a habit that was not accepted.
    fn may_have_a_habit(&self) -> bool {
        let illegal = || self.cases.iter().filter(|case| case.attempt.verdict == Verdict::Illegal);
        let mended = illegal().filter(|case| !case.attempt.clues.readings.is_empty()).count();
        mended > 0 && 2 * mended >= illegal().count()
    }

    /// In the path of a program that `skips` cells, a gap may look like a jump by chance.
    fn proofs<'a>(
        &self,
        cases: &[Case<'a>],
        known: &[&'static Mistake],
        skips: bool,
    ) -> Vec<Proof<'a>> {
        if self.may_have_a_habit() {
            return Vec::new();
        }
        let proofs = cases.iter().flat_map(|case| steps::proofs(*case, known));
        proofs.filter(|proof| !(skips && proof.is_a_jump())).collect()
    }

    /// The error is the name of a mistake that was not confirmed.
    fn weigh(
        &self,
        possible: &[&'static Mistake],
        known: &[&'static Mistake],
        confirmed: &mut Vec<&'static str>,
    ) -> Result<Conclusion, &'static str> {
        let symptoms = symptoms::find(&self.cases, self.game);
        let has = |name: &str| symptoms.iter().flatten().any(|shown| shown.mistake == name);
        let adds_waits = has(waits::NOT_COUNTED.name);
        let is_searched = |symptom: &Option<Shown>| {
            symptom.iter().all(|shown| shown.mistake == waits::NOT_COUNTED.name)
        };
        let mut cases = Vec::new();
        for (case, symptom) in self.cases.iter().zip(&symptoms) {
            cases.extend(is_searched(symptom).then_some(*case));
        }
        let answers: Vec<Testimony<'_>> =
            cases.iter().filter_map(|case| Testimony::of(*case, adds_waits)).collect();
        // A step that two mistakes allow proves neither, even once one of them is ruled out.
        let mut proofs = self.proofs(&cases, possible, has(symptoms::SKIPS));
        proofs.retain(|proof| known.iter().any(|mistake| mistake.name == proof.mistake.name));
        let mut search =
            Search { game: self.game, known, answers: &weighed(&answers), ceiling: Fit::Whole };
        let hypothesis = best_hypothesis(&mut search, &mut proofs);
        let shown =
            proofs.iter().map(Proof::shown).chain(symptoms.iter().flatten().cloned()).collect();
        let mut conclusion = named(&search, &hypothesis, shown);
        if conclusion.mistakes.len() >= 3 && ignores_everything(&search, &hypothesis) {
            return Ok(starter(None));
        }
        let is_explained =
            |attempt: &Attempt| is_explained(attempt, &hypothesis, &proofs, &answers);
        let open = self.cases.iter().zip(&symptoms).filter(|(_, symptom)| symptom.is_none());
        let wrong = open.filter(|(case, _)| case.is_wrong_answer() && !is_explained(case.attempt));
        conclusion.unexplained = wrong.count();
        self.confirm(&search, &hypothesis, &conclusion, confirmed)?;
        Ok(conclusion)
    }

    fn confirm(
        &self,
        search: &Search<'_>,
        hypothesis: &Hypothesis,
        conclusion: &Conclusion,
        confirmed: &mut Vec<&'static str>,
    ) -> Result<(), &'static str> {
        let rivals = search.rivals(hypothesis, &[]);
        for &(mistake, flaws) in hypothesis.0.iter().rev() {
            if confirmed.contains(&mistake.name) {
                continue;
            }
            let is_first = hypothesis.takes_first_path();
            let rest = hypothesis.without(|other| !is_first && other.name == mistake.name);
            let mut charge = Charge {
                mistake,
                hypothesis,
                rivals: &rivals,
                orders: search.orders(rest.flaws()).collect(),
                is_shown: conclusion.shown.iter().any(|shown| shown.mistake == mistake.name),
                has_gaps: conclusion.unexplained > 0,
            };
            if mistake.is_first_path() && charge.orders.is_empty() {
                charge.orders = orders(self.game);
            }
            let is_of_costs = flaws.without(Flaws::OF_COSTS) == Flaws::NONE;
            if is_of_costs && !charge.is_shown && !shows_its_costs(search, hypothesis)
                || !self.bears_out(&charge, conclusion)
            {
                return Err(mistake.name);
            }
            confirmed.push(mistake.name);
        }
        Ok(())
    }

    /// Where no program can be asked, only a step or a flawless fit will do.
    fn bears_out(&self, charge: &Charge<'_>, conclusion: &Conclusion) -> bool {
        let wrong = self.cases.iter().filter(|case| case.is_wrong_answer()).count();
        let has_a_path =
            |case: &Case<'_>| case.attempt.path.is_some() && !case.attempt.says_no_path;
        if !charge.is_shown
            && (conclusion.unexplained * 2 > wrong || !self.cases.iter().any(has_a_path))
        {
            return false;
        }
        let may_take_first_path =
            !charge.orders.is_empty() && !charge.hypothesis.takes_first_path();
        let tried = self.witness.as_ref().and_then(|witness| witness.confirms(charge));
        tried.unwrap_or(charge.is_shown || !charge.has_gaps && !may_take_first_path)
    }
}

/// Whether the answers show that the program searches by the costs of the hypothesis. It states
/// such a length, or else it always takes the cheapest path, and not only where all are alike.
fn shows_its_costs(search: &Search<'_>, hypothesis: &Hypothesis) -> bool {
    let flaws = hypothesis.flaws();
    let answers = || search.answers.iter().copied();
    let strays = |answer: &Testimony| answer.path.is_some() && answer.fit(flaws) == Fit::Legal;
    let has_a_choice = |answer: &Testimony| {
        let believed = answer.evidence.rule_sets()[0].rules().mistaken(flaws);
        !Solved::of(believed).are_all_paths_alike()
    };
    answers().any(|answer| answer.attempt.verdict == Verdict::WrongLength)
        || !answers().any(strays) && answers().any(has_a_choice)
}

fn starter(shown: Option<Shown>) -> Conclusion {
    Conclusion {
        mistakes: vec![STARTER.to_owned()],
        shown: shown.into_iter().collect(),
        ..Conclusion::default()
    }
}

fn weighed<'a>(answers: &'a [Testimony<'a>]) -> Vec<&'a Testimony<'a>> {
    let mut all: Vec<_> = answers.iter().collect();
    let mut weighed = Vec::new();
    all.sort_by_key(|answer| answer.size());
    for is_right in [false, true] {
        let mut places = 0;
        for answer in all
            .iter()
            .filter(|answer| answer.attempt.verdict.is_faultless() == is_right)
            .take(MOST_WEIGHED)
        {
            places += answer.size();
            if places <= PLACES_WEIGHED || weighed.is_empty() {
                weighed.push(*answer);
            }
        }
    }
    weighed
}

fn best_hypothesis(search: &mut Search<'_>, proofs: &mut [Proof<'_>]) -> Hypothesis {
    let mut best = search.explain(proofs);
    // If some length stays wrong, the others that a mistake explains may be chance.
    if search.fits(&best).contains(&Fit::Shortest) {
        search.ceiling = Fit::Shortest;
        best = search.explain(proofs);
    }
    let is_proven = |(mistake, _): &&(&Mistake, _)| {
        proofs.iter().any(|proof| proof.mistake.name == mistake.name)
    };
    let proven = Hypothesis(best.0.iter().filter(is_proven).copied().collect());
    search.with_first_path(&proven, &best).unwrap_or(best)
}

fn is_explained(
    attempt: &Attempt,
    hypothesis: &Hypothesis,
    proofs: &[Proof],
    answers: &[Testimony],
) -> bool {
    if proofs.iter().any(|proof| std::ptr::eq(proof.attempt, attempt)) {
        return true;
    }
    let Some(answer) = answers.iter().find(|answer| std::ptr::eq(answer.attempt, attempt)) else {
        return false;
    };
    let flaws = hypothesis.flaws();
    let is_first = || {
        hypothesis.takes_first_path()
            && answer.may_be_first(flaws)
            && answer.is_written_rightly(flaws)
    };
    !hypothesis.0.is_empty() && (is_first() || answer.fit(flaws) == Fit::Whole)
}

/// The names are in the order of the catalogue, and those of no game come last.
fn named(search: &Search<'_>, hypothesis: &Hypothesis, mut shown: Vec<Shown>) -> Conclusion {
    let position = |name: &str| {
        (
            search.known.iter().position(|mistake| mistake.name == name).unwrap_or(usize::MAX),
            name.to_owned(),
        )
    };
    shown.sort_by_key(|shown| position(&shown.mistake));
    shown.dedup_by(|later, first| later.mistake == first.mistake);
    let proven: Vec<&str> = shown.iter().map(|shown| &*shown.mistake).collect();
    let names = |one: &Hypothesis| {
        let symptoms = proven.iter().copied().filter(|name| !hypothesis.has(name));
        let mut names: Vec<&str> =
            one.0.iter().map(|(mistake, _)| mistake.name).chain(symptoms).collect();
        names.sort_by_key(|name| position(name));
        names.dedup();
        names
    };
    let mut alternatives: Vec<String> =
        search.rivals(hypothesis, &proven).iter().map(|rival| names(rival).join(" + ")).collect();
    alternatives.dedup();
    let mistakes = names(hypothesis).into_iter().map(str::to_owned).collect();
    Conclusion { mistakes, shown, alternatives, unexplained: 0 }
}

/// Without special cells all ways right and down are equal, so that they fit shows little. Either
/// each kind of cell is seen to be ignored, or the path is the same whatever the maze holds.
fn ignores_everything(search: &Search<'_>, hypothesis: &Hypothesis) -> bool {
    let starter = search.game.preset().starter;
    let mut fitting = starter
        .iter()
        .filter(|flaws| search.answers.iter().all(|answer| answer.fit(**flaws) >= Fit::Shortest));
    fitting.any(|flaws| {
        starter[0].without(hypothesis.flaws()) == Flaws::NONE || search.has_one_order(*flaws)
    })
}
