//! Languages as data: `languages.toml`, with what `config.toml` adds.

use std::collections::BTreeMap;
use std::sync::Arc;

use bytesize::ByteSize;
use serde::{Deserialize, Serialize};

use super::Libraries;
use super::doubt::{self, Doubt};
use super::syntax::Syntax;
use crate::text::files::split_extension;

/// A program and its arguments, with `{placeholders}`.
pub(crate) type Template = Vec<String>;

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub(crate) struct Language {
    #[serde(skip)]
    pub(crate) name: String,
    /// It is Java or Python, as our own table has it, so that one process can do the work of many.
    #[serde(skip)]
    pub(crate) can_share: bool,
    /// The course's, which its programs are built and run with.
    #[serde(skip)]
    pub(crate) libraries: Arc<Libraries>,
    pub(crate) extensions: Vec<String>,
    pub(crate) headers: Vec<String>,
    /// The names of files that its tools read, such as `go.mod`.
    pub(crate) project_files: Vec<String>,
    /// The grammar, which also says how the entry point is found.
    pub(crate) syntax: Option<Syntax>,
    /// Prints the real program or its home folder, then any other paths that it must read.
    pub(crate) locate: Template,
    pub(crate) build: Template,
    pub(crate) fallback_build: Template,
    /// Flags to add to `build` if it fails, one list for each further try.
    pub(crate) retry_flags: Vec<Template>,
    pub(crate) build_environment: BTreeMap<String, String>,
    pub(crate) mixes: Mixing,
    /// Whether a Makefile or a CMake file is tried when the build fails.
    pub(crate) makefiles: bool,
    /// Is given import statements as further arguments, and prints those that fail.
    pub(crate) check_imports: Template,
    /// Prints the version of the compiler.
    pub(crate) version: Template,
    /// Roughly how many milliseconds a build takes. The slowest are started first.
    pub(crate) build_cost: u32,
    pub(crate) run: Template,
    pub(crate) environment: BTreeMap<String, String>,
    /// Files of ours that are put among the build's products.
    pub(crate) support: BTreeMap<String, String>,
    pub(crate) readable: Vec<String>,
    pub(crate) memory_overhead: ByteSize,
    /// The threads that its runtime starts for itself, which are allowed on top of the limit.
    pub(crate) thread_overhead: u32,
    /// What a failed program prints when it ran out of memory.
    pub(crate) out_of_memory: Vec<String>,
    /// Patterns for what a failed build or run prints when it lacks a library.
    pub(crate) missing_library: Vec<String>,
    /// The same for a program that tried to open a window.
    pub(crate) opens_window: Vec<String>,
    /// What a source holds when it reads standard input.
    pub(crate) reads_input: Vec<String>,
    /// Whether every program gets a terminal, because on a pipe its output would wait in a buffer.
    pub(crate) terminal: bool,
    pub(crate) needs_terminal: Vec<String>,
    /// Source text that shows a program looking for files beside its own.
    pub(crate) finds_own_folder: Vec<String>,
    pub(crate) install: String,
    /// A program that is known to be right. If it fails too, the machine is at fault.
    pub(crate) sample: String,
    pub(crate) warm_build: Option<WarmUp>,
    pub(crate) warm_run: Option<WarmUp>,
}

/// Sources in another language that the same compiler takes.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Mixing {
    pub(crate) extensions: Vec<String>,
    /// The ways to hand it one such `{source}`, which are tried in order.
    pub(crate) ways: Vec<Template>,
}

/// Work done once, on the sample, that makes every build or run start faster.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct WarmUp {
    pub(crate) steps: Vec<Template>,
    pub(crate) makes: String,
    #[serde(default)]
    pub(crate) flags: Template,
}

impl Language {
    /// A command that `config.toml` gives, as a language without sources or a build.
    pub(crate) fn of_command(command: &[String], readable: &[String]) -> Self {
        let install = "install it, or correct the command in config.toml".to_owned();
        let run = command.to_vec();
        let readable = readable.to_vec();
        Self { name: "command".to_owned(), run, readable, install, ..Self::default() }
    }

    /// The programs that its commands start, other than what it builds.
    pub(crate) fn tools(&self) -> Vec<&str> {
        let programs = [&self.build, &self.fallback_build, &self.run]
            .into_iter()
            .filter_map(|command| command.first());
        let mut tools: Vec<&str> =
            programs.map(String::as_str).filter(|tool| !tool.starts_with('{')).collect();
        tools.dedup();
        tools
    }

    pub(crate) fn is_source(&self, extension: &str) -> bool {
        self.extensions
            .iter()
            .any(|known| known.trim_start_matches('.').eq_ignore_ascii_case(extension))
    }

    pub(crate) fn is_header(&self, extension: &str) -> bool {
        self.headers.iter().any(|known| known == extension)
    }

    pub(crate) fn is_mixed_in(&self, extension: &str) -> bool {
        self.mixes.extensions.iter().any(|known| known == extension)
    }

    /// Whether the file is one that its compiler takes.
    pub(crate) fn is_code(&self, name: &str) -> bool {
        let extension = split_extension(name).1;
        self.is_source(&extension) || self.is_header(&extension) || self.is_mixed_in(&extension)
    }

    /// Whether what a failed program printed shows that this machine could not run it.
    pub(crate) fn doubt_in(&self, errors: &str) -> Option<Doubt> {
        if let Some(found) = doubt::find(&self.opens_window, errors) {
            return Some(Doubt::window(found.lines));
        }
        let found = doubt::find(&self.missing_library, errors)?;
        Some(Doubt::missing_library(self.syntax, found.name, found.lines))
    }

    fn bad_pattern(&self) -> Option<String> {
        let mut patterns = self.missing_library.iter().chain(&self.opens_window);
        let bad = patterns.find(|pattern| doubt::compiled(pattern).is_err())?;
        Some(format!("`{bad}` is not a regular expression"))
    }
}

#[derive(Clone, Debug, Default)]
pub(crate) struct Languages(Vec<Arc<Language>>);

impl Languages {
    /// The built-in table, with each key of `changes` laid over it. The error is a language and its
    /// fault.
    pub(crate) fn with(changes: &BTreeMap<String, toml::Table>) -> Result<Self, (String, String)> {
        let invalid = |name: &str, cause: &str| (name.to_owned(), cause.to_owned());
        let mut tables: BTreeMap<String, toml::Table> =
            toml::from_str(include_str!("languages.toml"))
                .map_err(|error| invalid("*", error.message()))?;
        for (name, keys) in changes {
            let table = tables.entry(name.clone()).or_default();
            table.extend(keys.clone());
            drop_retired_keys(table);
        }
        let mut languages = Vec::new();
        for (name, table) in tables {
            let mut language: Language =
                table.try_into().map_err(|error| invalid(&name, error.message()))?;
            let is_changed = changes.contains_key(&name);
            if language.extensions.is_empty() || language.run.is_empty() {
                return Err(invalid(&name, "a language needs `extensions` and `run`"));
            } else if is_changed && let Some(cause) = language.bad_pattern() {
                return Err(invalid(&name, &cause));
            }
            language.can_share = ["java", "python"].contains(&name.as_str()) && !is_changed;
            language.name = name;
            languages.push(Arc::new(language));
        }
        Ok(Self(languages))
    }

    pub(crate) fn iter(&self) -> impl Iterator<Item = &Arc<Language>> {
        self.0.iter()
    }

    pub(crate) fn has_extension(&self, extension: &str) -> bool {
        self.iter().any(|language| language.is_source(extension) || language.is_header(extension))
    }

    /// Whether a submission without a program holds source in a language that is not in the table.
    pub(crate) fn doubt_about<'a>(
        &self,
        file_names: impl Iterator<Item = &'a str>,
    ) -> Option<Doubt> {
        file_names
            .filter(|name| !self.has_extension(&split_extension(name).1))
            .find_map(Doubt::unknown_language)
    }
}

/// A stored config may have these, which no longer have any effect.
fn drop_retired_keys(table: &mut toml::Table) {
    table.remove("needs_version");
    for stage in ["warm_build", "warm_run"] {
        if let Some(toml::Value::Table(warm_up)) = table.get_mut(stage) {
            warm_up.remove("always");
        }
    }
}

/// Fills in a template. A placeholder that is a whole argument may stand for several, or none.
pub(crate) fn expand(template: &[String], values: &[(&str, Vec<String>)]) -> Vec<String> {
    let values: Vec<_> =
        values.iter().map(|(name, value)| (format!("{{{name}}}"), value)).collect();
    let fill = |word: &String| match values.iter().find(|(placeholder, _)| placeholder == word) {
        Some((_, value)) => value.to_vec(),
        None => vec![
            values
                .iter()
                .fold(word.clone(), |word, (name, value)| word.replace(name, &value.join(" "))),
        ],
    };
    template.iter().flat_map(fill).collect()
}
