//! A child of a folder or of an archive, seen in the same way.

use std::collections::BTreeMap;
use std::fs;
use std::path::{Path, PathBuf};

use super::archive::Quota;
use super::bundle::{Content, Entry};
use super::{Failure, Store, archive};
use crate::text;

pub(super) struct Item {
    pub(super) name: String,
    pub(super) body: Body,
}

pub(super) enum Body {
    File(Entry),
    Folder(PathBuf),
    /// A folder of an archive, as its entries.
    Entries(Vec<(String, Entry)>),
}

impl Item {
    pub(super) fn on_disk(path: PathBuf) -> Self {
        let whole = if path.file_name().is_some() {
            path.clone()
        } else {
            path.canonicalize().unwrap_or_default()
        };
        let name = text::decode_lossy(whole.file_name().unwrap_or_default().as_encoded_bytes())
            .into_owned();
        let body = match fs::metadata(&path) {
            Ok(metadata) if metadata.is_dir() => Body::Folder(path),
            Ok(metadata) if metadata.is_file() => Body::File(Ok(Content::File(path))),
            Ok(_) => Body::File(Err(Failure::Theirs(format!("{name} is no ordinary file")))),
            Err(error) => Body::File(Err(Failure::Ours(format!("cannot read {name}: {error}")))),
        };
        Self { name, body }
    }

    pub(super) fn is_file(&self) -> bool {
        matches!(self.body, Body::File(_))
    }

    /// A folder, or a file that is named as an archive.
    pub(super) fn is_container(&self) -> bool {
        !self.is_file() || archive::is_named_as_one(&self.name)
    }

    pub(super) fn is_link(&self) -> bool {
        self.path().is_some_and(Path::is_symlink)
    }

    /// `None` inside an archive.
    pub(super) fn path(&self) -> Option<&Path> {
        match &self.body {
            Body::Folder(path) | Body::File(Ok(Content::File(path))) => Some(path),
            _ => None,
        }
    }

    pub(super) fn text(&self) -> Option<String> {
        let Body::File(Ok(content)) = &self.body else { return None };
        Some(text::decode_lossy(&content.read(64 << 20).ok()?).into_owned())
    }

    /// Whether `fits` holds for the name of something inside. An archive is not unpacked for this.
    pub(super) fn holds(&self, fits: impl Fn(&str) -> bool) -> bool {
        let has_part = |name: &str| name.split(['/', '\\']).any(&fits);
        match &self.body {
            Body::File(entry) => entry.iter().flat_map(archive::names).any(|name| has_part(&name)),
            Body::Entries(entries) => entries.iter().any(|(name, _)| has_part(name)),
            Body::Folder(path) => {
                let below =
                    walkdir::WalkDir::new(path).min_depth(1).max_depth(2).into_iter().flatten();
                below.take(1000).any(|entry| fits(&entry.file_name().to_string_lossy()))
            }
        }
    }

    /// In order of name.
    pub(super) fn children(&self, store: &Store<'_>) -> Result<Vec<Self>, Failure> {
        let mut items = match &self.body {
            Body::Folder(path) => fs::read_dir(path)?
                .map(|entry| Ok(Self::on_disk(entry?.path())))
                .collect::<Result<_, Failure>>()?,
            Body::Entries(entries) => by_first_part(entries.clone()),
            Body::File(entry) => by_first_part(
                archive::unpack(&self.name, &entry.clone()?, store, &mut Quota::download())?
                    .entries,
            ),
        };
        items.sort_by(|a, b| a.name.cmp(&b.name));
        Ok(items)
    }
}

fn by_first_part(entries: Vec<(String, Entry)>) -> Vec<Item> {
    let mut items = Vec::new();
    let mut folders = BTreeMap::<String, Vec<_>>::new();
    for (name, entry) in entries {
        match name.split_once('/') {
            Some((folder, rest)) => {
                folders.entry(folder.to_owned()).or_default().push((rest.to_owned(), entry))
            }
            None => items.push(Item { name, body: Body::File(entry) }),
        }
    }
    items.extend(
        folders.into_iter().map(|(name, entries)| Item { name, body: Body::Entries(entries) }),
    );
    items
}
