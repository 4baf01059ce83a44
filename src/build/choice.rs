//! Which language a submission is written in: that of its entry point.

use std::sync::Arc;

use super::Overrides;
use super::entry::{Candidate, candidates, is_script};
use super::source::read_sources;
use crate::intake::{Bundle, Failure};
use crate::language::{Language, Languages};
use crate::text::files::split_extension;
use crate::text::listed;

/// The languages that it may be in, the likeliest first. Config may settle it.
pub(super) fn languages_of(
    bundle: &Bundle,
    languages: &Languages,
    overrides: &Overrides,
) -> Result<Vec<Arc<Language>>, Failure> {
    if let Some(wanted) = &overrides.language {
        return Ok(vec![language_named(wanted, languages)?]);
    }
    let has_source = |language: &&Arc<Language>| {
        bundle.files.keys().any(|name| language.is_source(&split_extension(name).1))
    };
    let mut present: Vec<Arc<Language>> = languages.iter().filter(has_source).cloned().collect();
    let extension = split_extension(overrides.main.as_deref().unwrap_or_default()).1;
    if let Some(named) = present.iter().find(|language| language.is_source(&extension)) {
        return Ok(vec![Arc::clone(named)]);
    }
    if present.len() > 1 {
        present.sort_by_cached_key(|language| claim(bundle, language));
        present.reverse();
    }
    Ok(present)
}

fn language_named(wanted: &str, languages: &Languages) -> Result<Arc<Language>, Failure> {
    languages.iter().find(|language| language.name == wanted).cloned().ok_or_else(|| {
        let known = listed(languages.iter().map(|language| &language.name), 20);
        Failure::Ours(format!("config.toml names the language `{wanted}`; there are {known}"))
    })
}

/// How much the language's best entry looks like the program's. Between equals the amount of source
/// decides. Any helper script can start, so a function or a file that is called `main` counts for
/// more.
fn claim(bundle: &Bundle, language: &Language) -> Option<([bool; 3], usize)> {
    let sources = read_sources(&mut bundle.clone(), language, None).ok()?;
    let candidates = candidates(language, &sources);
    let Candidate { can_start, is_aside, reads_input, is_named_main, .. } = *candidates.first()?;
    let bytes: usize = candidates.iter().map(|candidate| candidate.source.text.len()).sum();
    let weight = |counts: bool| if counts { 4 } else { 1 };
    // Nothing is known of how a language from config reads its input.
    let reads_input = reads_input || language.reads_input.is_empty();
    Some((
        [can_start, !is_aside, reads_input],
        bytes * weight(is_named_main) * weight(!is_script(language.syntax)),
    ))
}

/// A provided file in a language that the student has not used is only data. If nothing is left of
/// the student's, a failure is told in the provided language, or else in that `before` the overlay.
pub(super) fn languages_once_laid(
    before: Vec<Arc<Language>>,
    bundle: &Bundle,
    languages: &Languages,
    overrides: &Overrides,
) -> Result<Vec<Arc<Language>>, Failure> {
    let supplies = &overrides.supplies;
    if supplies.files.is_empty() && supplies.submit.is_none() {
        return Ok(before);
    }
    let all = languages_of(bundle, languages, overrides)?;
    let own = || bundle.files.keys().filter(|name| !supplies.files.contains_key(*name));
    let mut used = all.clone();
    used.retain(|language| own().any(|name| language.is_code(name)));
    Ok([used, all, before].into_iter().find(|list| !list.is_empty()).unwrap_or_default())
}
