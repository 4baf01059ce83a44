//! Tours, keys, thin walls and edge lists, each from a cover set to a shrunken maze.

use serde_json::json;

use crate::needs;
use crate::support::*;

fn program(kind: &str, fault: &str) -> String {
    include_str!("../../programs/tours_and_graphs.py")
        .replace("KIND = \"tour\"", &format!("KIND = {kind:?}"))
        .replace("FAULT = \"\"", &format!("FAULT = {fault:?}"))
}

fn works_everywhere(kind: &str, maze: &str, config: &str, mistakes: &[&str]) {
    needs!("python3");
    let course = Course::with_maze(maze);
    let game = if kind == "graph" { "graph" } else { "grid" };
    course.write("config.toml", config);
    course.run(&format!("gen {game} --cover -o mazes/cover")).exits(0);
    course.shell("mazejudge audit && mazejudge lint mazes").exits(0).says("0 errors");
    course.shell("mazejudge solve mazes/m.txt >a.out; mazejudge check mazes/m.txt a.out").exits(0);

    course.write("submissions/right.py", program(kind, ""));
    for mistake in mistakes {
        course.write(&format!("submissions/{mistake}.py"), program(kind, mistake));
    }
    let results = course.judge("--time-limit 10s");
    assert_eq!(results.grade("right")["points"], 100.0);
    for mistake in mistakes {
        assert_eq!(results.standing(mistake)["mistakes"], json!([mistake]));
    }

    let hunt = format!("hunt submissions/{}.py --budget 120s -o found.txt", mistakes[0]);
    let found = course.run(&format!("{hunt} --format json")).exits(1).json();
    assert_eq!(found["mistakes"], json!([mistakes[0]]), "{found:#}");
    assert!(course.read("found.txt").len() < 60, "{}", course.read("found.txt"));
}

#[test]
fn a_tour_of_all_targets() {
    let maze = "#########\n#E..S.E.#\n#.#####.#\n#......E#\n#########\n";
    let mistakes = ["stops-at-first-target", "nearest-target-first"];
    works_everywhere("tour", maze, "[grid]\ntargets = 'all'", &mistakes);
}

#[test]
fn keys_and_doors() {
    let maze = "########\n#a.S.AE#\n#.##.###\n#....###\n########\n";
    let mistakes = ["never-returns", "ignores-doors", "doors-are-walls"];
    works_everywhere("keys", maze, "[grid]\nkeys = { a = 'A' }", &mistakes);
}

#[test]
fn two_mistakes_that_the_courses_mazes_do_not_tell_apart_are_told_apart_by_a_new_one() {
    needs!("python3");
    let course = Course::with_maze("########\n#a.S.AE#\n########\n");
    course.write("mazes/open.txt", "#####\n#S.E#\n#####\n");
    course.write("config.toml", "[grid]\nkeys = { a = 'A' }");
    let mistakes = ["never-returns", "doors-are-walls"];
    for mistake in mistakes {
        course.write(&format!("submissions/{mistake}.py"), program("keys", mistake));
    }
    let results = course.judge("");
    for mistake in mistakes {
        assert_eq!(results.standing(mistake)["mistakes"], json!([mistake]));
    }
}

#[test]
fn thin_walls() {
    let maze = "+--+--+--+\n|S    |  |\n+--+  +  +\n|      E |\n+--+--+--+\n";
    works_everywhere("rooms", maze, "[grid]\nlayout = 'lines'", &["walks-through-walls"]);
}

#[test]
fn a_course_with_thin_walls_may_have_a_maze_of_characters() {
    let course = Course::with_maze("#####\n#S.E#\n#####\n");
    course.write("config.toml", "[grid]\nlayout = 'lines'").write("submissions/a/m.out", "RR");
    course.judge("").expect("a", "optimal", "");
}

#[test]
fn a_directed_edge_list() {
    let maze = "0 1 7\n0 2 2\n2 1 3\n1 3 1\n";
    let config = "game = 'graph'\n[graph]\ndirected = true";
    works_everywhere("graph", maze, config, &["ignores-weights", "ignores-direction"]);
}

#[test]
fn init_keeps_how_a_graph_was_read() {
    let course = Course::with_maze("A B 7\nA C 2\nC B 3\n");
    course.write("config.toml", "game = 'graph'\n[graph]\nstart = 'A'\ntarget = 'B'");
    course.run("init new --like mazes/m.txt").exits(0);
    course.shell("cd new && mazejudge solve mazes/m.txt").exits(0).says("A -> C -> B");
}

#[test]
fn check_reads_one_short_edge_list_by_the_configs_game() {
    let course = Course::new();
    course.write("config.toml", "game = 'graph'");
    assert_eq!(course.check("0 1 4\n1 2 5\n", "0 1 2", "")["verdict"], "optimal");
}

#[test]
fn a_cover_set_is_made_where_the_keys_are_the_targets() {
    let course = Course::with_maze("#########\n#b.A.@.a#\n#########\n");
    let keys = "keys = { a = 'A', b = 'B' }\nstart = '@'\ntarget = 'ab'\ntargets = 'all'";
    course.write("config.toml", format!("[grid]\n{keys}"));
    course.shell("mazejudge gen grid --cover -o mazes/cover && mazejudge audit").exits(0);
}
