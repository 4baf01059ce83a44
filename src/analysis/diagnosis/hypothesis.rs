//! The search for the fewest mistakes that explain the most answers.

use std::cmp::Reverse;

use super::evidence::{Fit, Testimony};
use super::steps::Proof;
use crate::analysis::first_path::{MoveOrder, orders};
use crate::maze::{FIRST_PATH, Flaws, Game, Mistake, Sign};

/// So many hypotheses are carried on to the next size.
const BEAM: usize = 4;
/// On larger mazes a first path only has to be legal and free of repeats.
const LARGEST_WALKED: usize = 400;
/// On so few places, pairs are tried even where no single mistake helps.
const SMALL: usize = 20_000;

/// One way of making a mistake.
pub(super) type Part = (&'static Mistake, Flaws);

#[derive(Clone, Default)]
pub(super) struct Hypothesis(pub(super) Vec<Part>);

impl Hypothesis {
    pub(super) fn flaws(&self) -> Flaws {
        self.0
            .iter()
            .fold(Flaws::NONE, |all, (_, flaws)| all.union(*flaws))
            .without(FIRST_PATH.variants[0])
    }

    pub(super) fn has(&self, name: &str) -> bool {
        self.0.iter().any(|(mistake, _)| mistake.name == name)
    }

    pub(super) fn takes_first_path(&self) -> bool {
        self.0.iter().any(|(mistake, _)| mistake.is_first_path())
    }

    fn with(&self, part: Part) -> Self {
        Self([&self.0[..], &[part]].concat())
    }

    pub(super) fn without(&self, is_dropped: impl Fn(&Mistake) -> bool) -> Self {
        Self(self.0.iter().filter(|(mistake, _)| !is_dropped(mistake)).copied().collect())
    }
}

pub(super) struct Search<'a> {
    pub(super) game: Game,
    pub(super) known: &'a [&'static Mistake],
    pub(super) answers: &'a [&'a Testimony<'a>],
    /// The best fit that counts. It is `Shortest` for a program whose lengths follow no known rule.
    pub(super) ceiling: Fit,
}

impl Search<'_> {
    fn parts(&self) -> impl Iterator<Item = Part> {
        let searched = self
            .known
            .iter()
            .filter(|mistake| mistake.sign != Sign::Symptom && !mistake.is_first_path());
        searched.flat_map(|mistake| mistake.variants.iter().map(|flaws| (*mistake, *flaws)))
    }

    pub(super) fn fits(&self, hypothesis: &Hypothesis) -> Vec<Fit> {
        let flaws = hypothesis.flaws();
        self.answers.iter().map(|answer| answer.fit(flaws).min(self.ceiling)).collect()
    }

    fn score(&self, hypothesis: &Hypothesis) -> usize {
        points(&self.fits(hypothesis))
    }

    /// Between two that fit as many answers, the one with fewer mistakes wins. After that, it
    /// counts that one fixed order of moves gives those very paths.
    fn beats(&self, one: &Hypothesis, other: &Hypothesis) -> bool {
        let merit = |hypothesis: &Hypothesis| (self.score(hypothesis), Reverse(hypothesis.0.len()));
        let by_order = || self.has_one_order(one.flaws()).cmp(&self.has_one_order(other.flaws()));
        merit(one).cmp(&merit(other)).then_with(by_order).is_gt()
    }

    /// The proven mistakes, and then the further ones. Proofs are handed to a variant or another
    /// mistake if that allows all of their steps and fits more answers.
    pub(super) fn explain(&self, proofs: &mut [Proof<'_>]) -> Hypothesis {
        let mut proven = self.proven(proofs);
        let mut best = self.extend(&proven);
        for part in self.parts() {
            let is_covered = |mistake: &Mistake| {
                proofs
                    .iter()
                    .all(|proof| proof.mistake.name != mistake.name || proof.is_allowed_by(part.1))
            };
            let rest = proven.without(is_covered);
            let is_a_change = rest.0.len() < proven.0.len()
                && !rest.has(part.0.name)
                && rest.with(part).flaws() != proven.flaws();
            if let Some(other) = is_a_change
                .then(|| self.extend(&rest.with(part)))
                .filter(|other| self.beats(other, &best))
            {
                for proof in proofs.iter_mut().filter(|proof| !rest.has(proof.mistake.name)) {
                    proof.mistake = part.0;
                }
                proven = rest.with(part);
                best = other;
            }
        }
        // A mistake that a step could prove, and that none does, must at least explain everything.
        let is_doubtful =
            |mistake: &Mistake| mistake.sign == Sign::Step && !proven.has(mistake.name);
        if self.fits(&best).iter().all(|fit| *fit >= Fit::Shortest) {
            best
        } else {
            self.pruned(best.without(is_doubtful), &proven)
        }
    }

    /// Each mistake that a step proves, in the variant that allows most of the steps.
    fn proven(&self, proofs: &[Proof]) -> Hypothesis {
        let allowed =
            |flaws: &&Flaws| proofs.iter().filter(|proof| proof.is_allowed_by(**flaws)).count();
        let mut proven = Hypothesis::default();
        for &mistake in self.known {
            if proofs.iter().any(|proof| proof.mistake.name == mistake.name) {
                proven.0.extend(
                    mistake
                        .variants
                        .iter()
                        .rev()
                        .max_by_key(allowed)
                        .map(|flaws| (mistake, *flaws)),
                );
            }
        }
        proven
    }

    /// Adds the fewest mistakes that explain the most, and that spoil no answer which fitted
    /// without them.
    fn extend(&self, base: &Hypothesis) -> Hypothesis {
        let before = self.fits(base);
        let is_small = self.answers.iter().map(|answer| answer.size()).sum::<usize>() <= SMALL;
        let mut best = (points(&before), base.clone());
        let mut larger = vec![base.clone()];
        let mut patience = 1 + usize::from(is_small);
        while patience > 0 && best.0 < points(&vec![self.ceiling; before.len()]) {
            patience -= 1;
            larger = self.one_larger(&self.most_promising(larger, &before));
            for hypothesis in larger.iter().filter(|one| !self.spoiled(one, &before).any(|is| is)) {
                let score = self.score(hypothesis);
                if score > best.0 {
                    best = (score, hypothesis.clone());
                    patience = 1 + usize::from(is_small);
                }
            }
        }
        self.pruned(best.1, base)
    }

    /// Whether each answer fits worse than `before`. The right ones come first, since they soonest
    /// rule a hypothesis out.
    fn spoiled(&self, hypothesis: &Hypothesis, before: &[Fit]) -> impl Iterator<Item = bool> {
        let flaws = hypothesis.flaws();
        self.answers.iter().zip(before).rev().map(move |(one, before)| one.fit(flaws) < *before)
    }

    fn most_promising(&self, mut all: Vec<Hypothesis>, before: &[Fit]) -> Vec<Hypothesis> {
        all.sort_by_cached_key(|one| {
            let spoiled = self.spoiled(one, before).filter(|is| *is).count();
            2 * spoiled as isize - self.score(one) as isize
        });
        all.truncate(BEAM);
        all
    }

    fn one_larger(&self, beam: &[Hypothesis]) -> Vec<Hypothesis> {
        let mut larger: Vec<Hypothesis> = Vec::new();
        for hypothesis in beam {
            for part in self.parts().filter(|(mistake, _)| !hypothesis.has(mistake.name)) {
                if larger.iter().all(|other| other.flaws() != hypothesis.flaws().union(part.1)) {
                    larger.push(hypothesis.with(part));
                }
            }
        }
        larger
    }

    /// Without the added mistakes that make no difference.
    fn pruned(&self, mut hypothesis: Hypothesis, base: &Hypothesis) -> Hypothesis {
        for (added, _) in hypothesis.0.clone().into_iter().skip(base.0.len()) {
            let fewer = hypothesis.without(|mistake| mistake.name == added.name);
            if self
                .fits(&fewer)
                .iter()
                .zip(self.fits(&hypothesis))
                .all(|(fewer, all)| *fewer >= all)
            {
                hypothesis = fewer;
            }
        }
        hypothesis
    }

    /// The hypotheses that differ in one mistake, and fit as well. A `proven` one is exchanged only
    /// where all the answers are explained, so that the other allows its steps too.
    pub(super) fn rivals(&self, hypothesis: &Hypothesis, proven: &[&str]) -> Vec<Hypothesis> {
        let fits = self.fits(hypothesis);
        let mut rivals = Vec::new();
        let explains_all = fits.iter().all(|fit| *fit >= Fit::Shortest);
        if hypothesis.takes_first_path() {
            return self.rivals_in_steps(hypothesis);
        }
        for (own, _) in &hypothesis.0 {
            let is_proven = proven.contains(&own.name);
            for part in self.parts().filter(|(mistake, _)| {
                !hypothesis.has(mistake.name) && (explains_all || !is_proven)
            }) {
                let rival = hypothesis.without(|mistake| mistake.name == own.name).with(part);
                if self.fits(&rival) == fits && !(is_proven && self.beats(hypothesis, &rival)) {
                    rivals.push(rival);
                }
            }
        }
        rivals
    }

    /// Beside a first path lengths tell nothing, so a rival is whatever allows the same steps.
    fn rivals_in_steps(&self, hypothesis: &Hypothesis) -> Vec<Hypothesis> {
        let mut rivals = Vec::new();
        for (own, _) in hypothesis.0.iter().filter(|(own, _)| own.sign == Sign::Step) {
            let rest = hypothesis.without(|mistake| mistake.name == own.name);
            let others = self.parts().filter(|(mistake, _)| !hypothesis.has(mistake.name));
            rivals.extend(others.map(|part| rest.with(part)));
        }
        rivals.retain(|rival| self.first_paths(rival.flaws()) == self.answers.len());
        rivals
    }

    /// `first-path` explains so much that it is tried last, with as few of the other mistakes as it
    /// needs. One fixed order of moves must give every answer, or so many must be too long that the
    /// order is random.
    pub(super) fn with_first_path(
        &self,
        proven: &Hypothesis,
        best: &Hypothesis,
    ) -> Option<Hypothesis> {
        let first_path =
            (*self.known.iter().find(|mistake| mistake.is_first_path())?, FIRST_PATH.variants[0]);
        let fits = self.fits(best);
        let too_long = self
            .answers
            .iter()
            .zip(&fits)
            .filter(|(answer, fit)| **fit == Fit::Legal && answer.path.is_some())
            .count();
        if too_long == 0 {
            return None;
        }
        let mut candidates = vec![proven.clone()];
        candidates.extend(self.one_larger(std::slice::from_ref(proven)));
        candidates.push(best.clone());
        let explained = |hypothesis: &Hypothesis| self.first_paths(hypothesis.flaws());
        let fitting = fits.iter().filter(|fit| **fit == self.ceiling).count();
        let most = candidates.iter().map(explained).max().filter(|most| *most > fitting)?;
        candidates.retain(|hypothesis| explained(hypothesis) == most);
        let is_random = too_long >= 3 && too_long * 3 >= self.answers.len();
        candidates
            .iter()
            .find(|hypothesis| is_random || self.has_one_order(hypothesis.flaws()))
            .map(|hypothesis| hypothesis.with(first_path))
    }

    /// How many answers could be the first path of a program with these flaws.
    fn first_paths(&self, flaws: Flaws) -> usize {
        let is_written_so =
            |answer: &Testimony| self.ceiling < Fit::Whole || answer.is_written_rightly(flaws);
        self.answers
            .iter()
            .filter(|answer| answer.may_be_first(flaws) && is_written_so(answer))
            .count()
    }

    /// Whether one fixed order of moves gives every answer on the small mazes.
    pub(super) fn has_one_order(&self, flaws: Flaws) -> bool {
        self.orders(flaws).next().is_some()
    }

    pub(super) fn orders(&self, flaws: Flaws) -> impl Iterator<Item = MoveOrder> {
        let small = || self.answers.iter().filter(|answer| answer.size() <= LARGEST_WALKED);
        let all = orders(self.game).into_iter();
        all.filter(move |order| small().all(|answer| answer.follows(*order, flaws)))
    }
}

fn points(fits: &[Fit]) -> usize {
    fits.iter()
        .map(|fit| usize::from(*fit >= Fit::Shortest) + usize::from(*fit == Fit::Whole))
        .sum()
}
