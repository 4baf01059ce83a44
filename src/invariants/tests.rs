//! Seeded property tests of the invariants.

use proptest::collection::vec;
use proptest::prelude::*;
use proptest::sample::{Index, select};
use proptest::test_runner::{Config, RngSeed};

use super::{VARIANTS, answer_file, maze_file, variant_file};
use crate::maze::{Game, Maze, RuleOptions, Rules, Series, Shape, formats};
use crate::random::Random;

const MAZE_WORDS: [&str; 22] = [
    "\t",
    "\n",
    "\r",
    " ",
    ",",
    ";",
    "\"",
    "S",
    "T",
    "N",
    "DE",
    "XR",
    "L2",
    "W007",
    "R12,D10,W5",
    "-1",
    "0",
    "1",
    "2",
    "Title",
    "\u{A0}",
    "\0",
];
const ANSWER_WORDS: [&str; 16] = [
    "(0, 0)", "(0,1)", "[1,0]", "(1 1)", "(2,2)", "\n", "length", ":", "no path", "-1", "0 ", "1 ",
    "3 ", "∞", "->", "1e400",
];

const GRID_WORDS: [&str; 18] = [
    "#",
    "###",
    ".",
    " ",
    "\n",
    "\n",
    "S",
    "E",
    "X",
    "0",
    "1",
    "3 3\n",
    ",",
    "\t",
    "█",
    "é",
    "A title\n",
    "\"",
];
const GRID_ANSWER_WORDS: [&str; 18] = [
    "#####\n",
    "#S*E#\n",
    "#***#\n",
    "#...#\n",
    "1 0\n",
    "1 1\n",
    "E",
    "SEN",
    " ",
    "\n",
    "right ",
    "R99999999999",
    "x2 ",
    "→",
    "█",
    ": ",
    "Length 2.0",
    "(1,3)",
];

fn generated(seed: u64, rows: usize, columns: usize) -> Option<String> {
    let series = match [Rules::Classic, Rules::FourWay].get(seed as usize % 3) {
        Some(&rules) => Series { rules, ..Series::of(Game::Hare) },
        None => Series::of(Game::Prison),
    };
    let mut recipe = series.recipe((rows, columns), Shape::Open);
    recipe.mix.longest_wait = [9, 1_000_000][seed as usize % 2];
    recipe.mix.ladders = 0.3;
    Some(series.maker().make(&recipe, &mut Random::new(seed, "test"))?.layout().to_text())
}

/// Words to put in at some places, each in place of what is there or before it.
fn edits(
    words: &'static [&'static str],
    most: usize,
) -> impl Strategy<Value = Vec<(Index, &'static str, bool)>> {
    vec((any::<Index>(), select(words), any::<bool>()), 0..most)
}

const GRIDS: [&str; 4] = ["", "#####\n#S E#\n# # #\n#####\n", "0 1 0\n0 0 0\n", "2 3\nS.#\n#.E\n"];

/// They are larger than the fast readers' chunks.
#[test]
fn large_files_read_back_as_they_were_written() {
    for text in (0..6).filter_map(|seed| generated(seed, 200, 190)) {
        maze_file(text.as_bytes());
        maze_file(text.replace('\n', "\r\n").as_bytes());
        assert_eq!(
            Maze::of_bytes(text.as_bytes(), &RuleOptions::default()).unwrap().layout().to_text(),
            text
        );
    }
}

/// What fuzzing found.
#[test]
fn kept_findings() {
    for entry in std::fs::read_dir(concat!(env!("CARGO_MANIFEST_DIR"), "/tests/findings")).unwrap()
    {
        let bytes = std::fs::read(entry.unwrap().path()).unwrap();
        maze_file(&bytes);
        answer_file(&bytes);
    }
}

proptest! {
    #![proptest_config(Config {
        cases: 3000,
        rng_seed: RngSeed::Fixed(1),
        failure_persistence: None,
        ..Config::default()
    })]

    #[test]
    fn written_then_read_is_the_same(seed: u64, rows in 1..7_usize, columns in 2..7_usize) {
        if let Some(text) = generated(seed, rows, columns) {
            let read = formats::document(text.as_bytes(), &RuleOptions::default()).unwrap();
            prop_assert_eq!(read.maze.layout().to_text(), text);
        }
    }

    #[test]
    fn a_damaged_variant_is_refused_or_solved(
        variant in 0..VARIANTS.len(),
        edits in edits(&GRID_WORDS, 3),
    ) {
        let mut text = Vec::from_iter(VARIANTS[variant].1.split_inclusive(|_| true));
        for (index, word, replaces) in edits {
            let at = index.index(text.len());
            text.splice(at..at + usize::from(replaces), [word]);
        }
        variant_file(variant, text.concat().as_bytes());
    }

    #[test]
    fn the_readers_agree_on_damaged_mazes(seed: u64, edits in edits(&MAZE_WORDS, 3)) {
        let mut bytes = generated(seed, 2, 3).unwrap_or_default().into_bytes();
        for (index, word, replaces) in edits {
            let at = index.index(bytes.len() + 1);
            bytes.splice(at..bytes.len().min(at + usize::from(replaces)), word.bytes());
        }
        maze_file(&bytes);
    }

    #[test]
    fn a_damaged_grid_is_read_or_refused(maze in select(&GRIDS), edits in edits(&GRID_WORDS, 8)) {
        let mut glyphs: Vec<char> = maze.chars().collect();
        for (index, word, replaces) in edits {
            let at = index.index(glyphs.len() + 1);
            glyphs.splice(at..glyphs.len().min(at + usize::from(replaces)), word.chars());
        }
        maze_file(String::from_iter(glyphs).as_bytes());
    }

    #[test]
    fn any_directions_or_picture_get_a_verdict(words in vec(select(&GRID_ANSWER_WORDS), 0..12)) {
        answer_file(words.concat().as_bytes());
    }

    #[test]
    fn any_answer_gets_a_verdict(words in vec(select(&ANSWER_WORDS), 0..12)) {
        answer_file(words.concat().as_bytes());
    }
}
