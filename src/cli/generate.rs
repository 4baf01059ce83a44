//! `mazejudge gen`.

use std::path::{Path, PathBuf};

use clap::value_parser;

use super::command::{Outcome, Status};
use super::{console, like};
use crate::analysis::cover;
use crate::config::Config;
use crate::maze::{Game, MAX_WAIT, Mix, Notation, Offer, Recipe, Rules, Series, Shape};
use crate::random::Random;
use crate::text::{Fallible, Problem, counted, files, listed};

const EXAMPLES: &str = "\
Examples:
  mazejudge gen hare --size 20x30 --seed 7 -o maze.txt
  mazejudge gen hare --rules four-way --shape corridors --size 41x41
  mazejudge gen prison --size 500 --one-way -o prison.txt
  mazejudge gen grid --shape rooms --size 25x41 --like my-maze.txt
  mazejudge gen hare --cover --seed random -o mazes/hidden";

const NOT_FOR_COVERS: [&str; 11] = [
    "targets",
    "size",
    "shape",
    "unsolvable",
    "waits",
    "ladders",
    "blocks",
    "dead_ends",
    "max_wait",
    "max_ladder",
    "doors",
];

#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub(super) struct Options {
    /// The game
    game: Game,
    /// Rows x columns, one number for a square, or a prison's blocks or a graph's nodes [default:
    /// 10x10, 30, a grid's 21x21, or 12]
    #[arg(long, value_parser = size)]
    size: Option<(usize, Option<usize>)>,
    /// The hare's rules [default: classic]
    #[arg(long)]
    rules: Option<Rules>,
    /// The same seed gives the same mazes on every platform; `random` picks one that cannot be
    /// guessed
    #[arg(long, value_name = "N", default_value = "1", value_parser = seed)]
    seed: Seed,
    /// The file, or with --cover the folder [default: standard output]
    #[arg(short, long, value_name = "PATH")]
    output: Option<PathBuf>,
    /// Write a set of small mazes that catches every known mistake
    #[arg(long, requires = "output", conflicts_with_all = NOT_FOR_COVERS)]
    cover: bool,
    /// The layout [default: open, or a grid's loops]
    #[arg(long, value_enum)]
    shape: Option<Shape>,
    /// Make the shortest path grow with the size, with long wrong turns
    #[arg(long, conflicts_with_all = ["shape", "cover"])]
    deep: bool,
    /// Grid, graph: use this maze's legend and header [default: those of the course's mazes]
    #[arg(long, value_name = "MAZE")]
    like: Option<PathBuf>,
    /// Grid: the number of targets, where config has `targets`
    #[arg(long, value_name = "N", value_parser = value_parser!(u16).range(1..=1000))]
    targets: Option<u16>,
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
    #[arg(long, value_name = "N", value_parser = value_parser!(u32).range(1..=MAX_WAIT as i64))]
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
    let number = if is_random {
        getrandom::u64().map_err(|error| format!("cannot get random numbers: {error}"))?
    } else {
        text.parse().map_err(|_| "write a whole number, or random")?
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
    /// Refuses whatever does not apply to the game.
    fn check(&self, offer: &Offer) -> Fallible<()> {
        let game = self.game;
        let given = [
            ("rules", self.rules.is_some()),
            ("like", self.like.is_some()),
            ("targets", self.targets.is_some()),
            ("one-way", self.one_way),
            ("waits", self.waits.is_some()),
            ("ladders", self.ladders.is_some()),
            ("blocks", self.blocks.is_some()),
            ("dead-ends", self.dead_ends.is_some()),
            ("max-wait", self.max_wait.is_some()),
            ("max-ladder", self.max_ladder.is_some()),
            ("doors", self.doors.is_some()),
        ];
        for (flag, is_given) in given {
            if is_given && !offer.flags.contains(&flag) {
                let own = listed(offer.flags.iter().map(|flag| format!("--{flag}")), 9);
                let cause = format!("--{flag} does not apply to `gen {game}`");
                return Err(Problem::new(cause, format!("leave it out; this game has {own}")));
            }
        }
        if let Some(shape) = self.shape.filter(|shape| !offer.shapes.contains(shape)) {
            let own = listed(offer.shapes.iter().map(Shape::to_string), 9);
            let cause = format!("`gen {game}` has no shape {shape}");
            return Err(Problem::new(cause, format!("choose one of {own}")));
        }
        Ok(())
    }

    fn recipe<'a>(&self, series: &'a Series, offer: &Offer) -> Fallible<Recipe<'a>> {
        let size = match self.size {
            None => offer.usual_size,
            Some((rows, Some(columns))) => (rows, columns),
            Some((places, None)) if self.game.preset().notation == Notation::Ids => (places, 1),
            Some((side, None)) => (side, side),
        };
        if size.0.saturating_mul(size.1) > offer.most_places {
            let cause = format!("that size is past the limit of {} places", offer.most_places);
            return Err(Problem::new(cause, "choose a smaller --size"));
        }
        let shape = if self.deep { Shape::Deep } else { self.shape.unwrap_or(offer.shapes[0]) };
        let usual = series.maker().usual(series, shape);
        let mix = Mix {
            waits: self.waits.unwrap_or(usual.waits),
            ladders: self.ladders.unwrap_or(usual.ladders),
            blocks: self.blocks.unwrap_or(usual.blocks),
            dead_ends: self.dead_ends.unwrap_or(usual.dead_ends),
            longest_wait: self.max_wait.unwrap_or(usual.longest_wait),
            longest_ladder: self.max_ladder.unwrap_or(usual.longest_ladder),
            targets: self.targets.map(usize::from),
            loops: self.doors.unwrap_or(usual.loops),
            ..usual
        };
        let recipe = Recipe { series, size, shape, mix, is_solvable: !self.unsolvable };
        series.maker().check(&recipe).map(|()| recipe)
    }
}

pub(super) fn run(options: &Options, config: impl Fn() -> Fallible<Config>) -> Outcome {
    let game = options.game;
    let offer = game.preset().maker.offer();
    options.check(&offer)?;
    tell_of_seed(options);
    let mut series = Series {
        rules: options.rules.unwrap_or_default(),
        one_way: options.one_way,
        ..Series::of(game)
    };
    if game.preset().handout.is_course_specific {
        let config = config()?;
        let model = like::model(options.like.as_deref(), &config, game)?;
        like::tell(model.as_ref());
        series = like::series(model.as_ref(), &config, game);
    }
    if options.cover
        && let Some(folder) = &options.output
    {
        return write_cover(&series, options.seed.number, folder);
    }
    let recipe = options.recipe(&series, &offer)?;
    let mut random = Random::new(options.seed.number, "gen");
    let too_small =
        || Problem::new("that size is too small for such a maze", "choose a larger --size");
    let maze =
        (0..20).find_map(|_| series.maker().make(&recipe, &mut random)).ok_or_else(too_small)?;
    let text = maze.layout().to_text();
    console::write_to(options.output.as_deref(), |out| out.write_all(text.as_bytes()))?;
    Ok(Status::Done)
}

/// Replaces an earlier set of the same kind, all of it, so that two terms' sets never mix.
fn write_cover(series: &Series, seed: u64, folder: &Path) -> Outcome {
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
