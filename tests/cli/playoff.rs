//! Settling a shared prize, and the mazes that are made for that.

use serde_json::{Value, json};

use crate::needs;
use crate::support::browser::Browser;
use crate::support::*;

const LINEAR: &str = include_str!("../programs/prison.c");

fn stored(course: &Course) -> Results {
    Results(serde_json::from_str(&course.read("results/results.json")).unwrap())
}

fn winners(results: &Results) -> Vec<&str> {
    results.names().into_iter().filter(|name| results.standing(name)["prize"] == true).collect()
}

fn playoff(course: &Course, flags: &str) -> Value {
    course.run(&format!("playoff --format json {flags}")).exits(0).json()
}

#[test]
fn a_linear_program_beats_a_quadratic_one_and_keeps_the_prize_through_a_regrade() {
    needs!("gcc", "chromium");
    let course = Course::with_maze(PRISON);
    course
        .write("submissions/linear.c", LINEAR)
        .write("submissions/quadratic.c", format!("#define QUADRATIC\n{LINEAR}"));
    course
        .write("submissions/answers/m.out", "0 3 4 6 3")
        .run("run --time-limit 500ms")
        .says("`mazejudge playoff` can settle it");
    assert_eq!(winners(&stored(&course)), ["answers", "linear", "quadratic"]);
    let played = playoff(&course, "--budget 10m");
    let last = played["rounds"].as_array().unwrap().last().unwrap();
    assert!(
        played["winners"] == json!(["linear"]) && last["results"][1]["verdict"] == "timeout",
        "{played:#}"
    );
    for results in [stored(&course), course.judge(""), course.judge("--only quadratic")] {
        assert_eq!(winners(&results), ["linear"]);
        assert_eq!(
            ["linear", "quadratic", "answers"]
                .map(|name| results.grade(name)["points"].as_f64().unwrap()),
            [125.0, 120.0, 120.0]
        );
        assert_eq!(results.standing("quadratic")["rank"], 1);
    }
    course.run("explain quadratic").says("out on a maze of").says("with timeout");
    assert!(!course.read("results/feedback/quadratic.html").contains("linear<"));
    let mut browser = Browser::new();
    browser.open(&course.path("results/report.html"));
    assert_eq!(browser.texts(".playoff .chart .name"), ["★ linear", "quadratic"]);
    assert_eq!(browser.texts(".prize"), ["★ Prize, by a playoff: linear"]);

    course.write("submissions/quadratic.c", format!("// mended\n{LINEAR}"));
    course
        .run("playoff")
        .exits(2)
        .says("the program of quadratic is not where it was, or has changed");
    course.run("run").says("The playoff is out of date");
    assert_eq!(winners(&stored(&course)), ["answers", "linear", "quadratic"]);
}

#[test]
fn two_copies_of_a_program_share_the_prize_every_time() {
    needs!("gcc");
    let course = Course::with_maze(PRISON);
    let slow = format!("#define QUADRATIC\n{LINEAR}");
    course
        .write("submissions/one.c", &slow)
        .write("submissions/other.c", format!("// a copy\n{slow}"))
        .judge("");
    // Some trials end with the budget, and some where the time limit is only just passed or kept.
    for (seed, flags) in [
        "--budget 1ms",
        "--budget 1s",
        "--time-limit 30ms",
        "--time-limit 60ms",
        "--time-limit 120ms",
    ]
    .iter()
    .enumerate()
    {
        let played = playoff(&course, &format!("--seed {seed} {flags}"));
        assert!(
            played["winners"] == json!(["one", "other"]) && has(&played["reason"], "noise"),
            "{played:#}"
        );
    }
    course.run("export markdown").says("Prize, shared after a playoff: one, other");
}

#[test]
fn when_the_budget_ends_the_times_decide() {
    needs!("gcc");
    let course = Course::with_maze(PRISON);
    let dawdling = LINEAR.replace(
        "char name[256];",
        "char name[256];\nfor (volatile long i = 0; i < 200000000; i++) {}",
    );
    course
        .write("submissions/dawdles.c", dawdling)
        .write("submissions/quick.c", LINEAR)
        .judge("--time-limit 10s");
    course
        .run("playoff --budget 1ms")
        .exits(0)
        .says("quick: won: it took clearly the least CPU time")
        .says("Prize, by a playoff: quick");
}

#[test]
fn a_wrong_path_on_a_fresh_maze_is_out_in_every_game() {
    needs!("python3");
    let grid = |faults: &str| include_str!("../programs/grid.py").replace("FAULTS = []", faults);
    for (maze, right, wrong) in [
        (TINY, solver("hare", &[], 1), solver("hare", &["ignores-waits"], 1)),
        ("####\n#SE#\n####\n", grid("FAULTS = []"), grid("FAULTS = ['right-down-only']")),
    ] {
        let course = Course::with_maze(maze);
        course
            .write("handed/right.py", right)
            .write("handed/wrong.py", wrong)
            .judge("--submissions handed");
        assert_eq!(playoff(&course, "")["winners"], json!(["right"]));
    }
}

#[test]
fn a_prize_that_is_not_shared_stays_as_it_is() {
    let course = Course::with_maze(TINY);
    course.write("submissions/a/m.out", TINY_ANSWER).judge("");
    let played = playoff(&course, "");
    assert_eq!((&played["winners"], &played["rounds"]), (&json!(["a"]), &json!([])));
    course.write("submissions/b/m.out", TINY_ANSWER).judge("");
    course.run("playoff").exits(0).says("no program shares the prize");
}

#[test]
fn programs_only_keeps_answer_files_from_marks_and_the_prize() {
    needs!("python3");
    let course = Course::with_maze(PRISON);
    course
        .write("submissions/answers/m.out", "0 3 4 6 3")
        .write("submissions/long.py", solver("prison", &["first-path"], 0));
    assert_eq!(winners(&course.judge("")), ["answers"]);
    course
        .write("config.toml", "programs_only = true")
        .run("explain answers")
        .says("Grade: 0.00")
        .says("Only programs earn marks");
    assert_eq!(winners(&course.judge("")), ["long"]);
}

#[test]
fn a_deep_mazes_path_grows_with_its_size_and_a_first_path_misses_it() {
    let course = Course::new();
    for (recipe, sizes, growth) in [
        ("prison", [2000, 32_000], 12),
        ("hare", [20, 80], 3),
        ("hare --rules four-way", [30, 120], 5),
        ("grid", [31, 121], 5),
    ] {
        let [small, large] = sizes.map(|size| {
            course
                .shell(&format!(
                    "rm -rf mazes; for seed in 1 2 3 4 5; do mazejudge gen \
                {recipe} --deep --size {size} --seed $seed -o mazes/$seed.txt; done"
                ))
                .exits(0);
            let results = Results(
                course
                    .run(
                        "run --strategies dijkstra,random-backtrack \
                --format json",
                    )
                    .exits(0)
                    .json(),
            );
            assert!(results.verdicts("random-backtrack").contains(&"longer"), "{recipe}");
            results.standing("dijkstra")["total_length"].as_u64().unwrap()
        });
        assert!(large > growth * small, "{recipe}: {small} and {large}");
        let warnings = course.run("lint mazes --format json").exits(0).json();
        assert!(warnings["warnings"] == 0 || recipe == "hare", "{warnings:#}");
    }
}
