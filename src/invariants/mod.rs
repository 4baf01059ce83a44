//! What must hold for any input at all. The property tests and the fuzz targets both call these.

use std::io::Cursor;
use std::sync::LazyLock;

use crate::config::Config;
use crate::judge::attempt;
use crate::maze::{Maze, Referee, RuleOptions, Rules, Stop, Verdict, formats};

/// The games and rules that no file is read by without a config, each with a maze.
const VARIANTS: [(&str, &str); 7] = [
    ("grid = { targets = 'all', keys = { a = 'A' } }", "#####\n#aSA#\n#E#E#\n#####\n"),
    ("grid.layout = 'lines'", "+-+-+\n|S|E|\n+ + +\n|   |\n+-+-+\n"),
    ("grid.layout = 'codes'", "d3b\nd46\n"),
    ("grid.form = 'turns'", "#####\nS...E\n#####\n"),
    ("grid.form = 'yes-no'", "S#E\n"),
    ("game = 'graph'", "0 1 12\n0 2 3\n2 1 4.5\n1 3 5\n"),
    ("graph = { directed = true, start = 'A', target = 'D' }", "A B\nB C\nC D\nB D\n"),
];

/// One for each of the variants.
static REFEREES: LazyLock<[(RuleOptions, Referee); VARIANTS.len()]> = LazyLock::new(|| {
    VARIANTS.map(|(config, text)| {
        let config: Config = toml::from_str(config).expect("a config");
        let options = config.groups(None).usual;
        let maze = Maze::of_bytes(text.as_bytes(), &options).expect("a maze");
        (options, Referee::new(maze).expect("a proof"))
    })
});

/// No panic; the two readers agree; writing and reading back changes nothing; the optimum is
/// proven.
pub fn maze_file(bytes: &[u8]) {
    let usual = RuleOptions::default();
    read_alike(bytes, &usual);
    read_alike(bytes, &RuleOptions { rules: Rules::Classic, two_way: true, ..usual });
}

/// Under the rules of one of the variants: no panic, and the optimum is proven.
pub fn variant_file(variant: usize, bytes: &[u8]) {
    let (options, _) = &REFEREES[variant % VARIANTS.len()];
    if let Ok(maze) = Maze::of_bytes(bytes, options)
        && maze.size() <= 10_000
    {
        own_answer_is_right(&Referee::new(maze).expect("a proof"));
    }
}

/// What `solve` writes passes `check`.
fn own_answer_is_right(referee: &Referee) {
    let model = referee.model_answer();
    let mut written = Vec::new();
    let stops = model.answer.stops();
    referee.maze().write_answer(&mut written, stops, model.length, true).expect("room");
    let judged = referee.judge(&written);
    let written = String::from_utf8_lossy(&written);
    assert!(judged.verdict.is_faultless(), "{written}{}", judged.message);
}

fn read_alike(bytes: &[u8], reading: &RuleOptions) {
    let fast = |bytes: &[u8]| {
        let maze =
            formats::read_fast(&mut Cursor::new(bytes), bytes.len() as u64, reading).ok()??;
        Some(maze.layout().to_text())
    };
    let document = match formats::document(bytes, reading) {
        Ok(document) => document,
        Err(problems) => {
            assert!(!problems.is_empty() && !problems.to_string().is_empty());
            return assert_eq!(fast(bytes), None, "only the fast reader takes it: {problems}");
        }
    };
    let text = document.maze.layout().to_text();
    assert!(fast(bytes).is_none_or(|other| other == text), "the readers disagree");

    let told =
        |maze: &Maze| (maze.layout().to_text(), maze.dimensions(), maze.start(), maze.target());
    for clean in [&document.canonical(), text.as_bytes()] {
        let again = Maze::of_bytes(clean, reading).ok();
        assert_eq!(again.as_ref().map(told), Some(told(&document.maze)), "writing changes it");
        // A file in a legend of its own has no fast reader.
        assert_eq!(fast(clean).is_some(), document.maze.layout().reading().is_none());
    }
    for place in document.maze.warnings().iter().filter_map(|warning| warning.place) {
        assert!(document.locate(place).is_some());
    }
    assert!(Referee::new(document.maze).is_ok());
}

/// No panic; no answer beats the optimum; a stored path reads back as it was.
pub fn answer_file(bytes: &[u8]) {
    for text in [
        "S\tN\tR1\nW1\tD1,R1\tXD\nDE\tN\tT\n",
        "N\tT\nS\tU1\n",
        "S\tDE\tT\n",
        "#####\n#S.E#\n#...#\n#####\n",
        "0 1\n0 0\n",
        "4 0 1 2 -1 -1 1 0 3 1 -1 2 -1 -1 -1 -1 3 -1 -1 -1 -1",
    ] {
        for numbers_only in [true, false] {
            let maze = Maze::of_bytes(
                text.as_bytes(),
                &RuleOptions { numbers_only, ..RuleOptions::default() },
            );
            let Ok(Ok(referee)) = maze.map(Referee::new) else { unreachable!("{text} is a maze") };
            judge(&referee, bytes);
        }
    }
    judge(&REFEREES[bytes.len() % VARIANTS.len()].1, bytes);
}

fn judge(referee: &Referee, bytes: &[u8]) {
    let judgement = referee.judge(bytes);
    assert_ne!(judgement.verdict, Verdict::JudgeError);
    assert!(judgement.verdict != Verdict::Optimal || judgement.length == judgement.optimum);
    let named = |stops: &[Stop]| {
        Vec::from_iter(stops.iter().map(|stop| (referee.maze().name(stop.spot), stop.times)))
    };
    let stops = named(judgement.answer.stops());
    let stored = attempt::of_judgement(judgement, referee).path.filter(|path| !path.is_cut);
    assert!(
        stored.is_none_or(|path| named(&path.stops()) == stops),
        "the stored path is another path"
    );
}

#[cfg(test)]
mod tests;
