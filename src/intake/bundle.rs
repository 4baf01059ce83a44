//! A submission's files, unpacked by name only: the names are keys, never paths on the disk.

use std::collections::BTreeMap;
use std::fs::{self, File};
use std::io::{self, Cursor, Read, Seek};
use std::path::PathBuf;
use std::sync::Arc;

use super::Failure;

#[derive(Clone, Debug)]
pub(crate) enum Content {
    /// The original, which is only ever read, or a numbered file of our own.
    File(PathBuf),
    Bytes(Arc<[u8]>),
}

/// A file, or why it could not be unpacked.
pub(super) type Entry = Result<Content, Failure>;

pub(crate) trait Source: Read + Seek {}
impl<T: Read + Seek> Source for T {}

impl Content {
    pub(crate) fn size(&self) -> u64 {
        match self {
            Self::File(path) => fs::metadata(path).map_or(0, |metadata| metadata.len()),
            Self::Bytes(bytes) => bytes.len() as u64,
        }
    }

    pub(crate) fn open(&self) -> io::Result<Box<dyn Source>> {
        match self {
            Self::File(path) => match File::open(path) {
                Ok(file) => Ok(Box::new(file)),
                Err(error) => {
                    Err(io::Error::new(error.kind(), format!("{}: {error}", path.display())))
                }
            },
            Self::Bytes(bytes) => Ok(Box::new(Cursor::new(Arc::clone(bytes)))),
        }
    }

    /// The first `most` bytes.
    pub(crate) fn read(&self, most: u64) -> io::Result<Vec<u8>> {
        let mut bytes = Vec::with_capacity(most.min(1024) as usize);
        self.open()?.take(most).read_to_end(&mut bytes).map(|_| bytes)
    }
}

#[derive(Clone, Debug, Default)]
pub(crate) struct Bundle {
    /// By name, with `/` between folders.
    pub(crate) files: BTreeMap<String, Content>,
    /// What we did so that it could be judged.
    pub(crate) repairs: Vec<String>,
    /// What could not be unpacked or read.
    pub(crate) failures: Vec<Failure>,
}

impl Bundle {
    /// Records a repair once.
    pub(crate) fn note(&mut self, repair: impl Into<String>) {
        const MOST: usize = 50;
        let repair = crate::text::safe::shortened(&repair.into(), 300);
        if self.repairs.len() <= MOST && !self.repairs.contains(&repair) {
            self.repairs.push(if self.repairs.len() < MOST {
                repair
            } else {
                "and more of the kind".to_owned()
            });
        }
    }

    /// Records files that play no part. `reason` is a clause.
    pub(crate) fn note_unused(&mut self, names: &[String], reason: &str) {
        for some in names.chunks(5) {
            self.note(format!("did not use {}: {reason}", some.join(", ")));
        }
    }

    /// Changes when any name or content does.
    pub(crate) fn digest(&self) -> String {
        let hash = |content: &Content| {
            io::Result::Ok(blake3::Hasher::new().update_reader(content.open()?)?.finalize())
        };
        crate::text::digest(
            self.files.iter().map(|(name, content)| format!("{name} {:?}", hash(content).ok())),
        )
    }

    /// The top folder, if everything lies in one.
    pub(crate) fn enclosing_folder(&self) -> Option<String> {
        let (folder, _) = self.files.keys().next()?.split_once('/')?;
        let is_inside =
            |name: &String| name.strip_prefix(folder).is_some_and(|rest| rest.starts_with('/'));
        self.files.keys().all(is_inside).then(|| folder.to_owned())
    }

    /// Takes off the folders that hold everything, as far as `may_remove` allows.
    pub(crate) fn without_enclosing_folders(&self, may_remove: impl Fn(&str) -> bool) -> Self {
        let mut inner = self.clone();
        while let Some(folder) = inner.enclosing_folder().filter(|folder| may_remove(folder)) {
            let inside =
                |(name, content): (String, Content)| (name[folder.len() + 1..].to_owned(), content);
            inner.files = inner.files.into_iter().map(inside).collect();
            inner.note(format!("looked inside the enclosing folder {folder}/"));
        }
        inner
    }
}
