//! A submission's program: its language, and its files made fit to build.

use std::collections::BTreeMap;
use std::path::Path;
use std::sync::Arc;

use super::toolchain;
use crate::intake::bundle::Content;
use crate::intake::{Bundle, Failure};
use crate::language::syntax::Syntax;
use crate::language::{Language, Languages};
use crate::text;
use crate::text::files::{base_name, is_readme, split_extension};
use crate::text::{digest, listed};

pub(crate) const LARGEST_SOURCE: u64 = 4 << 20;
const ALL_SOURCES: usize = 32 << 20;

/// What `config.toml` settles for one entrant.
#[derive(Clone, Debug, Default)]
pub(crate) struct Overrides {
    pub(crate) language: Option<String>,
    pub(crate) main: Option<String>,
    pub(crate) command: Option<Vec<String>>,
}

/// A source or header, in UTF-8 with plain line ends.
#[derive(Clone, Debug)]
pub(crate) struct Source {
    pub(crate) name: String,
    pub(crate) text: String,
}

#[derive(Default)]
pub(crate) struct Program {
    pub(crate) language: Arc<Language>,
    pub(crate) sources: Vec<Source>,
    /// The other files that it needs: those that a source names, and libraries.
    pub(crate) data: BTreeMap<String, Content>,
    pub(crate) main: Option<String>,
    /// Replaces the language's `run`.
    pub(crate) command: Option<Vec<String>>,
    pub(crate) repairs: Vec<String>,
    /// Covers all that the build depends on but the toolchain.
    pub(crate) digest: String,
}

impl Program {
    /// `None` if the bundle holds no sources.
    pub(crate) fn find(bundle: &Bundle, languages: &Languages, overrides: &Overrides) -> Result<Option<Self>, Failure> {
        let found = language_of(bundle, languages, overrides)?;
        if found.is_none() && overrides.command.is_none() {
            return without_txt_endings(bundle, languages)
                .map_or(Ok(None), |bundle| Self::find(&bundle, languages, overrides));
        }
        let is_python = found.as_ref().is_some_and(|language| language.syntax == Some(Syntax::Python));
        let mut bundle = bundle.without_enclosing_folders(|folder| !(is_python && is_python_package(bundle, folder)));
        let command = overrides.command.as_ref().map(|command| pointing_into(&bundle, command));
        let sources = match &found {
            Some(language) => read_sources(&mut bundle, language)?,
            None => Vec::new(),
        };
        let language = language_for(found, command.as_deref());
        bundle.files.retain(|name, content| command.is_some() || is_needed(name, content, &sources));
        let (Bundle { files: data, repairs, .. }, main) = (bundle, overrides.main.clone());
        let program = Self { language, sources, data, main, command, repairs, digest: String::new() };
        Ok(Some(program.with_tools_of(languages).with_digest([])?))
    }

    /// A command of the instructor's. It may read the files that it names, relative to `base`.
    pub(crate) fn external(
        command: &[String],
        readable: &[String],
        base: &Path,
        languages: &Languages,
    ) -> Result<Self, Failure> {
        let absolute = |word: &str| std::path::absolute(base.join(word)).ok().filter(|path| path.exists());
        let (mut command, mut paths) = (command.to_vec(), Vec::new());
        for (index, word) in command.iter_mut().enumerate() {
            if let Some(file) = absolute(word).filter(|path| path.is_file() && (index > 0 || word.contains('/'))) {
                *word = file.display().to_string();
                paths.push(word.clone());
            }
        }
        paths.extend(readable.iter().filter_map(|word| Some(absolute(word)?.display().to_string())));
        let below = |path| walkdir::WalkDir::new(path).sort_by_file_name().into_iter().flatten().take(10_000);
        let identities = paths.iter().flat_map(below).map(|entry| toolchain::identity(entry.path()));
        let language = Arc::new(Language::of_command(&command, &paths));
        Self { language, ..Self::default() }.with_tools_of(languages).with_digest(identities)
    }

    /// Lends a command the `locate` and `readable` of the language whose tool it starts.
    fn with_tools_of(mut self, languages: &Languages) -> Self {
        let tool = self.language.run.first().cloned().unwrap_or_default();
        let known = languages.iter().find(|known| known.tools().contains(&tool.as_str()));
        if let Some(known) = known.filter(|_| self.language.extensions.is_empty()) {
            let language = Arc::make_mut(&mut self.language);
            language.locate.clone_from(&known.locate);
            language.readable.extend(known.readable.iter().cloned());
        }
        self
    }

    pub(crate) fn sample(language: &Arc<Language>) -> Self {
        let extension = language.extensions.first().map_or("", |extension| extension.trim_start_matches('.'));
        let sources = vec![Source { name: format!("Main.{extension}"), text: language.sample.clone() }];
        Self { language: Arc::clone(language), sources, ..Self::default() }
    }

    fn with_digest(mut self, more: impl IntoIterator<Item = String>) -> Result<Self, Failure> {
        let mut parts = vec![format!("{:?} {:?} {:?}", self.language, self.main, self.command)];
        parts.extend(self.sources.iter().map(|source| digest([&source.name, &source.text])).chain(more));
        for (name, content) in &self.data {
            parts.push(format!("{name} {}", blake3::Hasher::new().update_reader(content.open()?)?.finalize()));
        }
        self.digest = digest(parts);
        Ok(self)
    }

    /// The same for two programs that differ only in file names and white space.
    pub(crate) fn likeness(&self) -> Option<String> {
        let mut texts: Vec<String> = self.sources.iter().map(Source::likeness).collect();
        texts.sort();
        (!texts.is_empty()).then(|| digest(texts))
    }

    pub(crate) fn size(&self) -> usize {
        self.sources.iter().map(|source| source.text.len()).sum()
    }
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

/// Whether the sources need `folder` to keep its name, because they import from it.
fn is_python_package(bundle: &Bundle, folder: &str) -> bool {
    let mut signs = vec!["from .".to_owned()];
    // If a module has the folder's name too, these imports mean the module.
    if !bundle.files.keys().any(|name| name.ends_with(&format!("/{folder}.py"))) {
        signs.extend([format!("from {folder}."), format!("import {folder}."), format!("from {folder} import")]);
    }
    let imports = |text: &str| text.lines().any(|line| signs.iter().any(|sign| line.starts_with(sign)));
    let mut inside =
        bundle.files.iter().filter(|(name, _)| name.ends_with(".py") && name.rsplit('/').nth(1) == Some(folder));
    inside.any(|(_, content)| content.read(1 << 16).is_ok_and(|bytes| imports(&String::from_utf8_lossy(&bytes))))
}

/// Notepad saves `Main.java` as `Main.java.txt`. `None` if no file is named so.
fn without_txt_endings(bundle: &Bundle, languages: &Languages) -> Option<Bundle> {
    let is_source = |name: &&String| {
        let (stem, ending) = split_extension(name);
        ending == "txt" && languages.has_extension(&split_extension(stem).1) && !bundle.files.contains_key(stem)
    };
    let mut renamed = None;
    for name in bundle.files.keys().filter(is_source) {
        let (renamed, stem) = (renamed.get_or_insert_with(|| bundle.clone()), split_extension(name).0);
        let content = renamed.files.remove(name)?;
        renamed.files.insert(stem.to_owned(), content);
        renamed.note(format!("renamed {name} to {stem}"));
    }
    renamed
}

fn language_named(wanted: &str, languages: &Languages) -> Result<Arc<Language>, Failure> {
    languages.iter().find(|language| language.name == wanted).cloned().ok_or_else(|| {
        let known = listed(languages.iter().map(|language| &language.name), 20);
        Failure::Ours(format!("config.toml names the language `{wanted}`; there are {known}"))
    })
}

/// The language with the most source, unless config names one or its main file.
fn language_of(
    bundle: &Bundle,
    languages: &Languages,
    overrides: &Overrides,
) -> Result<Option<Arc<Language>>, Failure> {
    if let Some(wanted) = &overrides.language {
        return language_named(wanted, languages).map(Some);
    }
    let weight = |language: &&Arc<Language>| {
        let sources = bundle.files.iter().filter(|(name, _)| language.is_source(&split_extension(name).1));
        let bytes: u64 = sources.map(|(_, content)| content.size() + 1).sum();
        let has_main = overrides.main.as_ref().is_some_and(|main| language.is_source(&split_extension(main).1));
        (bytes > 0 && has_main, bytes)
    };
    Ok(languages.iter().max_by_key(weight).filter(|language| weight(language).1 > 0).cloned())
}

/// A command that starts the language's own tool, or what it builds, keeps the build.
fn language_for(found: Option<Arc<Language>>, command: Option<&[String]>) -> Arc<Language> {
    let Some(command) = command else { return found.unwrap_or_default() };
    let tool = command.first().map_or("", String::as_str);
    let is_its_own = |language: &Arc<Language>| tool == "{binary}" || language.tools().contains(&tool);
    found.filter(is_its_own).unwrap_or_else(|| Arc::new(Language::of_command(command, &[])))
}

/// Takes the sources and headers out of the bundle.
fn read_sources(bundle: &mut Bundle, language: &Language) -> Result<Vec<Source>, Failure> {
    let is_code = |extension: &str| language.is_source(extension) || language.is_header(extension);
    let (code, rest) =
        std::mem::take(&mut bundle.files).into_iter().partition(|(name, _)| is_code(&split_extension(name).1));
    bundle.files = rest;
    let (mut sources, mut total) = (Vec::new(), 0);
    for (name, content) in code {
        let bytes = content.read(LARGEST_SOURCE + 1)?;
        total += bytes.len();
        if bytes.len() as u64 > LARGEST_SOURCE || total > ALL_SOURCES {
            let cause = "the sources are past the limit of 4 MiB for one and 32 MiB for all";
            return Err(Failure::Theirs(format!("{name}: {cause}")));
        }
        let decoded = text::decode_lossy(&bytes);
        if bytes.starts_with(b"\xEF\xBB\xBF") {
            bundle.note(format!("{name}: removed the byte-order mark"));
        } else if decoded.as_bytes() != bytes {
            bundle.note(format!("{name}: converted it to UTF-8 from Windows-1252 or UTF-16"));
        }
        let (stem, extension) = split_extension(&name);
        sources.push(Source { text: text::unix_line_ends(&decoded).into_owned(), name: format!("{stem}.{extension}") });
    }
    Ok(sources)
}

fn is_needed(name: &str, content: &Content, sources: &[Source]) -> bool {
    split_extension(name).1 == "jar"
        || !is_readme(name) && is_named_in(sources, name) && content.size() <= LARGEST_SOURCE
}

/// Whether a string in some source ends with the file's name.
pub(crate) fn is_named_in(sources: &[Source], name: &str) -> bool {
    let endings = ['"', '\''].map(|quote| format!("{}{quote}", base_name(name)));
    sources.iter().any(|source| endings.iter().any(|ending| source.text.contains(ending)))
}

/// Makes each word that names one of the entrant's files point to where that file will be.
fn pointing_into(bundle: &Bundle, command: &[String]) -> Vec<String> {
    let named = |word: &str| {
        bundle.files.keys().find(|name| {
            word == *name
                || word.ends_with(&format!("/{name}")) && !word.starts_with(['/', '{'])
                || name.ends_with(&format!("/{word}"))
        })
    };
    let point = |word: &String| named(word).map_or(word.clone(), |name| format!("{{folder}}/{name}"));
    command.iter().map(point).collect()
}
