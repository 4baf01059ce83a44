//! `check` on many files and students.

use crate::needs;
use crate::support::*;

fn two_mazes() -> Course {
    let course = Course::new();
    course.write("mazes/a.txt", TABLE_1).write("mazes/b.txt", TINY);
    course
}

/// Each row's name, and how many of how many mazes it solved.
fn rows(course: &Course, arguments: &str) -> Vec<String> {
    let told = course.run(&format!("check {arguments} --format json")).json();
    let rows = told["entrants"].as_array().cloned().unwrap_or(vec![told]);
    let row = |row: &serde_json::Value| {
        format!("{} {}/{}", row["entrant"].as_str().unwrap(), row["solved"], row["mazes"])
    };
    rows.iter().map(row).collect()
}

#[test]
fn students_are_never_mixed() {
    let course = two_mazes();
    let files = [
        ("outs/right/a.out", BEST),
        ("outs/right/b.out", TINY_ANSWER),
        ("outs/useless/notes.pdf", "%PDF"),
        ("halves/first/a.out", BEST),
        ("halves/second/b.out", TINY_ANSWER),
        ("flat/longer.txt", LONGER),
        ("flat/words.txt", "no idea"),
    ];
    for (name, text) in files {
        course.write(name, text);
    }
    course.write("class.zip", zip(&files[..3]));
    let cases = [
        ("mazes outs", &["right 2/2", "useless 0/2"][..]),
        ("mazes class.zip", &["right 2/2", "useless 0/2"]),
        ("mazes outs/right", &["right 2/2"]),
        ("mazes halves", &["first 1/2", "second 1/2"]),
        ("mazes halves/first outs/right", &["first 1/2", "right 2/2"]),
        ("mazes outs/right/a.out outs/right/b.out", &["a 1/1", "b 1/1"]),
        ("mazes/a.txt flat", &["longer 1/1", "words 0/1"]),
        ("mazes/a.txt flat/longer.txt flat/words.txt", &["longer 1/1", "words 0/1"]),
    ];
    for (arguments, expected) in cases {
        assert_eq!(rows(&course, arguments), expected, "{arguments}");
    }
    course.run("check mazes outs").exits(1).says("right 2/2 2 100 of 100").says("1 of 2 entrants");
    course.run("check mazes outs/right nowhere").exits(2).says("nowhere");
}

#[test]
fn programs_are_split_unless_they_belong_together() {
    needs!("python3");
    let course = two_mazes();
    let right = solver("hare", &[], 0);
    let files = [
        ("flat/right.py", &*right),
        ("flat/silent.py", "input()"),
        ("modules/main.py", "import search"),
        ("modules/search.py", &right.replace("__name__ == \"__main__\"", "True")),
        ("project/src/main.py", &right),
        ("project/docs/notes.txt", "notes"),
        ("both/main.py", "open(input()); print('(0,0) (9,9)')"),
        ("both/a.out", BEST),
        ("both/b.out", TINY_ANSWER),
        ("class/whole/main.py", "import search"),
        ("class/whole/search.py", &right.replace("__name__ == \"__main__\"", "True")),
        ("class/half/main.py", "import search"),
        ("mixed/program.py", &right),
        ("mixed/answers/a.out", BEST),
    ];
    for (name, text) in files {
        course.write(name, text);
    }
    assert_eq!(rows(&course, "mazes flat"), ["right 2/2", "silent 0/2"]);
    assert_eq!(rows(&course, "mazes flat --program"), ["flat 2/2"]);
    assert_eq!(
        rows(&course, "mazes modules project both"),
        ["both 0/2", "modules 2/2", "project 2/2"]
    );
    assert_eq!(rows(&course, "mazes class"), ["half 0/2", "whole 2/2"]);
    assert_eq!(rows(&course, "mazes mixed"), ["answers 1/2", "program 2/2"]);
    course.shell("mkdir submissions; mv both submissions").exits(0);
    assert_eq!(course.judge("").standing("both")["solved"], 0);
}

#[test]
fn it_says_what_marks_the_course_would_give() {
    let course = two_mazes();
    course.write("mine/a.out", LONGER).write("mine/b.out", TINY_ANSWER);
    course.run("check mazes mine").exits(0).says("Marks: 50 of 100").says("2 of 2 solved");
    course.run("check mazes/a.txt mine/a.out").exits(0).says("marks: none of this maze's");
    course.write("config.toml", "[points]\ntotal = 20\nhare.credit.longer = 0.5");
    course.run("check mazes mine").says("Marks: 15 of 20");
    course.run("check mazes/a.txt mine/a.out").says("marks: 50% of this maze's");
}
