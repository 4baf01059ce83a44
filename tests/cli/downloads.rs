//! Each course system's download gives each student once, with all of their files.

use crate::needs;
use crate::support::*;

const WRONG: &str = "Length: 1 (0, 0) (0, 5)";

fn judged(entries: &[(&str, &str)], more: &str) -> Results {
    Course::with_maze(TINY)
        .write("d.zip", zip(entries))
        .judge(&format!("--submissions d.zip {more}"))
}

fn answering(names: &[&str]) -> Results {
    judged(&names.iter().map(|name| (*name, TINY_ANSWER)).collect::<Vec<_>>(), "")
}

#[test]
fn the_system_is_told_and_can_be_named() {
    let course = Course::with_maze(TINY);
    course
        .write("submissions/one_101_9001_m.txt", TINY_ANSWER)
        .write("submissions/two_102_9002_m.txt", TINY_ANSWER);
    course.run("run").says("Read submissions as a download from Canvas: 2 submissions.");
    assert!(course.read("results/report.html").contains("a download from Canvas"));
    assert_eq!(
        course.write("config.toml", "platform = 'plain'").judge("").names(),
        ["one_101_9001_m", "two_102_9002_m"]
    );
    assert_eq!(course.judge("--platform canvas").names(), ["one", "two"]);
    course
        .write("config.toml", "platform = 'canvass'")
        .run("run")
        .exits(2)
        .says("did you mean `canvas`?");
}

#[test]
fn an_unknown_system_gets_a_warning_and_plain_names_do_not() {
    assert!(has(
        &answering(&["One, A (a1234)/m.out", "Two, B (b5678)/m.out"]).0["warnings"],
        "does not know"
    ));
    assert_eq!(
        answering(&["one.txt", "team_2.txt", "three/m.out"]).0["warnings"],
        serde_json::json!([])
    );
}

#[test]
fn canvas_marks_come_off_unless_they_tell_files_apart() {
    needs!("python3");
    let empty = "";
    let importing = python_program("import helper");
    let results = judged(
        &[
            ("parts_101_9001_part-1.py", &python_program("open('part-2.py')")),
            ("parts_101_9002_part-2.py", empty),
            ("seventh_102_9003_main-3.py", &importing),
            ("seventh_102_9004_helper-3f2b8c1e-7a4d-4e9b-9c1a-5d6e7f8a9b0c.py", empty),
        ],
        "",
    );
    assert_eq!(results.entrant("parts")["files"], serde_json::json!(["part-1.py", "part-2.py"]));
    results.expect("seventh", "optimal", "");
}

#[test]
fn typed_work_is_judged_and_a_link_is_held() {
    needs!("python3");
    let page = |body: &str| {
        format!(
            "<html><head><title>1 2</title></head><body><h1>Maze 6: \
             One</h1><div>{body}</div></body></html>"
        )
    };
    let program = page(&format!(
        "<p>name = input()</p><p>if 1 &lt; 2:<br>&nbsp;&nbsp;print(&quot;{TINY_ANSWER}&quot;)</p>"
    ));
    let entries = [
        ("answer_101_text.html", page(&format!("<p>{TINY_ANSWER}</p>"))),
        ("program_102_text.html", program),
        ("link_103_link.html", page("<a href='x'>Click here</a>")),
        ("prose_104_text.html", page("<p>I will send it by mail</p>")),
    ];
    let results = judged(&entries.each_ref().map(|(name, text)| (*name, text.as_str())), "");
    for name in ["answer", "program"] {
        results.expect(name, "optimal", "");
    }
    results.expect_held("link", Some("a link"));
    results.expect_held("prose", Some("typed into the page"));
    judged(&[("A_31_assignsubmission_onlinetext/onlinetext.html", &page(TINY_ANSWER))], "")
        .expect_all_optimal(1);
}

#[test]
fn the_latest_attempt_counts() {
    let cases: &[[&str; 3]] = &[
        ["a@x.edu_9_m.out", "a@x.edu_10_m.out", "b@x.edu_1_m.out"],
        ["one/delivery-9/m.out", "one/delivery-10/m.out", "two/m.out"],
        [
            "1-9 - A - Sep 30, 2026 1259 AM - m.out",
            "1-9 - A - Oct 1, 2026 900 AM - m.out",
            "2-9 - B - Oct 1, 2026 900 AM - m.out",
        ],
        [
            "1-9 - A - Oct 1, 2026 1159 AM/m.out",
            "1-9 - A - Oct 1, 2026 100 PM/m.out",
            "2-9 - B - Oct 1, 2026 900 AM/m.out",
        ],
    ];
    for [draft, last, other] in cases {
        let results = judged(&[(draft, WRONG), (last, TINY_ANSWER), (other, TINY_ANSWER)], "");
        results.expect_all_optimal(2);
        assert!(has(&results.0["entrants"][0]["repairs"], "passed over"), "{draft}");
    }
}

#[test]
fn sections_are_one_class_however_they_are_named() {
    let course = Course::with_maze(TINY);
    course.write(
        "all/a.zip",
        zip(&[("one_101_9001_m.out", WRONG), ("two_102_9002_m.out", TINY_ANSWER)]),
    );
    course.write(
        "all/b.zip",
        zip(&[("one_101_9007_m.out", TINY_ANSWER), ("three_103_9003_m.out", TINY_ANSWER)]),
    );
    course.write("config.toml", "submissions = ['all/b.zip', 'all/a.zip']");
    for flags in ["", "--submissions all", "--submissions all/a.zip --submissions all/b.zip"] {
        let results = course.judge(flags);
        results.expect_all_optimal(3);
        assert!(has(&results.0["warnings"], "one is in two downloads"), "{flags}");
    }
}

#[test]
fn every_file_that_is_not_used_is_listed() {
    needs!("python3");
    let prefix = "1-9 - A - Oct 5, 2026 1159 PM - ";
    let names = ["main.py", "essay.pdf"].map(|name| format!("{prefix}{name}"));
    let other = ["m.out", "photo.png"].map(|name| format!("2{prefix}{name}").replace(" A ", " B "));
    let results = judged(
        &[
            (&names[0], &python_program("")),
            (&names[1], ""),
            (&other[0], TINY_ANSWER),
            (&other[1], ""),
            ("index.html", ""),
        ],
        "",
    );
    results.expect_all_optimal(2);
    assert!(has(&results.entrant("A")["repairs"], "did not use essay.pdf"));
    assert!(has(&results.entrant("B")["repairs"], "did not use photo.png"));
    assert_eq!(results.0["downloads"][0]["passed_over"][0]["name"], "index.html");
}
