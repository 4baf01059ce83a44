//! Builds a program in a folder of its own.

use std::fs;
use std::sync::Arc;

use super::attempt::Workshop;
use super::entry::{BuildPlan, MainClasses, is_aside};
use super::make::{self, Made};
use super::runtime::{BUILD_LIMITS, Said, TEMPORARY};
use super::{BINARY, Build, BuildReport, Host, LanguageRuntime, PRODUCTS, Program, Stage};
use super::{describe_ending, diagnostics, entry, imports, place, plain, version};
use crate::intake::Failure;
use crate::language::Doubt;
use crate::language::syntax::Syntax;
use crate::sandbox::{Ending, make_executable};
use crate::text::{listed, safe};
use std::path::PathBuf;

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
    let mut compiler = Compiler { workshop, report: BuildReport::default() };
    match compiler.run(compiled) {
        Ok(()) => {}
        Err(Failure::Theirs(cause)) => compiler.report.failure = Some(cause),
        Err(ours) => return Err(ours),
    }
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
}

impl Compiler<'_> {
    fn run(&mut self, compiled: Option<Compiled>) -> Result<(), Failure> {
        let Workshop { program, folder, .. } = self.workshop;
        let plan = self.prepare(
            compiled.as_ref().map_or_else(|| entry::plan(program), |done| Ok(done.plan.clone()))?,
        )?;
        if let Some(Compiled { products, output, .. }) = compiled {
            fs::rename(products, folder.join(PRODUCTS))?;
            self.report.output = output;
        } else if !program.language.build.is_empty() {
            self.build(&plan)?;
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
        self.find_main(plan)
    }

    /// Fits the plan to this machine, and writes its files.
    fn prepare(&mut self, mut plan: BuildPlan) -> Result<BuildPlan, Failure> {
        let Workshop { host, runtime, program, folder } = self.workshop;
        if program.language.syntax == Some(Syntax::Go)
            && let Some(installed) = runtime.version(host)
        {
            entry::lower_version(&mut plan, installed, |wanted| {
                version::is_newer(wanted, installed)
            });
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

    /// The plain build, and then the submission's own build files.
    fn build(&mut self, plan: &BuildPlan) -> Result<(), Failure> {
        let plain::Plain { said, mut repairs, doubt } = plain::build(self.workshop, plan.clone())?;
        self.report.repairs.append(&mut repairs);
        self.report.output.clone_from(&said.output);
        if said.is_success() {
            return Ok(());
        }
        self.report.doubt =
            self.too_old(plan, &said.output).or(doubt).or_else(|| self.lacking(&said.output));
        let program = self.workshop.program;
        let files = make::build_files(
            program.data.keys().filter(|_| program.language.makefiles),
            &self.report.entry,
        );
        let mut failure = said;
        for file in files {
            match make::make(self.workshop, plan, file)? {
                Made::Program(repair, said) => {
                    self.report.repairs.push(repair);
                    (self.report.output, self.report.doubt) = (said.output, None);
                    return Ok(());
                }
                Made::Nothing(said) => self.note_failure_of(file, said, &mut failure),
                Made::Absent(doubt) => _ = self.report.doubt.get_or_insert(doubt),
            }
        }
        self.report.doubt.take_if(|_| {
            program.language.makefiles && diagnostics::is_syntax_error(&failure.output)
        });
        Err(Failure::Theirs(explain(&failure)))
    }

    /// An error that remains with the student's own flags is more to the point than the plain build's.
    fn note_failure_of(&mut self, file: &str, said: Said, failure: &mut Said) {
        self.report.output += &format!("\nWith {file}:\n{}", said.output);
        self.report.doubt = self.report.doubt.take().or_else(|| self.lacking(&said.output));
        if diagnostics::errors(&said.output)
            .next()
            .is_some_and(|error| !error.text.contains("No such file"))
        {
            *failure = said;
        }
    }

    fn lacking(&self, output: &str) -> Option<Doubt> {
        self.workshop.program.language.doubt_in(output).or_else(|| make::missing_package(output))
    }

    fn too_old(&self, plan: &BuildPlan, output: &str) -> Option<Doubt> {
        let Workshop { host, runtime, program, .. } = self.workshop;
        version::doubt(&program.language, runtime.version(host)?, &plan.files, output)
    }

    fn find_main(&mut self, plan: BuildPlan) -> Result<(), Failure> {
        let program = self.workshop.program;
        self.report.main = match plan.module {
            _ if program.language.syntax == Some(Syntax::Java) => vec![self.find_main_class()?],
            Some(module) => vec!["-m".to_owned(), module],
            None => vec![format!("{{folder}}/{}", self.report.entry)],
        };
        self.report.other_entries.extend(plan.other_entries);
        if program.main.is_some() || program.command.is_some() {
            self.report.other_entries.clear();
        }
        Ok(())
    }

    fn find_main_class(&mut self) -> Result<String, Failure> {
        let Workshop { host, runtime, program, folder } = self.workshop;
        let classes = MainClasses::in_folder(&folder.join(PRODUCTS), &self.report.entry);
        if let Some(class) = &classes.too_new
            && let Some(installed) = runtime.version(host)
        {
            let evidence = format!(
                "the main method of {class} is not `public static void main(String[] args)`"
            );
            self.report.doubt =
                Some(version::too_old(&program.language, installed, "25", &evidence));
        }
        let (class, others) = classes.choose(program.main.as_deref())?;
        if !others.is_empty() {
            self.report
                .repairs
                .push(format!("chose {class} as the main class, and not {}", listed(&others, 5)));
        }
        self.report.other_entries = others.into_iter().filter(|other| !is_aside(other)).collect();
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
