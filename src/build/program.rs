//! A submission's program: its language, and its files made fit to build.

use std::borrow::Cow;
use std::collections::BTreeMap;
use std::path::Path;
use std::sync::Arc;

use super::choice::{languages_of, languages_once_laid};
use super::overlay::{self, Gaps};
use super::source::{LARGEST_SOURCE, is_makefile, read_sources};
use super::{BuildReport, Source, Supplies, entry, notebook, toolchain};
use crate::intake::bundle::Content;
use crate::intake::{Bundle, Failure};
use crate::language::syntax::Syntax;
use crate::language::{Language, Languages, java};
use crate::text::files::{base_name, is_readme, split_extension};
use crate::text::{digest, listed};

/// What `config.toml` settles for one entrant.
#[derive(Clone, Debug, Default)]
pub(crate) struct Overrides {
    pub(crate) language: Option<String>,
    pub(crate) main: Option<String>,
    pub(crate) command: Option<Vec<String>>,
    pub(crate) supplies: Arc<Supplies>,
}

#[derive(Clone, Default)]
pub(crate) struct Program {
    pub(crate) language: Arc<Language>,
    /// The student's and the provided ones.
    pub(crate) sources: Vec<Source>,
    pub(crate) supplies: Arc<Supplies>,
    pub(super) gaps: Gaps,
    /// The other files that it needs: those that a source names, and libraries.
    pub(crate) data: BTreeMap<String, Content>,
    pub(crate) main: Option<String>,
    /// Replaces the language's `run`.
    pub(crate) command: Option<Vec<String>>,
    pub(crate) repairs: Vec<String>,
    /// Covers all that the build depends on but the toolchain.
    pub(crate) digest: String,
    /// What else the submission may be: a program in another language, or a notebook.
    others: Vec<Self>,
}

impl Program {
    /// `None` if the bundle holds no sources.
    pub(crate) fn find(
        bundle: &Bundle,
        languages: &Languages,
        overrides: &Overrides,
    ) -> Result<Option<Self>, Failure> {
        let present = languages_of(bundle, languages, overrides)?;
        let is_code = |name: &String| languages.has_extension(&split_extension(name).1);
        // Beside provided sources, a header is enough.
        let has_a_part =
            overrides.supplies.files.keys().any(is_code) && bundle.files.keys().any(is_code);
        if present.is_empty() && overrides.command.is_none() && !has_a_part {
            return without_txt_endings(bundle, languages)
                .map_or(Ok(None), |bundle| Self::find(&bundle, languages, overrides));
        }
        let (bundle, gaps) = overlay::lay(bundle, &overrides.supplies, languages);
        let present = languages_once_laid(present, &bundle, languages, overrides)?;
        let mut program = Self::read(&bundle, present.first().cloned(), overrides)?;
        program.gaps = gaps;
        if !program.is_settled() && !overrides.supplies.files.is_empty() {
            program.main = entry::provided_driver(&program);
        }
        if present.len() > 1 && overrides.command.is_none() {
            let others = listed(present[1..].iter().map(|language| &language.name), 5);
            program.repairs.push(format!(
                "took it for a program in {}, though it has files in {others} too",
                program.language.name
            ));
        }
        if !program.is_settled() {
            program.others = program.others_in(&bundle, &present);
        }
        let others: Vec<String> = program.others.iter().map(|other| other.digest.clone()).collect();
        Ok(Some(program.with_tools_of(languages).with_digest(others)?))
    }

    /// The programs in the `present` languages but the first, and the notebooks beside a script.
    fn others_in(&self, bundle: &Bundle, present: &[Arc<Language>]) -> Vec<Self> {
        let read = |language: &Arc<Language>, main: Option<String>| {
            let supplies = Arc::clone(&self.supplies);
            let overrides = Overrides { main, supplies, ..Overrides::default() };
            Self::read(bundle, Some(Arc::clone(language)), &overrides).ok()?.with_digest([]).ok()
        };
        let mut others = Vec::new();
        let has_notebook = self.sources.iter().any(|one| one.text.starts_with(notebook::CELL_MARK));
        if self.language.is_source(notebook::EXTENSION) && !has_notebook {
            let names = bundle.files.keys().filter(|name| name.ends_with(notebook::EXTENSION));
            others
                .extend(names.take(5).filter_map(|name| read(&self.language, Some(name.clone()))));
        }
        others.extend(present.iter().skip(1).filter_map(|language| read(language, None)));
        others
    }

    fn read(
        bundle: &Bundle,
        found: Option<Arc<Language>>,
        overrides: &Overrides,
    ) -> Result<Self, Failure> {
        let is_python =
            found.as_ref().is_some_and(|language| language.syntax == Some(Syntax::Python));
        let supplies = Arc::clone(&overrides.supplies);
        let mut bundle = bundle.without_enclosing_folders(|folder| {
            supplies.files.is_empty() && !(is_python && is_python_package(bundle, folder))
        });
        let command = overrides.command.as_ref().map(|command| pointing_into(&bundle, command));
        let sources = match &found {
            Some(language) => read_sources(&mut bundle, language, overrides.main.as_deref())?,
            None => Vec::new(),
        };
        let mut language = language_for(found, command.as_deref());
        Arc::make_mut(&mut language).libraries = Arc::clone(&supplies.libraries);
        let main = overrides.main.clone();
        Ok(Self { language, sources, supplies, main, command, ..Self::default() }.with_data(bundle))
    }

    /// Keeps those of the bundle's other files that it needs.
    fn with_data(mut self, mut bundle: Bundle) -> Self {
        let language = &self.language;
        let has_makefile = language.makefiles && bundle.files.keys().any(|name| is_makefile(name));
        let mut unused = Vec::new();
        for (name, content) in std::mem::take(&mut bundle.files) {
            let is_kept = self.command.is_some() || self.is_provided(&name);
            if is_kept || is_needed(&name, &content, &self.sources, language, has_makefile) {
                self.data.insert(name, content);
            } else {
                unused.push(name);
            }
        }
        bundle.note_unused(&unused, "not needed to build or run the program");
        Self { repairs: bundle.repairs, ..self }
    }

    pub(super) fn is_provided(&self, name: &str) -> bool {
        self.supplies.files.contains_key(name)
    }

    pub(crate) fn own_sources(&self) -> impl Iterator<Item = &Source> {
        self.sources.iter().filter(|source| !self.is_provided(&source.name))
    }

    /// Whether it starts where the assignment says.
    pub(super) fn has_asked_main(&self) -> bool {
        self.main.is_some() && self.main == self.supplies.main
    }

    /// The `main`, and the sources in its language, that the assignment asks for in vain.
    pub(super) fn missing(&self) -> Vec<String> {
        let is_code =
            |name: &&String| self.language.is_code(name) || self.main.as_ref() == Some(*name);
        self.gaps.missing.iter().filter(is_code).cloned().collect()
    }

    /// The provided files alone are nobody's work, even if they would build.
    pub(super) fn why_nothing_is_built(&self) -> Option<String> {
        let missing = self.missing();
        let has_main = self.main.as_ref().is_none_or(|main| !missing.contains(main));
        if self.command.is_some() || has_main && self.own_sources().next().is_some() {
            return None;
        }
        match &self.supplies.submit {
            _ if !missing.is_empty() => Some(self.gaps.tell_of(&missing)),
            Some(submit) => Some(self.gaps.tell_of(&submit.patterns)),
            None if self.sources.is_empty() => None,
            None => Some(format!("it has no {} source but the provided ones", self.language.name)),
        }
    }

    /// Whether where it starts is no choice of ours.
    pub(super) fn is_settled(&self) -> bool {
        self.main.is_some() || self.command.is_some()
    }

    pub(super) fn is_blank(&self) -> bool {
        self.own_sources().all(|source| source.text.trim().is_empty())
            && self.why_nothing_is_built().is_none()
    }

    /// The entry points of what else the submission may be.
    pub(super) fn entries_elsewhere(&self) -> Vec<String> {
        self.others.iter().flat_map(Self::entries).collect()
    }

    fn entries(&self) -> Vec<String> {
        self.main.clone().map_or_else(|| entry::entries(self), |main| vec![main])
    }

    /// The same submission, to be started from one of its build's `other_entries`.
    pub(crate) fn with_main(&self, entry: &str) -> Self {
        let owner = self.others.iter().find(|other| other.entries().iter().any(|own| own == entry));
        Self {
            main: Some(entry.to_owned()),
            digest: digest([self.digest.as_str(), entry]),
            others: Vec::new(),
            ..owner.unwrap_or(self).clone()
        }
    }

    /// What was really built, which may be in another language than our first choice.
    pub(crate) fn as_built(&self, report: &BuildReport) -> Cow<'_, Self> {
        match &report.taken_instead {
            Some(entry) => Cow::Owned(self.with_main(entry)),
            None => Cow::Borrowed(self),
        }
    }

    /// A command of the instructor's. It may read the files that it names, relative to `base`.
    pub(crate) fn external(
        command: &[String],
        readable: &[String],
        base: &Path,
        languages: &Languages,
    ) -> Result<Self, Failure> {
        let absolute =
            |word: &str| std::path::absolute(base.join(word)).ok().filter(|path| path.exists());
        let mut command = command.to_vec();
        let mut paths = Vec::new();
        for (index, word) in command.iter_mut().enumerate() {
            if let Some(file) =
                absolute(word).filter(|path| path.is_file() && (index > 0 || word.contains('/')))
            {
                *word = file.display().to_string();
                paths.push(word.clone());
            }
        }
        paths
            .extend(readable.iter().filter_map(|word| Some(absolute(word)?.display().to_string())));
        let below = |path| {
            walkdir::WalkDir::new(path).sort_by_file_name().into_iter().flatten().take(10_000)
        };
        let identities =
            paths.iter().flat_map(below).map(|entry| toolchain::identity(entry.path()));
        let language = Arc::new(Language::of_command(&command, &paths));
        Self { language, ..Self::default() }.with_tools_of(languages).with_digest(identities)
    }

    /// Lends a command the `locate` and `readable` of the language whose tool it starts.
    fn with_tools_of(mut self, languages: &Languages) -> Self {
        let tool = self.language.run.first().cloned().unwrap_or_default();
        let known = languages.iter().find(|known| known.tools().contains(&tool.as_str()));
        if let Some(known) = known
            && self.language.extensions.is_empty()
        {
            let language = Arc::make_mut(&mut self.language);
            language.locate.clone_from(&known.locate);
            language.readable.extend(known.readable.iter().cloned());
        }
        self
    }

    pub(crate) fn sample(language: &Arc<Language>) -> Self {
        let extension =
            language.extensions.first().map_or("", |extension| extension.trim_start_matches('.'));
        let sources =
            vec![Source { name: format!("Main.{extension}"), text: language.sample.clone() }];
        Self { language: Arc::clone(language), sources, ..Self::default() }
    }

    /// Ours, which runs a Java program on many mazes.
    pub(crate) fn harness(language: &Arc<Language>) -> Self {
        let sources = java::HARNESS
            .map(|(name, text)| Source { name: name.to_owned(), text: text.to_owned() })
            .into();
        Self {
            language: Arc::clone(language),
            sources,
            main: Some(java::HARNESS_MAIN.to_owned()),
            ..Self::default()
        }
    }

    /// A student's jar can point the compiler and the JVM to other files.
    pub(crate) fn can_share(&self) -> bool {
        self.language.can_share && self.command.is_none() && self.libraries().is_empty()
    }

    /// The student's source that `submit` left out and that has this name, or this module's.
    pub(crate) fn left_out(&self, name: &str) -> Option<&str> {
        let mut files = self.gaps.others.iter().map(|file| base_name(file));
        files.find(|file| *file == base_name(name) || split_extension(file).0 == name)
    }

    pub(super) fn libraries(&self) -> Vec<String> {
        self.data.keys().filter(|name| split_extension(name).1 == "jar").cloned().collect()
    }

    fn with_digest(mut self, more: impl IntoIterator<Item = String>) -> Result<Self, Failure> {
        let mut parts = vec![format!("{:?} {:?} {:?}", self.language, self.main, self.command)];
        let Supplies { files, asked, main, of_all_parts, .. } = &*self.supplies;
        parts.push(format!(
            "{:?} {asked:?} {main:?} {of_all_parts:?} {:?}",
            files.keys(),
            self.gaps
        ));
        parts.extend(
            self.sources.iter().map(|source| digest([&source.name, &source.text])).chain(more),
        );
        for (name, content) in &self.data {
            parts.push(format!(
                "{name} {}",
                blake3::Hasher::new().update_reader(content.open()?)?.finalize()
            ));
        }
        self.digest = digest(parts);
        Ok(self)
    }

    /// The same for two programs that differ only in file names and white space.
    pub(crate) fn likeness(&self) -> Option<String> {
        let mut texts: Vec<String> = self.own_sources().map(Source::likeness).collect();
        texts.sort();
        (!texts.is_empty()).then(|| digest(texts))
    }

    /// Unlike `digest`, it stays the same from one release to the next.
    pub(crate) fn sources_digest(&self) -> String {
        digest(self.sources.iter().flat_map(|source| [&source.name, &source.text]))
    }

    pub(crate) fn size(&self) -> usize {
        self.sources.iter().map(|source| source.text.len()).sum()
    }
}

/// Maven and Gradle put what lies in `src/main/resources` on the class path, under this name.
pub(super) fn resource_name<'a>(language: &Language, name: &'a str) -> Option<&'a str> {
    let (above, resource) = name.split_once("resources/")?;
    let is_of_the_program = above.is_empty() || above.ends_with("main/");
    (is_of_the_program && language.syntax == Some(Syntax::Java)).then_some(resource)
}

/// Whether the sources need `folder` to keep its name, because they import from it.
fn is_python_package(bundle: &Bundle, folder: &str) -> bool {
    let mut signs = vec!["from .".to_owned()];
    // If a module has the folder's name too, these imports mean the module.
    if !bundle.files.keys().any(|name| name.ends_with(&format!("/{folder}.py"))) {
        signs.extend([
            format!("from {folder}."),
            format!("import {folder}."),
            format!("from {folder} import"),
        ]);
    }
    let imports =
        |text: &str| text.lines().any(|line| signs.iter().any(|sign| line.starts_with(sign)));
    let mut inside = bundle
        .files
        .iter()
        .filter(|(name, _)| name.ends_with(".py") && name.rsplit('/').nth(1) == Some(folder));
    inside.any(|(_, content)| {
        content.read(1 << 16).is_ok_and(|bytes| imports(&String::from_utf8_lossy(&bytes)))
    })
}

/// Notepad saves `Main.java` as `Main.java.txt`. `None` if no file is named so.
fn without_txt_endings(bundle: &Bundle, languages: &Languages) -> Option<Bundle> {
    let is_source = |name: &&String| {
        let (stem, ending) = split_extension(name);
        ending == "txt"
            && languages.has_extension(&split_extension(stem).1)
            && !bundle.files.contains_key(stem)
    };
    let mut renamed = None;
    for name in bundle.files.keys().filter(is_source) {
        let renamed = renamed.get_or_insert_with(|| bundle.clone());
        let stem = split_extension(name).0;
        let content = renamed.files.remove(name)?;
        renamed.files.insert(stem.to_owned(), content);
        renamed.note(format!("renamed {name} to {stem}"));
    }
    renamed
}

/// A command that starts the language's own tool, or what it builds, keeps the build.
fn language_for(found: Option<Arc<Language>>, command: Option<&[String]>) -> Arc<Language> {
    let Some(command) = command else { return found.unwrap_or_default() };
    let tool = command.first().map_or("", String::as_str);
    let is_its_own =
        |language: &Arc<Language>| tool == "{binary}" || language.tools().contains(&tool);
    found.filter(is_its_own).unwrap_or_else(|| Arc::new(Language::of_command(command, &[])))
}

/// A Makefile may need any file, except a program that was built earlier.
fn is_needed(
    name: &str,
    content: &Content,
    sources: &[Source],
    language: &Language,
    has_makefile: bool,
) -> bool {
    let is_for_make = || has_makefile && !content.read(64).is_ok_and(|head| infer::is_app(&head));
    let is_used = || {
        language.project_files.iter().any(|file| file == base_name(name))
            || is_named_in(sources, name)
            || is_for_make()
    };
    split_extension(name).1 == "jar"
        || resource_name(language, name).is_some()
        || !is_readme(name) && content.size() <= LARGEST_SOURCE && is_used()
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
    let point =
        |word: &String| named(word).map_or(word.clone(), |name| format!("{{folder}}/{name}"));
    command.iter().map(point).collect()
}
