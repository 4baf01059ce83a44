//! Building with other versions of the compilers than this machine's own.
//!
//! Each is a folder with a `bin` in `target/toolchains`, where `.ci/run` installs them, or in the
//! folder that `MAZEJUDGE_TOOLCHAINS` names.

use std::path::PathBuf;

use crate::building::{CMAKE, NO_MAIN, course_of, expect_failure, expect_repair};
use crate::needs;
use crate::support::*;

/// `None`, with a word to say so, if it is absent. Under `CI=true` that fails the test.
pub(crate) fn toolchain(name: &str, program: &str) -> Option<PathBuf> {
    let all = std::env::var_os("MAZEJUDGE_TOOLCHAINS")
        .map_or(repository().join("target/toolchains"), PathBuf::from);
    let bin = all.join(name).join("bin");
    (!is_absent("sandbox") && !is_absent(bin.join(program).to_str()?)).then_some(bin)
}

fn judge_with(bin: &std::path::Path, course: &Course) -> Results {
    let path = format!("{}:{}", bin.display(), std::env::var("PATH").unwrap());
    Results(
        Ran::of(course.command("run --strategies none --format json").env("PATH", path), b"")
            .exits(0)
            .json(),
    )
}

/// Each program's name, the release that it needs, and its source.
pub(crate) const JAVA: [(&str, u32, &str); 10] = [
    (
        "ceiling",
        18,
        "class Main { public static void main(String[] a) {
        Math.ceilDiv(1, 1); System.out.println(ANSWER); } }",
    ),
    (
        "plain",
        11,
        "public class Main { public static void main(String[] a) { System.out.println(ANSWER); } }",
    ),
    (
        "record",
        16,
        "record Cell(int row) {}\nclass Main { public static void main(String[] a) { \
         System.out.println(ANSWER); } }",
    ),
    (
        "inner",
        16,
        "class Main {\nrecord Cell(int row) {}\n\
         public static void main(String[] a) { new Cell(1); System.out.println(ANSWER); \
         } }",
    ),
    (
        "method",
        21,
        "class Main { public static void main(String[] a) { \
         System.out.println(java.util.List.of(ANSWER).getFirst()); } }",
    ),
    (
        "switch",
        21,
        "sealed interface Move {}\nenum E implements Move { X }\nrecord Jump() implements Move {}\n\
         class Main { public static void main(String[] a) { Move move = E.X;\n\
         switch (move) {\ncase E.X -> System.out.println(ANSWER);\ncase Jump jump -> {}\n} } }",
    ),
    ("compact", 25, "void main() {\nIO.readln(\"File? \");\nIO.println(ANSWER);\n}"),
    ("module", 25, "import module java.base;\nclass Main { void main() { IO.println(ANSWER); } }"),
    ("instance", 25, "class Main { void main() { System.out.println(ANSWER); } }"),
    (
        "inherited",
        25,
        "abstract class Game { abstract String play(); \
         void main() { System.out.println(play()); } }\n\
         class Hare extends Game { String play() { return ANSWER; } }",
    ),
];

fn java_on(release: u32) {
    let Some(bin) = toolchain(&format!("jdk{release}"), "javac") else { return };
    let course = course_of(&[
        (
            "wrong.java",
            "record Cell(int row) {}\nclass Main { public static void main(String[] a) { \
             int x = 1 } }",
        ),
        (
            "child/Base.java",
            "class Base { public static void main(String[] a) { System.out.println(ANSWER); } }",
        ),
        ("child/Child.java", "class Child extends Base {}"),
    ]);
    for (name, _, source) in JAVA {
        let source = source.replace("ANSWER", &format!("\"{TINY_ANSWER}\""));
        course.write(&format!("submissions/{name}/{name}.java"), source);
    }
    let results = judge_with(&bin, course.write("config.toml", "[entrants.child]\nmain = 'Child'"));
    for (name, needed, _) in JAVA {
        if needed <= release {
            results.expect(name, "optimal", "");
        } else {
            expect_failure(&results, name, "", Some(""));
        }
    }
    results.expect("child", "optimal", "");
    expect_failure(&results, "wrong", "wrong.java:", None);
    assert!(!has(&results.0, "[cds]"));
}

#[test]
fn java_11() {
    java_on(11);
}

#[test]
fn java_17() {
    java_on(17);
}

#[test]
fn java_21() {
    java_on(21);
}

#[test]
fn java_25() {
    java_on(25);
}

fn c_with(bin: &std::path::Path) {
    let course = course_of(&[
        ("implicit.c", "main() { solve(); }\nsolve() { puts(ANSWER); }"),
        (
            "pointers.c",
            "#include <stdio.h>\nint solve() { puts(ANSWER); return; }\n\
             int main() { long n = \"\"; int *p = &n; solve(1); }",
        ),
        (
            "bool.c",
            "#include <stdio.h>\nint main() { bool found = true; if (found) puts(ANSWER); }",
        ),
        (
            "own-bool.c",
            "#include <stdio.h>\ntypedef enum { false, true } bool;\nint main() { puts(ANSWER); }",
        ),
        (
            "mixed/main.cpp",
            "#include <iostream>\nextern \"C\" int one();\n\
             int main() { if (one()) std::cout << ANSWER; }",
        ),
        ("mixed/one.c", "one() { return abs(-1); }"),
        ("made/hare.c", "#include <stdio.h>\nint main() { if (DOORS) puts(ANSWER); }"),
        ("made/Makefile", "CFLAGS = -DDOORS=4\nhare: hare.c\n"),
        ("wrong.c", "typedef int bool;\nint main() { return 0 }"),
    ]);
    let results = judge_with(bin, &course);
    for name in ["implicit", "pointers", "bool", "own-bool", "mixed", "made"] {
        results.expect(name, "optimal", "");
    }
    expect_failure(&results, "wrong", "wrong.c:2:22: error: expected", None);
}

#[test]
fn this_machines_gcc() {
    needs!("gcc", "g++", "make");
    c_with(on_path("gcc").unwrap().parent().unwrap());
}

#[test]
fn gcc_15() {
    needs!("make");
    if let Some(bin) = toolchain("gcc15", "gcc") {
        c_with(&bin);
    }
}

#[test]
fn a_later_cmake() {
    needs!("gcc", "make");
    let Some(bin) = toolchain("cmake", "cmake") else { return };
    let source = "#include <stdio.h>\nint main() { if (DOORS) puts(ANSWER); }";
    let course =
        course_of(&[("a/hare.c", source), ("a/CMakeLists.txt", &CMAKE.replace("9.99", "2.8"))]);
    expect_repair(&judge_with(&bin, &course), "a", "with CMakeLists.txt");
}

fn go_with(bin: &std::path::Path) {
    let main = "package main\nimport \"fmt\"\nfunc main() { var name string; fmt.Scan(&name); \
        fmt.Println(solve()) }";
    let course = course_of(&[
        ("files/main.go", main),
        ("files/solve.go", "package main\nfunc solve() string { return ANSWER }"),
        ("files/solve_test.go", "package main\nimport \"example.invalid/assert\""),
        ("module/README.md", "Run it with go run"),
        ("module/hare/go.mod", "module example.invalid/hare\n\ngo 1.99.1\n\ntoolchain go1.99.2\n"),
        (
            "module/hare/cmd/main.go",
            "package main\nimport (\"example.invalid/hare/grid\"; \"fmt\"; \
             _ \"math/big\")\nfunc main() { fmt.Println(grid.Path) }",
        ),
        ("module/hare/grid/grid.go", "package grid\nconst Path = ANSWER"),
        (
            "library/main.go",
            "package main\nimport \"example.invalid/queue\"\nfunc main() { queue.New() }",
        ),
        ("function.go", "package maze\nfunc Solve() {}"),
        ("wrong.go", "package main\nfunc main() { x := }"),
    ]);
    let results = judge_with(bin, &course);
    results.expect("files", "optimal", "");
    expect_repair(&results, "module", "though go.mod asks for 1.99.1");
    expect_failure(&results, "library", "", Some("it needs a library"));
    expect_failure(&results, "function", "", Some(NO_MAIN));
    expect_failure(&results, "wrong", "syntax error", None);
}

#[test]
fn this_machines_go() {
    needs!("sandbox", "go");
    go_with(on_path("go").unwrap().parent().unwrap());
}

#[test]
fn a_later_go() {
    if let Some(bin) = toolchain("go", "go") {
        go_with(&bin);
    }
}
