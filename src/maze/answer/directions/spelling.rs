//! The ways in which programs spell a direction.

use std::borrow::Cow;
use std::sync::LazyLock;

use regex::{Captures, Regex};

use crate::maze::Offset;
use crate::maze::answer::output::words::{is_in, is_wait};
use crate::maze::answer::sighting::forget_the_first;
use crate::maze::model::frame::is_diagonal;

/// These may stand between two directions.
const FILLERS: &str = "and then go move moved step steps x times";
const ARROWS: [(&str, Offset); 8] = [
    ("→>➡⇒右", (0, 1)),
    ("↓vV⬇⇓下", (1, 0)),
    ("←<⬅⇐左", (0, -1)),
    ("↑^⬆⇑上", (-1, 0)),
    ("↘", (1, 1)),
    ("↙", (1, -1)),
    ("↖", (-1, -1)),
    ("↗", (-1, 1)),
];
/// The names of right, down, left and up. The first two give the letters.
const WORDS: [(&[&str], Offset); 4] = [
    (&["east", "right", "derecha", "direita", "droite", "destra", "rechts", "este"], (0, 1)),
    (&["south", "down", "abajo", "baixo", "bas", "giù", "unten", "runter", "sur"], (1, 0)),
    (&["west", "left", "izquierda", "esquerda", "gauche", "sinistra", "links", "oeste"], (0, -1)),
    (&["north", "up", "arriba", "cima", "haut", "su", "oben", "hoch", "norte"], (-1, 0)),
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

/// Some words, and the directions in one alphabet that follow them on one line.
#[derive(Default)]
pub(super) struct Clause<'a> {
    pub(super) label: Vec<&'a str>,
    /// A colon ends the label.
    pub(super) is_announced: bool,
    pub(super) ways: Vec<Bearing<'a>>,
}

impl Bearing<'_> {
    pub(super) fn is_jump(&self) -> bool {
        self.moves[0].0 == JUMP
    }

    /// Whether one path may hold both.
    pub(super) fn is_like(&self, other: &Self) -> bool {
        self.alphabet == other.alphabet || self.is_jump() || other.is_jump()
    }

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

/// Makes one diagonal of two words that stand apart from other directions, as in `up, down right`.
pub(super) fn with_hyphens(text: &str) -> Cow<'_, str> {
    static SPACED: LazyLock<Regex> = pattern!(concat!(
        r"(?i-u)-?\b(?:up|down|left|right|north|south|east|west)",
        r"(?:(?: and)? (?:up|down|left|right|north|south|east|west))+\b-?"
    ));
    SPACED.replace_all(text, |found: &Captures<'_>| {
        let joined = found[0].replace(" and ", " ").replace(' ', "-");
        let is_a_diagonal = !found[0].contains('-') && word(&joined, "").is_some();
        if is_a_diagonal { joined } else { found[0].to_owned() }
    })
}

pub(super) fn clauses<'a>(line: &'a str, jump_words: &str) -> Vec<Clause<'a>> {
    let mut clauses = Vec::new();
    let mut clause = Clause::default();
    let mut number = None;
    let (worded, arrows) = split_off_arrows(line);
    for piece in pieces(worded) {
        let ways = ways_in(piece, jump_words);
        let count = piece.trim_start_matches(['x', 'X']).parse().ok();
        let is_another = ways.first().zip(clause.ways.last()).is_some_and(|(a, b)| !a.is_like(b));
        let is_a_wait = !clause.ways.is_empty()
            && !jump_words.is_empty()
            && (is_wait(piece) || is_another && piece.starts_with('W'));
        if piece == ":" && clause.ways.len() <= 1 {
            // As in "Path from S to E:".
            clause.label.extend(clause.ways.drain(..).map(|way| way.text));
            clause.is_announced = true;
            number = None;
        } else if let (Some(count), Some(way)) = (count, clause.ways.last_mut()) {
            way.beside[1].get_or_insert(count);
        } else if is_a_wait
            || ways.is_empty()
                && (count.is_some()
                    || is_in(FILLERS, piece)
                    || !piece.starts_with(char::is_alphanumeric))
        {
        } else {
            if !clause.ways.is_empty() && (is_another || ways.is_empty()) {
                forget_the_first(&mut clauses);
                clauses.push(std::mem::take(&mut clause));
                clause.is_announced = is_another;
            }
            if ways.is_empty() {
                clause.label.push(piece);
                clause.is_announced = false;
            }
            let counted = |way| Bearing { beside: [number.take(), None], ..way };
            clause.ways.extend(ways.into_iter().map(counted));
        }
        number = count.or(number);
    }
    if let Some(arrows) = arrows {
        clause.ways = vec![arrows];
        clause.is_announced = true;
    }
    clauses.push(clause);
    clauses
}

/// The words, numbers, colons and arrows.
fn pieces(text: &str) -> impl Iterator<Item = &str> {
    static PIECE: LazyLock<Regex> = pattern!(
        r"[0-9]+\.[0-9]+ ?\w*|[Pp]ick\w* [Uu]p|\w+(?:['-][A-Za-z]\w+)*|:|[←-↙][←-↙ ,'\x22]*"
    );
    // This spares a long line of cells most of the work.
    let is_wordless = text.bytes().all(|byte| byte.is_ascii_digit() || b" ,()[]->".contains(&byte));
    PIECE.find_iter(if is_wordless { "" } else { text }).map(|found| found.as_str())
}

/// Arrows that are drawn with `>` and `v`, or that stand alone, are directions only where they are
/// all that stands between a heading and a remark in parentheses.
fn split_off_arrows(line: &str) -> (&str, Option<Bearing<'_>>) {
    let whole = line.split('(').next().unwrap_or_default();
    let (heading, text) = whole.rsplit_once(':').unwrap_or(("", whole));
    arrows(text).map_or((line, None), |arrows| (heading, Some(arrows)))
}

fn arrows(text: &str) -> Option<Bearing<'_>> {
    let arrow = |glyph: char| {
        ARROWS.iter().find(|(glyphs, _)| glyphs.contains(glyph)).map(|(_, offset)| (*offset, 1))
    };
    let glyphs = text.chars().filter(|glyph| !" ,'\"[]\u{FE0F}".contains(*glyph));
    let moves: Vec<_> = glyphs.map(arrow).collect::<Option<_>>()?;
    let bearing = Bearing { text, alphabet: Alphabet::Arrows, moves, beside: [None; 2] };
    (!bearing.moves.is_empty()).then_some(bearing)
}

/// Empty unless all of the piece is directions.
fn ways_in<'a>(piece: &'a str, jump_words: &str) -> Vec<Bearing<'a>> {
    let way = |text, alphabet, moves| Bearing { text, alphabet, moves, beside: [None; 2] };
    if piece.starts_with(|glyph| ('←'..='↙').contains(&glyph)) {
        // A lone arrow to the right only leads from one thing to the next.
        return Vec::from_iter(arrows(piece).filter(|arrows| arrows.moves != [((0, 1), 1)]));
    } else if let Some(offset) = word(piece, jump_words) {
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
    let lower =
        (2..=12).contains(&piece.len()).then(|| piece.to_lowercase().replace(['-', '_'], ""))?;
    let names =
        || WORDS.iter().flat_map(|(names, offset)| names[..2].iter().map(|name| (*name, *offset)));
    if !jump_words.is_empty() && (lower == "jump" || is_in(jump_words, &lower)) {
        return Some(JUMP);
    } else if let Some((_, offset)) = WORDS.iter().find(|(names, _)| names.contains(&&*lower)) {
        return Some(*offset);
    }
    let (rest, (down, right)) =
        names().find_map(|(name, offset)| Some((lower.strip_prefix(name)?, offset)))?;
    let second = names().find(|(name, _)| *name == rest).map(|(_, (a, b))| (down + a, right + b));
    if rest.is_empty() { Some((down, right)) } else { second.filter(|sum| is_diagonal(*sum)) }
}

/// `EESS`, `R2D2` or `2R2D`.
fn letters(piece: &str, is_compass: bool, jump_words: &str) -> Option<Vec<(Offset, u32)>> {
    let offset = |letter: char| {
        // West is "oeste" or "ouest" in the Romance languages, but "none" and "no" are words.
        let letter = if letter == 'O' && is_compass { 'w' } else { letter.to_ascii_lowercase() };
        let is_its =
            |(names, _): &&(&[&str], Offset)| names[usize::from(!is_compass)].starts_with(letter);
        let is_a_jump =
            !jump_words.is_empty() && (letter == 'j' || letter == 't' && is_in(jump_words, "t"));
        WORDS.iter().find(is_its).map(|(_, offset)| *offset).or(is_a_jump.then_some(JUMP))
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
