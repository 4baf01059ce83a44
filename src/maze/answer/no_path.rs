//! Recognises "there is no path", and "there is one", said in words.

use std::collections::BTreeSet;
use std::sync::LazyLock;

use regex::Regex;

use super::output::words::{is_in, label};

/// An output with more different words than this is known by none of them.
const MOST_WORDS: usize = 200;

/// So many lines at the end of an output can say yes or no.
pub(super) const LAST_LINES: usize = 200;

/// Word boundaries are those of ASCII, which keeps the search fast in any text.
static DENIAL: LazyLock<Regex> = pattern!(concat!(
    r"(?i)(?-u:\b)(?:(?:no|sin|sem|kein\S*|aucun\S*|pas de|nenhum\S*|não|nessun\S*|geen) ",
    r"(?:[^\s.,:]+ ){0,3}?(?:path|solu|route|way|exit|escape|answer|camin|ruta|salida|weg|pfad|",
    r"lösung|chemin|percors)|unreach|unsolv|insol[uv]|imposs?ib|nopath|trapped|",
    r"(?:[a-z]*n['’]?t|not|cannot|unable|never|failed) (?:[a-z]+ ){0,3}?",
    r"(?:reach|solv|escape|possible|get to|get out|find an?y? )|",
    r"(?:path|solution|route|way)[a-z ]{0,30}(?:not|n['’]t) (?:be )?(?:found|exist))|",
    r"(?:нет пути|пути нет|не найден|无解|无路|(?:没有|不存在|找不到).{0,6}路|无法到达)"
));

pub(crate) fn is_said_in(text: &str) -> bool {
    line_that_denies(text).is_some()
}

/// The number of the last line that says it, from 0, and that line.
pub(super) fn line_that_denies(text: &str) -> Option<(usize, &str)> {
    // "No shorter path", "unreachable cells: 4" and "-1 if there is no path" deny nothing.
    static OTHER_TALK: LazyLock<Regex> = pattern!(concat!(
        r"(?i)(?-u:\b)(?:no (?:other|more|[a-z]+er) |(?:if|whether|yet)(?-u:\b)|",
        r"(?:cells|nodes|squares)[^:\n]*: *\d)"
    ));
    let lines = text.lines().enumerate().filter(|(_, line)| line.len() > 4);
    let denies = |line: &str| {
        line.split(['.', '!', '?']).any(|part| DENIAL.is_match(part) && !OTHER_TALK.is_match(part))
    };
    DENIAL.is_match(text).then(|| lines.filter(|(_, line)| denies(line)).last())?
}

/// What follows the last colon of a line, where a program prints a bare value.
fn value_of(line: &str) -> &str {
    line.rsplit([':', '?', '=']).next().unwrap_or_default().trim()
}

/// Whether the output ends in a value that stands for nothing.
pub(super) fn ends_in_nothing(text: &str) -> bool {
    let last = text.trim_end().lines().next_back().unwrap_or_default();
    is_in("none null nil false no []", value_of(last))
}

/// Whether a line says that there is a path, or that there is none.
pub(super) fn yes_or_no(line: &str) -> Option<bool> {
    static AFFIRMATION: LazyLock<Regex> =
        pattern!(r"(?i)found|exist|there is a|solvable|solved|reach|possible|hay ");
    static NEGATION: LazyLock<Regex> =
        pattern!(r"(?i)(?-u:\b)(?:no|not|cannot|nicht|kein|pas|non|não)|n['’]t|error|file");
    let value = value_of(line);
    let first = value.split(|c: char| !c.is_alphanumeric()).find(|word| !word.is_empty())?;
    let first = first.to_lowercase();
    let is_a_flag = value.len() == 1 && (line.trim() == value || AFFIRMATION.is_match(line));
    if is_in("yes true sí si sim ja oui да 是", &first) || is_a_flag && is_in("1 y", value) {
        Some(true)
    } else if is_in("no false nein non não nee нет 否", &first)
        || is_a_flag && is_in("0 n", value)
        || is_said_in(line)
    {
        Some(false)
    } else {
        (AFFIRMATION.is_match(value) && !NEGATION.is_match(value)).then_some(true)
    }
}

/// "Path found!" is no way to say that there is none, even if it is said only where there is none.
pub(super) fn without_affirmations(text: &str) -> String {
    let mut lines: Vec<&str> = text.lines().rev().take(LAST_LINES).collect();
    lines.retain(|line| yes_or_no(line) != Some(true));
    lines.join("\n")
}

/// The words that an output uses. `None` if they are too many, or if it reports an error, which
/// is no way to say anything about the maze.
pub(super) fn vocabulary(text: &str) -> Option<BTreeSet<u32>> {
    static ERROR: LazyLock<Regex> = pattern!(concat!(
        r"(?i)erro|erreur|fehler|exception|traceback|out of (?:range|bounds)|nonetype|undefined|",
        r"segmentation|killed|exceeded"
    ));
    let mut words = BTreeSet::new();
    let mut previous = "";
    for word in text.split(|c: char| !c.is_alphabetic()) {
        // A few capitals are a cell or a direction.
        let is_a_word = word.len() > 3 || word.bytes().any(|byte| !byte.is_ascii_uppercase());
        if is_a_word && word != previous {
            words.insert(label(word) as u32);
            previous = word;
        }
        if words.len() > MOST_WORDS {
            return None;
        }
    }
    (!ERROR.is_match(text)).then_some(words)
}
