//! The plan of a build, and the guesses from file names that all languages share.

use std::sync::LazyLock;

use regex::Regex;

use crate::build::Source;
use crate::text::files::{base_name, folder_name, split_extension};

#[derive(Clone, Default)]
pub(crate) struct BuildPlan {
    /// What to write into the build folder.
    pub(crate) files: Vec<Source>,
    /// The names to hand to the compiler. The first holds the entry point.
    pub(crate) compiled: Vec<String>,
    /// Sources in another language, which are compiled too if the program cannot be linked without
    /// them.
    pub(crate) mixed: Vec<String>,
    /// The compiled files that the entry point seems to do without.
    pub(crate) spare: Vec<String>,
    /// The other files that could well start the program, the likeliest first.
    pub(crate) other_entries: Vec<String>,
    /// Whether the first of `compiled` has a `main` or, if it is a script, does anything.
    pub(crate) can_start: bool,
    /// What `{main}` stands for, if that is not the entry file.
    pub(crate) start: Vec<String>,
    /// The modules that a Python program always imports.
    pub(crate) imports: Vec<String>,
    /// Each cell is compiled when its turn comes, as one after the answer may be a mere note.
    pub(crate) is_notebook: bool,
    pub(crate) repairs: Vec<String>,
}

pub(crate) fn stem(source: &Source) -> &str {
    split_extension(base_name(&source.name)).0
}

/// Whether one of the words is in the name, as `test` is in `MazeTest2.java` and not in
/// `Contest.java`.
fn has_word(name: &str, words: &str) -> bool {
    static JOINT: LazyLock<Regex> = pattern!("([A-Z][a-z])");
    static WORD: LazyLock<Regex> = pattern!("[A-Z]?[a-z]+|[A-Z]+");
    let spaced = JOINT.replace_all(name, " $1");
    WORD.find_iter(&spaced)
        .any(|found| words.split(' ').any(|word| found.as_str().eq_ignore_ascii_case(word)))
}

/// Whether a word of the name marks the file as a test, a backup or a tool.
pub(crate) fn is_aside(name: &str) -> bool {
    has_word(
        name,
        "test tests tester copy backup bak old scratch debug setup gen generate generator demo",
    )
}

/// Whether a word of the name marks the file as the version for extra credit.
pub(crate) fn is_extra(name: &str) -> bool {
    has_word(name, "extra extracredit bonus ec xc")
}

/// How far a file is from the main one. Preferring near files keeps two versions of a project
/// apart.
pub(super) fn distance(main: &Source, other: &Source) -> (bool, std::cmp::Reverse<usize>, usize) {
    let shared = folder_name(&main.name)
        .split('/')
        .zip(folder_name(&other.name).split('/'))
        .take_while(|(a, b)| a == b)
        .count();
    (
        main.name != other.name,
        std::cmp::Reverse(shared),
        usize::from(is_aside(&other.name)) * 1000 + other.name.len(),
    )
}
