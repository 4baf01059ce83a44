//! A lost mark needs proof.

use crate::needs;
use crate::support::*;

const NO_FILES: [(&str, &str); 0] = [];

fn prints(text: &str) -> String {
    format!("open(input()).read()\nprint({text:?})")
}

#[test]
fn nothing_right_is_held_unless_the_fault_is_shown() {
    needs!("python3");
    let course = Course::with_maze(TABLE_1);
    let starter = "open(input())\nprint('to do')";
    let visited = "(0,0) (0,1) (1,0) (0,2) (1,1) (2,0) (0,3) (0,4) (1,2) (3,0) (3,2) (3,4) (5,4)";
    let cases = [
        ("function.py", "def solve(maze):\n    return []".to_owned(), Some("no `main`")),
        ("crashes.py", "open(input()).read()\n[][0]".to_owned(), Some("crashes")),
        ("exits.py", "open(input()).read()\nraise SystemExit(3)".to_owned(), Some("crashes")),
        ("silent.py", "open(input()).read()".to_owned(), Some("no answer")),
        ("hopeless.py", prints("No path"), Some("finds no path")),
        ("visits.py", prints(visited), Some("no answer can be read")),
        ("document/work.docx", "words".to_owned(), Some("no program that we know")),
        ("damaged.zip", "PK\u{3}\u{4}".to_owned(), Some("could not all be opened")),
        ("answers/m.out", BEST.to_owned(), Some("answer files lie beside it")),
        ("answers/plot.py", "def (".to_owned(), Some("answer files lie beside it")),
        ("syntax.py", "def (".to_owned(), None),
        ("blank.py", String::new(), None),
        ("readme/README.md", "I ran out of time".to_owned(), None),
        ("link/README.md", "See https://example.org/x".to_owned(), Some("no program that we know")),
        ("starter.py", starter.to_owned(), None),
        ("illegal.py", prints("(0,0) (2,2) (5,4) Length: 2"), None),
        ("astray.py", prints("Length: 1 (0,0) (0,9)"), None),
        ("sizes.py", prints("Start (0,0), size (6,5)"), Some("no answer can be read")),
        ("longer.py", prints(&format!("{LONGER}\nLength: 9")), None),
    ];
    for (file, source, _) in &cases {
        course.write(&format!("submissions/{file}"), source);
    }
    course.write("submissions/empty.zip", zip(&NO_FILES));
    course.write("starter/main.py", starter).write("config.toml", "rubric.starter = 'starter'");
    let results = course.judge("");
    for (file, _, cause) in &cases {
        results.expect_held(file.split(['.', '/']).next().unwrap(), *cause);
    }
    results.expect_held("empty", None);
    course.run("review --set entrants.answers.use_answers=true").exits(0);
    course.judge("").expect("answers", "optimal", "");
}

#[test]
fn one_legal_path_lets_the_other_failures_stand() {
    needs!("python3");
    let course = Course::with_maze(TABLE_1);
    let program = python_program("assert len(open(input()).read()) < 9");
    let results = course.write("mazes/tiny.txt", TINY).write("submissions/a.py", program).judge("");
    assert_eq!(results.verdicts("a"), ["crashed", "optimal"]);
    assert_eq!(results.grade("a")["points"], 50.0);
}

#[test]
fn a_right_path_in_a_notation_of_its_own_is_no_proof() {
    let course = Course::with_maze("#####\n#S..#\n#.#.#\n#..E#\n#####\n");
    let cases = [
        ("inside-the-border", "(0,0) (0,1) (0,2) (1,2) (2,2)", Some("no answer can be read")),
        ("u-for-unten", "R R U U", Some("no answer can be read")),
        ("through-the-wall", "D R R D", None),
    ];
    for (name, answer, _) in cases {
        course.write(&format!("submissions/{name}/m.out"), answer);
    }
    let results = course.judge("");
    for (name, _, cause) in cases {
        results.expect_held(name, cause);
    }
}

#[test]
fn no_path_said_as_an_error_is_held() {
    needs!("python3");
    let course = Course::with_maze("#S.E#\n");
    let program = "import sys\nif '.' not in open(sys.argv[1]).read():\n    \
                   sys.exit('The exit cannot be reached')\nprint('right right')";
    course.write("mazes/shut.txt", "#S#E#\n").write("submissions/a.py", program);
    course.judge("").expect_held("a", Some("no answer can be read"));
}

/// Runs `code` with `solve(faults)` defined.
fn choosing(code: &str) -> String {
    let source = solver("hare", &[], 0).replace("FAULTS = []", "");
    format!(
        "def solve(faults):\n    exec({source:?}, dict(FAULTS=faults, __name__='__main__'))\n{code}"
    )
}

#[test]
fn a_choice_of_ours_costs_no_marks() {
    needs!("python3");
    let course = Course::with_maze(TABLE_1);
    course.write("mazes/waits.txt", "S\tW5\nN\tT\n").write("mazes/down.txt", "S\tN\nW5\tT\n");
    let ask = |prompt: &str, good: &str| {
        choosing(&format!("solve([] if input({prompt:?}) == {good:?} else ['ignores-waits'])"))
    };
    let programs = [
        ("menu.py", ask("1 = shortest hops, 2 = the other one: ", "2")),
        ("spanish.py", ask("1) anchura\n2) profundidad\n3) coste uniforme\n", "3")),
        ("question.py", ask("Skip the waits? (y/n) ", "n")),
        ("entries/main.py", solver("hare", &["ignores-waits"], 0)),
        ("entries/weighted.py", solver("hare", &[], 0)),
        ("blind.py", ask("Strategy: ", "dijkstra")),
        (
            "flag/main.py",
            choosing("import sys\nsolve([] if '--exact' in sys.argv else ['ignores-waits'])"),
        ),
        ("flag/README.md", "python3 main.py --exact".to_owned()),
        ("wrong.py", choosing("input('1) one way 2) another: ')\nsolve(['ignores-waits'])")),
    ];
    for (file, source) in programs {
        course.write(&format!("submissions/{file}"), source);
    }
    for _ in ["first", "from the cache"] {
        let results = course.judge("");
        for name in ["menu", "spanish", "question", "entries"] {
            assert_eq!(
                results.grade(name)["points"],
                100.0,
                "{name}: {:?}",
                results.verdicts(name)
            );
        }
        results.expect_held("blind", Some("choices"));
        results.expect_held("flag", Some("names a flag"));
        results.expect_held("wrong", None);
    }
}

#[test]
fn extra_credit_that_we_could_not_switch_on_is_held() {
    needs!("python3");
    let course = Course::with_maze(TABLE_1);
    course.write("mazes/back.txt", "T\tN\tN\nDE\tW1\tN\nN\tN\tS\n");
    let program = choosing("import sys\nsolve([] if '--ec' in sys.argv else ['right-down-only'])");
    course.write("submissions/claims/main.py", program);
    course.write("submissions/claims/README.md", "For the extra credit, run it with --ec.");
    course.write("submissions/skips/main.py", solver("hare", &["right-down-only"], 0));
    course.write("submissions/skips/README.md", "I did not do the extra credit.");
    let results = course.judge("");
    results.expect_held("claims", Some("extra credit"));
    assert_eq!(results.grade("skips")["points"], 100.0);
    let remedy = course.run("review").out;
    course.shell(remedy.lines().find(|line| line.contains("--set")).unwrap()).exits(0);
    assert_eq!(course.judge("").grade("claims")["points"], 150.0);
}

#[test]
fn no_right_program_gets_a_zero_for_a_reason_that_we_never_listed() {
    needs!("python3");
    let course = Course::with_maze("#####\n#S  #\n### #\n#E  #\n#####\n");
    course.write("mazes/n.txt", "######\n#S # #\n## # #\n#    #\n# ##E#\n######\n");
    let unlisted = repository().join("tests/unlisted");
    course.shell(&format!("mkdir submissions; cp '{}'/*.py submissions", unlisted.display()));
    let results = course.judge("--time-limit 500ms");
    assert_eq!(results.names().len(), 20);
    for name in results.names() {
        let points = results.grade(name)["points"].as_f64();
        assert!(points.is_none_or(|points| points == 100.0), "{name}: {points:?}");
    }
}
