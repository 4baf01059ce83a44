use super::{junk, without_resubmission_mark};

#[test]
fn a_resubmission_mark_is_a_short_number_after_a_dash() {
    for (name, unmarked) in
        [("Main-1.java", "Main.java"), ("a-b-12.zip", "a-b.zip"), ("a-1-2.c", "a-1.c")]
    {
        assert_eq!(without_resubmission_mark(name).as_deref(), Some(unmarked));
    }
    for name in ["Main.java", "maze-100.out", "-1.c", "a-.c", "a-b.c", "a1.c"] {
        assert_eq!(without_resubmission_mark(name), None, "{name}");
    }
}

#[test]
fn junk_is_labelled_and_work_is_not() {
    let cases = [
        ("__MACOSX/a/._Main.java", "__MACOSX"),
        ("src/._Main.java", "._ files"),
        (".git/config", ".git"),
        ("a/__pycache__/m.pyc", "__pycache__"),
        ("cmake-build-debug/main.c", "cmake-build-debug"),
        ("Main.CLASS", "stale .class files"),
        ("solver/target/release/solver", "target"),
    ];
    for (name, label) in cases {
        assert_eq!(junk::label(name).as_deref(), Some(label));
    }
    for name in [
        "Main.java",
        "maze.out",
        "venv.py",
        "class",
        "target/Main.java",
        "debug/main.c",
        "lib/a.jar",
    ] {
        assert_eq!(junk::label(name), None, "{name}");
    }
}
