//! How programs get a grid, and what becomes of their grades.

use super::{CELLS, WALLED, solver};
use crate::needs;
use crate::support::browser::Browser;
use crate::support::*;

const OTHER: &str = "######\n#..#E#\n#S...#\n######\n";

fn course() -> Course {
    let course = Course::with_maze(WALLED);
    course.write("mazes/other.txt", OTHER);
    course
}

/// The right solver, with one piece of its source replaced.
fn changed(old: &str, new: &str) -> String {
    let source = solver(&[], 1, &[], "cells");
    assert!(source.contains(old));
    source.replace(old, new)
}

#[test]
fn a_program_may_take_an_argument_ask_or_fix_the_name() {
    needs!("python3");
    let course = course();
    for form in ["cells", "directions", "marks"] {
        course.write(&format!("submissions/{form}.py"), solver(&[], 1, &[], form));
    }
    course.write("submissions/asks.py", changed("sys.argv[1]", "input('Which maze? ')"));
    course.write("submissions/fixed.py", changed("sys.argv[1]", "'maze1.txt'"));
    let refusal = "if len(sys.argv) > 1: sys.exit('usage: solve.py')\nwith open(input())";
    course.write("submissions/refuses-arguments.py", changed("with open(sys.argv[1])", refusal));
    let results = course.judge("");
    for name in results.names() {
        assert_eq!(results.verdicts(name), ["optimal"; 2], "{name}: {}", results.result(name));
        assert_eq!(results.grade(name)["points"], 100.0);
    }
    assert_eq!(
        (results.habits("fixed"), results.habits("cells")),
        (vec!["fixed-file-name"], vec![])
    );
}

#[test]
fn a_program_gets_the_instructors_own_legend() {
    needs!("python3");
    let maze = "3 4\n% % % %\n% P . %\n% % % %\n";
    let course = Course::with_maze(&maze.replace('\n', "\r\n"));
    let program =
        |source: &str| format!("import sys\nassert {source}.read() == {maze:?}\nprint('East')\n");
    course
        .write("submissions/a.py", program("open(sys.argv[1], newline='')"))
        .judge("")
        .expect("a", "optimal", "");
    course.write("config.toml", "[grid]\ninput = ['{maze_text}']\nargs = []");
    course.write("submissions/a.py", program("sys.stdin")).judge("").expect("a", "optimal", "");
}

#[test]
fn a_maze_larger_than_a_pipe_is_typed_whole() {
    needs!("python3");
    let course = Course::new();
    course.run("gen grid --size 401 -o mazes/m.txt").exits(0);
    course.write("config.toml", "[grid]\ninput = ['{maze_text}']\nargs = []");
    let counts =
        format!("import sys\nassert len(sys.stdin.read()) == {}\nprint('No path')", 401 * 402);
    course.write("submissions/reads.py", counts).write("submissions/deaf.py", "print('No path')");
    let results = course.judge("");
    results.expect("reads", "gave-up", "");
    results.expect("deaf", "gave-up", "");
}

#[test]
fn habits_and_held_grades() {
    needs!("python3");
    let course = course();
    course.write("submissions/xy.py", changed(", *best)", ", *[(c, r) for r, c in best])"));
    course.write(
        "submissions/from-one.py",
        changed(", *best)", ", *[(r + 1, c + 1) for r, c in best])"),
    );
    course.write("submissions/counts.py", changed("round(total, 3)", "len(best)"));
    course.write("submissions/length.py", changed(", *best)", ")"));
    course.write("submissions/wrong.py", solver(&["walks-through-walls"], 1, &[], "marks"));
    let results = course.judge("");
    for (name, habit) in
        [("xy", "column-first"), ("from-one", "one-based"), ("counts", "counts-cells")]
    {
        assert_eq!(
            (results.habits(name), results.verdicts(name)),
            (vec![habit], vec!["optimal"; 2])
        );
    }
    results.expect_held("length", Some("right length"));
    results.expect_held("wrong", None);
    results.expect("wrong", "illegal", "is a wall");
    course.write("config.toml", "[grid]\nrequire_path = false");
    assert_eq!(course.judge("").grade("length")["points"], 100.0);
}

#[test]
fn points_reach_the_gradebook() {
    let course = course();
    let files = [
        ("right_101_1_m.out", "EESSEENN"),
        ("right_101_2_other.out", "EEEN"),
        ("detour_102_3_m.out", CELLS),
        ("detour_102_4_other.out", "NESEEN"),
    ];
    course.write("class.zip", zip(&files)).judge("--submissions class.zip");
    course.run("export canvas").exits(0).says("101,,,,100").says("102,,,,50");
    course
        .write("config.toml", "[points.grid]\ncredit = { longer = 0.5 }")
        .run("export canvas")
        .says("102,,,,75");
}

#[test]
fn the_pages_draw_the_grid_and_the_illegal_step() {
    needs!("chromium");
    let course = Course::with_maze(WALLED);
    course.write("submissions/through/m.out", "EEEE").judge("");
    let mut browser = Browser::new();
    browser.open(&course.path("results/feedback/through.html"));
    assert_eq!(browser.texts("svg .end"), ["S", "E"]);
    browser.open(&course.path("results/report.html"));
    browser.click("#grid .grid tbody td");
    assert_eq!(browser.texts("dialog svg .end"), ["S", "E"]);
    assert!(browser.texts("dialog")[0].contains("(1, 4) is a wall"));
    assert_eq!(browser.complaints(), Vec::<&serde_json::Value>::new());
}

#[test]
fn a_program_gets_no_final_newline_that_the_file_lacks() {
    needs!("python3");
    let course = Course::with_maze(WALLED.trim_end());
    let picky = "assert not open(sys.argv[1]).read().endswith('\\n')\nwith open(sys.argv[1])";
    course.write("submissions/a.py", changed("with open(sys.argv[1])", picky));
    course.judge("").expect("a", "optimal", "");
    course.run("hunt submissions/a.py --budget 2s").exits(0);
    assert!(!course.run("gen grid").exits(0).out.ends_with('\n'));
}
