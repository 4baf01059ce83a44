//! Builds a program in a folder of its own.

use std::collections::BTreeSet;
use std::fs;
use std::sync::Arc;

use super::entry::BuildPlan;
use super::product::libraries;
use super::runtime::BUILD_LIMITS;
use super::{
    BINARY, Build, BuildReport, Host, LanguageRuntime, PRODUCTS, Program, Stage, describe_ending, entry, place,
};
use crate::intake::Failure;
use crate::language::expand;
use crate::language::syntax::Syntax;
use crate::sandbox::{Ending, Scratch, make_executable};
use crate::text::files::{folder_name, split_extension};
use crate::text::{decode_lossy, listed, safe};

/// A program that does not compile is a build with a `failure`. An error is ours.
pub(crate) fn compile(host: &Host<'_>, runtime: Arc<LanguageRuntime>, program: &Program) -> Result<Build, Failure> {
    let mut compiler =
        Compiler { host, runtime: &runtime, program, folder: host.scratch.child()?, report: BuildReport::default() };
    match compiler.run() {
        Ok(()) => {}
        Err(Failure::Theirs(cause)) => compiler.report.failure = Some(cause),
        Err(ours) => return Err(ours),
    }
    let Compiler { folder, report, .. } = compiler;
    Ok(Build::new(program, runtime, folder, report))
}

struct Compiler<'a> {
    host: &'a Host<'a>,
    runtime: &'a LanguageRuntime,
    program: &'a Program,
    folder: Scratch,
    report: BuildReport,
}

impl Compiler<'_> {
    fn run(&mut self) -> Result<(), Failure> {
        let mut plan = entry::plan(self.program)?;
        self.report.repairs.append(&mut plan.repairs);
        self.report.entry = plan.compiled.first().cloned().unwrap_or_default();
        self.lay_out(&plan)?;
        if !self.program.language.build.is_empty() {
            self.compile_what_is_needed(&plan)?;
        }
        // A confined linker may not change a file's mode.
        let own_command =
            self.program.command.iter().flatten().take(1).filter_map(|word| word.strip_prefix("{folder}/"));
        for file in own_command.chain([BINARY]).map(|name| self.folder.path().join(name)).filter(|file| file.is_file())
        {
            make_executable(&file)?;
        }
        self.find_main(plan)
    }

    fn lay_out(&self, plan: &BuildPlan) -> Result<(), Failure> {
        let root = self.folder.path();
        fs::create_dir(root.join(PRODUCTS))?;
        for source in &plan.files {
            place(root, &source.name, &mut source.text.as_bytes())?;
        }
        for (name, content) in &self.program.data {
            place(root, name, &mut content.open()?)?;
        }
        for (name, text) in &self.program.language.support {
            place(&root.join(PRODUCTS), name, &mut text.as_bytes())?;
        }
        Ok(())
    }

    /// A student's IDE builds only what `main` needs. So if other files have errors (unit tests, a
    /// draft), the build is tried again without them. A failure reports the first attempt.
    fn compile_what_is_needed(&mut self, plan: &BuildPlan) -> Result<(), Failure> {
        const MOST_ATTEMPTS: usize = 3;
        let (mut names, mut first) = (plan.compiled.clone(), None);
        for _ in 0..MOST_ATTEMPTS {
            let (ending, output) = self.attempt(&names, plan)?;
            if ending == Ending::Exited(0) {
                self.report.repairs.extend(left_out(&plan.compiled, &names));
                self.report.output = output;
                return Ok(());
            }
            let before = names.len();
            names.retain(|name| *name == plan.compiled[0] || !is_blamed(name, &output));
            first.get_or_insert((ending, output));
            if names.len() == before {
                break;
            }
        }
        let (ending, output) = first.unwrap_or((Ending::Exited(1), String::new()));
        let cause = self.explain(ending, &output);
        self.report.output = output;
        Err(Failure::Theirs(cause))
    }

    fn explain(&self, ending: Ending, output: &str) -> String {
        // The linker names the fault before its own line of error.
        let signs = ["error", "undefined reference", "multiple definition"];
        let is_error = |line: &&str| signs.iter().any(|sign| line.to_lowercase().contains(sign));
        let first_error = output.lines().find(is_error).or(output.lines().next());
        match (ending, first_error) {
            (Ending::Exited(_), Some(line)) => {
                format!("the program does not compile: {}", safe::shortened(line.trim(), 200))
            }
            _ => format!("the compiler {}", describe_ending(ending, BUILD_LIMITS)),
        }
    }

    /// The language's build command, then its fallback.
    fn attempt(&self, names: &[String], plan: &BuildPlan) -> Result<(Ending, String), Failure> {
        let language = &self.program.language;
        let first = self.invoke(&language.build, names, plan)?;
        if matches!(first.0, Ending::Exited(0) | Ending::Exceeded(_)) || language.fallback_build.is_empty() {
            return Ok(first);
        }
        self.invoke(&language.fallback_build, names, plan)
    }

    fn invoke(&self, template: &[String], names: &[String], plan: &BuildPlan) -> Result<(Ending, String), Failure> {
        // A name that opens with - or @ would be read as an option.
        let argument =
            |name: &str| if name.starts_with(char::is_alphanumeric) { name.to_owned() } else { format!("./{name}") };

        let mut values = self.host.sizes();
        values.extend([
            ("sources", names.iter().map(|name| argument(name)).collect()),
            ("main", names.iter().take(1).map(|name| argument(name)).collect()),
            ("includes", self.includes(plan)),
            (
                "libraries",
                vec![libraries(self.program).into_iter().chain([PRODUCTS.to_owned()]).collect::<Vec<_>>().join(":")],
            ),
            ("products", vec![PRODUCTS.to_owned()]),
            ("binary", vec![BINARY.to_owned()]),
            ("folder", vec![".".to_owned()]),
            ("warm", self.runtime.warm_flags(Stage::Build)),
        ]);
        let outcome = self.runtime.run_tool(self.host, expand(template, &values), self.folder.path())?;
        let printed = decode_lossy(&[outcome.stdout, outcome.stderr].concat())
            .replace(&format!("{}/", self.folder.path().display()), "");
        Ok((outcome.ending, safe::clipped(&printed, 8000)))
    }

    /// Last in the search, so that a student's `time.h` cannot hide the system's.
    fn includes(&self, plan: &BuildPlan) -> Vec<String> {
        let headers = plan.files.iter().filter(|file| self.program.language.is_header(&split_extension(&file.name).1));
        let folders: BTreeSet<&str> = headers.map(|file| folder_name(&file.name)).collect();
        folders.into_iter().flat_map(|folder| ["-idirafter".to_owned(), format!("./{folder}")]).collect()
    }

    fn find_main(&mut self, plan: BuildPlan) -> Result<(), Failure> {
        self.report.main = match plan.module {
            _ if self.program.language.syntax == Some(Syntax::Java) => {
                let (class, others) = entry::main_class(
                    &self.folder.path().join(PRODUCTS),
                    &self.report.entry,
                    self.program.main.as_deref(),
                )?;
                if !others.is_empty() {
                    self.report.repairs.push(format!("chose {class} as the main class, and not {}", listed(others, 5)));
                }
                self.report.entry.clone_from(&class);
                vec![class]
            }
            Some(module) => vec!["-m".to_owned(), module],
            None => vec![format!("{{folder}}/{}", self.report.entry)],
        };
        Ok(())
    }
}

pub(super) fn is_blamed(file: &str, compiler_output: &str) -> bool {
    compiler_output.lines().any(|line| line.contains(&format!("{file}:")) && line.contains("error"))
}

fn left_out(planned: &[String], compiled: &[String]) -> Option<String> {
    let names: Vec<&String> = planned.iter().filter(|name| !compiled.contains(name)).collect();
    (!names.is_empty()).then(|| format!("left out {}, which does not compile and is not needed", listed(names, 5)))
}
