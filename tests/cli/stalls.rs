//! No student stalls the run: loops, slow sources, huge answers, and a cache that only grows.

use crate::needs;
use crate::support::*;

fn course() -> Course {
    let course = Course::new();
    for size in 1..=8 {
        course.write(&format!("mazes/{}.txt", 9 - size), format!("S\tT{}\n", "\tN".repeat(size)));
    }
    course.write("config.toml", "limits.time = '100ms'");
    course
}

fn not_run(results: &Results, entrant: &str) -> Vec<String> {
    let own =
        results.0["results"].as_array().unwrap().iter().filter(|one| one["entrant"] == entrant);
    own.filter(|one| has(&one["message"], "not run"))
        .map(|one| one["maze"].as_str().unwrap().to_owned())
        .collect()
}

#[test]
fn a_program_that_stalls_on_its_five_smallest_mazes_is_held_and_not_run_on_the_rest() {
    needs!("gcc");
    let course = course();
    let by_size = "FILE *f = fopen(\"maze.txt\", \"r\"); fseek(f, 0, SEEK_END); if (ftell(f) != \
        14) for (;;);";
    course
        .write("submissions/loops.c", c_program("for (;;);"))
        .write("submissions/solves-one.c", c_program(by_size));
    for flags in ["--jobs 1 --no-cache", "--jobs 4"] {
        let results = course.judge(flags);
        assert_eq!(
            (results.verdicts("loops"), not_run(&results, "loops")),
            (vec!["timeout"; 8], ["1.txt", "2.txt", "3.txt"].map(String::from).into())
        );
        results.expect_held("loops", Some("five smallest"));
        assert!(
            not_run(&results, "solves-one").is_empty()
                && results.verdicts("solves-one").contains(&"optimal")
        );
        assert!(!has(&results.0, "run again with nothing beside it"));
    }
    let results = course.judge("--exhaustive");
    assert_eq!(
        (results.verdicts("loops"), not_run(&results, "loops").len()),
        (vec!["timeout"; 8], 0)
    );
    assert!(!has(&results.0, "five smallest"));
}

#[test]
fn ten_thousand_lines_of_comment_are_parsed_within_the_budget() {
    needs!("python3");
    let course = Course::with_maze(TINY);
    let comments = "    # a line that says little\n".repeat(10_000);
    let body = format!("def long():\n    x = 1\n{comments}{}", "    x += 1\n".repeat(30));
    course.write("submissions/wordy.py", python_program(&body));
    // These lines cannot be passed over, since any of them might end a string.
    course.write(
        "submissions/slow.py",
        python_program(&body.replace("little\n", "\"\"\"\n").repeat(3)),
    );
    let results = course.judge("");
    results.expect_all_optimal(2);
    assert!(
        has(results.entrant("wordy"), "`long` has 31 lines")
            && !has(results.entrant("wordy"), "too slow")
    );
    assert!(
        has(results.entrant("slow"), "too slow to parse")
            && !has(results.entrant("slow"), "no comments")
    );
}

#[test]
fn an_oversized_answer_is_refused_unread() {
    let course = Course::with_maze(TINY);
    course.shell("mkdir -p submissions/huge; truncate -s 3G submissions/huge/m.out").exits(0);
    // There is less memory than the limit of an answer.
    let ran =
        course.shell("ulimit -d 700000; mazejudge run --strategies none --jobs 1 --format json");
    Results(ran.exits(0).json()).expect("huge", "output-limit", "larger than the limit");
}

#[test]
fn the_cache_drops_what_no_input_reaches_and_keeps_the_rest() {
    needs!("gcc");
    let course = course();
    let stored = || {
        (
            course.read("results/cache/journal.log").lines().count(),
            course.list("results/cache/builds").len(),
        )
    };
    course
        .write("submissions/a.c", c_program(""))
        .write("submissions/b.c", c_program("int b;"))
        .judge("");
    let first = stored();
    course.write("submissions/b.c", c_program("fputs(\"changed\", stderr);")).judge("--only b");
    assert!(stored().0 > first.0 && stored().1 > first.1);
    let whole = course.judge("");
    assert_eq!(stored(), first);
    assert_eq!(course.judge("").0["results"], whole.0["results"]);
    course.shell("rm mazes/1.txt").exits(0);
    course.judge("");
    assert_eq!(stored(), (first.0 - 2, first.1));
}
