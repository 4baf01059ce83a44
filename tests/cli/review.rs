//! Questions about the class, and settling held grades.

use crate::needs;
use crate::support::*;

/// The commands in a remedy, by the words above each.
fn command_under(remedy: &serde_json::Value, purpose: &str) -> String {
    let mut lines = remedy.as_str().unwrap().lines().skip_while(|line| !line.starts_with(purpose));
    lines.nth(1).unwrap_or_else(|| panic!("no `{purpose}` in {remedy}")).trim().to_owned()
}

fn review(course: &Course) -> serde_json::Value {
    course.run("review --format json").exits(0).json()
}

fn points(course: &Course) -> Vec<String> {
    let table = course.run("export csv").exits(0).out;
    let mut rows = csv::Reader::from_reader(table.as_bytes());
    let column = rows.headers().unwrap().iter().position(|name| name == "grade").unwrap();
    rows.records().map(|row| row.unwrap()[column].to_owned()).collect()
}

/// With the config that `init` writes, and neither its mazes nor its submissions.
fn new_course() -> Course {
    let course = Course::new();
    course.shell("mazejudge init; rm -r mazes/* submissions/*/*").exits(0);
    course
}

const ROOM: &str = "#####\n#S E#\n#   #\n#####\n";

#[test]
fn most_of_a_class_giving_longer_paths_is_one_question() {
    for (answer, expected) in [("If any path will do", "100.00"), ("If only a shortest", "0.00")] {
        let course = new_course();
        course.write("mazes/m.txt", ROOM).write("submissions/grid/shortest/m.out", "RR");
        for number in 1..=6 {
            course.write(&format!("submissions/grid/longer-{number}/m.out"), "DRRU");
        }
        let results = course.judge("");
        results.expect_held("longer-1", Some("not shortest"));
        results.expect_held("shortest", None);
        let asked = review(&course);
        assert_eq!(asked["questions"].as_array().unwrap().len(), 1);
        assert_eq!(asked["questions"][0]["entrants"].as_array().unwrap().len(), 6);
        assert_eq!(asked["held"].as_array().unwrap().len(), 6);
        let before = course.read("config.toml");
        course.shell(&command_under(&asked["questions"][0]["remedy"], answer)).exits(0);
        assert_eq!(points(&course)[1..], [expected; 6]);
        let after = course.read("config.toml");
        assert!(before.lines().all(|line| after.contains(line)), "{after}");
    }
}

#[test]
fn the_handouts_answer_that_question() {
    let course = Course::with_maze(TABLE_1);
    for name in ["a", "b", "c"] {
        course.write(&format!("submissions/longer-{name}/m.out"), LONGER);
    }
    course.judge("").expect_held("longer-a", None);
}

#[test]
fn a_maze_that_nobody_is_read_on_is_a_question_and_a_hard_one_is_not() {
    let course = new_course();
    course
        .write("mazes/a.txt", TINY)
        .write("mazes/b.txt", TINY)
        .write("mazes/odd [1].txt", TABLE_1);
    course.write("mazes/hard.txt", "S\tDE\tT\nN\tN\tN\n".replace("DE\tT\nN\tN\tN", "DE\nN\tT"));
    for name in ["a", "b", "c"] {
        let answers = [
            ("a", TINY_ANSWER),
            ("b", TINY_ANSWER),
            ("odd [1]", "<->"),
            ("hard", "(0,0) (0,1) (1,1)"),
        ];
        for (maze, answer) in answers {
            course.write(&format!("submissions/hare/draws-{name}/{maze}.out"), answer);
        }
    }
    course.judge("").expect_held("draws-a", Some("odd [1].txt"));
    assert!(!course.read("results/feedback/draws-a.html").contains("there (odd"));
    let questions = review(&course)["questions"].clone();
    assert_eq!(questions.as_array().unwrap().len(), 1, "{questions:#}");
    let config = course.read("config.toml");
    course.shell(&command_under(&questions[0]["remedy"], "To leave that maze out")).exits(0);
    assert_eq!(points(&course), ["66.67"; 3]);
    course.write("config.toml", config);
    course.shell(&command_under(&questions[0]["remedy"], "To let the verdicts stand")).exits(0);
    assert_eq!(points(&course), ["50.00"; 3]);
}

#[test]
fn a_class_that_reads_standard_input_is_mended_by_one_command() {
    needs!("python3");
    let course = new_course();
    let program = "import sys\nprint('RR' if 'S E' in sys.stdin.read() else 'what?')";
    course.write("mazes/m.txt", ROOM);
    for name in ["a", "b", "c"] {
        course.write(&format!("submissions/grid/reads-{name}.py"), program);
    }
    course.run("run --strategies none --out other").says("A question that holds 3 grades");
    let asked = course.run("review --from other --format json").json();
    course.shell(&command_under(&asked["questions"][0]["remedy"], "If it reads the maze")).exits(0);
    course.judge("").expect_all_optimal(3);
}

#[test]
fn every_remedy_for_one_entrant_works_word_for_word() {
    let ways =
        [("To allow text", "125.00"), ("To let the verdicts", "0.00"), ("To set a", "100.00")];
    for (purpose, expected) in ways {
        let course = new_course();
        course.write("mazes/m.txt", PRISON);
        course.write("submissions/prison/-O'Example \"é\"/m.out", "0 -> 3 -> 4 -> 6\n3").judge("");
        course.shell(&command_under(&review(&course)["held"][0]["remedy"], purpose)).exits(0);
        course.judge("");
        assert_eq!(points(&course), [expected], "{purpose}");
    }
}

#[test]
fn a_bad_request_changes_nothing() {
    let course = Course::with_maze(TABLE_1);
    course.write("submissions/right.txt", BEST).write("submissions/words.txt", "Length: 7");
    course.write("config.toml", "seed = 1 # ours\r\n").judge("");
    let refusals = [
        ("--accept words wrods", "did you mean `words`"),
        ("--accept right", "is not held"),
        ("--grade words=400", "from 0 to 150"),
        ("--grade words", "example=42.5"),
        ("--set point.total=5", "did you mean `points`"),
    ];
    for (arguments, message) in refusals {
        course.run(&format!("review {arguments}")).exits(2).says(message);
        assert_eq!(course.read("config.toml"), "seed = 1 # ours\r\n");
    }
    course.run("review --grade words=42,5").exits(0).says("words from no grade to 42.50");
    assert_eq!(
        course.read("config.toml"),
        "seed = 1 # ours\r\n\r\n[entrants.words]\r\ngrade = 42.5\r\n"
    );
    assert!(course.read("results/feedback/words.html").contains("42.50"));
}

#[test]
fn a_setting_touches_one_games_grade() {
    let course = Course::with_maze(TABLE_1);
    course.write("mazes/p.txt", PRISON).write("submissions/both/m.out", BEST);
    course.write("submissions/both/p.out", "the way is 0 3 4 6").judge("");
    let adjustment = "[[adjustment]]\nentrant = 'both'\npoints = 1\nreason = 'Appeal'";
    let cases = [
        ("[entrants.both]\ngrade = 40", ["100.00", "40.00"]),
        ("[entrants.both.hare]\ngrade = 40", ["40.00", ""]),
        ("[entrants.both]\nlate = true", ["", ""]),
        (adjustment, ["", ""]),
    ];
    for (config, expected) in cases {
        course.write("config.toml", config);
        assert_eq!(points(&course), expected, "{config}");
    }
    course.run("review").says("does not say which game it is for");
    course.write("config.toml", "").run("review --grade both=40").exits(0);
    course.run("review --grade both=90 --game hare").exits(0);
    assert_eq!(points(&course), ["90.00", "40.00"]);
}

#[test]
fn a_prize_that_a_held_entrant_could_win_is_in_no_grade() {
    let course = Course::with_maze(PRISON);
    course
        .write("submissions/longer.txt", "0 1 2 4 6 4")
        .write("submissions/words.txt", "so 0 3 4 6 3");
    let results = course.judge("");
    assert_eq!(results.standing("longer")["provisional"], true);
    assert_eq!(results.grade("longer")["points"], 100.0);
    course.run("export markdown").says("Prize (provisional)").says("is in no grade until");
    assert!(course.read("results/feedback/longer.html").contains("Prize (provisional)"));
    course.run("review --accept words").exits(0).says("longer from 100.00 to 105.00");
    // Nobody can take it from one who has every shortest path.
    course.write("config.toml", "").write("submissions/longer.txt", "0 3 4 6 3");
    assert_eq!(course.judge("").grade("longer")["points"], 125.0);
}

#[test]
fn what_was_settled_for_one_piece_of_work_is_asked_again_for_another() {
    needs!("python3");
    let course = Course::with_maze(TINY);
    let hand_in = |source: &str| {
        course.write("submissions/accepted.py", source).write("submissions/graded.py", source);
        course.judge("");
    };
    hand_in("open(input()).read()\n[][0]");
    course.run("review --accept accepted --grade graded=20").exits(0);
    course.judge("");
    assert_eq!(points(&course), ["0.00", "20.00"]);
    hand_in("open(input()).read()\n[][1]");
    assert_eq!(points(&course), ["", ""]);
    course.run("review").says("was set for other work");
    course.run("review --accept accepted --grade graded=30").exits(0);
    assert_eq!(points(&course), ["0.00", "30.00"]);
}
