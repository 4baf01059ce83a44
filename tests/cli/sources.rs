//! Students' sources: exported for a detector of copying, and read in the report.

use crate::needs;
use crate::support::browser::Browser;
use crate::support::*;

#[test]
fn compare50_puts_a_copy_with_renamed_variables_first() {
    needs!("python3", "compare50");
    let course = Course::with_maze(TINY);
    let example = |name: &str| {
        std::fs::read_to_string(repository().join(format!("submissions/hare/{name}/solve.py")))
            .unwrap()
    };
    let original = example("example-forced-ladders");
    let starter = solver("prison", &[], 0);
    let names = regex::Regex::new(r"\b(row|column|grid|path|cell)\b").unwrap();
    let renamed = names.replace_all(&original, "my_$1").into_owned();
    assert_ne!(renamed, original);
    let programs = [
        ("original", &original),
        ("renamed", &renamed),
        ("own", &solver("hare", &[], 1)),
        ("short", &python_program("")),
    ];
    for (name, program) in programs {
        let files = [
            ("work/src/main.py", program.as_str()),
            ("work/given.py", &starter),
            ("work/README.md", "Mine."),
            ("__MACOSX/._a.py", ""),
        ];
        course.write(&format!("submissions/{name}.zip"), zip(&files));
    }
    course.write("starter/given.py", &starter).write("submissions/answers/m.out", TINY_ANSWER);
    course.write("config.toml", "[rubric]\nstarter = 'starter'").judge("");
    assert!(course.read("results/report.html").contains("No two programs are the same."));
    course.run("export sources -o sources").exits(0).says("no folder: answers").says("4 students");
    let expected = [
        ".mazejudge.files",
        "_starter/given.py",
        "original/main.py",
        "own/main.py",
        "renamed/main.py",
        "short/main.py",
    ];
    assert_eq!(
        course
            .shell("cd sources; find . -type f | cut -c3- | LC_ALL=C sort")
            .out
            .lines()
            .collect::<Vec<_>>(),
        expected
    );
    course
        .shell(
            "compare50 sources/[!_]* --distro sources/_starter --passes structure --output found",
        )
        .exits(0);
    let first = course.read("found/match_1.html");
    assert!(
        first.contains("sources/original")
            && first.contains("sources/renamed")
            && !first.contains("sources/own")
    );
}

#[test]
fn no_name_of_a_file_leaves_its_folder_or_replaces_another() {
    needs!("python3");
    let course = Course::with_maze(TINY);
    let files = [
        ("main.py", &*python_program("")),
        ("a/$(x) y.py", "a = 1"),
        ("b/$(x) Y.py", "b = 1"),
        ("../../-up.py", "c = 1"),
    ];
    course.write("submissions/_starter.zip", zip(&files)).judge("");
    course.run("export sources -o sources").exits(0);
    let mut names = course.list("sources/starter");
    names.retain(|name| name != "up.py");
    assert_eq!(names, ["main.py", "x__Y.2.py", "x__y.py"]);
}

#[test]
fn the_report_shows_errors_and_findings_at_their_lines() {
    needs!("chromium", "gcc", "javac", "python3", "rustc", "node", "go");
    let course = Course::with_maze(TINY);
    let broken = [
        ("c/main.c", "// </script><img src=x>\nint main(void) {\n    return oops;\n}\n"),
        ("go/main.go", "package main\nfunc main() {\n    println(oops)\n}\n"),
        (
            "java/src/Main (1).java",
            "package hare;\r\npublic class Main { public static void main(String[] a) {\r\n    \
             oops();\r\n} }\r\n",
        ),
        ("js/main.js", "let a = 1;\n\nlet oops oops;\n"),
        ("python/main.py", "a = 1\n\nif oops\n    pass\n"),
        ("rust/main.rs", "fn main() {\n\n    oops();\n}\n"),
    ];
    broken.iter().for_each(|(name, text)| _ = course.write(&format!("submissions/{name}"), text));
    course.write(
        "submissions/wordy/main.py",
        python_program("# Oops.\n\ndef oops():\n    a = 1\n    b = 2\n    c = 3\n"),
    );
    course
        .write("submissions/wordy/README.txt", "Mine.")
        .write("config.toml", "[rubric]\nfunction_lines = 2")
        .judge("");
    let mut browser = Browser::new();
    browser.open(&course.path("results/report.html"));
    for name in ["c", "go", "java", "js", "python", "rust", "wordy"] {
        browser.click(&format!("th[data-key={name}] .code"));
        eventually(|| browser.texts("dialog h2") == [format!("The code of {name}")]);
        let (marked, kind) = if name == "wordy" { (".so", "Rubric") } else { (".no", "Compiler") };
        let line = browser.texts(&format!("dialog .line[data-line='3']:has({marked})"));
        assert!(
            line.len() == 1 && line[0].contains("oops") && line[0].contains(kind),
            "{name}: {:?}",
            browser.texts("dialog")
        );
        assert_eq!(browser.eval("document.images.length"), 0);
        browser.press("Escape", 27);
    }
    assert_eq!(browser.complaints(), Vec::<&serde_json::Value>::new());
}
