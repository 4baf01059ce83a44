//! Go: the files of the main package, and the module around them.

use std::collections::BTreeMap;
use std::io;
use std::sync::LazyLock;

use regex::Regex;

use super::BuildPlan;
use crate::build::Source;
use crate::intake::bundle::Content;
use crate::text::decode_lossy;
use crate::text::files::folder_name;

const MODULE: &str = "go.mod";

/// Go wants the files of one folder, and looks for `go.mod` where it is started. So the module
/// moves to the top.
pub(super) fn arrange<'a>(
    main: &Source,
    helpers: impl Iterator<Item = &'a Source>,
    data: &BTreeMap<String, Content>,
    plan: &mut BuildPlan,
) -> io::Result<()> {
    let beside = helpers.filter(|file| {
        folder_name(&file.name) == folder_name(&main.name) && !file.name.ends_with("_test.go")
    });
    plan.compiled.extend(beside.map(|file| file.name.clone()));
    let modules =
        data.iter().filter_map(|(name, content)| Some((name.strip_suffix(MODULE)?, content)));
    let around = modules.filter(|(root, _)| {
        (root.is_empty() || root.ends_with('/')) && main.name.starts_with(root)
    });
    let Some((root, content)) = around.max_by_key(|(root, _)| root.len()) else { return Ok(()) };
    plan.files.retain(|file| file.name.starts_with(root));
    for name in plan.files.iter_mut().map(|file| &mut file.name).chain(&mut plan.compiled) {
        name.drain(..root.len());
    }
    plan.files.push(Source {
        name: MODULE.to_owned(),
        text: decode_lossy(&content.read(1 << 20)?).into_owned(),
    });
    Ok(())
}

/// `go mod init` writes down the student's own version, which few programs really need.
pub(crate) fn lower_version(plan: &mut BuildPlan, installed: &str) {
    static VERSION: LazyLock<Regex> = pattern!(r"(?m)^go[ \t]+([0-9.]+).*(\s+toolchain .*)?");
    let Some(module) = plan.files.iter_mut().find(|file| file.name == MODULE) else { return };
    let Some(wanted) = VERSION.captures(&module.text).map(|found| found[1].to_owned()) else {
        return;
    };
    let numbers = |version: &str| -> Vec<u32> {
        version.split('.').map_while(|part| part.parse().ok()).collect()
    };
    if numbers(&wanted) > numbers(installed) {
        let release = installed.split('.').take(2).collect::<Vec<_>>().join(".");
        module.text = VERSION.replace(&module.text, format!("go {release}")).into_owned();
        plan.repairs
            .push(format!("built it with Go {installed}, though {MODULE} asks for {wanted}"));
    }
}
