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
fn each_language_is_read() {
    let course = Course::with_maze(TINY);
    course.write(
        "config.toml",
        "[points.rubric]\ntwo_classes = 0\nprivate_fields = 0\ncomments = 0\nshort_functions = 0",
    );
    let sources = [
        (
            "java",
            "class A { private int a; static final int MOST = 1; }\nclass B { FIELD\nvoid f() {\nBODY}\n}",
            "int b;",
            "g(); // why\n\n/* a\n b */\n",
        ),
        (
            "cpp",
            "class A { int a; public: int get(); };\nclass B { FIELD };\nint *f() {\nBODY}",
            "public: int b;",
            "g(); // why\n\n/* a\n b */\n",
        ),
        (
            "rs",
            "struct A { a: u8 }\nstruct B { FIELD }\nfn f() {\nBODY}",
            "pub b: u8",
            "g(); // why\n\n/* a\n b */\n",
        ),
        (
            "c",
            "struct A { int a; };\ntypedef struct { int b; } B;\nvoid f(struct A *a) {\nBODY}",
            "",
            "g(); // why\n\n/* a\n b */\n",
        ),
        (
            "py",
            "class A: pass\nclass B: pass\ndef f():\nBODY",
            "",
            "    g()\n\n    '''a\n    b'''\n",
        ),
    ];
    for (extension, source, field, line) in sources {
        course
            .write(
                &format!("submissions/good-{extension}/a.{extension}"),
                source.replace("FIELD", "").replace("BODY", &line.repeat(20)),
            )
            .write(&format!("submissions/good-{extension}/ReadMe.txt"), "Done.");
        course.write(
            &format!("submissions/long-{extension}/a.{extension}"),
            source.replace("FIELD", field).replace("BODY", &line.repeat(21)),
        );
    }
    let findings = findings(course.write("submissions/bare.py", "print('# no comment')"));
    for (extension, _, field, _) in sources {
        let expected = [("short_functions", 3), ("private_fields", 2), ("readme", 1)]
            .into_iter()
            .filter(|(check, _)| *check != "private_fields" || !field.is_empty());
        assert_eq!(findings(&format!("good-{extension}")), [""; 0]);
        assert_eq!(
            findings(&format!("long-{extension}")),
            expected
                .map(|(check, line)| format!("{check} a.{extension}:{line}"))
                .collect::<Vec<_>>()
        );
    }
    assert_eq!(
        findings("bare"),
        ["two_classes bare.py:1", "comments bare.py:1", "readme bare.py:1"]
    );
    assert!(
        course.read("results/feedback/long-java.html").contains("a.java:3: `f` has 21 lines")
            && course.read("results/report.html").contains("a.java:3: `f` has 21 lines")
    );
}

#[test]
fn unchanged_starter_files_are_left_out_and_a_prison_needs_a_design() {
    let course = Course::with_maze(PRISON);
    let (starter, own) = ("// given\nclass Given {\n  int open;\n}\n", "// mine\nclass Mine {}");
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
        course.read("results/report.html").contains("<li>a, copy"),
        "identical submissions are named"
    );
}
