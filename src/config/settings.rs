//! Loads the config, and answers what it comes to once the defaults are filled in.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::sync::LazyLock;

use regex::Regex;

use super::groups::Group;
use super::keys::Paths;
use super::{Config, EntrantKeys, GradingPolicy, Groups, Sheet, errors};
use crate::execute::Dialogue;
use crate::games::{Check, Game, MazeKind, RuleOptions, Rules};
use crate::intake::{Student, own_files};
use crate::language::Languages;
use crate::text;
use crate::text::{Fallible, Problem, files};

impl Config {
    /// Reads the named file, or else `./config.toml` if there is one.
    pub(crate) fn load(named: Option<&Path>) -> Fallible<Self> {
        let Some(path) = named.or(Some(Path::new("config.toml")).filter(|usual| usual.exists()))
        else {
            return Ok(Self::default());
        };
        let read = || {
            let text = tidy_outside_strings(&text::decode(&files::read(path)?)?);
            let config =
                Self { path: Some(path.to_owned()), text: text.clone(), ..errors::parse(&text)? };
            if !config.languages.is_empty() {
                config.languages()?;
            }
            Ok(config)
        };
        read().map_err(|problem: Problem| problem.in_file(path))
    }

    /// The folder that the config's paths are relative to.
    pub(crate) fn base(&self) -> &Path {
        self.path.as_deref().and_then(Path::parent).unwrap_or(Path::new(""))
    }

    fn resolve(&self, path: &Path) -> PathBuf {
        let written = self.base().join(path);
        if written.exists() {
            written
        } else {
            self.base().join(path.to_string_lossy().replace('\\', "/"))
        }
    }

    /// The folder that a flag names, or else the configured one.
    pub(crate) fn mazes(&self, flag: Option<&PathBuf>) -> PathBuf {
        flag.cloned()
            .unwrap_or_else(|| self.resolve(self.mazes.as_deref().unwrap_or(Path::new("mazes"))))
    }

    /// The folder that a flag names, or else the configured one.
    pub(crate) fn out(&self, flag: Option<&PathBuf>) -> PathBuf {
        flag.cloned()
            .unwrap_or_else(|| self.resolve(self.out.as_deref().unwrap_or(Path::new("results"))))
    }

    pub(crate) fn starter(&self) -> Option<PathBuf> {
        self.rubric.starter.as_deref().map(|starter| self.resolve(starter))
    }

    pub(crate) fn marks_file(&self) -> Option<PathBuf> {
        self.marks.as_deref().map(|marks| self.resolve(marks))
    }

    pub(crate) fn roster_file(&self) -> Option<PathBuf> {
        self.roster.as_deref().map(|roster| self.resolve(roster))
    }

    /// The files and folders that a person made and that this config names, each with what it is.
    pub(crate) fn inputs(&self) -> Vec<(PathBuf, &'static str)> {
        let files = [
            (self.path.clone(), "the config"),
            (self.marks_file(), "the marks sheet"),
            (self.roster_file(), "the roster"),
            (self.starter(), "the starter"),
            (Some(self.mazes(None)), "the mazes"),
        ];
        let mut inputs = Vec::new();
        for (path, what) in files {
            inputs.extend(path.map(|path| (path, what)));
        }
        for path in self.submissions(&[]).into_keys().flatten() {
            inputs.push((path, "the submissions"));
        }
        inputs
    }

    /// `None` if the config names none.
    pub(crate) fn marks_sheet(&self) -> Fallible<Option<Sheet>> {
        self.marks_file().map(|path| Sheet::read(&path)).transpose()
    }

    /// Each class, as its folders and downloads, with the games that it enters.
    pub(crate) fn submissions(&self, flags: &[PathBuf]) -> BTreeMap<Vec<PathBuf>, Vec<Game>> {
        let resolved =
            |paths: &Paths| paths.all().iter().map(|path| self.resolve(path)).collect::<Vec<_>>();
        let usual = Some(self.resolve(Path::new("submissions")));
        let usual = usual.filter(|usual| {
            usual.exists() && Game::ALL.iter().all(|game| self.submissions_of(*game).is_none())
        });
        let configured = || self.submissions.as_ref().map_or(Vec::from_iter(usual), resolved);
        let shared = if flags.is_empty() { configured() } else { flags.to_vec() };
        let mut classes: BTreeMap<Vec<PathBuf>, Vec<Game>> = BTreeMap::new();
        for &game in Game::ALL {
            let paths = match self.submissions_of(game).filter(|_| flags.is_empty()) {
                Some(own) => resolved(own),
                None => shared.iter().filter_map(|path| part_for(game, path)).collect(),
            };
            if !paths.is_empty() {
                classes.entry(paths).or_default().push(game);
            }
        }
        classes
    }

    fn submissions_of(&self, game: Game) -> Option<&Paths> {
        match game {
            Game::Hare => self.hare.submissions.as_ref(),
            Game::Prison => self.prison.submissions.as_ref(),
            Game::Grid => self.grid.submissions.as_ref(),
        }
    }

    pub(crate) fn seed(&self) -> u64 {
        self.seed.unwrap_or(1)
    }

    pub(crate) fn languages(&self) -> Fallible<Languages> {
        errors::languages(self)
    }

    /// An entrant's own keys, by its name or the student's id.
    pub(crate) fn entrant(&self, name: &str, student: Option<&Student>) -> EntrantKeys {
        self.entrants
            .get(name)
            .or_else(|| self.entrants.get(&student?.id))
            .cloned()
            .unwrap_or_default()
    }

    /// `forced` is `--rules`.
    pub(crate) fn groups(&self, forced: Option<Rules>) -> Groups {
        let defaults = RuleOptions::default();
        let usual = RuleOptions {
            rules: self.hare.rules.unwrap_or(defaults.rules),
            two_way: self.prison.two_way.unwrap_or(defaults.two_way),
            numbers_only: self.prison.numbers_only.unwrap_or(defaults.numbers_only),
            length_counts: self.prison.length_counts.unwrap_or(defaults.length_counts),
            keys: self.grid.grid_keys().kept(),
        };
        Groups {
            groups: self.group.clone(),
            usual,
            forced,
            configured_folder: self.mazes(None).canonicalize().ok(),
        }
    }

    /// For a generated maze. A four-way one is known to `auto`, so only `classic` has to be set.
    pub(crate) fn options_for(&self, kind: MazeKind) -> RuleOptions {
        let (usual, is_strict) = (self.groups(None).usual, kind.rules == Rules::Classic);
        RuleOptions {
            rules: if is_strict { Rules::Classic } else { Rules::Auto },
            two_way: false,
            ..usual
        }
    }

    pub(crate) fn dialogue(&self, game: Game) -> Dialogue {
        match game {
            Game::Hare => self.hare.dialogue(Dialogue::of_handout(game)),
            Game::Prison => self.prison.dialogue(Dialogue::of_handout(game)),
            Game::Grid => self.grid.dialogue(Dialogue::of_handout(game)),
        }
    }

    pub(crate) fn policy(&self) -> GradingPolicy {
        let mut points = self.points.clone().unwrap_or_default();
        if self.rubric.function_lines.is_some() {
            points.rubric.entry(Check::ShortFunctions).or_default();
        }
        GradingPolicy {
            points,
            adjustments: self.adjustment.clone(),
            programs_only: self.programs_only,
        }
    }

    /// Whether this config is a file that names `folder` as its output folder, or was used for the run there.
    pub(crate) fn is_for(&self, folder: &Path) -> bool {
        let is_named = self
            .out(None)
            .canonicalize()
            .is_ok_and(|out| folder.canonicalize().is_ok_and(|folder| folder == out));
        let was_used = || {
            std::fs::read_to_string(folder.join(own_files::CONFIG_NOTE))
                .is_ok_and(|note| note == self.note())
        };
        self.path.is_some() && (is_named || was_used())
    }

    /// By this an output folder knows its config again, without naming where that lies.
    pub(crate) fn note(&self) -> String {
        let path = self.path.as_ref().and_then(|path| path.canonicalize().ok()).unwrap_or_default();
        text::digest([path.as_os_str().as_encoded_bytes()])
    }

    pub(crate) fn sets_points(&self) -> bool {
        self.points.is_some()
            || self.programs_only
            || !self.adjustment.is_empty()
            || self.group.iter().any(Group::sets_marks)
    }
}

/// A folder that has subfolders named after several games gives each game its own.
fn part_for(game: Game, path: &Path) -> Option<PathBuf> {
    let subfolder =
        |game: &Game| Some(path.join(game.to_string())).filter(|folder| folder.is_dir());
    if Game::ALL.iter().filter_map(subfolder).count() > 1 {
        subfolder(&game)
    } else {
        Some(path.to_owned())
    }
}

/// Undoes what editors and pasting do to a file, and leaves what is inside its strings alone.
fn tidy_outside_strings(text: &str) -> String {
    static PIECES: LazyLock<Regex> =
        pattern!(r#"(?s)(""".*?"""|'''.*?'''|"(?:\\.|[^"\\\n])*"|'[^'\n]*')|#[^\n]*|[^"'#]+"#);
    let tidied = |piece: &regex::Captures<'_>| {
        if piece.get(1).is_some() {
            piece[0].to_owned()
        } else {
            text::tidy(&piece[0]).into_owned()
        }
    };
    PIECES.replace_all(&text::unix_line_ends(&text.replace('\0', "")), tidied).into_owned()
}
