//! `mazejudge lint`.

use std::collections::HashMap;
use std::path::{Path, PathBuf};

use annotate_snippets::{AnnotationKind, Level, Origin, Renderer, Snippet};
use rayon::prelude::*;
use serde_json::{Value, json};

use super::command::{Format, Outcome, Status};
use super::console;
use crate::config::{Config, check_rules};
use crate::export::wording;
use crate::maze::{Document, Game, Maze, RuleOptions, Rules, Warning};
use crate::maze_files::{MazeFile, folder};
use crate::text::{Fallible, Problem, Problems, counted, digest, files, free_name, listed, safe};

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
    reading: Option<String>,
    errors: Problems,
    warnings: Vec<(&'static str, Problem)>,
    /// Equal for mazes that are the same however they are spelled.
    identity: Option<String>,
    /// Where `--fix` put the original.
    original: Option<PathBuf>,
}

pub(super) fn run(options: &Options, config: &Config) -> Outcome {
    let paths =
        if options.paths.is_empty() { vec![config.mazes(None)] } else { options.paths.clone() };
    let groups = config.groups(options.rules);
    let mazes = list(&paths)?;
    let lint = |file: &MazeFile| lint_file(file, &groups.options_of(file), options.fix);
    if options.rules.is_some() {
        // A file that cannot be read may be one that the flag applies to.
        let game =
            |file: &MazeFile| file.load(&groups.options_of(file)).ok().map(|maze| maze.game());
        if let Some(games) = mazes.iter().map(game).collect::<Option<Vec<_>>>() {
            check_rules(options.rules, games)?;
        }
    }
    let mut all: Vec<Linted> = mazes.par_iter().map(lint).collect::<Fallible<_>>()?;
    find_twins(&mut all);
    report(&all, options.format)
}

fn report(all: &[Linted], format: Format) -> Outcome {
    let errors: usize = all.iter().map(|linted| linted.errors.iter().count()).sum();
    let warnings: usize = all.iter().map(|linted| linted.warnings.len()).sum();
    match format {
        Format::Json => {
            let files: Vec<Value> = all.iter().map(Linted::to_json).collect();
            console::json(&json!({"errors": errors, "warnings": warnings, "files": files}))?;
        }
        Format::Text => {
            let mut findings: String = all.iter().map(Linted::to_text).collect();
            let readings = wording::readings(
                all.iter()
                    .map(|linted| (linted.path.to_str().unwrap_or_default(), &linted.reading)),
            );
            findings.extend(readings.iter().map(|line| wording::wrapped(line, "", "  ")));
            let [mazes, errors, warnings] =
                [(all.len(), "maze"), (errors, "error"), (warnings, "warning")]
                    .map(|(count, noun)| counted(count, noun));
            console::print(&format!("{findings}{mazes}: {errors}, {warnings}\n"))?;
        }
    }
    Ok(Status::fault_if(errors > 0))
}

/// Each file once, however it is reached.
fn list(paths: &[PathBuf]) -> Fallible<Vec<MazeFile>> {
    let mut mazes = Vec::new();
    let mut seen = std::collections::HashSet::new();
    for path in paths {
        let listing = folder::list(path)?;
        if !listing.passed_over.is_empty() {
            console::warn(&format!(
                "passed over what is not a maze file: {}",
                listed(&listing.passed_over, 50)
            ));
        }
        listing.mazes.first().ok_or_else(|| folder::empty(path, None))?;
        mazes.extend(
            listing
                .mazes
                .into_iter()
                .filter(|maze| seen.insert(std::path::absolute(&maze.path).ok())),
        );
    }
    Ok(mazes)
}

/// An error is a file that cannot be read or written. What is wrong inside it is a finding.
fn lint_file(file: &MazeFile, options: &RuleOptions, fix: bool) -> Fallible<Linted> {
    let path = &file.path;
    let broken = |errors: Problems| Linted { path: path.clone(), errors, ..Linted::default() };
    let (bytes, document) = match file.document(options)? {
        Some(Ok(read)) => read,
        Some(Err(errors)) => return Ok(broken(errors)),
        None => {
            let unlocated = |maze: &Maze| {
                maze.warnings().into_iter().map(|warning| (warning.kind, warning.problem)).collect()
            };
            return Ok(file
                .load(options)
                .map_or_else(broken, |maze| Linted::of(path, &maze, unlocated(&maze))));
        }
    };
    let canonical = if fix { Some(document.canonical()) } else { None };
    let original = canonical
        .filter(|canonical| *canonical != bytes)
        .map(|canonical| rewrite(path, &bytes, &canonical))
        .transpose()?;
    let mut warnings = warnings(&document);
    warnings.retain(|(kind, _)| !fix || *kind != "title");
    Ok(Linted { original, ..Linted::of(path, &document.maze, warnings) })
}

fn warnings(document: &Document) -> Vec<(&'static str, Problem)> {
    let title = Problem::new(
        "this line is taken as a title, and passed over",
        "if it is a row of the maze, correct it",
    );
    let titles = document.titles.iter().map(|excerpt| ("title", title.clone().at(excerpt.clone())));
    let located = |Warning { kind, place, problem }| {
        (
            kind,
            Problem {
                excerpt: place.and_then(|place| document.locate(place)).map(Box::new),
                ..problem
            },
        )
    };
    titles.chain(document.maze.warnings().into_iter().map(located)).collect()
}

/// Never replaces an earlier original.
fn rewrite(path: &Path, old: &[u8], canonical: &[u8]) -> Fallible<PathBuf> {
    let with_ending =
        |ending: String| PathBuf::from([path.as_os_str(), ending.as_ref()].join("".as_ref()));
    let numbered = |number| with_ending(format!(".{number}.orig"));
    let original = free_name(with_ending(".orig".to_owned()), numbered, |name| {
        name.symlink_metadata().is_err()
    });
    files::write_durably(&original, |out| out.write_all(old))?;
    files::write(path, canonical).map(|()| original)
}

fn find_twins(all: &mut [Linted]) {
    let mut first: HashMap<String, PathBuf> = HashMap::new();
    for linted in all {
        let Some(identity) = linted.identity.take() else { continue };
        let twin = first.entry(identity).or_insert(linted.path.clone());
        if *twin != linted.path {
            let cause = format!("this maze is identical to {}", twin.display());
            let problem =
                Problem::new(cause, "it would count twice: remove one, or use a group's weight");
            linted.warnings.push(("identical-mazes", problem.in_file(&linted.path)));
        }
    }
}

impl Linted {
    fn of(path: &Path, maze: &Maze, warnings: Vec<(&'static str, Problem)>) -> Self {
        Self {
            path: path.to_owned(),
            kind: Some((maze.game(), maze.layout().rules())),
            reading: maze.layout().reading(),
            warnings: warnings
                .into_iter()
                .map(|(kind, problem)| (kind, problem.in_file(path)))
                .collect(),
            identity: Some(digest([maze.layout().to_text()])),
            ..Self::default()
        }
    }

    fn to_text(&self) -> String {
        let errors = self.errors.iter().map(|problem| render(Level::ERROR, problem));
        let fixed = self.original.iter().map(|original| {
            safe::line(&format!(
                "fixed {}; the original is {}",
                self.path.display(),
                original.display()
            )) + "\n"
        });
        errors
            .chain(self.warnings.iter().map(|(_, problem)| render(Level::WARNING, problem)))
            .chain(fixed)
            .collect()
    }

    fn to_json(&self) -> Value {
        let finding = |kind: &str, problem: &Problem| {
            let at = problem.excerpt.as_ref();
            json!({
                "kind": kind,
                "line": at.map(|at| at.line),
                "column": at.map(|at| at.column),
                "message": problem.cause,
                "remedy": problem.remedy,
            })
        };
        let errors = self.errors.iter().map(|problem| finding("error", problem));
        let warnings = self.warnings.iter().map(|(kind, problem)| finding(kind, problem));
        json!({
            "file": self.path.to_string_lossy(),
            "game": self.kind.map(|kind| kind.0),
            "rules": self.kind.and_then(|kind| kind.1),
            "reading": self.reading,
            "errors": Vec::from_iter(errors),
            "warnings": Vec::from_iter(warnings),
            "original": self.original.as_ref().map(|original| original.to_string_lossy()),
        })
    }
}

fn render(level: Level<'_>, problem: &Problem) -> String {
    let file = safe::line(problem.file.as_deref().unwrap_or_default());
    let title = level.primary_title(safe::line(&problem.cause));
    let group = match &problem.excerpt {
        Some(at) => {
            let marked = AnnotationKind::Primary.span(at.marked.clone());
            title.element(
                Snippet::source(&at.text).line_start(at.line).path(file).annotation(marked),
            )
        }
        None => title.element(Origin::path(file)),
    };
    format!(
        "{}\n\n",
        Renderer::styled()
            .render(&[group.element(Level::HELP.message(safe::line(&problem.remedy)))])
    )
}
