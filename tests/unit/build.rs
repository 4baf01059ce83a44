//! Tables for the functions that guess.

use super::compile::is_blamed;
use super::placement::Placement;

#[test]
fn a_file_is_blamed_only_by_an_error_in_it() {
    for (file, output, blamed) in [
        ("Maze.java", "Maze.java:3: error: cannot find symbol", true),
        ("src/a.c", "src/a.c:1:2: fatal error: b.h: No such file", true),
        ("a.c", "a.c:1:2: warning: unused variable", false),
        ("a.c", "b.c:1:2: error: expected ';'", false),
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
            Placement::sought_in(complaint, "maze.txt").map(|found| found.of("maze.txt")).as_deref(),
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
        assert_eq!(Placement::written_in(source).map(|found| found.of("m")).as_deref(), sought, "{source}");
    }
}
