//! Answers through the commands. The forms themselves are tested beside their readers.

use crate::support::*;

#[test]
fn exit_codes_and_folders() {
    let course = Course::new();
    course
        .write("mazes/a/one.txt", TABLE_1)
        .write("mazes/two.txt", TINY)
        .write("mine/one.out", LONGER);
    course.run("check mazes/a/one.txt mine/one.out").exits(0).says("longer").says("rules: classic");
    course.run("check mazes/a/one.txt mine/one.out --require-optimal").exits(1);
    course.run("check mazes/a/one.txt absent.out").exits(1).says("missing");
    course.run("check absent.txt mine/one.out").exits(2).says("absent.txt");
    course.run("check mazes mine").exits(1).says("1 of 2 solved");
    course.write("mine/two.txt", TINY_ANSWER).run("check mazes mine").exits(0);
    Ran::of(&mut course.command("check mazes/two.txt -"), TINY_ANSWER.as_bytes()).exits(0);
}

#[test]
fn config_settles_what_a_prison_answer_may_be() {
    let course = Course::new();
    course.write("config.toml", "[prison]\nnumbers_only = false\nlength_counts = 'cells'");
    assert_eq!(course.check(PRISON, "Path: 0->3->4->6, length 4", "")["verdict"], "optimal");
    assert_eq!(course.check(PRISON, "0 3 4 6 3", "")["verdict"], "wrong-length");
    course.run("solve maze.txt -o answer.txt").exits(0);
    assert_eq!(course.read("answer.txt"), "0\n3\n4\n6\n4\n");
}

#[test]
fn a_length_that_overflowed_leaves_the_path_to_be_judged() {
    let course = Course::with_maze("S\tN\nN\tDE\nN\tT\n");
    let answer = "length -2147483647\n(0,0) (0,1) (1,1)";
    let results = course.write("submissions/a/m.txt", answer).judge("");
    results.expect("a", "illegal", "dead end");
    assert_eq!(results.standing("a")["mistakes"], serde_json::json!(["overflow"]));
}

#[test]
fn an_illegal_step_is_drawn() {
    let course = Course::with_maze(super::grid::WALLED);
    course.write("submissions/a/m.out", "EEEE").judge("");
    course.run("explain a m").exits(0).says("[S][.][.]>#<~E~###");
}

#[test]
fn flags_of_check_set_the_rules() {
    let course = Course::new();
    let one_way = "2 0 -1 -1 -1 -1 1 0 -1 -1 -1";
    assert_eq!(course.check(one_way, "0 1 1", "--two-way")["verdict"], "optimal");
    let back = course.check(TABLE_1, "(0,0) (0,1) (0,0)", "--rules classic");
    assert!(has(&back["message"], "the classic rules allow no move left"));
}

#[test]
fn directions_that_may_mean_a_ladder_hold_the_grade() {
    let course = Course::with_maze(TABLE_1);
    course.write("mazes/plain.txt", "S\tN\tN\nN\tN\tT\n");
    course.write("submissions/a/plain.out", "right right down");
    let results = course.write("submissions/a/m.out", "right right right down down down").judge("");
    assert_eq!(results.verdicts("a"), ["unreadable", "optimal"]);
    results.expect_held("a", Some("another form"));
}
