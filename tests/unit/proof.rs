//! The proof must refuse every false claim.

use super::*;
use crate::maze::Maze;

fn maze(text: &str) -> Maze {
    Maze::parse(text).unwrap()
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
    assert!(
        check(&shut, through.path.as_deref(), through.labels.clone())
            .unwrap_err()
            .contains("dead end")
    );
}

/// With so many scenarios, a search leaves labels only where its landmarks led it.
#[test]
fn refuses_a_longer_path_that_was_found_with_landmarks() {
    let scenario = |first_row: &str| {
        let folder = tempfile::tempdir().unwrap();
        let map = format!("type octile\nheight 3\nwidth 5\nmap\n{first_row}\n.@@@.\n.....\n");
        std::fs::write(folder.path().join("a.map"), map).unwrap();
        std::fs::write(folder.path().join("a.scen"), "0 a.map 5 3 0 0 4 0 0\n".repeat(60)).unwrap();
        Maze::read(folder.path().join("a.scen/01")).unwrap()
    };
    let (real, shut) = (scenario("....."), scenario("..@.."));
    let (honest, long) = (real.layout().optimum(), shut.layout().optimum());
    assert!(matches!(honest.labels, Labels::Sparse(_)));
    assert!(check(&real, honest.path.as_deref(), honest.labels.clone()).is_ok());
    assert_eq!(
        check(&real, long.path.as_deref(), long.labels),
        Err("a move undercuts the labels".to_owned())
    );
    assert!(check(&real, None, Labels::Sparse(vec![(0, 0)])).is_err());
}
