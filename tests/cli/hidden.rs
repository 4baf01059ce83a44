//! What is hidden reaches no student.

use crate::needs;
use crate::support::*;

fn hiding(pattern: &str) -> String {
    format!("[[group]]\nmazes = '{pattern}'\nhidden = true\n")
}

#[test]
fn a_mistyped_pattern_stops_all_that_is_for_students() {
    let course = Course::with_maze(TINY);
    course.write("mazes/secret/s.txt", TABLE_1).write("submissions/one/s.out", LONGER).judge("");
    course.write("config.toml", hiding("secert"));
    for command in
        ["export feedback", "export gradescope", "explain one --for-student", "init gradescope"]
    {
        course.run(command).exits(2).says("\"secert\" matches no maze");
    }
    for flags in ["", "--game hare", "mazes/secret"] {
        course.run(&format!("run {flags}")).exits(0).says("\"secert\" matches no maze");
        assert_eq!(course.list("results/feedback"), [""; 0]);
    }
    course.judge("");
    course.write("config.toml", hiding("secret")).run("export feedback").exits(0);
    assert!(course.read("results/feedback/one.html").contains("a hidden maze"));
}

#[test]
fn another_games_pattern_is_no_slip() {
    let course = Course::with_maze(TINY);
    course
        .write("mazes/prison/p.txt", PRISON)
        .write("config.toml", hiding("prison"))
        .write("submissions/one.txt", TINY_ANSWER);
    assert!(!course.run("run --game hare").exits(0).err.contains("matches no maze"));
    course.run("export gradescope").exits(0);
}

#[test]
fn gradescope_tells_nothing_of_hidden_results() {
    needs!("python3");
    let course = Course::with_maze(TINY);
    course
        .write("submissions/one.py", solver("hare", &["right-down-only"], 0))
        .write("config.toml", hiding("secret"));
    course.run("gen hare --cover --rules four-way -o mazes/secret").exits(0);
    assert!(has(&course.judge("").entrant("one")["mistakes"], "right-down-only"));
    let results = course.run("export gradescope").json();
    assert!(!has(&results["output"], "mistake"), "{results:#}");
    assert_eq!([0, 1].map(|column| results["leaderboard"][column]["value"].as_u64()), [Some(1); 2]);
    course.run("gen hare --cover --rules four-way -o mazes/open").exits(0);
    course.judge("");
    assert!(has(&course.run("export gradescope").json()["output"], "right-down-only"));
}

#[test]
fn a_random_seed_is_told_and_a_small_one_is_warned_of() {
    let course = Course::new();
    let [first, second] = [0; 2].map(|_| course.run("gen hare --seed random").exits(0));
    assert_ne!(first.out, second.out);
    let seed: String = first.err.chars().filter(char::is_ascii_digit).collect();
    assert_eq!(course.run(&format!("gen hare --seed {seed}")).out, first.out);
    course
        .run("gen hare --seed 2027 -o mazes/hidden/m.txt")
        .exits(0)
        .says("can guess the seed 2027");
}
