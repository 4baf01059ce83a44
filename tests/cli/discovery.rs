//! Finding out how a program must be run.

use crate::needs;
use crate::support::*;

/// A right solver that gets the name of its maze from this expression, after these statements.
fn hare(before: &str, name: &str) -> String {
    let source = solver("hare", &[], 0);
    assert_eq!(source.matches("input(").count(), 1);
    format!(
        "import os, sys\n{before}\ndef told(*prompt):\n    return {name}\n{}",
        source.replace("input(", "told(")
    )
}

fn two_mazes() -> Course {
    let course = Course::new();
    course.write("mazes/a.txt", TABLE_1).write("mazes/b.txt", TINY);
    course
}

const MENU: &str = "if int(input('1) Solve  2) Quit\\n> ')) != 1: exit()";
const NAGS: &str = "name = os.getcwd() + input()\nfor _ in range(10**6):\n    if \
    os.path.exists(name): break\n    print('Try again')";

#[test]
fn each_way_of_being_told_is_found_once_and_shown() {
    needs!("python3");
    let course = two_mazes();
    let cases = [
        ("plain", hare("", "input()"), vec![]),
        ("fixed", hare("input()", "'map.txt'"), vec!["fixed-file-name"]),
        ("joins", hare(NAGS, "name"), vec![]),
        ("menu", hare(MENU, "input('File: ')"), vec!["menu"]),
        (
            "quit-first",
            hare(
                "if input('a) Quit\\nb) Solve a maze\\nChoice: ') != 'b': exit()",
                "input('File: ')",
            ),
            vec!["menu"],
        ),
        ("argument", hare("", "sys.argv[1]"), vec!["arguments"]),
    ];
    for (name, source, _) in &cases {
        course.write(&format!("submissions/{name}/solve.py"), source);
    }
    let results = course.write("submissions/fixed/map.txt", "S\nT\n").judge("");
    for (name, _, habits) in cases {
        assert_eq!(
            (results.verdicts(name), results.habits(name)),
            (vec!["optimal"; 2], habits),
            "{name}"
        );
    }
    assert!(
        has(&results.result("fixed")["notes"], "map.txt")
            && has(&results.result("joins")["notes"], "after a /")
    );
    let strict = course.judge("--strict");
    assert_eq!(
        ["plain", "fixed", "menu"].map(|name| strict.verdicts(name)[0]),
        ["optimal", "illegal", "crashed"]
    );
}

#[test]
fn a_question_may_stand_between_the_two_names_of_a_prison() {
    needs!("python3");
    let ask = "names = [input('Prison file: ')]\nassert int(input('Strategy (1 = random, 2 = \
        shortest): ')) == 2\nnames.append(input('Output file: '))";
    let source = format!(
        "{ask}\n{}",
        solver("prison", &[], 0).replace("input(", "(lambda *_: names.pop(0))(")
    );
    let results = Course::with_maze(PRISON).write("submissions/a.py", source).judge("");
    assert_eq!((results.verdicts("a"), results.habits("a")), (vec!["optimal"], vec!["menu"]));
}

#[test]
fn an_event_loop_is_seen_to_wait_at_its_menu() {
    needs!("node");
    let source = format!(
        "const ask = require('readline').createInterface(process.stdin, process.stdout);
        ask.question('1) Quit 2) Solve: ', choice => choice != 2 ? process.exit() :
    ask.question('File: ', name => {{
            require('fs').readFileSync(name); console.log(name == 'maze.txt' && '{BEST}'); }}));"
    );
    let results = Course::with_maze(TABLE_1).write("submissions/a.js", source).judge("");
    assert_eq!((results.verdicts("a"), results.habits("a")), (vec!["optimal"], vec!["menu"]));
    assert!(!has(&results.result("a")["notes"], "clock"), "{}", results.result("a"));
}

#[test]
fn a_second_program_plays_the_four_way_mazes() {
    needs!("python3");
    let course = two_mazes();
    course
        .write("mazes/c.txt", "T\tN\nN\tS\n")
        .write("submissions/a/maze.py", solver("hare", &["right-down-only"], 0));
    let results =
        course.write("submissions/a/maze_extra_credit.py", solver("hare", &[], 0)).judge("");
    assert_eq!(
        (results.verdicts("a"), results.habits("a")),
        (vec!["optimal"; 3], vec!["separate-extra-credit"])
    );
    assert_eq!(results.grade("a")["points"], 150.0);
}

#[test]
fn a_program_is_started_once_for_each_maze_and_a_few_times_to_learn_its_way() {
    needs!("python3");
    let course = Course::new();
    (1..=20)
        .for_each(|wait| _ = course.write(&format!("mazes/{wait}.txt"), format!("S\tW{wait}\tT")));
    let counts = format!("open({:?}, 'a').write('x')\n{MENU}", course.path("starts"));
    let results =
        course.write("submissions/a.py", hare(&counts, "input('File: ')")).judge("--no-sandbox");
    assert_eq!(results.verdicts("a"), ["optimal"; 20]);
    let starts = course.read("starts").len();
    // The source mentions `random`, so some mazes are run again to see whether it relies on luck.
    assert!((21..=38).contains(&starts), "{starts}");
    course.judge("--no-sandbox");
    assert_eq!(course.read("starts").len(), starts);
}

#[test]
fn what_was_printed_before_the_end_counts() {
    needs!("gcc", "g++");
    let course = Course::with_maze(TINY);
    let answer =
        format!("char name[99]; scanf(\"%s\", name); fopen(name, \"r\"); puts(\"{TINY_ANSWER}\")");
    let endings = [
        ("frees-twice", "char *volatile cell = malloc(9); free(cell); free(cell)"),
        (
            "asks-again",
            "for (int n = 0, again; n < 9000000; n++) { puts(\"Again?\"); if (scanf(\"%d\", \
             &again) == 1) break; } _exit(0)",
        ),
        ("waits-for-q", "while (getchar() != 'q' && clock() < 30 * CLOCKS_PER_SEC); _exit(0)"),
    ];
    for (name, ending) in endings {
        let source = c_program(&format!("{answer}; {ending}")).replace("malloc", "(char *)malloc");
        course
            .write(&format!("submissions/{name}-c/a.c"), &source)
            .write(&format!("submissions/{name}-cpp/a.cpp"), &source);
    }
    course.judge("").expect_all_optimal(6);
}

#[test]
fn a_failed_guess_leaves_the_first_result() {
    needs!("python3");
    let results =
        two_mazes().write("submissions/a.py", hare("", "input() + '/grid.txt'")).judge("");
    results.expect("a", "crashed", "maze.txt/grid.txt");
    assert!(!has(&results.0, "judge-error"));
}

#[test]
fn the_threads_of_the_runtime_are_not_the_students() {
    needs!("javac");
    let threads = "for (int n = 0; n < 50; n++) new Thread(() -> \
        java.util.concurrent.locks.LockSupport.parkNanos(700_000_000)).start();";
    Course::with_maze(TINY)
        .write("submissions/Main.java", java_program(threads))
        .judge("")
        .expect_all_optimal(1);
}

#[test]
fn the_handouts_plain_recursion_earns_full_marks_on_our_own_mazes() {
    needs!("python3");
    let course = Course::new();
    course.shell("mazejudge init .; rm -r submissions/*/* mazes/prison").exits(0);
    let results = course
        .write("submissions/hare/a.py", solver("hare", &["exponential", "right-down-only"], 0))
        .judge("");
    assert!(results.grade("a")["points"].as_f64() >= Some(100.0), "{:?}", results.verdicts("a"));
    assert!(!course.run("lint mazes").out.contains("recursion"));
    course
        .shell("mazejudge gen hare --size 30 --shape open -o big.txt; mazejudge lint big.txt")
        .says("recursion");
}
