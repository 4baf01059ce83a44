//! Text as people save it, and messages that point into it. This module knows nothing of mazes.

mod decode;
#[cfg(unix)]
pub(crate) mod files;
mod name;
mod problem;
pub(crate) mod safe;
#[cfg(test)]
mod tests;
mod worksheet;

pub(crate) use decode::{decode, decode_lossy, encoding_of, tidy, unix_line_ends};
pub(crate) use name::{Name, id_key, is_rounded_id};
pub(crate) use problem::{Excerpt, Fallible, Problem, Problems};
pub(crate) use worksheet::{Worksheet, csv_row, plain_cell};

/// A count with its noun, such as "1 maze" or "2 mazes".
pub(crate) fn counted<N: std::fmt::Display + PartialEq + From<u8>>(count: N, noun: &str) -> String {
    let ending = if count == N::from(1) { "" } else { "s" };
    format!("{count} {noun}{ending}")
}

/// The first few names, and how many more there are.
pub(crate) fn listed<T: AsRef<str>>(names: impl IntoIterator<Item = T>, most: usize) -> String {
    let mut names = names.into_iter();
    let shown: Vec<String> =
        names.by_ref().take(most).map(|name| name.as_ref().to_owned()).collect();
    match names.count() {
        0 => shown.join(", "),
        more => format!("{} and {more} more", shown.join(", ")),
    }
}

/// The candidate that is spelled most like `word`.
fn nearest<'a>(word: &str, candidates: impl IntoIterator<Item = &'a str>) -> Option<&'a str> {
    let word = word.to_lowercase();
    let likeness = |candidate: &str| {
        let candidate = candidate.to_lowercase();
        strsim::jaro_winkler(&word, &candidate)
            + strsim::normalized_damerau_levenshtein(&word, &candidate)
    };
    candidates.into_iter().max_by(|a, b| likeness(a).total_cmp(&likeness(b)))
}

/// That candidate, if `word` could be a slip for it or a part of it.
pub(crate) fn close_name<'a>(
    word: &str,
    candidates: impl IntoIterator<Item = &'a str>,
) -> Option<&'a str> {
    let word = word.to_lowercase();
    let is_close = |candidate: &&str| {
        let candidate = candidate.to_lowercase();
        let slips = strsim::damerau_levenshtein(&word, &candidate);
        let is_a_part = word.len().min(candidate.len()) >= 4
            && (candidate.contains(&word) || word.contains(&candidate));
        slips * 3 <= word.chars().count().max(candidate.chars().count()) || is_a_part
    };
    nearest(&word, candidates.into_iter().filter(is_close))
}

/// The remedy for a name that is not known.
pub(crate) fn did_you_mean<'a>(
    word: &str,
    candidates: impl IntoIterator<Item = &'a str>,
    otherwise: &str,
) -> String {
    close_name(word, candidates)
        .map_or(otherwise.to_owned(), |near| format!("did you mean `{near}`?"))
}

/// The first name that is free: `plain`, or else one of those numbered from 2.
pub(crate) fn free_name<T: Default>(
    plain: T,
    numbered: impl Fn(usize) -> T,
    is_free: impl FnMut(&T) -> bool,
) -> T {
    std::iter::once(plain).chain((2..).map(numbered)).find(is_free).unwrap_or_default()
}

/// A short digest of several fields. Their lengths count too, so moving a byte between two changes
/// it.
pub(crate) fn digest<T: AsRef<[u8]>>(fields: impl IntoIterator<Item = T>) -> String {
    let mut hasher = blake3::Hasher::new();
    for field in fields {
        hasher.update(&(field.as_ref().len() as u64).to_le_bytes());
        hasher.update(field.as_ref());
    }
    hasher.finalize().to_hex()[..32].to_owned()
}
