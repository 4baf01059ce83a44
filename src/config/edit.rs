//! Changes `config.toml` in place. Its comments and its order stay.

use std::fmt;
use std::path::{Path, PathBuf};
use std::str::FromStr;

use toml_edit::{ArrayOfTables, DocumentMut, Item, Key, Table, TableLike, Value};

use super::Config;
use crate::text::{Fallible, Problem, files};

/// One key with its value, written as `points.grid.credit.longer=1`.
#[derive(Clone, Debug)]
pub(crate) struct Setting {
    tables: Vec<String>,
    key: String,
    value: Value,
    /// A comment beside a new key.
    remark: Option<String>,
}

impl Setting {
    pub(crate) fn new(tables: &[&str], key: &str, value: impl Into<Value>) -> Self {
        let tables = tables.iter().map(ToString::to_string).collect();
        Self { tables, key: key.to_owned(), value: value.into(), remark: None }
    }

    /// Each key of some TOML.
    pub(crate) fn all_in(toml: &str) -> Result<Vec<Self>, String> {
        let document: DocumentMut =
            toml.parse().map_err(|error: toml_edit::TomlError| error.message().to_owned())?;
        Ok(Self::below(&[], document.as_table()))
    }

    fn below(tables: &[&str], table: &dyn TableLike) -> Vec<Self> {
        let mut settings = Vec::new();
        for (key, item) in table.iter() {
            if let Some(inner) = item.as_table_like() {
                settings.extend(Self::below(&[tables, &[key]].concat(), inner));
            } else if let Ok(value) = item.clone().into_value() {
                settings.push(Self::new(tables, key, value.decorated("", "")));
            }
        }
        settings
    }

    /// The same key inside further tables.
    pub(crate) fn inside(mut self, tables: &[&str]) -> Self {
        self.tables.splice(0..0, tables.iter().map(ToString::to_string));
        self
    }

    pub(crate) fn remarking(self, remark: Option<&str>) -> Self {
        Self { remark: remark.map(|text| text.replace(char::is_control, " ")), ..self }
    }

    /// `None` if the file has something other than a table where this needs one.
    fn apply(&self, document: &mut DocumentMut) -> Option<()> {
        let mut table: &mut dyn TableLike = document.as_table_mut();
        let mut is_inline = false;
        let mut names = self.tables.iter();
        while let Some(name) = names.next() {
            let mut item = table.entry(name).or_insert_with(|| new_table(is_inline));
            // A `[[part]]` is found by its name, as in `part.dfs.points`.
            if item.is_array_of_tables() || item.is_array() {
                let wanted = names.next()?;
                let mut all = (0..).map_while(|at: usize| item.get(at));
                let at = all.position(|one| one.get("name").and_then(Item::as_str) == Some(wanted));
                item = item.get_mut(at?)?;
            }
            is_inline = item.is_inline_table();
            table = item.as_table_like_mut()?;
        }
        let item = table.entry(&self.key).or_insert(Item::None);
        match Item::Value(self.value.clone()).into_array_of_tables() {
            Ok(more) => append(item, more)?,
            Err(_) => {
                let remark = if item.is_none() && !is_inline { self.remark.as_ref() } else { None };
                replace(item, self.value.clone());
                if let Some(remark) = remark {
                    item.as_value_mut()?.decor_mut().set_suffix(format!(" # {remark}"));
                }
            }
        }
        Some(())
    }
}

fn new_table(is_inline: bool) -> Item {
    let mut table = Table::new();
    table.set_implicit(true);
    if is_inline { Item::Value(table.into_inline_table().into()) } else { Item::Table(table) }
}

/// A `[[group]]` or an `[[adjustment]]` joins those that are there.
fn append(item: &mut Item, more: ArrayOfTables) -> Option<()> {
    match item.or_insert(Item::ArrayOfTables(ArrayOfTables::new())) {
        Item::ArrayOfTables(tables) => tables.extend(more),
        other => {
            let array = other.as_array_mut()?;
            array.extend(more.into_array());
            array.fmt();
        }
    }
    Some(())
}

/// A comment beside the old value stays.
fn replace(item: &mut Item, mut value: Value) {
    *value.decor_mut() = item.as_value().map(|old| old.decor().clone()).unwrap_or_default();
    *item = Item::Value(value);
}

impl FromStr for Setting {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        let example = "write one key and its value as in TOML, such as points.total=50";
        // A shell takes the quotes off a word.
        let quoted = || {
            let (key, word) = text.rsplit_once('=')?;
            Self::all_in(&format!("{key}={}", Value::from(word.trim()))).ok()
        };
        match Self::all_in(text).ok().or_else(quoted).as_deref() {
            Some([setting]) => Ok(setting.clone()),
            _ => Err(example.to_owned()),
        }
    }
}

impl fmt::Display for Setting {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        for table in &self.tables {
            write!(out, "{}.", Key::new(table))?;
        }
        write!(out, "{}={}", Key::new(&self.key), self.value)
    }
}

impl Config {
    /// The config that these settings would make. Nothing is written.
    pub(crate) fn with(&self, settings: &[Setting]) -> Fallible<Self> {
        let path = self.path.as_deref().unwrap_or(Path::new(Self::FILE));
        Self::parse(&with_settings(&self.text, settings)?, path)
    }

    /// Writes the settings into its file, or into a new `config.toml`, if the result is a valid
    /// config. Returns that.
    pub(crate) fn edit(&self, settings: &[Setting]) -> Fallible<Self> {
        let path = self.path.clone().unwrap_or_else(|| PathBuf::from(Self::FILE));
        let text = with_settings(&self.text, settings).map_err(|problem| problem.in_file(&path))?;
        let edited = Self::parse(&text, &path).map_err(|problem| Problem {
            cause: format!("nothing was changed: {}", problem.cause),
            excerpt: None,
            ..problem.in_file(&path)
        })?;
        files::write(&path, with_line_ends_of(&path, text))?;
        Ok(edited)
    }
}

fn with_settings(text: &str, settings: &[Setting]) -> Fallible<String> {
    let refused = |cause: String| Problem::new(cause, "nothing was changed; edit the file by hand");
    let mut document = text.parse::<DocumentMut>().map_err(|error| refused(error.to_string()))?;
    for setting in settings {
        let misfit = || refused(format!("{setting} does not fit what the file has there"));
        setting.apply(&mut document).ok_or_else(misfit)?;
    }
    Ok(document.to_string())
}

fn with_line_ends_of(path: &Path, text: String) -> String {
    let has_returns = std::fs::read(path).is_ok_and(|old| old.contains(&b'\r'));
    if has_returns { text.replace('\n', "\r\n") } else { text }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_setting_joins_the_file_however_that_is_written() {
        let longer = "points.grid.credit.longer=1";
        let group = "group=[{mazes='m.txt', weight=0}]";
        let cases = [
            ("", "entrants.'A b'.grade=40", "[entrants.\"A b\"]\ngrade = 40\n"),
            ("seed = 1 # why\n", "seed=2", "seed = 2 # why\n"),
            ("[grid] # ours\nwrap = true\n", "title=Week 6", "title = \"Week 6\"\n[grid] # ours\n"),
            ("[points]\ngrid = { prize = 1 }\n", longer, "credit = { longer = 1 } }\n"),
            ("[points]\ngrid.credit.longer = 0\n", longer, "grid.credit.longer = 1\n"),
            ("[[part]]\nname = 'a'\n[[part]]\nname = 'b'\n", "part.a.points=5", "'a'\npoints = 5"),
            ("[[group]]\nmazes = 'a'\n", group, "mazes = 'a'\n\n[[group]]\nmazes = 'm.txt'\n"),
            ("group = [{ mazes = 'a' }]\n", group, "{ mazes = 'a' }, { mazes = 'm.txt',"),
        ];
        for (before, setting, part) in cases {
            let after = with_settings(before, &[setting.parse().unwrap()]).unwrap();
            assert!(after.contains(part), "{after}");
            Config::parse(&after, Path::new("")).unwrap();
        }
        assert!(with_settings("seed = 1", &["seed.low=1".parse().unwrap()]).is_err());
        assert!("seed".parse::<Setting>().is_err());
    }
}
