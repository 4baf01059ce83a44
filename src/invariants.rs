//! What must hold for any input at all. The property tests and the fuzz targets both call these.

use std::io::Cursor;

use crate::maze::{Maze, Reading, Rules, read};
use crate::probe::lint;
use crate::referee::{PrisonAnswers, Referee, Verdict};
use crate::results::Attempt;

/// No panic; the two readers agree; writing and reading back changes nothing; the optimum is proven.
pub fn maze_file(bytes: &[u8]) {
    for reading in [Reading::default(), Reading { rules: Rules::Classic, two_way: true }] {
        let tuned = |bytes: &[u8]| {
            read::tuned(&mut Cursor::new(bytes), bytes.len() as u64, reading).ok().flatten().as_ref().map(Maze::to_text)
        };
        let document = match read::document(bytes, reading) {
            Ok(document) => document,
            Err(problems) => {
                assert!(!problems.is_empty() && !problems.to_string().is_empty());
                assert_eq!(tuned(bytes), None, "the tuned reader takes what the tolerant one refuses: {problems}");
                continue;
            }
        };
        let text = document.maze.to_text();
        assert!(tuned(bytes).is_none_or(|other| other == text), "the readers disagree");
        assert_eq!(tuned(&document.canonical).as_ref(), Some(&text), "the canonical form is another maze");
        assert_eq!(tuned(text.as_bytes()).as_ref(), Some(&text), "writing and reading changes the maze");
        assert!(
            lint::warnings(&document.maze)
                .iter()
                .filter_map(|warning| warning.place)
                .all(|place| document.locate(place).is_some())
        );
        assert_eq!(Referee::new(document.maze).err(), None);
    }
}

/// No panic; no answer beats the optimum; a stored path reads back as it was.
pub fn answer_file(bytes: &[u8]) {
    for text in [
        "S\tN\tR1\nW1\tD1,R1\tXD\nDE\tN\tT\n",
        "N\tT\nS\tU1\n",
        "S\tDE\tT\n",
        "4 0 1 2 -1 -1 1 0 3 1 -1 2 -1 -1 -1 -1 3 -1 -1 -1 -1",
    ] {
        let Ok(Ok(referee)) = read::from_bytes(text.as_bytes(), Reading::default()).map(Referee::new) else {
            unreachable!("{text} is a maze")
        };
        for numbers_only in [true, false] {
            let judgement = referee.judge(bytes, PrisonAnswers { numbers_only, ..PrisonAnswers::default() });
            assert_ne!(judgement.verdict, Verdict::JudgeError);
            assert!(judgement.verdict != Verdict::Optimal || judgement.length == judgement.optimum);
            let stops = judgement.stops.clone();
            let stored = Attempt::of(judgement, Some(&referee)).path.filter(|path| !path.is_cut);
            assert!(stored.is_none_or(|path| path.stops() == stops), "the stored path is another path");
        }
    }
}
