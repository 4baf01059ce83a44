//! A right program is not disturbed needlessly, and no choice of ours costs it marks.

use serde_json::json;

use crate::building::{NO_MAIN, UNKNOWN_NAME, course_of, expect_failure, expect_repair};
use crate::needs;
use crate::support::*;

const SEVERAL: &str = "it has several entry points";
const RUN: &str = "mazejudge run --strategies none --format json";

#[test]
fn another_entry_is_taken_if_ours_does_not_build() {
    needs!("gcc", "javac", "python3");
    let java = |class: &str, body: &str| java_program(body).replace("Main", class);
    let broken = "name = input()\nif name\n    print(name)";
    let course = course_of(&[
        ("python/bfs.py", broken),
        ("python/dfs.py", "input()\nprint(ANSWER)"),
        ("c/bfs.c", &c_program("int x = 1 int y")),
        ("c/dfs.c", &c_program("")),
        ("java/Bfs.java", &java("Bfs", "int x = 1")),
        ("java/Dfs.java", &java("Dfs", "")),
        ("language/main.py", broken),
        ("language/solve.c", &c_program("")),
        ("notebook/export.py", broken),
        ("notebook/hare.ipynb", &notebook(&["print(ANSWER)"])),
        ("both/bfs.py", broken),
        ("both/dfs.py", broken),
        ("unsure/bfs.c", &c_program("int x = 1 int y")),
        ("unsure/dfs.c", &c_program("absent()")),
    ]);
    // The second run has the cache.
    for results in [course.judge(""), course.judge("")] {
        expect_repair(&results, "python", "started from dfs.py, as bfs.py does not build");
        for name in ["c", "java", "language", "notebook"] {
            expect_repair(&results, name, "started from");
        }
        expect_failure(&results, "both", "SyntaxError", None);
        expect_failure(&results, "unsure", "expected", Some(SEVERAL));
    }
}

#[test]
fn only_a_syntax_error_in_a_needed_file_is_proof() {
    needs!("gcc", "g++", "javac", "python3", "rustc");
    let broken = "void solve(void) {\n    int x = 1\n    int y;\n}\n";
    let safely = "FILE *file; fopen_s(&file, \"maze.txt\", \"r\")";
    let results = course_of(&[
        ("c-helper/main.c", &c_program("solve()")),
        ("c-helper/solve.c", broken),
        ("java-helper/Main.java", &java_program("new Maze();")),
        ("java-helper/Maze.java", "class Maze { Cell start; }"),
        ("java-helper/Cell.java", "class Cell { int row }"),
        ("python-helper/main.py", "import maze\nmaze.solve()"),
        ("python-helper/maze.py", "def solve():\nprint(1)"),
        ("rust.rs", "fn main() { let x = 1 let y = 2; }"),
        ("optional/main.py", "try: import plot\nexcept SyntaxError: print(ANSWER)"),
        ("optional/plot.py", "def plot(:"),
        ("draft/main.c", &c_program(safely)),
        ("draft/solve.c", broken),
        ("header/main.c", &c_program("")),
        ("header/draft.c", "#include \"draft.h\""),
        ("header/draft.h", broken),
        ("microsoft.c", &c_program(safely)),
        ("extension.cpp", &c_program("int all[1]; for each (int one in all) {}")),
        ("scope.java", &java_program("{ int wait = 1; } int total = wait;")),
        ("blank.c", "\n"),
        ("only-c.c", "int solve(void) { return 1; }"),
        ("only-cpp.cpp", "#include \"provided.h\"\nbool pathExists() { return true; }"),
        ("only-java.java", "class Solver { int solve() { return 1; } }"),
        ("only-rust.rs", "pub fn solve() {}"),
    ])
    .judge("");
    for name in ["c-helper", "java-helper", "python-helper", "rust", "blank", "scope"] {
        expect_failure(&results, name, "", None);
    }
    results.expect("optional", "optimal", "");
    expect_repair(&results, "header", "left out draft.c");
    expect_failure(&results, "draft", "", Some(""));
    expect_failure(&results, "microsoft", "fopen_s", Some(UNKNOWN_NAME));
    expect_failure(&results, "extension", "", Some(""));
    for name in ["only-c", "only-cpp", "only-java", "only-rust"] {
        expect_failure(&results, name, "", Some(NO_MAIN));
    }
}

#[test]
fn a_program_may_raise_its_stack_limit_and_copy_its_files() {
    needs!("gcc", "javac", "python3");
    let raises = "struct rlimit limit = {RLIM_INFINITY, RLIM_INFINITY};
        if (setrlimit(RLIMIT_STACK, &limit)) return 1";
    let python = "import resource\nresource.setrlimit(resource.RLIMIT_STACK, (2**29, -1))";
    let copies = "import pathlib, shutil
shutil.copy('maze.txt', 'a')
shutil.copy2('a', 'b')
pathlib.Path('c').touch()
assert open('b').read() + open('c').read() == open('maze.txt').read()";
    let java = "java.nio.file.Files.copy(java.nio.file.Path.of(\"maze.txt\"),
        java.nio.file.Path.of(\"a\"), java.nio.file.StandardCopyOption.COPY_ATTRIBUTES);";
    let shell = "if (system(\"ulimit -s unlimited && cp -p maze.txt a && touch b\")) return 1";
    let course = course_of(&[
        ("raises-c.c", &format!("#include <sys/resource.h>\n{}", c_program(raises))),
        ("raises-python.py", &python_program(python)),
        ("copies-python.py", &python_program(copies)),
        ("copies-java.java", &java_program(java)),
        ("shell.c", &c_program(shell)),
    ]);
    course.judge("").expect_all_optimal(5);
    let limited = course.shell(&format!("ulimit -s 8192; {RUN} --no-cache"));
    Results(limited.json()).expect_all_optimal(5);
}

#[test]
fn a_compilers_own_libraries_are_found_and_doctor_notices_if_not() {
    needs!("gcc", "g++");
    let course = Course::with_maze(TINY);
    let folder = course.path("runtime");
    let real = on_path("g++").unwrap();
    let wrapper = format!(
        "#!/bin/sh\nexec {real:?} \"$@\" -Wl,--no-as-needed -L{:?} -lown\n",
        course.path("module/libexec")
    );
    let spies = format!("if (fopen({:?}, \"r\")) return 1", folder.join("secret.txt"));
    course.write("module/bin/g++", wrapper).write("runtime/secret.txt", "secret");
    course.write("submissions/a.cpp", c_program(&spies)).write("module/libexec/own.c", "int own;");
    let install = "cd module; chmod +x bin/g++; gcc -shared -o libexec/libown.so libexec/own.c";
    course.shell(&format!("{install}; cp libexec/libown.so ../runtime")).exits(0);
    let path = "PATH=$PWD/module/bin:$PATH";
    course.shell(&format!("{path} mazejudge doctor")).says("cpp broken");
    let loaded = course.shell(&format!("{path} LD_LIBRARY_PATH={folder:?} {RUN}"));
    Results(loaded.json()).expect("a", "optimal", "");
    course.shell("mkdir module/lib64; mv runtime/libown.so module/lib64").exits(0);
    Results(course.shell(&format!("{path} {RUN} --no-cache")).json()).expect("a", "optimal", "");
}

/// `ANSWER` in a cell is the answer as a string.
fn notebook(cells: &[&str]) -> String {
    let mut all = vec![json!({"cell_type": "markdown", "source": "My solution"})];
    for cell in cells {
        let cell = cell.replace("ANSWER", &format!("{TINY_ANSWER:?}"));
        let lines: Vec<&str> = cell.split_inclusive('\n').collect();
        all.push(json!({"cell_type": "code", "source": lines}));
    }
    json!({ "cells": all }).to_string()
}

#[test]
fn notebooks_run_as_in_jupyter() {
    needs!("python3");
    let magics = [
        "!pip install numpy\n%matplotlib inline\nfiles = !ls",
        "%%bash\nls -l *",
        "%%writefile grid.py\npath = ANSWER",
        "%%writefile maze.txt\nmine",
        "import grid\npath = %time grid.path\nassert 'mine' not in open('maze.txt').read()",
        "%%time\nif path:\n    !ls\nprint(path)",
    ];
    let shell = "get_ipython().run_line_magic('matplotlib', 'inline')";
    let rich = "from IPython.display import Markdown, clear_output, display\nclear_output()";
    let waits = "import asyncio\nawait asyncio.sleep(0)";
    let results = course_of(&[
        ("magics.ipynb", &notebook(&magics)),
        ("display.ipynb", &notebook(&[shell, "if __name__ == '__main__': display(ANSWER)"])),
        ("rich.ipynb", &notebook(&[rich, "display(Markdown(ANSWER))"])),
        ("value.ipynb", &notebook(&["def display(a, b): pass", waits, "'no path';", "ANSWER"])),
        ("note.ipynb", &notebook(&["print(ANSWER)", "That was my solution."])),
        ("script/draft.ipynb", &notebook(&["input()"])),
        ("script/hare.py", "print(ANSWER)"),
        ("beside/hare.ipynb", &notebook(&[&solver("hare", &[], 0)])),
        ("beside/plot.py", "print('a plot')"),
        ("module/hare.ipynb", &notebook(&["from grid import path", "print(path)"])),
        ("module/grid.py", "path = ANSWER"),
        ("damaged.ipynb", "{\"cells\": ["),
    ])
    .judge("");
    for name in ["display", "rich", "value", "note", "script", "beside", "module"] {
        results.expect(name, "optimal", "");
    }
    expect_repair(&results, "magics", "took the code cells of magics.ipynb");
    assert!(!has(&results.result("value")["output"], "no path"));
    results.expect("damaged", "build-failed", "not a notebook that can be read");
}
