use super::Platform::{Blackboard, Canvas, CanvasAnonymous, Gradescope, Moodle};
use super::{junk, naming};

#[test]
fn download_names_give_the_student_and_the_file() {
    let cases = [
        ("doejo_101_9001_Main.java", (Canvas, "101", "doejo", "Main.java", false)),
        ("doejo_LATE_101_9001_my_maze.py", (Canvas, "101", "doejo", "my_maze.py", true)),
        ("late_101_9001_a.c", (Canvas, "101", "late", "a.c", false)),
        ("doejo_101_text.html", (Canvas, "101", "doejo", "text.html", false)),
        ("LATE_anon_x7Qa_9001_a.c", (CanvasAnonymous, "x7Qa", "anon_x7Qa", "a.c", true)),
        ("Jo Doe_31_assignsubmission_file", (Moodle, "31", "Jo Doe", "", false)),
        ("Jo Doe_31_assignsubmission_file_a_b.zip", (Moodle, "31", "Jo Doe", "a_b.zip", false)),
        ("PA6_jdoe_attempt_2026-03-01-10-00-00_a.c", (Blackboard, "PA6_jdoe", "jdoe", "a.c", false)),
        ("PA6_jdoe_attempt_2026-03-01-10-00-00.txt", (Blackboard, "PA6_jdoe", "jdoe", "", false)),
        ("submission_77", (Gradescope, "77", "submission_77", "", false)),
    ];
    for (name, expected) in cases {
        let naming::Label { student, file, late, .. } = naming::parse(name).expect(name);
        assert_eq!((student.platform, &*student.id, &*student.name, &*file, late), expected);
    }
}

#[test]
fn ordinary_names_are_not_download_names() {
    let names = [
        "",
        "alice.zip",
        "maze_1_2.txt",
        "team_12_final.py",
        "101_9001_a.c",
        "submission_final",
        "submission_metadata.yml",
        "Jo Doe_x_assignsubmission_file",
        "my_second_attempt_at_the_maze_solver.py",
    ];
    for name in names {
        assert!(naming::parse(name).is_none(), "{name}");
    }
}

#[test]
fn a_resubmission_mark_is_a_short_number_after_a_dash() {
    for (name, unmarked) in [("Main-1.java", "Main.java"), ("a-b-12.zip", "a-b.zip"), ("a-1-2.c", "a-1.c")] {
        assert_eq!(naming::without_resubmission_mark(name).as_deref(), Some(unmarked));
    }
    for name in ["Main.java", "maze-100.out", "-1.c", "a-.c", "a-b.c", "a1.c"] {
        assert_eq!(naming::without_resubmission_mark(name), None, "{name}");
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
    for name in ["Main.java", "maze.out", "venv.py", "class", "target/Main.java", "debug/main.c", "lib/a.jar"] {
        assert_eq!(junk::label(name), None, "{name}");
    }
}
