//! A file of a submission, kept for a person to read and for a detector of copying.

use std::ops::Not;

use serde::{Deserialize, Serialize};

use crate::text::safe;

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[serde(default)]
pub(crate) struct SourceFile {
    pub(crate) name: String,
    pub(crate) text: String,
    /// It is a file of the starter code, unchanged.
    #[serde(skip_serializing_if = "Not::not")]
    pub(crate) is_starter: bool,
    #[serde(skip_serializing_if = "Not::not")]
    pub(crate) is_readme: bool,
    /// Its end is left out.
    #[serde(skip_serializing_if = "Not::not")]
    pub(crate) is_cut: bool,
}

impl SourceFile {
    /// So much of one submission is stored.
    pub(crate) const MOST_BYTES: usize = 1 << 20;

    /// Cuts the largest files, at the end of a line, until all fit into `most` bytes.
    pub(crate) fn within(mut files: Vec<Self>, mut most: usize) -> Vec<Self> {
        let mut by_size: Vec<&mut Self> = files.iter_mut().collect();
        by_size.sort_by_key(|file| std::cmp::Reverse(file.text.len()));
        while let Some(file) = by_size.pop() {
            let share = most / (by_size.len() + 1);
            if file.text.len() > share {
                let end = safe::boundary(&file.text, share);
                file.text = file.text[..file.text[..end].rfind('\n').unwrap_or(end)].to_owned();
                file.is_cut = true;
            }
            most -= file.text.len();
        }
        files
    }
}
