//! Building, with the real compilers.

use crate::building::course_of;
use crate::needs;
use crate::support::*;

#[test]
fn java_as_students_lay_it_out() {
    needs!("javac");
    let course = Course::with_maze(TINY);
    let program = java_program("new java.util.Scanner(System.in).nextLine();");
    let says = |text: &str| java_program("").replace(TINY_ANSWER, text);
    course.write("submissions/misnamed.java", [b"// caf\xE9\n", program.as_bytes()].concat());
    course
        .write(
            "submissions/draft/PA6 Draft/src/Main.java",
            format!("\u{FEFF}package edu.hare;\n{program}"),
        )
        .write("submissions/draft/PA6 Draft/bin/Main.class", "stale");
    course
        .write("submissions/draft/PA6 Draft/src/module-info.java", "module x { requires absent; }")
        .write(
            "submissions/draft/PA6 Draft/src/MazeTest.java",
            "import org.junit.Test;\nclass MazeTest {}",
        );
    course
        .write("submissions/two/Main.java", says("Hello world"))
        .write("submissions/two/Solver.java", program.replace("Main", "Solver"))
        .write("submissions/two/Solver copy.java", says("old").replace("Main", "Solver"));
    course
        .write(
            "submissions/chosen/Main.java",
            says("wrong").replace("System.out", "System.in.read(); System.out"),
        )
        .write("submissions/chosen/Other.java", java_program("").replace("Main", "Other"));
    course
        .write("submissions/broken/Main.java", java_program("int x = \"no\";"))
        .write("submissions/no-main/Maze.java", "public class Maze {}");
    let results = course.write("config.toml", "[entrants.chosen]\nmain = 'Other'").judge("");
    for (name, entry) in
        [("misnamed", "Main"), ("draft", "edu.hare.Main"), ("two", "Solver"), ("chosen", "Other")]
    {
        results.expect(name, "optimal", "");
        assert_eq!(results.entrant(name)["entry"], entry);
    }
    results.expect("broken", "build-failed", "Main.java:1: error: incompatible types");
    results.expect("no-main", "build-failed", "no class has a method");
    assert!(
        has(&results.entrant("broken")["build_output"], "1 error")
            && has(&results.entrant("draft")["repairs"], "MazeTest.java")
    );
}

#[test]
fn many_java_programs_are_compiled_together_and_keep_their_own_answers() {
    needs!("javac");
    let course = Course::new();
    (0..13).for_each(|index| {
        _ = course.write(&format!("mazes/{index}.txt"), format!("S\tT\nW{index}\tN"))
    });
    (0..8).for_each(|index| {
        _ = course.write(
            &format!("submissions/{index}.java"),
            java_program(&format!("System.err.print({index});")),
        )
    });
    let results = course.judge("");
    results.expect_all_optimal(8);
    assert!(
        results.0["results"]
            .as_array()
            .unwrap()
            .iter()
            .all(|result| result["errors"] == result["entrant"])
    );
}

#[test]
fn the_python_entry_is_found_among_helpers() {
    needs!("python3");
    let course = Course::with_maze(TINY);
    let solve = format!("def solve():\n    print('{TINY_ANSWER}')\n");
    course
        .write(
            "submissions/helpers/a_maze.py",
            format!("{solve}if __name__ == '__main__':\n    print(input())\n"),
        )
        .write("submissions/helpers/play.py", "from a_maze import solve\ninput()\nsolve()");
    course
        .write("submissions/helpers/test_play.py", "import play\nprint(input())")
        .write("submissions/helpers/unused.py", "def broken(:");
    course
        .write("submissions/package/hare/maze.py", &solve)
        .write("submissions/package/hare/__main__.py", "from .maze import solve\nsolve()");
    course
        .write("submissions/absolute/hare/maze.py", &solve)
        .write("submissions/absolute/hare/main.py", "from hare.maze import solve\nsolve()");
    course
        .write("submissions/data/main.py", python_program("print(open('banner.txt').read())"))
        .write("submissions/data/banner.txt", "Welcome");
    course
        .write("submissions/latin.py", [b"# caf\xE9\r\n", python_program("").as_bytes()].concat())
        .write("submissions/broken.py", "print('a'");
    let results = course.judge("");
    ["helpers", "package", "absolute", "data", "latin"]
        .iter()
        .for_each(|name| results.expect(name, "optimal", ""));
    results.expect("broken", "build-failed", "SyntaxError");
}

#[test]
fn c_cpp_and_rust() {
    needs!("gcc", "g++", "rustc");
    let course = Course::with_maze(TINY);
    let answer = format!("puts(\"{TINY_ANSWER}\")");
    course
        .write(
            "submissions/split/src/main.c",
            "#include \"..\\include\\Maze.H\"\nint main(void) { solve(2); }",
        )
        .write("submissions/split/include/maze.h", "void solve(double);\nint shared;");
    course
        .write(
            "submissions/split/src/maze.c",
            format!(
                "#include <stdio.h>\n\
        #include <math.h>\n#include \"maze.h\"\n\
        void solve(double x) {{ if (pow(x, x) > 1) {answer}; }}"
            ),
        )
        .write("submissions/split/src/test.c", "int main(void) { return 1; }");
    course
        .write("submissions/includes/main.c", "#include \"maze.c\"\nint main(void) { solve(); }")
        .write(
            "submissions/includes/maze.c",
            format!("#include <stdio.h>\nvoid solve(void) {{ {answer}; }}"),
        );
    course.write(
        "submissions/no-return.cpp",
        format!("#include <cstdio>\nint solve() {{ std::{answer}; }}\nint main() {{ solve(); }}"),
    );
    course.write("submissions/crate/src/main.rs", "mod maze;\nfn main() { maze::solve() }").write(
        "submissions/crate/src/maze.rs",
        format!("pub fn solve() {{ println!(\"{TINY_ANSWER}\") }}"),
    );
    course.write(
        "submissions/void-main.c",
        format!("#include <stdio.h>\nvoid main() {{ {answer}; }}"),
    );
    course.judge("").expect_all_optimal(5);
}

#[test]
fn config_adds_languages_and_commands() {
    needs!("perl");
    let course = Course::with_maze(TINY);
    course
        .write("submissions/perl.pl", format!("print '{TINY_ANSWER}';"))
        .write("submissions/script/go.sh", format!("echo '{TINY_ANSWER}'"))
        .write("tools/own.pl", format!("print '{TINY_ANSWER}' if $ARGV[0] eq 'maze.txt';"));
    let config = format!(
        "[languages.perl]\nextensions = ['pl']\nrun = ['perl', '{{main}}']\n\
         [entrants.script]\ncommand = ['sh', 'go.sh']\n[external.own]\n\
         command = ['perl', 'tools/own.pl']\nargs = ['{{maze}}']\n[external.ourselves]\n\
         command = ['{BINARY}', 'solve']"
    );
    let results = Results(
        course
            .write("config.toml", config)
            .run("run --strategies own,ourselves --format json")
            .exits(0)
            .json(),
    );
    results.expect_all_optimal(4);
    assert_eq!(["own", "perl"].map(|name| results.standing(name)["prize"] == true), [false, true]);
}

#[test]
fn an_absent_or_broken_toolchain_is_never_the_students_fault() {
    needs!("gcc");
    let course = Course::with_maze(TINY);
    course
        .write("submissions/java.java", java_program(""))
        .write("submissions/c.c", c_program(""))
        .write("submissions/answers.txt", TINY_ANSWER);
    let results = course
        .write(
            "config.toml",
            "[languages.java]\nbuild = ['no-such-javac']\n[languages.c]\n\
             build = ['gcc', '--no-such-flag']",
        )
        .judge("");
    results.expect("java", "judge-error", "install a JDK");
    results.expect("c", "judge-error", "known to be right");
    results.expect("answers", "optimal", "");
    assert!(
        results.grade("c")["points"].is_null()
            && results.standing("answers")["provisional"] == true
    );
    course
        .write("config.toml", "[languages.java]\nbuild = ['no-such-javac']")
        .judge("")
        .expect("c", "optimal", "");
}

#[test]
fn sources_are_found_in_a_lone_jar_and_under_a_txt_ending() {
    needs!("python3", "javac");
    let course = Course::with_maze(TINY);
    course
        .write("submissions/export/run.jar", zip(&[("Main.java", java_program(""))]))
        .write("submissions/compiled/run.jar", zip(&[("Main.class", ""), ("LICENSE.txt", "text")]))
        .write("submissions/notepad/a.py.txt", python_program(""));
    let results = course.judge("");
    ["export", "notepad"].iter().for_each(|name| results.expect(name, "optimal", ""));
    results.expect("compiled", "missing", "no program");
    assert!(has(results.entrant("compiled"), "found no sources in run.jar"));
    assert!(has(results.entrant("notepad"), "renamed a.py.txt to a.py"));
}

#[test]
fn a_script_named_like_a_module_does_not_run_at_start_up() {
    needs!("python3");
    let course = Course::with_maze(TINY);
    course.shell(
        "python3 -m venv --without-pip env; cd env/lib/python3*/site-packages; \
            echo 'import queue' > early.pth",
    );
    course.write(
        "submissions/a/queue.py",
        python_program("assert __name__ == '__main__' and input()"),
    );
    let run = course
        .shell("PATH=$PWD/env/bin:$PATH mazejudge run --strategies none --format json")
        .exits(0);
    let results = Results(run.json());
    results.expect("a", "optimal", "");
    assert!(
        results.result("a")["errors"].as_str().unwrap_or("").is_empty(),
        "{:#}",
        results.result("a")
    );
}

#[test]
fn a_link_failure_names_its_cause() {
    needs!("gcc");
    let course = Course::with_maze(TINY);
    course.write("submissions/a.c", c_program("void absent(void); absent()"));
    course.judge("").expect("a", "build-failed", "undefined reference to `absent'");
}

#[test]
fn javascript() {
    needs!("sandbox", "node");
    let asks = "const lines = require('readline').createInterface({ input: process.stdin, \
        output: process.stdout });\nlines.question('File? ', name => { \
        require('fs').readFileSync(name); require('./maze').solve(); lines.close(); });";
    let results = course_of(&[
        ("asks/play.js", asks),
        ("asks/maze.js", "const fs = require('fs');\nexports.solve = () => console.log(ANSWER);"),
        ("module/package.json", r#"{"type": "module"}"#),
        (
            "module/index.js",
            "import fs from 'fs';\nfs.readFileSync('/dev/stdin');\nconsole.log(ANSWER);",
        ),
        (
            "deep.js",
            "function down(n) { return n && 1 + down(n - 1); }\ndown(200000);\n\
            console.log(ANSWER);",
        ),
        ("beside.js", "require('fs').readFileSync(__dirname + '/maze.txt');\nconsole.log(ANSWER);"),
        ("wrong.js", "console.log(ANSWER;"),
    ])
    .judge("");
    ["asks", "module", "deep", "beside"]
        .iter()
        .for_each(|name| results.expect(name, "optimal", ""));
    results.expect("wrong", "build-failed", "SyntaxError");
}
