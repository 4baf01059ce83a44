//! Settings for some of the mazes.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use globset::{GlobBuilder, GlobMatcher};
use serde::{Deserialize, Serialize};

use crate::maze::{Asked, Direction, Form, RuleOptions, Rules};
use crate::maze_files::{MazeFile, folder};
use crate::text::files::{folder_name, relative_name};

macro_rules! table {
    ($(#[$meta:meta])* $name:ident { $($keys:tt)* }) => {
        $(#[$meta])*
        #[derive(Clone, Debug, Deserialize)]
        #[serde(deny_unknown_fields)]
        pub(crate) struct $name { $($keys)* }
    };
}

with_grid_keys!(table!
    /// A `[[group]]` of `config.toml`. Where two groups set the same key, the later one wins.
    Group {
        mazes: Pattern,
        rules: Option<Rules>,
        two_way: Option<bool>,
        form: Option<Form>,
        facing: Option<Direction>,
        require_length: Option<bool>,
        hidden: Option<bool>,
        pub(crate) weight: Option<f64>,
        extra_credit: Option<bool>,
    }
);

#[derive(Clone, Debug, Deserialize)]
#[serde(try_from = "String")]
struct Pattern(GlobMatcher);

impl TryFrom<String> for Pattern {
    type Error = globset::Error;

    fn try_from(text: String) -> Result<Self, Self::Error> {
        let glob = GlobBuilder::new(text.trim_start_matches("./").trim_end_matches('/'))
            .literal_separator(true)
            .build()?;
        Ok(Self(glob.compile_matcher()))
    }
}

impl Group {
    pub(super) fn sets_marks(&self) -> bool {
        self.weight.is_some() || self.extra_credit.is_some()
    }

    /// A pattern that matches a folder matches all that is in it.
    fn has(&self, names: &[&str]) -> bool {
        names.iter().any(|name| {
            Path::new(name)
                .ancestors()
                .any(|path| !path.as_os_str().is_empty() && self.mazes.0.is_match(path))
        })
    }
}

#[derive(Clone, Debug, Default)]
pub(crate) struct Groups {
    pub(crate) groups: Vec<Group>,
    /// For a maze in no group.
    pub(crate) usual: RuleOptions,
    /// `--rules`, which goes before everything.
    pub(crate) forced: Option<Rules>,
    /// The maze folder of `config.toml`, with links resolved.
    pub(crate) configured_folder: Option<PathBuf>,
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

    fn last<T>(&self, names: &[&str], key: impl Fn(&Group) -> Option<T>) -> Option<T> {
        self.groups.iter().rev().filter(|group| group.has(names)).find_map(key)
    }

    pub(crate) fn options(&self, names: &[&str]) -> RuleOptions {
        let rules = self
            .forced
            .or_else(|| self.last(names, |group| group.rules))
            .unwrap_or(self.usual.rules);
        let two_way = self.last(names, |group| group.two_way).unwrap_or(self.usual.two_way);
        let mut keys = Arc::clone(&self.usual.keys);
        let mut asked = self.usual.asked;
        for group in self.groups.iter().filter(|group| group.has(names)) {
            let Group { form, facing, require_length, .. } = *group;
            asked = asked.map(|usual| Asked { form, facing, require_length }.over(usual));
            keys = Arc::new(group.grid_keys().over(&keys));
        }
        RuleOptions { rules, two_way, keys, asked, ..self.usual }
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
        let mut groups: Vec<&Group> =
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
            .map(|group| group.mazes.0.glob().glob().to_owned())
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
