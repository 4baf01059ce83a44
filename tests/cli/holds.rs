//! Grades that wait for a person, and the ways to settle them.

use crate::needs;
use crate::support::*;

/// One entrant is held for a length without a path, and one is graded.
fn course() -> Course {
    let course = Course::with_maze(TABLE_1);
    let download = [
        ("examplewords_101_9001_m.txt", "Right, right, ladder <b>\nLength: 7"),
        ("exampleright_102_9002_m.txt", BEST),
    ];
    course.write("d.zip", zip(&download)).write("config.toml", "[hare]\nsubmissions = 'd.zip'\n");
    course
}

fn add_config(course: &Course, lines: &str) {
    course.write("config.toml", course.read("config.toml") + lines);
}

#[test]
fn a_hold_names_its_cause() {
    needs!("python3", "javac");
    let course = Course::with_maze(TABLE_1);
    let prints = |text: &str| format!("open(input()).read()\nprint({text:?})");
    let cases = [
        ("words.py", prints("east east up the ladder, twice"), Some("another form")),
        ("length.py", prints("The shortest path has length 7"), Some("right length, but no path")),
        ("habit.py", prints("(1,1) (1,2) (1,3) (1,5) (4,5) (4,5) (5,5) (6,5)"), Some("one-based")),
        (
            "unopened.py",
            "input()\nprint('Usage: solve --file=MAZE')".to_owned(),
            Some("never opened"),
        ),
        ("library.py", "import no_such_library\nno_such_library.go()".to_owned(), Some("library")),
        ("refused.py", "import os\nos.symlink(input(), 'link')".to_owned(), Some("confinement")),
        (
            "dialog.java",
            java_program("javax.swing.JOptionPane.showInputDialog(\"File?\");"),
            Some("dialog box"),
        ),
        ("sharp/Hare.cs", "class Hare { static void Main() {} }".to_owned(), Some("C#")),
        ("ruby/hare.rb", "puts gets".to_owned(), Some("Ruby")),
    ];
    for (file, source, _) in &cases {
        course.write(&format!("submissions/{file}"), source);
    }
    let results = course.judge("");
    for (file, _, cause) in &cases {
        results.expect_held(file.split(['.', '/']).next().unwrap(), *cause);
    }
    let ran = course.run("run --strategies none").exits(0);
    assert!(ran.out.trim_end().lines().last().unwrap().starts_with("9 grades are held"), "{ran:?}");
    course
        .run("review")
        .exits(0)
        .says("| The shortest path has length 7")
        .says("9 of 9 grades are held");
}

#[test]
fn text_in_a_prison_file_is_held_until_it_is_allowed() {
    let course = Course::with_maze(PRISON);
    let answers = [
        ("list", "[0, 3, 4, 6]\n3"),
        ("arrows", "0 -> 3 -> 4 -> 6\n3"),
        ("label", "0 3 4 6\nLength: 3"),
    ];
    for (name, answer) in answers {
        course.write(&format!("submissions/{name}/m.txt"), answer);
    }
    let results = course.judge("");
    answers.iter().for_each(|(name, _)| results.expect_held(name, Some("numbers_only")));
    let held = course.run("review --format json").exits(0).json()["held"].clone();
    assert_eq!((&held[0]["entrant"], &held[0]["game"]), (&"arrows".into(), &"prison".into()));
    course.run("review --set prison.numbers_only=false --set points.habits.text-in-output=5");
    let results = course.judge("");
    for (name, _) in answers {
        assert_eq!(
            (results.habits(name), results.grade(name)["points"].as_f64()),
            (vec!["text-in-output"], Some(120.0))
        );
    }
}

#[test]
fn no_export_writes_a_held_grade_as_zero() {
    let course = course();
    course.judge("").expect_held("examplewords", Some("no path"));
    course
        .run("export canvas")
        .says("100.00 exampleright,102,,,,100.00 warning")
        .says("examplewords has no grade yet (held");
    let csv = course.run("export csv").out;
    let mut rows = csv::Reader::from_reader(csv.as_bytes());
    let column = rows.headers().unwrap().iter().position(|name| name == "grade").unwrap();
    assert_eq!(
        rows.records().map(|row| row.unwrap()[column].to_owned()).collect::<Vec<_>>(),
        ["100.00", ""]
    );
    let (report, feedback) =
        (course.read("results/report.html"), course.read("results/feedback/examplewords.html"));
    assert!(
        report.contains("Held grades")
            && report.contains("right, ladder &")
            && !report.contains("ladder <b>")
            && report.contains("review --accept examplewords")
    );
    assert!(feedback.contains("no path can be read") && !feedback.contains("--accept"));
    let gradescope = course.run("export gradescope --entrant examplewords").exits(0).json();
    assert!(
        gradescope["score"] == 0.0 && has(&gradescope["output"], "no path can be read"),
        "{gradescope:#}"
    );
}

#[test]
fn the_instructor_settles_a_held_grade_without_a_new_run() {
    let settled = [
        ("[entrants.101]\nreviewed = true", "0.00"),
        ("[entrants.examplewords]\ngrade = 70", "70.00"),
        ("[points]\nhold = false", "0.00"),
    ];
    for (lines, points) in settled {
        let course = course();
        course.judge("");
        add_config(&course, lines);
        course.run("export canvas").exits(0).says(&format!("examplewords,101,,,,{points}"));
        course.run("review").exits(0).says("0 of 2 grades are held");
    }
}

#[test]
fn a_library_that_is_installed_later_takes_effect() {
    needs!("python3");
    let course = Course::with_maze(TINY);
    course
        .write("submissions/a.py", python_program("import late_library\nlate_library.go(input())"));
    course.shell("python3 -m venv --without-pip env").exits(0);
    let judge = || {
        Results(
            course
                .shell("PATH=$PWD/env/bin:$PATH mazejudge run --strategies none --format json")
                .json(),
        )
    };
    judge().expect_held("a", Some("library"));
    course.shell("cd env/lib/python3*/site-packages; echo 'go = open' > late_library.py").exits(0);
    judge().expect("a", "optimal", "");
}
