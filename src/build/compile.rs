//! Builds a program in a folder of its own.

use std::collections::BTreeSet;
use std::fs;
use std::io::{self, ErrorKind};
use std::path::Path;
use std::sync::Arc;

use serde::{Deserialize, Serialize};
use walkdir::WalkDir;

use super::entry::{self, BuildPlan};
use super::program::LARGEST_SOURCE;
use crate::build::Program;
use crate::execute::Workshop;
use crate::execute::placement::Placement;
use crate::execute::workshop::{Bench, Stage};
use crate::intake::Failure;
use crate::language::expand;
use crate::language::syntax::Syntax;
use crate::sandbox::{Ending, Scratch, make_executable};
use crate::text::files::{base_name, folder_name, relative_name, split_extension};
use crate::text::{decode_lossy, listed, safe};

/// Hidden names never come out of intake, so this cannot clash with a student's folder.
pub(crate) const PRODUCTS: &str = ".build";
pub(crate) const BINARY: &str = ".build/program";

/// What a build came to.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub(crate) struct BuildReport {
    /// Why it is `build-failed`.
    pub(crate) failure: Option<String>,
    pub(crate) output: String,
    /// The main file or class.
    pub(crate) entry: String,
    /// What `{main}` stands for in the command that runs it.
    pub(crate) main: Vec<String>,
    pub(crate) repairs: Vec<String>,
}

pub(crate) struct Build {
    pub(crate) report: BuildReport,
    pub(crate) bench: Arc<Bench>,
    pub(crate) folder: Scratch,
    pub(crate) command: Vec<String>,
    /// Files to put beside the maze: the name in the build folder, and the name there.
    pub(crate) data: Vec<(String, String)>,
    pub(crate) libraries: Vec<String>,
    pub(crate) needs_terminal: bool,
    /// It looks for files beside its own, so it runs from a copy that has the maze there.
    pub(crate) runs_from_a_copy: bool,
    /// A folder that its sources seem to put before a name.
    pub(crate) named_folder: Option<Placement>,
}

impl Workshop<'_> {
    /// A program that does not compile is a build with a `failure`. An error is ours.
    pub(crate) fn build(&self, program: &Program) -> Result<Build, Failure> {
        let bench = self.bench(&program.language)?;
        let build = self.compile(program, &bench)?;
        if build.report.failure.is_some() {
            self.check_disk(&build.report.output)?;
            self.check_health(&bench)?;
        }
        Ok(build)
    }

    /// Brings back what [`Build::pack`] kept.
    pub(crate) fn restore(&self, program: &Program, report: BuildReport, packed: &[u8]) -> Result<Build, Failure> {
        let folder = self.scratch.child()?;
        tar::Archive::new(packed).unpack(folder.path())?;
        Ok(Build::new(program, self.bench(&program.language)?, folder, report))
    }

    pub(crate) fn compile(&self, program: &Program, bench: &Arc<Bench>) -> Result<Build, Failure> {
        let mut compiler =
            Compiler { workshop: self, bench, program, folder: self.scratch.child()?, report: BuildReport::default() };
        match compiler.run() {
            Ok(()) => {}
            Err(Failure::Theirs(cause)) => compiler.report.failure = Some(cause),
            Err(ours) => return Err(ours),
        }
        Ok(Build::new(program, Arc::clone(bench), compiler.folder, compiler.report))
    }
}

impl Build {
    fn new(program: &Program, bench: Arc<Bench>, folder: Scratch, report: BuildReport) -> Self {
        let is_read_by_it =
            |name: &&String| split_extension(name).1 != "jar" && super::program::is_named_in(&program.sources, name);
        let places = |name: &String| [name.as_str(), base_name(name)].map(|place| (name.clone(), place.to_owned()));
        let mut data: BTreeSet<_> = program.data.keys().filter(is_read_by_it).take(20).flat_map(places).collect();
        let shows =
            |signs: &[String]| program.sources.iter().any(|source| signs.iter().any(|sign| source.text.contains(sign)));
        let runs_from_a_copy = program.command.is_none() && shows(&program.language.finds_own_folder);
        if runs_from_a_copy {
            data.extend(own_files(folder.path()).map(|name| (name.clone(), name)));
        }
        Self {
            command: program.command.clone().unwrap_or(program.language.run.clone()),
            needs_terminal: shows(&program.language.needs_terminal),
            runs_from_a_copy,
            named_folder: program.sources.iter().find_map(|source| Placement::written_in(&source.text)),
            libraries: libraries(program),
            data: data.into_iter().collect(),
            report,
            bench,
            folder,
        }
    }

    /// The build folder as a tar archive.
    pub(crate) fn pack(&self) -> io::Result<Vec<u8>> {
        let mut archive = tar::Builder::new(Vec::new());
        archive.follow_symlinks(false);
        archive.append_dir_all(".", self.folder.path())?;
        archive.into_inner()
    }
}

/// The plain files below a folder, by their names inside it.
pub(crate) fn files_in(root: &Path) -> impl Iterator<Item = String> {
    let entries = WalkDir::new(root).sort_by_file_name().into_iter().flatten();
    entries.filter(|entry| entry.file_type().is_file()).map(move |file| relative_name(file.path(), root))
}

/// The submission's files in a build folder, as far as they are small enough to copy for each run.
fn own_files(root: &Path) -> impl Iterator<Item = String> {
    let is_small = move |name: &str| root.join(name).metadata().is_ok_and(|file| file.len() <= LARGEST_SOURCE);
    files_in(root).filter(move |name| !name.starts_with(PRODUCTS) && is_small(name))
}

fn libraries(program: &Program) -> Vec<String> {
    program.data.keys().filter(|name| split_extension(name).1 == "jar").cloned().collect()
}

struct Compiler<'a> {
    workshop: &'a Workshop<'a>,
    bench: &'a Bench,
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
        plan.files.iter().try_for_each(|source| place(root, &source.name, &mut source.text.as_bytes()))?;
        self.program.data.iter().try_for_each(|(name, content)| place(root, name, &mut content.open()?))?;
        self.program
            .language
            .support
            .iter()
            .try_for_each(|(name, text)| place(&root.join(PRODUCTS), name, &mut text.as_bytes()))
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
            _ => format!("the compiler {}", crate::execute::play::tell(ending, self.workshop.build_limits())),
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
        let warmth = self.bench.warmth(Stage::Build);
        let mut values = self.workshop.sizes();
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
            ("warm", warmth.map(|warmth| warmth.flags.clone()).unwrap_or_default()),
        ]);
        let outcome = self.workshop.run_tool(self.bench, expand(template, &values), self.folder.path(), warmth)?;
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
                self.report.repairs.extend(
                    (!others.is_empty())
                        .then(|| format!("chose {class} as the main class, and not {}", listed(others, 5))),
                );
                self.report.entry.clone_from(&class);
                vec![class]
            }
            Some(module) => vec!["-m".to_owned(), module],
            None => vec![format!("{{folder}}/{}", self.report.entry)],
        };
        Ok(())
    }
}

/// Writes one file of the submission. A name that no disk takes is the student's doing.
pub(crate) fn place(root: &Path, name: &str, content: &mut dyn io::Read) -> Result<(), Failure> {
    let path = root.join(name);
    let written = fs::create_dir_all(path.parent().unwrap_or(root))
        .and_then(|()| io::copy(content, &mut fs::File::create(&path)?));
    written.map(drop).map_err(|error| match error.kind() {
        ErrorKind::InvalidFilename | ErrorKind::NotADirectory | ErrorKind::IsADirectory | ErrorKind::AlreadyExists => {
            Failure::Theirs(format!("{} cannot be a file's name: {error}", safe::shortened(name, 80)))
        }
        _ => error.into(),
    })
}

fn is_blamed(file: &str, compiler_output: &str) -> bool {
    compiler_output.lines().any(|line| line.contains(&format!("{file}:")) && line.contains("error"))
}

fn left_out(planned: &[String], compiled: &[String]) -> Option<String> {
    let names: Vec<&String> = planned.iter().filter(|name| !compiled.contains(name)).collect();
    (!names.is_empty()).then(|| format!("left out {}, which does not compile and is not needed", listed(names, 5)))
}
