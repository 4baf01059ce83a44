//! Runs the strategies, through the cache.

use std::cmp::Reverse;
use std::collections::{BTreeMap, HashSet};
use std::time::Instant;

use super::cache::{self, Cache};
use crate::config::Config;
use crate::index::{MazeIndex, MazeInfo};
use crate::judge::attempt;
use crate::maze::strategy::built_in::is_built_in;
use crate::maze::{Effort, Exploration, Referee, Strategy, Verdict, strategy};
use crate::random::Random;
use crate::record::Attempt;
use crate::text::files::folder_name;

/// A shorter search is quicker than the cache.
const STEPS_WORTH_CACHING: u64 = 5_000;
/// What is explored is kept on so many mazes of a game, with so many places in one and in all.
const MOST_WATCHED: usize = 24;
const LARGEST_WATCHED: usize = 10_000;
const PLACES_WATCHED: usize = 30_000;

pub(super) struct Searches<'a> {
    config: &'a Config,
    cache: &'a Cache,
    watched: HashSet<&'a str>,
}

impl<'a> Searches<'a> {
    pub(super) fn new(config: &'a Config, cache: &'a Cache, index: &'a MazeIndex) -> Self {
        let of_game = |game| {
            worth_watching(index.mazes.iter().filter(|maze| maze.entry.game == game).collect())
        };
        Self { config, cache, watched: index.games().into_iter().flat_map(of_game).collect() }
    }

    /// A strategy that was entered through the library may change from run to run, so it is not
    /// cached.
    pub(super) fn attempt(
        &self,
        strategy: &dyn Strategy,
        info: &MazeInfo,
        referee: &Referee,
        repetition: u8,
    ) -> Attempt {
        let again = if repetition > 0 { format!(" {repetition}") } else { String::new() };
        let (purpose, config) =
            (format!("{} {}{again}", strategy.name(), info.entry.name), self.config);
        let is_watched =
            self.watched.contains(&*info.entry.name) && referee.maze().layout().is_small();
        let key = cache::key(
            &[&info.digest],
            &[&purpose, &format!("{} {:?} {is_watched}", config.seed(), config.step_budget)],
        );
        if is_built_in(strategy.name())
            && let Some(attempt) = self.cache.get(&key)
        {
            return attempt;
        }
        let effort =
            Effort::new(referee.maze(), config.step_budget, Random::new(config.seed(), &purpose));
        let attempt = search(
            strategy,
            referee,
            if is_watched { effort.watched(referee.maze()) } else { effort },
        );
        if is_built_in(strategy.name())
            && attempt.steps >= Some(STEPS_WORTH_CACHING)
            && attempt.verdict != Verdict::JudgeError
        {
            self.cache.put(&key, &attempt, false);
        }
        attempt
    }
}

fn search(strategy: &dyn Strategy, referee: &Referee, mut effort: Effort) -> Attempt {
    let started = Instant::now();
    let found = strategy::attempt(strategy, referee.maze(), &mut effort);
    Attempt {
        time_us: started.elapsed().as_micros() as u64,
        steps: Some(effort.steps()),
        explored: effort.exploration().map(Exploration::code).unwrap_or_default(),
        is_random: effort.has_used_chance(),
        ..attempt::of_judgement(referee.judge_search(found, effort.steps()), referee)
    }
}

/// The folders take turns, each with its largest maze first.
fn worth_watching(mut mazes: Vec<&MazeInfo>) -> Vec<&str> {
    mazes.retain(|maze| maze.entry.places() <= LARGEST_WATCHED);
    // The last scenarios of a set are its longest.
    mazes.sort_by_key(|maze| Reverse((maze.entry.places(), &maze.entry.name)));
    let mut turns = BTreeMap::<&str, usize>::new();
    let mut queue = Vec::new();
    for maze in mazes {
        queue.push((
            *turns.entry(folder_name(&maze.entry.name)).and_modify(|turn| *turn += 1).or_default(),
            maze,
        ));
    }
    queue.sort_by_key(|(turn, _)| *turn);
    let mut chosen = Vec::new();
    let mut room = PLACES_WATCHED;
    for (_, maze) in queue {
        if chosen.len() < MOST_WATCHED && maze.entry.places() <= room {
            room -= maze.entry.places();
            chosen.push(&*maze.entry.name);
        }
    }
    chosen
}
