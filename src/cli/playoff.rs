//! `mazejudge playoff`.

use std::path::PathBuf;
use std::time::Duration;

use super::command::{Format, Outcome, Status, on_threads};
use super::progress::Progress;
use super::{console, export, like, publish};
use crate::config::{Config, duration};
use crate::export::playoff as told;
use crate::export::wording::{self, wrapped};
use crate::grading::{self, rank};
use crate::maze::{Game, Rules, Sample, Series};
use crate::record::{Entrant, Record, store};
use crate::sandbox::Limits;
use crate::text::{Fallible, Problem, Problems};
use crate::tournament::OutFolder;
use crate::tournament::playoff::{Request, play};

#[derive(clap::Args)]
#[command(after_help = "Examples:\n  mazejudge playoff\n  \
                  mazejudge playoff --game prison --seed 2027 --budget 10m")]
pub(super) struct Options {
    /// The output folder of a run [default: results]
    #[arg(long, value_name = "DIR")]
    from: Option<PathBuf>,
    /// The game, if the prize is shared in several
    #[arg(long)]
    game: Option<Game>,
    /// The part to play, if there are several
    #[arg(long, value_name = "NAME")]
    part: Option<String>,
    /// For the mazes [default: 1]
    #[arg(long, value_name = "N")]
    seed: Option<u64>,
    /// How long the rounds may take; the timing comes after that
    #[arg(long, value_name = "TIME", default_value = "2m", value_parser = duration)]
    budget: Duration,
    /// CPU time on one maze [default: that of the run]
    #[arg(long, value_name = "TIME", value_parser = duration)]
    time_limit: Option<Duration>,
    /// Where the programs are, if they have moved since the run
    #[arg(long, value_name = "PATH")]
    submissions: Vec<PathBuf>,
    /// Grid, graph: use this maze's legend and header [default: those of the course's mazes]
    #[arg(long, value_name = "MAZE")]
    like: Option<PathBuf>,
    /// How many programs run at once in a round [default: one for each core]
    #[arg(short, long, value_name = "N", value_parser = clap::value_parser!(u16).range(1..=1024))]
    jobs: Option<u16>,
    /// Run programs unconfined: they can then do whatever you can
    #[arg(long)]
    no_sandbox: bool,
    /// How to print the rounds and the winners
    #[arg(long, value_enum, default_value_t)]
    format: Format,
}

pub(super) fn run(options: &Options, config: &Config) -> Outcome {
    let from = config.out(options.from.as_ref());
    let mut record = export::load(&from, config)?;
    let out = OutFolder::claim(&store::folder_of(&from))?;
    let game = choose_game(options.game.or(config.game), &record)?;
    let finalists = rank::leading_programs(&record, game);
    if finalists.is_empty() || leaders(&record, game) == 1 {
        return nothing_to_settle(&record, game, options.format);
    }
    let config = &config.clone().in_one_part(options.part.as_deref(), Some(game))?;
    let request = request(options, config, &record, finalists)?;
    let progress = Progress::new();
    let playoff = on_threads(options.jobs.or(config.jobs), || {
        Ok(play(&request, &out, &|event| progress.show(event))?)
    })?;
    drop(progress);
    record.keep_playoff(playoff.clone());
    grading::finish(&mut record);
    let notes = publish::store_playoff(&record, out.path())?;
    match options.format {
        Format::Json => console::json(&serde_json::json!(playoff))?,
        Format::Text => console::print(&(told::text(&record, &playoff) + &notes))?,
    }
    Ok(Status::Done)
}

/// How many submissions the mazes alone would give the prize to.
fn leaders(record: &Record, game: Game) -> usize {
    wording::table_of(record, game).filter(|standing| standing.class_rank == Some(1)).count()
}

fn choose_game(named: Option<Game>, record: &Record) -> Fallible<Game> {
    if let Some(shard) = record.setup.shard {
        return Err(Problem::new(
            format!("these results are only shard {shard}"),
            "merge the shards first",
        ));
    }
    let mut games = record.games();
    games.retain(|game| named.is_none_or(|named| named == *game));
    let first = games.first().copied().ok_or_else(|| {
        Problem::new("the results have no mazes of that game", "name another with --game")
    })?;
    games.retain(|game| leaders(record, *game) > 1);
    match games[..] {
        [] => Ok(first),
        [only] => Ok(only),
        _ => Err(Problem::new("the prize is shared in several games", Game::choose_one(&games))),
    }
}

fn nothing_to_settle(record: &Record, game: Game, format: Format) -> Outcome {
    let winners: Vec<&str> = wording::table_of(record, game)
        .filter(|standing| standing.prize)
        .map(|standing| &*standing.entrant)
        .collect();
    let reason =
        if winners.len() > 1 { "no program shares the prize" } else { "the prize is not shared" };
    match format {
        Format::Json => console::json(
            &serde_json::json!({"game": game, "winners": winners, "reason": reason, "rounds": []}),
        )?,
        Format::Text => console::print(&format!(
            "There is nothing to settle: {reason}.\n{}",
            wrapped(&wording::prize(record, game), "", "  ")
        ))?,
    }
    Ok(Status::Done)
}

fn request<'a>(
    options: &Options,
    config: &'a Config,
    record: &Record,
    finalists: Vec<Entrant>,
) -> Result<Request<'a>, Problems> {
    let game = finalists[0].game;

    let (sample, plain) = sample(options, config, record, game)?;
    let limits = match record.setup.limits {
        Some(stored) if config.chosen().is_none() => stored,
        _ => config.limits(),
    };
    let series =
        rule_sets(record, &finalists).into_iter().map(|rules| Series { rules, ..plain.clone() });
    let stored = record.downloads.iter().map(|download| vec![PathBuf::from(&download.path)]);
    let configured = config
        .submissions(&options.submissions)
        .into_iter()
        .filter(|(_, games)| games.contains(&game))
        .map(|(paths, _)| paths);
    let together = record.downloads.iter().map(|download| PathBuf::from(&download.path)).collect();
    Ok(Request {
        classes: configured.chain(stored).chain([together]).collect(),
        series: series.collect(),
        limits: Limits { time: options.time_limit.unwrap_or(limits.time), ..limits },
        confine: !options.no_sandbox,
        seed: options.seed.unwrap_or(config.seed()),
        budget: options.budget,
        finalists,
        sample,
        config,
    })
}

/// A grid's mazes are made like one that was read as those of the run were.
fn sample(
    options: &Options,
    config: &Config,
    record: &Record,
    game: Game,
) -> Result<(Sample, Series), Problems> {
    let model = like::model(options.like.as_deref(), config, game)?;
    if !game.preset().handout.is_course_specific {
        return Ok((Sample::of_handout(game), Series::of(game)));
    }
    let was_played = |reading: Option<String>| {
        options.like.is_some() || record.mazes.iter().any(|maze| maze.reading == reading)
    };
    let model = model.filter(|(_, maze)| was_played(maze.layout().reading()));
    let model = model.ok_or_else(|| {
        Problem::new("the course has no grid like those of the run", "name one of them with --like")
    })?;
    like::tell(Some(&model));
    Ok((Sample::of(&model.1), Series::like(&model.1)))
}

/// Four-way mazes are played only if every finalist has solved one.
fn rule_sets(record: &Record, finalists: &[Entrant]) -> Vec<Rules> {
    let mut entrants = record.by_entrant();
    entrants
        .retain(|results| finalists.iter().any(|finalist| finalist.is_same_as(results.entrant)));
    let have_solved = |rules: Rules| {
        entrants.iter().all(|results| {
            results
                .counted()
                .iter()
                .any(|(maze, _, verdict)| maze.rules == Some(rules) && verdict.is_solved())
        })
    };
    let mut solved = Vec::new();
    for &name in finalists[0].game.preset().rule_sets {
        let own = record.mazes.iter().filter(|maze| maze.rules == Some(name));
        if have_solved(name) {
            solved.extend(own.max_by_key(|maze| maze.strict).map(|maze| maze.asked_rules()));
        }
    }
    if solved.is_empty() { vec![Rules::Auto] } else { solved }
}
