//! `mazejudge gen`.

use std::path::{Path, PathBuf};

use super::{Outcome, Status, console};
use crate::analysis::cover::{self, Course};
use crate::analysis::generate::{Mix, Recipe, Shape};
use crate::maze::hare::{MAX_CELLS, MAX_WAIT};
use crate::maze::prison::MAX_BLOCKS;
use crate::maze::{Game, Rules};
use crate::random::Random;
use crate::text::{Fallible, Problem, counted, files};

const EXAMPLES: &str = "\
Examples:
  mazejudge gen hare --size 20x30 --seed 7 -o maze.txt
  mazejudge gen hare --rules four-way --shape corridors --size 41x41
  mazejudge gen prison --size 500 --one-way -o prison.txt
  mazejudge gen hare --cover --seed 2027 -o mazes/hidden";

#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub(super) struct Options {
    /// The game
    game: Game,
    /// Rows x columns, one number for a square, or a prison's blocks [default: 10x10 or 30]
    #[arg(long, value_parser = size)]
    size: Option<(usize, Option<usize>)>,
    /// The hare's rules [default: classic]
    #[arg(long)]
    rules: Option<Rules>,
    /// The same seed gives the same mazes on every platform
    #[arg(long, value_name = "N", default_value_t = 1)]
    seed: u64,
    /// The file, or with --cover the folder [default: standard output]
    #[arg(short, long, value_name = "PATH")]
    output: Option<PathBuf>,
    /// Write a set of small mazes that catches every known mistake
    #[arg(long, requires = "output", conflicts_with_all = ["size", "shape", "unsolvable", "waits", "ladders", "blocks", "dead_ends", "max_wait", "max_ladder", "doors"])]
    cover: bool,
    /// The layout
    #[arg(long, value_enum, default_value_t)]
    shape: Shape,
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
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u32).range(1..=i64::from(MAX_WAIT)))]
    max_wait: Option<u32>,
    /// Hare: the longest ladder part [default: 4]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u32).range(1..))]
    max_ladder: Option<u32>,
    /// Prison: the share of blocks that get a further door, which makes loops
    #[arg(long, value_name = "SHARE", value_parser = share)]
    doors: Option<f64>,
}

fn size(text: &str) -> Result<(usize, Option<usize>), &'static str> {
    let number = |text: &str| text.trim().parse().ok().filter(|number| *number > 0).ok_or("write it as 20x30 or 500");
    text.split_once(['x', 'X', '×'])
        .map_or_else(|| Ok((number(text)?, None)), |(rows, columns)| Ok((number(rows)?, Some(number(columns)?))))
}

fn share(text: &str) -> Result<f64, &'static str> {
    text.parse().ok().filter(|share| (0.0..=1.0).contains(share)).ok_or("write a number from 0 to 1, such as 0.2")
}

impl Options {
    fn course(&self) -> Course {
        Course {
            game: self.game,
            rules: self.rules.filter(|rules| *rules == Rules::FourWay).unwrap_or(Rules::Classic),
            one_way: self.one_way,
        }
    }

    fn mix(&self) -> Mix {
        let mut mix = Mix::usual(self.shape);
        for (own, given) in [
            (&mut mix.waits, self.waits),
            (&mut mix.ladders, self.ladders),
            (&mut mix.blocks, self.blocks),
            (&mut mix.dead_ends, self.dead_ends),
            (&mut mix.extra_doors, self.doors),
        ] {
            *own = given.unwrap_or(*own);
        }
        mix.longest_wait = self.max_wait.unwrap_or(mix.longest_wait);
        mix.longest_ladder = self.max_ladder.unwrap_or(mix.longest_ladder);
        mix.one_way_doors = if self.one_way { 0.3 } else { 0.0 };
        mix
    }

    fn recipe(&self) -> Fallible<Recipe> {
        let ((rows, columns), most) = match (self.game, self.size) {
            (Game::Hare, size) => (size.map_or((10, 10), |(rows, columns)| (rows, columns.unwrap_or(rows))), MAX_CELLS),
            (Game::Prison, size) => (size.map_or((30, 1), |(rows, columns)| (rows, columns.unwrap_or(1))), MAX_BLOCKS),
        };
        if rows.saturating_mul(columns) > most {
            return Err(Problem::new(
                format!("that size is past the limit of {most} places"),
                "choose a smaller --size",
            ));
        }
        Ok(Recipe {
            game: self.game,
            rules: self.course().rules,
            rows,
            columns,
            shape: self.shape,
            mix: self.mix(),
            solvable: !self.unsolvable,
        })
    }
}

pub(super) fn run(options: &Options) -> Outcome {
    if options.one_way && options.game == Game::Hare {
        return Err(Problem::new("--one-way is about a prison's doors", "leave it out, or generate a prison").into());
    } else if let Some(folder) = options.output.as_deref().filter(|_| options.cover) {
        return write_cover(options.course(), options.seed, folder);
    }
    let (recipe, mut random) = (options.recipe()?, Random::new(options.seed, "gen"));
    let maze = (0..20)
        .find_map(|_| recipe.make(&mut random))
        .ok_or_else(|| Problem::new("that size is too small for such a maze", "choose a larger --size"))?;
    console::write_to(options.output.as_deref(), |out| out.write_all(maze.to_text().as_bytes()))?;
    Ok(Status::Done)
}

/// Replaces an earlier set of the same kind, all of it, so that two terms' sets never mix.
fn write_cover(course: Course, seed: u64, folder: &Path) -> Outcome {
    let mazes = cover::cover(course, seed)
        .ok_or_else(|| Problem::new("this seed gave no set that catches every mistake", "try another --seed"))?;
    let kind = if course.game == Game::Hare { course.rules.to_string() } else { course.game.to_string() };
    let path = |index: usize| folder.join(format!("cover-{kind}-{:02}.txt", index + 1));
    mazes.iter().enumerate().try_for_each(|(index, maze)| files::write(&path(index), maze.to_text()))?;
    for old in (mazes.len()..).map(path).take_while(|old| old.exists()) {
        std::fs::remove_file(&old).map_err(|error| Problem::io("remove this maze of an earlier set", &old, &error))?;
    }
    console::aside(&format!("Wrote {} to {}\n", counted(mazes.len(), "maze"), folder.display()));
    Ok(Status::Done)
}
