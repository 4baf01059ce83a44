//! The ways in which programs spell a direction.

use std::sync::LazyLock;

use regex::Regex;

use crate::maze::Offset;
use crate::maze::answer::output::words::is_in;
use crate::maze::model::frame::is_diagonal;

/// These may stand between two directions.
const FILLERS: &str = "and then go goes going move moves moving moved step steps walk walks to \
                       the direction directions dir action actions x times";
const ARROWS: [(&str, Offset); 8] = [
    ("→>", (0, 1)),
    ("↓vV", (1, 0)),
    ("←<", (0, -1)),
    ("↑^", (-1, 0)),
    ("↘", (1, 1)),
    ("↙", (1, -1)),
    ("↖", (-1, -1)),
    ("↗", (-1, 1)),
];
const WORDS: [(&str, &str, Offset); 4] = [
    ("east", "right", (0, 1)),
    ("south", "down", (1, 0)),
    ("west", "left", (0, -1)),
    ("north", "up", (-1, 0)),
];
/// Stands for a jump through a teleport or up a ladder.
pub(super) const JUMP: Offset = (0, 0);

/// One program keeps to one.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Alphabet {
    /// Whether they are points of the compass, and whether they are capitals.
    Letters(bool, bool),
    Words,
    Arrows,
}

/// A word or a run of letters that is nothing but directions.
#[derive(Clone)]
pub(super) struct Bearing<'a> {
    pub(super) text: &'a str,
    pub(super) alphabet: Alphabet,
    /// Each with how often it is taken.
    pub(super) moves: Vec<(Offset, u32)>,
    /// The numbers just before it and just after it, which may be counts.
    pub(super) beside: [Option<u32>; 2],
}

/// Some words, and the directions that follow them on one line.
#[derive(Default)]
pub(super) struct Clause<'a> {
    pub(super) label: Vec<&'a str>,
    pub(super) ways: Vec<Bearing<'a>>,
}

impl Bearing<'_> {
    pub(super) fn is_one_move(&self) -> bool {
        self.moves.len() == 1 || self.as_diagonal().is_some()
    }

    /// Two letters such as NE, as one move.
    pub(super) fn as_diagonal(&self) -> Option<Offset> {
        let [((a, b), 1), ((c, d), 1)] = self.moves[..] else { return None };
        Some((a + c, b + d))
            .filter(|sum| is_diagonal(*sum) && matches!(self.alphabet, Alphabet::Letters(..)))
    }
}

pub(super) fn clauses<'a>(line: &'a str, jump_words: &str) -> Vec<Clause<'a>> {
    static PIECE: LazyLock<Regex> = pattern!(r"[0-9]+\.[0-9]+ ?\w*|\w+(?:['-][A-Za-z]\w+)*");
    let mut clauses = vec![Clause::default()];
    let mut number = None;
    let (worded, arrows) = split_off_arrows(line);
    for piece in PIECE.find_iter(worded).map(|found| found.as_str()) {
        let ways = ways_in(piece, jump_words);
        let last = clauses.len() - 1;
        let count = piece.trim_start_matches(['x', 'X']).parse().ok();
        if let (Some(count), Some(way)) = (count, clauses[last].ways.last_mut()) {
            way.beside[1].get_or_insert(count);
        } else if !ways.is_empty() {
            clauses[last].ways.extend(
                ways.into_iter().map(|way| Bearing { beside: [number.take(), None], ..way }),
            );
        } else if count.is_none() && !is_in(FILLERS, piece) {
            clauses.extend((!clauses[last].ways.is_empty()).then(Clause::default));
            clauses.last_mut().into_iter().for_each(|clause| clause.label.push(piece));
        }
        number = count.or(number);
    }
    clauses.last_mut().into_iter().for_each(|clause| clause.ways.extend(arrows.clone()));
    clauses
}

/// Arrows are directions only where a line holds nothing else after its heading.
fn split_off_arrows(line: &str) -> (&str, Option<Bearing<'_>>) {
    let (heading, text) = line.rsplit_once(':').unwrap_or(("", line));
    let arrow = |glyph: char| {
        ARROWS.iter().find(|(glyphs, _)| glyphs.contains(glyph)).map(|(_, offset)| (*offset, 1))
    };
    let moves: Option<Vec<_>> =
        text.chars().filter(|glyph| !" ,'\"[]".contains(*glyph)).map(arrow).collect();
    match moves.filter(|moves| !moves.is_empty()) {
        Some(moves) => {
            (heading, Some(Bearing { text, alphabet: Alphabet::Arrows, moves, beside: [None; 2] }))
        }
        None => (line, None),
    }
}

/// Empty unless all of the piece is directions.
fn ways_in<'a>(piece: &'a str, jump_words: &str) -> Vec<Bearing<'a>> {
    let way = |text, alphabet, moves| Bearing { text, alphabet, moves, beside: [None; 2] };
    if let Some(offset) = word(piece, jump_words) {
        return vec![way(piece, Alphabet::Words, vec![(offset, 1)])];
    } else if piece.contains(['-', '_']) {
        let parts: Vec<Vec<Bearing<'_>>> = piece
            .split(['-', '_'])
            .filter(|part| !is_in(FILLERS, part))
            .map(|part| ways_in(part, jump_words))
            .collect();
        return if parts.iter().any(Vec::is_empty) { Vec::new() } else { parts.concat() };
    }
    let is_capital = !piece.contains(char::is_lowercase);
    let in_alphabet = |is_compass| {
        Some(way(
            piece,
            Alphabet::Letters(is_compass, is_capital),
            letters(piece, is_compass, jump_words)?,
        ))
    };
    if !is_capital && piece.contains(char::is_uppercase) {
        return Vec::new();
    }
    Vec::from_iter(in_alphabet(true).or_else(|| in_alphabet(false)))
}

/// `up`, `North`, `southeast`, `DOWN_LEFT` or `teleport`.
fn word(piece: &str, jump_words: &str) -> Option<Offset> {
    let lower = (piece.len() <= 12).then(|| piece.to_lowercase().replace(['-', '_'], ""))?;
    let names = || {
        WORDS.iter().flat_map(|(compass, plain, offset)| [(*compass, *offset), (*plain, *offset)])
    };
    if lower.len() > 1 && is_in(jump_words, &lower) {
        return Some(JUMP);
    }
    let (rest, (down, right)) =
        names().find_map(|(name, offset)| Some((lower.strip_prefix(name)?, offset)))?;
    let second = names().find(|(name, _)| *name == rest).map(|(_, (a, b))| (down + a, right + b));
    if rest.is_empty() { Some((down, right)) } else { second.filter(|sum| is_diagonal(*sum)) }
}

/// `EESS`, `R2D2` or `2R2D`.
fn letters(piece: &str, is_compass: bool, jump_words: &str) -> Option<Vec<(Offset, u32)>> {
    let offset = |letter: char| {
        let is_its = |(compass, plain, _): &&(&str, &str, Offset)| {
            if is_compass { compass } else { plain }.starts_with(letter.to_ascii_lowercase())
        };
        WORDS
            .iter()
            .find(is_its)
            .map(|(.., offset)| *offset)
            .or((letter.eq_ignore_ascii_case(&'t') && is_in(jump_words, "t")).then_some(JUMP))
    };
    let offsets: Vec<Offset> =
        piece.chars().filter(|glyph| !glyph.is_ascii_digit()).map(offset).collect::<Option<_>>()?;
    let counts_lead = piece.starts_with(|glyph: char| glyph.is_ascii_digit());
    let counts = piece.split(|glyph: char| !glyph.is_ascii_digit()).skip(usize::from(!counts_lead));
    Some(
        offsets
            .into_iter()
            .zip(counts.map(|digits| digits.parse().unwrap_or(1)))
            .collect::<Vec<_>>(),
    )
    .filter(|moves| !moves.is_empty())
}
