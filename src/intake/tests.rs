use super::answers::Stems;
use super::bundle::Content;
use super::{Bundle, junk, without_resubmission_mark};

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

#[test]
fn a_file_answers_the_one_maze_that_its_name_holds() {
    let mazes = ["a.txt", "a_big.txt", "maze1.txt", "x/one.txt", "y/one.txt"];
    let cases: [(&[&str], &str); 14] = [
        (&["a_output.txt"], "a.txt: a_output.txt"),
        (&["out/output_a.txt"], "a.txt: out/output_a.txt"),
        (&["solvedA.out"], "a.txt: solvedA.out"),
        (&["a.txt.solution.txt"], "a.txt: a.txt.solution.txt"),
        (&["a_big_output.txt"], "a_big.txt: a_big_output.txt"),
        (&["Maze_1 path.txt"], "maze1.txt: Maze_1 path.txt"),
        (&["y/one-path.txt"], "y/one.txt: y/one-path.txt"),
        (&["a.out", "a_output.txt"], "a.txt: a.out"),
        (&["a_copy.txt", "a_output.txt"], "a.txt: a_output.txt"),
        (&["a_bfs.txt", "a_dfs.txt"], ""),
        (&["one-path.txt"], ""),
        (&["maze10_output.txt", "a_2.txt"], ""),
        (&["a_and_maze1.txt"], ""),
        (&["data.txt", "a_readme.txt", "a_solver.py"], ""),
    ];
    for (names, expected) in cases {
        let file = |name: &&str| (name.to_string(), Content::Bytes(name.as_bytes().into()));
        let bundle = Bundle { files: names.iter().map(file).collect(), ..Bundle::default() };
        let found = Stems::new(mazes.into_iter()).answer_files(&bundle, false, |_| false);
        let mut answers = String::new();
        for (maze, files) in mazes.iter().zip(&found) {
            if let Some((name, _)) = files.read(99, |bytes| bytes == b"a_copy.txt").unwrap() {
                answers += &format!("{maze}: {name}");
            }
        }
        assert_eq!(answers, expected, "{names:?}");
    }
}
