//! Builds that need more than the plain command, and builds that may fail through no fault of the
//! student.

use serde_json::Value;

use crate::needs;
use crate::support::*;

pub(crate) const LIBRARY: &str = "it needs a library that this machine lacks";
pub(crate) const NO_MAIN: &str = "it has no `main`";
pub(crate) const UNKNOWN_NAME: &str = "it uses a name that is not known here";
const OTHER_GRAMMAR: &str = "it may be written for another compiler or version";

/// The reports of the builds that a run has cached.
fn build_reports(course: &Course) -> Vec<Value> {
    let files = walkdir::WalkDir::new(course.path("results/cache")).into_iter().flatten();
    let texts = files.filter_map(|file| std::fs::read_to_string(file.path()).ok());
    let entries = |text: String| -> Vec<Value> {
        text.lines()
            .filter_map(|line| serde_json::from_str(&line[line.find('{')?..]).ok())
            .collect()
    };
    texts.flat_map(entries).filter_map(|entry| entry.get("report").cloned()).collect()
}

/// The build failed with this in its message, and the grade is held for this cause or not at all.
#[track_caller]
pub(crate) fn expect_failure(results: &Results, name: &str, message: &str, cause: Option<&str>) {
    results.expect(name, "build-failed", message);
    results.expect_held(name, cause);
}

#[track_caller]
pub(crate) fn expect_repair(results: &Results, name: &str, repair: &str) {
    results.expect(name, "optimal", "");
    assert!(has(&results.entrant(name)["repairs"], repair), "{:#}", results.entrant(name));
}

/// Writes each file below `submissions/`.
pub(crate) fn course_of(files: &[(&str, &str)]) -> Course {
    let course = Course::with_maze(TINY);
    for (name, text) in files {
        course.write(
            &format!("submissions/{name}"),
            text.replace("ANSWER", &format!("\"{TINY_ANSWER}\"")),
        );
    }
    course
}

const DOORS: &str = "#include <stdio.h>\nint doors[DOORS];\n\
    int main(void) { puts(DOORS == 4 ? ANSWER : \"no\"); }\n";

#[test]
fn the_language_is_that_of_the_entry_point() {
    needs!("gcc", "g++", "javac", "python3");
    let padding = "/* padding */\n".repeat(200);
    let getopt = format!(
        "{padding}int option(void) {{ int new = 1; return new; }}\n#ifdef TEST\n\
         int main() {{}}\n#endif\n"
    );
    let java = java_program("System.in.read();");
    let results = course_of(&[
        (
            "getopt/main.cpp",
            "#include <iostream>\nextern \"C\" int option();\n\
             int main() { if (option()) std::cout << ANSWER; }",
        ),
        ("getopt/getopt.c", &getopt),
        ("as-cpp/main.cpp", "void solve();\nint main() { solve(); }"),
        ("as-cpp/solve.c", "#include <stdio.h>\nvoid solve() { puts(ANSWER); }"),
        ("c-first/main.c", "void solve(void);\nint main(void) { solve(); }"),
        (
            "c-first/solve.cpp",
            "#include <iostream>\nextern \"C\" void solve() { std::cout << ANSWER; }",
        ),
        ("ported/main.cpp", "#include <cstdio>\nint main() { puts(ANSWER); }"),
        ("ported/first.c", "this was never finished"),
        ("script/Main.java", &java),
        ("script/plot.py", &format!("print('a plot')\n{}", "# padding\n".repeat(500))),
        ("javadoc/Main.java", &java_program("")),
        ("javadoc/doc/element-list", "unnamed package"),
        ("javadoc/doc/script-dir/jquery.js", &format!("{padding}prompt();")),
        ("python/solve.py", "input()\nprint(ANSWER)"),
        ("python/Hello.java", &java_program("").replace(TINY_ANSWER, "Hello")),
    ])
    .judge("");
    results.expect_all_optimal(7);
    for (name, language) in
        [("getopt", "cpp"), ("c-first", "c"), ("script", "java"), ("javadoc", "java")]
    {
        assert_eq!(results.entrant(name)["language"], language);
    }
    expect_repair(&results, "script", "took it for a program in java");
}

#[test]
fn a_makefile_is_used_when_the_plain_build_fails() {
    needs!("gcc", "make");
    let course = course_of(&[
        ("flag/hare.c", DOORS),
        ("flag/Makefile", "CC = clang\r\nCFLAGS = -DDOORS=4\r\nhare: hare.c\r\n"),
        ("nested/README.md", "Type make"),
        ("nested/code/src/hare.c", DOORS),
        ("nested/code/check.c", "int main(void) { return 1; }"),
        ("nested/code/flags.mk", "FLAGS = -DDOORS=4"),
        (
            "nested/code/makefile",
            "include flags.mk\nclean:\n\trm -rf bin\nall:\n\tmkdir bin\n\
             \tcc -o bin/a check.c\n\tcc $(FLAGS) -o bin/z src/hare.c\n\tbin/z\n",
        ),
        ("wrong/hare.c", &DOORS.replace("];", "]")),
        ("wrong/check.c", "int main(void) { return 0; }"),
        ("wrong/Makefile", "all:\n\t-cc -DDOORS=4 -o hare hare.c\n\tcc -o check check.c\n"),
        ("linked/hare.c", DOORS),
        ("linked/Makefile", "hare:\n\tcc -DDOORS=4 -o hare hare.c -lnosuchlibrary\n"),
        ("plain/hare.c", &c_program("")),
        ("plain/Makefile", "all:\n\tfalse\n"),
    ]);
    course.write(
        "config.toml",
        "[entrants.nested]\nmain = 'hare.c'\n[entrants.wrong]\nmain = 'hare.c'",
    );
    course
        .write("secret.h", "#define DOORS 4")
        .write("submissions/outside/hare.c", DOORS.replace("ANSWER", "\"\""));
    let outside =
        format!("hare:\n\tcc -include {} -o hare hare.c\n", course.path("secret.h").display());
    let results = course.write("submissions/outside/Makefile", outside).judge("");
    expect_repair(&results, "flag", "built hare with Makefile");
    expect_repair(&results, "nested", "built z with code/makefile");
    results.expect("plain", "optimal", "");
    expect_failure(&results, "wrong", "expected", None);
    expect_failure(&results, "linked", "", Some(LIBRARY));
    expect_failure(&results, "outside", "DOORS", Some(UNKNOWN_NAME));
    assert!(has(&results.entrant("outside")["build_output"], "Permission denied"));
}

pub(crate) const CMAKE: &str = "cmake_minimum_required(VERSION 9.99)\nproject(hare C)\n\
    add_executable(hare hare.c)\ntarget_compile_definitions(hare PRIVATE DOORS=4)\n";

#[test]
fn a_cmake_file_is_used_when_the_plain_build_fails() {
    needs!("gcc", "make", "cmake");
    let course = course_of(&[
        ("clion/hare.c", DOORS),
        ("clion/CMakeLists.txt", CMAKE),
        ("package/hare.c", DOORS),
        ("package/CMakeLists.txt", &format!("{CMAKE}find_package(NoSuchPackage REQUIRED)\n")),
    ]);
    let results = course.judge("");
    expect_repair(&results, "clion", "built hare with CMakeLists.txt");
    expect_failure(&results, "package", "", Some(LIBRARY));
}

#[test]
fn an_absent_make_is_a_doubt_until_it_is_installed() {
    needs!("gcc", "make");
    let makefile = "CFLAGS = -DDOORS=4\nhare: hare.c\n";
    let course = course_of(&[
        ("a/hare.c", DOORS),
        ("a/Makefile", makefile),
        ("wrong/hare.c", "int main(void) { return 0 }"),
        ("wrong/Makefile", makefile),
    ]);
    course.shell("mkdir bin; ln -s $(command -v gcc) bin/gcc").exits(0);
    let mut command = course.command("run --strategies none --format json");
    let results = Results(Ran::of(command.env("PATH", course.path("bin")), b"").json());
    expect_failure(&results, "a", "DOORS", Some("it is built by make, which this machine lacks"));
    expect_failure(&results, "wrong", "expected", None);
    course.shell("ln -s $(command -v make) bin/make").exits(0);
    Results(Ran::of(&mut command, b"").json()).expect("a", "optimal", "");
}

#[test]
fn c_headers_that_are_absent() {
    needs!("gcc", "g++");
    let with = |header: &str, body: &str| format!("#include {header}\n{}", c_program(body));
    let course = course_of(&[
        ("conio.c", &with("<conio.h>", "clrscr(); while (getch() != '\\r') {}")),
        ("windows.cpp", &with("<Windows.h>\n#include \"conio.h\"", "Sleep(60000); _getch()")),
        ("unused.c", &with("<nosuch/library.h>\n#include \"stdafx.h\"", "")),
        ("used.c", &with("<nosuch/library.h>", "Window *window = open_window()")),
        ("called.c", &with("<nosuch.h>", "open_window()")),
        ("box.cpp", &with("<windows.h>", "MessageBox(0, 0, 0, 0)")),
        ("slip.c", &with("\"stdafx.h\"", "int x = 1 int y")),
        ("undeclared.c", &with("<conio.h>", "x = 1")),
        ("forgot.c", &with("\"maze.h\"", "")),
    ]);
    let results = course.judge("");
    expect_repair(&results, "conio", "stand-in for conio.h");
    expect_repair(&results, "windows", "stand-in for Windows.h");
    expect_repair(
        &results,
        "unused",
        "left out the import of nosuch/library.h in unused.c, stdafx.h",
    );
    expect_failure(&results, "used", "nosuch/library.h", Some(LIBRARY));
    expect_failure(&results, "called", "nosuch.h", Some(LIBRARY));
    expect_failure(&results, "box", "MessageBox", Some("a dialog box"));
    expect_failure(&results, "slip", "expected", None);
    expect_failure(&results, "undeclared", "undeclared", Some(UNKNOWN_NAME));
    expect_failure(&results, "forgot", "maze.h", Some("a file that was not handed in"));
}

#[test]
fn java_imports_that_do_not_resolve() {
    needs!("javac");
    let with = |import: &str, body: &str| format!("import {import};\n{}", java_program(body));
    let test = "import org.junit.Test;\npublic class TestMaze { @Test public void solves() { \
        new Maze(); } }";
    let course = course_of(&[
        ("junit/Main.java", &java_program("new Maze();")),
        ("junit/Maze.java", "public class Maze {}"),
        ("junit/TestMaze.java", test),
        (
            "unused.java",
            &with(
                "javafx.util.Pair;\nimport static org.junit.Assert.*;\nimport java.util.Lisst",
                "",
            ),
        ),
        ("used/Main.java", &java_program("new Maze();")),
        (
            "used/Maze.java",
            "import javafx.util.*;\npublic class Maze { Pair<Integer, Integer> start; }",
        ),
        ("wrong/Main.java", &with("javafx.util.Pair", "int x = y; new Maze();")),
        ("wrong/Maze.java", "public class Maze {}"),
        ("wrong/TestMaze.java", test),
        ("forgot.java", &with("model.Grid", "new Grid();")),
    ]);
    let results = course.judge("");
    expect_repair(&results, "junit", "left out TestMaze.java,");
    expect_repair(&results, "unused", "left out the import of javafx.util.Pair");
    expect_failure(&results, "used", "javafx.util does not exist", Some(LIBRARY));
    expect_failure(&results, "wrong", "Main.java:2: error: cannot find symbol", Some(UNKNOWN_NAME));
    expect_failure(&results, "forgot", "package model does not exist", Some(LIBRARY));
}

#[test]
fn python_imports_and_grammar() {
    needs!("python3");
    let course = course_of(&[
        (
            "unused.py",
            "import sys, nosuchlibrary as no  # for later\nfrom absent.part import plot\n\
             sys.stdout.write(ANSWER)",
        ),
        ("used.py", "import nosuchlibrary\nnosuchlibrary.solve()"),
        ("new.py", "type Cell = tuple[int, int]\nprint(ANSWER)"),
        ("quotes.py", "best = {'path': ANSWER}\nprint(f'{best['path']}')"),
        ("wrong.py", "match 1:\n    case 1: print(ANSWER)\nprint('done'"),
        ("old.py", "print ANSWER"),
    ]);
    let results = course.judge("");
    expect_repair(&results, "unused", "`import nosuchlibrary as no`");
    results.expect("used", "crashed", "");
    for name in ["new", "quotes"] {
        if course.shell("python3 -c 'import sys; sys.exit(sys.version_info < (3, 12))'").code == 0 {
            results.expect(name, "optimal", "");
        } else {
            expect_failure(&results, name, "SyntaxError", Some(OTHER_GRAMMAR));
        }
    }
    expect_failure(&results, "wrong", "SyntaxError", None);
    expect_failure(&results, "old", "SyntaxError", Some(OTHER_GRAMMAR));
}

#[test]
fn the_version_for_extra_credit_is_the_second_choice() {
    needs!("gcc", "javac", "python3");
    let named = |class: &str| java_program("").replace("Main", class);
    let course = course_of(&[
        ("java/Maze.java", &named("Maze")),
        ("java/BonusMaze.java", &named("BonusMaze")),
        ("java/MazeTest.java", &named("MazeTest")),
        (
            "python/hare.py",
            "def solve(): print(ANSWER)\nif __name__ == '__main__': input(); solve()",
        ),
        ("python/extra_credit.py", "import hare\ninput()\nhare.solve()"),
        ("python/hare_old.py", "input()"),
        ("c/maze.c", &c_program("")),
        ("c/EC.c", &c_program("")),
    ]);
    course.judge("").expect_all_optimal(3);
    let entries = |report: &Value| format!("{} {}", report["entry"], report["other_entries"]);
    let mut found: Vec<String> = build_reports(&course).iter().map(entries).collect();
    found.retain(|entries| !entries.ends_with("[]"));
    found.sort();
    assert_eq!(
        found,
        [
            r#""Maze" ["BonusMaze","MazeTest"]"#,
            r#""hare.py" ["extra_credit.py","hare_old.py"]"#,
            r#""maze.c" ["EC.c"]"#
        ]
    );
}

#[test]
fn what_a_program_printed_survives_its_death() {
    needs!("gcc", "g++", "python3");
    let results = course_of(&[
        (
            "c.c",
            "#include <stdio.h>\n#include <stdlib.h>\nint main(void) { puts(ANSWER); \
            abort(); }",
        ),
        (
            "cpp.cpp",
            "#include <cstdlib>\n#include <iostream>\n\
            int main() { std::cout << ANSWER \"\\n\"; abort(); }",
        ),
        ("python.py", "import os\nprint(ANSWER)\nos.abort()"),
        ("by-name.c", &c_program("if (!fopen(\"/dev/stdin\", \"r\")) return 1")),
    ])
    .judge("");
    for name in ["c", "cpp", "python", "by-name"] {
        let result = results.result(name);
        assert!(
            result["verdict"] == "optimal" || has(&result["output"], TINY_ANSWER),
            "{result:#}"
        );
    }
}
