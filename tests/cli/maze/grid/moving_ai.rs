//! Scenarios and their maps.

use super::properties::{EIGHT, Model, is_near};
use crate::needs;
use crate::support::*;

const MAP: &str = "type octile\nheight 3\nwidth 4\nmap\n..@.\n....\nT...\n";
const SCENARIOS: &str = "version 1\n0\tmaps/small.map\t4\t3\t0\t0\t3\t2\t3.82842712\n0\tmaps/small.map\t4\t3\t1\t0\t3\t0\t4.00000000\n";

fn course() -> Course {
    let course = Course::new();
    course.write("mazes/small.map", MAP).write("mazes/small.map.scen", SCENARIOS);
    course
}

/// So many scenarios are searched with landmarks. Some have no path.
#[test]
fn every_scenario_agrees_with_the_pathfinding_crate() {
    let course = Course::new();
    let maze = course
        .run("gen grid --size 40x60 --shape open --seed 7")
        .exits(0)
        .out
        .replace(['S', 'E'], ".");
    let rows = maze.lines().map(|row| row.chars().collect()).collect();
    let model = Model { rows, moves: EIGHT.to_vec(), has_sqrt2: true, ..Model::default() };
    let (open, mut scenarios, mut expected) =
        (model.find('.'), "version 1\n".to_owned(), Vec::new());
    for index in 0..200 {
        let [start, target] = [index * 37, index * 101 + 5].map(|pick| open[pick % open.len()]);
        expected.push(model.between(start, &[target]).map(|(_, length)| length));
        let length = expected[index].unwrap_or(0.0);
        scenarios += &format!(
            "0\ta.map\t60\t40\t{}\t{}\t{}\t{}\t{length:.8}\n",
            start.1, start.0, target.1, target.0
        );
    }
    course.write(
        "mazes/a.map",
        format!("type octile\nheight 40\nwidth 60\nmap\n{}", maze.replace('#', "@")),
    );
    let results = Results(
        course
            .write("mazes/a.scen", scenarios)
            .run("run --strategies a-star --format json")
            .exits(0)
            .json(),
    );
    assert!(expected.contains(&None) && results.verdicts("a-star") == ["optimal"; 200]);
    for (index, length) in expected.iter().enumerate() {
        assert!(is_near(&results.0["mazes"][index]["optimum"], *length), "{index}: {length:?}");
    }
    let row = maze.lines().nth(20).unwrap().replace('#', "@");
    for file in ["results/results.json", "results/report.html"] {
        assert_eq!(course.read(file).matches(&row).count(), 1, "{file} must hold the map once");
    }
}

#[test]
fn one_scenario_is_solved_and_checked_by_its_number() {
    let course = course();
    course.run("solve mazes/small.map.scen/1").exits(0).says("length 3.828");
    for (answer, verdict) in [
        ("(0,0) (1,1) (2,2) (2,3) Length: 3.83", "optimal"),
        ("(0,0) (1,1) (2,2) (3,2) Length: 3.83", "optimal"),
        ("SE SE E\nLength: 3.9", "wrong-length"),
        ("E SE SE", "illegal"),
        ("E S E SE", "longer"),
    ] {
        course
            .write("a.out", answer)
            .run("check mazes/small.map.scen/1 a.out")
            .says(&format!("{verdict}:"));
    }
}

#[test]
fn a_program_gets_the_map_and_its_scenario_without_the_length() {
    needs!("python3");
    let program = "import sys\nline = open(sys.argv[1]).read().splitlines()[-1].split()\nassert line[-1] == '0'\nprint('SE SE E' if line[4] == '0' else 'S E E N')";
    assert_eq!(course().write("submissions/a.py", program).judge("").verdicts("a"), ["optimal"; 2]);
}

#[test]
fn faults_in_the_files_are_named() {
    course().run("lint mazes").exits(0).says("0 errors, 0 warnings");
    for (file, content, code, message) in [
        (
            "small.map.scen",
            SCENARIOS.replace("3.82842712", "3.5"),
            0,
            "gives the length 3.5, but the shortest is 3.828",
        ),
        ("small.map.scen", SCENARIOS.replace("\t1\t0\t3", "\t2\t0\t3"), 1, "is no open cell"),
        ("small.map.scen", SCENARIOS.replace("4\t3\t0", "5\t3\t0"), 1, "5 wide and 3 high"),
        ("small.map", MAP.replace("T...\n", ""), 1, "ends after 2 rows"),
        ("small.map", MAP.replace('T', "?"), 1, "`?` is no cell"),
        (
            "other.scen",
            SCENARIOS.replace("small", "absent"),
            1,
            "absent.map is not beside this file",
        ),
    ] {
        course()
            .write(&format!("mazes/{file}"), content)
            .run("lint mazes")
            .exits(code)
            .says(message);
    }
    course().run("solve mazes/small.map").exits(2).says("name its .scen file");
}
