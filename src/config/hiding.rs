//! Which mazes are hidden, even from a command that was started without their course's config.

use std::path::Path;

use super::groups::is_in_a_hidden_folder;
use super::{Config, Groups};
use crate::text::{Fallible, Problem, listed};

impl Config {
    /// The other configs in the folders at and above a path. They may hide mazes, and decide
    /// nothing else.
    pub(crate) fn others_above(&self, path: &Path) -> Fallible<Vec<Self>> {
        let own = self.path.as_ref().and_then(|own| own.canonicalize().ok());
        let path = path.canonicalize().unwrap_or_default();
        let mut others = Vec::new();
        for file in path.ancestors().map(|folder| folder.join(Self::FILE)) {
            if !file.is_file() || file.canonicalize().ok() == own {
                continue;
            }
            // Other programs have a config.toml too.
            let text = std::fs::read(&file).unwrap_or_default();
            let text = crate::text::decode_lossy(&text);
            if text.contains("[[group]]") && text.contains("hidden") {
                others.push(Self::load(Some(&file))?);
            } else {
                others.extend(Self::load(Some(&file)).ok());
            }
        }
        Ok(others)
    }
}

impl Groups {
    /// Whether these groups hide the file, if it lies in their course's maze folder.
    pub(crate) fn hides_file(&self, path: &Path) -> Option<bool> {
        let name = self.configured_name(path)?;
        Some(self.marking(&[&name]).hidden)
    }

    /// For a maze of no course, whose folder may itself be the one that a command was given.
    pub(crate) fn is_named_as_hidden(path: &Path) -> bool {
        let here = std::env::current_dir().unwrap_or_default();
        let path = path.strip_prefix(&here).unwrap_or(path);
        let start = here.file_name().map(Path::new).unwrap_or(Path::new(""));
        is_in_a_hidden_folder(&&*start.join(path).to_string_lossy())
    }
}

/// A pattern that should hide mazes and matches none is a slip, which would give those mazes away.
pub(crate) fn check_hidden(unmatched: &[String]) -> Fallible<()> {
    if unmatched.is_empty() {
        return Ok(());
    }
    let patterns = listed(unmatched.iter().map(|pattern| format!("\"{pattern}\"")), 9);
    let cause = format!(
        "the hidden [[group]] {patterns} matches no maze, so nothing is written for students"
    );
    let remedy = "mend the pattern, which is relative to the maze folder, or remove the group";
    Err(Problem::new(cause, remedy))
}
