//! Seeded properties, against an oracle made of the pathfinding crate and rules written again here.

use pathfinding::prelude::dijkstra;
use proptest::prelude::*;
use proptest::strategy::ValueTree;
use proptest::test_runner::TestRunner;

use super::strategies_are_right;
use crate::judge::revise_style;
use crate::maze::answer::tests::referee;
use crate::maze::answer::tests::spellings::SPELLINGS;
use crate::maze::{Clues, Referee};

type At = (i64, i64);

#[derive(Clone, Copy, Debug)]
struct Square {
    is_dead_end: bool,
    blocks: [bool; 4],
    jump: At,
    wait: u64,
}

#[derive(Clone, Debug)]
enum Model {
    Grid { squares: Vec<Vec<Square>>, ends: [At; 2], four_way: bool },
    Prison { doors: Vec<[i64; 4]>, two_way: bool },
}

const WAYS: [(char, At); 4] = [('R', (0, 1)), ('D', (1, 0)), ('L', (0, -1)), ('U', (-1, 0))];
const PLAIN: Square = Square { is_dead_end: false, blocks: [false; 4], jump: (0, 0), wait: 0 };

fn grid(four_way: bool) -> impl Strategy<Value = Model> {
    let part = move || prop_oneof![5 => Just(0), 1 => (if four_way { -4 } else { 0 })..5_i64];
    let wait = prop_oneof![12 => Just(0), 6 => 1..6_u64, 2 => 60..20_000_u64, 1 => Just(1_000_000)];
    let square = (
        prop::bool::weighted(0.12),
        prop::array::uniform4(prop::bool::weighted(0.1)),
        part(),
        part(),
        wait,
    )
        .prop_map(move |(is_dead_end, blocks, down, right, wait)| Square {
            is_dead_end,
            blocks: [blocks[0], blocks[1], blocks[2] && four_way, blocks[3] && four_way],
            jump: (down, right),
            wait,
        });
    let squares = (1..9_usize, 2..9_usize).prop_flat_map(move |(rows, columns)| {
        prop::collection::vec(prop::collection::vec(square.clone(), columns), rows)
    });
    (squares, any::<[u16; 2]>(), any::<bool>()).prop_map(move |(mut squares, picks, in_corners)| {
        let columns = squares[0].len() as i64;
        let size = (squares.len() * squares[0].len()) as i64;
        let start = if in_corners { 0 } else { i64::from(picks[0]) % size };
        let target = if in_corners {
            size - 1
        } else {
            (start + 1 + i64::from(picks[1]) % (size - 1)) % size
        };
        let ends = [start, target].map(|place| (place / columns, place % columns));
        ends.iter().for_each(|at| squares[at.0 as usize][at.1 as usize] = PLAIN);
        Model::Grid { squares, ends, four_way }
    })
}

fn prison(two_way: bool) -> impl Strategy<Value = Model> {
    let doors = (1..40_i64).prop_flat_map(|count| {
        prop::collection::vec(
            prop::array::uniform4(prop_oneof![Just(-1), 0..count]),
            count as usize,
        )
    });
    doors.prop_map(move |doors| Model::Prison { doors, two_way })
}

impl Model {
    fn text(&self) -> String {
        match self {
            Self::Prison { doors, .. } => {
                format!("{}\n", doors.len())
                    + &doors
                        .iter()
                        .enumerate()
                        .map(|(id, [a, b, c, d])| format!("{id}\n{a}\n{b}\n{c}\n{d}\n"))
                        .collect::<String>()
            }
            Self::Grid { squares, ends, .. } => {
                let cell = |at: At, square: &Square| {
                    ends.iter()
                        .position(|end| *end == at)
                        .map_or_else(|| spell(square), |end| ["S", "T"][end].to_owned())
                };
                let row = |(row, squares): (i64, &Vec<Square>)| {
                    (0..)
                        .zip(squares)
                        .map(|(column, square)| cell((row, column), square))
                        .collect::<Vec<_>>()
                        .join("\t")
                        + "\n"
                };
                (0..).zip(squares).map(row).collect()
            }
        }
    }

    fn ends(&self) -> [At; 2] {
        match self {
            Self::Grid { ends, .. } => *ends,
            Self::Prison { doors, .. } => [(0, 0), (doors.len() as i64 - 1, 0)],
        }
    }

    fn square(&self, at: At) -> Option<Square> {
        let Self::Grid { squares, .. } = self else { return Some(PLAIN) };
        let square = *squares.get(at.0 as usize)?.get(at.1 as usize)?;
        Some(if square.is_dead_end { Square { is_dead_end: true, ..PLAIN } } else { square })
    }

    fn moves(&self, from: At) -> Vec<(At, u64)> {
        let square =
            self.square(from).filter(|square| !square.is_dead_end && from != self.ends()[1]);
        let ends: Vec<At> = match (self, square) {
            (_, None) => Vec::new(),
            (Self::Prison { doors, two_way }, _) => (0..doors.len() as i64)
                .filter(|to| {
                    doors[from.0 as usize].contains(to)
                        || *two_way && doors[*to as usize].contains(&from.0)
                })
                .map(|to| (to, 0))
                .collect(),
            (Self::Grid { four_way, .. }, Some(Square { blocks, jump, .. })) => {
                let kept = |length: i64, way: usize| {
                    if blocks[way + if length < 0 { 2 } else { 0 }] { 0 } else { length }
                };
                let steps = (0..if *four_way { 4 } else { 2 })
                    .filter(|way| !blocks[*way])
                    .map(|way| WAYS[way].1);
                steps
                    .chain([(kept(jump.0, 1), kept(jump.1, 0))])
                    .filter(|step| *step != (0, 0))
                    .map(|step| (from.0 + step.0, from.1 + step.1))
                    .collect()
            }
        };
        ends.into_iter().filter_map(|to| Some((to, 1 + self.square(to)?.wait))).collect()
    }

    fn shortest(&self) -> Option<(Vec<At>, u64)> {
        dijkstra(&self.ends()[0], |from| self.moves(*from), |at| *at == self.ends()[1])
    }

    /// `None` if the path is illegal.
    fn length_of(&self, path: &[At]) -> Option<u64> {
        let cost = |pair: &[At]| {
            self.moves(pair[0]).iter().find(|(to, _)| *to == pair[1]).map(|(_, cost)| *cost)
        };
        if [path[0], path[path.len() - 1]] != self.ends() {
            return None;
        }
        path.windows(2).map(cost).sum()
    }

    fn answer(&self, path: &[At], length: u64) -> String {
        match self {
            Self::Grid { .. } => {
                format!("Length: {length}\n")
                    + &path.iter().map(|at| format!("{at:?}")).collect::<String>()
            }
            Self::Prison { .. } => {
                path.iter().map(|at| format!("{} ", at.0)).collect::<String>() + &length.to_string()
            }
        }
    }
}

fn spell(square: &Square) -> String {
    let (down, right) = square.jump;
    let numbered =
        [('W', square.wait as i64), ('D', down), ('U', -down), ('L', -right), ('R', right)]
            .into_iter()
            .filter(|(_, number)| *number > 0);
    let blocks = WAYS
        .iter()
        .zip(square.blocks)
        .filter(|(_, is_blocked)| *is_blocked)
        .map(|((letter, _), _)| format!("X{letter}"));
    let parts: Vec<String> =
        numbered.map(|(letter, number)| format!("{letter}{number}")).chain(blocks).collect();
    if square.is_dead_end {
        "DE".to_owned()
    } else if parts.is_empty() {
        "N".to_owned()
    } else {
        parts.join(",")
    }
}

/// Seeded mazes of every kind.
fn models() -> Vec<(Model, Referee)> {
    let mut runner = TestRunner::deterministic();
    let mut models = Vec::new();
    for (config, kind) in [
        ("hare.rules = 'classic'", grid(false).boxed()),
        ("hare.rules = 'four-way'", grid(true).boxed()),
        ("", prison(false).boxed()),
        ("prison.two_way = true", prison(true).boxed()),
    ] {
        for _ in 0..250 {
            let model = kind.new_tree(&mut runner).unwrap().current();
            let referee = referee(&model.text(), config);
            models.push((model, referee));
        }
    }
    models
}

#[test]
fn strategies_agree_with_the_pathfinding_crate() {
    let mut with_a_path = 0;
    for (model, referee) in models() {
        let expected = model.shortest().map(|(_, length)| length);
        assert_eq!(referee.proven.ticks, expected, "{}", model.text());
        assert_eq!(referee.maze().rules().search().length(), expected, "{}", model.text());
        strategies_are_right(&referee);
        with_a_path += usize::from(expected.is_some());
    }
    assert!((100..900).contains(&with_a_path), "both kinds of maze must occur");
}

type Damage = fn(&mut Vec<At>, usize);
const DAMAGES: [(&str, Damage); 7] = [
    ("intact", |_, _| {}),
    ("no-start", |path, _| drop(path.drain(..1))),
    ("no-end", |path, _| path.truncate(path.len() - 1)),
    ("skips", |path, at| drop(path.drain(at..=at))),
    ("strays", |path, at| path[at].0 += 1),
    ("leaves", |path, at| path[at].0 += 50),
    ("goes-on", |path, _| path.push(path[path.len() - 2])),
];

#[test]
fn the_referee_rejects_paths_damaged_in_each_way() {
    let mut judged = 0;
    for (model, referee) in models() {
        let Some((path, length)) = model.shortest().filter(|(path, _)| path.len() > 3) else {
            continue;
        };
        let mut cases = vec![
            (model.answer(&path, length), "optimal"),
            (model.answer(&path, length + 77), "wrong-length"),
        ];
        for (name, damage) in &DAMAGES[1..] {
            let mut damaged = path.clone();
            damage(&mut damaged, path.len() / 2);
            let verdict =
                if model.length_of(&damaged).is_some() { "wrong-length" } else { "illegal" };
            // A monkey that strays may be backing up. No length is stated that could be the exit.
            if !(matches!(model, Model::Prison { .. }) && *name == "strays") {
                cases.push((model.answer(&damaged, 99_999_999), verdict));
            }
        }
        for (answer, verdict) in cases {
            assert_eq!(referee.judge(&answer).verdict.name(), verdict, "{}{answer}", model.text());
            judged += 1;
        }
    }
    assert!(judged > 1000);
}

/// Grids with a path of some length, and the paths.
fn solvable_grids(count: usize) -> Vec<(Model, Vec<At>)> {
    let mut runner = TestRunner::deterministic();
    let models = std::iter::repeat_with(|| grid(true).new_tree(&mut runner).unwrap().current());
    models
        .filter_map(|model| {
            Some((model.clone(), model.shortest().filter(|(path, _)| path.len() > 4)?.0))
        })
        .take(count)
        .collect()
}

/// Every entrant writes in one spelling and one set of habits. It is right on two mazes in three,
/// so that its habits are accepted, and its other paths are damaged.
#[test]
fn no_spelling_or_habit_makes_a_wrong_path_right() {
    let grids = solvable_grids(45);
    let config = "hare.rules = 'four-way'";
    let referees: Vec<Referee> =
        grids.iter().map(|(model, _)| referee(&model.text(), config)).collect();
    let mut illegal = 0;
    for entrant in 0..16 * SPELLINGS.len() {
        let answers: Vec<_> =
            grids.iter().enumerate().map(|(at, grid)| answer_of(entrant, at, grid)).collect();
        let cases = || referees.iter().zip(&answers);
        let clues: Vec<Clues> =
            cases().map(|(referee, (text, _))| referee.judge(text).answer.clues).collect();
        let mut style = crate::maze::Style::default();
        revise_style(&mut style, &clues.iter().collect::<Vec<_>>(), false);
        for (referee, (text, length)) in cases() {
            let judged = referee.judge_in_style(text.as_bytes(), &style);
            assert_eq!(judged.length(), length.map(|length| length as f64), "{text}\n{judged:?}");
            illegal += usize::from(length.is_none());
        }
    }
    assert!(illegal > 3000);
}

const HABITS: [fn(Vec<At>) -> Vec<At>; 4] = [
    |path| path.iter().map(|(row, column)| (row + 1, column + 1)).collect(),
    |path| path.iter().map(|&(row, column)| (column, row)).collect(),
    |path| path[1..].to_vec(),
    |path| path.into_iter().rev().collect(),
];

/// What an entrant writes for the maze with this index, and its length if it is legal.
fn answer_of(entrant: usize, at: usize, (model, path): &(Model, Vec<At>)) -> (String, Option<u64>) {
    let mut path = path.clone();
    if at % 3 == entrant % 3 {
        let place = 1 + (at + entrant) % (path.len() - 2);
        // Whoever leaves out the start and then one more cell has skipped that cell.
        let damage = 1 + (at / 3 + entrant) % 6;
        DAMAGES[if damage == 1 && entrant & 4 != 0 { 3 } else { damage }].1(&mut path, place);
        path.dedup();
    }
    let length = model.length_of(&path);
    for (bit, habit) in HABITS.iter().enumerate() {
        if entrant >> bit & 1 == 1 {
            path = habit(path);
        }
    }
    (SPELLINGS[entrant / 16](&path), length)
}
