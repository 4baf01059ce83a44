//! Legends, headers and forms of a file, with and without config.

use super::WALLED;
use crate::support::*;

#[test]
fn a_group_sets_keys_for_some_mazes() {
    let course = Course::new();
    course.write("mazes/a.txt", "S.\n.E\n").write("mazes/b.txt", "S.\n.E\n");
    course.write("config.toml", "[[group]]\nmazes = 'b*'\nmoves = 8");
    let mazes = course.run("run --format json").exits(0).json()["mazes"].clone();
    assert!(
        mazes[0]["optimum"] == 2
            && mazes[1]["optimum"] == 1
            && has(&mazes[1]["reading"], "eight moves"),
        "{mazes}"
    );
}

#[test]
fn the_reading_is_always_shown() {
    let course = Course::with_maze(WALLED);
    course.write("a.out", "EESSEENN");
    for command in ["run", "lint mazes", "solve mazes/m.txt", "check mazes/m.txt a.out"] {
        course
            .run(command)
            .exits(0)
            .says("`#` is a wall")
            .says("from `S` to `E`")
            .says("four moves");
    }
    assert!(course.read("results/report.html").contains("is a wall"));
}

#[test]
fn init_like_spells_the_reading_out() {
    let course = Course::new();
    course
        .write("mine.lay", "%%%%%%\n%P % %\n%   .%\n%%%%%%\n")
        .run("init course --like mine.lay")
        .exits(0);
    let config = course.read("course/config.toml");
    assert!(
        ["walls = \"%\"", "start = \"P\"", "target = \".\"", "moves = 4"]
            .iter()
            .all(|key| config.contains(key))
    );
    course.write("course/submissions/right/mine.out", "East South East East");
    course
        .shell("cd course; mazejudge gen grid -o mazes/more.txt; mazejudge lint mazes; mazejudge")
        .exits(0);
    assert!(course.read("course/mazes/more.txt").starts_with("%%%%"));
    Results(serde_json::from_str(&course.read("course/results/results.json")).unwrap())
        .expect("right", "optimal", "");
}

#[test]
fn lint_warns_of_a_hole_and_fixes_the_form() {
    let course = Course::with_maze(&WALLED.replace("#.#.#.#", "..#.#.#").replace('\n', "\r\n"));
    course.run("lint mazes --fix").exits(0).says("has a hole at (2, 0)");
    assert_eq!(course.read("mazes/m.txt"), WALLED.replace("#.#.#.#", "..#.#.#"));
    course.write("mazes/m.txt", "S#E\n").run("lint mazes").exits(0).says("there is no path");
}

#[test]
fn gen_makes_each_shape() {
    let course = Course::new();
    let spare_links = |shape: &str| {
        let maze =
            course.run(&format!("gen grid --size 15x25 --shape {shape} --seed 3")).exits(0).out;
        course.write("m.txt", &maze).run("lint m.txt").exits(0).says("0 errors, 0 warnings");
        let open: Vec<bool> = maze.bytes().map(|cell| !b"#\n".contains(&cell)).collect();
        assert_eq!(open.len(), 15 * 26);
        let links = (0..open.len() - 26)
            .filter(|at| open[*at])
            .map(|at| usize::from(open[at + 1]) + usize::from(open[at + 26]));
        links.sum::<usize>() + 1 - open.iter().filter(|is_open| **is_open).count()
    };
    // A perfect maze is a tree, and rooms have a loop round every inner corner.
    let [perfect, loops, rooms] = ["perfect", "loops", "rooms"].map(spare_links);
    assert!(perfect == 0 && loops > 0 && rooms > 4 * loops, "{perfect} {loops} {rooms}");
    course.shell("mazejudge gen grid --unsolvable -o m.txt; mazejudge solve m.txt").says("No path");
}

#[test]
fn a_pacman_layout_is_a_maze_file() {
    let course = Course::new();
    course
        .write("mazes/tiny.lay", "%%%%\n%P.%\n%%%%\n")
        .run("run")
        .exits(0)
        .says("from `P` to `.`");
}

#[test]
fn keys_that_make_no_sense_are_refused() {
    let course = Course::with_maze(WALLED);
    for (keys, message) in [
        ("walls = '#.'\nopen = '.'", "one meaning"),
        ("moves = 6", "write 4, 8"),
        ("diagonal_cost = 1.41", "sqrt2"),
        ("costs = { ab = 2 }", "single characters"),
        ("wals = '#'", "walls"),
    ] {
        course.write("config.toml", format!("[grid]\n{keys}"));
        course.run("solve mazes/m.txt").exits(2).says(message);
    }
}
