//! The pages, in headless Chromium.

use crate::exports::HOSTILE;
use crate::needs;
use crate::support::browser::Browser;
use crate::support::*;

fn course() -> Course {
    let course = Course::new();
    course.write("mazes/a-table.txt", TABLE_1).write("mazes/prison.txt", PRISON);
    course
        .shell("mazejudge gen hare --size 150 -o mazes/huge.txt; mazejudge gen prison --size 900 -o mazes/vast.txt")
        .exits(0);
    course
        .write("submissions/right/a-table.out", BEST)
        .write("submissions/wrong/a-table.out", "(0,0) (1,0) (1,1) (2,1) (2,2) (9,9)")
        .write("submissions/wrong/prison.out", "0 1 99 6 3");
    course
        .write(&format!("submissions/{HOSTILE}/a-table.out"), "</script><img src=x onerror=alert(1)>")
        .run("run --strategies dfs,dijkstra")
        .exits(0);
    course
}

#[test]
fn the_report_sorts_filters_opens_and_replays() {
    needs!("chromium");
    let (course, mut browser, names) = (course(), Browser::new(), "#hare .board tbody th button");
    browser.open(&course.path("results/report.html"));
    assert_eq!(browser.texts(names)[..3], ["dijkstra", "dfs", "right"]);
    browser.click("#hare .board thead th:nth-child(2) button");
    browser.click("#hare .board thead th:nth-child(2) button");
    assert_eq!(browser.texts(names)[..3], ["wrong", "right", "dijkstra"]);
    browser.click("#filter");
    browser.type_text("WRON");
    assert_eq!(
        (browser.texts(names), browser.texts("#hare .grid tbody th")),
        (vec!["wrong".to_owned()], vec!["wrong".to_owned()])
    );
    browser.click("#hare .grid tbody tr:not([hidden]) td");
    assert!(browser.texts("dialog .verdict")[0].contains("step 3 enters (2, 1), a dead end"));
    assert_eq!(browser.texts("dialog .picture :is(.ring, .fault, .best, .walked)").len(), 4);
    browser.click("dialog .controls button");
    eventually(|| browser.texts("dialog output") == ["Step 4: (2, 2): the first illegal step"]);
    browser.click("dialog .controls button:nth-child(2)");
    assert_eq!(browser.texts("dialog output"), ["Step 3: (2, 1)"]);
    browser.press("Escape", 27);
    browser.press("ArrowRight", 39);
    browser.press("Enter", 13);
    assert_eq!(browser.texts("dialog h2"), ["wrong on huge.txt"]);
    assert_eq!(browser.complaints(), Vec::<&serde_json::Value>::new());
}

#[test]
fn every_verdict_and_every_feedback_page_draws() {
    needs!("chromium");
    let (course, mut browser) = (course(), Browser::new());
    browser.open(&course.path("results/report.html"));
    let drawn = browser.eval("[...document.querySelectorAll('.grid td')].filter(cell => (cell.click(), document.querySelector('dialog .picture[viewBox]'))).length");
    assert_eq!((drawn, browser.eval("document.images.length")), (20.into(), 0.into()));
    for page in course.list("results/feedback") {
        browser.open(&course.path(&format!("results/feedback/{page}")));
        assert!(!browser.texts("article .picture").is_empty() && browser.eval("document.images.length") == 0, "{page}");
    }
    assert_eq!(browser.complaints(), Vec::<&serde_json::Value>::new());
}

#[test]
fn a_class_of_300_on_50_mazes_stays_under_15_megabytes() {
    let course = Course::new();
    let noise = |seed: usize| blake3::hash(&seed.to_le_bytes()).to_hex().repeat(40);
    for maze in 0..50 {
        course.run(&format!("gen hare --size 30 --seed {maze} -o mazes/{maze}.txt")).exits(0);
    }
    for entrant in 0..300 {
        let answers: Vec<(String, String)> = (0..50)
            .map(|maze| (format!("{maze}.out"), format!("(0,0) ({entrant},{maze}) {}", noise(entrant * 50 + maze))))
            .collect();
        course.write(
            &format!("submissions/{entrant}.zip"),
            zip(&answers.iter().map(|(name, text)| (name.as_str(), text)).collect::<Vec<_>>()),
        );
    }
    course.run("run --strategies none").exits(0);
    assert!(course.read("results/report.html").len() < 15_000_000);
}
