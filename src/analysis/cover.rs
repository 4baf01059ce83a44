//! A small set of small mazes that catches every mistake and tells the mistakes apart.
//!
//! It asks more than `audit` does: on the maze that catches it, a mistaken program cannot even take
//! a right path, whatever length it states and whichever rule set it plays by.

use super::audit::Variant;
use super::catalogue::Presence;
use super::first_path::recursion_finishes;
use super::misread::{Solved, rule_sets};
use crate::maze::{Flaws, Maze, Mistake, Place, Series, Sign};
use crate::random::Random;

/// About a tenth of a second of Python.
pub(super) const MOST_CALLS: usize = 20_000;

/// `None` if some mistake could not be caught.
pub(crate) fn cover(series: &Series, seed: u64) -> Option<Vec<Maze>> {
    let mut search = CoverSearch::new(series, seed, false);
    let is_complete = search.catch_all();
    search.tell_apart();
    search.fill_up(8);
    is_complete.then(|| search.mazes())
}

/// Mazes of at most nine places, for each mistake that such a maze can catch.
pub(super) fn tiny_cover(series: &Series, seed: u64) -> Vec<Maze> {
    let mut search = CoverSearch::new(series, seed, true);
    search.catch_all();
    search.mazes()
}

/// A few mazes on which a program's first path is not the shortest.
pub(crate) fn against_first_paths(series: &Series) -> Vec<Maze> {
    let mut search = CoverSearch::new(series, 0, false);
    search.fill_up(4);
    search.mazes()
}

/// What a variant does on one maze under one rule set.
enum Behaviour {
    Searches(Solved),
    Walks(Option<Vec<Place>>),
}

/// A maze, under each rule set that a program may play it by.
struct Candidate {
    maze: Maze,
    truths: Vec<(Maze, Solved)>,
}

impl Candidate {
    fn new(maze: Maze) -> Self {
        Self {
            truths: rule_sets(&maze)
                .map(|maze| (maze.clone(), Solved::of(maze.rules().clone())))
                .collect(),
            maze,
        }
    }

    fn behaviour(maze: &Maze, variant: Variant) -> Behaviour {
        match variant {
            Variant::Flawed(flaws) => Behaviour::Searches(Solved::of(maze.rules().mistaken(flaws))),
            Variant::FirstPath(order) => Behaviour::Walks(order.walk(maze.rules())),
        }
    }

    fn catches(&self, variant: Variant) -> bool {
        self.truths
            .iter()
            .all(|(maze, truth)| !could_pass_for(&Self::behaviour(maze, variant), truth))
    }

    /// Whether no answer of the variant's could come from a program with the flaws.
    fn tells_apart(&self, variant: Variant, flaws: Flaws) -> bool {
        let rivals: Vec<Solved> =
            self.truths.iter().map(|(maze, _)| Solved::of(maze.rules().mistaken(flaws))).collect();
        let mut behaviours = self.truths.iter().map(|(maze, _)| Self::behaviour(maze, variant));
        behaviours.all(|behaviour| rivals.iter().all(|rival| !could_pass_for(&behaviour, rival)))
    }
}

fn could_pass_for(behaviour: &Behaviour, other: &Solved) -> bool {
    match behaviour {
        Behaviour::Searches(solved) => solved.shares_an_answer_with(other),
        Behaviour::Walks(path) => other.could_answer(path.as_deref()),
    }
}

struct CoverSearch {
    series: Series,
    mistakes: Vec<&'static Mistake>,
    is_tiny: bool,
    random: Random,
    chosen: Vec<Candidate>,
}

impl CoverSearch {
    fn new(series: &Series, seed: u64, is_tiny: bool) -> Self {
        Self {
            series: series.clone(),
            mistakes: Presence::of_series(series).mistakes().map(|(_, mistake)| mistake).collect(),
            is_tiny,
            random: Random::new(seed, "cover"),
            chosen: Vec::new(),
        }
    }

    fn mazes(self) -> Vec<Maze> {
        self.chosen.into_iter().map(|candidate| candidate.maze).collect()
    }

    /// Gives each mistake mazes of its own, on which it still shows beside as many others as
    /// possible.
    fn catch_all(&mut self) -> bool {
        let mut is_complete = true;
        for mistake in self.mistakes.clone() {
            let mut uncaught = Variant::all_of(self.series.game, mistake);
            uncaught.retain(|variant| {
                mistake.sign != Sign::Symptom
                    || !self.chosen.iter().any(|chosen| chosen.catches(*variant))
            });
            while !uncaught.is_empty()
                && let Some(candidate) = self.best_catch(mistake, &uncaught)
            {
                uncaught.retain(|variant| !candidate.catches(*variant));
                self.chosen.push(candidate);
            }
            is_complete &= uncaught.is_empty();
        }
        is_complete
    }

    fn best_catch(&mut self, mistake: &Mistake, uncaught: &[Variant]) -> Option<Candidate> {
        let others: Vec<Flaws> = self.other_flaws(mistake).collect();
        let (tries, enough) = if self.is_tiny { (3_000, 4) } else { (100_000, 12) };
        let catching = (0..tries).filter_map(|_| {
            self.candidate(mistake, |candidate| {
                uncaught.iter().any(|variant| candidate.catches(*variant))
            })
        });
        let score = |candidate: &Candidate| {
            let shows_beside = others.iter().filter(|other| {
                candidate.tells_apart(Variant::Flawed(mistake.variants[0].union(**other)), **other)
            });
            (
                uncaught.iter().filter(|variant| candidate.catches(**variant)).count(),
                shows_beside.count(),
            )
        };
        catching.take(enough).max_by_key(score)
    }

    fn other_flaws(&self, mistake: &Mistake) -> impl Iterator<Item = Flaws> {
        let others = self.mistakes.iter().filter(move |other| {
            other.name != mistake.name && !other.is_first_path() && other.sign != Sign::Symptom
        });
        others.flat_map(|other| other.variants).copied()
    }

    /// Adds a maze wherever one mistake's answers could all pass for another's, or a program with
    /// two mistakes could pass for one with only the second.
    fn tell_apart(&mut self) {
        let mistakes: Vec<&Mistake> =
            self.mistakes.iter().copied().filter(|mistake| mistake.sign != Sign::Symptom).collect();
        let pairs =
            mistakes.iter().flat_map(|first| mistakes.iter().map(move |second| [*first, *second]));
        for [first, second] in
            pairs.filter(|[first, second]| first.name != second.name && !second.is_first_path())
        {
            for rival in second.variants {
                for variant in Variant::all_of(self.series.game, first) {
                    self.separate(variant, *rival, [first, second]);
                }
            }
            if !first.is_first_path() {
                self.separate(
                    Variant::Flawed(first.variants[0].union(second.variants[0])),
                    second.variants[0],
                    [first, first],
                );
            }
        }
    }

    /// It gives up where no maze can do it: a program that ignores ladders cannot misread one.
    fn separate(&mut self, variant: Variant, rival: Flaws, baits: [&Mistake; 2]) {
        if !self.chosen.iter().rev().any(|candidate| candidate.tells_apart(variant, rival)) {
            let found = (0..2_000).find_map(|attempt| {
                self.candidate(baits[attempt % 2], |candidate| {
                    candidate.tells_apart(variant, rival)
                })
            });
            self.chosen.extend(found);
        }
    }

    /// A program that tries its moves in random order can be lucky on a few mazes, but not on many.
    fn fill_up(&mut self, fewest: usize) {
        let Some(mistake) = self.mistakes.iter().copied().find(|mistake| mistake.is_first_path())
        else {
            return;
        };
        let orders = Variant::all_of(self.series.game, mistake);
        for _ in self.chosen.len()..fewest {
            let candidate = self.best_catch(mistake, &orders);
            self.chosen.extend(candidate);
        }
    }

    /// One new maze with the mistake's bait, if it is of use and an honest recursion can finish it.
    fn candidate(
        &mut self,
        mistake: &Mistake,
        is_useful: impl Fn(&Candidate) -> bool,
    ) -> Option<Candidate> {
        let maker = self.series.maker();
        let maze = maker.baited(&self.series, mistake.bait, self.is_tiny, &mut self.random)?;
        let candidate = Candidate::new(maze);
        let is_new = || {
            self.chosen
                .iter()
                .all(|chosen| chosen.maze.layout().to_text() != candidate.maze.layout().to_text())
        };
        let is_quick = || {
            candidate.truths.iter().all(|(maze, _)| {
                maze.rules().carries() || recursion_finishes(maze.rules(), MOST_CALLS)
            })
        };
        (is_useful(&candidate) && is_new() && is_quick()).then_some(candidate)
    }
}
