//! The handouts' standards. Findings need no compiler, so none is offered.

use crate::support::*;

fn findings(course: &Course) -> impl Fn(&str) -> Vec<String> + use<> {
    let results = Results(
        Ran::of(course.command("run --strategies none --format json").env("PATH", ""), b"")
            .exits(0)
            .json(),
    );
    move |name| {
        results.entrant(name)["findings"]
            .as_array()
            .unwrap()
            .iter()
            .map(|finding| {
                format!(
                    "{} {}:{}",
                    finding["check"].as_str().unwrap(),
                    finding["file"].as_str().unwrap(),
                    finding["line"]
                )
            })
            .collect()
    }
}

#[test]
fn findings_are_shown_with_their_place() {
    let course = Course::with_maze(TINY);
    let source = format!("class A {{\nvoid f() {{\n{}}}\n}}", "g();\n".repeat(21));
    course.write("config.toml", "points.rubric.short_functions = 0");
    let findings = findings(course.write("submissions/long/a.java", source));
    assert_eq!(findings("long"), ["short_functions a.java:2", "readme a.java:1"]);
    assert!(course.read("results/report.html").contains("a.java:2: `f` has 21 lines"));
    let page = course.read("results/feedback/long.html");
    assert!(page.contains("a.java:2: <code>f</code> has 21 lines"));
    assert!(page.contains("costs no points"));
}

#[test]
fn unchanged_starter_files_are_left_out_and_a_prison_needs_a_design() {
    let course = Course::with_maze(PRISON);
    let starter = "// given\nclass Given {\n  int open;\n}\n";
    let own = "// mine\nclass Mine {}";
    course
        .write("starter/Given.java", starter)
        .write("config.toml", "[rubric]\nstarter = 'starter'");
    course.write(
        "submissions/kept.zip",
        zip(&[
            ("Given.java", starter.replace('\n', "\r\n").as_str()),
            ("Mine.java", own),
            ("README", "x"),
            ("doc/Design.pdf", "%PDF"),
        ]),
    );
    course.write(
        "submissions/changed.zip",
        zip(&[
            ("Given.java", starter.replace("open", "shut").as_str()),
            ("Mine.java", own),
            ("README", "x"),
        ]),
    );
    let findings = findings(&course);
    assert_eq!(
        (findings("kept").len(), findings("changed")),
        (
            0,
            vec![
                "private_fields Given.java:3".to_owned(),
                "design_document Given.java:1".to_owned()
            ]
        )
    );
}

#[test]
fn findings_advise_until_config_gives_them_points() {
    crate::needs!("python3");
    let course = Course::with_maze(TINY);
    course
        .write("submissions/a.py", python_program(""))
        .write("submissions/copy/other.py", python_program("\n\n"));
    assert_eq!(course.judge("").grade("a")["points"], 100.0);
    assert_eq!(
        course
            .write(
                "config.toml",
                "[points.rubric]\nreadme = 5\ncomments = 2.5\nshort_functions = 50"
            )
            .judge("")
            .grade("a")["points"],
        92.5
    );
    assert!(
        course.read("results/report.html").contains(">a</a>, <a data-entrant=\"copy\">"),
        "identical submissions are named"
    );
}
