//! Builds a program in a folder of its own.

use std::fs;
use std::path::PathBuf;
use std::sync::Arc;

use super::attempt::Workshop;
use super::entry::{BuildPlan, MainClasses};
use super::imports::Dropped;
use super::make::{self, Made};
use super::program::resource_name;
use super::runtime::{BUILD_LIMITS, Said, TEMPORARY};
use super::{BINARY, Build, BuildReport, Host, LanguageRuntime, PRODUCTS, Program, Stage};
use super::{blame, describe_ending, diagnostics, entry, imports, place, plain, proof};
use crate::intake::Failure;
use crate::language::Doubt;
use crate::language::syntax::Syntax;
use crate::sandbox::{Ending, make_executable};
use crate::text::{listed, safe};

/// A program that does not compile is a build with a `failure`. An error is ours.
pub(crate) fn compile(
    host: &Host<'_>,
    runtime: Arc<LanguageRuntime>,
    program: &Program,
) -> Result<Build, Failure> {
    runtime.warm_up(host, Stage::Build);
    compile_with(host, runtime, program, None)
}

/// With `compiled`, the compiler has already done its work on the program's plan.
pub(super) fn compile_with(
    host: &Host<'_>,
    runtime: Arc<LanguageRuntime>,
    program: &Program,
    compiled: Option<Compiled>,
) -> Result<Build, Failure> {
    let folder = host.scratch.child()?;
    let workshop = Workshop { host, runtime: &runtime, program, folder: folder.path() };
    let mut compiler = Compiler { workshop, report: BuildReport::default(), is_proven: false };
    match compiler.run(compiled) {
        Ok(()) => {}
        Err(Failure::Theirs(cause)) => compiler.fail(cause),
        Err(ours) => return Err(ours),
    }
    compiler.note_gaps();
    let mut report = compiler.report;
    report.output = safe::clipped(&report.output, 8000);
    let _ = fs::remove_dir_all(folder.path().join(TEMPORARY));
    Ok(Build::new(program, runtime, folder, report))
}

/// The work of a compiler that succeeded in another folder.
pub(super) struct Compiled {
    pub(super) plan: BuildPlan,
    pub(super) products: PathBuf,
    pub(super) output: String,
}

struct Compiler<'a> {
    workshop: Workshop<'a>,
    report: BuildReport,
    /// A file that it needs has a mistake that is surely the student's.
    is_proven: bool,
}

impl Compiler<'_> {
    /// Every failure is in doubt, unless it is proven to be the student's.
    fn fail(&mut self, failure: String) {
        let program = self.workshop.program;
        if self.is_proven || program.is_blank() && program.command.is_none() {
            self.report.doubt = None;
        } else if self.report.doubt.is_none() {
            self.report.doubt = Some(Doubt::unbuilt(&failure, &self.compiler()));
        }
        self.report.failure = Some(failure);
    }

    /// What the assignment asks for and does not get is the likeliest cause of any failure.
    fn note_gaps(&mut self) {
        let program = self.workshop.program;
        let report = &mut self.report;
        let missing = program.missing();
        if !missing.is_empty() && !self.is_proven {
            let told = program.gaps.tell_of(&missing);
            report.doubt = Some(Doubt::not_as_asked(&missing[0], &told));
            match &mut report.failure {
                Some(failure) if *failure != told => *failure = format!("{told}, and {failure}"),
                Some(_) => {}
                None => report.repairs.push(told),
            }
        } else if report.doubt.is_none() {
            report.doubt.clone_from(&program.gaps.doubt);
        }
    }

    /// Its name and version.
    fn compiler(&self) -> String {
        let Workshop { host, runtime, program, .. } = self.workshop;
        let name = program.language.build.first().unwrap_or(&program.language.name);
        runtime.version(host).map_or(name.clone(), |version| format!("{name} {version}"))
    }

    fn run(&mut self, compiled: Option<Compiled>) -> Result<(), Failure> {
        let Workshop { program, folder, .. } = self.workshop;
        if let Some(cause) = program.why_nothing_is_built() {
            self.report.doubt = Some(Doubt::not_as_asked("", &cause));
            return Err(Failure::Theirs(cause));
        }
        let plan = self.prepare(
            compiled.as_ref().map_or_else(|| entry::plan(program), |done| Ok(done.plan.clone()))?,
        )?;
        if let Some(Compiled { products, output, .. }) = compiled {
            fs::rename(products, folder.join(PRODUCTS))?;
            self.report.output = output;
        } else if !program.language.build.is_empty() && !plan.is_notebook {
            self.build(&plan)?;
        }
        self.finish_files()?;
        self.find_main(plan)
    }

    fn finish_files(&self) -> Result<(), Failure> {
        let Workshop { program, folder, .. } = self.workshop;
        for (name, content) in &program.data {
            if let Some(resource) = resource_name(&program.language, name) {
                place(&folder.join(PRODUCTS), resource, &mut content.open()?)?;
            }
        }
        // A confined linker may not change a file's mode.
        let own_command = program
            .command
            .iter()
            .flatten()
            .take(1)
            .filter_map(|word| word.strip_prefix("{folder}/"));
        for file in
            own_command.chain([BINARY]).map(|name| folder.join(name)).filter(|file| file.is_file())
        {
            make_executable(&file)?;
        }
        Ok(())
    }

    /// Fits the plan to this machine, and writes its files.
    fn prepare(&mut self, mut plan: BuildPlan) -> Result<BuildPlan, Failure> {
        let Workshop { host, runtime, program, folder } = self.workshop;
        if program.language.syntax == Some(Syntax::Go)
            && let Some(installed) = runtime.version(host)
        {
            entry::lower_version(&mut plan, installed);
        }
        if !program.language.check_imports.is_empty() {
            self.drop_failing_imports(&mut plan)?;
        }
        self.report.repairs.append(&mut plan.repairs);
        self.report.entry = plan.compiled.first().cloned().unwrap_or_default();
        fs::create_dir(folder.join(PRODUCTS))?;
        self.workshop.lay_out(&plan.files)?;
        for (name, text) in &program.language.support {
            place(&folder.join(PRODUCTS), name, &mut text.as_bytes())?;
        }
        Ok(plan)
    }

    fn drop_failing_imports(&self, plan: &mut BuildPlan) -> Result<(), Failure> {
        let mut unused = imports::unused_statements(&plan.files);
        let libraries = &self.workshop.program.language.libraries;
        unused.retain(|one| !one.split([' ', '.']).nth(1).is_some_and(|root| libraries.has(root)));
        if unused.is_empty() {
            return Ok(());
        }
        let said = self
            .workshop
            .run([&self.workshop.program.language.check_imports[..], &unused].concat())?;
        unused.retain(|statement| said.output.lines().any(|line| line == statement));
        if !unused.is_empty() {
            imports::drop_statements(&mut plan.files, &unused);
            let statements = listed(unused.iter().map(|statement| format!("`{statement}`")), 5);
            plan.repairs
                .push(format!("left out {statements}, which is not found and is not needed"));
        }
        Ok(())
    }

    /// The provided build file, the plain build, and then the submission's own build files.
    fn build(&mut self, plan: &BuildPlan) -> Result<(), Failure> {
        let program = self.workshop.program;
        let (provided, own): (Vec<&str>, Vec<&str>) =
            make::build_files(program, &self.report.entry)
                .into_iter()
                .partition(|file| program.is_provided(file));
        let mut failures = Vec::new();
        if self.make(plan, &provided, &mut failures)? {
            return Ok(());
        }
        let mut plain = plain::build(self.workshop, plan.clone())?;
        self.report.repairs.append(&mut plain.repairs);
        self.report.output.clone_from(&plain.said.output);
        if plain.said.is_success() || self.make(plan, &own, &mut failures)? {
            self.report.doubt = None;
            return Ok(());
        }
        self.is_proven = plain.is_proven;
        let mut failure = plain.said;
        for (file, said) in failures {
            self.note_failure_of(file, plan, said, &mut failure);
        }
        // Without an entry point, nothing shows which of several files the program needs.
        self.is_proven &= plan.can_start || program.sources.len() == 1;
        Err(Failure::Theirs(self.blame(plan, &plain.missed, &failure)?))
    }

    /// Says whether one of these build files made the program.
    fn make<'f>(
        &mut self,
        plan: &BuildPlan,
        files: &[&'f str],
        failures: &mut Vec<(&'f str, Said)>,
    ) -> Result<bool, Failure> {
        for file in files {
            match make::make(self.workshop, plan, file)? {
                Made::Program(repair, said) => {
                    if !self.workshop.program.is_provided(file) {
                        self.report.repairs.push(repair);
                    }
                    self.report.output = said.output;
                    return Ok(true);
                }
                Made::Nothing(said) => failures.push((file, said)),
                Made::Absent(doubt) => self.report.doubt = Some(doubt),
            }
        }
        Ok(false)
    }

    /// An error that remains with a build file's flags is more to the point than the plain one.
    fn note_failure_of(&mut self, file: &str, plan: &BuildPlan, said: Said, failure: &mut Said) {
        let program = self.workshop.program;
        self.report.output += &format!("\nWith {file}:\n{}", said.output);
        let is_needed = |name: &str| name == self.report.entry || program.supplies.is_asked(name);
        let broken = proof::broken_file(program.language.syntax, &plan.files, &said.output);
        self.is_proven |=
            broken.is_some_and(|one| is_needed(&one.name) && !program.is_provided(&one.name));
        let first = diagnostics::errors(&said.output).next();
        if first.is_some_and(|error| !error.text.contains("No such file"))
            || program.is_provided(file) && said.output.contains("undefined reference")
        {
            *failure = said;
        }
    }

    /// Says why it failed, and sets the doubt. An error in a provided file is ours.
    fn blame(
        &mut self,
        plan: &BuildPlan,
        missed: &[Dropped],
        failure: &Said,
    ) -> Result<String, Failure> {
        let program = self.workshop.program;
        let explained = explain(failure);
        // A tool is absent.
        if self.report.doubt.is_some() {
            return Ok(explained);
        }
        blame::check_provided(self.workshop, plan, &failure.output)?;
        let Some(name) = blame::undefined(program, missed, &failure.output) else {
            self.report.doubt = self.cause(plan, missed, failure);
            return Ok(explained);
        };
        self.report.doubt = Some(Doubt::not_as_asked(name, &explained));
        Ok(format!("the provided files use `{name}`, which is not defined, so {explained}"))
    }

    /// Words for why it failed, if there are better ones than that it did.
    fn cause(&self, plan: &BuildPlan, missed: &[Dropped], failure: &Said) -> Option<Doubt> {
        let language = &self.workshop.program.language;
        let evidence = diagnostics::first_error(&failure.output).unwrap_or_default();
        if !plan.can_start && !entry::is_script(language.syntax) {
            return Some(Doubt::no_main(evidence));
        } else if let Some(doubt) = language.doubt_in(&self.report.output) {
            return Some(doubt);
        } else if let Some(import) = missed.iter().min_by_key(|import| &import.name) {
            return Some(if import.is_standard() {
                Doubt::unknown_name(&import.name, &import.error, &self.compiler())
            } else {
                Doubt::missing_library(language.syntax, &import.name, &import.error)
            });
        } else if let Some(file) = diagnostics::missing_file(&failure.output) {
            return Some(Doubt::missing_file(file, evidence));
        } else if proof::is_about_grammar(language.syntax?, &failure.output) {
            return Some(Doubt::other_grammar(evidence, &self.compiler()));
        }
        let name = diagnostics::missing_names(&failure.output).next()?;
        Some(Doubt::unknown_name(name, evidence, &self.compiler()))
    }

    fn find_main(&mut self, plan: BuildPlan) -> Result<(), Failure> {
        let program = self.workshop.program;
        self.report.main = if program.language.syntax == Some(Syntax::Java) {
            vec![self.find_main_class()?]
        } else if plan.start.is_empty() {
            vec![format!("{{folder}}/{}", self.report.entry)]
        } else {
            plan.start
        };
        let is_script = entry::is_script(program.language.syntax);
        if is_script && !plan.can_start && !program.is_settled() && !program.is_blank() {
            let evidence = format!("{} only defines things", self.report.entry);
            self.report.doubt = Some(Doubt::no_main(&evidence));
        }
        self.report.imports = plan.imports;
        self.report.other_entries.extend(plan.other_entries);
        self.report.other_entries.extend(program.entries_elsewhere());
        if program.is_settled() {
            self.report.other_entries.clear();
        }
        Ok(())
    }

    fn find_main_class(&mut self) -> Result<String, Failure> {
        let Workshop { program, folder, .. } = self.workshop;
        let products = folder.join(PRODUCTS);
        let classes =
            MainClasses::in_folder(&products, &self.report.entry, program.has_asked_main());
        let is_too_new = classes.is_too_new;
        let chosen = match &program.main {
            Some(main) if program.has_asked_main() => classes.only(main),
            main => classes.choose(main.as_deref()),
        };
        let (class, others) = chosen.inspect_err(|failure| {
            self.report.doubt = Some(if is_too_new && !program.has_asked_main() {
                Doubt::other_grammar(failure.message(), &self.compiler())
            } else if program.has_asked_main() {
                Doubt::not_as_asked("main", failure.message())
            } else {
                Doubt::no_main(failure.message())
            });
        })?;
        if !others.is_empty() {
            let others = listed(&others, 5);
            self.report.repairs.push(format!("chose {class} as the main class, and not {others}"));
        }
        self.report.other_entries = others;
        self.report.entry.clone_from(&class);
        Ok(class)
    }
}

fn explain(said: &Said) -> String {
    match (said.ending, diagnostics::first_error(&said.output)) {
        (Ending::Exited(_), Some(line)) => {
            format!("the program does not compile: {}", safe::shortened(line.trim(), 200))
        }
        _ => format!("the compiler {}", describe_ending(said.ending, BUILD_LIMITS)),
    }
}
