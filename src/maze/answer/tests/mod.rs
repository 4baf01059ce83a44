//! Answers in every form, and their verdicts.

mod cells;
mod doubts;
mod graphs;
mod grids;
pub(crate) mod spellings;

use crate::config::Config;
use crate::maze::{Judgement, Maze, Referee, RuleOptions};

pub(crate) const TABLE_1: &str = include_str!("../../../../mazes/hare/classic/table-1.txt");
const BEST: &str = "(0, 0) -> (0, 1) -> (0, 2) -> (0, 4) -> (3, 4) -> (3, 4) -> (4, 4) -> (5, 4)";
const LONGER: &str = "(0, 0) -> (1, 0) -> (2, 0) -> (3, 0) -> (4, 0) -> (5, 0) -> (5, 1) -> (5, \
                      2) -> (5, 3) -> (5, 4)";
/// 0 - 1 - 2 - 4 and 0 - 3 - 4, with a one-way door from 1 to the dead end 5, and the exit behind
/// 4.
pub(crate) const PRISON: &str = "7\n0 1 -1 3 -1\n1 0 2 5 -1\n2 1 4 -1 -1\n3 0 4 -1 -1\n4 2 3 6 \
                                 -1\n5 -1 -1 -1 -1\n6 4 -1 -1 -1\n";
/// Its shortest path has 8 moves, and is the only one that passes no cell twice.
pub(crate) const WALLED: &str = "#######\n#S..#E#\n#.#.#.#\n#.#...#\n#######\n";

/// What some lines of `config.toml` come to.
pub(crate) fn options(config: &str) -> RuleOptions {
    toml::from_str::<Config>(config).unwrap().groups(None).usual
}

pub(crate) fn referee(maze: &str, config: &str) -> Referee {
    Referee::new(Maze::of_bytes(maze.as_bytes(), &options(config)).unwrap()).unwrap()
}

pub(crate) fn utf16(text: &str) -> Vec<u8> {
    format!("\u{FEFF}{text}").encode_utf16().flat_map(u16::to_le_bytes).collect()
}

/// The message, and the notes in brackets.
fn told(judged: &Judgement) -> String {
    format!("{} [{}]", judged.message, judged.answer.notes.join("; "))
}

/// Each case is an answer, its verdict, and a part of what is [`told`].
#[track_caller]
fn expect(maze: &str, config: &str, cases: &[(&str, &str, &str)]) {
    let referee = referee(maze, config);
    let mut wrong = String::new();
    for (answer, verdict, part) in cases {
        let judged = referee.judge(answer);
        if judged.verdict.name() != *verdict || !told(&judged).contains(part) {
            wrong += &format!(
                "{answer}\nwanted {verdict}, {part}: {}, {}\n\n",
                judged.verdict,
                told(&judged)
            );
        }
    }
    assert!(wrong.is_empty(), "{wrong}");
}
