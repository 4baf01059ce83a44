//! One go at compiling some of a program's files.

use std::collections::BTreeSet;
use std::io;
use std::path::Path;

use super::entry::BuildPlan;
use super::runtime::Said;
use super::{BINARY, Host, LanguageRuntime, PRODUCTS, Program, Source, Stage, diagnostics, place};
use crate::intake::Failure;
use crate::language::expand;
use crate::language::syntax::Syntax;
use crate::sandbox::Ending;
use crate::text::files::{folder_name, split_extension};

/// A program, and the folder and tools to build it with.
#[derive(Clone, Copy)]
pub(super) struct Workshop<'a> {
    pub(super) host: &'a Host<'a>,
    pub(super) runtime: &'a LanguageRuntime,
    pub(super) program: &'a Program,
    pub(super) folder: &'a Path,
}

impl Workshop<'_> {
    /// Writes the program's data, and then these sources.
    pub(super) fn lay_out(&self, files: &[Source]) -> Result<(), Failure> {
        for (name, content) in &self.program.data {
            place(self.folder, name, &mut content.open()?)?;
        }
        for file in files {
            place(self.folder, &file.name, &mut file.text.as_bytes())?;
        }
        Ok(())
    }

    pub(super) fn run(&self, command: Vec<String>) -> io::Result<Said> {
        self.runtime.run_tool(self.host, command, self.folder)
    }

    /// Compiles the named files. Sources in another language join them only if something is missing
    /// without them, because they may as well be an earlier version.
    pub(super) fn attempt(&self, names: &[String], plan: &BuildPlan) -> io::Result<Said> {
        let sources: Vec<String> = names.iter().map(|name| argument(name)).collect();
        let alone = self.build(&sources, plan)?;
        if alone.is_success()
            || plan.mixed.is_empty()
            || !alone.output.contains("undefined reference")
        {
            return Ok(alone);
        }
        let mut first = None;
        for way in &self.program.language.mixes.ways {
            let mixed =
                plan.mixed.iter().flat_map(|name| expand(way, &[("source", vec![argument(name)])]));
            let said = self.build(&Vec::from_iter(sources.iter().cloned().chain(mixed)), plan)?;
            if is_final(&said) {
                return Ok(said);
            }
            first.get_or_insert(said);
        }
        Ok(first.unwrap_or(alone))
    }

    /// The language's build command, then its fallbacks. If all fail, the first with the fewest
    /// errors speaks.
    fn build(&self, sources: &[String], plan: &BuildPlan) -> io::Result<Said> {
        let language = &self.program.language;
        let mut best = self.invoke(&language.build, sources, plan)?;
        let retries =
            language.retry_flags.iter().map(|flags| [&language.build[..], flags].concat());
        for command in
            retries.chain([language.fallback_build.clone()]).filter(|command| !command.is_empty())
        {
            if is_final(&best) {
                break;
            }
            let next = self.invoke(&command, sources, plan)?;
            if is_final(&next)
                || !(1..=diagnostics::count(&next.output))
                    .contains(&diagnostics::count(&best.output))
            {
                best = next;
            }
        }
        Ok(best)
    }

    fn invoke(
        &self,
        template: &[String],
        sources: &[String],
        plan: &BuildPlan,
    ) -> io::Result<Said> {
        let libraries = &self.runtime.libraries;
        let mut class_path = Vec::from_iter(libraries.class_path.iter().cloned());
        class_path.extend(self.program.libraries().into_iter().chain([PRODUCTS.to_owned()]));
        let mut inputs = sources.to_vec();
        if matches!(self.program.language.syntax, Some(Syntax::C | Syntax::Cpp)) {
            inputs.extend(libraries.linker_arguments());
        }
        let mut values = self.host.sizes();
        values.extend([
            ("sources", inputs),
            ("main", sources.iter().take(1).cloned().collect()),
            ("includes", self.includes(plan)),
            ("libraries", vec![class_path.join(":")]),
            ("products", vec![PRODUCTS.to_owned()]),
            ("binary", vec![BINARY.to_owned()]),
            ("folder", vec![".".to_owned()]),
            ("warm", self.runtime.warm_flags(Stage::Build)),
        ]);
        self.run(expand(template, &values))
    }

    /// Last in the search, so that a student's `time.h` cannot hide the system's.
    fn includes(&self, plan: &BuildPlan) -> Vec<String> {
        let headers = plan
            .files
            .iter()
            .filter(|file| self.program.language.is_header(&split_extension(&file.name).1));
        let folders: BTreeSet<&str> = headers.map(|file| folder_name(&file.name)).collect();
        folders
            .into_iter()
            .flat_map(|folder| ["-idirafter".to_owned(), format!("./{folder}")])
            .collect()
    }
}

/// A compiler that ran into a limit would only do so again.
pub(super) fn is_final(said: &Said) -> bool {
    matches!(said.ending, Ending::Exited(0) | Ending::Exceeded(_))
}

/// A name that opens with - or @ would be read as an option.
fn argument(name: &str) -> String {
    if name.starts_with(char::is_alphanumeric) { name.to_owned() } else { format!("./{name}") }
}
