//! A program's sources, as text that any compiler takes.

use super::notebook;
use crate::intake::{Bundle, Failure};
use crate::language::Language;
use crate::text;
use crate::text::digest;
use crate::text::files::{base_name, split_extension};

pub(super) const LARGEST_SOURCE: u64 = 4 << 20;
const ALL_SOURCES: usize = 32 << 20;

/// A source or header, in UTF-8 with plain line ends.
#[derive(Clone, Debug)]
pub(crate) struct Source {
    pub(crate) name: String,
    pub(crate) text: String,
}

impl Source {
    pub(crate) fn likeness(&self) -> String {
        Self::likeness_of(&self.text)
    }

    /// The same for texts that differ only in white space.
    pub(crate) fn likeness_of(text: &str) -> String {
        digest([text.split_whitespace().collect::<String>()])
    }
}

pub(super) fn is_makefile(name: &str) -> bool {
    ["makefile", "gnumakefile", "cmakelists.txt"].contains(&base_name(name).to_lowercase().as_str())
}

/// Takes the sources and headers out of the bundle. `main` is the entry that config names.
pub(super) fn read_sources(
    bundle: &mut Bundle,
    language: &Language,
    main: Option<&str>,
) -> Result<Vec<Source>, Failure> {
    if language.is_source(notebook::EXTENSION) {
        notebook::convert_all(bundle, main)?;
    }
    let (code, rest) =
        std::mem::take(&mut bundle.files).into_iter().partition(|(name, _)| language.is_code(name));
    bundle.files = rest;
    let mut sources = Vec::new();
    let mut total = 0;
    for (name, content) in code {
        let bytes = content.read(LARGEST_SOURCE + 1)?;
        total += bytes.len();
        if bytes.len() as u64 > LARGEST_SOURCE || total > ALL_SOURCES {
            let cause = "the sources are past the limit of 4 MiB for one and 32 MiB for all";
            return Err(Failure::Theirs(format!("{name}: {cause}")));
        }
        sources.push(decoded(&name, &bytes, bundle));
    }
    Ok(sources)
}

fn decoded(name: &str, bytes: &[u8], bundle: &mut Bundle) -> Source {
    let decoded = text::decode_lossy(bytes);
    if bytes.starts_with(b"\xEF\xBB\xBF") {
        bundle.note(format!("{name}: removed the byte-order mark"));
    } else if decoded.as_bytes() != bytes {
        bundle.note(format!("{name}: converted it to UTF-8 from Windows-1252 or UTF-16"));
    }
    let (stem, extension) = split_extension(name);
    Source {
        text: text::unix_line_ends(&decoded).into_owned(),
        name: format!("{stem}.{extension}"),
    }
}
