//! Compiles many Java programs in one confined process, since most of `javac`'s time is its own
//! start.
//!
//! Only a success counts. Any other program is built by itself, with all the repairs and messages
//! of that.

use std::fs;
use std::path::Path;
use std::sync::Arc;

use super::attempt::Workshop;
use super::compile::{Compiled, compile_with};
use super::entry::{self, BuildPlan};
use super::{Build, Host, LanguageRuntime, PRODUCTS, Program, place};
use crate::intake::Failure;
use crate::language::{expand, java};
use crate::text::decode_lossy;

/// More threads would need more than a build's memory.
const MOST_THREADS: usize = 4;

/// One for each program. All must be in Java, and [`Program::can_share`].
pub(crate) fn compile_together(
    host: &Host<'_>,
    runtime: &Arc<LanguageRuntime>,
    programs: &[&Program],
) -> Result<Vec<Option<Build>>, Failure> {
    let yard = host.scratch.child()?;
    let mut plans = Vec::new();
    for (number, program) in programs.iter().enumerate() {
        let folder = yard.path().join(folder_of(number));
        plans.push(
            lay_out(Workshop { host, runtime, program, folder: &folder }, number, yard.path()).ok(),
        );
    }
    place(yard.path(), java::BUILDS.0, &mut java::BUILDS.1.as_bytes())?;
    runtime.run_tool(host, command(runtime, programs.len()), yard.path())?;
    let mut builds = Vec::new();
    for (number, (program, plan)) in programs.iter().zip(plans).enumerate() {
        let compiled = plan.and_then(|plan| collect(plan, number, yard.path()));
        builds
            .push(compiled.and_then(|done| {
                compile_with(host, Arc::clone(runtime), program, Some(done)).ok()
            }));
    }
    Ok(builds)
}

fn folder_of(number: usize) -> String {
    format!("submission-{number}/")
}

/// Writes the sources, and the arguments that `javac` would get.
fn lay_out(workshop: Workshop<'_>, number: usize, yard: &Path) -> Result<BuildPlan, Failure> {
    if workshop.program.language.libraries.digest != workshop.runtime.language.libraries.digest {
        return Err(Failure::Ours("it has other libraries than the rest".to_owned()));
    }
    let plan = entry::plan(workshop.program)?;
    let folder = folder_of(number);
    fs::create_dir_all(workshop.folder.join(PRODUCTS))?;
    workshop.lay_out(&plan.files)?;
    let products = vec![format!("{folder}{PRODUCTS}")];
    let libraries = workshop.runtime.libraries.class_path.iter().chain(&products);
    let class_path = Vec::from_iter(libraries.cloned()).join(":");
    let sources = plan.compiled.iter().map(|name| format!("{folder}{name}")).collect();
    let values = [
        ("sources", sources),
        ("libraries", vec![class_path]),
        ("products", products),
        ("warm", Vec::new()),
    ];
    let mut arguments = expand(&workshop.program.language.build, &values).split_off(1);
    arguments.retain(|argument| !argument.starts_with("-J"));
    if !arguments.iter().any(|argument| argument.contains(char::is_control)) {
        fs::write(yard.join(format!("{number}.arguments")), arguments.join("\n"))?;
    }
    Ok(plan)
}

/// The JVM gets the flags that `javac` would pass on to its own.
fn command(runtime: &LanguageRuntime, count: usize) -> Vec<String> {
    let flags = runtime.language.build.iter().filter_map(|argument| argument.strip_prefix("-J"));
    let threads = rayon::current_num_threads().min(MOST_THREADS);
    let words = ["java"].into_iter().chain(flags).chain([java::BUILDS.0]).map(str::to_owned);
    words.chain([threads.to_string(), count.to_string()]).collect()
}

fn collect(plan: BuildPlan, number: usize, yard: &Path) -> Option<Compiled> {
    let said = fs::read(yard.join(format!("{number}.said"))).ok()?;
    let folder = folder_of(number);
    Some(Compiled {
        plan,
        products: yard.join(&folder).join(PRODUCTS),
        output: decode_lossy(&said).replace(&folder, ""),
    })
}
