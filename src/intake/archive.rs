//! Unpacks zip, tar and tar.gz, within limits. No name in an archive ever reaches the disk.

use std::fs::File;
use std::io::{self, BufReader, Read, Seek, Write};
use std::sync::atomic::{AtomicU64, Ordering};

use bytesize::ByteSize;
use unicode_normalization::UnicodeNormalization;

use super::{Entry, junk};
use crate::intake::Failure;
use crate::intake::bundle::{Content, Source};
use crate::sandbox::Scratch;
use crate::text::files::split_extension;

const SUPPORTED: [&str; 4] = ["zip", "tar", "tgz", "gz"];
const UNSUPPORTED: [&str; 7] = ["rar", "7z", "bz2", "xz", "zst", "zipx", "sitx"];
const SUBMISSION_BYTES: u64 = 256 << 20;

pub(super) fn is_named_as_one(name: &str) -> bool {
    let extension = split_extension(name).1;
    SUPPORTED.iter().chain(&UNSUPPORTED).any(|known| *known == extension)
}

/// What may still be unpacked.
pub(super) struct Quota {
    bytes: u64,
    files: usize,
    limits: (u64, usize),
    /// In a download, a bad entry is one entrant's failure and not the archive's.
    is_download: bool,
}

impl Quota {
    pub(super) fn submission() -> Self {
        Self { bytes: 0, files: 0, limits: (SUBMISSION_BYTES, 10_000), is_download: false }
    }

    pub(super) fn download() -> Self {
        Self { bytes: 0, files: 0, limits: (16 << 30, 1_000_000), is_download: true }
    }

    fn spend(&mut self, bytes: u64, files: usize) -> Result<(), Failure> {
        (self.bytes, self.files) = (self.bytes.saturating_add(bytes), self.files + files);
        match self.limits {
            (most, _) if self.bytes > most => Err(too_large(most)),
            (_, most) if self.files > most => {
                Err(Failure::Theirs(format!("it holds more than the limit of {most} files")))
            }
            _ => Ok(()),
        }
    }
}

fn too_large(most: u64) -> Failure {
    Failure::Theirs(format!("it unpacks to more than the limit of {}", ByteSize(most)))
}

fn damaged(error: impl std::fmt::Display) -> Failure {
    Failure::Theirs(format!("the archive is damaged or unsupported ({error})"))
}

/// Where unpacked files are kept: small ones in memory, while there is room, and the rest on disk.
pub(crate) struct Store<'a> {
    scratch: &'a Scratch,
    in_memory: AtomicU64,
}

impl<'a> Store<'a> {
    pub(crate) fn new(scratch: &'a Scratch) -> Self {
        Self { scratch, in_memory: AtomicU64::new(0) }
    }

    /// Reads at most one byte more than `most`. A failed read is the archive's fault, a failed write ours.
    fn keep(&self, source: impl Read, most: u64) -> Result<Content, Failure> {
        const SMALL: u64 = 64 << 10;
        const ROOM: u64 = 128 << 20;
        let (mut source, mut chunk) = (source.take(most + 1), Vec::new());
        let size = source.by_ref().take(SMALL).read_to_end(&mut chunk).map_err(damaged)? as u64;
        if size < SMALL && self.in_memory.fetch_add(size, Ordering::Relaxed) < ROOM {
            return Ok(Content::Bytes(chunk.into()));
        }
        let path = self.scratch.fresh_name();
        let mut file = File::create_new(&path)?;
        while !chunk.is_empty() {
            file.write_all(&chunk)?;
            chunk.clear();
            source.by_ref().take(SMALL).read_to_end(&mut chunk).map_err(damaged)?;
        }
        Ok(Content::File(path))
    }
}

#[derive(Default)]
pub(super) struct Unpacked {
    pub(super) entries: Vec<(String, Entry)>,
    pub(super) repairs: Vec<String>,
}

struct Unpacker<'a> {
    store: &'a Store<'a>,
    quota: &'a mut Quota,
    unpacked: Unpacked,
}

/// The format is told from the content, so a zip that was renamed still opens.
pub(super) fn unpack(name: &str, content: &Content, store: &Store<'_>, quota: &mut Quota) -> Result<Unpacked, Failure> {
    let head = content.read(512)?;
    let extension = split_extension(name).1;
    let mut unpacker = Unpacker { store, quota, unpacked: Unpacked::default() };
    match &head[..] {
        [b'P', b'K', ..] => unpacker.zip(content.open()?)?,
        [0x1F, 0x8B, ..] => unpacker.tar(flate2::read::MultiGzDecoder::new(content.open()?))?,
        _ if head.get(257..262) == Some(b"ustar") => unpacker.tar(BufReader::new(content.open()?))?,
        _ if head.starts_with(b"Rar!")
            || head.starts_with(b"7z\xBC\xAF")
            || UNSUPPORTED.contains(&extension.as_str()) =>
        {
            return Err(Failure::Theirs("this kind of archive is not supported; hand in a zip or a tar.gz".to_owned()));
        }
        _ => return Err(damaged("it is neither a zip nor a tar.gz")),
    }
    Ok(unpacker.unpacked)
}

impl Unpacker<'_> {
    fn zip(&mut self, mut source: Box<dyn Source>) -> Result<(), Failure> {
        source.rewind()?;
        let mut archive = zip::ZipArchive::new(BufReader::new(source)).map_err(damaged)?;
        for index in 0..archive.len() {
            let header = archive.by_index_raw(index).map_err(damaged)?;
            // Many zip programs write UTF-8 names without saying so.
            let name = std::str::from_utf8(header.name_raw())
                .map(str::to_owned)
                .or_else(|_| header.name().map(Into::into))
                .map_err(damaged)?;
            let (is_file, size) = (!header.is_symlink(), header.size());
            drop(header);
            if let Some(name) = self.admit(&name, is_file) {
                let content = archive.by_index(index).map_err(damaged).and_then(|file| self.keep(file, size));
                self.add(name, content)?;
            }
        }
        Ok(())
    }

    /// A tar has no index, so even what is passed over must be read, and that too has a limit.
    fn tar(&mut self, source: impl Read) -> Result<(), Failure> {
        let most = self.quota.limits.0.saturating_mul(2);
        let mut archive = tar::Archive::new(source.take(most));
        let read = archive.entries().map_err(damaged)?.try_for_each(|entry| {
            let entry = entry.map_err(damaged)?;
            let (kind, size) = (entry.header().entry_type(), entry.size());
            let name = crate::text::decode_lossy(&entry.path_bytes()).into_owned();
            let is_entry = !kind.is_dir() && !kind.is_pax_global_extensions();
            let Some(name) = is_entry.then(|| self.admit(&name, kind.is_file())).flatten() else { return Ok(()) };
            let content = self
                .keep(entry, size)
                .and_then(|content| if content.size() < size { Err(damaged("it is cut short")) } else { Ok(content) });
            self.add(name, content)
        });
        let mut rest = archive.into_inner();
        let checked = read.and_then(|()| io::copy(&mut rest, &mut io::sink()).map(drop).map_err(damaged));
        if rest.limit() == 0 { Err(too_large(self.quota.limits.0)) } else { checked }
    }

    /// The entry's name in plain form, unless it is a folder, a link or junk.
    fn admit(&mut self, written: &str, is_file: bool) -> Option<String> {
        let parts =
            || written.split(['/', '\\']).filter(|part| !matches!(*part, "" | "." | "..") && !part.ends_with(':'));
        let name: String = parts().collect::<Vec<_>>().join("/").replace('\0', "").nfc().collect();
        if name.is_empty() || written.ends_with(['/', '\\']) {
            return None;
        }
        self.note(written.contains('\\').then(|| "read the backslashes in the archive's names as folders".to_owned()));
        let escapes = written.starts_with(['/', '\\']) || written.split(['/', '\\']).any(|part| part == "..");
        self.note(escapes.then(|| format!("kept {written} inside the submission, as {name}")));
        // Junk in a download is left for later, so that it goes into the right entrant's repairs.
        let junk = junk::label(&name).filter(|_| !self.quota.is_download);
        let is_wanted = is_file && junk.is_none();
        self.note(
            junk.map(|label| format!("passed over {label}"))
                .or((!is_file).then(|| format!("passed over the link {name}"))),
        );
        is_wanted.then_some(name)
    }

    fn note(&mut self, repair: Option<String>) {
        let repairs = &mut self.unpacked.repairs;
        let new = repair.filter(|repair| repairs.len() < 50 && !repairs.contains(repair));
        repairs.extend(new);
    }

    /// `size` is what the archive claims, which may be a lie.
    fn keep(&mut self, source: impl Read, size: u64) -> Entry {
        let room = self.quota.limits.0.saturating_sub(self.quota.bytes).min(SUBMISSION_BYTES);
        let is_too_large = || too_large(if self.quota.is_download { SUBMISSION_BYTES } else { self.quota.limits.0 });
        if size > SUBMISSION_BYTES {
            return Err(is_too_large());
        }
        let content = self.store.keep(source, room)?;
        if content.size() > SUBMISSION_BYTES { Err(is_too_large()) } else { Ok(content) }
    }

    fn add(&mut self, name: String, content: Entry) -> Result<(), Failure> {
        match &content {
            Err(Failure::Theirs(_)) if self.quota.is_download => self.quota.spend(0, 1)?,
            Err(failure) => return Err(failure.clone()),
            Ok(content) => self.quota.spend(content.size(), 1)?,
        }
        self.unpacked.entries.push((name, content));
        Ok(())
    }
}
