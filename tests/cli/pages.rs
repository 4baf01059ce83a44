//! The pages, in headless Chromium, and once in Firefox.

use crate::exports::HOSTILE;
use crate::needs;
use crate::support::browser::{Browser, in_firefox};
use crate::support::*;

/// A held page folds its pictures away.
const NO_HOLDS: &str = "[points]\nhold = false";

fn course() -> Course {
    let course = Course::new();
    course.write("mazes/a-table.txt", TABLE_1).write("mazes/prison.txt", PRISON);
    course.run("gen hare --size 150 -o mazes/huge.txt").exits(0);
    course.run("gen prison --size 900 -o mazes/vast.txt").exits(0);
    course
        .write("submissions/right/a-table.out", BEST)
        .write("submissions/wrong/a-table.out", "(0,0) (1,0) (1,1) (2,1) (2,2) (9,9)")
        .write("submissions/wrong/prison.out", "0 1 99 6 3");
    course
        .write(
            &format!("submissions/{HOSTILE}/a-table.out"),
            "</script><img src=x onerror=alert(1)>",
        )
        .run("run --strategies dfs,dijkstra")
        .exits(0);
    course
}

#[test]
fn the_report_sorts_filters_opens_and_replays() {
    needs!("chromium");
    let course = course();
    drive_the_report(&course, Browser::new());
    drive_the_report(&course, Browser::phone());
}

fn drive_the_report(course: &Course, mut browser: Browser) {
    let names = "#hare .board tbody .name";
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
    follow_links(&mut browser);
    assert_eq!(browser.complaints(), Vec::<&serde_json::Value>::new());
}

/// From a result to its student, to a maze, to another student on that maze, and back.
fn follow_links(browser: &mut Browser) {
    let steps = [
        ("dialog p.choices a", "wrong"),
        ("dialog .results a", "wrong on a-table.txt"),
        ("dialog p.choices a + a", "a-table.txt"),
        ("dialog a[href*='entrant=right']", "right on a-table.txt"),
    ];
    for (link, title) in steps {
        browser.click(link);
        eventually(|| browser.texts("dialog h2") == [title]);
    }
    for (_, title) in steps.iter().rev().skip(1) {
        browser.eval("history.back()");
        eventually(|| browser.texts("dialog h2") == [*title]);
    }
}

#[test]
fn every_verdict_and_every_feedback_page_draws() {
    needs!("chromium");
    let (course, mut browser) = (course(), Browser::new());
    browser.open(&course.path("results/report.html"));
    let drawn = browser.eval(
        "all('.grid td').filter(cell => (cell.click(), all('dialog .picture[viewBox]')[0])).length",
    );
    assert_eq!((drawn, browser.eval("document.images.length")), (20.into(), 0.into()));
    for page in course.list("results/feedback") {
        browser.open(&course.path(&format!("results/feedback/{page}")));
        let is_drawn = browser.eval("all('article .picture').length > 0");
        assert_eq!(is_drawn, page != "right.html", "{page}");
        assert_eq!(browser.eval("document.images.length"), 0, "{page}");
    }
    assert_eq!(browser.complaints(), Vec::<&serde_json::Value>::new());
}

#[test]
fn a_legal_step_is_never_drawn_as_illegal() {
    needs!("chromium");
    let course = Course::with_maze(TABLE_1);
    course
        .write("submissions/short/m.out", "(0,0) (0,1) (0,2)")
        .write("submissions/stays/m.out", BEST.replacen("(0, 1)", "(0, 1) (0, 1)", 1));
    course.write("config.toml", NO_HOLDS).judge("");
    let mut browser = Browser::new();
    for (name, step) in [("short", "Step 2: (0, 2)"), ("stays", "Step 1: (0, 1), written 2 times")]
    {
        browser.open(&course.path(&format!("results/feedback/{name}.html")));
        browser.click(".controls button");
        eventually(|| {
            browser.texts("output")
                == [format!("{step}: the step is legal, and the path goes wrong here")]
        });
        assert_eq!(browser.eval("document.querySelector('.picture .fault').getAttribute('d')"), "");
        assert!(
            browser.texts(".picture .ring").len() == 1
                && !browser.texts(".legend")[0].contains("illegal")
        );
    }
}

#[test]
fn on_a_large_maze_the_runner_stays_in_the_picture_and_a_cut_is_told() {
    needs!("chromium");
    let course = Course::with_maze(
        &(format!("S{}\tT\n", "\tN".repeat(2998))
            + &format!("N{}\n", "\tN".repeat(2999)).repeat(4)),
    );
    course
        .write(
            "submissions/a/m.out",
            (0..2500).map(|column| format!("(0, {column}) ")).collect::<String>(),
        )
        .write("config.toml", NO_HOLDS)
        .judge("");
    let mut browser = Browser::new();
    browser.open(&course.path("results/feedback/a.html"));
    let in_sight = "(slider => { const seen = [];
        for (let at = +slider.min; at <= +slider.max; at++) {
            slider.value = at; slider.dispatchEvent(new Event('input'));
            const [runner, frame] =
                ['.runner', '.picture'].map(one => all(one)[0]?.getBoundingClientRect());
            seen.push(!!runner && runner.left >= frame.left && runner.right <= frame.right);
        }
        return seen.length > 8 && seen.every(Boolean); })(all('input[type=range]')[0])";
    assert_eq!(browser.eval(in_sight), true);
    assert!(browser.texts(".legend")[0].contains("The path is cut"));
}

#[test]
fn feedback_can_be_read_on_a_phone() {
    needs!("chromium");
    let (course, mut browser) = (course(), Browser::phone());
    let smallest_label = "Math.min(...all('.picture text').filter(text => text.checkVisibility())
        .map(text => text.getBoundingClientRect().height))";
    for page in course
        .list("results/feedback")
        .iter()
        .map(|page| format!("feedback/{page}"))
        .chain(["report.html".to_owned()])
    {
        browser.open(&course.path(&format!("results/{page}")));
        assert_eq!(
            browser.eval(
                "document.documentElement.scrollWidth - document.documentElement.clientWidth"
            ),
            0,
            "{page}"
        );
    }
    course.run("gen hare --size 30 -o mazes/b.txt").exits(0);
    course.shell("mazejudge solve mazes/b.txt --strategy dfs >submissions/right/b.out; mazejudge");
    browser.open(&course.path("results/feedback/right.html"));
    assert!(browser.eval(smallest_label).as_f64() > Some(9.0));
    browser.eval("all('article').find(one => one.textContent.includes('b.txt')).id = 'large'");
    browser.click("#large .controls button");
    assert!(browser.eval(smallest_label).as_f64() < Some(6.0));
    browser.click("#large .picture");
    assert!(browser.eval(smallest_label).as_f64() > Some(9.0));
}

#[test]
fn the_grid_the_filter_and_the_grade_are_easy_to_use() {
    needs!("chromium");
    let course = Course::with_maze(TINY);
    course
        .write("mazes/none.txt", "S\tDE\tT\n")
        .write("mazes/up.txt", "T\nS\n")
        .write("submissions/García/m.out", TINY_ANSWER);
    (0..90)
        .for_each(|entrant| _ = course.write(&format!("submissions/{entrant}/m.out"), TINY_ANSWER));
    course.judge("");
    for mut browser in [Browser::new(), Browser::phone()] {
        browser.open(&course.path("results/report.html"));
        browser.click(".grid tbody tr:last-child td");
        browser.press("Escape", 27);
        for _ in 0..60 {
            browser.press("ArrowUp", 38);
            let is_on_top = "(at => document.elementFromPoint(at.x + 5, at.y + 5)
                === document.activeElement)(document.activeElement.getBoundingClientRect())";
            assert_eq!(browser.eval(is_on_top), true);
        }
        browser.click("#filter");
        browser.type_text("garcia");
        browser.open(&course.path("results/feedback/0.html"));
        browser.eval("history.back()");
        eventually(|| browser.texts(".grid tbody th") == ["García"]);
        browser.click(".board tr:not([hidden]) .name");
        let all = ["m.txt optimal", "none.txt missing not counted", "up.txt missing extra credit"];
        eventually(|| browser.texts("dialog .results a") == all);
    }
}

#[test]
fn a_maze_is_failed_only_where_it_costs_marks() {
    let course = Course::with_maze(PRISON);
    course
        .write("mazes/shut.txt", "2\n0 -1 -1 -1 -1\n1 -1 -1 -1 -1\n")
        .write("submissions/a/m.out", "0 1 2 4 6 4");
    assert_eq!(course.judge("").verdicts("a"), ["longer", "missing"]);
    assert!(!course.read("results/report.html").contains("most students failed"));
    course.write("submissions/b/m.out", "-1").judge("");
    assert!(course.read("results/report.html").contains("<b>1 of 2</b>"));
}

#[test]
fn firefox_draws_sorts_and_filters_too() {
    needs!("firefox-esr", "python3");
    let course = course();
    course
        .write("alone/solve.py", python_program(""))
        .run("run --game hare --submissions alone --strategies dfs --out other")
        .exits(0);
    let report = "const count = (selector) => all(selector).length;
        const drawn = all('.grid td').filter((cell) => (cell.click(), count('dialog .picture')));
        all('.board thead th:nth-child(2) button')[0].click();
        FILTERS.words.value = 'wrong';
        FILTERS.dispatchEvent(new Event('input'));
        const rows = count('#hare .board tbody tr:not([hidden])');
        return [drawn.length, rows, count('#hare .board th:nth-child(2)[aria-sort]')];";
    let pages = [
        ("results/report.html", report, "20,1,1"),
        (
            "other/report.html",
            "location.hash = all('.code')[0].hash; followAddress(); return all('.line').length;",
            "2",
        ),
        (
            "results/feedback/wrong.html",
            "all('.controls button')[1].click(); return all('output')[0].textContent;",
            "Step 4: (2, 2): the first illegal step",
        ),
    ];
    for (page, script, seen) in pages {
        in_firefox(&course, page, script).says(&format!("seen [{seen}]"));
    }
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
            .map(|maze| {
                (
                    format!("{maze}.out"),
                    format!("(0,0) ({entrant},{maze}) {}", noise(entrant * 50 + maze)),
                )
            })
            .collect();
        course.write(
            &format!("submissions/{entrant}.zip"),
            zip(&answers.iter().map(|(name, text)| (name.as_str(), text)).collect::<Vec<_>>()),
        );
    }
    course.run("run --strategies none").exits(0);
    assert!(course.read("results/report.html").len() < 15_000_000);
}

#[test]
fn the_report_leads_with_held_grades_and_brings_a_match_into_view() {
    needs!("chromium");
    let course = Course::with_maze(TINY);
    course.write("mazes/p.txt", PRISON).write("submissions/prison/runs/p.out", "0 3 4 6 3");
    for number in 0..60 {
        course.write(&format!("submissions/hare/s{number}/m.out"), TINY_ANSWER);
    }
    course.write("submissions/prison/talks/p.out", "Path: 0 3 4 6, length 3").judge("");
    let mut browser = Browser::new();
    browser.open(&course.path("results/report.html"));
    assert!(browser.texts("main h2")[0].starts_with("Held grades"));
    assert_eq!(browser.texts("#hare .more").len(), 2);
    for _ in 0..2 {
        browser.click("#prison .board thead th:nth-child(3) button");
        assert_eq!(browser.texts("#prison .board .name"), ["runs", "talks"]);
    }
    browser.click("#filter");
    browser.type_text("held");
    assert_eq!(browser.texts(".board .name"), ["talks"]);
    assert_eq!(browser.texts("main h2").len(), 1);
    browser.click("tr:not([hidden]) a.so");
    eventually(|| browser.texts("dialog h2") == ["talks"]);
    let remedy = &browser.texts("dialog .command")[0];
    course.shell(&format!("{remedy}; mazejudge run --strategies none")).exits(0);
    course.run("review").says("0 of 62 grades");
}

#[test]
fn the_first_screen_of_feedback_has_the_grade_and_what_to_do() {
    needs!("chromium", "gcc");
    let course = Course::with_maze(TABLE_1);
    course.write("submissions/right/m.out", BEST).write("submissions/long/m.out", LONGER);
    course.write("submissions/off/m.out", "(0,0) (1,0) (1,-1) (5,4)");
    course.write("submissions/words/m.out", "The hare hops.");
    course.write("submissions/unbuilt/a.c", "int main(void) { return 0 }").judge("");
    let pages = [
        ("right", "100.00 out of 100", "Nothing to fix"),
        ("long", "0.00 out of 100", "Full marks on 0 of 1 maze"),
        ("words", "No grade yet", "You need not do anything"),
        ("unbuilt", "0.00 out of 100", "Your program could not be built"),
        ("off", "0.00 out of 100", "Fix this first"),
    ];
    let mut browser = Browser::phone();
    for (name, grade, advice) in pages {
        browser.open(&course.path(&format!("results/feedback/{name}.html")));
        assert_eq!(browser.texts(".grade"), [grade]);
        assert!(browser.texts(".headline, .advice").concat().contains(advice), "{name}");
        let bottom = "all('.headline, .advice').at(-1).getBoundingClientRect().bottom";
        assert!(browser.eval(bottom).as_f64() < Some(720.0), "{name}");
        assert_eq!(browser.texts(".verdicts").is_empty(), !["long", "off"].contains(&name));
    }
    let gap = "all('.ring')[0].getBoundingClientRect().left
        - all('.axis').at(-1).getBoundingClientRect().right";
    assert!(browser.eval(gap).as_f64() > Some(0.0));
}

/// A student who does what the page says gets the verdict that the page shows.
#[test]
fn the_steps_under_a_failing_maze_work_word_for_word() {
    needs!("chromium", "python3");
    let course = Course::new();
    let config = "[grid]\nwalls = 'w'\nopen = 'o'\nmoves = 8";
    course.write("config.toml", config).write("mazes/grid.txt", "Sow\nooo\nwoE\n");
    course.write("mazes/it's.txt", "S\tD1\tT\nN\tDE\tN\n").write("mazes/prison.txt", PRISON);
    let programs = [
        ("hare", solver("hare", &["forced-ladders"], 0)),
        ("prison", "input()\nopen(input(), 'w').write('0 1 2 4 6 4')".to_owned()),
        ("grid", "print('RDRD')".to_owned()),
    ];
    for (game, program) in &programs {
        course.write(&format!("submissions/{game}/{game}.py"), program);
    }
    course.write("config.toml", format!("{config}\n{NO_HOLDS}")).judge("");
    let mut browser = Browser::phone();
    for (game, program) in programs {
        browser.open(&course.path(&format!("results/feedback/{game}.html")));
        let home = Course::new();
        let files = browser.save_all(".first .saved button:first-child", &home.path(""));
        let maze = files[0].replace('\'', "'\\''");
        let run = if browser.texts(".first .steps")[0].contains("the answer file") {
            format!("printf '%s\\n' '{maze}' my-output.txt | python3 mine.py")
        } else {
            format!("echo '{maze}' | python3 mine.py >my-output.txt")
        };
        home.write("mine.py", program).shell(&run).exits(0);
        let verdict = &browser.texts(".first .verdict")[0];
        home.shell(&browser.texts(".first .command")[0]).says(verdict);
    }
}
