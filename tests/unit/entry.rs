use super::plan::is_aside;

#[test]
fn tests_backups_and_tools_are_known_by_whole_words() {
    for name in ["test_maze.py", "MazeTest.java", "tests/main.c", "main - Copy.cpp", "old/main.py", "gen2.py"] {
        assert!(is_aside(name), "{name}");
    }
    for name in ["main.py", "shortest.py", "Contest.java", "gold.c", "folder/agent.rs", "Demon.java", ""] {
        assert!(!is_aside(name), "{name}");
    }
}
