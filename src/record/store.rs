//! `results.json`.

use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::sync::Arc;

use serde::Deserialize;
use serde::de::DeserializeOwned;

use super::{Entrant, FORMAT, Grade, Playoff, Record};
use crate::intake::own_files::RESULTS;
use crate::text::{Fallible, Problem, files};

/// `from` is an output folder, or the file itself.
pub(crate) fn path_in(from: &Path) -> PathBuf {
    if from.is_file() { from.to_owned() } else { from.join(RESULTS) }
}

/// The output folder, whether that or its file is named.
pub(crate) fn folder_of(from: &Path) -> PathBuf {
    let folder =
        path_in(from).parent().map(Path::to_owned).filter(|folder| !folder.as_os_str().is_empty());
    folder.unwrap_or_else(|| PathBuf::from("."))
}

/// Who the stored results hold, and their grades. This is quicker to read than the whole.
#[derive(Deserialize)]
pub(crate) struct Class {
    format: u64,
    pub(crate) entrants: Vec<Entrant>,
    pub(crate) grades: Vec<Grade>,
    #[serde(default)]
    pub(crate) playoffs: Vec<Playoff>,
}

impl Class {
    /// `None` if these are not results that this release understands.
    pub(crate) fn of(bytes: &[u8]) -> Option<Self> {
        serde_json::from_slice(bytes).ok().filter(|class: &Self| class.format <= FORMAT)
    }
}

/// A part of the results in an output folder. They are parsed only if they hold `sign`.
fn peek<T: DeserializeOwned>(folder: &Path, sign: &str) -> Option<T> {
    let bytes = std::fs::read(folder.join(RESULTS)).ok()?;
    memchr::memmem::find(&bytes, sign.as_bytes())?;
    serde_json::from_slice(&bytes).ok()
}

/// The playoffs in an output folder, which outlast the run that they were played for.
pub(crate) fn playoffs_in(folder: &Path) -> Vec<Playoff> {
    peek::<Class>(folder, "\"playoffs\"").map(|class| class.playoffs).unwrap_or_default()
}

#[derive(Default, Deserialize)]
#[serde(default)]
pub(crate) struct StoredMaze {
    pub(crate) name: Arc<str>,
    pub(crate) digest: String,
    pub(crate) hidden: bool,
}

pub(crate) fn mazes_if_any_is_hidden(folder: &Path) -> Vec<StoredMaze> {
    #[derive(Deserialize)]
    struct Mazes {
        mazes: Vec<StoredMaze>,
    }
    peek::<Mazes>(folder, "\"hidden\": true").map(|stored| stored.mazes).unwrap_or_default()
}

pub(crate) fn print(record: &Record, out: &mut dyn Write) -> io::Result<()> {
    let mut buffered = io::BufWriter::with_capacity(1 << 16, out);
    serde_json::to_writer_pretty(&mut buffered, record)?;
    writeln!(buffered).and_then(|()| buffered.flush())
}

pub(crate) fn save(record: &Record, folder: &Path) -> Fallible<()> {
    files::write_durably(&folder.join(RESULTS), |out| print(record, out))
}

pub(crate) fn load(from: &Path) -> Fallible<Record> {
    #[derive(Deserialize)]
    struct Header {
        format: u64,
    }
    let path = path_in(from);
    let absent = |problem: Problem| Problem {
        remedy: "run `mazejudge run` first, or name its output folder".to_owned(),
        ..problem
    };
    let bytes = files::read(&path).map_err(absent)?;
    let text = crate::text::decode_lossy(&bytes);
    let damaged = |error: serde_json::Error| {
        let cause = format!("these are not whole mazejudge results: {error}");
        Problem::new(cause, "run `mazejudge run` again; it reuses its cache").in_file(&path)
    };
    let Header { format } = serde_json::from_str(&text).map_err(damaged)?;
    if format > FORMAT {
        let cause = format!(
            "these results have format {format}, which is newer than format {FORMAT} that this \
             mazejudge reads"
        );
        return Err(Problem::new(cause, "upgrade mazejudge").in_file(&path));
    }
    let mut record: Record = serde_json::from_str(&text).map_err(damaged)?;
    record.link_maps();
    super::migrate::to_today(&mut record);
    Ok(record)
}
