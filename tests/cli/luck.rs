//! Programs and strategies whose answers vary.

use crate::needs;
use crate::support::*;

const WALK: &str = r#"#include <stdio.h>
#include <stdlib.h>
#include <time.h>
int main(void) {
    char name[99];
    int count, doors[99][4], at = 0, moves = 0;
    srand(time(NULL));
    FILE *file = scanf("%s", name) ? fopen(name, "r") : 0;
    if (fscanf(file, "%d", &count) != 1) return 1;
    for (int *door = doors[0]; fscanf(file, "%*d %d %d %d %d",
            door, door + 1, door + 2, door + 3) == 4;) door += 4;
    file = scanf("%s", name) ? fopen(name, "w") : 0;
    for (fputs("0", file); at != count - 1;) {
        int door = doors[at][rand() % 4];
        if (door >= 0) fprintf(file, " %d", at = door), moves++;
    }
    fprintf(file, " %d\n", moves);
}
"#;

fn course() -> Course {
    let course = Course::new();
    course
        .shell(
            "for seed in 1 2 3; do mazejudge gen prison --size 40 --seed $seed -o \
        mazes/$seed.txt; done",
        )
        .exits(0);
    course
}

#[test]
fn a_walk_that_is_seeded_by_the_clock_is_noticed_and_judged_by_its_median() {
    needs!("gcc", "python3");
    let course = course();
    course
        .write("submissions/walk.c", WALK)
        .write("submissions/steady.py", solver("prison", &["first-path"], 0));
    course.run("run").exits(0).says("walk: its answers vary from run to run").says("--repeat 5");
    let results = course.judge("--repeat 5");
    assert!(
        results.entrant("walk")["varies"] == true && results.entrant("steady")["varies"] == false
    );
    let walked = results.result("walk");
    let steady = results.result("steady");
    let lengths: Vec<u64> = serde_json::from_value(walked["lengths"].clone()).unwrap();
    assert!(
        lengths.len() == 5
            && lengths.is_sorted()
            && lengths[0] < lengths[4]
            && walked["length"] == lengths[2],
        "{walked}"
    );
    assert!(has(&walked["notes"], "median of 5 runs") && steady["lengths"].is_null());
    assert_eq!(
        timeless(course.judge("--repeat 5").0),
        timeless(results.0),
        "a regrade must not roll the dice again"
    );
    course.run("explain walk").says("the median of 5 runs; a run solved 3");
}

#[test]
fn only_the_random_strategies_are_repeated() {
    let course = course();
    let results = Results(course.run("run --repeat 7 --format json").exits(0).json());
    for name in results.names() {
        let runs = results.result(name)["lengths"].as_array().map_or(1, Vec::len);
        assert_eq!(
            (runs, &results.entrant(name)["varies"]),
            (if name.starts_with("random") { 7 } else { 1 }, &name.starts_with("random").into()),
            "{name}"
        );
    }
    assert_eq!(
        timeless(course.run("run --repeat 7 --jobs 1 --no-cache --format json").json()),
        timeless(results.0)
    );
}
