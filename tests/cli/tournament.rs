//! `run`: tables, ranks and the prize.

use mazejudge::{Effort, Found, Maze, Strategy, Tournament};

use crate::needs;
use crate::support::*;

#[test]
fn the_shipped_examples_get_their_verdicts() {
    needs!("javac", "python3", "gcc");
    let course = Course::new();
    course.run("init .").exits(0);
    let ran =
        course.run("").exits(0).says("Prize, shared: example-answers-right, example-dijkstra");
    assert!(
        ran.out.lines().all(|line| line.chars().count() <= 80)
            && !ran.out.contains('\x1B')
            && ran.err.is_empty(),
        "{ran:?}"
    );
    let results = Results(serde_json::from_str(&course.read("results/results.json")).unwrap());
    for right in [
        "example-dijkstra",
        "example-breadth-first",
        "example-answers-right",
        "dijkstra",
        "a-star",
        "bidirectional",
        "recursive",
    ] {
        assert!(results.verdicts(right).iter().all(|verdict| *verdict == "optimal"), "{right}");
    }
    for (wrong, mistake) in [
        ("forced-ladders", "forced-ladders"),
        ("ignores-dead-ends", "ignores-dead-ends"),
        ("first-path", "first-path"),
        ("stops-at-minus-one", "stops-at-unused-door"),
    ] {
        assert_eq!(
            results.standing(&format!("example-{wrong}"))["mistakes"],
            serde_json::json!([mistake])
        );
    }
    let wrong: std::collections::BTreeSet<&str> =
        results.verdicts("example-answers-wrong").into_iter().collect();
    assert_eq!(
        Vec::from_iter(wrong),
        ["gave-up", "illegal", "longer", "missing", "unreadable", "wrong-length"]
    );
    course.run("audit").exits(0);
}

#[test]
fn with_no_toolchain_the_run_goes_on_and_is_provisional() {
    let course = Course::new();
    course.run("init .").exits(0);
    Ran::of(course.command("").env("PATH", ""), b"")
        .exits(0)
        .says("Provisional: judge-error")
        .says("Prize (provisional): example-answers-right");
}

#[test]
fn ranks_are_shared_and_the_prize_goes_to_submissions() {
    let course = Course::with_maze(TABLE_1);
    course
        .write("submissions/a.txt", LONGER)
        .write("submissions/b/whatever.txt", LONGER)
        .write("submissions/c.txt", "no path")
        .write("submissions/bfs.out", "?");
    let results = Results(
        course
            .run("run --strategies dijkstra,a-star,bfs --format json")
            .exits(0)
            .says("two entrants are named bfs")
            .json(),
    );
    let row = |name| {
        (results.standing(name)["rank"].as_u64().unwrap(), results.standing(name)["prize"] == true)
    };
    assert_eq!(
        ["dijkstra", "a-star", "a", "b", "c", "bfs (submission)"].map(row),
        [(1, false), (1, false), (4, true), (4, true), (6, false), (6, false)]
    );
    assert_eq!(
        results.0,
        serde_json::from_str::<serde_json::Value>(&course.read("results/results.json")).unwrap()
    );
    std::fs::remove_dir_all(course.path("submissions")).unwrap();
    course.run("run --strategies dijkstra,dfs").exits(0).says("Prize: dijkstra");
}

#[test]
fn mazes_without_a_path_count_only_when_asked_and_only_for_solvers() {
    let course = Course::with_maze(TINY);
    course
        .write("mazes/shut.txt", "S\tDE\tT")
        .write("submissions/both/m.out", TINY_ANSWER)
        .write("submissions/both/shut.out", "no path");
    course.write("submissions/lazy/m.out", "no path").write("submissions/lazy/shut.out", "no path");
    let solved = |results: Results| {
        ["both", "lazy"].map(|name| results.standing(name)["solved"].as_u64().unwrap())
    };
    assert_eq!(solved(course.judge("")), [1, 0]);
    course.run("explain both").says("shut.txt (no path; not counted)");
    assert!(course.read("results/feedback/both.html").contains("not counted"));
    assert_eq!(solved(course.write("config.toml", "count_unsolvable = true").judge("")), [2, 0]);
    assert!(!course.read("results/feedback/both.html").contains("not counted"));
}

#[test]
fn a_seed_gives_the_same_results_with_any_number_of_jobs() {
    let course = Course::new();
    course.run("init .").exits(0);
    std::fs::create_dir(course.path("nobody")).unwrap();
    let run = |more: &str| {
        timeless(
            course
                .run(&format!(
                    "run --submissions nobody --no-cache --step-budget 50000 --format json {more}"
                ))
                .exits(0)
                .json(),
        )
    };
    assert_eq!(run("--jobs 1"), run("--jobs 5"));
    assert_ne!(run("--seed 1")["standings"], run("--seed 2")["standings"]);
}

#[test]
fn broken_mazes_stop_the_run_unless_it_keeps_going() {
    let course = Course::with_maze(TINY);
    course.write("mazes/a.txt", "S\tQ\tT").write("mazes/b.txt", "3\n0");
    course.run("run").exits(2).says("a.txt:1:3").says("b.txt:2:1").says("--keep-going");
    assert!(!course.path("results/results.json").exists());
    course.run("run --keep-going").exits(0).says("Left out as broken: a.txt, b.txt");
    course.write("file", "").run("run --out file/out").exits(2).says("file/out");
    course.run("run --strategies dijksta").exits(2).says("did you mean `dijkstra`");
}

#[test]
fn long_corridors_overflow_no_stack_and_budgets_hold() {
    let course = Course::with_maze(&format!("S\t{}T", "N\t".repeat(300_000)));
    let results = Results(course.run("run --format json").exits(0).json());
    results.expect_all_optimal(9);
    assert!(
        course.read("results/results.json").len() < 30_000,
        "only a part of a huge maze is stored"
    );
    let results = Results(course.run("run --step-budget 1000 --format json").exits(0).json());
    results.names().iter().for_each(|name| results.expect(name, "gave-up", "budget of 1000 steps"));
}

#[test]
fn tables_fit_eighty_columns_and_colour_can_be_refused() {
    let course = Course::with_maze(TINY);
    course.write(&format!("submissions/{}.txt", "迷路-wide-name".repeat(9)), TINY_ANSWER);
    let out = course.run("run").exits(0).out;
    assert!(out.lines().all(|line| unicode_width::UnicodeWidthStr::width(line) <= 80), "{out}");
    assert!(
        Ran::of(course.command("run").env("CLICOLOR_FORCE", "1").env_remove("NO_COLOR"), b"")
            .out
            .contains('\x1B')
    );
    assert!(
        !Ran::of(course.command("run").env("CLICOLOR_FORCE", "1").env("NO_COLOR", "1"), b"")
            .out
            .contains('\x1B')
    );
}

struct Own(&'static str, fn(&Maze) -> Found);

impl Strategy for Own {
    fn name(&self) -> &str {
        self.0
    }

    fn solve(&self, maze: &Maze, _: &mut Effort) -> Found {
        self.1(maze)
    }
}

#[test]
fn own_strategies_are_judged_like_anyone_and_may_panic() {
    let course = Course::with_maze("S\tN\tT");
    let [config, _] = ["config.toml", "mazes"].map(|name| course.path(name).display().to_string());
    course.write("config.toml", "strategies = ['walks', 'panics', 'leaps', 'strays']");
    let tournament = Tournament::new()
        .enter(Own("walks", |_| Ok(Some(vec![0, 1, 2]))))
        .enter(Own("panics", |_| panic!("on purpose")))
        .enter(Own("leaps", |maze| Ok(Some(vec![maze.start(), maze.target()]))))
        .enter(Own("strays", |_| Ok(Some(vec![0, u32::MAX]))));
    assert_eq!(tournament.run_with(["run", "--config", &config]), std::process::ExitCode::SUCCESS);
    let results = Results(serde_json::from_str(&course.read("results/results.json")).unwrap());
    results.expect("walks", "optimal", "");
    results.expect("panics", "crashed", "on purpose");
    results.expect("leaps", "illegal", "no ladder");
    results.expect("strays", "illegal", "outside");
}
