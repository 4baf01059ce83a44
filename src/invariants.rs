//! What must hold for any input at all. The property tests and the fuzz targets both call these.

use std::io::Cursor;

use crate::analysis::lint;
use crate::maze::{Maze, Reading, Rules, read};
use crate::record::Attempt;
use crate::referee::{PrisonAnswers, Referee, Verdict};

/// No panic; the two readers agree; writing and reading back changes nothing; the optimum is proven.
pub fn maze_file(bytes: &[u8]) {
    for reading in [Reading::default(), Reading { rules: Rules::Classic, two_way: true }] {
        let tuned = |bytes: &[u8]| {
            read::tuned(&mut Cursor::new(bytes), bytes.len() as u64, reading).ok().flatten().as_ref().map(Maze::to_text)
        };
        let document = match read::document(bytes, reading) {
            Ok(document) => document,
            Err(problems) => {
                assert!(!problems.is_empty() && !problems.to_string().is_empty());
                assert_eq!(tuned(bytes), None, "the tuned reader takes what the tolerant one refuses: {problems}");
                continue;
            }
        };
        let text = document.maze.to_text();
        assert!(tuned(bytes).is_none_or(|other| other == text), "the readers disagree");
        assert_eq!(tuned(&document.canonical).as_ref(), Some(&text), "the canonical form is another maze");
        assert_eq!(tuned(text.as_bytes()).as_ref(), Some(&text), "writing and reading changes the maze");
        assert!(
            lint::warnings(&document.maze)
                .iter()
                .filter_map(|warning| warning.place)
                .all(|place| document.locate(place).is_some())
        );
        assert_eq!(Referee::new(document.maze).err(), None);
    }
}

/// No panic; no answer beats the optimum; a stored path reads back as it was.
pub fn answer_file(bytes: &[u8]) {
    for text in [
        "S\tN\tR1\nW1\tD1,R1\tXD\nDE\tN\tT\n",
        "N\tT\nS\tU1\n",
        "S\tDE\tT\n",
        "4 0 1 2 -1 -1 1 0 3 1 -1 2 -1 -1 -1 -1 3 -1 -1 -1 -1",
    ] {
        let Ok(Ok(referee)) = read::from_bytes(text.as_bytes(), Reading::default()).map(Referee::new) else {
            unreachable!("{text} is a maze")
        };
        for numbers_only in [true, false] {
            let judgement = referee.judge(bytes, PrisonAnswers { numbers_only, ..PrisonAnswers::default() });
            assert_ne!(judgement.verdict, Verdict::JudgeError);
            assert!(judgement.verdict != Verdict::Optimal || judgement.length == judgement.optimum);
            let stops = judgement.stops.clone();
            let stored = Attempt::of(judgement, Some(&referee)).path.filter(|path| !path.is_cut);
            assert!(stored.is_none_or(|path| path.stops() == stops), "the stored path is another path");
        }
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;
    use proptest::test_runner::{Config, RngSeed};

    use super::*;
    use crate::analysis::generate::{Mix, Recipe, Shape};
    use crate::maze::Game;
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
        "(0, 0)", "(0,1)", "[1,0]", "(1 1)", "(2,2)", "\n", "length", ":", "no path", "-1", "0 ", "1 ", "3 ", "∞",
        "->", "1e400",
    ];

    fn generated(seed: u64, rows: usize, columns: usize) -> Option<Maze> {
        let (game, rules) = [(Game::Hare, Rules::Classic), (Game::Hare, Rules::FourWay), (Game::Prison, Rules::Auto)]
            [seed as usize % 3];
        let mut mix = Mix::usual(Shape::Open);
        (mix.longest_wait, mix.ladders) = ([9, 1_000_000][seed as usize % 2], 0.3);
        Recipe { game, rules, rows, columns, shape: Shape::Open, mix, solvable: true }
            .make(&mut Random::new(seed, "test"))
    }

    /// They are larger than the tuned readers' chunks.
    #[test]
    fn large_files_read_back_as_they_were_written() {
        for text in (0..6).filter_map(|seed| generated(seed, 200, 190)).map(|maze| maze.to_text()) {
            maze_file(text.as_bytes());
            maze_file(text.replace('\n', "\r\n").as_bytes());
            assert_eq!(read::from_bytes(text.as_bytes(), Reading::default()).unwrap().to_text(), text);
        }
    }

    /// What fuzzing found.
    #[test]
    fn kept_findings() {
        for entry in std::fs::read_dir(concat!(env!("CARGO_MANIFEST_DIR"), "/tests/findings")).unwrap() {
            let bytes = std::fs::read(entry.unwrap().path()).unwrap();
            maze_file(&bytes);
            answer_file(&bytes);
        }
    }

    proptest! {
        #![proptest_config(Config { cases: 3000, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Config::default() })]

        #[test]
        fn written_then_read_is_the_same(seed: u64, rows in 1..7_usize, columns in 2..7_usize) {
            if let Some(text) = generated(seed, rows, columns).map(|maze| maze.to_text()) {
                prop_assert_eq!(read::document(text.as_bytes(), Reading::default()).unwrap().maze.to_text(), text);
            }
        }

        #[test]
        fn the_readers_agree_on_damaged_mazes(seed: u64, edits in prop::collection::vec((any::<prop::sample::Index>(), prop::sample::select(&MAZE_WORDS), any::<bool>()), 0..3)) {
            let mut bytes = generated(seed, 2, 3).map(|maze| maze.to_text()).unwrap_or_default().into_bytes();
            for (index, word, replaces) in edits {
                let at = index.index(bytes.len() + 1);
                bytes.splice(at..bytes.len().min(at + usize::from(replaces)), word.bytes());
            }
            maze_file(&bytes);
        }

        #[test]
        fn any_answer_gets_a_verdict(words in prop::collection::vec(prop::sample::select(&ANSWER_WORDS), 0..12)) {
            answer_file(words.concat().as_bytes());
        }
    }
}
