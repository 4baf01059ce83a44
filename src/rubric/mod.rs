//! The standards that the handouts set, checked on a submission's sources. It knows nothing of
//! points.

mod classes;
mod functions;
#[cfg(test)]
mod tests;

use std::collections::{BTreeMap, HashSet};

use serde::{Deserialize, Serialize};

use crate::build::{Program, Source};
use crate::intake::Bundle;
use crate::maze::Check;
use crate::text::files::{base_name, is_readme};
use crate::text::safe;

const MOST_FINDINGS: usize = 50;

/// A standard that is not met. What is missing altogether points to the top of the first source.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Finding {
    pub(crate) check: Check,
    pub(crate) file: String,
    pub(crate) line: usize,
    pub(crate) message: String,
}

impl std::fmt::Display for Finding {
    fn fmt(&self, out: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        write!(out, "{}:{}: {}", self.file, self.line, self.message)
    }
}

#[derive(Clone, Debug)]
pub(crate) struct Rubric {
    function_lines: usize,
    /// The [`Source::likeness`] of each starter file.
    starter: HashSet<String>,
}

/// What the sources have between them.
#[derive(Default)]
struct Tally {
    classes: usize,
    has_comment: bool,
    /// The sources that could not be read. They may hold what the others lack.
    unread: Vec<String>,
    findings: Vec<Finding>,
}

impl Tally {
    fn add(&mut self, check: Check, source: &Source, found: Vec<(usize, String)>) {
        for (line, message) in found {
            self.findings.push(Finding {
                check,
                file: safe::line(&source.name),
                line,
                message: safe::shortened(&message, 200),
            });
        }
    }

    fn lacks(&self) -> Vec<(Check, String)> {
        let mut lacks = Vec::new();
        if self.unread.is_empty() && self.classes < 2 {
            let message =
                format!("at least two classes are asked for, and the program has {}", self.classes);
            lacks.push((Check::TwoClasses, message));
        }
        if self.unread.is_empty() && !self.has_comment {
            lacks.push((Check::Comments, "the sources have no comments".to_owned()));
        }
        lacks
    }
}

impl Rubric {
    pub(crate) fn new(function_lines: Option<usize>, starter: Option<&Bundle>) -> Self {
        let files = starter
            .iter()
            .flat_map(|bundle| bundle.files.values())
            .filter_map(|content| content.read(1 << 22).ok());
        Self {
            function_lines: function_lines.unwrap_or(20),
            starter: files
                .map(|bytes| Source::likeness_of(&crate::text::decode_lossy(&bytes)))
                .collect(),
        }
    }

    pub(crate) fn is_starter(&self, program: &Program) -> bool {
        program.own_sources().next().is_some()
            && program.own_sources().all(|source| self.is_starter_file(source))
    }

    pub(crate) fn is_starter_file(&self, source: &Source) -> bool {
        self.starter.contains(&source.likeness())
    }

    /// `bundle` holds the program's other files too. With the findings come notes on what could not
    /// be checked.
    pub(crate) fn review(&self, program: &Program, bundle: &Bundle) -> (Vec<Finding>, Vec<String>) {
        let own: Vec<&Source> =
            program.own_sources().filter(|source| !self.is_starter_file(source)).collect();
        let Some(first) = own.first().copied().or(program.own_sources().next()) else {
            return Default::default();
        };
        let at_top =
            |(check, message)| Finding { check, file: safe::line(&first.name), line: 1, message };
        let tally = self.read_sources(program, &own);
        let mut findings: Vec<Finding> = tally.iter().flat_map(Tally::lacks).map(at_top).collect();
        let Tally { findings: in_sources, unread, .. } = tally.unwrap_or_default();
        findings.extend(in_sources);
        findings.extend(self.missing_documents(program, bundle).map(at_top));
        (capped(findings), unread)
    }

    fn missing_documents(
        &self,
        program: &Program,
        bundle: &Bundle,
    ) -> impl Iterator<Item = (Check, String)> {
        let is_design = |name: &str| {
            name.to_lowercase().contains("design")
                && !program.sources.iter().any(|source| base_name(&source.name) == base_name(name))
        };
        let mut bundle = bundle.clone();
        bundle.files.retain(|name, content| {
            !program.supplies.knows(name) || !program.supplies.is_unchanged(name, content)
        });
        let readme = (!self.has_document(&bundle, is_readme)).then_some((Check::Readme, "README"));
        let design = (!self.has_document(&bundle, is_design)).then_some((
            Check::DesignDocument,
            "design document (a file with \"design\" in its name)",
        ));
        readme
            .into_iter()
            .chain(design)
            .map(|(check, what)| (check, format!("the submission has no {what}")))
    }

    /// `None` for a language without a grammar.
    fn read_sources(&self, program: &Program, own: &[&Source]) -> Option<Tally> {
        let syntax = program.language.syntax?;
        let mut tally = Tally::default();
        for source in program.own_sources() {
            let Some(parsed) = syntax.parse(&source.text) else {
                tally.unread.push(format!(
                    "passed over {} in the style checks: it is too large or too slow to parse",
                    safe::line(&source.name)
                ));
                continue;
            };
            // A starter's class is part of the design, though its faults and comments are not the
            // student's.
            tally.classes += classes::count(&parsed);
            if own.iter().any(|own| own.name == source.name) {
                tally.has_comment |= functions::has_comment(&parsed);
                tally.add(
                    Check::ShortFunctions,
                    source,
                    functions::longer_than(&parsed, self.function_lines),
                );
                tally.add(Check::PrivateFields, source, classes::exposed_fields(&parsed, syntax));
            }
        }
        Some(tally)
    }

    fn has_document(&self, bundle: &Bundle, is_it: impl Fn(&str) -> bool) -> bool {
        let mut named = bundle.files.iter().filter(|(name, _)| is_it(base_name(name)));
        named.any(|(_, content)| {
            let text =
                crate::text::decode_lossy(&content.read(1 << 20).unwrap_or_default()).into_owned();
            !text.trim().is_empty() && !self.starter.contains(&Source::likeness_of(&text))
        })
    }
}

/// Keeps some of each check, so that a flood of one cannot hide another.
fn capped(mut findings: Vec<Finding>) -> Vec<Finding> {
    let mut seen: BTreeMap<Check, usize> = BTreeMap::new();
    findings.retain(|finding| {
        *seen.entry(finding.check).and_modify(|count| *count += 1).or_default() < MOST_FINDINGS
    });
    findings.sort_by(|a, b| (a.check, &a.file, a.line).cmp(&(b.check, &b.file, b.line)));
    findings
}
