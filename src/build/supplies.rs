//! What a course gives to every submission, and what it asks of each.

use std::collections::{BTreeMap, HashSet};
use std::sync::Arc;

use globset::{GlobBuilder, GlobSet};

use super::Source;
use super::source::LARGEST_SOURCE;
use crate::intake::bundle::Content;
use crate::language::Libraries;
use crate::text::decode_lossy;
use crate::text::files::{base_name, split_extension};

#[derive(Debug, Default)]
pub(crate) struct Supplies {
    /// The provided files, which win over the student's.
    pub(super) files: BTreeMap<String, Content>,
    /// The provided files that the student is asked to fill in.
    pub(super) stubs: Vec<String>,
    /// The patterns of every part. A provided file that one names stands in for the student's.
    pub(super) of_all_parts: Vec<String>,
    /// The base name in lower case and the [`Source::likeness`] of both kinds.
    originals: HashSet<(String, String)>,
    /// Of the provided files, one after another.
    pub(super) text: String,
    pub(super) submit: Option<Submit>,
    /// The files that `submit` and `main` name outright, and that are not provided.
    pub(super) asked: Vec<String>,
    pub(super) main: Option<String>,
    pub(super) libraries: Arc<Libraries>,
}

/// The patterns of `submit`. Each fits in any folder and in any case.
#[derive(Debug)]
pub(crate) struct Submit {
    pub(super) patterns: Vec<String>,
    globs: GlobSet,
}

impl Submit {
    pub(crate) fn new(patterns: &[String]) -> Result<Self, globset::Error> {
        let plain = |pattern: &String| {
            pattern.replace('\\', "/").trim_start_matches("./").trim_matches('/').to_owned()
        };
        let patterns: Vec<String> = patterns.iter().map(plain).collect();
        let mut globs = GlobSet::builder();
        for pattern in &patterns {
            for glob in [format!("**/{pattern}"), format!("**/{pattern}/**")] {
                let mut glob = GlobBuilder::new(&glob);
                globs.add(glob.case_insensitive(true).literal_separator(true).build()?);
            }
        }
        Ok(Self { patterns, globs: globs.build()? })
    }

    pub(super) fn takes(&self, name: &str) -> bool {
        self.globs.is_match(name)
    }
}

impl Supplies {
    pub(crate) fn new(
        provided: BTreeMap<String, Vec<u8>>,
        submit: Option<Submit>,
        main: Option<String>,
        libraries: Libraries,
    ) -> Self {
        let patterns = submit.iter().flat_map(|submit| submit.patterns.clone());
        let asked = patterns.filter(|pattern| !pattern.contains(['*', '?', '[', '{'])).collect();
        let mut all = Self { asked, submit, main, libraries: libraries.into(), ..Self::default() };
        for (name, bytes) in provided {
            let text = decode_lossy(&bytes[..bytes.len().min(LARGEST_SOURCE as usize)]);
            all.originals.insert((base_name(&name).to_lowercase(), Source::likeness_of(&text)));
            if all.asked.iter().any(|asked| ends_in(&name, asked)) {
                all.stubs.push(name);
            } else {
                all.text += &format!("{text}\n");
                all.files.insert(name, Content::Bytes(bytes.into()));
            }
        }
        all.asked.extend(all.main.clone());
        all.asked.retain(|asked| !all.files.keys().any(|name| ends_in(name, asked)));
        all.asked.retain(|asked| !split_extension(asked).1.is_empty());
        all.asked.sort();
        all.asked.dedup();
        all
    }

    pub(crate) fn among_parts(self, of_all_parts: Vec<String>) -> Self {
        Self { of_all_parts, ..self }
    }

    pub(super) fn is_of_a_part(&self, name: &str) -> bool {
        self.of_all_parts.iter().any(|pattern| is_namesake(pattern, name))
    }

    /// Whether the file is a provided one, apart from white space.
    pub(crate) fn is_unchanged(&self, name: &str, content: &Content) -> bool {
        let bytes = content.read(LARGEST_SOURCE).unwrap_or_default();
        let likeness = Source::likeness_of(&decode_lossy(&bytes));
        self.originals.contains(&(base_name(name).to_lowercase(), likeness))
    }

    pub(super) fn is_asked(&self, name: &str) -> bool {
        self.asked.iter().any(|asked| is_namesake(asked, name))
    }

    pub(super) fn has_namesake(&self, name: &str) -> bool {
        self.files.keys().any(|provided| is_namesake(provided, name))
    }

    /// Whether the course gives or asks for a file of this name.
    pub(crate) fn knows(&self, name: &str) -> bool {
        self.is_asked(name) || self.has_namesake(name)
    }
}

/// Whether these are the last parts of the name.
pub(super) fn ends_in(name: &str, parts: &str) -> bool {
    format!("/{name}").ends_with(&format!("/{parts}"))
}

pub(super) fn is_namesake(one: &str, other: &str) -> bool {
    base_name(one).eq_ignore_ascii_case(base_name(other))
}

pub(super) fn words(text: &str) -> impl Iterator<Item = &str> {
    text.split(|c: char| !c.is_alphanumeric() && c != '_')
}
