//! Settings for some of the mazes.

use std::path::{Path, PathBuf};

use globset::{GlobBuilder, GlobMatcher};
use serde::{Deserialize, Serialize};

use super::{Config, Keys};
use crate::maze::{Asked, Game, GraphKeys, RuleOptions, Rules};
use crate::maze_files::{MazeFile, folder};
use crate::text::files::{folder_name, relative_name};
use crate::text::{Fallible, Problem};

#[derive(Clone, Debug, Deserialize)]
#[serde(try_from = "String")]
pub(crate) struct Pattern(GlobMatcher);

impl TryFrom<String> for Pattern {
    type Error = globset::Error;

    fn try_from(text: String) -> Result<Self, Self::Error> {
        let glob = GlobBuilder::new(text.trim_start_matches("./").trim_end_matches('/'))
            .literal_separator(true)
            .build()?;
        Ok(Self(glob.compile_matcher()))
    }
}

impl Keys {
    /// Whether a group or a part has the maze. A pattern that matches a folder matches all that is
    /// in it.
    pub(crate) fn has(&self, names: &[&str]) -> bool {
        let Some(Pattern(pattern)) = &self.mazes else { return true };
        let mut paths = names.iter().flat_map(|name| Path::new(name).ancestors());
        paths.any(|path| !path.as_os_str().is_empty() && pattern.is_match(path))
    }

    pub(crate) fn pattern(&self) -> &str {
        self.mazes.as_ref().map_or("**", |pattern| pattern.0.glob().glob())
    }
}

#[derive(Clone, Debug, Default)]
pub(crate) struct Groups {
    /// Where two set the same key, the later one wins.
    groups: Vec<Keys>,
    /// The part that is being played.
    part: Option<Keys>,
    /// While none is, a maze is read as in the first of these that has it.
    parts: Vec<Keys>,
    /// For each game.
    tables: [Keys; Game::ALL.len()],
    /// For a maze in no group.
    pub(crate) usual: RuleOptions,
    /// `--rules`, which goes before everything.
    pub(crate) forced: Option<Rules>,
    /// The maze folder of `config.toml`, with links resolved.
    configured_folder: Option<PathBuf>,
}

impl Config {
    /// `forced` is `--rules`.
    pub(crate) fn groups(&self, forced: Option<Rules>) -> Groups {
        let chosen = Keys { game: self.game, ..Keys::default() };
        let tables = std::array::from_fn(|game| self.keys(Game::ALL[game]).over(&chosen));
        Groups {
            groups: self.group.clone(),
            part: self.chosen().cloned(),
            parts: if self.chosen().is_some() { Vec::new() } else { self.part.clone() },
            usual: rule_options(&tables),
            tables,
            forced,
            configured_folder: self.mazes(None).canonicalize().ok(),
        }
    }
}

/// A maze's game is not known until it is read, so these are made from the keys of every game.
fn rule_options(tables: &[Keys; Game::ALL.len()]) -> RuleOptions {
    let defaults = RuleOptions::default();
    let prison = &tables[Game::Prison as usize];
    let Keys { directed, start, target, game, .. } = tables[Game::Graph as usize].clone();
    let is_chosen = game == Some(Game::Graph);
    let asked = |&Keys { form, facing, require_length, .. }| Asked { form, facing, require_length };
    RuleOptions {
        rules: tables[Game::Hare as usize].rules.unwrap_or(defaults.rules),
        two_way: prison.two_way.unwrap_or(defaults.two_way),
        numbers_only: prison.numbers_only.unwrap_or(defaults.numbers_only),
        length_counts: prison.length_counts.unwrap_or(defaults.length_counts),
        keys: tables[Game::Grid as usize].grid_keys().into(),
        graph: GraphKeys { directed, start, target, is_chosen, style: None }.into(),
        asked: tables.each_ref().map(asked),
    }
}

/// Refuses `--rules` where it would change nothing.
pub(crate) fn check_rules(
    rules: Option<Rules>,
    games: impl IntoIterator<Item = Game>,
) -> Fallible<()> {
    if rules.is_some() && games.into_iter().all(|game| game.preset().rule_sets.is_empty()) {
        let cause = "--rules is about the hare, and no maze here is the hare's";
        return Err(Problem::new(cause, "leave it out"));
    }
    Ok(())
}

impl Groups {
    /// The name that the patterns were written for, whichever folder or file a command was given.
    pub(crate) fn configured_name(&self, path: &Path) -> Option<String> {
        let folder = self.configured_folder.as_ref()?;
        let parent =
            path.parent().filter(|parent| !parent.as_os_str().is_empty()).unwrap_or(Path::new("."));
        let path = parent.canonicalize().ok()?.join(path.file_name()?);
        path.starts_with(folder).then(|| relative_name(&path, folder))
    }

    fn last<T>(&self, names: &[&str], key: impl Fn(&Keys) -> Option<T>) -> Option<T> {
        self.groups.iter().rev().filter(|group| group.has(names)).find_map(key)
    }

    /// All that holds for a maze of this game.
    pub(crate) fn keys(&self, game: Game, names: &[&str]) -> Keys {
        let part = self.parts.iter().find(|part| part.is_for(game) && part.has(names));
        let layers = part.into_iter().chain(self.groups.iter().filter(|group| group.has(names)));
        layers.fold(self.tables[game as usize].clone(), |under, layer| layer.over(&under))
    }

    pub(crate) fn options(&self, names: &[&str]) -> RuleOptions {
        let mut options = self.usual.clone();
        if self.parts.iter().chain(&self.groups).any(|layer| layer.has(names)) {
            options = rule_options(&std::array::from_fn(|game| self.keys(Game::ALL[game], names)));
        }
        RuleOptions { rules: self.forced.unwrap_or(options.rules), ..options }
    }

    /// The part that is being played.
    pub(crate) fn part(&self) -> Option<&Keys> {
        self.part.as_ref()
    }

    /// The same groups, as they are under another config.
    pub(crate) fn under(&self, config: &Config) -> Self {
        config.groups(self.forced)
    }

    /// For a maze that is named on the command line.
    pub(crate) fn options_of(&self, file: &MazeFile) -> RuleOptions {
        self.options(&[
            self.configured_name(&file.path).as_deref().unwrap_or(&file.name),
            &file.name,
        ])
    }

    /// What the groups say outright.
    pub(crate) fn says_hidden(&self, names: &[&str]) -> Option<bool> {
        self.last(names, |group| group.hidden)
    }

    pub(crate) fn marking(&self, names: &[&str]) -> Marking {
        Marking {
            hidden: self.says_hidden(names).unwrap_or(names.iter().any(is_in_a_hidden_folder)),
            weight: self.last(names, |group| group.weight).unwrap_or(1.0),
            extra_credit: self.last(names, |group| group.extra_credit),
        }
    }

    /// The patterns that match neither these names nor any maze of the configured folder, among the
    /// groups that hide their mazes or among the others.
    pub(crate) fn unmatched(&self, names: &[&str], that_hide: bool) -> Vec<String> {
        let mut groups: Vec<&Keys> =
            self.groups.iter().filter(|group| (group.hidden == Some(true)) == that_hide).collect();
        groups.retain(|group| !group.has(names));
        if groups.is_empty() {
            return Vec::new();
        }
        let listing = self.configured_folder.as_ref().and_then(|root| folder::list(root).ok());
        let configured: Vec<&str> =
            listing.iter().flat_map(|listing| &listing.mazes).map(|file| &*file.name).collect();
        groups
            .iter()
            .filter(|group| !group.has(&configured))
            .map(|group| group.pattern().to_owned())
            .collect()
    }

    /// For each group, whether it has any of these mazes.
    pub(crate) fn in_use(&self, names: &[&str]) -> Vec<bool> {
        self.groups.iter().map(|group| group.has(names)).collect()
    }
}

pub(super) fn is_in_a_hidden_folder(name: &&str) -> bool {
    folder_name(name).split('/').any(|folder| folder.eq_ignore_ascii_case("hidden"))
}

/// What a `[[group]]` says about marking a maze.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub(crate) struct Marking {
    pub(crate) hidden: bool,
    pub(crate) weight: f64,
    /// Unset, a four-way maze is extra credit and any other is not.
    pub(crate) extra_credit: Option<bool>,
}

impl Default for Marking {
    fn default() -> Self {
        Self { hidden: false, weight: 1.0, extra_credit: None }
    }
}
