//! Seeded properties, against an oracle made of the pathfinding crate and rules written again here.

use pathfinding::prelude::dijkstra;
use proptest::prelude::*;
use proptest::strategy::ValueTree;
use proptest::test_runner::TestRunner;

use crate::habits::PATH_HABITS;
use crate::maze::spellings::SPELLINGS;
use crate::support::*;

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
        let (columns, size) = (squares[0].len() as i64, (squares.len() * squares[0].len()) as i64);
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
        path.windows(2)
            .map(cost)
            .sum::<Option<u64>>()
            .filter(|_| [path[0], path[path.len() - 1]] == self.ends())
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

/// A course of seeded mazes of every kind, in the order of their names.
fn course_of_models() -> (Course, Vec<(String, Model)>) {
    let (course, mut runner, mut models) = (Course::new(), TestRunner::deterministic(), Vec::new());
    course.write("config.toml", "step_budget = 100000\n[hare]\nrules = 'classic'\n[[group]]\nmazes = 'b*'\nrules = 'four-way'\n[[group]]\nmazes = 'd*'\ntwo_way = true");
    for (kind, strategy) in [
        ('a', grid(false).boxed()),
        ('b', grid(true).boxed()),
        ('c', prison(false).boxed()),
        ('d', prison(true).boxed()),
    ] {
        models.extend((0..250).map(|index| {
            (format!("{kind}{index:03}.txt"), strategy.new_tree(&mut runner).unwrap().current())
        }));
    }
    models
        .iter()
        .for_each(|(name, model)| _ = course.write(&format!("mazes/{name}"), model.text()));
    (course, models)
}

#[test]
fn strategies_agree_with_the_pathfinding_crate() {
    let (course, models) = course_of_models();
    let results = Results(course.run("run --format json").exits(0).json());
    let expected: Vec<Option<u64>> =
        models.iter().map(|(_, model)| model.shortest().map(|(_, length)| length)).collect();
    assert_eq!(
        results.0["mazes"]
            .as_array()
            .unwrap()
            .iter()
            .map(|maze| maze["optimum"].as_u64())
            .collect::<Vec<_>>(),
        expected
    );
    assert!(
        (100..900).contains(&expected.iter().flatten().count()),
        "both kinds of maze must occur"
    );
    for strategy in results.names() {
        let allowed: &[&str] = match strategy {
            "dijkstra" | "a-star" | "bidirectional" | "recursive" => &["optimal"],
            "random-walk" => &["optimal", "longer", "gave-up"],
            _ => &["optimal", "longer"],
        };
        assert_eq!(
            results.verdicts(strategy).iter().position(|verdict| !allowed.contains(verdict)),
            None,
            "{strategy}"
        );
    }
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
    let (course, models) = course_of_models();
    let mut expected = Vec::new();
    for (name, model, (path, length)) in models.iter().filter_map(|(name, model)| {
        Some((name, model, model.shortest().filter(|(path, _)| path.len() > 3)?))
    }) {
        course.write(&format!("submissions/misstates/{name}"), model.answer(&path, length + 77));
        expected.push(("misstates", name, vec!["wrong-length"]));
        for (entrant, damage) in DAMAGES {
            let mut damaged = path.clone();
            damage(&mut damaged, path.len() / 2);
            let is_legal = model.length_of(&damaged).is_some();
            let may_back_up = matches!(model, Model::Prison { .. }) && entrant == "strays";
            // No length is stated that could be read as the exit.
            course.write(
                &format!("submissions/{entrant}/{name}"),
                model.answer(&damaged, if entrant == "intact" { length } else { 99_999_999 }),
            );
            expected.extend((!may_back_up).then(|| {
                (
                    entrant,
                    name,
                    if entrant == "intact" {
                        vec!["optimal"]
                    } else if is_legal {
                        vec!["wrong-length"]
                    } else {
                        vec!["illegal"]
                    },
                )
            }));
        }
    }
    let results = course.judge("--strict").0;
    let found: std::collections::HashMap<_, _> = results["results"]
        .as_array()
        .unwrap()
        .iter()
        .map(|result| {
            ((result["entrant"].as_str().unwrap(), result["maze"].as_str().unwrap()), result)
        })
        .collect();
    assert!(expected.len() > 1000);
    for (entrant, maze, verdicts) in expected {
        let result = found[&(entrant, maze.as_str())];
        assert!(
            verdicts.contains(&result["verdict"].as_str().unwrap()),
            "{result:#}\n{}",
            course.read(&format!("mazes/{maze}"))
        );
    }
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

/// Every entrant writes in one spelling and one set of habits. It is right on two mazes in three, so
/// that its habits are accepted, and its other paths are damaged.
#[test]
fn no_spelling_or_habit_makes_a_wrong_path_right() {
    let (course, grids, mut expected) = (Course::new(), solvable_grids(45), Vec::new());
    course.write("config.toml", "[hare]\nrules = 'four-way'");
    for (at, (model, _)) in grids.iter().enumerate() {
        course.write(&format!("mazes/{at:02}.txt"), model.text());
    }
    let styles = SPELLINGS.iter().flat_map(|spell| (0..16).map(move |habits| (spell, habits)));
    for (entrant, (spell, habits)) in styles.enumerate() {
        for (at, (model, path)) in grids.iter().enumerate() {
            let mut path = path.clone();
            if at % 3 == entrant % 3 {
                let place = 1 + (at + entrant) % (path.len() - 2);
                // Whoever leaves out the start and then one more cell has skipped that cell.
                let damage = 1 + (at / 3 + entrant) % 6;
                DAMAGES[if damage == 1 && habits & 4 != 0 { 3 } else { damage }].1(
                    &mut path, place,
                );
                path.dedup();
            }
            expected.push((format!("{entrant} {at:02}.txt"), model.length_of(&path)));
            for (_, (_, habit)) in
                PATH_HABITS.iter().enumerate().filter(|(bit, _)| habits >> bit & 1 == 1)
            {
                path = habit(path);
            }
            course.write(&format!("submissions/{entrant}/{at:02}.txt"), spell(&path));
        }
    }
    let results = course.judge("").0;
    let name = |result: &serde_json::Value| {
        format!("{} {}", result["entrant"].as_str().unwrap(), result["maze"].as_str().unwrap())
    };
    let found: std::collections::HashMap<_, _> = results["results"]
        .as_array()
        .unwrap()
        .iter()
        .map(|result| (name(result), result))
        .collect();
    assert!(expected.iter().filter(|(_, length)| length.is_none()).count() > 3000);
    let wrong: Vec<_> = expected
        .iter()
        .filter(|(name, length)| found[name]["length"].as_u64() != *length)
        .collect();
    let shown = wrong.iter().take(9).map(|(name, length)| {
        format!(
            "{length:?} {}\n{}\n",
            found[name],
            course.read(&format!("submissions/{}", name.replace(' ', "/")))
        )
    });
    assert!(wrong.is_empty(), "{} of them:\n{}", wrong.len(), shown.collect::<String>());
}
