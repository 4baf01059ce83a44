//! Confirms a mistake before it is named, by running the program on a small maze on which that
//! mistake, its rivals and the right rules differ.

use std::cell::Cell;
use std::time::{Duration, Instant};

use super::evidence::{Case, Evidence, Fit, Testimony};
use super::hypothesis::Hypothesis;
use crate::analysis::cover::MOST_CALLS;
use crate::analysis::first_path::{MoveOrder, recursion_finishes};
use crate::analysis::misread::{Solved, rule_sets};
use crate::maze::{Flaws, Maze, Mistake, Place, Series, State, Verdict};
use crate::random::Random;
use crate::record::Attempt;

/// For one diagnosis. No run is started after either is used up.
const MOST_RUNS: usize = 16;
const BUDGET: Duration = Duration::from_secs(10);
/// For one mistake: the mazes that are made, those that the best are chosen from, and those run.
const MOST_MADE: usize = 3_000;
const CHOICE: usize = 8;
const MOST_PLAYED: usize = 3;

/// A program that can be asked about new mazes.
pub(crate) struct Witness<'a> {
    series: &'a [Series],
    play: &'a dyn Fn(&Series, &Maze) -> Option<Attempt>,
    runs_left: Cell<usize>,
    spent: Cell<Duration>,
}

/// One mistake of a hypothesis, and what else could have given the answers.
pub(super) struct Charge<'a> {
    pub(super) mistake: &'static Mistake,
    pub(super) hypothesis: &'a Hypothesis,
    pub(super) rivals: &'a [Hypothesis],
    /// The fixed orders of moves that give all of the answers, without this mistake if the
    /// hypothesis is of a search for the shortest path.
    pub(super) orders: Vec<MoveOrder>,
    /// A step of some answer shows it.
    pub(super) is_shown: bool,
    /// The hypothesis leaves some wrong answers unexplained.
    pub(super) has_gaps: bool,
}

impl<'a> Witness<'a> {
    pub(crate) fn new(
        series: &'a [Series],
        play: &'a dyn Fn(&Series, &Maze) -> Option<Attempt>,
    ) -> Self {
        Self { series, play, runs_left: MOST_RUNS.into(), spent: Cell::default() }
    }

    /// Whether the program does on new mazes what the mistake would have it do. `None` if it could
    /// not be tried.
    pub(super) fn confirms(&self, charge: &Charge<'_>) -> Option<bool> {
        let series =
            self.series.iter().find(|one| one.features().contains(charge.mistake.scope))?;
        // A forbidden step or a long way round is there to be seen, though not on every maze. A
        // shortest path by wrong rules may be taken by chance, so it must be taken each time.
        let is_seen_once = charge.is_shown || charge.mistake.is_first_path();
        let mut wanted = if is_seen_once { 1 } else { 2 + usize::from(charge.has_gaps) };
        let mut outcome = None;
        for maze in charge.separating_mazes(series) {
            let attempt = self.ask(series, &maze)?;
            // On so small a maze an answer may be unclear, as "S E" is, and then shows nothing.
            if attempt.verdict == Verdict::Unreadable || attempt.clues.ambiguity.is_some() {
                continue;
            }
            let evidence = Evidence::new(&maze);
            let case = Case { attempt: &attempt, evidence: Some(&evidence) };
            let fits =
                Testimony::of(case, false).is_some_and(|answer| charge.is_borne_out(&answer));
            outcome = Some(fits);
            wanted -= usize::from(fits);
            if wanted == 0 || !fits && !is_seen_once {
                break;
            }
        }
        let may_be_a_rival = !is_seen_once && !charge.hypothesis.takes_first_path();
        outcome.map(|fits| fits && !(may_be_a_rival && self.sides_with_a_rival(charge, series)))
    }

    /// Two mistakes may look alike wherever the charged one shows, and differ only elsewhere.
    fn sides_with_a_rival(&self, charge: &Charge<'_>, series: &Series) -> bool {
        let mut rivals = charge.rivals.iter().filter(|rival| !rival.has(charge.mistake.name));
        rivals.any(|rival| {
            let Some(maze) = charge.maze_against(rival, series) else { return false };
            let Some(attempt) = self.ask(series, &maze) else { return false };
            let evidence = Evidence::new(&maze);
            let case = Case { attempt: &attempt, evidence: Some(&evidence) };
            let answer = Testimony::of(case, false).filter(|_| attempt.clues.ambiguity.is_none());
            answer.is_some_and(|it| it.fit(rival.flaws()) > it.fit(charge.hypothesis.flaws()))
        })
    }

    fn ask(&self, series: &Series, maze: &Maze) -> Option<Attempt> {
        self.runs_left.set(self.runs_left.get().checked_sub(1)?);
        if self.spent.get() > BUDGET {
            return None;
        }
        let began = Instant::now();
        let attempt = (self.play)(series, maze);
        self.spent.set(self.spent.get() + began.elapsed());
        attempt.filter(|attempt| attempt.verdict != Verdict::JudgeError)
    }
}

impl Charge<'_> {
    fn without(&self) -> Flaws {
        self.hypothesis.without(|other| other.name == self.mistake.name).flaws()
    }

    /// The same for the same charge, so that the runs are found in the cache.
    fn separating_mazes(&self, series: &Series) -> Vec<Maze> {
        let mut random = Random::new(1, self.mistake.name);
        let mut found: Vec<(usize, Maze)> = Vec::new();
        for _ in 0..MOST_MADE {
            let made = series.maker().baited(series, self.mistake.bait, false, &mut random);
            let Some(maze) = made else { continue };
            let merits: Option<Vec<usize>> = rule_sets(&maze).map(|one| self.merit(one)).collect();
            let is_quick =
                || rule_sets(&maze).all(|one| recursion_finishes(one.rules(), MOST_CALLS));
            if let Some(merits) = merits
                && is_quick()
            {
                found.push((merits.into_iter().sum(), maze));
            }
            if found.len() == CHOICE {
                break;
            }
        }
        found.sort_by_key(|(merit, _)| std::cmp::Reverse(*merit));
        found.into_iter().take(MOST_PLAYED).map(|(_, maze)| maze).collect()
    }

    /// One on which no answer fits both the hypothesis and its rival.
    fn maze_against(&self, rival: &Hypothesis, series: &Series) -> Option<Maze> {
        let mut random = Random::new(2, self.mistake.name);
        let is_telling = |maze: &Maze| {
            let [own, other] =
                [self.hypothesis, rival].map(|one| Solved::of(maze.rules().mistaken(one.flaws())));
            !own.shares_an_answer_with(&other) && recursion_finishes(maze.rules(), MOST_CALLS)
        };
        (0..MOST_MADE / 10)
            .filter_map(|_| series.maker().baited(series, self.mistake.bait, false, &mut random))
            .find(|maze| rule_sets(maze).all(is_telling))
    }

    /// How many rivals a maze rules out. `None` if the mistake need not show there.
    fn merit(&self, maze: &Maze) -> Option<usize> {
        let [with, without] =
            [self.hypothesis.flaws(), self.without()].map(|flaws| maze.rules().mistaken(flaws));
        let believed = Solved::of(with.clone());
        let strays = |order: &&MoveOrder| !believed.could_answer(order.walk(&without).as_deref());
        if self.mistake.is_first_path() {
            return Some(self.orders.iter().filter(strays).count()).filter(|count| *count > 0);
        } else if self.hypothesis.takes_first_path() && !self.orders.is_empty() {
            let differs = |order: &&MoveOrder| {
                let path = order.walk(&with);
                let is_seen = path.as_ref().is_some_and(|path| without.cost(path).is_none());
                if self.is_shown { is_seen } else { path != order.walk(&without) }
            };
            return Some(self.orders.iter().filter(differs).count()).filter(|count| *count > 0);
        }
        let is_apart =
            |flaws| !believed.shares_an_answer_with(&Solved::of(maze.rules().mistaken(flaws)));
        if !is_apart(self.without())
            || self.orders.iter().filter(strays).count() < self.orders.len()
        {
            return None;
        }
        // Any broken program may find no path, so that shows less than a path does.
        let rivals = self.rivals.iter().filter(|rival| is_apart(rival.flaws())).count();
        Some(rivals + if believed.optimum().is_some() { 100 } else { 0 })
    }

    fn is_borne_out(&self, answer: &Testimony<'_>) -> bool {
        let flaws = self.hypothesis.flaws();
        let fit = answer.fit(flaws);
        if self.mistake.is_first_path() {
            fit == Fit::Legal && answer.may_be_first(flaws)
        } else if self.is_shown {
            takes_a_step_of(answer, flaws, self.without())
        } else if self.hypothesis.takes_first_path() {
            self.orders.iter().any(|order| answer.follows(*order, flaws))
        } else {
            fit >= Fit::Shortest
        }
    }
}

/// Whether some step is allowed with the `flaws`, and not `without` them.
fn takes_a_step_of(answer: &Testimony<'_>, flaws: Flaws, without: Flaws) -> bool {
    let rules = answer.evidence.maze().rules();
    let allows = |flaws: Flaws, pair: &[Place]| {
        rules.mistaken(flaws).step(State::at(pair[0]), pair[1], &mut Vec::new()).is_some()
    };
    let mut pairs = answer.path.iter().flat_map(|path| path.windows(2));
    pairs.any(|pair| allows(flaws, pair) && !allows(without, pair))
}
