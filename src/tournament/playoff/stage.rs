//! The course of a playoff.

use std::path::PathBuf;
use std::sync::Arc;
use std::time::{Duration, Instant};

use rayon::prelude::*;

use super::finalists::{self, Contender};
use super::{rounds, timing};

use crate::build::Program;
use crate::config::Config;
use crate::execute::Executor;
use crate::intake::{Failure, Finder, Store};
use crate::judge::referee_for;
use crate::maze::{Referee, Sample, Series, Verdict};
use crate::random::Random;
use crate::record::{Entrant, Finalist, Playoff, Round, RoundResult};
use crate::sandbox::{Limits, interruption};
use crate::text::{Fallible, Problem, counted};
use crate::tournament::cache::{Cache, Reuse};
use crate::tournament::events::Listener;
use crate::tournament::participant::{Participant, Solver};
use crate::tournament::programs::ProgramEntry;
use crate::tournament::{Event, OutFolder, Settings, interrupted, study};

/// In places. Each is four times the one before.
const SIZES: [usize; 8] = [64, 256, 1 << 10, 1 << 12, 1 << 14, 1 << 16, 1 << 18, 1 << 20];
const MAZES_A_ROUND: usize = 3;

pub(crate) struct Request<'a> {
    pub(crate) finalists: Vec<Entrant>,
    /// Where their programs may be, the likeliest first.
    pub(crate) classes: Vec<Vec<PathBuf>>,
    /// The kinds of maze, which take turns. There is at least one; the last has the widest rules.
    pub(crate) series: Vec<Series>,
    pub(crate) sample: Sample,
    pub(crate) config: &'a Config,
    pub(crate) limits: Limits,
    pub(crate) confine: bool,
    pub(crate) seed: u64,
    /// For the rounds.
    pub(crate) budget: Duration,
}

pub(crate) fn play(
    request: &Request<'_>,
    out: &OutFolder,
    listener: Listener<'_>,
) -> Fallible<Playoff> {
    let scratch = out.scratch()?;
    let cache = Cache::open(Some(out.cache_folder()), Reuse::Successes);
    let finder = Finder {
        store: &Store::new(&scratch),
        platform: request.config.platform,
        reserved: Vec::new(),
    };
    let programs =
        finalists::programs(&request.finalists, &request.classes, &finder, request.config)?;
    let limits = Limits { time: request.limits.time * rounds::OVERTIME, ..request.limits };
    let executor = Executor::new(request.confine, &scratch, limits, cache.located());
    listener(Event::Stage("building", 0));
    let stage = Stage {
        request,
        executor: executor.as_ref().map_err(Problem::clone)?,
        cache: &cache,
        listener,
    };
    let contenders = stage.prepare(programs, &executor);
    contenders.and_then(|all| stage.play(all)).map_err(|failure| match interruption() {
        Some(_) => interrupted(),
        None => Problem::new(
            failure.message(),
            "nothing was settled; mend that, and run the playoff again",
        ),
    })
}

struct Stage<'a> {
    request: &'a Request<'a>,
    executor: &'a Executor<'a>,
    cache: &'a Cache,
    listener: Listener<'a>,
}

impl<'a> Stage<'a> {
    fn play(&self, mut left: Vec<Contender<'_>>) -> Result<Playoff, Failure> {
        let Request { finalists, seed, limits, .. } = self.request;
        let game = self.request.sample.game;
        let entered = Vec::from_iter(finalists.iter().map(|entrant| Finalist {
            entrant: Arc::clone(&entrant.name),
            digest: entrant.details.digest.clone(),
        }));
        let (rounds, solved) = self.play_rounds(&mut left)?;
        (self.listener)(Event::Stage("timing", 0));
        let penalty = (limits.time * rounds::OVERTIME).as_micros() as u64;
        let timings = if left.len() > 1 && !solved.is_empty() {
            timing::measure(&left, &solved, penalty)?
        } else {
            Vec::new()
        };
        let winners = if timings.is_empty() {
            left.iter().map(|one| Arc::clone(&one.name)).collect()
        } else {
            timing::unbeaten(&timings)
        };
        let playoff = Playoff {
            game,
            seed: *seed,
            winners,
            reason: String::new(),
            finalists: entered,
            rounds,
            timings,
        };
        Ok(Playoff { reason: reason(&playoff), ..playoff })
    }

    fn prepare(
        &self,
        programs: Vec<Program>,
        executor: &Fallible<Executor<'_>>,
    ) -> Result<Vec<Contender<'a>>, Failure> {
        let Request { finalists, config, series, sample, .. } = self.request;
        let mut roster = Vec::new();
        for (entrant, program) in finalists.iter().zip(programs) {
            let dialogue = entrant.keys(config).dialogue(config.dialogue(entrant.game));
            let entry = ProgramEntry::new(program.into(), dialogue, true);
            roster.push(Participant::new(entrant.clone(), Solver::Program(entry), None));
        }
        let index = study::telling(&series[series.len() - 1], sample);
        let settings = Settings { config: (*config).clone(), ..Settings::default() };
        let all = study::study(&roster, &index, &settings, executor, self.cache);
        let mut contenders = Vec::new();
        for (participant, studied) in roster.into_iter().zip(all) {
            let Solver::Program(entry) = participant.solver else { continue };
            contenders.push(Contender {
                name: participant.entrant.name,
                build: entry.build,
                player: studied?.player,
                executor: self.executor,
                cache: self.cache,
            });
        }
        Ok(contenders)
    }

    /// Puts finalists out, until one is left or none can go further. Also returns the largest
    /// mazes that all who are left have solved.
    fn play_rounds(
        &self,
        left: &mut Vec<Contender<'_>>,
    ) -> Result<(Vec<Round>, Vec<Referee>), Failure> {
        let mut rounds = Vec::new();
        let mut solved = Vec::new();
        let deadline = Instant::now() + self.request.budget;
        for size in SIZES {
            let began = Instant::now();
            let mazes = self.mazes(size)?;
            let results = self.play_round(left, &mazes)?;
            let stays = rounds::who_stays(&results);
            let can_go_on = results
                .iter()
                .zip(&stays)
                .all(|(result, stays)| !stays || result.verdict == Verdict::Optimal);
            let mut stays = stays.into_iter();
            left.retain(|_| stays.next() == Some(true));
            rounds.push(Round { size: mazes[0].maze().size(), mazes: mazes.len(), results });
            if can_go_on {
                solved = mazes;
            }
            if !can_go_on || left.len() == 1 || Instant::now() + 4 * began.elapsed() > deadline {
                break;
            }
        }
        Ok((rounds, solved))
    }

    fn play_round(
        &self,
        left: &[Contender<'_>],
        mazes: &[Referee],
    ) -> Result<Vec<RoundResult>, Failure> {
        (self.listener)(Event::Stage("round", left.len()));
        let play = |one| {
            rounds::play(one, mazes, self.request.limits.time)
                .inspect(|_| (self.listener)(Event::TaskDone))
        };
        left.par_iter().map(play).collect()
    }

    fn mazes(&self, size: usize) -> Result<Vec<Referee>, Failure> {
        let make = |index: usize| {
            let series = &self.request.series[index % self.request.series.len()];
            let mut random = Random::new(self.request.seed, &format!("playoff {size} {index}"));
            let maze = (0..20).find_map(|_| series.deep(size, &mut random));
            let maze = maze.ok_or_else(|| {
                Failure::Ours(format!("no maze of {size} places can be made under these rules"))
            })?;
            referee_for(
                maze.layout().under(&self.request.config.options_for(series)).unwrap_or(maze),
            )
        };
        (0..MAZES_A_ROUND).into_par_iter().map(make).collect()
    }
}

fn reason(Playoff { game, winners, finalists, rounds, timings, .. }: &Playoff) -> String {
    let places = |size: usize| counted(size, game.preset().place_noun);
    let last = rounds.last().map_or(0, |round| round.size);
    match (winners.len(), timings.first()) {
        _ if finalists.len() == 1 => {
            "it is the only program among those that shared the prize".to_owned()
        }
        (1, Some(timing)) => {
            format!("it took clearly the least CPU time on mazes of {}", places(timing.size))
        }
        (_, Some(timing)) => {
            format!(
                "their CPU times on mazes of {} differ by no more than the noise",
                places(timing.size)
            )
        }
        (1, None) => {
            format!("it alone found shortest paths in mazes of {} within the limits", places(last))
        }
        (_, None) => format!("none of them solved all of the smallest mazes, of {}", places(last)),
    }
}
