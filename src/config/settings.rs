//! Loads the config, and answers what it comes to once the defaults are filled in.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::sync::LazyLock;

use regex::Regex;

use super::groups::Group;
use super::{Config, EntrantKeys, GradingPolicy, Groups, errors};
use crate::execute::Dialogue;
use crate::games::{Check, Game, RuleOptions, Rules};
use crate::intake::Student;
use crate::language::Languages;
use crate::text;
use crate::text::{Fallible, Problem, files};

impl Config {
    /// Reads the named file, or else `./config.toml` if there is one.
    pub(crate) fn load(named: Option<&Path>) -> Fallible<Self> {
        let Some(path) = named.or(Some(Path::new("config.toml")).filter(|usual| usual.exists())) else {
            return Ok(Self::default());
        };
        let read = || {
            let text = tidy_outside_strings(&text::decode(&files::read(path)?)?);
            let config = Self { path: Some(path.to_owned()), text: text.clone(), ..errors::parse(&text)? };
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
        if written.exists() { written } else { self.base().join(path.to_string_lossy().replace('\\', "/")) }
    }

    /// The folder that a flag names, or else the configured one.
    pub(crate) fn mazes(&self, flag: Option<&PathBuf>) -> PathBuf {
        flag.cloned().unwrap_or_else(|| self.resolve(self.mazes.as_deref().unwrap_or(Path::new("mazes"))))
    }

    /// The folder that a flag names, or else the configured one.
    pub(crate) fn out(&self, flag: Option<&PathBuf>) -> PathBuf {
        flag.cloned().unwrap_or_else(|| self.resolve(self.out.as_deref().unwrap_or(Path::new("results"))))
    }

    pub(crate) fn starter(&self) -> Option<PathBuf> {
        self.rubric.starter.as_deref().map(|starter| self.resolve(starter))
    }

    /// Each set of submissions, with the games that it enters.
    pub(crate) fn submissions(&self, flag: Option<&PathBuf>) -> BTreeMap<PathBuf, Vec<Game>> {
        let own = |game: &Game| match game {
            Game::Hare => self.hare.submissions.as_deref(),
            Game::Prison => self.prison.submissions.as_deref(),
        };
        let usual = Some(self.resolve(Path::new("submissions")));
        let usual = usual.filter(|usual| usual.exists() && Game::ALL.iter().all(|game| own(game).is_none()));
        let shared = flag.cloned().or(self.submissions.as_deref().map(|path| self.resolve(path))).or(usual);
        let is_by_game =
            shared.as_ref().is_some_and(|shared| Game::ALL.iter().all(|game| shared.join(game.to_string()).is_dir()));
        let mut sets: BTreeMap<PathBuf, Vec<Game>> = BTreeMap::new();
        for game in Game::ALL {
            let shared = shared.clone().map(|shared| if is_by_game { shared.join(game.to_string()) } else { shared });
            if let Some(path) = own(game).filter(|_| flag.is_none()).map(|path| self.resolve(path)).or(shared) {
                sets.entry(path).or_default().push(*game);
            }
        }
        sets
    }

    pub(crate) fn seed(&self) -> u64 {
        self.seed.unwrap_or(1)
    }

    pub(crate) fn languages(&self) -> Fallible<Languages> {
        errors::languages(self)
    }

    /// An entrant's own keys, by its name or the student's id.
    pub(crate) fn entrant(&self, name: &str, student: Option<&Student>) -> EntrantKeys {
        self.entrants.get(name).or_else(|| self.entrants.get(&student?.id)).cloned().unwrap_or_default()
    }

    /// `forced` is `--rules`.
    pub(crate) fn groups(&self, forced: Option<Rules>) -> Groups {
        let defaults = RuleOptions::default();
        let usual = RuleOptions {
            rules: self.hare.rules.unwrap_or(defaults.rules),
            two_way: self.prison.two_way.unwrap_or(defaults.two_way),
            numbers_only: self.prison.numbers_only.unwrap_or(defaults.numbers_only),
            length_counts: self.prison.length_counts.unwrap_or(defaults.length_counts),
        };
        Groups { groups: self.group.clone(), usual, forced, configured_folder: self.mazes(None).canonicalize().ok() }
    }

    pub(crate) fn dialogue(&self, game: Game) -> Dialogue {
        match game {
            Game::Hare => self.hare.dialogue(Dialogue::of_handout(game)),
            Game::Prison => self.prison.dialogue(Dialogue::of_handout(game)),
        }
    }

    pub(crate) fn policy(&self) -> GradingPolicy {
        let mut points = self.points.clone().unwrap_or_default();
        if self.rubric.function_lines.is_some() {
            points.rubric.entry(Check::ShortFunctions).or_default();
        }
        GradingPolicy { points, adjustments: self.adjustment.clone() }
    }

    /// Whether this config is a file that names `folder` as its output folder.
    pub(crate) fn is_for(&self, folder: &Path) -> bool {
        self.path.is_some()
            && self.out(None).canonicalize().is_ok_and(|out| folder.canonicalize().is_ok_and(|folder| folder == out))
    }

    pub(crate) fn sets_points(&self) -> bool {
        self.points.is_some() || !self.adjustment.is_empty() || self.group.iter().any(Group::sets_marks)
    }
}

/// Undoes what editors and pasting do to a file, and leaves what is inside its strings alone.
fn tidy_outside_strings(text: &str) -> String {
    static PIECES: LazyLock<Regex> =
        pattern!(r#"(?s)(""".*?"""|'''.*?'''|"(?:\\.|[^"\\\n])*"|'[^'\n]*')|#[^\n]*|[^"'#]+"#);
    let tidied = |piece: &regex::Captures<'_>| {
        if piece.get(1).is_some() { piece[0].to_owned() } else { text::tidy(&piece[0]).into_owned() }
    };
    PIECES.replace_all(&text::unix_line_ends(&text.replace('\0', "")), tidied).into_owned()
}
