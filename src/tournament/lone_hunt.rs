//! `mazejudge hunt`: one submission, with the whole machine for it.

use std::sync::Mutex;
use std::time::Duration;

use super::cache::{Cache, Reuse};
use super::events::EventSink;
use super::participant::{Participant, Solver};
use super::study::{self, Studied};
use super::{Settings, interrupted, roster};
use crate::analysis::hunt::{Ground, Hunt, HuntResult, Screen};
use crate::build::{BuildReport, Located};
use crate::execute::{Executor, Method};
use crate::index::MazeIndex;
use crate::intake::Failure;
use crate::judge::referee_for;
use crate::maze::{Maze, Sample, Series};
use crate::record::{Attempt, Entrant};
use crate::sandbox::{Scratch, interruption};
use crate::text::{Fallible, Problem};

pub(crate) struct Hunter<'a> {
    /// They name the one submission.
    settings: &'a Settings,
    scratch: &'a Scratch,
    executor: Fallible<Executor<'a>>,
    cache: Cache,
}

pub(crate) enum Hunted {
    Searched(Box<HuntResult>),
    Unbuilt(Box<BuildReport>),
}

fn cannot_judge(failure: Failure) -> Problem {
    if interruption().is_some() {
        interrupted()
    } else {
        Problem::new(failure.message(), "nothing was judged")
    }
}

impl<'a> Hunter<'a> {
    pub(crate) fn new(settings: &'a Settings, scratch: &'a Scratch) -> Self {
        let limits = settings.config.limits();
        let executor = Executor::new(settings.confine, scratch, limits, Located::default());
        let cache = Cache::open(Some(scratch.path().join("cache")), Reuse::All);
        Self { settings, scratch, executor, cache }
    }

    /// The first kind of maze that the program solves, or else the one with its best answer.
    pub(crate) fn best_of<'k>(
        &self,
        kinds: &'k [(Series, Sample)],
    ) -> Fallible<&'k (Series, Sample)> {
        if let [only] = kinds {
            return Ok(only);
        }
        let mut answered = Vec::new();
        for kind in kinds {
            match self.study(&study::plain(&kind.0, &kind.1))?.1 {
                Ok(studied) if studied.verdict.is_solved() => return Ok(kind),
                Ok(studied) if studied.verdict.is_of_an_answer() => {
                    answered.push((studied.verdict, kind));
                }
                Ok(_) => {}
                Err(_) => break,
            }
        }
        let best = answered.into_iter().min_by_key(|(verdict, _)| *verdict);
        Ok(best.map_or(&kinds[0], |(_, kind)| kind))
    }

    fn study(&self, index: &MazeIndex) -> Fallible<(Participant, Result<Studied, Failure>)> {
        let events = EventSink { listener: &|_| (), warnings: Mutex::default() };
        let out = self.scratch.path();
        let mut roster = roster::gather(self.settings, index, out, self.scratch, &events)?.roster;
        let studied =
            study::study(&roster, index, self.settings, &self.executor, &self.cache).pop();
        let nobody = || Problem::new("there is no program here", NAME_ONE);
        roster.pop().zip(studied).ok_or_else(nobody)
    }

    /// The entrant, how it was run on these mazes, and what it got.
    pub(crate) fn observe(&self, index: &MazeIndex) -> Fallible<(Entrant, Method, Vec<Attempt>)> {
        let (participant, studied) = self.study(index)?;
        let Studied { player, attempts, .. } = studied.map_err(cannot_judge)?;
        Ok((participant.entrant, player.method().clone(), attempts))
    }

    pub(crate) fn hunt(
        &self,
        series: &Series,
        sample: &Sample,
        budget: Duration,
    ) -> Fallible<Hunted> {
        let executor = self.executor.as_ref().map_err(Problem::clone)?;
        let (participant, studied) = self.study(&study::telling(series, sample))?;
        let entry = match &participant.solver {
            Solver::Program(entry) => entry,
            Solver::Failed(failure) => return Err(Problem::new(failure.message(), NAME_ONE)),
            _ => return Err(Problem::new("there is no program here", NAME_ONE)),
        };
        let report = entry.build.report(executor, &self.cache);
        if let Some(failed) = report.filter(|report| report.failure.is_some()) {
            return Ok(Hunted::Unbuilt(Box::new(failed)));
        }
        let player = studied.map_err(cannot_judge)?.player;
        let found = entry.build.with_runner(executor, &self.cache, |runner| {
            let play = |maze: &Maze| {
                let referee = referee_for(maze.clone());
                referee.and_then(|referee| player.play(runner, &referee)).map_err(cannot_judge)
            };
            let screen: Screen<'_> = &|mazes| player.screen(runner, mazes);
            let hunt = Hunt {
                ground: &Ground::new(series, self.settings.config.seed()),
                budget,
                is_one_of_many: false,
                options: self.settings.config.options_for(series),
                play: &play,
                screen: entry.sharing.is_on().then_some(screen),
            };
            hunt.run()
        })?;
        Ok(Hunted::Searched(Box::new(found)))
    }
}

const NAME_ONE: &str = "name a folder, a source file or an archive that holds one";
