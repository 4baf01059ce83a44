//! Loads the config, and answers what it comes to once the defaults are filled in.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::time::Duration;

use super::keys::Paths;
use super::{Config, GradingPolicy, Keys, Sheet, errors};
use crate::execute::Dialogue;
use crate::intake::own_files;
use crate::language::Languages;
use crate::maze::{Check, Game, RuleOptions, Rules, Series};
use crate::sandbox::Limits;
use crate::text;
use crate::text::{Fallible, Problem, files};

impl Config {
    pub(crate) const FILE: &str = "config.toml";

    /// Reads the named file, or else `./config.toml` if there is one.
    pub(crate) fn load(named: Option<&Path>) -> Fallible<Self> {
        let path = named.unwrap_or(Path::new(Self::FILE));
        if named.is_none() && !path.exists() {
            return Ok(Self::default());
        }
        let read = || Self::parse(&text::decode(&files::read(path)?)?, path);
        read().map_err(|problem| problem.in_file(path))
    }

    pub(crate) fn parse(text: &str, path: &Path) -> Fallible<Self> {
        // Quotes that a word processor has curled are no TOML, but inside a string they are text.
        let mut text = text::unix_line_ends(text).into_owned();
        if text.parse::<toml::Table>().is_err() {
            text = text::tidy(&text).into_owned();
        }
        let keys = errors::parse(&text)?;
        let config = Self { path: Some(path.to_owned()), text, ..keys };
        if !config.languages.is_empty() {
            config.languages()?;
        }
        Ok(config)
    }

    /// The folder that the config's paths are relative to.
    pub(crate) fn base(&self) -> &Path {
        self.path.as_deref().and_then(Path::parent).unwrap_or(Path::new(""))
    }

    pub(crate) fn resolve(&self, path: &Path) -> PathBuf {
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

    /// The instructor's own submission, which must be there if it is named.
    pub(crate) fn solution(&self, game: Game) -> Fallible<Option<PathBuf>> {
        let Some(path) = self.keys(game).solution.map(|path| self.resolve(&path)) else {
            return Ok(None);
        };
        if path.exists() {
            return Ok(Some(path));
        }
        let cause = format!("`solution` names {}, which is not there", path.display());
        let problem = Problem::new(cause, "write its path, from the config's folder");
        let file = self.path.as_deref().unwrap_or(Path::new(Self::FILE));
        Err(errors::at_key(problem, "solution", &self.text).in_file(file))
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
        let mut inputs = self.assignment_inputs();
        for (path, what) in files {
            inputs.extend(path.map(|path| (path, what)));
        }
        for keys in Game::ALL.iter().map(|game| self.table(*game)).chain(&self.part) {
            inputs.extend(keys.solution.iter().map(|path| (self.resolve(path), "the solution")));
            let own = keys.submissions.iter().flat_map(|paths| self.resolve_all(paths));
            inputs.extend(own.map(|path| (path, "the submissions")));
        }
        inputs.extend(self.shared_submissions().into_iter().map(|path| (path, "the submissions")));
        inputs
    }

    /// `None` if the config names none.
    pub(crate) fn marks_sheet(&self) -> Fallible<Option<Sheet>> {
        self.marks_file().map(|path| Sheet::read(&path)).transpose()
    }

    /// Each class, as its folders and downloads, with the games that it enters.
    pub(crate) fn submissions(&self, flags: &[PathBuf]) -> BTreeMap<Vec<PathBuf>, Vec<Game>> {
        let shared = if flags.is_empty() { self.shared_submissions() } else { flags.to_vec() };
        let mut classes: BTreeMap<Vec<PathBuf>, Vec<Game>> = BTreeMap::new();
        for &game in Game::ALL {
            let paths = match self.submissions_of(game) {
                Some(own) if flags.is_empty() => self.resolve_all(own),
                _ => shared.iter().filter_map(|path| folder_for(game, path)).collect(),
            };
            if !paths.is_empty() {
                classes.entry(paths).or_default().push(game);
            }
        }
        classes
    }

    /// For a game that names none of its own.
    fn shared_submissions(&self) -> Vec<PathBuf> {
        let usual = self.resolve(Path::new("submissions"));
        let has_own = Game::ALL.iter().any(|game| self.submissions_of(*game).is_some());
        match &self.submissions {
            Some(paths) => self.resolve_all(paths),
            None if usual.exists() && !has_own => vec![usual],
            None => Vec::new(),
        }
    }

    fn resolve_all(&self, paths: &Paths) -> Vec<PathBuf> {
        paths.all().iter().map(|path| self.resolve(path)).collect()
    }

    fn submissions_of(&self, game: Game) -> Option<&Paths> {
        let of_the_part = self.chosen().and_then(|part| part.submissions.as_ref());
        of_the_part.or(self.table(game).submissions.as_ref())
    }

    pub(crate) fn seed(&self) -> u64 {
        self.seed.unwrap_or(1)
    }

    pub(crate) fn languages(&self) -> Fallible<Languages> {
        errors::languages(self)
    }

    /// What holds in a game for a maze in no group.
    pub(crate) fn keys(&self, game: Game) -> Keys {
        let own = self.table(game).over(&self.limits);
        self.chosen().unwrap_or(&own).over(&own)
    }

    /// Those of the part that is being played, for a maze in no group.
    pub(crate) fn limits(&self) -> Limits {
        self.chosen().unwrap_or(&self.limits).over(&self.limits).limits()
    }

    /// The keys of each of the game's parts, or else its own.
    pub(super) fn keys_by_part(&self, game: Game) -> Vec<Keys> {
        let own = self.table(game).over(&self.limits);
        let parts = self.part.iter().filter(|part| part.is_for(game));
        let all: Vec<Keys> = parts.map(|part| part.over(&own)).collect();
        if all.is_empty() { vec![own] } else { all }
    }

    /// `--time-limit`, which goes before every table.
    pub(crate) fn limit_time(&mut self, flag: Option<Duration>) {
        for keys in self.part.iter_mut().chain(&mut self.group).chain([&mut self.limits]) {
            keys.time = flag.or(keys.time);
        }
    }

    /// The keys of every `[entrants.NAME]` whose name `is_called` accepts.
    pub(crate) fn keys_of(&self, is_called: impl Fn(&str) -> bool, game: Game) -> Keys {
        let mut keys = Keys::default();
        for (_, own) in self.entrants.iter().filter(|(name, _)| is_called(name)) {
            let own = own.in_game(game);
            let in_part = self.part_name().and_then(|part| own.part.as_ref()?.get(part));
            keys = in_part.unwrap_or(&own).over(&own).over(&keys);
        }
        keys
    }

    /// For a generated maze. A four-way one is known to `auto`, so only `classic` has to be set.
    pub(crate) fn options_for(&self, series: &Series) -> RuleOptions {
        let usual = self.groups(None).usual;
        let is_strict = !series.rules.is_extra();
        RuleOptions {
            rules: if is_strict { series.rules } else { Rules::Auto },
            two_way: false,
            ..usual
        }
    }

    pub(crate) fn dialogue(&self, game: Game) -> Dialogue {
        self.keys(game).dialogue(Dialogue::of_handout(game))
    }

    pub(crate) fn policy(&self) -> GradingPolicy {
        let mut points = self.points.clone().unwrap_or_default();
        if self.rubric.function_lines.is_some() {
            points.rubric.entry(Check::ShortFunctions).or_default();
        }
        GradingPolicy {
            parts: self.part_policies(&mut points),
            points,
            adjustments: self.adjustment.clone(),
            programs_only: self.programs_only,
        }
    }

    /// Whether this config is a file that names `folder` as its output folder, or was used for
    /// the run there.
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

    /// What a command must be given to find this config and that output folder.
    pub(crate) fn flags_for(&self, folder: &Path) -> String {
        let word = |path: &Path| text::safe::shell_word(&path.to_string_lossy());
        let mut flags = String::new();
        if let Some(path) = self.path.as_deref().filter(|path| *path != Path::new(Self::FILE)) {
            flags += &format!(" --config {}", word(path));
        }
        if self.out(None).canonicalize().ok() != folder.canonicalize().ok() {
            flags += &format!(" --from {}", word(folder));
        }
        flags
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
            || !self.part.is_empty()
            || self.group.iter().any(|group| group.weight.is_some() || group.extra_credit.is_some())
    }
}

/// A folder that has subfolders named after several games gives each game its own.
fn folder_for(game: Game, path: &Path) -> Option<PathBuf> {
    let subfolder =
        |game: &Game| Some(path.join(game.to_string())).filter(|folder| folder.is_dir());
    if Game::ALL.iter().filter_map(subfolder).count() > 1 {
        subfolder(&game)
    } else {
        Some(path.to_owned())
    }
}
