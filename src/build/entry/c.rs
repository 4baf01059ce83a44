//! C and C++: which files are compiled, and includes that only work on Windows or macOS.

use std::collections::BTreeSet;

use super::BuildPlan;
use super::plan::distance;
use crate::build::Source;
use crate::language::Language;
use crate::text::files::{base_name, split_extension};

/// Where our own headers go, in the build folder.
pub(crate) const STAND_IN_FOLDER: &str = ".include";

/// What console programs use of the headers that only Windows has.
const STAND_INS: [(&str, &str); 2] =
    [("conio.h", include_str!("conio.h")), ("windows.h", include_str!("windows.h"))];

/// Compiles the nearest helper of each name, unless another file includes it.
pub(super) fn arrange<'a>(
    language: &Language,
    main: &Source,
    helpers: impl Iterator<Item = &'a Source>,
    plan: &mut BuildPlan,
) {
    mend_includes(plan);
    add_stand_ins(plan);
    let included: Vec<&str> = plan.files.iter().flat_map(includes).map(base_name).collect();
    let mut helpers: Vec<&Source> =
        helpers.filter(|helper| !included.contains(&base_name(&helper.name))).collect();
    helpers.sort_by_key(|helper| (base_name(&helper.name), distance(main, helper)));
    helpers.dedup_by_key(|helper| base_name(&helper.name));
    for helper in helpers {
        let is_own = language.is_source(&split_extension(&helper.name).1);
        if is_own { &mut plan.compiled } else { &mut plan.mixed }.push(helper.name.clone());
    }
}

/// Windows ignores case, so a stand-in takes each name by which it is included.
fn add_stand_ins(plan: &mut BuildPlan) {
    let lines = plan
        .files
        .iter()
        .flat_map(|file| file.text.lines())
        .filter(|line| line.trim_start().starts_with('#'));
    let wanted: BTreeSet<String> =
        lines.filter_map(|line| line.split(['<', '>', '"']).nth(1)).map(str::to_owned).collect();
    for name in wanted {
        let stand_in = STAND_INS.iter().find(|(known, _)| known.eq_ignore_ascii_case(&name));
        if let Some((_, text)) = stand_in
            && plan.files.iter().all(|file| base_name(&file.name) != name)
        {
            plan.files.push(Source {
                name: format!("{STAND_IN_FOLDER}/{name}"),
                text: (*text).to_owned(),
            });
            plan.repairs.push(format!("supplied a stand-in for {name}, which only Windows has"));
        }
    }
}

/// What a source includes in quotes.
fn includes(source: &Source) -> impl Iterator<Item = &str> {
    let lines = source.text.lines().filter(|line| line.trim_start().starts_with("#include"));
    lines.filter_map(|line| line.split('"').nth(1))
}

/// Names the file as it is really spelled, where an include has backslashes or the wrong case.
fn mend_includes(plan: &mut BuildPlan) {
    let names: Vec<String> =
        plan.files.iter().map(|file| base_name(&file.name).to_owned()).collect();
    let mended = |written: &str| {
        let wanted = written.rsplit(['/', '\\']).next()?;
        let is_right = !written.contains('\\') && names.iter().any(|name| name == wanted);
        names.iter().find(|name| !is_right && name.eq_ignore_ascii_case(wanted))
    };
    for file in &mut plan.files {
        let changes: Vec<(String, &String)> = includes(file)
            .filter_map(|written| Some((written.to_owned(), mended(written)?)))
            .take(50)
            .collect();
        for (written, name) in changes {
            file.text = file.text.replace(&format!("\"{written}\""), &format!("\"{name}\""));
            plan.repairs.push(format!("{}: included {name} for \"{written}\"", file.name));
        }
    }
}
