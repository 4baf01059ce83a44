//! The files of a submission that the results keep.

use crate::build::Program;
use crate::intake::Bundle;
use crate::language::Languages;
use crate::record::SourceFile;
use crate::rubric::Rubric;
use crate::text::files::{is_readme, split_extension};
use crate::text::{self, safe};

const MOST_FILES: usize = 500;

/// The student's sources as the compiler got them, so that its line numbers fit, and then the
/// README.
pub(super) fn of_program(program: &Program, bundle: &Bundle, rubric: &Rubric) -> Vec<SourceFile> {
    let mut files = Vec::new();
    for source in program.own_sources().take(MOST_FILES) {
        let name = safe::line(&source.name);
        let is_starter = rubric.is_starter_file(source);
        files.push(SourceFile {
            name,
            text: source.text.clone(),
            is_starter,
            ..SourceFile::default()
        });
    }
    files.extend(
        texts(bundle, is_readme).take(1).map(|file| SourceFile { is_readme: true, ..file }),
    );
    SourceFile::within(files, SourceFile::MOST_BYTES)
}

pub(super) fn of_starter(bundle: &Bundle, languages: &Languages) -> Vec<SourceFile> {
    let is_code = |name: &str| {
        let extension = split_extension(name).1;
        languages
            .iter()
            .any(|language| language.is_source(&extension) || language.is_header(&extension))
    };
    SourceFile::within(texts(bundle, is_code).take(MOST_FILES).collect(), SourceFile::MOST_BYTES)
}

fn texts(bundle: &Bundle, is_wanted: impl Fn(&str) -> bool) -> impl Iterator<Item = SourceFile> {
    bundle.files.iter().filter(move |(name, _)| is_wanted(name)).filter_map(|(name, content)| {
        let bytes = content.read(SourceFile::MOST_BYTES as u64 + 1).ok()?;
        let text = text::unix_line_ends(&text::decode(&bytes).ok()?).into_owned();
        Some(SourceFile { name: safe::line(name), text, ..SourceFile::default() })
    })
}
