//! The proof must refuse every false claim, and the tuned searches must agree with the rules.

mod grids;
mod tables;
mod tours;

use super::proof::steps_hold;
use crate::maze::answer::tests::options;
use crate::maze::formats::moving_ai;
use crate::maze::strategy::{attempt, built_ins};
use crate::maze::{
    Effort, Labels, Maze, Optimum, Proven, Referee, RuleOptions, SharedMap, Verdict,
};
use crate::random::Random;

fn maze(text: &str) -> Maze {
    Maze::of_bytes(text.as_bytes(), &options("grid.targets = 'any'")).unwrap()
}

fn check(maze: &Maze, path: &Optimum, labels: &Optimum) -> Result<Option<u64>, String> {
    let found = Optimum { path: path.path.clone(), ..labels.clone() };
    Proven::check(maze.clone(), found).map(|proven| proven.ticks)
}

/// Each strategy gets the verdicts that its kind allows.
fn strategies_are_right(referee: &Referee) {
    let maze = referee.maze();
    for strategy in built_ins() {
        let mut effort = Effort::new(maze, Some(20_000), Random::new(1, strategy.name()));
        let verdict = referee.judge_search(attempt(&*strategy, maze, &mut effort), 0).verdict;
        let is_right = match strategy.name() {
            "dijkstra" | "a-star" | "bidirectional" | "recursive" => verdict == Verdict::Optimal,
            "random-walk" => verdict.is_solved() || verdict == Verdict::GaveUp,
            _ => verdict.is_solved(),
        };
        assert!(is_right, "{}: {verdict}\n{}", strategy.name(), maze.layout().to_text());
    }
}

#[test]
fn refuses_a_longer_path_whatever_labels_come_with_it() {
    // The second maze of each pair lacks the short cut, so its labels fit the long way.
    let cases = [
        ("S\tR2\tN\tT", "S\tN\tN\tT"),
        ("S\tN\nW1\tT", "S\tDE\nW1\tT"),
        ("T\tN\tL2\tS", "T\tN\tN\tS"),
        ("T\tN\nW3\tS", "T\tDE\nW3\tS"),
        ("S.E\n...\n#..", "S#E\n...\n#.."),
        ("E.S...E", "E#S...E"),
        ("3 0 1 -1 2 -1 1 2 -1 -1 -1 2 -1 -1 -1 -1", "3 0 1 -1 -1 -1 1 2 -1 -1 -1 2 -1 -1 -1 -1"),
    ];
    for (real, without_short_cut) in cases {
        let real = maze(real);
        let honest = real.optimum();
        let long = maze(without_short_cut).optimum();
        assert!(check(&real, &honest, &honest).is_ok());
        assert_eq!(check(&real, &long, &long), Err("a move undercuts the labels".to_owned()));
        assert!(check(&real, &long, &honest).is_err());
        // Each of the two checks refuses it alone, as the tuned one must on a large maze.
        let bound = long.length().unwrap();
        assert!(!steps_hold(real.rules(), &long, bound));
        assert_ne!(
            real.tuned().and_then(|tuned| tuned.labels_hold(&long.labels, bound)),
            Some(true)
        );
    }
}

#[test]
fn refuses_a_false_no_path_and_an_illegal_path() {
    let open = maze("S\tN\tT");
    let shut = maze("S\tDE\tT");
    let through = open.optimum();
    let stuck = shut.optimum();
    assert_eq!(check(&shut, &stuck, &stuck), Ok(None));
    assert!(check(&open, &stuck, &stuck).is_err());
    assert!(check(&open, &stuck, &through).is_err());
    assert!(check(&shut, &through, &through).unwrap_err().contains("dead end"));
}

/// With so many scenarios, a search leaves labels only where its landmarks led it.
#[test]
fn refuses_a_longer_path_that_was_found_with_landmarks() {
    let scenario = |first_row: &str| {
        let map = format!("type octile\nheight 3\nwidth 5\nmap\n{first_row}\n.@@@.\n.....\n");
        let lines = "0 a.map 5 3 0 0 4 0 0\n".repeat(60);
        let all = moving_ai::scenarios(&lines, |_, count| SharedMap::read(&map, count)).unwrap();
        all[0].as_ref().unwrap().maze(&RuleOptions::default())
    };
    let real = scenario(".....");
    let honest = real.optimum();
    let long = scenario("..@..").optimum();
    assert!(matches!(honest.labels, Labels::Sparse(_)));
    assert!(check(&real, &honest, &honest).is_ok());
    assert_eq!(check(&real, &long, &long), Err("a move undercuts the labels".to_owned()));
    let stuck = Optimum { path: None, labels: Labels::Sparse(vec![(0, 0)]), ..honest };
    assert!(check(&real, &stuck, &stuck).is_err());
}
