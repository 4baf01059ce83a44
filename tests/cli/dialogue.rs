//! Typing at programs.

use crate::needs;
use crate::support::*;

const WRITE_C: &str = "FILE *out = fopen(name, \"w\"); fputs(\"0 3 4 6 3\", out); fclose(out)";

#[test]
fn java_prompts() {
    needs!("javac");
    let course = Course::with_maze(PRISON);
    let write = |ask: &str, after: &str| {
        java_program(&format!(
            "{ask}; java.io.PrintWriter out = new java.io.PrintWriter({ask}); \
             out.print(\"0 3 4 6 3\"); {after}; out.close();"
        ))
    };
    let scanner = "new java.util.Scanner(System.in).nextLine()";
    course
        .write("submissions/new-scanners.java", write(scanner, ""))
        .write("submissions/closes-after-enter.java", write(scanner, scanner));
    course.write("submissions/console.java", write("System.console().readLine(\"? \")", ""));
    course.judge("").expect_all_optimal(3);
}

#[test]
fn c_and_python_prompts() {
    needs!("gcc", "python3");
    let course = Course::with_maze(PRISON);
    let write_python = "open(name, 'w').write('0 3 4 6 3')";
    course.write(
        "submissions/unflushed.c",
        c_program(&format!(
            "char name[99]; printf(\"?\"); scanf(\"%s\", name); printf(\"?\"); \
        scanf(\"%s\", name); {WRITE_C}; getchar(); while (getchar() != '\\n');"
        )),
    );
    course.write(
        "submissions/polls.c",
        c_program(&format!(
            "char name[99]; \
        struct pollfd in = {{0, POLLIN}}; for (int n = 0; n < 2; n++) {{ poll(&in, 1, -1); \
        name[read(0, name, 98) - 1] = 0; }} {WRITE_C}"
        )),
    );
    course.write(
        "submissions/reads-all.py",
        format!("import sys\nmaze, name = sys.stdin.read().splitlines()\n{write_python}"),
    );
    course.write(
        "submissions/thinks-first.py",
        format!(
            "import time\ninput()\ntime.sleep(0.6)\nname = input()\n{write_python}\n\
            input('Press Enter')"
        ),
    );
    course.write(
        "submissions/asks-for-ever.c",
        c_program(&format!(
            "char name[99]; scanf(\"%s %s\", name, name); {WRITE_C}; for (int n = 0; n < 9000000; \
        n++) if (scanf(\"%s\", name) < 1) puts(\"try again\")"
        )),
    );
    course.judge("").expect_all_optimal(5);
}

#[test]
fn each_run_gets_a_fresh_folder_with_a_clean_maze() {
    needs!("python3");
    let course = Course::new();
    course
        .write("mazes/a b.csv", utf16("Title of it\r\ns,t\r\n\"d1, r1\",n\r\n\r\n"))
        .write("mazes/c.txt", "S\tT\nD1,R1\tN");
    let body = "import os\nname = input()\nassert os.listdir() == [name] == ['maze.txt']\n\
        assert open(name, 'rb').read() == b'S\\tT\\nD1,R1\\tN\\n'\nopen('litter', 'w')";
    assert_eq!(
        course.write("submissions/a.py", python_program(body)).judge("--jobs 1").verdicts("a"),
        ["optimal"; 2]
    );
}

#[test]
fn config_changes_the_dialogue_for_a_course_or_an_entrant() {
    needs!("python3");
    let course = Course::with_maze(TINY);
    course.write(
        "submissions/menu.py",
        python_program("assert [input(), input()] == ['1', 'map.txt']"),
    );
    course.write(
        "submissions/argv.py",
        format!("import sys\nopen(sys.argv[1])\nopen(sys.argv[2], 'w').write('{TINY_ANSWER}')"),
    );
    course.write(
        "config.toml",
        "[hare]\ninput = ['1', '{maze}']\nmaze_name = 'map.txt'\n\
        [entrants.argv]\nargs = ['{maze}', '{output}']\ninput = []\nanswer = 'file'",
    );
    course.judge("").expect_all_optimal(2);
}

#[test]
fn a_script_finds_the_maze_beside_itself_and_never_its_own_old_one() {
    needs!("python3");
    let course = Course::with_maze(PRISON);
    let solve = |open: &str| {
        format!(
            "import os\nhere = os.path.dirname(__file__)\n{open}\n\
             assert at(input(), 'r').read()[0] == '7'\nat(input(), 'a').write('0 3 4 6 3')"
        )
    };
    let joins = solve("def at(name, mode): return open(os.path.join(here, name), mode)");
    course
        .write("submissions/top.py", &joins)
        .write("submissions/moves.py", solve("os.chdir(here); at = open"));
    for (name, content) in [
        ("README", "x"),
        ("code/a.py", &joins),
        ("code/maze.txt", "1 0"),
        ("code/answer.txt", "0 1"),
    ] {
        course.write(&format!("submissions/nested/{name}"), content);
    }
    course.judge("").expect_all_optimal(3);
}

#[test]
fn the_maze_is_put_where_a_program_says_that_it_looked() {
    needs!("python3", "javac");
    let course = Course::with_maze(TINY);
    let eclipse = "new java.io.FileReader(System.getProperty(\"user.dir\") + \"/src/\" + new \
        java.util.Scanner(System.in).next());";
    course.write("submissions/Main.java", java_program(eclipse));
    let outside = format!("{:?} + input()", course.path("outside-").display().to_string());
    let paths = [
        ("adds", "input() + '.txt'"),
        ("windows", r"'data\\' + input()"),
        ("climbs", "'../' + input()"),
        ("absolute", &outside),
    ];
    for (name, path) in paths {
        course.write(
            &format!("submissions/{name}.py"),
            python_program(&format!("assert open({path}).read()")),
        );
    }
    course.write(
        "submissions/silent.py",
        python_program("import os\nif not os.path.exists('./src/' + input()): exit('Not found')"),
    );
    course.write(
        "submissions/resource/Main.java",
        java_program(
            "Main.class.getResourceAsStream(new java.util.Scanner(System.in).next()).read();",
        ),
    );
    let results = course.judge("");
    ["Main", "adds", "windows", "silent", "resource"]
        .iter()
        .for_each(|name| results.expect(name, "optimal", ""));
    ["climbs", "absolute"].iter().for_each(|name| results.expect(name, "crashed", "No such file"));
    assert!(
        has(&results.result("Main")["notes"], "at src/maze.txt")
            && !course.path("outside-maze.txt").exists()
    );
}

#[test]
fn an_output_file_may_extend_its_name_but_not_choose_it() {
    needs!("python3");
    let course = Course::with_maze(PRISON);
    for (name, path) in [("adds", "input() + '.txt'"), ("chooses", "'output.txt'")] {
        course.write(
            &format!("submissions/{name}.py"),
            format!("input()\nopen({path}, 'w').write('0 3 4 6 3')"),
        );
    }
    let results = course.write("submissions/empty.py", "input()\nopen(input(), 'w')").judge("");
    assert!(has(&results.result("empty")["notes"], "never closed"));
    results.expect("adds", "optimal", "");
    results.expect("chooses", "missing", "did not write");
    assert_eq!(
        results.result("adds")["notes"],
        serde_json::json!(["the answer was read from answer.txt.txt"])
    );
    assert_eq!(
        results.result("chooses")["notes"],
        serde_json::json!(["it wrote output.txt instead"])
    );
}
