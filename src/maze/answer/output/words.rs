//! The few words that are understood. They say which reading is the likeliest. Where they are
//! missing or mislead, the entrant's other answers decide, or the grade is held.

use std::hash::{DefaultHasher, Hash, Hasher};

/// What a word says of a number beside it. A later one goes before an earlier one as the length.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Cue {
    /// It is about the search or the file.
    Aside,
    None,
    /// These may leave the waits out.
    Moves,
    Steps,
    Cost,
    Length,
}

// Each list holds the beginnings of words, in lower case.
const MEASURES: [(Cue, &[&str]); 4] = [
    (
        Cue::Length,
        &["leng", "longit", "longueu", "läng", "laeng", "comprim", "lungh", "длин", "长度"],
    ),
    (Cue::Cost, &["cost", "kost", "coût", "custo", "distan", "weight", "peso", "gewicht", "poids"]),
    (Cue::Steps, &["steps", "pasos", "passos", "passi", "schritte", "étapes", "шаг", "步数"]),
    (Cue::Moves, &["moves", "hops", "jumps", "movim", "mouvem", "züge"]),
];
const SEARCHED: &[&str] = &["visit", "explor", "expan", "examin", "besuch"];
/// These head a table with a number for every place.
const TABLES: &[&str] = &["distances", "dists", "lengths", "weights"];
const ASIDES: &[&str] = &[
    "debug",
    "trace",
    "search",
    "queue",
    "stack",
    "frontier",
    "recurs",
    "iterat",
    "call",
    "node",
    "state",
    "row",
    "col",
    "size",
    "paths",
    "routes",
    "max",
    "manhattan",
    "heurist",
    "estim",
    "elapsed",
    "runtime",
    "sec",
    "milli",
    "micro",
    "nano",
    "ladder",
];
const SHORTEST: &[&str] = &[
    "shortest",
    "best",
    "optim",
    "óptim",
    "minim",
    "mínim",
    "bfs",
    "cort",
    "curt",
    "court",
    "kürz",
    "breve",
    "кратч",
    "最短",
];
const WAITS: &[&str] = &["wait", "stay", "paus", "esper", "wart", "atten"];

fn is_one_of(stems: &[&str], word: &str) -> bool {
    if word.is_ascii() {
        let begins =
            |stem: &&str| word.get(..stem.len()).is_some_and(|own| own.eq_ignore_ascii_case(stem));
        return stems.iter().any(begins);
    }
    // Chinese and Japanese have no spaces between their words.
    let word = word.to_lowercase();
    stems.iter().any(|stem| word.starts_with(stem) || !stem.is_ascii() && word.contains(stem))
}

impl Cue {
    pub(crate) fn of(word: &str) -> Self {
        if is_one_of(TABLES, word) {
            Self::Aside
        } else if let Some((cue, _)) = MEASURES.iter().find(|(_, stems)| is_one_of(stems, word)) {
            *cue
        } else if word.eq_ignore_ascii_case("len") {
            Self::Length
        } else if is_of_the_search(word) || is_one_of(ASIDES, word) || is_wait(word) {
            Self::Aside
        } else {
            Self::None
        }
    }
}

pub(super) fn is_of_the_search(word: &str) -> bool {
    is_one_of(SEARCHED, word)
}

pub(super) fn is_expanded(word: &str) -> bool {
    is_one_of(&["expan"], word)
}

/// Whether it heads a list of cells that is no path.
pub(crate) fn heads_a_trace(word: &str) -> bool {
    is_of_the_search(word)
        || is_one_of(TABLES, word)
        || is_one_of(&["debug", "trace", "queue", "frontier"], word)
}

pub(crate) fn is_shortest(word: &str) -> bool {
    is_one_of(SHORTEST, word)
}

pub(crate) fn is_wait(word: &str) -> bool {
    is_one_of(WAITS, word)
}

/// `list` has spaces between its words.
pub(crate) fn is_in(list: &str, word: &str) -> bool {
    list.split(' ').any(|known| known.eq_ignore_ascii_case(word))
}

/// Stands for some wording, by which a part of an output is known again on another maze.
pub(crate) fn label(wording: impl Hash) -> u64 {
    let mut hasher = DefaultHasher::new();
    wording.hash(&mut hasher);
    hasher.finish()
}
