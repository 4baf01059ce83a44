//! Ranks among students, and what the strategies are compared by.

use serde_json::json;

use crate::needs;
use crate::support::browser::Browser;
use crate::support::*;

const ROOM: &str = "#########\n#.......#\n#...S..E#\n#.......#\n#########\n";

fn course() -> Course {
    let course = Course::new();
    course.write("mazes/rooms/a.txt", ROOM).run("gen grid --size 21 -o mazes/loops/a.txt").exits(0);
    course
}

#[test]
fn a_students_rank_is_among_students() {
    let course = Course::with_maze(TABLE_1);
    course
        .write("submissions/best/m.out", BEST)
        .write("submissions/second/m.out", LONGER)
        .write("submissions/none/m.out", "No path");
    let results = Results(course.run("run --format json").json());
    assert_eq!(
        ["best", "second", "none", "bfs"].map(|name| results.standing(name)["class_rank"].as_u64()),
        [Some(1), Some(2), None, None]
    );
    assert!(results.standing("second")["rank"].as_u64() > Some(5));
    assert!(course.read("results/feedback/second.html").contains("Rank 2 of 3"));
    course
        .shell(
            "rm -r submissions/best submissions/second; \
             mazejudge --strategies none; mazejudge explain none",
        )
        .says("not ranked (provisional): 0 of 1 solved");
}

#[test]
fn work_is_in_the_table_and_the_exports_by_folder() {
    let course = course();
    course.run("run --full").exits(0).says("Time Steps").says("Steps by folder loops rooms");
    let results = Results(course.run("run --format json").json());
    let steps = |name: &str| results.standing(name)["steps"].as_u64().unwrap();
    assert!(steps("a-star") < steps("dijkstra") && steps("dijkstra") < steps("recursive"));
    // Led by an exact estimate, A* looks only at the three cells before the target.
    assert_eq!(
        results.standing("a-star")["folders"][1],
        json!({"folder": "rooms", "mazes": 1, "solved": 1, "optimal": 1, "steps": 3})
    );
    course.run("export csv --table folders").says("grid,a-star,rooms,1,1,1,3");
    course.run("export csv").says(&format!(",{},false", steps("a-star")));
    course.run("export markdown").says(&format!("| a-star | {} | 3 |", steps("a-star") - 3));
}

#[test]
fn every_step_of_a_one_pass_search_is_a_new_place() {
    let course = Course::new();
    course.run("init .").exits(0);
    let results = course
        .shell(
            "rm -r submissions config.toml; \
             mazejudge --strategies dijkstra,a-star,bfs,greedy --format json",
        )
        .json();
    let watched: Vec<_> = results["results"]
        .as_array()
        .unwrap()
        .iter()
        .filter(|result| result["explored"].is_string())
        .collect();
    assert!(watched.len() > 80);
    for result in watched {
        assert_eq!(
            result["steps"],
            result["explored"].as_str().unwrap().split(' ').count(),
            "{result}"
        );
    }
}

#[test]
fn solve_draws_what_two_searches_explored() {
    let ran =
        course().run("solve mazes/rooms/a.txt --draw --explored --strategy bfs,a-star").exits(0);
    assert!(
        ran.out.contains("### .  . :.:[S][.][.][E]###    2  ### .  .  . [S][.][.][E]###"),
        "{}",
        ran.out
    );
    ran.says("3 cells explored in 3 steps").says(": : explored");
    course().run("solve mazes/rooms/a.txt --draw --explored").exits(0).says("dijkstra: length 3");
}

#[test]
fn the_report_compares_strategies_and_replays_two_searches() {
    needs!("chromium");
    let course = course();
    course.run("run").exits(0);
    let mut browser = Browser::new();
    browser.open(&course.path("results/report.html"));
    let boxes = "all('.chart .name').map(label => label.getBoundingClientRect())";
    let overlap = "a !== b && a.top < b.bottom && b.top < a.bottom";
    let any_overlap = format!("(boxes => boxes.some(a => boxes.some(b => {overlap})))({boxes})");
    assert_eq!(browser.eval(&any_overlap), false);
    assert_eq!(browser.texts(".chart .name").len(), browser.texts(".shares tbody tr").len());
    assert_eq!(
        browser.texts(".shares tbody tr:first-child :is(th, td)"),
        ["a-star", "100%", "100%", "100%", "100%", "100%", "100%", "100%"]
    );
    let work = browser.texts(".race output b");
    assert!(work[0] != work[1] && browser.texts(".race .legend")[0].contains("explored"));
    browser.eval(
        "all('.race select').forEach((select, index) => {
            select.value = ['rooms/a.txt', 'dijkstra', 'a-star'][index];
            select.dispatchEvent(new Event('change', {bubbles: true}));
        })",
    );
    for _ in 0..4 {
        browser.click(".race > :last-child button:nth-child(3)");
    }
    assert_eq!(browser.texts(".race output span"), ["searching", "a shortest path, of length 3"]);
    assert_eq!(
        browser
            .eval("document.querySelector('.race .explored').getAttribute('d').split('M').length"),
        4
    );
    browser.click(".race > :last-child button");
    eventually(|| browser.texts(".race output span")[0] != "searching");
    assert_eq!(browser.complaints(), Vec::<&serde_json::Value>::new());
}

#[test]
fn a_program_of_ones_own_is_a_strategy_wherever_one_is_taken() {
    crate::needs!("python3");
    let course = Course::with_maze("S.E\n...\n");
    let program =
        "import sys\nassert sys.argv[1:] == ['--in', 'maze.txt']\nopen(sys.argv[2])\nprint('DRRU')";
    course.write("mine.py", program).write("subs/right/m.out", "RR");
    let compared =
        course.shell("mazejudge run --strategies bfs --with 'python3 mine.py --in {maze}'");
    compared.exits(0).says("bfs * 1/1 1 2").says("mine.py * 1/1 0 4");
    course.shell("mazejudge run --with 'python3 mine.py < {maze}'").exits(2).says("no shell runs");
    course.write("config.toml", "form = 'cells'").run("run").exits(2).says("under [hare] or");
    course.write("config.toml", "external.mine.command = ['python3', 'mine.py', '--in', '{maze}']");
    course.run("solve mazes/m.txt --strategy mine").exits(0).says("length 4");
    course.run("strategies").says("mine Your own: python3 mine.py");
    course.run("solve mazes/m.txt --strategy other").exits(2).says("lists them");
    let brief = course.run("run --submissions subs").exits(0).says("mine *").out;
    assert!(!brief.contains("bfs"), "{brief}");
    course.run("run --submissions subs --full").says("bfs *");
    course.run("run --submissions mine.py --strategies none --out one").exits(0).says("mine 0/1");
}

#[test]
fn a_regrade_is_told_once() {
    let course = Course::with_maze(TINY);
    course.write("submissions/right.txt", TINY_ANSWER).judge("");
    course.write("config.toml", "points.total = 50").run("export csv").says("1 grade changed");
    assert!(!course.run("export csv").says("50.00").err.contains("changed"));
}
