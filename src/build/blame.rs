//! Whose fault it is when a build fails in a provided file. A call of a function that the student
//! has misnamed fails there too.

use super::attempt::Workshop;
use super::diagnostics::{first_error, located, missing_file, missing_names};
use super::entry::BuildPlan;
use super::imports::Dropped;
use super::make::{self, Made};
use super::supplies::words;
use super::{PRODUCTS, Program};
use crate::intake::Failure;
use crate::language::syntax::Syntax;
use crate::text::files::split_extension;
use crate::text::safe;

/// The error is ours if the provided files give the same one without the student's.
pub(super) fn check_provided(
    workshop: Workshop<'_>,
    plan: &BuildPlan,
    output: &str,
) -> Result<(), Failure> {
    let program = workshop.program;
    let Some(error) = located(output).first().copied() else { return Ok(()) };
    if !program.is_provided(error.file) || may_be_the_students(program, output) {
        return Ok(());
    }
    let alone = output_alone(workshop, plan)?;
    let is_repeated = located(&alone).contains(&error)
        && name_in(output).is_none_or(|name| missing_names(&alone).any(|other| other == name));
    if !is_repeated {
        return Ok(());
    }
    Err(Failure::Ours(format!(
        "the provided file {} does not compile, at line {}: {}; mend it, and run again",
        error.file,
        error.line,
        safe::shortened(error.words, 200)
    )))
}

/// The name that the first error is about. javac gives it three lines below.
fn name_in(output: &str) -> Option<&str> {
    let first = first_error(output)?;
    let length = if first.contains("cannot find symbol") { 4 } else { 1 };
    output.lines().skip_while(|line| *line != first).take(length).flat_map(missing_names).next()
}

/// What is absent may be the student's to write: a header, a name in one, or a class.
fn may_be_the_students(program: &Program, output: &str) -> bool {
    let first = first_error(output).unwrap_or_default();
    let has_header = program.own_sources().any(|source| is_header(program, &source.name));
    let is_java = program.language.syntax == Some(Syntax::Java);
    missing_file(first).is_some()
        || first.contains("does not exist")
        || name_in(output)
            .is_some_and(|name| has_header || is_java && name.starts_with(char::is_uppercase))
}

fn is_header(program: &Program, name: &str) -> bool {
    program.language.is_header(&split_extension(name).1)
}

/// The student's files are there but empty, so that including one is no error.
fn output_alone(workshop: Workshop<'_>, plan: &BuildPlan) -> Result<String, Failure> {
    let mut plan = plan.clone();
    let program = workshop.program;
    for file in &mut plan.files {
        if !program.is_provided(&file.name) && !file.name.starts_with('.') {
            file.text.clear();
        }
    }
    let folder = workshop.host.scratch.child()?;
    let workshop = Workshop { folder: folder.path(), ..workshop };
    std::fs::create_dir(folder.path().join(PRODUCTS))?;
    workshop.lay_out(&plan.files)?;
    let files = make::build_files(program, plan.compiled.first().map_or("", String::as_str));
    if let Some(file) = files.into_iter().find(|file| program.is_provided(file))
        && let Made::Program(_, said) | Made::Nothing(said) = make::make(workshop, &plan, file)?
    {
        return Ok(said.output);
    }
    Ok(workshop.attempt(&plan.compiled, &plan)?.output)
}

/// A name that the provided files use, and that the build failed for want of.
pub(super) fn undefined<'a>(
    program: &Program,
    missed: &'a [Dropped],
    output: &'a str,
) -> Option<&'a str> {
    if let Some(import) = missed.first() {
        // Of a library that is absent, not even the package would be found.
        let is_a_class = import.error.contains("cannot find symbol") && !import.is_standard();
        return (is_a_class && program.is_provided(&import.file)).then_some(&import.name);
    }
    let name = name_in(output).filter(|name| *name != "main")?;
    let is_in_theirs = located(output).first().is_some_and(|one| !program.is_provided(one.file));
    let is_used = words(&program.supplies.text).any(|word| word == name);
    (is_used && !is_in_theirs).then_some(name)
}
