//! `mazejudge gen`.

use std::path::{Path, PathBuf};

use super::command::{Outcome, Status};
use super::{console, like};
use crate::analysis::{MazeSeries, cover};
use crate::config::Config;
use crate::games::{AnyLayout, Game, GridKeys, MazeKind, Rules, Shape, grid, hare, prison};
use crate::random::Random;
use crate::text::{Fallible, Problem, counted, files};

const EXAMPLES: &str = "\
Examples:
  mazejudge gen hare --size 20x30 --seed 7 -o maze.txt
  mazejudge gen hare --rules four-way --shape corridors --size 41x41
  mazejudge gen prison --size 500 --one-way -o prison.txt
  mazejudge gen grid --shape rooms --size 25x41 --like my-maze.txt
  mazejudge gen hare --cover --seed random -o mazes/hidden";

#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub(super) struct Options {
    /// The game
    game: Game,
    /// Rows x columns, one number for a square, or a prison's blocks [default: 10x10, 30, or a grid's 21x21]
    #[arg(long, value_parser = size)]
    size: Option<(usize, Option<usize>)>,
    /// The hare's rules [default: classic]
    #[arg(long)]
    rules: Option<Rules>,
    /// The same seed gives the same mazes on every platform; `random` picks one that cannot be guessed
    #[arg(long, value_name = "N", default_value = "1", value_parser = seed)]
    seed: Seed,
    /// The file, or with --cover the folder [default: standard output]
    #[arg(short, long, value_name = "PATH")]
    output: Option<PathBuf>,
    /// Write a set of small mazes that catches every known mistake
    #[arg(long, requires = "output", conflicts_with_all = ["size", "shape", "unsolvable", "waits", "ladders", "blocks", "dead_ends", "max_wait", "max_ladder", "doors"])]
    cover: bool,
    /// The layout [default: open, or a grid's loops]
    #[arg(long, value_enum)]
    shape: Option<Shape>,
    /// Make the shortest path grow with the size, with long wrong turns
    #[arg(long, conflicts_with_all = ["shape", "cover"])]
    deep: bool,
    /// Grid: use this maze's legend and header [default: those of the course's mazes]
    #[arg(long, value_name = "MAZE")]
    like: Option<PathBuf>,
    /// Leave no path to the target
    #[arg(long)]
    unsolvable: bool,
    /// Prison: make some doors one-way
    #[arg(long)]
    one_way: bool,
    /// Hare: the share of cells with a wait, from 0 to 1
    #[arg(long, value_name = "SHARE", value_parser = share)]
    waits: Option<f64>,
    /// Hare: the share of cells with a ladder
    #[arg(long, value_name = "SHARE", value_parser = share)]
    ladders: Option<f64>,
    /// Hare: the share of cells with a block such as XR
    #[arg(long, value_name = "SHARE", value_parser = share)]
    blocks: Option<f64>,
    /// Hare: the share of cells that are dead ends
    #[arg(long, value_name = "SHARE", value_parser = share)]
    dead_ends: Option<f64>,
    /// Hare: the longest wait [default: 12]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u32).range(1..=i64::from(hare::MAX_WAIT)))]
    max_wait: Option<u32>,
    /// Hare: the longest ladder part [default: 4]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u32).range(1..))]
    max_ladder: Option<u32>,
    /// Prison: the share of blocks that get a further door, which makes loops
    #[arg(long, value_name = "SHARE", value_parser = share)]
    doors: Option<f64>,
}

#[derive(Clone, Copy)]
struct Seed {
    number: u64,
    is_random: bool,
}

fn seed(text: &str) -> Result<Seed, String> {
    let is_random = text == "random";
    let number = match is_random {
        true => getrandom::u64().map_err(|error| format!("cannot get random numbers: {error}"))?,
        false => text.parse().map_err(|_| "write a whole number, or random")?,
    };
    Ok(Seed { number, is_random })
}

/// A student who guesses the seed can make the same mazes.
fn tell_of_seed(Options { seed, output, .. }: &Options) {
    let is_for_hidden = output
        .as_ref()
        .is_some_and(|path| path.iter().any(|part| part.to_string_lossy().starts_with("hidden")));
    if seed.is_random {
        console::print_error(&format!(
            "The seed is {}; keep it secret if the mazes are.\n",
            seed.number
        ));
    } else if is_for_hidden && seed.number < 1 << 40 {
        console::warn(&format!(
            "a student can guess the seed {} and make the same mazes; use --seed random",
            seed.number
        ));
    }
}

fn size(text: &str) -> Result<(usize, Option<usize>), &'static str> {
    let number = |text: &str| {
        text.trim().parse().ok().filter(|number| *number > 0).ok_or("write it as 20x30 or 500")
    };
    text.split_once(['x', 'X', '×']).map_or_else(
        || Ok((number(text)?, None)),
        |(rows, columns)| Ok((number(rows)?, Some(number(columns)?))),
    )
}

fn share(text: &str) -> Result<f64, &'static str> {
    text.parse()
        .ok()
        .filter(|share| (0.0..=1.0).contains(share))
        .ok_or("write a number from 0 to 1, such as 0.2")
}

impl Options {
    fn rules(&self) -> Rules {
        self.rules.filter(|rules| *rules == Rules::FourWay).unwrap_or(Rules::Classic)
    }

    fn shape(&self) -> Option<Shape> {
        if self.deep { Some(Shape::Deep) } else { self.shape }
    }

    fn check(&self) -> Fallible<()> {
        let is_for_grids = matches!(self.shape, Some(Shape::Perfect | Shape::Loops | Shape::Rooms));
        if self.one_way && self.game != Game::Prison {
            return Err(Problem::new(
                "--one-way is about a prison's doors",
                "leave it out, or generate a prison",
            ));
        } else if is_for_grids && self.game != Game::Grid {
            return Err(Problem::new("that shape is for grids", "choose open, corridors or traps"));
        } else if self.shape == Some(Shape::Traps) && self.game == Game::Grid {
            return Err(Problem::new(
                "a grid has no shape with traps",
                "choose perfect, loops, rooms or open",
            ));
        }
        like::check_game(self.like.as_deref(), self.game)
    }

    fn grid(&self, keys: &'static GridKeys, random: &mut Random) -> Fallible<Option<AnyLayout>> {
        let size = self.size.map_or((21, 21), |(rows, columns)| (rows, columns.unwrap_or(rows)));
        let recipe = grid::Recipe {
            size,
            shape: self.shape().unwrap_or(Shape::Loops),
            solvable: !self.unsolvable,
            keys,
        };
        within(size.0.saturating_mul(size.1), grid::MAX_CELLS)?;
        recipe.check().map(|()| grid::generate(&recipe, random))
    }

    fn hare(&self, random: &mut Random) -> Fallible<Option<AnyLayout>> {
        let (rows, columns) =
            self.size.map_or((10, 10), |(rows, columns)| (rows, columns.unwrap_or(rows)));
        let mut mix = hare::Mix::usual(self.shape().unwrap_or_default(), self.rules());
        mix.waits = self.waits.unwrap_or(mix.waits);
        mix.ladders = self.ladders.unwrap_or(mix.ladders);
        mix.blocks = self.blocks.unwrap_or(mix.blocks);
        mix.dead_ends = self.dead_ends.unwrap_or(mix.dead_ends);
        mix.longest_wait = self.max_wait.unwrap_or(mix.longest_wait);
        mix.longest_ladder = self.max_ladder.unwrap_or(mix.longest_ladder);
        let recipe = hare::Recipe {
            rules: self.rules(),
            rows,
            columns,
            shape: self.shape().unwrap_or_default(),
            mix,
            solvable: !self.unsolvable,
        };
        within(rows.saturating_mul(columns), hare::MAX_CELLS)
            .map(|()| hare::generate(&recipe, random))
    }

    fn prison(&self, random: &mut Random) -> Fallible<Option<AnyLayout>> {
        let blocks =
            self.size.map_or(30, |(rows, columns)| rows.saturating_mul(columns.unwrap_or(1)));
        let mut recipe =
            prison::Recipe::usual(blocks, self.shape().unwrap_or_default(), self.one_way);
        (recipe.extra_doors, recipe.solvable) =
            (self.doors.unwrap_or(recipe.extra_doors), !self.unsolvable);
        within(blocks, prison::MAX_BLOCKS).map(|()| prison::generate(&recipe, random))
    }
}

fn within(places: usize, most: usize) -> Fallible<()> {
    let too_large = || {
        Problem::new(
            format!("that size is past the limit of {most} places"),
            "choose a smaller --size",
        )
    };
    if places > most { Err(too_large()) } else { Ok(()) }
}

pub(super) fn run(options: &Options, config: impl Fn() -> Fallible<Config>) -> Outcome {
    tell_of_seed(options);
    options.check()?;
    let config = if options.game == Game::Grid { Some(config()?) } else { None };
    let keys = match &config {
        Some(config) => like::keys(like::model(options.like.as_deref(), config)?.as_ref(), config),
        None => GridKeys::none(),
    };
    if let Some(folder) = options.output.as_deref().filter(|_| options.cover) {
        let kind = MazeKind { rules: options.rules(), one_way: options.one_way, keys };
        return write_cover(MazeSeries { game: options.game, kind }, options.seed.number, folder);
    }
    let mut random = Random::new(options.seed.number, "gen");
    let generate = |_| match options.game {
        Game::Hare => options.hare(&mut random).transpose(),
        Game::Prison => options.prison(&mut random).transpose(),
        Game::Grid => options.grid(keys, &mut random).transpose(),
    };
    let too_small =
        || Problem::new("that size is too small for such a maze", "choose a larger --size");
    let layout = (0..20).find_map(generate).ok_or_else(too_small)??;
    console::write_to(options.output.as_deref(), |out| out.write_all(layout.to_text().as_bytes()))?;
    Ok(Status::Done)
}

/// Replaces an earlier set of the same kind, all of it, so that two terms' sets never mix.
fn write_cover(series: MazeSeries, seed: u64, folder: &Path) -> Outcome {
    let mazes = cover::cover(series, seed).ok_or_else(|| {
        Problem::new("this seed gave no set that catches every mistake", "try another --seed")
    })?;
    let kind = mazes
        .first()
        .and_then(|maze| maze.layout().rules())
        .map_or(series.game.to_string(), |rules| rules.to_string());
    let path = |index: usize| folder.join(format!("cover-{kind}-{:02}.txt", index + 1));
    for (index, maze) in mazes.iter().enumerate() {
        files::write(&path(index), maze.layout().to_text())?;
    }
    for old in (mazes.len()..).map(path).take_while(|old| old.exists()) {
        std::fs::remove_file(&old)
            .map_err(|error| Problem::io("remove this maze of an earlier set", &old, &error))?;
    }
    console::print_error(&format!(
        "Wrote {} to {}\n",
        counted(mazes.len(), "maze"),
        folder.display()
    ));
    Ok(Status::Done)
}
