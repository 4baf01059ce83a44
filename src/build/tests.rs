//! Tables for the functions that guess.

use super::diagnostics::is_blamed;
use super::notebook::without_magics;
use super::placement::Placement;
use super::{Overrides, Program, Source, entry, proof};
use crate::intake::Bundle;
use crate::intake::bundle::Content;
use crate::language::syntax::Syntax;
use crate::language::{Doubt, Languages};

fn languages() -> Languages {
    Languages::with(&Default::default()).unwrap()
}

#[test]
fn a_file_is_blamed_only_by_an_error_in_it() {
    for (file, output, blamed) in [
        ("Maze.java", "Maze.java:3: error: cannot find symbol", true),
        ("src/a.c", "src/a.c:1:2: fatal error: b.h: No such file", true),
        ("Maze.java", "TestMaze.java:1: error: package org.junit does not exist", false),
        ("a.c", "./a.c:1:2: error: expected ';'", true),
        ("a.c", "a.c:1:2: warning: unused variable 'error'", false),
        ("a.c", "a.c:1:2: warning: unused variable", false),
        ("a.c", "b.c:1:2: error: expected ';'", false),
        ("a.c", "In file included from a.c:1:\nb.h:1:2: error: expected ';'", true),
        ("a.c", "In file included from a.c:1:\nb.h:1:2: warning: no\nb.c:1:2: error: no", false),
        ("Maze.java", "Main.java:3: error: Maze.java is not public", false),
    ] {
        assert_eq!(is_blamed(file, output), blamed, "{file}: {output}");
    }
}

#[test]
fn a_complaint_shows_where_the_maze_was_sought() {
    for (complaint, sought) in [
        ("FileNotFoundException: src/maze.txt (No such file)", Some("src/maze.txt")),
        ("No such file or directory: 'maze.txt.txt'", Some("maze.txt.txt")),
        (r"cannot open 'data\\maze.txt'.", Some(r"data\maze.txt")),
        ("cannot open ./a/../b/maze.txt", Some("b/maze.txt")),
        ("cannot open maze.txt.", None),
        ("cannot open ../maze.txt", None),
        ("cannot open /home/maze.txt", None),
        ("cannot open src/other.txt", None),
    ] {
        assert_eq!(
            Placement::sought_in(complaint, "maze.txt")
                .map(|found| found.of("maze.txt"))
                .as_deref(),
            sought,
            "{complaint}"
        );
    }
}

#[test]
fn a_string_in_a_source_shows_a_folder() {
    for (source, sought) in [
        (r#"open("src/" + name)"#, Some("src/m")),
        ("open(here + '/mazes/' + name)", Some("mazes/m")),
        (r#"print("a / b", "/")"#, None),
        (r#"open("../" + name)"#, None),
        ("// see src/", None),
    ] {
        assert_eq!(
            Placement::written_in(source).map(|found| found.of("m")).as_deref(),
            sought,
            "{source}"
        );
    }
}

#[test]
fn a_failed_run_is_in_doubt_only_for_a_library_or_a_window() {
    for (language, errors, cause) in [
        ("python", "Traceback\nModuleNotFoundError: No module named 'SECRET'\n", Some("a library")),
        (
            "python",
            "_tkinter.TclError: no display name and no $DISPLAY environment variable",
            Some("a window"),
        ),
        ("python", "ModuleNotFoundError: No module named 'tkinter'", Some("a window")),
        ("python", "ImportError: cannot import name 'solve' from 'maze'", None),
        ("python", "IndexError: list index out of range", None),
        (
            "java",
            "Exception in thread \"main\" java.awt.HeadlessException: \nNo X11",
            Some("a window"),
        ),
        (
            "java",
            "java.lang.NoClassDefFoundError: org/SECRET/Pair\n\tat Main.main",
            Some("a library"),
        ),
        ("java", "java.lang.NoClassDefFoundError: Could not initialize class Maze", None),
        ("javascript", "Error: Cannot find module 'SECRET'", Some("a library")),
        ("javascript", "Error: Cannot find module './maze'", None),
        ("javascript", "ReferenceError: prompt is not defined", Some("a window")),
        ("c", "Segmentation fault", None),
    ] {
        let doubt =
            languages().iter().find(|known| known.name == language).unwrap().doubt_in(errors);
        assert_eq!(doubt.is_some(), cause.is_some(), "{errors}");
        if let (Some(doubt), Some(cause)) = (doubt, cause) {
            assert!(doubt.cause.contains(cause) && errors.contains(&doubt.evidence), "{doubt:?}");
            assert!(!format!("{} {}", doubt.cause, doubt.remedy).contains("SECRET"));
            assert_eq!(doubt.subject.is_empty(), cause == "a window");
        }
    }
}

#[test]
fn every_pattern_in_the_table_is_checked() {
    let untouched =
        languages().iter().map(|language| (language.name.clone(), toml::Table::new())).collect();
    assert_eq!(Languages::with(&untouched).err(), None);
    let (_, cause) =
        Languages::with(&toml::from_str("c.missing_library = ['(']").unwrap()).unwrap_err();
    assert_eq!(cause, "`(` is not a regular expression");
}

#[test]
fn source_in_another_language_is_a_doubt_until_config_adds_it() {
    let doubt = languages().doubt_about(["README.md", "src/Program.CS"].into_iter()).unwrap();
    assert!(doubt.cause.contains("C#") && doubt.remedy.contains("[languages.NAME]"), "{doubt:?}");
    assert_eq!(languages().doubt_about(["README.md", "report.pdf", "cs"].into_iter()), None);
    let with_ruby =
        Languages::with(&toml::from_str("ruby = { extensions = ['rb'], run = ['ruby'] }").unwrap());
    assert_eq!(with_ruby.unwrap().doubt_about(["hare.rb"].into_iter()), None);
}

#[test]
fn a_program_can_start_from_its_other_entry() {
    let java = "public class Main { public static void main(String[] a) {} }";
    for (names, text) in
        [(["main.py", "extra/main.py"], "input()"), (["Main.java", "bonus/Main.java"], java)]
    {
        let files = names.map(|name| (name.to_owned(), Content::Bytes(text.as_bytes().into())));
        let bundle = Bundle { files: files.into(), ..Bundle::default() };
        let program = Program::find(&bundle, &languages(), &Overrides::default()).unwrap().unwrap();
        let first = entry::plan(&program).unwrap();
        assert_eq!([first.compiled, first.other_entries].concat(), names);
        let other = program.with_main(names[1]);
        assert_eq!(entry::plan(&other).unwrap().compiled, [names[1]]);
        assert_ne!(other.digest, program.digest);
    }
}

#[test]
fn only_magics_leave_a_cell() {
    for (cell, script) in [
        ("%load_ext autoreload\nif a:\n  !ls", "pass\nif a:\n  pass"),
        ("%%time\n%time solve()", "\nsolve()"),
        ("%%bash\nls", ""),
        ("%%writefile m.txt\nS T", r#"get_ipython().write_file("m.txt", "S T")"#),
        ("%run solve.py", "get_ipython().run_file('solve.py')"),
        ("%timeit -n 1 solve()\na = b %time", "solve()\na = b %time"),
        ("(a\n % b\n != c)  # why?", "(a\n % b\n != c)  # why?"),
    ] {
        assert_eq!(without_magics(cell), script);
    }
}

#[test]
fn a_syntax_error_needs_both_the_compiler_and_our_parser() {
    let c = |words: &str| format!("a:1:9: error: {words}");
    let python = |words: &str| format!("  File \"a\", line 1\n    ...\n{words}");
    let unknown = c("cannot find symbol\n  symbol:   variable n\n");
    let far = format!("char *a = \"%\" PRId64;{}int f() {{ return 1 }}", "\n".repeat(9));
    for (syntax, text, output, is_proof) in [
        (Syntax::C, "int f() { return 1 }", c("expected ‘;’ before ‘}’ token"), true),
        (Syntax::C, "int f() { f();", c("expected declaration or statement at end of input"), true),
        (Syntax::C, "int f() { return 1 }", c("unknown type name ‘errno_t’"), false),
        (Syntax::C, "int f(int &a) {}", c("expected ‘;’, ‘,’ or ‘)’ before ‘&’ token"), false),
        (Syntax::C, "f( {}", c("expected declaration specifiers or ‘...’ before ‘{’ token"), true),
        (Syntax::C, &far, c("expected ‘,’ or ‘;’ before ‘PRId64’"), false),
        (Syntax::Cpp, "int WINAPI f() {}", c("expected initializer before ‘f’"), false),
        (Syntax::Java, "class A { int a }", c("';' expected"), true),
        (Syntax::Java, "record A() {}", c("class, interface, or enum expected"), false),
        (Syntax::Java, "class A { { int n; } int m = n; }", unknown.clone(), true),
        (Syntax::Java, "class A { { int n; } int m = n; }", unknown.clone() + &c("other"), false),
        (Syntax::Java, "class A { int m = n; }", unknown.clone(), false),
        (Syntax::Java, "class A { int n = Math.n; }", unknown.clone(), false),
        (Syntax::Python, "def f(:", python("SyntaxError: invalid syntax"), true),
        (Syntax::Python, "a\n  b", python("IndentationError: unexpected indent"), true),
        (Syntax::Python, "type A = int", python("SyntaxError: invalid syntax"), false),
        (Syntax::Python, "a = t'{b}'", python("SyntaxError: invalid syntax"), false),
        (Syntax::Python, "print 'a'", python("SyntaxError: Missing parentheses"), false),
    ] {
        let files = [Source { name: "a".to_owned(), text: text.to_owned() }];
        assert_eq!(proof::broken_file(Some(syntax), &files, &output).is_some(), is_proof, "{text}");
    }
}

#[test]
fn every_part_of_a_library_has_one_subject() {
    for (syntax, names, subject) in [
        (Syntax::Python, ["numpy", "numpy.linalg"], "numpy"),
        (Syntax::Java, ["org.junit.Test", "org/junit/jupiter/Test"], "org.junit"),
        (Syntax::Java, ["javafx.util.*", "javafx.scene.Node"], "javafx"),
        (Syntax::C, ["SDL2/SDL.h", "SDL2"], "SDL2"),
        (Syntax::Go, ["example.invalid/a/b", "example.invalid/a/b/c"], "example.invalid/a/b"),
    ] {
        for name in names {
            assert_eq!(Doubt::missing_library(Some(syntax), name, "").subject, subject);
        }
    }
}

#[test]
fn a_stored_table_of_versions_still_opens() {
    let stored = toml::from_str("java.needs_version.21 = ['getFirst']").unwrap();
    assert_eq!(Languages::with(&stored).err(), None);
}

/// Each file holds its own name, so that it can be told where it went.
fn laid(provided: &str, submit: &[&str], own: &str) -> Vec<String> {
    let text = b"import search\nfrom walk.steps import go".to_vec();
    let provided = provided.split(' ').map(|name| (name.to_owned(), text.clone())).collect();
    let submit: Vec<String> = submit.iter().map(ToString::to_string).collect();
    let submit = (!submit.is_empty()).then(|| super::Submit::new(&submit).unwrap());
    let supplies = super::Supplies::new(provided, submit, None, Default::default());
    let file = |name: &str| (name.to_owned(), Content::Bytes(name.as_bytes().into()));
    let bundle = Bundle { files: own.split(' ').map(file).collect(), ..Bundle::default() };
    let (bundle, _) = super::overlay::lay(&bundle, &supplies, &languages());
    let own = bundle.files.iter().filter(|(_, content)| content.read(99).unwrap() != text);
    let origin = |content: &Content| String::from_utf8(content.read(99).unwrap()).unwrap();
    own.map(|(name, content)| format!("{} > {name}", origin(content))).collect()
}

#[test]
fn a_submission_is_moved_to_fit_the_provided_files() {
    let cases: [(&str, &[&str], &str, &str); 9] = [
        ("run.py", &[], "a/b/run.py a/b/search.py", "a/b/search.py > search.py"),
        ("run.py", &[], "a/code/search.py a/z.py", "a/z.py > a/z.py, a/code/search.py > search.py"),
        ("run.py", &[], "a/walk/steps.py", "a/walk/steps.py > walk/steps.py"),
        ("run.py p/x.py", &[], "a/p/search.py", "a/p/search.py > p/search.py"),
        ("run.py", &["search.py"], "old/search.py new/Search.py x.py", "new/Search.py > search.py"),
        ("run.py p/search.py", &["search.py"], "search.py", "search.py > p/search.py"),
        ("run.py", &["p/search.py"], "search.py", "search.py > p/search.py"),
        ("main.c", &["*.c"], "a/main.c a/x.c a/Makefile a/x.h", "a/x.c > x.c"),
        ("main.c", &["src"], "src/x.c test/y.c", "src/x.c > x.c"),
    ];
    for (provided, submit, own, moved) in cases {
        assert_eq!(laid(provided, submit, own).join(", "), moved, "{own}");
    }
}

#[test]
fn a_stored_warm_up_may_say_always() {
    let table = "go.warm_build = { steps = [], makes = 'cache', always = true }";
    assert!(Languages::with(&toml::from_str(table).unwrap()).is_ok());
}
