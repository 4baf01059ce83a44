//! Each student's code for the report, with remarks on its lines. `listing.js` has the same types.

use serde::Serialize;

use crate::build::located_errors;
use crate::record::{Details, EntrantResults, SourceFile};
use crate::text::files::base_name;
use crate::text::safe;

/// The code of a class takes at most so much of the report.
const CLASS_BYTES: usize = 24 << 20;

#[derive(Serialize)]
struct Listing {
    #[serde(flatten)]
    file: SourceFile,
    /// Each is a line, its kind and its text.
    remarks: Vec<(usize, &'static str, String)>,
}

pub(super) fn all(entrants: &[EntrantResults<'_>]) -> Vec<(usize, String)> {
    let with_code = || {
        entrants
            .iter()
            .map(|one| &one.entrant.details)
            .enumerate()
            .filter(|(_, one)| !one.sources.is_empty())
    };
    let size =
        |details: &Details| details.sources.iter().map(|file| file.text.len()).sum::<usize>();
    let mut most = SourceFile::MOST_BYTES;
    while with_code().map(|(_, details)| size(details).min(most)).sum::<usize>() > CLASS_BYTES {
        most /= 2;
    }
    with_code().map(|(index, details)| (index, super::embedded(&listings(details, most)))).collect()
}

fn listings(details: &Details, most: usize) -> Vec<Listing> {
    let shown = |file: SourceFile| Listing {
        file: SourceFile { text: safe::block(&file.text), ..file },
        remarks: Vec::new(),
    };
    let mut listings: Vec<Listing> =
        SourceFile::within(details.sources.clone(), most).into_iter().map(shown).collect();
    let errors = located_errors(&details.build_output)
        .into_iter()
        .map(|(file, line, text)| (file, line, "Compiler", text));
    let findings = details
        .findings
        .iter()
        .map(|finding| (&*finding.file, finding.line, "Rubric", &*finding.message));
    for (file, line, kind, text) in errors.chain(findings) {
        if let Some(index) = file_called(file, &details.sources) {
            listings[index].remarks.push((line, kind, safe::shortened(text, 400)));
        }
    }
    listings
}

/// A build may move a file, or rename a Java file after its class.
fn file_called(name: &str, sources: &[SourceFile]) -> Option<usize> {
    let class = name.strip_suffix(".java").map(|path| format!("class {}", base_name(path)));
    let declares = |text: &str, class: &String| {
        text.match_indices(class).any(|(at, _)| {
            !text[at + class.len()..].starts_with(|c: char| c.is_alphanumeric() || c == '_')
        })
    };
    let only = |fits: &dyn Fn(&SourceFile) -> bool| {
        let mut fitting = (0..sources.len()).filter(|index| fits(&sources[*index]));
        let first = fitting.next()?;
        fitting.next().is_none().then_some(first)
    };
    only(&|file| file.name == name)
        .or_else(|| only(&|file| base_name(&file.name) == base_name(name)))
        .or_else(|| {
            only(&|file| {
                class.as_ref().is_some_and(|class| !file.is_readme && declares(&file.text, class))
            })
        })
}
