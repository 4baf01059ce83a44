//! The referee as a library.

use mazejudge::{Maze, Referee, Verdict};

use crate::support::*;

#[test]
fn a_program_parses_a_maze_and_judges_an_answer() {
    let referee = Referee::new(Maze::parse(TABLE_1).unwrap()).unwrap();
    assert_eq!(referee.optimum(), Some(7.0));
    for (answer, verdict, length, message) in [
        (BEST, Verdict::Optimal, Some(7.0), "a shortest path"),
        (LONGER, Verdict::Longer, Some(9.0), "the shortest is 7"),
        ("(0,0) (2,2)", Verdict::Illegal, None, "has no ladder"),
    ] {
        let judgement = referee.judge(answer);
        assert_eq!((judgement.verdict(), judgement.length()), (verdict, length));
        assert!(judgement.message().contains(message), "{judgement:?}");
    }
    assert_eq!(referee.judge(utf16(BEST)).verdict().to_string(), "optimal");
}

#[test]
fn files_of_either_game_are_read_and_errors_name_the_place() {
    let course = Course::with_maze(PRISON);
    let referee = Referee::new(Maze::read(course.path("mazes/m.txt")).unwrap()).unwrap();
    assert!(referee.optimum() == Some(3.0) && referee.judge("0 3 4 6 3").verdict().is_solved());
    assert_eq!(Referee::new(Maze::parse("S\tDE\tT").unwrap()).unwrap().optimum(), None);
    assert!(
        Maze::parse("S\tN\nQ\tT")
            .unwrap_err()
            .to_string()
            .starts_with("line 2: unknown cell part `Q`")
    );
    assert!(
        Maze::read(course.path("absent.txt"))
            .unwrap_err()
            .to_string()
            .contains("absent.txt: cannot read")
    );
}

#[test]
fn a_maze_crosses_threads() {
    fn holds<T: Clone + Send + Sync>(maze: &T) -> T {
        maze.clone()
    }
    assert_eq!(
        holds(&Maze::parse(TINY).unwrap())
            .moves(0)
            .map(|step| (step.to, step.cost))
            .collect::<Vec<_>>(),
        [(1, 1)]
    );
}
