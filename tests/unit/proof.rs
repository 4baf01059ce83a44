//! The proof must refuse every false claim.

use super::*;
use crate::maze::Maze;

fn maze(text: &str) -> Maze {
    Maze::parse(text).unwrap()
}

#[test]
fn refuses_a_longer_path_whatever_labels_come_with_it() {
    // The second prison and the second grid lack the short cut, so their labels fit the long way.
    let cases = [
        ("S\tR2\tN\tT", "S\tN\tN\tT"),
        ("S\tN\nW1\tT", "S\tDE\nW1\tT"),
        ("T\tN\tL2\tS", "T\tN\tN\tS"),
        ("T\tN\nW3\tS", "T\tDE\nW3\tS"),
        ("3 0 1 -1 2 -1 1 2 -1 -1 -1 2 -1 -1 -1 -1", "3 0 1 -1 -1 -1 1 2 -1 -1 -1 2 -1 -1 -1 -1"),
    ];
    for (real, without_short_cut) in cases {
        let (real, long) = (maze(real), maze(without_short_cut).layout().optimum());
        let honest = real.layout().optimum();
        assert!(check(&real, honest.path.as_deref(), honest.labels.clone()).is_ok());
        assert_eq!(
            check(&real, long.path.as_deref(), long.labels.clone()),
            Err("a move undercuts the labels".to_owned())
        );
        assert!(check(&real, long.path.as_deref(), honest.labels.clone()).is_err());
    }
}

#[test]
fn refuses_a_false_no_path_and_an_illegal_path() {
    let (open, shut) = (maze("S\tN\tT"), maze("S\tDE\tT"));
    let (through, stuck) = (open.layout().optimum(), shut.layout().optimum());
    assert_eq!(check(&shut, None, stuck.labels.clone()), Ok(None));
    assert!(check(&open, None, stuck.labels.clone()).is_err());
    assert!(check(&shut, through.path.as_deref(), through.labels.clone()).unwrap_err().contains("dead end"));
}
