//! `mazejudge lint`.

use std::collections::HashMap;
use std::path::{Path, PathBuf};

use annotate_snippets::{AnnotationKind, Level, Origin, Renderer, Snippet};
use rayon::prelude::*;
use serde_json::{Value, json};

use super::args::Format;
use super::{Config, Outcome, Status, console};
use crate::analysis::lint::{self, Concern};
use crate::maze::folder::{self, MazeFile};
use crate::maze::read::{self, Document};
use crate::maze::{Game, Reading, Rules};
use crate::text::{Fallible, Problem, Problems, counted, digest, files, listed, safe};

#[derive(clap::Args)]
#[command(after_help = "Examples:\n  mazejudge lint mazes\n  mazejudge lint --fix from-excel.csv")]
pub(super) struct Options {
    /// Mazes, or folders of mazes [default: mazes]
    #[arg(value_name = "PATH")]
    paths: Vec<PathBuf>,
    /// The hare's rules [default: auto]
    #[arg(long)]
    rules: Option<Rules>,
    /// Rewrite each readable maze in the canonical form, keeping the original as NAME.orig
    #[arg(long)]
    fix: bool,
    /// How to print the findings
    #[arg(long, value_enum, default_value_t)]
    format: Format,
}

#[derive(Default)]
struct Linted {
    path: PathBuf,
    kind: Option<(Game, Option<Rules>)>,
    errors: Problems,
    warnings: Vec<(Concern, Problem)>,
    /// Equal for mazes that are the same however they are spelled.
    identity: Option<String>,
    /// Where `--fix` put the original.
    original: Option<PathBuf>,
}

pub(super) fn run(options: &Options, config: &Config) -> Outcome {
    let (groups, mazes) = (
        config.groups(options.rules),
        list(&if options.paths.is_empty() { vec![config.mazes()] } else { options.paths.clone() })?,
    );
    let mut all: Vec<Linted> = mazes
        .par_iter()
        .map(|file| lint_file(&file.path, groups.reading_of(&file.path, &file.name), options.fix))
        .collect::<Fallible<_>>()?;
    find_twins(&mut all);
    let (errors, warnings) =
        all.iter().fold((0, 0), |sum, linted| (sum.0 + linted.errors.iter().count(), sum.1 + linted.warnings.len()));
    match options.format {
        Format::Json => console::json(
            &json!({"errors": errors, "warnings": warnings, "files": all.iter().map(Linted::to_json).collect::<Vec<_>>()}),
        )?,
        Format::Text => {
            let findings: String = all.iter().map(Linted::to_text).collect();
            console::print(&format!(
                "{findings}{}: {}, {}\n",
                counted(all.len(), "maze"),
                counted(errors, "error"),
                counted(warnings, "warning")
            ))?;
        }
    }
    Ok(Status::fault_if(errors > 0))
}

/// Each file once, however it is reached.
fn list(paths: &[PathBuf]) -> Fallible<Vec<MazeFile>> {
    let (mut mazes, mut seen) = (Vec::new(), std::collections::HashSet::new());
    for path in paths {
        let listing = folder::list(path)?;
        if !listing.passed_over.is_empty() {
            console::warn(&format!("passed over what is not a maze file: {}", listed(&listing.passed_over, 50)));
        }
        listing.mazes.first().ok_or_else(|| folder::empty(path, None))?;
        mazes.extend(listing.mazes.into_iter().filter(|maze| seen.insert(std::path::absolute(&maze.path).ok())));
    }
    Ok(mazes)
}

/// An error is a file that cannot be read or written. What is wrong inside it is a finding.
fn lint_file(path: &Path, reading: Reading, fix: bool) -> Fallible<Linted> {
    let broken = |errors: Problems| Linted { path: path.to_owned(), errors: errors.in_file(path), ..Linted::default() };
    let bytes = match read::bytes(path)? {
        Ok(bytes) => bytes,
        Err(too_large) => return Ok(broken(too_large.into())),
    };
    let document = match read::document(&bytes, reading) {
        Ok(document) => document,
        Err(errors) => return Ok(broken(errors)),
    };
    let warnings =
        warnings(&document, fix).into_iter().map(|(concern, problem)| (concern, problem.in_file(path))).collect();
    let original =
        (fix && bytes != document.canonical).then(|| rewrite(path, &bytes, &document.canonical)).transpose()?;
    let (maze, errors) = (&document.maze, Problems::default());
    Ok(Linted {
        path: path.to_owned(),
        kind: Some((maze.game(), maze.rules())),
        errors,
        warnings,
        identity: Some(digest([maze.to_text()])),
        original,
    })
}

fn warnings(document: &Document, fix: bool) -> Vec<(Concern, Problem)> {
    let title =
        Problem::new("this line is taken as a title, and passed over", "if it is a row of the maze, correct it");
    let titles =
        document.titles.iter().filter(|_| !fix).map(|excerpt| (Concern::Title, title.clone().at(excerpt.clone())));
    let located = |warning: lint::Warning| {
        (
            warning.concern,
            Problem {
                excerpt: warning.place.and_then(|place| document.locate(place)).map(Box::new),
                ..warning.problem
            },
        )
    };
    titles.chain(lint::warnings(&document.maze).into_iter().map(located)).collect()
}

/// Never replaces an earlier original.
fn rewrite(path: &Path, old: &[u8], canonical: &[u8]) -> Fallible<PathBuf> {
    let with_ending = |ending: String| PathBuf::from([path.as_os_str(), ending.as_ref()].join("".as_ref()));
    let mut names =
        [".orig".to_owned()].into_iter().chain((2..).map(|number| format!(".{number}.orig"))).map(with_ending);
    let original = names.find(|name| name.symlink_metadata().is_err()).unwrap_or_default();
    files::write_durably(&original, |out| out.write_all(old))?;
    files::write(path, canonical).map(|()| original)
}

fn find_twins(all: &mut [Linted]) {
    let mut first: HashMap<String, PathBuf> = HashMap::new();
    for linted in all {
        let Some(identity) = linted.identity.take() else { continue };
        let twin = first.entry(identity).or_insert(linted.path.clone());
        let problem = Problem::new(
            format!("this maze is identical to {}", twin.display()),
            "it would count twice: remove one, or use a group's weight",
        );
        linted
            .warnings
            .extend((*twin != linted.path).then(|| (Concern::IdenticalMazes, problem.in_file(&linted.path))));
    }
}

impl Linted {
    fn to_text(&self) -> String {
        let errors = self.errors.iter().map(|problem| render(Level::ERROR, problem));
        let fixed = self.original.iter().map(|original| {
            safe::line(&format!("fixed {}; the original is {}", self.path.display(), original.display())) + "\n"
        });
        errors.chain(self.warnings.iter().map(|(_, problem)| render(Level::WARNING, problem))).chain(fixed).collect()
    }

    fn to_json(&self) -> Value {
        let finding = |kind: Value, problem: &Problem| {
            let at = problem.excerpt.as_ref();
            json!({"kind": kind, "line": at.map(|at| at.line), "column": at.map(|at| at.column), "message": problem.cause, "remedy": problem.remedy})
        };
        json!({
            "file": self.path.to_string_lossy(),
            "game": self.kind.map(|kind| kind.0),
            "rules": self.kind.and_then(|kind| kind.1),
            "errors": self.errors.iter().map(|problem| finding(json!("error"), problem)).collect::<Vec<_>>(),
            "warnings": self.warnings.iter().map(|(concern, problem)| finding(json!(concern), problem)).collect::<Vec<_>>(),
            "original": self.original.as_ref().map(|original| original.to_string_lossy()),
        })
    }
}

fn render(level: Level<'_>, problem: &Problem) -> String {
    let file = safe::line(problem.file.as_deref().unwrap_or_default());
    let title = level.primary_title(safe::line(&problem.cause));
    let group = match &problem.excerpt {
        Some(at) => title.element(
            Snippet::source(&at.text)
                .line_start(at.line)
                .path(file)
                .annotation(AnnotationKind::Primary.span(at.marked.clone())),
        ),
        None => title.element(Origin::path(file)),
    };
    format!("{}\n\n", Renderer::styled().render(&[group.element(Level::HELP.message(safe::line(&problem.remedy)))]))
}
