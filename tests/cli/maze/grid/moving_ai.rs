//! Scenarios and their maps.

use crate::needs;
use crate::support::*;

const MAP: &str = "type octile\nheight 3\nwidth 4\nmap\n..@.\n....\nT...\n";
const SCENARIOS: &str = "version 1\n0\tmaps/small.map\t4\t3\t0\t0\t3\t2\t3.82842712\n0\tmaps/\
                         small.map\t4\t3\t1\t0\t3\t0\t4.00000000\n";

fn course() -> Course {
    let course = Course::new();
    course.write("mazes/small.map", MAP).write("mazes/small.map.scen", SCENARIOS);
    course
}

/// So many scenarios are searched with landmarks.
#[test]
fn the_scenarios_of_one_map_share_it() {
    let course = Course::new();
    let row = ".".repeat(10) + &"@".repeat(9) + "..";
    let plain = ".".repeat(21);
    course.write(
        "mazes/a.map",
        format!(
            "type octile\nheight 21\nwidth 21\nmap\n{row}\n{}",
            format!("{plain}\n").repeat(20)
        ),
    );
    let line = |index: usize| format!("0 a.map 21 21 0 {} 20 {} 0\n", index % 21, index / 3);
    course.write("mazes/a.scen", (0..60).map(line).collect::<String>());
    let results = Results(course.run("run --strategies a-star --format json").exits(0).json());
    assert_eq!(results.verdicts("a-star"), ["optimal"; 60]);
    for file in ["results/results.json", "results/report.html"] {
        assert_eq!(course.read(file).matches(&row).count(), 1, "{file} must hold the map once");
    }
}

#[test]
fn a_line_that_ends_on_a_tree_is_named_and_the_others_are_judged() {
    let course = course();
    let lines = format!("{SCENARIOS}0\tsmall.map\t4\t3\t0\t0\t0\t2\t2\nno scenario\n");
    course.write("mazes/small.map.scen", lines);
    course.run("run").exits(2).says("small.map.scen:4:1: the target, x 0 and y 2").says("is `T`");
    let ran = course.run("run --keep-going --strategies a-star --format json");
    assert_eq!(Results(ran.json()).verdicts("a-star"), ["optimal"; 2]);
    assert!(has(&ran.json(), "small.map.scen/3") && has(&ran.json(), "this is not a scenario"));
    course.run("solve mazes/small.map.scen/2").exits(0);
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
    let program = "import sys\nline = open(sys.argv[1]).read().splitlines()[-1].split()\nassert \
                   line[-1] == '0'\nprint('SE SE E' if line[4] == '0' else 'S E E N')";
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
