//! What is hidden reaches no student.

use crate::needs;
use crate::support::*;

fn hiding(pattern: &str) -> String {
    format!("[[group]]\nmazes = '{pattern}'\nhidden = true\n")
}

#[test]
fn a_mistyped_pattern_stops_all_that_is_for_students() {
    let course = Course::with_maze(TINY);
    course.write("mazes/secret/s.txt", TABLE_1).write("submissions/one/s.out", LONGER).judge("");
    course.write("config.toml", hiding("secert"));
    for command in
        ["export feedback", "export gradescope", "explain one --for-student", "init gradescope"]
    {
        course.run(command).exits(2).says("\"secert\" matches no maze");
    }
    for flags in ["", "--game hare", "mazes/secret"] {
        course.run(&format!("run {flags}")).exits(0).says("\"secert\" matches no maze");
        assert_eq!(course.list("results/feedback"), [""; 0]);
    }
    course.judge("");
    course.write("config.toml", hiding("secret")).run("export feedback").exits(0);
    assert!(course.read("results/feedback/one.html").contains("a hidden maze"));
}

#[test]
fn another_games_pattern_is_no_slip() {
    let course = Course::with_maze(TINY);
    course
        .write("mazes/prison/p.txt", PRISON)
        .write("config.toml", hiding("prison"))
        .write("submissions/one.txt", TINY_ANSWER);
    assert!(!course.run("run --game hare").exits(0).err.contains("matches no maze"));
    course.run("export gradescope").exits(0);
}

#[test]
fn gradescope_tells_nothing_of_hidden_results() {
    needs!("python3");
    let course = Course::with_maze(TINY);
    course
        .write("submissions/one.py", solver("hare", &["ignores-dead-ends"], 0))
        .write("config.toml", hiding("secret"));
    course.run("gen hare --cover -o mazes/secret").exits(0);
    assert!(has(&course.judge("").entrant("one")["mistakes"], "ignores-dead-ends"));
    let results = course.run("export gradescope").json();
    assert!(!has(&results["output"], "mistake"), "{results:#}");
    assert_eq!([0, 1].map(|column| results["leaderboard"][column]["value"].as_u64()), [Some(1); 2]);
    course.run("gen hare --cover --seed 2 -o mazes/open").exits(0);
    course.judge("");
    assert!(has(&course.run("export gradescope").json()["output"], "ignores-dead-ends"));
}

#[test]
fn a_random_seed_is_told_and_a_small_one_is_warned_of() {
    let course = Course::new();
    let [first, second] = [0; 2].map(|_| course.run("gen hare --seed random").exits(0));
    assert_ne!(first.out, second.out);
    let seed: String = first.err.chars().filter(char::is_ascii_digit).collect();
    assert_eq!(course.run(&format!("gen hare --seed {seed}")).out, first.out);
    course
        .run("gen hare --seed 2027 -o mazes/hidden/m.txt")
        .exits(0)
        .says("can guess the seed 2027");
}

/// It writes the maze into all that it can reach, and opens a file that is named after it.
const CARRIER: &str = r##"
import os, sys
word = "".join(open(sys.argv[1]).read().split()).replace("#", "w").replace(".", "o")
seen = " ".join([word] + os.listdir("."))
print(seen, "Length of", word, 99, flush=True)
open(word + ".out", "w").write(word)
if not os.path.exists(word + ".txt"):
    open(word + ".txt")
print("RDR")
sys.exit("ModuleNotFoundError: No module named '" + word + "'")
"##;

#[test]
fn a_program_cannot_carry_a_maze_out() {
    needs!("python3");
    let course = Course::new();
    course
        .write("mazes/hidden/small.txt", "S.#\n#.E\n")
        .write("mazes/open.txt", "S...\n#...\n#..E\n");
    course.write(
        "d.zip",
        zip(&[("examplea_101_9001_a.py", CARRIER), ("exampleb_102_9002_a.py", CARRIER)]),
    );
    let results = course.judge("--submissions d.zip --hunt --hunt-budget 1s --anonymous");
    assert!(has(&results.0["results"], "SowwoE"), "the program must get the maze");
    let commands = [
        "explain examplea --for-student",
        "explain examplea small --for-student",
        "export gradescope --entrant examplea",
        "export markdown --anonymous",
        "export csv --anonymous",
    ];
    let mut shown: Vec<String> = commands.iter().map(|one| course.run(one).exits(0).out).collect();
    course.run("export feedback --for mail -o mail").exits(0);
    for file in ["results/feedback/examplea.html", "results/leaderboard.html", "mail/mail.csv"] {
        shown.push(course.read(file));
    }
    for command in ["export feedback --for canvas", "init student"] {
        course.shell(&format!("rm -f out.zip; mazejudge {command} -o out.zip")).exits(0);
        shown.extend(unzip(&course.path("out.zip")).into_values());
    }
    assert!(shown[0].contains("SooowooowooE"), "{}", shown[0]);
    for text in shown {
        assert!(!text.contains("SowwoE") && !text.contains("S.#"), "{text}");
    }
}

#[test]
fn a_maze_stays_hidden_however_the_run_is_started() {
    let course = Course::new();
    course.write("course/mazes/m.txt", TINY).write("course/mazes/final/s.txt", TABLE_1);
    course.write("course/subs/one/s.out", LONGER).write("course/config.toml", hiding("final"));
    course.shell("cp -r course/mazes copy; mkdir loose; cp -r course/mazes/final loose/Hidden");
    let runs = [
        ("course/mazes", "course/results"),
        ("course/mazes/final", "elsewhere"),
        ("copy", "course/results"),
        ("loose", "a"),
        ("loose/Hidden", "b"),
    ];
    let is_shown =
        |out: &str| course.read(&format!("{out}/feedback/one.html")).contains("length 9");
    for (mazes, out) in runs {
        course.judge(&format!("{mazes} --submissions course/subs --out {out}"));
        assert!(!is_shown(out), "{mazes}");
    }
    course.write("config.toml", "mazes = 'course/mazes'");
    for kind in ["student", "gradescope"] {
        course.run(&format!("init {kind}")).exits(2).says("config.toml hides final/s.txt");
    }
    course.write("config.toml", "[[group]]\nmazes = 'Hidden'\nhidden = false");
    course.judge("loose --submissions course/subs --out a");
    assert!(is_shown("a"));
}

#[test]
fn a_mistake_that_only_a_hidden_maze_shows_is_not_told() {
    let course = Course::with_maze(TINY);
    course.write("mazes/hidden/s.txt", "S\tDE\nN\tT\n").write("submissions/one/m.out", TINY_ANSWER);
    let results = course.write("submissions/one/s.out", "(0,0) (0,1) (1,1)").judge("");
    assert!(has(&results.entrant("one")["mistakes"], "ignores-dead-ends"));
    assert!(!course.read("results/feedback/one.html").contains("ignores-dead-ends"));
}
