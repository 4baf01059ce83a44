//! Builds and results, kept by content as they finish.
//!
//! The journal is appended to one line at a time, each with a checksum, so a crash or a full disk
//! costs at most the line being written. Whatever is damaged is simply not found, and done again.

use std::collections::{HashMap, HashSet};
use std::fs::{self, File};
use std::io::Write;
use std::path::{Path, PathBuf};
use std::sync::{Mutex, OnceLock, PoisonError, RwLock};

use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};

use crate::build::Located;
use crate::text::{digest, files};

const JOURNAL: &str = "journal.log";
const BLOBS: &str = "builds";
const LOCATED: &str = "located";

/// Stands before the value of a build or a run that failed.
const FAILED: &str = "!";

/// What is taken over from earlier runs.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Reuse {
    All,
    Successes,
    Nothing,
}

#[derive(Default)]
pub(super) struct Cache {
    /// `None` under `--no-cache`.
    folder: Option<PathBuf>,
    /// What earlier runs stored, and what this one has.
    known: RwLock<HashMap<String, String>>,
    journal: Option<Mutex<File>>,
    /// Whether an earlier run stored anything.
    has_old: bool,
    trouble: OnceLock<String>,
}

/// `inputs` are the digests of the program and the maze that the entry is about, and `more` is all
/// else that it depends on. The key opens with a tag for each input, by which [`Cache::prune`]
/// finds it.
pub(super) fn key(inputs: &[&str], more: &[&str]) -> String {
    let tags: String = inputs.iter().map(|input| tag(input) + "-").collect();
    tags + &digest(inputs.iter().chain(more).chain(&[env!("SOURCE_DIGEST")]))
}

/// Our own sources go into every key and tag, so a new version never reuses an old verdict.
fn tag(input: &str) -> String {
    digest([input, env!("SOURCE_DIGEST")])[..12].to_owned()
}

/// Each key with its last value.
fn read_journal(path: &Path) -> HashMap<String, String> {
    let entry = |text: &str| {
        let (key, value) =
            text.split_once(' ').and_then(|(key, rest)| Some((key, rest.split_once(' ')?.1)))?;
        (line(key, value)[1..] == *text).then(|| (key.to_owned(), value.to_owned()))
    };
    String::from_utf8_lossy(&fs::read(path).unwrap_or_default()).lines().filter_map(entry).collect()
}

fn line(key: &str, value: &str) -> String {
    format!("\n{key} {} {value}", &digest([key, value])[..16])
}

impl Cache {
    pub(super) fn open(folder: Option<PathBuf>, reuse: Reuse) -> Self {
        let Some(folder) = folder else { return Self::default() };
        let path = folder.join(JOURNAL);
        let mut known = read_journal(&path);
        let stored = known.len();
        known.retain(|_, value| {
            reuse == Reuse::All || reuse == Reuse::Successes && !value.starts_with(FAILED)
        });
        let journal = fs::create_dir_all(&folder)
            .and_then(|()| File::options().append(true).create(true).open(&path));
        let mut cache = Self {
            folder: Some(folder),
            has_old: stored > 0,
            known: known.into(),
            ..Self::default()
        };
        cache.journal = journal.map(Mutex::new).map_err(|error| cache.note(&error)).ok();
        cache
    }

    pub(super) fn has(&self, key: &str) -> bool {
        self.known.read().unwrap_or_else(PoisonError::into_inner).contains_key(key)
    }

    pub(super) fn get<T: DeserializeOwned>(&self, key: &str) -> Option<T> {
        serde_json::from_str(
            self.known
                .read()
                .unwrap_or_else(PoisonError::into_inner)
                .get(key)?
                .trim_start_matches(FAILED),
        )
        .ok()
    }

    pub(super) fn put(&self, key: &str, value: &impl Serialize, has_failed: bool) {
        let Ok(value) = serde_json::to_string(value) else { return };
        let value = if has_failed { format!("{FAILED}{value}") } else { value };
        if let Some(journal) = &self.journal
            && let Err(error) = journal
                .lock()
                .unwrap_or_else(PoisonError::into_inner)
                .write_all(line(key, &value).as_bytes())
        {
            self.note(&error);
        }
        self.known.write().unwrap_or_else(PoisonError::into_inner).insert(key.to_owned(), value);
    }

    pub(super) fn is_on(&self) -> bool {
        self.journal.is_some()
    }

    fn blob_path(&self, name: &str) -> Option<PathBuf> {
        Some(self.folder.as_ref()?.join(BLOBS).join(name))
    }

    /// Stores bytes under their digest, and returns that.
    pub(super) fn put_blob(&self, bytes: &[u8]) -> Option<String> {
        let name = digest([bytes]);
        files::write(&self.blob_path(&name)?, bytes)
            .map_err(|problem| self.note(&problem.cause))
            .ok()
            .map(|()| name)
    }

    pub(super) fn get_blob(&self, name: &str) -> Option<Vec<u8>> {
        fs::read(self.blob_path(name)?).ok().filter(|bytes| digest([bytes]) == name)
    }

    pub(super) fn located(&self) -> Located {
        self.get(LOCATED).unwrap_or_default()
    }

    fn note(&self, error: &dyn std::fmt::Display) {
        self.trouble.get_or_init(|| {
            format!(
                "the cache could not be written ({error}), so the next run will repeat some work"
            )
        });
    }

    /// Drops whatever is about a program or a maze other than these. Nothing may be stored
    /// afterwards.
    pub(super) fn prune<'a>(&self, inputs: impl Iterator<Item = &'a str>) {
        let (Some(folder), true) = (&self.folder, self.has_old) else { return };
        let tags: HashSet<String> = inputs.map(tag).collect();
        let mut entries = read_journal(&folder.join(JOURNAL));
        let count = entries.len();
        let is_current = |(own, _): (&str, &str)| own.split('-').all(|tag| tags.contains(tag));
        entries.retain(|key, _| key == LOCATED || key.rsplit_once('-').is_some_and(is_current));
        if entries.len() < count {
            let journal: String = entries.iter().map(|(key, value)| line(key, value)).collect();
            if files::write(&folder.join(JOURNAL), journal.as_bytes()).is_ok() {
                drop_blobs(&folder.join(BLOBS), entries.values());
            }
        }
    }

    /// Returns a warning if something could not be stored.
    pub(super) fn close(&self, located: Option<Located>) -> Option<String> {
        if let Some(located) = located.filter(|located| *located != self.located()) {
            self.put(LOCATED, &located, false);
        }
        self.trouble.get().cloned()
    }
}

/// Removes the blobs that none of these values names.
fn drop_blobs<'a>(folder: &Path, values: impl Iterator<Item = &'a String>) {
    #[derive(Deserialize)]
    struct Naming {
        blob: String,
    }
    let named = values
        .filter_map(|value| serde_json::from_str::<Naming>(value.trim_start_matches(FAILED)).ok());
    let kept: HashSet<PathBuf> = named.map(|naming| folder.join(naming.blob)).collect();
    for file in fs::read_dir(folder)
        .into_iter()
        .flatten()
        .flatten()
        .filter(|file| !kept.contains(&file.path()))
    {
        let _ = fs::remove_file(file.path());
    }
}
