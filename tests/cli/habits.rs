//! Habits, and the other things that are learned from all of an entrant's answers together.

use crate::maze::spellings::{PATH, plainly};
use crate::support::*;

type Path = Vec<(i64, i64)>;

const SECOND: &str = "S\tDE\tN\nN\tN\tT\n";
const SECOND_PATH: [(i64, i64); 4] = [(0, 0), (1, 0), (1, 1), (1, 2)];
const SECOND_PRISON: &str = "4\n0 2 -1 -1 -1\n1 2 3 -1 -1\n2 0 1 -1 -1\n3 1 -1 -1 -1\n";

type Habit = fn(Path) -> Path;

pub(crate) const PATH_HABITS: [(&str, Habit); 4] = [
    ("one-based", |path| path.iter().map(|(row, column)| (row + 1, column + 1)).collect()),
    ("column-first", |path| path.iter().map(|&(row, column)| (column, row)).collect()),
    ("no-start", |path| path[1..].to_vec()),
    ("backwards", |path| path.into_iter().rev().collect()),
];

fn two_mazes() -> Course {
    let course = Course::new();
    course.write("mazes/a.txt", TABLE_1).write("mazes/b.txt", SECOND);
    course
}

/// Hands in both shortest paths, each with its length, as `write` puts them.
fn hand_in(course: &Course, entrant: &str, write: impl Fn(Path, u64) -> String) {
    course.write(&format!("submissions/{entrant}/a.txt"), write(PATH.to_vec(), 7));
    course.write(&format!("submissions/{entrant}/b.txt"), write(SECOND_PATH.to_vec(), 3));
}

fn class_with_habits() -> Course {
    let course = two_mazes();
    for (name, habit) in PATH_HABITS {
        hand_in(&course, name, |path, length| {
            format!("{}\nLength: {length}", plainly(&habit(path)))
        });
    }
    hand_in(&course, "counts-cells", |path, length| {
        format!("{}\nLength: {}", plainly(&path), length + 1)
    });
    course
}

#[test]
fn a_habit_on_two_mazes_is_accepted_and_shown() {
    let course = class_with_habits();
    hand_in(&course, "all", |path, _| {
        plainly(&PATH_HABITS.iter().fold(path, |path, (_, habit)| habit(path)))
    });
    let results = course.judge("");
    for name in results.names() {
        assert_eq!(results.verdicts(name), ["optimal"; 2], "{name}");
        let all = vec!["one-based", "column-first", "backwards", "no-start"];
        assert_eq!(results.habits(name), if name == "all" { all } else { vec![name] });
        assert_eq!(results.grade(name)["points"], 100.0);
    }
    for page in ["report.html", "feedback/one-based.html"] {
        assert!(course.read(&format!("results/{page}")).contains("it counts from 1"), "{page}");
    }
    course.run("explain one-based").says("it counts from 1");
}

#[test]
fn config_gives_a_habit_a_deduction_and_strict_accepts_none() {
    let course = class_with_habits();
    let results = course.write("config.toml", "[points]\nhabits = { one-based = 5 }").judge("");
    assert_eq!(
        ["one-based", "backwards"].map(|name| results.grade(name)["points"].as_f64()),
        [Some(95.0), Some(100.0)]
    );
    let strict = course.judge("--strict");
    for name in strict.names() {
        let verdict = if name == "counts-cells" { "wrong-length" } else { "illegal" };
        assert_eq!((strict.verdicts(name), strict.habits(name)), (vec![verdict; 2], vec![]));
        strict.expect_held(name, None);
    }
    course
        .write("config.toml", "[points]\nhabits = { one-baset = 5 }")
        .run("run")
        .exits(2)
        .says("one-based");
}

#[test]
fn a_slip_on_one_maze_is_no_habit_and_a_habit_applies_to_every_maze() {
    let course = two_mazes();
    let one_based = |path: &[(i64, i64)]| plainly(&PATH_HABITS[0].1(path.to_vec()));
    hand_in(
        &course,
        "slips",
        |path, length| if length == 7 { plainly(&path) } else { one_based(&path) },
    );
    hand_in(&course, "forgets", |path, _| one_based(&path));
    course
        .write("mazes/c.txt", TINY)
        .write("submissions/forgets/c.txt", TINY_ANSWER)
        .write("submissions/slips/c.txt", TINY_ANSWER);
    let results = course.judge("");
    assert_eq!(
        (results.verdicts("slips"), results.habits("slips")),
        (vec!["optimal", "illegal", "optimal"], vec![])
    );
    assert_eq!(results.verdicts("forgets"), ["optimal", "optimal", "illegal"]);
    results.expect_held("slips", None);
}

#[test]
fn a_single_answer_keeps_its_verdict_and_gets_a_hint() {
    let course = Course::new();
    for (name, habit) in PATH_HABITS {
        let checked = course.check(TABLE_1, plainly(&habit(PATH.to_vec())), "");
        assert!(checked["verdict"] == "illegal" && has(&checked, name), "{checked:#}");
    }
    let course = class_with_habits();
    course.run("check mazes submissions/backwards").exits(0).says("backwards");
    course.run("check mazes submissions/backwards --strict").exits(1).says("illegal");
}

#[test]
fn a_prison_path_may_be_backwards_or_without_its_start() {
    let course = Course::new();
    course.write("mazes/a.txt", PRISON).write("mazes/b.txt", SECOND_PRISON);
    for (name, a, b) in
        [("backwards", "6 4 3 0\n3", "3 1 2 0\n3"), ("no-start", "3 4 6\n3", "2 1 3\n3")]
    {
        course
            .write(&format!("submissions/{name}/a.txt"), a)
            .write(&format!("submissions/{name}/b.txt"), b);
    }
    let results = course.judge("");
    for name in ["backwards", "no-start"] {
        assert_eq!(
            (results.verdicts(name), results.habits(name)),
            (vec!["optimal"; 2], vec![name])
        );
    }
    let checked = course.check(PRISON, "6 4 3 0\n3", "");
    assert!(has(&checked, "backwards") && !has(&checked, "stops at"), "{checked:#}");
}

#[test]
fn a_prison_path_may_have_its_steps_numbered() {
    let verdict = |answer: &str| Course::new().check(PRISON, answer, "")["verdict"].clone();
    assert_eq!(["0 0\n1 3\n2 4\n3 6\n3", "3\n1 0\n2 3\n3 4\n4 6"].map(verdict), ["optimal"; 2]);
    assert_eq!(["0 0\n1 4\n2 6\n2", "0 0\n1 3\n5 4\n3 6\n3"].map(verdict), ["illegal"; 2]);
}

#[test]
fn the_number_that_follows_the_length_is_the_length() {
    let course = two_mazes();
    course.write("mazes/c.txt", TINY);
    for (name, last) in [("right", 1), ("wrong", 40)] {
        hand_in(&course, name, |path, length| {
            format!("{}\nPuntos: {length}\nSeed: 3", plainly(&path))
        });
        course.write(
            &format!("submissions/{name}/c.txt"),
            format!("(0,0) (0,1)\nPuntos: {last}\nSeed: 3"),
        );
    }
    let results = course.judge("");
    assert_eq!(results.verdicts("right"), ["optimal"; 3]);
    results.expect_held("right", None);
    results.expect_held("wrong", Some("which number is the length"));
}
