//! `lint`.

use crate::support::*;

#[test]
fn errors_stand_under_their_lines() {
    let course = Course::new();
    let ran = course.write("m.txt", "S\tN\tRX\nN\tW1O\tN\nN\tT\n").run("lint m.txt").exits(1);
    insta::assert_snapshot!(ran.out);
    let capped = course
        .write("m.txt", format!("S\t{}T", "N\tQ\t".repeat(500)))
        .run("lint m.txt")
        .exits(1)
        .says("stopped after 20 errors");
    assert!(capped.out.len() < 20_000);
}

#[test]
fn warns_of_what_is_unfair() {
    let course = Course::new();
    for (maze, kinds) in [
        (TABLE_1, &[][..]),
        ("S\tDE\tT", &["no-path"]),
        ("S\tR2\tT", &["ladder-leaves-grid"]),
        ("S\tXL,R2\tN\tT", &["shared-axis"]),
        ("S\tXD,XU\tT", &["shared-axis"]),
        ("S\tN\tN\nDE\tDE\tN\nN\tD2,R1\tN\nN\tN\tW9\nN\tN\tT", &["four-way-is-shorter"]),
        (PRISON, &["one-way-door"]),
    ] {
        let linted = course.write("m.txt", maze).run("lint m.txt --format json").exits(0).json();
        let found: Vec<&str> = linted["files"][0]["warnings"]
            .as_array()
            .unwrap()
            .iter()
            .map(|warning| warning["kind"].as_str().unwrap())
            .collect();
        assert_eq!(found, kinds, "{maze}");
    }
    course
        .write("set/a.txt", "S\tW1,R1\tT\n")
        .write("set/b.csv", "s;r1,w1;t")
        .run("lint set")
        .exits(0)
        .says("identical to set/a.txt");
}

#[test]
fn fix_keeps_every_original_and_leaves_the_rest_alone() {
    let course = Course::new();
    course
        .write("set/a.csv", "s,t")
        .write("set/clean.txt", TABLE_1)
        .write("set/broken.txt", "s,q,t")
        .run("lint --fix set")
        .exits(1);
    course.write("set/a.csv", "s;n;t").run("lint --fix set/a.csv").exits(0);
    assert_eq!(
        course.list("set"),
        ["a.csv", "a.csv.2.orig", "a.csv.orig", "broken.txt", "clean.txt"]
    );
    assert_eq!(
        ["a.csv", "a.csv.orig", "a.csv.2.orig", "broken.txt"]
            .map(|name| course.read(&format!("set/{name}"))),
        ["S\tN\tT\n", "s,t", "s;n;t", "s,q,t"]
    );
}
