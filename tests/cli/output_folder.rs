//! Nothing but our own files is replaced, no student is lost, and no page is left stale.

use crate::identity::WRONG;
use crate::needs;
use crate::support::*;

fn class() -> Course {
    let course = Course::with_maze(TINY);
    course
        .write("submissions/one_101_9001_m.out", TINY_ANSWER)
        .write("submissions/two_LATE_102_9002_m.out", WRONG);
    course
}

#[test]
fn other_peoples_files_in_the_output_folder_are_kept() {
    let course = class();
    let files = [
        "cache/notes.txt",
        "report.html",
        "results.json",
        "feedback/one.html",
        "feedback/x.html",
        "leaderboard.html",
    ];
    files.iter().for_each(|name| _ = course.write(name, "theirs"));
    course.run("run --out .").exits(0).says("is kept as");
    course.run("run --out . --no-cache").exits(0);
    for kept in [
        "cache/notes.txt",
        "report.html.orig",
        "previous/results.json",
        "feedback/one.html.orig",
        "feedback/x.html",
        "leaderboard.html",
    ] {
        assert_eq!(course.read(kept), "theirs");
    }
}

#[test]
fn an_output_folder_is_never_an_entrant() {
    needs!("python3");
    let course = Course::with_maze(TINY);
    course.write("class/one.py", python_program("")).write("class/two/m.out", TINY_ANSWER);
    for out in ["results", "results", "other", "two/out", ".", "."] {
        let ran = course.shell(&format!(
            "cd class; mazejudge run ../mazes --submissions . --strategies none --format json \
             --out {out}"
        ));
        Results(ran.exits(0).json()).expect_all_optimal(2);
    }
}

#[test]
fn results_that_would_lose_students_are_kept() {
    let course = class();
    course.write("lone/three.txt", TINY_ANSWER).judge("");
    let before = course.read("results/results.json");
    course.run("run --submissions lone").says("drops 2 students").says("kept in results/previous");
    course.run("run").says("drops 1 student").says("previous-2");
    assert_eq!(course.read("results/previous/results.json"), before);
    course.run("export canvas --from results/previous").says("one,101");
    assert!(!course.run("run").err.contains("drops"));
}

#[test]
fn only_judges_one_entrant_and_keeps_the_rest() {
    let course = class();
    course.write("config.toml", "[points]\nlate_penalty = 10").judge("");
    course.write("mended/two/m.out", TINY_ANSWER).write("submissions/one_101_9001_m.out", WRONG);
    course
        .run("run --submissions mended --only two")
        .exits(0)
        .says("1 grade changed since the stored run: two from 0.00 to 90.00");
    let results = course
        .write("late/three_103_9003_m.out", TINY_ANSWER)
        .judge("--submissions late --only 103");
    assert_eq!(
        ["one", "three", "two"].map(|name| results.grade(name)["points"].as_f64()),
        [100.0, 100.0, 90.0].map(Some)
    );
    assert_eq!(
        (results.verdicts("bfs"), &results.entrant("two")["student"]["id"]),
        (vec![], &"102".into())
    );
    assert_eq!(course.list("results/feedback"), ["one.html", "three.html", "two.html"]);
    course
        .run("run --only one --time-limit 9s")
        .says("other limits")
        .says("one from 100.00 to 0.00");
    course.run("run --only onr").exits(2).says("did you mean `one`?");
    course
        .write("mazes/m.txt", "S\tT\nN\tN")
        .run("run --only one")
        .exits(2)
        .says("other mazes: m.txt");
}

#[test]
fn a_regrade_names_the_changes_and_renews_the_pages() {
    let course = class();
    course.judge("");
    course
        .write("config.toml", "[points]\ntotal = 37")
        .run("export canvas")
        .says("one from 100.00 to 37.00");
    for page in ["results/feedback/one.html", "results/report.html"] {
        assert!(course.read(page).contains("37.00 out of 37"), "{page}");
    }
    course.write("config.toml", "").run("export csv --from results/results.json").exits(0);
    assert!(course.read("results/feedback/one.html").contains("100.00 out of 100"));
}

#[test]
fn a_key_that_is_removed_stops_counting() {
    let course = class();
    course.write("submissions/two_LATE_102_9002_m.out", TINY_ANSWER);
    for out in ["results", "elsewhere"] {
        let points = "[points]\nlate_penalty = 10\n";
        course
            .write(
                "config.toml",
                format!(
                    "{points}[entrants.one]\nlate = true\n[entrants.two]\nlate = false\ngrade = 1"
                ),
            )
            .judge(&format!("--out {out}"));
        course
            .write("config.toml", points)
            .run(&format!("export canvas --from {out}"))
            .says("one,101,,,,100.00 two,102,,,,90.00");
    }
}

#[test]
fn an_old_leaderboard_is_removed() {
    let course = class();
    course.run("run --anonymous").exits(0);
    assert!(course.path("results/leaderboard.html").exists());
    course.run("run").says("Removed results/leaderboard.html");
    assert!(!course.path("results/leaderboard.html").exists());
}
