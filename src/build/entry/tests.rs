use super::class_file::ClassFile;
use super::plan::{is_aside, is_extra};

#[test]
fn tests_backups_and_tools_are_known_by_whole_words() {
    for name in [
        "test_maze.py",
        "MazeTest.java",
        "tests/main.c",
        "main - Copy.cpp",
        "old/main.py",
        "gen2.py",
    ] {
        assert!(is_aside(name), "{name}");
    }
    for name in
        ["main.py", "shortest.py", "Contest.java", "gold.c", "folder/agent.rs", "Demon.java", ""]
    {
        assert!(!is_aside(name), "{name}");
    }
}

#[test]
fn extra_credit_is_known_by_whole_words() {
    for name in [
        "MazeExtraCredit.java",
        "MazeEC.java",
        "ECMaze.java",
        "bonus/main.c",
        "hare_extracredit.py",
    ] {
        assert!(is_extra(name), "{name}");
    }
    for name in ["extract.py", "Vector.java", "ECHO.c"] {
        assert!(!is_extra(name), "{name}");
    }
}

#[test]
fn a_class_file_that_is_cut_short_is_not_read() {
    let class = b"\xCA\xFE\xBA\xBE\0\0\0\x45\0\x03\x01\0\x03a/B\
        \x07\0\x01\0\x01\0\x02\0\x02\0\0\0\0\0\0\0\0";
    assert_eq!(
        ClassFile::read(class).map(|class| (class.name, class.release)),
        Some(("a.B".to_owned(), 25))
    );
    assert!((0..class.len()).all(|length| ClassFile::read(&class[..length]).is_none()));
}
