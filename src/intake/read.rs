//! Finds the level of a folder or a download at which each item belongs to one entrant.

use std::collections::BTreeMap;
use std::fs;
use std::path::{Path, PathBuf};

use rayon::prelude::*;

use super::archive::Quota;
use super::bundle::{Content, Entry};
use super::grouping::{Body, Item};
use super::{Failure, Store, Submission, archive, gather, grouping, junk, naming};
use crate::language::Languages;
use crate::text::files::{is_readme, split_extension};
use crate::text::{Fallible, Problem};

/// The submissions, in order of name, and the names of what was passed over.
pub(crate) fn read(path: &Path, store: &Store<'_>, languages: &Languages) -> Fallible<(Vec<Submission>, Vec<String>)> {
    let (pending, passed_over) = grouping::group(top_level(path, store)?, languages);
    let mut submissions: Vec<_> = pending.into_par_iter().map(|pending| gather::submission(pending, store)).collect();
    submissions.sort_by(|a, b| (&a.name, &a.origin).cmp(&(&b.name, &b.origin)));
    Ok((submissions, passed_over))
}

/// A file, a folder or an archive as one submission.
pub(crate) fn read_one(path: &Path, store: &Store<'_>, languages: &Languages) -> Fallible<Submission> {
    let real = path.canonicalize().map_err(|error| Problem::io("read this submission", path, &error))?;
    Ok(gather::submission(grouping::alone(on_disk(real), languages), store))
}

fn on_disk(path: PathBuf) -> Item {
    let name = path.file_name().unwrap_or_default().to_string_lossy().into_owned();
    let body = match fs::metadata(&path) {
        Ok(metadata) if metadata.is_dir() => Body::Folder(path),
        Ok(metadata) if metadata.is_file() => Body::File(Ok(Content::File(path))),
        Ok(_) => Body::File(Err(Failure::Theirs(format!("{name} is no ordinary file")))),
        Err(error) => Body::File(Err(Failure::Ours(format!("cannot read {name}: {error}")))),
    };
    Item { name, body }
}

/// The children of `path`, inside any wrapping that holds the whole class.
fn top_level(path: &Path, store: &Store<'_>) -> Fallible<Vec<Item>> {
    const DEEPEST_WRAPPING: usize = 4;
    path.metadata().map_err(|error| Problem::io("read the submissions", path, &error))?;
    let root = on_disk(path.to_owned());
    let remedy = "name a folder of submissions, or a zip or tar.gz download; if this is one, download it again";
    let mut items = children(&root, store).map_err(|failure| Problem::new(failure.message(), remedy).in_file(path))?;
    for depth in 0..DEEPEST_WRAPPING {
        let [only] = &items[..] else { break };
        let Ok(inner) = children(only, store) else { break };
        if !wraps_class(only, &inner, &root, depth) {
            break;
        }
        items = inner;
    }
    Ok(items)
}

/// Whether the only item is a wrapper, and not the only entrant.
fn wraps_class(only: &Item, inner: &[Item], root: &Item, depth: usize) -> bool {
    let is_download = inner.iter().any(|item| naming::parse(&item.name).is_some());
    let name = split_extension(&only.name).0.to_lowercase();
    let is_named_so =
        name == split_extension(&root.name).0.to_lowercase() || name.contains("submissions") || name.contains("export");
    let is_container = |item: &Item| item.name != "src" && (!item.is_file() || archive::is_named_as_one(&item.name));
    let holds_containers = depth == 0 && inner.len() > 1 && inner.iter().all(is_container);
    let is_zipped_folder = root.is_file() && (is_named_so || holds_containers);
    naming::parse(&only.name).is_none() && (is_download || is_zipped_folder || name == "submissions" && only.is_file())
}

fn children(item: &Item, store: &Store<'_>) -> Result<Vec<Item>, Failure> {
    let mut items = match &item.body {
        Body::Folder(path) => {
            fs::read_dir(path)?.map(|entry| Ok(on_disk(entry?.path()))).collect::<Result<_, Failure>>()?
        }
        Body::Entries(entries) => by_first_part(entries.clone()),
        Body::File(entry) => {
            by_first_part(archive::unpack(&item.name, &entry.clone()?, store, &mut Quota::download())?.entries)
        }
    };
    let is_our_readme = |item: &Item| is_readme(&item.name) && item.is_file() && naming::parse(&item.name).is_none();
    items.retain(|item| !junk::is_hidden(&item.name) && !is_our_readme(item));
    items.sort_by(|a, b| a.name.cmp(&b.name));
    Ok(items)
}

fn by_first_part(entries: Vec<(String, Entry)>) -> Vec<Item> {
    let (mut items, mut folders) = (Vec::new(), BTreeMap::<String, Vec<_>>::new());
    for (name, entry) in entries {
        match name.split_once('/') {
            Some((folder, rest)) => folders.entry(folder.to_owned()).or_default().push((rest.to_owned(), entry)),
            None => items.push(Item { name, body: Body::File(entry) }),
        }
    }
    items.extend(folders.into_iter().map(|(name, entries)| Item { name, body: Body::Entries(entries) }));
    items
}
