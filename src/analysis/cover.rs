//! A small set of small mazes that catches every mistake and tells the mistakes apart.
//!
//! It asks more than `audit` does: on the maze that catches it, a mistaken program cannot even take
//! a right path, whatever length it states and whichever rule set it plays by.

use super::audit::Suspect;
use super::catalogue::{Mistake, Presence};
use super::first_path::recursion_finishes;
use super::generate::{Mix, Recipe, Shape};
use super::world::{Solved, Twist, World, rule_sets};
use crate::maze::{Features, Game, Maze, Place, Rules};
use crate::random::Random;

/// About a tenth of a second of Python.
pub(super) const MOST_CALLS: usize = 20_000;

/// Which mazes are wanted.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Course {
    pub(crate) game: Game,
    pub(crate) rules: Rules,
    pub(crate) one_way: bool,
}

impl Course {
    pub(super) fn presence(self) -> Presence {
        let rules = (self.game == Game::Hare).then_some(self.rules);
        Presence::default().with(
            self.game,
            rules,
            Features::ONE_WAY_DOORS.when(self.one_way && self.game == Game::Prison),
        )
    }

    pub(super) fn recipe(self, (rows, columns): (usize, usize), mix: Mix) -> Recipe {
        Recipe { game: self.game, rules: self.rules, rows, columns, shape: Shape::Open, mix, solvable: true }
    }
}

/// `None` if some mistake could not be caught.
pub(crate) fn cover(course: Course, seed: u64) -> Option<Vec<Maze>> {
    let mut search = Search::new(course, seed, false);
    let is_complete = search.catch_all();
    search.tell_apart();
    search.fill_up();
    is_complete.then(|| search.mazes())
}

/// Mazes of at most nine places, for each mistake that such a maze can catch.
pub(super) fn tiny_cover(course: Course, seed: u64) -> Vec<Maze> {
    let mut search = Search::new(course, seed, true);
    search.catch_all();
    search.mazes()
}

/// What a suspect does on one maze under one rule set.
enum Conduct {
    Searches(Solved),
    Walks(Option<Vec<Place>>),
}

/// A maze, under each rule set that a program may play it by.
struct Trial {
    maze: Maze,
    truths: Vec<(Maze, Solved)>,
}

impl Trial {
    fn new(maze: Maze) -> Self {
        Self {
            truths: rule_sets(&maze).map(|maze| (maze.clone(), World::new(&maze, Twist::NONE).solve())).collect(),
            maze,
        }
    }

    fn conduct(maze: &Maze, suspect: Suspect) -> Conduct {
        match suspect {
            Suspect::Twisted(twist) => Conduct::Searches(World::new(maze, twist).solve()),
            Suspect::Walking(walker) => Conduct::Walks(walker.walk(&World::new(maze, Twist::NONE))),
        }
    }

    fn catches(&self, suspect: Suspect) -> bool {
        self.truths.iter().all(|(maze, truth)| !could_pass_for(&Self::conduct(maze, suspect), truth))
    }

    /// Whether no answer of the suspect's could come from a program with the twist.
    fn tells_apart(&self, suspect: Suspect, twist: Twist) -> bool {
        let rivals: Vec<Solved> = self.truths.iter().map(|(maze, _)| World::new(maze, twist).solve()).collect();
        self.truths
            .iter()
            .map(|(maze, _)| Self::conduct(maze, suspect))
            .all(|conduct| rivals.iter().all(|rival| !could_pass_for(&conduct, rival)))
    }
}

fn could_pass_for(conduct: &Conduct, other: &Solved) -> bool {
    match conduct {
        Conduct::Searches(solved) => solved.shares_an_answer_with(other),
        Conduct::Walks(path) => other.could_answer(path.as_deref()),
    }
}

struct Search {
    course: Course,
    mistakes: Vec<&'static Mistake>,
    is_tiny: bool,
    random: Random,
    chosen: Vec<Trial>,
}

impl Search {
    fn new(course: Course, seed: u64, is_tiny: bool) -> Self {
        Self {
            course,
            mistakes: course.presence().mistakes().collect(),
            is_tiny,
            random: Random::new(seed, "cover"),
            chosen: Vec::new(),
        }
    }

    fn mazes(self) -> Vec<Maze> {
        self.chosen.into_iter().map(|trial| trial.maze).collect()
    }

    /// Gives each mistake mazes of its own, on which it still shows beside as many others as possible.
    fn catch_all(&mut self) -> bool {
        let mut is_complete = true;
        for mistake in self.mistakes.clone() {
            let mut at_large = Suspect::all_of(mistake);
            while let Some(trial) = at_large.first().and_then(|_| self.best_catch(mistake, &at_large)) {
                at_large.retain(|suspect| !trial.catches(*suspect));
                self.chosen.push(trial);
            }
            is_complete &= at_large.is_empty();
        }
        is_complete
    }

    fn best_catch(&mut self, mistake: &Mistake, at_large: &[Suspect]) -> Option<Trial> {
        let others: Vec<Twist> = self.other_twists(mistake).collect();
        let (tries, enough) = if self.is_tiny { (3_000, 4) } else { (100_000, 12) };
        let catching = (0..tries)
            .filter_map(|_| self.candidate(mistake, |trial| at_large.iter().any(|suspect| trial.catches(*suspect))));
        let score = |trial: &Trial| {
            let shows_beside = others
                .iter()
                .filter(|other| trial.tells_apart(Suspect::Twisted(mistake.variants[0].and(**other)), **other));
            (at_large.iter().filter(|suspect| trial.catches(**suspect)).count(), shows_beside.count())
        };
        catching.take(enough).max_by_key(score)
    }

    fn other_twists(&self, mistake: &Mistake) -> impl Iterator<Item = Twist> {
        let others = self.mistakes.iter().filter(move |other| other.name != mistake.name && !other.is_first_path());
        others.flat_map(|other| other.variants).copied()
    }

    /// Adds a maze wherever one mistake's answers could all pass for another's, or a program with
    /// two mistakes could pass for one with only the second.
    fn tell_apart(&mut self) {
        let mistakes = self.mistakes.clone();
        let pairs = mistakes.iter().flat_map(|first| mistakes.iter().map(move |second| [*first, *second]));
        for [first, second] in pairs.filter(|[first, second]| first.name != second.name && !second.is_first_path()) {
            for rival in second.variants {
                Suspect::all_of(first).into_iter().for_each(|suspect| self.separate(suspect, *rival, [first, second]));
            }
            if !first.is_first_path() {
                self.separate(
                    Suspect::Twisted(first.variants[0].and(second.variants[0])),
                    second.variants[0],
                    [first, first],
                );
            }
        }
    }

    /// It gives up where no maze can do it: a program that ignores ladders cannot misread one.
    fn separate(&mut self, suspect: Suspect, rival: Twist, baits: [&Mistake; 2]) {
        if !self.chosen.iter().rev().any(|trial| trial.tells_apart(suspect, rival)) {
            let found = (0..2_000)
                .find_map(|attempt| self.candidate(baits[attempt % 2], |trial| trial.tells_apart(suspect, rival)));
            self.chosen.extend(found);
        }
    }

    /// A program that tries its moves in random order can be lucky on a few mazes, but not on many.
    fn fill_up(&mut self) {
        const FEWEST: usize = 8;
        let Some(mistake) = self.mistakes.iter().copied().find(|mistake| mistake.is_first_path()) else { return };
        let walkers = Suspect::all_of(mistake);
        for _ in self.chosen.len()..FEWEST {
            let trial = self.best_catch(mistake, &walkers);
            self.chosen.extend(trial);
        }
    }

    /// One new maze with the mistake's bait, if it is of use and an honest recursion can finish it.
    fn candidate(&mut self, mistake: &Mistake, is_useful: impl Fn(&Trial) -> bool) -> Option<Trial> {
        let size = self.size(&mistake.bait);
        let is_cramped = self.is_tiny && self.random.chance(0.5);
        let one_way_doors = if self.course.one_way { mistake.bait.one_way_doors } else { 0.0 };
        let mix = Mix { moved_ends: mistake.bait.moved_ends || is_cramped, one_way_doors, ..mistake.bait };
        let trial = Trial::new(self.course.recipe(size, mix).make(&mut self.random)?);
        let is_new = || self.chosen.iter().all(|chosen| chosen.maze.to_text() != trial.maze.to_text());
        let is_quick =
            || trial.truths.iter().all(|(maze, _)| recursion_finishes(&World::new(maze, Twist::NONE), MOST_CALLS));
        (is_useful(&trial) && is_new() && is_quick()).then_some(trial)
    }

    fn size(&mut self, bait: &Mix) -> (usize, usize) {
        let sizes: &[(usize, usize)] = match self.course.game {
            Game::Prison if self.is_tiny => &[(1, 4), (1, 5), (1, 6), (1, 7), (1, 8), (1, 9)],
            Game::Prison => &[(1, 10), (1, 12), (1, 14)],
            Game::Hare if self.is_tiny => &[(2, 2), (2, 3), (3, 2), (3, 3), (2, 4), (4, 2), (1, 4), (4, 1)],
            Game::Hare if bait.longest_ladder > 9 => &[(2, 12), (12, 2), (3, 4), (2, 13)],
            Game::Hare => &[(3, 4), (4, 3), (4, 4), (3, 5), (5, 3), (4, 5), (5, 4)],
        };
        self.random.pick(sizes).unwrap_or((2, 2))
    }
}
