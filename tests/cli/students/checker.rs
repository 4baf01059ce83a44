//! `check.html`, in headless Chromium and in Firefox.

use serde_json::json;

use crate::needs;
use crate::support::browser::{Browser, in_firefox};
use crate::support::*;

/// Unpacks the course's kit into its folder `kit`. `None` if this build has no checker.
fn with_kit(course: Course) -> Option<Course> {
    let ran = course.run("init student").exits(0);
    for (name, text) in unzip(&course.path("student.zip")) {
        course.write(&format!("kit/{name}"), text);
    }
    if cfg!(feature = "checker") {
        return Some(course);
    }
    ran.says("--features checker");
    assert!(!course.path("kit/check.html").exists());
    assert!(std::env::var_os("CI").is_none(), "CI must test with --features checker");
    eprintln!("skipped: it needs `cargo test --features checker`");
    None
}

/// An expression that chooses a maze, pastes an answer, and gives the verdict.
fn checking(maze: &str, answer: &str) -> String {
    format!(
        "(CHOICE.value = {}, CHOICE.dispatchEvent(new Event('change')),
        all('#written')[0].value = {}, all('#written')[0].dispatchEvent(new Event('input')),
        all('#check')[0].click(),
        all('#result .picture').length && all('#result .verdict')[0].textContent)",
        json!(maze),
        json!(answer)
    )
}

#[test]
fn it_agrees_with_check_on_the_example_class() {
    needs!("chromium");
    let course = Course::new();
    course.run("init .").exits(0);
    let Some(course) = with_kit(course) else { return };
    let mut browser = Browser::phone();
    browser.open(&course.path("kit/check.html"));
    let mut answers = Vec::new();
    for file in walkdir::WalkDir::new(course.path("mazes")).into_iter().flatten() {
        let maze = file.path().strip_prefix(course.path("mazes")).unwrap();
        let name = maze.with_extension("out");
        for student in ["right", "wrong"].iter().filter(|_| file.path().is_file()) {
            let game = maze.iter().next().unwrap().display();
            let name = name.file_name().unwrap().display();
            let answer = format!("submissions/{game}/example-answers-{student}/{name}");
            if course.path(&answer).exists() {
                answers.push((maze.display().to_string(), course.read(&answer)));
            }
        }
    }
    assert!(answers.len() >= 28);
    let grids = ["RRDD", "No path", "(0,0) (0,-1)", ""];
    answers.extend(grids.map(|answer| ("grid/two-ways.txt".to_owned(), answer.to_owned())));
    for (maze, answer) in answers {
        let command = format!("check mazes/{maze} answer.txt --format json");
        let checked = course.write("answer.txt", &answer).run(&command).json();
        let [verdict, message] = ["verdict", "message"].map(|key| checked[key].as_str().unwrap());
        let expected = format!("{verdict}: {message}").replace('`', "");
        assert_eq!(browser.eval(&checking(&maze, &answer)), expected, "{maze}");
    }
    assert_eq!(browser.eval("document.documentElement.scrollWidth <= innerWidth"), true);
    assert_eq!(browser.complaints(), Vec::<&serde_json::Value>::new());
}

#[test]
fn it_judges_a_students_own_files_by_the_courses_rules() {
    needs!("chromium", "firefox-esr");
    let course = Course::with_maze("Sow\nooo\nwoE\n");
    course.write("config.toml", "[grid]\nwalls = 'w'\nopen = 'o'\nmoves = 8");
    course.write("mazes/hidden/secret.txt", "SwwooooE\n");
    let Some(course) = with_kit(course) else { return };
    let page = course.read("kit/check.html");
    assert!(!page.contains("secret.txt") && !page.contains("SwwooooE"));
    let utf16 = "\u{FEFF}(0,0) (1,1)\r\n".encode_utf16().flat_map(u16::to_le_bytes);
    course.write("own.txt", "So\r\noE\r\n").write("own.out", Vec::from_iter(utf16));
    course.write("bad.txt", "So\no?\n");
    let mut browser = Browser::new();
    browser.open(&course.path("kit/check.html"));
    for (maze, told) in [("own.txt", "a shortest path, of length 1"), ("bad.txt", "cannot be read")]
    {
        browser.give_file("#maze input", &course.path(maze));
        eventually(|| browser.eval("all('#maze input')[0].value") == "");
        browser.give_file("#answer input", &course.path("own.out"));
        eventually(|| browser.texts("#result")[0].contains(told));
    }
    assert_eq!(browser.complaints(), Vec::<&serde_json::Value>::new());
    let script = format!("return {};", checking("m.txt", "(0,0) (1,1) (2,2)"));
    in_firefox(&course, "kit/check.html", &script).says("[optimal: a shortest path, of length 2]");
}
