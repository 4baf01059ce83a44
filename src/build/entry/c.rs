//! C and C++: which files are compiled, and includes that only work on Windows or macOS.

use super::BuildPlan;
use super::plan::distance;
use crate::build::Source;
use crate::text::files::base_name;

/// Compiles the nearest helper of each name, unless another file includes it.
pub(super) fn arrange<'a>(main: &Source, helpers: impl Iterator<Item = &'a Source>, plan: &mut BuildPlan) {
    mend_includes(plan);
    let included: Vec<&str> = plan.files.iter().flat_map(includes).map(base_name).collect();
    let mut helpers: Vec<&Source> = helpers.filter(|helper| !included.contains(&base_name(&helper.name))).collect();
    helpers.sort_by_key(|helper| (base_name(&helper.name), distance(main, helper)));
    helpers.dedup_by_key(|helper| base_name(&helper.name));
    plan.compiled.extend(helpers.into_iter().map(|helper| helper.name.clone()));
}

/// What a source includes in quotes.
fn includes(source: &Source) -> impl Iterator<Item = &str> {
    let lines = source.text.lines().filter(|line| line.trim_start().starts_with("#include"));
    lines.filter_map(|line| line.split('"').nth(1))
}

/// Names the file as it is really spelled, where an include has backslashes or the wrong case.
fn mend_includes(plan: &mut BuildPlan) {
    let names: Vec<String> = plan.files.iter().map(|file| base_name(&file.name).to_owned()).collect();
    let mended = |written: &str| {
        let wanted = written.rsplit(['/', '\\']).next()?;
        let is_right = !written.contains('\\') && names.iter().any(|name| name == wanted);
        names.iter().find(|name| !is_right && name.eq_ignore_ascii_case(wanted))
    };
    for file in &mut plan.files {
        let changes: Vec<(String, &String)> =
            includes(file).filter_map(|written| Some((written.to_owned(), mended(written)?))).take(50).collect();
        for (written, name) in changes {
            file.text = file.text.replace(&format!("\"{written}\""), &format!("\"{name}\""));
            plan.repairs.push(format!("{}: included {name} for \"{written}\"", file.name));
        }
    }
}
