//! The plan of a build, and the guesses from file names that all languages share.

use crate::build::Source;
use crate::text::files::{base_name, folder_name, split_extension};

#[derive(Default)]
pub(crate) struct BuildPlan {
    /// What to write into the build folder.
    pub(crate) files: Vec<Source>,
    /// The names to hand to the compiler. The first holds the entry point.
    pub(crate) compiled: Vec<String>,
    /// A Python module, where the entry file can only be started as one.
    pub(crate) module: Option<String>,
    pub(crate) repairs: Vec<String>,
}

pub(super) fn stem(source: &Source) -> &str {
    split_extension(base_name(&source.name)).0
}

/// Whether a word of the name marks the file as a test, a backup or a tool.
pub(super) fn is_aside(name: &str) -> bool {
    const WORDS: &str = "test tests tester copy backup bak old scratch debug setup gen generate generator demo";
    let spaced: String = name.chars().flat_map(|c| if c.is_uppercase() { vec![' ', c] } else { vec![c] }).collect();
    spaced
        .split(|c: char| !c.is_alphabetic())
        .any(|word| WORDS.split(' ').any(|aside| word.eq_ignore_ascii_case(aside)))
}

/// How far a file is from the main one. Preferring near files keeps two versions of a project apart.
pub(super) fn distance(main: &Source, other: &Source) -> (bool, std::cmp::Reverse<usize>, usize) {
    let shared =
        folder_name(&main.name).split('/').zip(folder_name(&other.name).split('/')).take_while(|(a, b)| a == b).count();
    (main.name != other.name, std::cmp::Reverse(shared), usize::from(is_aside(&other.name)) * 1000 + other.name.len())
}
