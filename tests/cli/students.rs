//! What a student gets, and `check` on a program.

mod checker;

use crate::needs;
use crate::support::*;

#[test]
fn the_pack_has_the_rules_and_nothing_private() {
    let course = Course::new();
    let config = "# Secret remark\ntitle = 'Maze'\nsubmissions = 'secret.zip'\n\
        marks = 'secret.csv'\nseed = 4711\n[limits]\ntime = '5s'\n[hare]\nsubmissions = 'secret'\n\
        [rubric]\nstarter = 'secret-starter'\nfunction_lines = 30\n[points]\ntotal = 50\n\
        [[group]]\nmazes = '{up[[]1].txt,secret.txt}'\nrules = 'classic'\nweight = 2\n\
        [[group]]\nmazes = 'secret*'\nhidden = true\n[entrants.secret-student]\ngrade = 47.11\n\
        [[adjustment]]\nentrant = 'secret'\npoints = 1\nreason = 'secret'\n\
        [external.secret]\ncommand = ['secret']";
    course
        .write("config.toml", config)
        .write("mazes/m.txt", TINY)
        .write("mazes/up[1].txt", "T\nS\n")
        .write("mazes/secret.txt", "S\tW4711\tT\n");
    course
        .write("mazes/secret-solution.py", "")
        .run("init student -o pack.zip")
        .exits(0)
        .says("2 mazes; left out as hidden: 1 maze");
    let pack = unzip(&course.path("pack.zip"));
    let names: Vec<_> = pack.keys().filter(|name| *name != "check.html").collect();
    assert_eq!(names, ["README.md", "config.toml", "mazes/m.txt", "mazes/up[1].txt"]);
    assert!(pack.values().all(|text| !text.contains("secret") && !text.contains("W4711")));
    assert!(
        ["ecret", "4711", "47.11", "hidden"].iter().all(|word| !pack["config.toml"].contains(word)),
        "{}",
        pack["config.toml"]
    );
    let home = Course::new();
    pack.iter().for_each(|(name, text)| _ = home.write(name, text));
    home.write("out.txt", "No path")
        .run("check mazes/up[1].txt out.txt")
        .exits(0)
        .says("rules: classic");
    for kept in ["time = \"5s\"", "total = 50", "weight = 2"] {
        assert!(pack["config.toml"].contains(kept), "{kept}");
    }
    course.run("init student -o pack.zip").exits(2).says("overwrites nothing");
    course
        .write("config.toml", "[[group]]\nmazes = 'secrte*'\nhidden = true")
        .run("init student")
        .exits(2)
        .says("matches no maze");
    course
        .write("config.toml", "[[group]]\nmazes = '*'\nhidden = true")
        .run("init student")
        .exits(2)
        .says("every maze is hidden");
}

/// The `text` blocks of a README.
fn examples(guide: &str) -> Vec<&str> {
    guide.split("```text\n").skip(1).map(|rest| rest.split("```").next().unwrap()).collect()
}

#[test]
fn the_kit_tells_of_this_course_alone_and_its_example_is_right() {
    let grid = "[grid]\nwalls = 'w'\nopen = 'o'\nform = 'directions'\nargs = ['-f', '{maze}']";
    let courses = [
        (TABLE_1, "", "hare", "A ladder"),
        (PRISON, "[prison]\ntwo_way = true", "prison", "A door works both ways"),
        ("Sow\nooo\nwoE\n", grid, "grid", "Its arguments are `-f`, `maze.txt`"),
        ("0 1 4\n1 2 5\n", "game = 'graph'", "graph", "an edge list"),
    ];
    for (maze, config, game, told) in courses {
        let course = Course::with_maze(maze);
        course.write("config.toml", config).run("init student").exits(0);
        let kit = unzip(&course.path("student.zip"));
        let guide = &kit["README.md"];
        assert!(guide.contains(told), "{guide}");
        for other in ["hare", "prison", "grid", "handout"].iter().filter(|other| **other != game) {
            assert!(!guide.to_lowercase().contains(other), "{other} in {guide}");
        }
        for link in guide.split("](").skip(1) {
            assert!(kit.contains_key(link.split(')').next().unwrap()), "{link}");
        }
        let [maze, answer] = examples(guide)[..] else { panic!("{guide}") };
        let home = Course::new();
        home.write("config.toml", &kit["config.toml"]);
        assert_eq!(home.check(maze, answer, "")["verdict"], "optimal", "{guide}");
    }
}

#[test]
fn the_kit_and_the_pages_have_each_part() {
    needs!("python3", "chromium");
    let course = Course::with_maze("S..\n##E\n");
    let config = "[points]\nhold = false\n\
        [[part]]\nname = 'any'\npoints = 30\nmazes = '{m.txt,hidden/secret.txt}'\n\
        args = ['dfs']\ncredit = { longer = 1 }\n\
        [[part]]\nname = 'best'\npoints = 60\nargs = ['bfs']\n\
        [[part]]\nname = 'unseen'\npoints = 10\nmazes = 'hidden'";
    course.write("config.toml", config).write("mazes/hidden/secret.txt", "S..\n#.E\n");
    course.write("submissions/a.py", "import sys\nprint('RRD' if 'dfs' in sys.argv else 'RLRRD')");
    course.run("init student").exits(0);
    let kit = unzip(&course.path("student.zip"));
    assert!(kit.values().all(|text| !text.contains("secret")));
    for told in ["part any", "worth 30 points", "are `dfs`", "part unseen", "worth 10 points"] {
        assert!(kit["README.md"].contains(told), "{told}");
    }
    let home = Course::new();
    kit.iter().for_each(|(name, text)| _ = home.write(name, text));
    home.write("a.py", course.read("submissions/a.py")).run("check mazes a.py").says("30 of 90");
    course.judge("");
    let mut browser = browser::Browser::new();
    browser.open(&course.path("results/report.html"));
    let headings = browser.texts("#grid > h3");
    assert_eq!(headings[..4], ["Leaderboard", "Part any", "Part best", "Part unseen"]);
    browser.click(".grid tbody td:nth-of-type(4)");
    assert_eq!(browser.texts("dialog h2"), ["a on best: m.txt"]);
    assert!(browser.texts("dialog .verdict")[0].starts_with("longer"));
    browser.open(&course.path("results/feedback/a.html"));
    assert_eq!(browser.texts(".first h3"), ["Begin with best: m.txt"]);
}

#[test]
fn check_runs_a_folder_a_file_or_a_zip_and_leaves_nothing_behind() {
    needs!("python3", "gcc");
    let course = Course::with_maze(TABLE_1);
    let right = solver("hare", &[], 1);
    course
        .write("mine/src/solve.py", &right)
        .write("mine/m.txt", TABLE_1)
        .write("mine.zip", zip(&[("a/solve.py", &right)]));
    for (mazes, program) in
        [("mazes/m.txt", "mine"), ("mazes/m.txt", "mine/src/solve.py"), ("mazes", "mine.zip")]
    {
        let checked = course
            .run(&format!("check {mazes} {program} --require-optimal --format json"))
            .exits(0)
            .json();
        assert!(
            checked["verdict"] == "optimal" && checked["length"] == 7 && checked["optimal"] == 1,
            "{checked}"
        );
    }
    assert!(!course.path("results").exists());
    course.write("mazes/n.txt", TINY).write("bad.c", "int main(void) { return oops; }");
    let ran =
        course.run("check mazes bad.c").exits(1).says("Compiler output").says("0 of 2 solved");
    assert_eq!(ran.out.matches("build-failed").count(), 2, "{ran:?}");
    course.write("mazes/p.txt", PRISON).run("check mazes mine.zip").exits(2).says("--game hare");
    course.run("check mazes mine.zip --game hare").exits(0).says("2 of 2 solved");
}

#[test]
fn a_program_is_judged_and_not_the_answers_beside_it() {
    needs!("python3");
    let course = Course::with_maze(TINY);
    course.write("mine/solve.py", python_program("")).write("mine/m.out", "No path");
    course.run("check mazes mine").exits(0).says("did not use m.out");
    course.run("check mazes mine --program").exits(0).says("1 optimal");
    course.run("check mazes mine/m.out --program").exits(2).says("there is no program");
}

#[test]
fn explain_tells_a_repeated_error_once() {
    needs!("python3");
    let course = Course::with_maze(TINY);
    (0..4).for_each(|maze| _ = course.write(&format!("mazes/{maze}.txt"), TINY));
    course.write("submissions/broken.py", "if\n");
    let message = course.judge("").0["results"][0]["message"].as_str().unwrap().to_owned();
    let told =
        course.run("explain broken").exits(0).out.split_whitespace().collect::<Vec<_>>().join(" ");
    assert_eq!((told.matches(".txt").count(), told.matches(&message).count()), (5, 1), "{told}");
}
