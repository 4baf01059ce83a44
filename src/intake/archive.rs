//! Unpacks zip, tar and tar.gz, within limits. No name in an archive ever reaches the disk.

use std::io::{self, BufReader, Read, Write};
use std::sync::atomic::{AtomicU64, Ordering};

use bytesize::ByteSize;
use infer::archive::{is_7z, is_gz, is_rar, is_tar, is_zip};
use unicode_normalization::UnicodeNormalization;

use super::bundle::{Content, Entry, Source};
use super::{Failure, junk};
use crate::sandbox::Scratch;
use crate::text::files::split_extension;
use crate::text::{decode_lossy, encoding_of};

const SUPPORTED: [&str; 4] = ["zip", "tar", "tgz", "gz"];
const UNSUPPORTED: [&str; 7] = ["rar", "7z", "bz2", "xz", "zst", "zipx", "sitx"];
const SUBMISSION_BYTES: u64 = 256 << 20;

pub(crate) fn is_named_as_one(name: &str) -> bool {
    let extension = split_extension(name).1;
    SUPPORTED.iter().chain(&UNSUPPORTED).any(|known| *known == extension)
}

/// How much has been unpacked, and how much may be.
pub(super) struct Quota {
    bytes: u64,
    files: usize,
    most_bytes: u64,
    most_files: usize,
    /// In a download, a bad entry is one entrant's failure and not the archive's.
    is_download: bool,
}

impl Quota {
    pub(super) fn submission() -> Self {
        Self {
            bytes: 0,
            files: 0,
            most_bytes: SUBMISSION_BYTES,
            most_files: 10_000,
            is_download: false,
        }
    }

    pub(super) fn download() -> Self {
        Self { bytes: 0, files: 0, most_bytes: 16 << 30, most_files: 1_000_000, is_download: true }
    }

    fn spend(&mut self, bytes: u64, files: usize) -> Result<(), Failure> {
        self.bytes = self.bytes.saturating_add(bytes);
        self.files += files;
        if self.bytes > self.most_bytes {
            return Err(too_large(self.most_bytes));
        } else if self.files > self.most_files {
            return Err(Failure::Theirs(format!(
                "it holds more than the limit of {} files",
                self.most_files
            )));
        }
        Ok(())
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

    /// Reads at most one byte more than `most`. A failed read is the archive's fault, a failed
    /// write ours.
    fn keep(&self, source: impl Read, most: u64) -> Result<Content, Failure> {
        const SMALL: u64 = 64 << 10;
        const ROOM: u64 = 128 << 20;
        let mut source = source.take(most + 1);
        let mut chunk = Vec::new();
        let size = source.by_ref().take(SMALL).read_to_end(&mut chunk).map_err(damaged)? as u64;
        if size < SMALL && self.in_memory.fetch_add(size, Ordering::Relaxed) < ROOM {
            return Ok(Content::Bytes(chunk.into()));
        }
        let (path, mut file) = self.scratch.new_file()?;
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
pub(super) fn unpack(
    name: &str,
    content: &Content,
    store: &Store<'_>,
    quota: &mut Quota,
) -> Result<Unpacked, Failure> {
    let head = content.read(512)?;
    let mut unpacker = Unpacker { store, quota, unpacked: Unpacked::default() };
    if is_zip(&head) {
        unpacker.zip(content.open()?)?;
    } else if is_gz(&head) {
        unpacker.tar(flate2::read::MultiGzDecoder::new(content.open()?))?;
    } else if is_tar(&head) {
        unpacker.tar(BufReader::new(content.open()?))?;
    } else if is_rar(&head)
        || is_7z(&head)
        || UNSUPPORTED.contains(&split_extension(name).1.as_str())
    {
        let cause = "this kind of archive is not supported; hand in a zip or a tar.gz";
        return Err(Failure::Theirs(cause.to_owned()));
    } else {
        return Err(damaged("it is neither a zip nor a tar.gz"));
    }
    Ok(unpacker.unpacked)
}

/// The names in an archive, without unpacking it. Of a tar, only those near its beginning.
pub(super) fn names(content: &Content) -> Vec<String> {
    let Ok(head) = content.read(512) else { return Vec::new() };
    let Ok(source) = content.open() else { return Vec::new() };
    if is_zip(&head) {
        return zip::ZipArchive::new(BufReader::new(source))
            .map(|archive| zip_names(&archive))
            .unwrap_or_default();
    }
    let source: Box<dyn Read> =
        if is_gz(&head) { Box::new(flate2::read::MultiGzDecoder::new(source)) } else { source };
    let mut archive = tar::Archive::new(source.take(1 << 20));
    let entries = archive.entries().into_iter().flatten().map_while(Result::ok);
    entries.map(|entry| decode_lossy(&entry.path_bytes()).into_owned()).collect()
}

/// A zip's names are in UTF-8, whether or not it says so, or else all in its maker's code page.
fn zip_names<R: Read + io::Seek>(archive: &zip::ZipArchive<R>) -> Vec<String> {
    let raw: Vec<&[u8]> = archive.file_names_raw().collect();
    let others: Vec<&[u8]> =
        raw.iter().copied().filter(|name| str::from_utf8(name).is_err()).collect();
    let is_the_rule = others.len() * 2 > raw.iter().filter(|name| !name.is_ascii()).count();
    let encoding = (!is_western(&others)).then(|| encoding_of(&others.join(&b'\n')));
    // Latin names are in a DOS code page, which the detector does not know and takes for one of
    // Windows.
    let others = [encoding_rs::IBM866, encoding_rs::WINDOWS_1251, encoding_rs::WINDOWS_874];
    let encoding =
        encoding.filter(|encoding| !encoding.is_single_byte() || others.contains(encoding));
    let decode = |(raw, standard): (&&[u8], zip::result::ZipResult<std::borrow::Cow<'_, str>>)| {
        let guessed = encoding
            .and_then(|encoding| encoding.decode_without_bom_handling_and_without_replacement(raw));
        match (str::from_utf8(raw), guessed) {
            (Ok(name), guessed) if guessed.is_none() || !is_the_rule => name.to_owned(),
            (_, guessed) => guessed.or(standard.ok()).unwrap_or_default().into_owned(),
        }
    };
    raw.iter().zip(archive.file_names()).map(decode).collect()
}

/// Whether code page 437, which the zip format prescribes, gives words with a few accented letters.
fn is_western(names: &[&[u8]]) -> bool {
    let words = names.iter().flat_map(|name| name.split(|byte| b" _-./,".contains(byte)));
    let letters: Vec<u8> = words.filter(|word| !word.is_ascii()).flatten().copied().collect();
    let accented: Vec<&u8> = letters.iter().filter(|byte| !byte.is_ascii()).collect();
    accented.len() * 5 <= letters.len() * 2
        && accented.iter().all(|byte| matches!(byte, 0x80..=0xA5 | 0xE1))
}

impl Unpacker<'_> {
    fn zip(&mut self, source: Box<dyn Source>) -> Result<(), Failure> {
        let mut archive = zip::ZipArchive::new(BufReader::new(source)).map_err(damaged)?;
        for (index, name) in zip_names(&archive).into_iter().enumerate() {
            let header = archive.by_index_raw(index).map_err(damaged)?;
            let is_file = !header.is_symlink();
            let size = header.size();
            drop(header);
            if let Some(name) = self.admit(&name, is_file) {
                let content =
                    archive.by_index(index).map_err(damaged).and_then(|file| self.keep(file, size));
                self.add(name, content)?;
            }
        }
        Ok(())
    }

    /// A tar has no index, so even what is passed over must be read, and that too has a limit.
    fn tar(&mut self, source: impl Read) -> Result<(), Failure> {
        let mut archive = tar::Archive::new(source.take(self.quota.most_bytes.saturating_mul(2)));
        let read = self.tar_entries(&mut archive);
        let mut rest = archive.into_inner();
        let checked =
            read.and_then(|()| io::copy(&mut rest, &mut io::sink()).map(drop).map_err(damaged));
        if rest.limit() == 0 { Err(too_large(self.quota.most_bytes)) } else { checked }
    }

    fn tar_entries(&mut self, archive: &mut tar::Archive<impl Read>) -> Result<(), Failure> {
        for entry in archive.entries().map_err(damaged)? {
            let entry = entry.map_err(damaged)?;
            let kind = entry.header().entry_type();
            let size = entry.size();
            if kind.is_dir() || kind.is_pax_global_extensions() {
                continue;
            }
            let Some(name) = self.admit(&decode_lossy(&entry.path_bytes()), kind.is_file()) else {
                continue;
            };
            match self.keep(entry, size) {
                Ok(content) if content.size() < size => {
                    self.add(name, Err(damaged("it is cut short")))?
                }
                content => self.add(name, content)?,
            }
        }
        Ok(())
    }

    /// The entry's name in plain form, unless it is a folder, a link or junk.
    fn admit(&mut self, written: &str, is_file: bool) -> Option<String> {
        let parts = written.split(['/', '\\']);
        let kept =
            parts.clone().filter(|part| !matches!(*part, "" | "." | "..") && !part.ends_with(':'));
        let name: String = kept.collect::<Vec<_>>().join("/").replace('\0', "").nfc().collect();
        if name.is_empty() || written.ends_with(['/', '\\']) {
            return None;
        } else if written.contains('\\') {
            self.note("read the backslashes in the archive's names as folders".to_owned());
        }
        if written.starts_with(['/', '\\']) || parts.clone().any(|part| part == "..") {
            self.note(format!("kept {written} inside the submission, as {name}"));
        }
        // Junk in a download is left for later, so that it goes into the right entrant's repairs.
        let junk = if self.quota.is_download { None } else { junk::label(&name) };
        match junk {
            Some(label) => self.note(format!("passed over {label}")),
            None if !is_file => self.note(format!("passed over the link {name}")),
            None => return Some(name),
        }
        None
    }

    fn note(&mut self, repair: String) {
        if self.unpacked.repairs.len() < 50 && !self.unpacked.repairs.contains(&repair) {
            self.unpacked.repairs.push(repair);
        }
    }

    /// `size` is what the archive claims, which may be a lie.
    fn keep(&mut self, source: impl Read, size: u64) -> Entry {
        if size > SUBMISSION_BYTES {
            return Err(too_large(SUBMISSION_BYTES));
        }
        let room = self.quota.most_bytes.saturating_sub(self.quota.bytes).min(SUBMISSION_BYTES);
        let content = self.store.keep(source, room)?;
        if content.size() > SUBMISSION_BYTES {
            Err(too_large(SUBMISSION_BYTES))
        } else {
            Ok(content)
        }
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
