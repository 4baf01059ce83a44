//! Programs with several faults, some of them outside the catalogue, and `run --hunt`.

use serde_json::{Value, json};

use crate::needs;
use crate::support::browser::Browser;
use crate::support::*;

fn java(faults: &str) -> String {
    include_str!("../../programs/Hare.java").replace("\"\".split", &format!("{faults:?}.split"))
}

fn python(faults: &str) -> String {
    solver("hare", &faults.split(' ').collect::<Vec<_>>(), 7)
}

fn course_with_cover(seed: u32) -> Course {
    let course = Course::new();
    course.run(&format!("gen hare --cover --seed {seed} -o mazes")).exits(0);
    course
}

fn names(list: &Value, key: Option<&str>) -> Vec<String> {
    let items = list.as_array().into_iter().flatten();
    items.map(|item| key.map_or(item, |key| &item[key]).as_str().unwrap().to_owned()).collect()
}

/// The faults that single answers prove, and the others.
const IN_JAVA: [(&str, &str); 5] = [
    ("ignores-dead-ends ignores-no-right waits-not-counted", "crashes-on-long-ladders"),
    ("ignores-no-down split-diagonal", "doubles-length ladder-replaces-step"),
    (
        "ignores-edge-dead-ends ignores-edge-blocks waits-not-counted",
        "ignores-ladders crashes-on-long-ladders",
    ),
    ("overflow ignores-no-right", "crashes-on-long-ladders"),
    ("path-skips-cells ignores-dead-ends", "ignores-no-down"),
];
const IN_PYTHON: [(&str, &str); 4] = [
    ("ignores-dead-ends ignores-no-right ignores-no-down split-diagonal", "ignores-waits"),
    ("ignores-no-down", "forced-ladders ignores-waits miscounts"),
    ("ignores-dead-ends", "no-diagonal-ladders crashes-off-grid one-digit-numbers"),
    ("", "ignores-waits ladder-costs-length ladder-replaces-step"),
];

fn misdiagnosis(
    entrant: &Value,
    proven: &str,
    faults: &str,
    may_be_offered: bool,
) -> Option<String> {
    let named = names(&entrant["mistakes"], None);
    let shown = names(&entrant["shown_by"], Some("mistake"));
    // In Java, leaving the waits out of the length leaves them out of the search too.
    // Without ladders as well, all paths tie, and it keeps the first that it finds.
    let is_true = |name: &String| match name.as_str() {
        "ignores-waits" if faults.contains("waits-not-counted") => true,
        "first-path" => faults.contains("waits-not-counted") && faults.contains("ignores-ladders"),
        name => faults.contains(name),
    };
    // These mazes cannot tell the third program's `ignores-edge-blocks` from
    // `ignores-no-right`, and say so.
    let others = names(&entrant["alternatives"], None);
    let is_offered = others.iter().any(|other| {
        let other: Vec<String> = other.split(" + ").map(str::to_owned).collect();
        other.iter().all(is_true)
            && proven.split_whitespace().all(|name| other.contains(&name.to_owned()))
    });
    let is_named = proven.split_whitespace().all(|name| shown.contains(&name.to_owned()))
        && named.iter().all(is_true);
    let cells =
        entrant["counterexample"]["maze"].as_str().map(|maze| maze.split_whitespace().count());
    let is_right =
        (is_named || may_be_offered && is_offered) && cells.is_some_and(|cells| cells <= 9);
    (!is_right).then(|| format!("{faults}: named {named:?}, shown {shown:?}, {cells:?} cells"))
}

#[test]
fn every_provable_mistake_is_named_none_falsely_and_each_program_gets_a_tiny_maze() {
    needs!("python3", "javac");
    let course = course_with_cover(11);
    let mut programs = Vec::new();
    for (cases, file, source) in
        [(&IN_JAVA[..], "Hare.java", java as fn(&str) -> String), (&IN_PYTHON, "a.py", python)]
    {
        for (proven, others) in cases {
            let faults = format!("{proven} {others}");
            course.write(&format!("submissions/{}/{file}", programs.len()), source(&faults));
            programs.push((proven, faults));
        }
    }
    let results = course.judge("--hunt --hunt-budget 2m --time-limit 10s");
    let mut wrong = Vec::new();
    for (index, (proven, faults)) in programs.iter().enumerate() {
        wrong.extend(misdiagnosis(results.entrant(&index.to_string()), proven, faults, index == 2));
    }
    assert!(wrong.is_empty(), "{wrong:#?}");
    // Its third mistake is not borne out on new mazes, and so goes unnamed.
    assert_eq!(results.entrant("8")["mistakes"], json!(["ignores-waits", "ladder-costs-length"]));
    assert!(
        results.entrant("5")["unexplained"] == 0
            && results.entrant("6")["unexplained"].as_u64() > Some(0)
    );
    // It miscounts, so most of its answers stay unexplained, and only what a step shows is named.
    assert_eq!(results.entrant("6")["mistakes"], json!(["ignores-no-down"]));
    course
        .run("explain 6")
        .says("The mistake ignores-no-down is shown by cover-classic-")
        .says("unexplained");
}

#[test]
fn mistakes_in_counting_and_printing_and_the_starter() {
    needs!("javac");
    let course = course_with_cover(12);
    let starter =
        "ignores-dead-ends ignores-no-right ignores-no-down ignores-ladders waits-not-counted";
    let programs = [
        ("overflow", "overflow"),
        ("path-skips-cells", "path-skips-cells"),
        ("path-takes-other-branch", "path-takes-other-branch"),
        ("endless-path", "endless-path"),
        (starter, "unchanged-starter"),
        ("doubles-length", ""),
        ("", ""),
    ];
    for (index, (faults, _)) in programs.iter().enumerate() {
        course.write(&format!("submissions/{index}/Hare.java"), java(faults));
    }
    course
        .write("starter/Hare.java", java("ignores-ladders"))
        .write("submissions/idle/Hare.java", java("ignores-ladders").replace("    ", "\t"));
    let results = course
        .write(
            "config.toml",
            "rubric.starter = 'starter'\nlimits = { output = '100 KiB', time = '10s' }",
        )
        .judge("");
    for (index, (faults, mistake)) in programs.iter().enumerate() {
        assert_eq!(
            names(&results.entrant(&index.to_string())["mistakes"], None).join(" "),
            *mistake,
            "{faults}"
        );
    }
    assert_eq!(results.entrant("idle")["mistakes"], json!(["unchanged-starter"]));
}

#[test]
fn of_equally_large_mazes_the_first_by_name_shows_a_mistake() {
    let course = Course::new();
    for name in ["a", "b", "c", "d"] {
        course.write(&format!("mazes/{name}.txt"), "S\tDE\tN\nN\tN\tT\n");
        course.write(&format!("submissions/walks/{name}.out"), "(0,0) (0,1) (0,2) (1,2)");
    }
    for jobs in ["--jobs 1", "--jobs 3"] {
        assert_eq!(course.judge(jobs).entrant("walks")["shown_by"][0]["maze"], "a.txt");
    }
}

#[test]
fn a_step_proves_its_mistake_but_a_list_of_visited_cells_or_a_mirrored_path_does_not() {
    let course = Course::with_maze("S\tDE\tN\tN\nN\tN\tXR\tN\nN\tN\tN\tT\n");
    course.write("mazes/square.txt", "S\tDE\nN\tT\n");
    course.write("submissions/walks/m.out", "(0,0) (0,1) (1,1) (1,2) (1,3) (2,3)\nLength: 17");
    course.write("submissions/visits/m.out", "(0,0) (0,1) (1,1) (0,2) (2,0) (0,3) (2,1) (2,3)");
    let results =
        course.write("submissions/mirrors/square.out", "(0,0) (0,1) (1,1) (1,1)").judge("");
    let shown = &results.entrant("walks")["shown_by"];
    assert_eq!(
        shown[0],
        json!({
            "mistake": "ignores-dead-ends",
            "maze": "m.txt",
            "step": 2,
            "message": "step 2 goes from (0, 1) to (1, 1)",
        })
    );
    assert!(
        shown[1]["mistake"] == "ignores-no-right"
            && shown[1]["step"] == 4
            && results.entrant("visits")["mistakes"] == json!([])
    );
    course
        .write("submissions/mirrors/square.out", "(0,0) (0,1) (1,1)")
        .write("config.toml", "[[group]]\nmazes = 'm.txt'\nhidden = true");
    assert!(course.judge("").entrant("mirrors")["shown_by"].is_null());
    let page = course.read("results/feedback/walks.html");
    assert!(page.contains("a hidden maze") && !page.contains("(0, 1) to (1, 1)"));
}

#[test]
fn audit_asks_for_every_known_mistake() {
    let course = Course::with_maze("S\tDE\tN\nN\tN\tT\n");
    let audit = course.run("audit --format json").exits(1).json();
    assert!(has(&audit["uncaught"], "ignores-edge-blocks"), "{audit:#}");
    course.shell(course.run("audit").out.lines().last().unwrap()).exits(0);
    assert_eq!(course.run("audit --format json").exits(0).json()["uncaught"], json!([]));
}

#[test]
fn feedback_opens_with_the_failing_maze_and_a_pass_keeps_its_grade() {
    needs!("python3", "chromium");
    let course = Course::with_maze(TABLE_1);
    course
        .write("submissions/lucky.py", python("forced-ladders"))
        .write("submissions/right.py", python(""));
    course
        .run("run --hunt --hunt-budget 1m")
        .exits(0)
        .says("Right on all of your mazes, but wrong on a generated one: lucky.");
    let results = course.judge("--hunt --hunt-budget 1m");
    let found = &results.entrant("lucky")["counterexample"];
    assert!(
        results.grade("lucky")["points"] == 100.0
            && results.entrant("right")["counterexample"].is_null()
    );
    let mut browser = Browser::new();
    browser.open(&course.path("results/feedback/lucky.html"));
    assert!(browser.texts(".first h3")[0].starts_with("A small maze"));
    assert_eq!(browser.texts(".first svg.picture").len(), 1);
    assert_eq!(browser.texts(".first samp"), [found["maze"].as_str().unwrap().trim()]);
    assert!(browser.texts(".first .remark")[0].contains("A ladder is optional"));
    course
        .write("found.txt", found["maze"].as_str().unwrap())
        .judge("found.txt --out again")
        .expect("lucky", found["verdict"].as_str().unwrap(), "");
}
