//! The sources, laid out for a detector of copying: a flat folder for each student, and one for the
//! starter.

use super::folder::{FileNames, Files};
use crate::record::{Kind, Record, SourceFile};
use crate::text::files::{base_name, split_extension};
use crate::text::{Fallible, Problem, listed, safe};

/// No student's folder begins with an underscore.
pub(crate) const STARTER: &str = "_starter";

pub(crate) fn render(record: &Record) -> Fallible<Files> {
    let mut all = Files::default();
    let mut folders = FileNames::default();
    let mut without = Vec::new();
    let has_several_games = record.games().len() > 1;
    for entrant in record.entrants.iter().filter(|entrant| entrant.kind.is_submission()) {
        let own: Vec<_> = entrant
            .details
            .sources
            .iter()
            .filter(|file| !file.is_starter && !file.is_readme)
            .collect();
        let game = if has_several_games { format!("{}-", entrant.game) } else { String::new() };
        if own.is_empty() {
            without.push(&*entrant.name);
        } else {
            add(&mut all, &folders.stem_for(&format!("{game}{}", entrant.name)), own);
        }
    }
    if all.files.is_empty() {
        let has_programs = record.entrants.iter().any(|entrant| entrant.kind == Kind::Program);
        let remedy = if has_programs {
            "run `mazejudge run` again"
        } else {
            "run with --submissions that hold programs"
        };
        return Err(Problem::new("these results hold no sources", remedy));
    } else if !without.is_empty() {
        all.warnings
            .push(format!("no sources of their own, and so no folder: {}", listed(without, 50)));
    }
    add(&mut all, STARTER, record.starter.iter().collect());
    Ok(all)
}

fn add(all: &mut Files, folder: &str, sources: Vec<&SourceFile>) {
    let mut names = FileNames::default();
    for source in sources {
        let (stem, extension) = split_extension(base_name(&source.name));
        let name = names.with_ending(stem, &format!(".{}", safe::file_stem(&extension)));
        if source.is_cut {
            all.warnings.push(format!(
                "{folder}/{name} is cut short, because the results keep 1 MiB for each student"
            ));
        }
        all.files.push((format!("{folder}/{name}"), safe_text(&source.text)));
    }
}

/// Detectors pass over a file with a NUL as binary, which would hide a copy.
fn safe_text(text: &str) -> Vec<u8> {
    text.replace('\0', " ").into_bytes()
}
