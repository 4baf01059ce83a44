//! Nothing is done twice, and nothing stale is reused. Each program prints a stamp of its run.

use crate::needs;
use crate::support::*;

fn stamped(more: &str) -> String {
    c_program(&format!(
        "struct timespec now; clock_gettime(CLOCK_REALTIME, &now); fprintf(stderr, \"%ld.%ld\", \
         now.tv_sec, now.tv_nsec); {more}"
    ))
}

fn stamps(results: &Results) -> Vec<String> {
    results.0["results"]
        .as_array()
        .unwrap()
        .iter()
        .map(|result| result["errors"].to_string())
        .collect()
}

fn runs_anew(before: &Results, after: &Results) -> usize {
    stamps(after).iter().filter(|stamp| !stamps(before).contains(stamp)).count()
}

fn course() -> Course {
    let course = Course::with_maze(TINY);
    course
        .write("mazes/n.txt", "S\tT\nN\tN")
        .write("submissions/a.c", stamped(""))
        .write("submissions/b.c", stamped("usleep(1)"));
    course
}

#[test]
fn only_what_changed_is_run_again() {
    needs!("gcc");
    let course = course();
    let first = course.judge("");
    assert_eq!(course.judge("").0, first.0);
    let late = course.write("submissions/late.c", stamped("usleep(2)")).judge("");
    assert_eq!(runs_anew(&first, &late), 2);
    let edited = course.write("mazes/n.txt", "S\tT\nN\tW1").judge("");
    assert_eq!(runs_anew(&late, &edited), 3);
    assert_eq!(
        runs_anew(&edited, &course.write("config.toml", "[points]\ntotal = 10").judge("")),
        0
    );
    for change in ["--time-limit 3s", "--rules four-way", "--no-cache", "--no-sandbox"] {
        assert_eq!(runs_anew(&edited, &course.judge(change)), 6, "{change}");
    }
}

#[test]
fn a_changed_toolchain_builds_again() {
    needs!("gcc");
    let course = course();
    let judge = |wrapper: &str| {
        course.write(
            "own/gcc",
            format!("#!/bin/sh\nexec {} {wrapper} \"$@\"", on_path("gcc").unwrap().display()),
        );
        Results(
            course
                .shell(
                    "chmod +x own/gcc; PATH=$PWD/own:$PATH mazejudge run --strategies none \
                --format json",
                )
                .json(),
        )
    };
    let first = judge("");
    first.expect_all_optimal(2);
    assert_eq!(runs_anew(&first, &judge("-g")), 4);
}

#[test]
fn a_damaged_cache_is_rebuilt() {
    needs!("gcc");
    let course = course();
    let standings = |results: Results| timeless(results.0)["standings"].clone();
    let first = standings(course.judge(""));
    for damage in [
        "sed 's/(0, 1)/(0, 2)/' results/cache/journal.log > edited; mv edited \
         results/cache/journal.log",
        "head -c 500 results/cache/journal.log > cut; mv cut results/cache/journal.log; for \
         build in results/cache/builds/*; do echo junk > $build; done",
        "rm results/cache/journal.log; mkdir results/cache/journal.log",
        "rm -r results/cache; echo junk > results/cache; echo '{' > results/results.json",
    ] {
        course.shell(damage).exits(0);
        assert_eq!(standings(course.judge("")), first, "{damage}");
    }
}

#[test]
fn what_lies_in_the_place_of_the_cache_is_not_deleted() {
    for name in ["cache/notes.txt", "cache"] {
        let course = Course::with_maze(TINY);
        course
            .write(name, "mine")
            .write("submissions/a/m.txt", TINY_ANSWER)
            .judge("--out .")
            .expect_all_optimal(1);
        assert_eq!(course.read(name), "mine");
    }
}

#[test]
fn a_killed_run_goes_on_from_where_it_was() {
    needs!("gcc");
    let course = Course::new();
    (0..12).for_each(|index| {
        _ = course.write(&format!("mazes/{index}.txt"), format!("S\tT\nN\tW{index}"))
    });
    let mut judge = course
        .write("submissions/a.c", stamped("usleep(100000)"))
        .command("run --strategies none --jobs 1")
        .spawn()
        .unwrap();
    eventually(|| {
        std::fs::read_to_string(course.path("results/cache/journal.log"))
            .is_ok_and(|journal| journal.matches("Exited").count() >= 2)
    });
    judge.kill().and_then(|()| judge.wait()).unwrap();
    let journal = course.read("results/cache/journal.log");
    let results = course.judge("");
    assert_eq!(results.verdicts("a"), ["optimal"; 12]);
    assert!(stamps(&results).iter().filter(|stamp| journal.contains(*stamp)).count() >= 2);
}

#[test]
fn writes_that_fail_lose_nothing_and_blame_nobody() {
    needs!("gcc");
    let course = course();
    let first = course.judge("");
    course.write("submissions/late.c", stamped("usleep(2)"));
    // A limit on file size fails writes as a full disk does.
    course
        .shell("trap '' XFSZ; ulimit -f 2; mazejudge run --strategies none")
        .exits(2)
        .says("cannot write it");
    assert_eq!(
        serde_json::from_str::<serde_json::Value>(&course.read("results/results.json")).unwrap(),
        first.0
    );
    let after = course.judge("");
    after.expect_all_optimal(3);
    assert_eq!(runs_anew(&first, &after), 2);
}
