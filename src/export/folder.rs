//! An export of several files. Their names are ordinary on every system, and different even where
//! case is ignored.

use std::collections::HashSet;

use crate::text::{free_name, safe};

#[derive(Default)]
pub(super) struct FileNames(HashSet<String>);

impl FileNames {
    pub(super) fn stem_for(&mut self, name: &str) -> String {
        self.with_ending(name, "")
    }

    pub(super) fn with_ending(&mut self, name: &str, ending: &str) -> String {
        let stem = safe::file_stem(name);
        let numbered = |number| format!("{stem}.{number}{ending}");
        free_name(format!("{stem}{ending}"), numbered, |name| self.0.insert(name.to_lowercase()))
    }
}

/// What goes into a folder or a zip, and what the instructor must know about it.
#[derive(Default)]
pub(crate) struct Files {
    /// Each name has `/` between its folders.
    pub(crate) files: Vec<(String, Vec<u8>)>,
    pub(crate) warnings: Vec<String>,
}
