//! `config.toml`: its paths are relative to it, and flags override it.

mod errors;
mod file;
mod settings;

use std::path::{Path, PathBuf};

use file::File;

use crate::execute::Protocol;
use crate::language::Languages;
use crate::maze::{Game, Reading, Rules};
use crate::record::{Record, Scheme};
use crate::referee::PrisonAnswers;
use crate::sandbox::Limits;
use crate::text::{self, Fallible, files, nearest};
use crate::tournament::Groups;

const USUAL_NAME: &str = "config.toml";

pub(super) struct Config {
    file: File,
    /// The folder of the file, or the current one.
    base: PathBuf,
    /// The file and its text, if there is one.
    source: Option<(PathBuf, String)>,
}

impl Config {
    pub(super) fn load(named: Option<&Path>) -> Fallible<Self> {
        let Some(path) = named.or(Some(Path::new(USUAL_NAME)).filter(|usual| usual.exists())) else {
            return Ok(Self { file: File::default(), base: PathBuf::new(), source: None });
        };
        let read = || {
            let text = plain_text(&files::read(path)?)?;
            let file = errors::parse(&text)?;
            if !file.languages.is_empty() {
                errors::languages(&file, &text)?;
            }
            Ok(Self {
                file,
                base: path.parent().unwrap_or(Path::new("")).to_owned(),
                source: Some((path.to_owned(), text)),
            })
        };
        read().map_err(|problem: text::Problem| problem.in_file(path))
    }

    fn resolve(&self, configured: Option<&PathBuf>, usual: &str) -> PathBuf {
        let path = configured.map_or(Path::new(usual), PathBuf::as_path);
        let (written, with_slashes) = (self.base.join(path), self.base.join(path.to_string_lossy().replace('\\', "/")));
        if written.exists() { written } else { with_slashes }
    }

    pub(super) fn mazes(&self) -> PathBuf {
        self.resolve(self.file.mazes.as_ref(), "mazes")
    }

    pub(super) fn out(&self) -> PathBuf {
        self.resolve(self.file.out.as_ref(), "results")
    }

    pub(super) fn starter(&self) -> Option<PathBuf> {
        self.file.rubric.starter.as_ref().map(|starter| self.resolve(Some(starter), ""))
    }

    pub(super) fn text(&self) -> &str {
        self.source.as_ref().map_or("", |(_, text)| text)
    }

    pub(super) fn path(&self) -> Option<&Path> {
        self.source.as_ref().map(|(path, _)| path.as_path())
    }

    pub(super) fn game(&self) -> Option<Game> {
        self.file.game
    }

    pub(super) fn jobs(&self) -> Option<u16> {
        self.file.jobs
    }

    pub(super) fn seed(&self) -> u64 {
        self.file.seed.unwrap_or(1)
    }

    pub(super) fn step_budget(&self) -> Option<u64> {
        self.file.step_budget
    }

    pub(super) fn count_unsolvable(&self) -> bool {
        self.file.count_unsolvable
    }

    pub(super) fn limits(&self, time: Option<std::time::Duration>) -> Limits {
        let limits = self.file.limits.limits();
        Limits { time: time.unwrap_or(limits.time), ..limits }
    }

    pub(super) fn languages(&self) -> Fallible<Languages> {
        errors::languages(&self.file, self.text())
    }

    pub(super) fn entrants(&self) -> &std::collections::BTreeMap<String, crate::tournament::EntrantSettings> {
        &self.file.entrants
    }

    /// `forced` is `--rules`.
    pub(super) fn groups(&self, forced: Option<Rules>) -> Groups {
        let usual = Reading { rules: self.file.hare.rules, two_way: self.file.prison.two_way };
        Groups { groups: self.file.group.clone(), usual, forced, configured_folder: self.mazes().canonicalize().ok() }
    }

    pub(super) fn forms(&self) -> PrisonAnswers {
        let (prison, usual) = (&self.file.prison, PrisonAnswers::default());
        PrisonAnswers {
            numbers_only: prison.numbers_only.unwrap_or(usual.numbers_only),
            length_counts: prison.length_counts.unwrap_or(usual.length_counts),
        }
    }

    pub(super) fn protocol(&self, game: Game) -> Protocol {
        let dialogue = if game == Game::Hare { self.file.hare.dialogue() } else { self.file.prison.dialogue() };
        Protocol { forms: self.forms(), ..dialogue.applied_to(&Protocol::of_handout(game)) }
    }

    fn scheme(&self) -> Scheme {
        Scheme { points: self.file.points.clone().unwrap_or_default(), adjustments: self.file.adjustment.clone() }
    }

    /// Grades stored results by today's points, if this config sets any or is the one for that
    /// folder. A maze that was hidden stays hidden.
    pub(super) fn regrade(&self, record: &mut Record, from: &Path) {
        let groups = self.groups(None);
        let is_its_config = self.source.is_some()
            && self.out().canonicalize().is_ok_and(|out| from.canonicalize().is_ok_and(|from| from == out));
        let decides =
            is_its_config || self.file.points.is_some() || !self.file.adjustment.is_empty() || groups.sets_marks();
        for maze in &mut record.mazes {
            let today = groups.marking(&[&maze.name, maze.configured_name.as_deref().unwrap_or(&maze.name)]);
            maze.marking = crate::record::Marking {
                hidden: maze.marking.hidden || today.hidden,
                ..if decides { today } else { maze.marking }
            };
        }
        for entrant in &mut record.entrants {
            let own = crate::tournament::EntrantSettings::of(
                &entrant.name,
                entrant.details.student.as_ref(),
                self.entrants(),
            );
            entrant.details.late = own.and_then(|own| own.late).unwrap_or(entrant.details.late);
        }
        if decides {
            record.scheme = self.scheme();
        }
        record.regrade();
    }
}

/// An adjustment for a misspelled name would silently do nothing.
pub(super) fn idle_adjustments(record: &Record) -> Vec<String> {
    let submissions = || record.entrants.iter().filter(|entrant| entrant.kind.is_submission());
    let idle =
        record.scheme.adjustments.iter().filter(|adjustment| {
            record.setup.shard.is_none() && !submissions().any(|entrant| adjustment.is_for(entrant))
        });
    let tell = |name: &str| {
        nearest(name, submissions().map(|entrant| &*entrant.name))
            .map(|near| format!("the adjustment for \"{name}\" matches no entrant; the nearest is {near}"))
    };
    idle.filter_map(|adjustment| tell(&adjustment.entrant)).collect()
}

/// Undoes what editors and pasting do to a file, and leaves what is inside strings alone.
fn plain_text(bytes: &[u8]) -> Fallible<String> {
    let text = text::unix_line_ends(&text::decode(bytes)?).into_owned();
    if text.parse::<toml::Table>().is_ok() {
        return Ok(text);
    }
    Ok(text::tidy(&text).into_owned())
}
