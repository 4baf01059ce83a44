//! `run --hunt`: the smallest failing maze for each program, through the cache.

use std::sync::OnceLock;
use std::time::Duration;

use super::card::Card;
use super::programs::{ProgramEntry, Programs};
use crate::analysis::hunt::{Ground, Hunt, HuntResult, Probe, Screen};
use crate::analysis::turns_back;
use crate::config::Config;
use crate::index::MazeIndex;
use crate::intake::Failure;
use crate::judge::scenes::Scenes;
use crate::judge::{Player, referee_for};
use crate::maze::{Maze, Series, Verdict};
use crate::random::Random;
use crate::record::{Attempt, Counterexample, MazeEntry};
use crate::text::{Problem, digest};

pub(super) struct Hunts<'a> {
    config: &'a Config,
    budget: Duration,
    /// Each series of the course, with its mazes once they are needed.
    grounds: Vec<(Series, OnceLock<Ground>)>,
}

impl<'a> Hunts<'a> {
    pub(super) fn new(config: &'a Config, index: &MazeIndex, budget: Duration) -> Self {
        let series = index.games().into_iter().flat_map(|game| index.series(game));
        Self { config, budget, grounds: series.map(|series| (series, OnceLock::new())).collect() }
    }

    /// The four-way rules are tried only on a program that is seen to attempt them.
    fn grounds_for(&self, card: &Card<'_>) -> Vec<&(Series, OnceLock<Ground>)> {
        let game = card.participant.entrant.game;
        let mut own = Vec::from_iter(self.grounds.iter().filter(|(one, _)| one.game == game));
        let has_classic = own.iter().any(|(one, _)| !one.rules.is_extra());
        if has_classic && !card.attempts.iter().any(turns_back) {
            own.retain(|(one, _)| !one.rules.is_extra());
        }
        own
    }

    /// All that a hunt's result depends on, besides the program.
    fn inputs(&self, programs: &Programs<'_>, entry: &ProgramEntry, card: &Card<'_>) -> String {
        let config = self.config;
        let grounds = self.grounds_for(card).into_iter();
        let series = Vec::from_iter(grounds.map(|(one, _)| (one, config.options_for(one))));
        let reading = (&card.style, config.takes_any_path());
        let running =
            (programs.way(card).ok(), programs.executor.host.limits, entry.sharing.is_on());
        format!("{series:?} {reading:?} {running:?} {:?} {}", self.budget, config.seed())
    }

    /// The first failure ends it, so wider rules are tried only if the basic ones hold.
    pub(super) fn of(
        &self,
        programs: &Programs<'_>,
        entry: &ProgramEntry,
        card: &Card<'_>,
    ) -> Result<Option<Counterexample>, Failure> {
        let discovery = programs.way(card)?;
        if discovery.doubt.is_some() {
            return Ok(None);
        }
        let inputs = self.inputs(programs, entry, card);
        let key = entry.build.key_with(programs.executor, None, &["hunt", &inputs])?;
        if let Some(known) = programs.cache.get(&key) {
            return Ok(known);
        }
        let player =
            Player::new(discovery.clone(), card.style.clone(), self.config.takes_any_path());
        let mut found = None;
        let play = |maze: &Maze| {
            programs.with_runner(entry, |runner| player.play(runner, &referee_for(maze.clone())?))
        };
        let screen: Screen<'_> =
            &|mazes| programs.with_runner(entry, |runner| player.screen(runner, mazes));
        for (series, ground) in self.grounds_for(card) {
            if found.is_none() {
                found =
                    self.hunt(series, ground, &play, entry.sharing.is_on().then_some(screen))?;
            }
        }
        programs.cache.put(&key, &found, found.is_some());
        Ok(found)
    }

    fn hunt(
        &self,
        series: &Series,
        ground: &OnceLock<Ground>,
        play: &(dyn Fn(&Maze) -> Result<Attempt, Failure> + Sync),
        screen: Option<Screen<'_>>,
    ) -> Result<Option<Counterexample>, Failure> {
        // Not the seed itself, with which the instructor may have made a hidden set.
        let ground = ground.get_or_init(|| {
            Ground::new(series, Random::new(self.config.seed(), "hunts").below(usize::MAX) as u64)
        });
        let play = |maze: &Maze| match play(maze) {
            Ok(attempt) if attempt.verdict != Verdict::JudgeError => Ok(attempt),
            Ok(attempt) => Err(Problem::new(attempt.message, "run again")),
            Err(failure) => Err(Problem::new(failure.message(), "run again")),
        };
        let hunt = Hunt {
            ground,
            budget: self.budget,
            is_one_of_many: true,
            options: self.config.options_for(series),
            play: &play,
            screen,
        };
        let HuntResult { failure, diagnosis, .. } =
            hunt.run().map_err(|problem| Failure::Ours(problem.cause))?;
        let mut found = failure.map(|one| counterexample(one, diagnosis.mistakes)).transpose()?;
        if let Some(Counterexample { entry, result, .. }) = &mut found {
            entry.part = self.config.part_name().map(Into::into);
            result.part.clone_from(&entry.part);
        }
        Ok(found)
    }
}

fn counterexample(
    Probe { maze, attempt }: Probe,
    mistakes: Vec<String>,
) -> Result<Counterexample, Failure> {
    let text = maze.layout().to_text();
    let scenes = Scenes::default();
    let referee = referee_for(maze.clone())?;
    let entry = MazeEntry::of(&maze, &format!("failing-{}.txt", &digest([&text])[..6]));
    let result =
        Attempt { scene: scenes.add(&attempt, &referee), maze: entry.name.clone(), ..attempt };
    let entry = MazeEntry { scenes: scenes.into_map(), ..entry }.solved(&referee.proven);
    Ok(Counterexample {
        maze: text,
        verdict: result.verdict,
        message: result.message.clone(),
        mistakes,
        entry,
        result,
    })
}
