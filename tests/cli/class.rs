//! The example class in `tests/class/`: whether an instructor could upload its grades unread.

use crate::needs;
use crate::support::*;

#[test]
fn no_right_program_is_silently_marked_down_and_no_wrong_one_gains() {
    needs!("gcc", "g++", "javac", "python3", "node", "make");
    let course = Course::new();
    course
        .write("mazes/table-1.txt", TABLE_1)
        .write("mazes/back.txt", "T\tN\tN\nDE\tW1\tN\nN\tN\tS\n");
    let class = repository().join("tests/class");
    course
        .shell(&format!(
            "mkdir submissions; cp -r '{0}/hare' '{0}/prison' submissions",
            class.display()
        ))
        .exits(0);
    course
        .write("mazes/off-the-grid.txt", "S\tR5\nD3\tT\n")
        .run("gen hare --cover --seed 1 -o mazes/hare")
        .exits(0);
    course.run("gen prison --cover --one-way --seed 1 -o mazes/prison").exits(0);
    let results = course.judge("");
    let mut held = Vec::new();
    let mut unfair = Vec::new();
    let grades = results.0["grades"].as_array().unwrap();
    for grade in grades {
        let name = grade["entrant"].as_str().unwrap();
        let full = if grade["game"] == "prison" {
            125.0
        } else if name.contains("four-way") {
            150.0
        } else {
            100.0
        };
        match grade["points"].as_f64() {
            None if name.starts_with("right-") => held.push(name),
            Some(points) if name.starts_with("right-") == (points >= full) => {}
            points => unfair.push((name, points, results.verdicts(name))),
        }
    }
    assert!(unfair.is_empty(), "{unfair:?}");
    assert!(
        grades.len() >= 90 && held.len() * 10 <= grades.len(),
        "{} grades, and held: {held:?}",
        grades.len()
    );
}
