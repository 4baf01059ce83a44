//! The plain build: the language's own command, tried again without what the program does not need.

use super::attempt::{Workshop, is_final};
use super::entry::{BuildPlan, is_script};
use super::imports::Dropped;
use super::runtime::Said;
use super::{Program, diagnostics, imports, proof};
use crate::intake::Failure;
use crate::language::syntax::Syntax;
use crate::text::listed;

const MOST_ATTEMPTS: usize = 8;

pub(super) struct Plain {
    /// The success, or the failure that is most to the point.
    pub(super) said: Said,
    /// What was left out, if it succeeded.
    pub(super) repairs: Vec<String>,
    /// The imports that it seems to use, and that are not found.
    pub(super) missed: Vec<Dropped>,
    /// A file that it needs has a mistake that is surely the student's.
    pub(super) is_proven: bool,
}

/// A student's IDE builds only what `main` needs. So the build is tried again without imports that
/// do not resolve, and without other files that have errors (unit tests, a draft).
pub(super) fn build(workshop: Workshop<'_>, plan: BuildPlan) -> Result<Plain, Failure> {
    let mut pruning = Pruning {
        program: workshop.program,
        syntax: workshop.program.language.syntax,
        names: plan.compiled.clone(),
        plan,
        dropped: Vec::new(),
        failures: Vec::new(),
    };
    let mut said = workshop.attempt(&pruning.names, &pruning.plan)?;
    for _ in 1..MOST_ATTEMPTS {
        if is_final(&said) || !pruning.prune(&said) {
            break;
        }
        workshop.lay_out(&pruning.plan.files)?;
        said = workshop.attempt(&pruning.names, &pruning.plan)?;
    }
    if said.is_success() {
        let repairs = pruning.left_out();
        return Ok(Plain { said, repairs, missed: Vec::new(), is_proven: false });
    }
    Ok(pruning.failed(said))
}

struct Pruning<'a> {
    program: &'a Program,
    syntax: Option<Syntax>,
    plan: BuildPlan,
    /// The files that are still compiled.
    names: Vec<String>,
    dropped: Vec<Dropped>,
    /// The builds after which a file that may be needed was left out.
    failures: Vec<Said>,
}

impl Pruning<'_> {
    /// Leaves out what a failed build blames. Says whether there was anything.
    fn prune(&mut self, said: &Said) -> bool {
        let unresolved = imports::drop_unresolved(self.syntax, &mut self.plan.files, &said.output);
        if !unresolved.is_empty() {
            self.dropped.extend(unresolved);
            return true;
        }
        let mut blamed = self.blamed_helpers(&said.output);
        if blamed.iter().any(|name| self.plan.spare.contains(name)) {
            blamed.retain(|name| self.plan.spare.contains(name));
        } else if !blamed.is_empty() {
            self.failures.push(said.clone());
        }
        self.names.retain(|name| !blamed.contains(name));
        !blamed.is_empty()
    }

    /// Of a script, only the files that it needs are checked in the first place.
    fn blamed_helpers(&self, output: &str) -> Vec<String> {
        if self.syntax.is_some() && is_script(self.syntax) {
            return Vec::new();
        }
        let helpers = self.names.iter().skip(1);
        helpers.filter(|name| diagnostics::is_blamed(name, output)).cloned().collect()
    }

    /// The first failure speaks, since the later ones may come from leaving out a needed file.
    fn failed(mut self, last: Said) -> Plain {
        let is_proven = self.is_proven(&last);
        let mut said = self.failures.first().cloned().unwrap_or(last);
        self.dropped.retain(|import| import.is_missed_in(self.syntax, &said.output));
        let errors: String = self.dropped.iter().map(|one| format!("{}\n", one.error)).collect();
        said.output.insert_str(0, &errors);
        let is_proven = is_proven && self.dropped.is_empty();
        Plain { said, repairs: Vec::new(), missed: self.dropped, is_proven }
    }

    fn is_proven(&self, last: &Said) -> bool {
        let broken = |said: &Said| {
            proof::broken_file(self.syntax, &self.plan.files, &said.output)
                .filter(|file| !self.program.is_provided(&file.name))
        };
        if broken(last).is_some() && self.blamed_helpers(&last.output).is_empty() {
            return true;
        }
        let Some((first, later)) = self.failures.split_first() else { return false };
        broken(first).is_some_and(|file| {
            later.iter().chain([last]).any(|said| proof::is_missed(file, &said.output))
        })
    }

    fn left_out(&self) -> Vec<String> {
        let files: Vec<&String> =
            self.plan.compiled.iter().filter(|name| !self.names.contains(name)).collect();
        let kept = self.dropped.iter().filter(|one| !files.contains(&&one.file));
        let imports: Vec<String> =
            kept.map(|one| format!("{} in {}", one.name, one.file)).collect();
        let mut repairs = Vec::new();
        if !imports.is_empty() {
            let imports = listed(imports, 5);
            repairs.push(format!(
                "left out the import of {imports}, which is not found and is not needed"
            ));
        }
        if !files.is_empty() {
            let files = listed(files, 5);
            repairs.push(format!("left out {files}, which does not compile and is not needed"));
        }
        repairs
    }
}
