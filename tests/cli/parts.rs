//! Parts, counts of nodes and the instructor's solution, on the courses under `examples/courses`.

use serde_json::Value;

use crate::needs;
use crate::support::*;

const HALL: &str = "#######\n#S    #\n# ### #\n#     #\n#E#####\n";

fn example(name: &str) -> Course {
    let course = Course::new();
    let folder = repository().join("examples/courses").join(name);
    course.shell(&format!("cp -R '{}'/. .", folder.display())).exits(0);
    course
}

fn edit(course: &Course, file: &str, old: &str, new: &str) {
    let text = course.read(file);
    assert!(text.contains(old), "{file} lacks {old}");
    course.write(file, text.replace(old, new));
}

fn ranks<'a>(results: &'a Results, part: &str) -> Vec<(&'a str, u64)> {
    let rows = results.0["standings"].as_array().unwrap().iter().filter(|row| row["part"] == part);
    rows.map(|row| (row["entrant"].as_str().unwrap(), row["rank"].as_u64().unwrap())).collect()
}

#[test]
fn a_framed_picture_is_graded_by_flags() {
    needs!("gcc");
    let course = example("framed-picture");
    let ran = course.run("init new --like mazes/winding.txt --solution solution").exits(0);
    ran.says(r#"args = ["-s", "-p", "-i", "{maze}"]"#).says(r#"form = "picture""#);
    let results = course.judge("");
    assert_eq!(results.names(), ["right-breadth-first", "wrong-depth-first"]);
    assert_eq!(results.grade("right-breadth-first")["points"], 100.0);
    assert_eq!(results.grade("wrong-depth-first")["points"], 75.0);
}

#[test]
fn each_part_earns_its_own_points_in_every_export() {
    needs!("python3");
    let course = example("search-methods");
    let right = course.read("submissions/right-a-star/search.py");
    let variants = [
        ("unfinished", "def all_dots(maze):\n    raise NotImplementedError\n"),
        ("resets-the-count", "a = astar\ndef astar(m):\n    p = a(m); m.expanded = 1; return p\n"),
    ];
    for (name, more) in variants {
        course.write(&format!("submissions/{name}/search.py"), format!("{right}\n{more}"));
    }
    let results = course.judge("");
    let expected = [100.0, 70.0, 60.0, 45.0];
    let names = ["right-a-star", "unfinished", "resets-the-count", "wrong-no-heuristic"];
    assert_eq!(names.map(|name| results.grade(name)["points"].as_f64()), expected.map(Some));
    assert_eq!(results.0["grades"].as_array().unwrap().len(), 4);
    assert_eq!(
        ranks(&results, "astar"),
        [(names[0], 1), (names[1], 1), (names[3], 3), (names[2], 4)]
    );
    assert!(ranks(&results, "bfs").iter().all(|(_, rank)| *rank == 1));
    course.run("export markdown --anonymous").says("4 mazes").says("Part dots: 2 mazes");
    assert!(!course.read("results/results.json").contains("One best-first search"));

    let told = course.run("explain wrong-no-heuristic").says("Part astar: rank 3 of 4");
    told.says("Part astar: 40 × (2 optimal with too many nodes × 0) / 2");
    course.run("explain resets-the-count hall").says("too few for its path").says("on bfs:");
    course.run("export csv").says("varies,part,expanded");
    course.run("export csv --table results").says(",dots,");
    course.run("export markdown").says("### Part dots: 2 mazes");
    course.run("export junit").says("astar: single/hall.txt").says("earn marks");
    course.run("export marks").says("wrong-no-heuristic,,,,,45,");

    // A regrade needs no run, unless the parts themselves are others.
    course.run("review --set part.astar.expanded_at_most=100 --set part.bfs.points=10").exits(0);
    course.run("explain wrong-no-heuristic").says("Grade: 65.00 out of 80");
    edit(&course, "config.toml", "name = \"dots\"", "name = \"tour\"");
    course.run("explain right-a-star").says("made with other parts; run again");
}

#[test]
fn the_mazes_that_audit_asks_for_join_a_part() {
    needs!("python3");
    let course = example("search-methods");
    course.shell("mazejudge audit | grep '^  mazejudge gen' | sh && mazejudge audit").exits(0);
    assert_eq!(course.judge("").grade("right-a-star")["points"], 100.0);
}

#[test]
fn shards_and_a_single_entrant_give_the_grades_of_a_whole_run() {
    needs!("python3");
    let course = example("search-methods");
    course.judge("--shard 1/2 --out one");
    course.judge("--shard 2/2 --out two");
    let merged = Results(course.run("merge one two --format json").exits(0).json());
    assert_eq!(merged.grade("wrong-no-heuristic")["points"], 45.0);
    course.shell("cp submissions/right-a-star/* submissions/wrong-no-heuristic").exits(0);
    let again = course.judge("--only wrong-no-heuristic");
    assert_eq!(again.grade("wrong-no-heuristic")["points"], 100.0);
    assert_eq!(again.grade("right-a-star"), merged.grade("right-a-star"));
    assert_eq!(again.0["results"].as_array().unwrap().len(), 12);
    course.run("playoff").exits(2).says("choose one with --part bfs or --part astar");
}

#[test]
fn the_kit_has_the_solution_s_counts_and_not_the_solution() {
    needs!("python3");
    let course = example("search-methods");
    course.run("init student").exits(0);
    for (name, text) in unzip(&course.path("student.zip")) {
        assert!(!name.contains("solution") && !text.contains("One best-first search"), "{name}");
        course.write(&format!("kit/{name}"), text);
    }
    assert!(course.read("kit/config.toml").contains("solution_expanded"));
    let check = "cd kit && mazejudge check mazes ../submissions/wrong-no-heuristic";
    course.shell(check).exits(1).says("Marks: 45 of 100");
    course.shell(&format!("{check} --part bfs")).exits(0).says("Marks: 30 of 30");
    let hunt = "hunt submissions/right-a-star --budget 1s";
    course.run(hunt).exits(2).says("--part astar");
    course.run(&format!("{hunt} --part astar")).exits(0).says("No failure");
}

#[test]
fn a_wrong_description_grades_nobody() {
    needs!("python3");
    let cases = [
        ("\"all_dots\"]", "\"dots\"]", "of the part dots", "look at `args`"),
        ("at_most = 1.2", "at_most = 0.5", "earn marks", "`expanded_at_most`"),
        ("walls = \"%\"", "walls = \"%\"\nmoves = 8", "Its output", "look at `moves`"),
        ("mazes = \"dots\"", "mazes = \"dot\"", "the part \"dots\" matches no maze", "mend"),
        ("= \"solution\"", "= \"answer\"", "`solution` names answer", "not there"),
        ("rank_by", "rank_bye", "unknown key `rank_bye`", "did you mean `rank_by`"),
        ("points = 40", "weight = 4", "unknown key `weight` in [[part]]", "under [[group]]"),
        ("points = 40", "two_way = true", "`two_way`, which is no key of [grid]", "remove it"),
        ("name = \"bfs\"", "name = \"dots\"", "`name` is out of range", "a name of its own"),
    ];
    for (old, new, cause, remedy) in cases {
        let course = example("search-methods");
        edit(&course, "config.toml", old, new);
        course.run("run --strategies none").exits(2).says(cause).says(remedy);
        assert!(!course.path("results/results.json").exists());
    }
}

#[test]
fn parts_and_groups_set_the_dialogue_the_limits_and_the_credit() {
    needs!("python3");
    let course = Course::with_maze(HALL);
    let program = "import sys, time\nopen(sys.argv[1]).read()\n\
        while 'slow' in sys.argv and time.process_time() < 0.6: pass\n\
        print('RRRRDDLLLLD' if 'dfs' in sys.argv else 'DDD')\n";
    let config = "[grid]\nsolution = 'solution.py'\n[limits]\ntime = '400ms'\n\
        [[part]]\nname = 'dfs'\nmazes = 'm.txt'\nargs = ['{maze}', 'dfs']\ncredit.longer = 1\n\
        [[part]]\nname = 'bfs'\npoints = 75\n\
        [[group]]\nmazes = 'slow.txt'\nargs = ['{maze}', 'slow']\ntime = 1\n";
    course.write("mazes/slow.txt", HALL).write("config.toml", config).write("solution.py", program);
    course.write("submissions/right.py", program);
    course.write("submissions/depth-first.py", program.replace("'DDD'", "'RRRRDDLLLLD'"));
    let ran = course.run("run --strategies none --format json").says("the time limit is tight");
    let results = Results(ran.json());
    assert_eq!(results.verdicts("right"), ["longer", "optimal", "optimal"]);
    assert_eq!(results.grade("right")["points"], 100.0);
    assert_eq!(results.entrant("right")["mistakes"], Value::Array(Vec::new()));
    assert_eq!(results.grade("depth-first")["points"], 25.0);
    edit(&course, "config.toml", "\ntime = 1\n", "\n");
    course.run("run").exits(2).says("slow.txt, where it is timeout").says("look at `time`");
}

#[test]
fn init_writes_down_what_the_solution_shows() {
    needs!("python3");
    let cases = [
        ("sys.stdin.read().index('S')\nprint('DDD')", "input = [\"{maze_text}\"]", "directions"),
        (
            "open(sys.argv[sys.argv.index('-i') + 1]).read()\nprint('(1,1) (2,1) (3,1) (4,1)')",
            "args = [\"-i\", \"{maze}\"]",
            "cells",
        ),
        ("open('data/m1.txt').read()\nprint(3)", "maze_name = \"data/m1.txt\"", "length"),
    ];
    for (body, call, form) in cases {
        let course = Course::new();
        course.write("m.txt", HALL).write("mine.py", format!("import sys\n{body}\n"));
        let ran = course.run("init new --like m.txt --solution mine.py").exits(0);
        ran.says(call).says(&format!("form = \"{form}\"")).says("The solution earns every mark");
        assert!(course.read("new/config.toml").contains(call));
    }
    let course = Course::new();
    course.write("m.txt", HALL).write("mine.py", "exit('--fast')");
    let ran = course.run("init new --like m.txt --solution mine.py").exits(0);
    ran.says("How is a program called?").says("Its sources name --fast").says("Still to settle");
}

#[test]
fn a_part_is_not_earned_by_another_option_or_by_a_missing_upload() {
    needs!("python3");
    let course = Course::with_maze(HALL);
    let config = "[grid]\nargs = []\n[[part]]\nname = 'bfs'\ninput = ['{maze}', '1']\n\
        [[part]]\nname = 'astar'\ninput = ['{maze}', '2']\nsubmissions = 'second'\n";
    let program = "open(input('Maze file: ')).read()\n\
        print({'1': 'Length 3: DDD'}[input('1) Solve by BFS\\n2) A*\\nChoice: ')])\n";
    course.write("config.toml", config).write("submissions/absent.py", program);
    course.write("submissions/menu.py", program).write("second/menu.py", program);
    let results = course.judge("");
    assert_eq!(results.verdicts("menu"), ["optimal", "crashed"]);
    assert_eq!(results.grade("menu")["points"], 50.0);
    results.expect_held("absent", Some("nothing under its name was handed in for one part"));
}

#[test]
fn a_choice_among_several_counts_is_held() {
    let course = Course::with_maze(HALL);
    course.write("config.toml", "[[part]]\nname = 'astar'\npoints = 100\nexpanded_at_most = 2");
    let cases = [
        ("two-searches", "A* nodes expanded: 4\nBFS nodes expanded: 30", Some("several counts")),
        ("two-words", "Nodes expanded: 4\nNodes visited: 30", None),
    ];
    for (name, counts, _) in cases {
        course.write(&format!("submissions/{name}/m.out"), format!("down down down\n{counts}"));
    }
    let results = course.judge("");
    for (name, _, cause) in cases {
        results.expect_held(name, cause);
    }
    assert_eq!(results.grade("two-words")["points"], 100.0);
}
