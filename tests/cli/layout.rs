//! The source keeps the shape that `docs/design.md` gives it.

use std::collections::{BTreeMap, BTreeSet};

use regex::Regex;

use crate::support::*;

/// Each file below `src/`, by its name there.
fn sources() -> BTreeMap<String, String> {
    let root = repository().join("src");
    let files = walkdir::WalkDir::new(&root)
        .into_iter()
        .flatten()
        .filter(|entry| entry.file_type().is_file());
    let named = files.map(|entry| {
        (entry.path().strip_prefix(&root).unwrap().to_str().unwrap().to_owned(), entry)
    });
    named.map(|(name, entry)| (name, std::fs::read_to_string(entry.path()).unwrap())).collect()
}

fn without(pattern: &str, source: &str) -> String {
    Regex::new(pattern).unwrap().replace_all(source, "").into_owned()
}

/// `docs/design.md` lists the modules in order, and each may use only those above it.
#[test]
fn data_flows_one_way() {
    let design = std::fs::read_to_string(repository().join("docs/design.md")).unwrap();
    let order: Vec<&str> = design
        .lines()
        .filter_map(|line| line.strip_prefix("| `src/")?.split(['/', '.']).next())
        .collect();
    let used = Regex::new(r"crate::([a-z_]+)").unwrap();
    for (file, source) in
        sources().iter().filter(|(file, _)| !["lib.rs", "main.rs"].contains(&file.as_str()))
    {
        let name = file.split(['/', '.']).next().unwrap();
        let level = order
            .iter()
            .position(|module| *module == name)
            .unwrap_or_else(|| panic!("{name} is not listed"));
        for found in used.captures_iter(source) {
            assert!(order[..=level].contains(&&found[1]), "{file} uses {}", &found[1]);
        }
        assert!(
            name == "sandbox" || !source.contains("unsafe {") && !source.contains("std::os::"),
            "{file} has platform code"
        );
    }
}

#[test]
fn only_config_and_the_command_line_name_a_game() {
    // A message may mention the handout that a strategy comes from, but no code may depend on a game.
    let naming =
        Regex::new(r#"\b(Hare|Prison|hare|prison)\b[^ ']|\bGame::(Hare|Prison)|\bGrid\b|\bgrid::"#)
            .unwrap();
    for (file, source) in sources() {
        let code = without(r"(?m)^\s*(//|/\*\*).*", &source);
        let games = [("hare", "hare::"), ("prison", "prison"), ("grid", "games::grid")];
        if let Some((own, _)) =
            games.iter().find(|(game, _)| file.starts_with(&format!("games/{game}/")))
        {
            for (other, sign) in games.iter().filter(|(game, _)| game != own) {
                assert!(!code.to_lowercase().contains(sign), "{file} uses the {other}");
            }
        } else if file != "games/mod.rs"
            && !file.starts_with("config/")
            && !file.starts_with("cli/")
        {
            assert_eq!(naming.find(&code).map(|found| found.as_str()), None, "{file}");
        }
    }
    assert!(
        ["Game::Hare =>", "prison::walk", "game == \"hare\""]
            .iter()
            .all(|code| naming.is_match(code))
    );
}

#[test]
fn exports_for_students_see_only_the_students_view() {
    let sources = sources();
    let exports: Vec<_> =
        sources.iter().filter(|(file, _)| file.starts_with("export/student/")).collect();
    assert!(exports.len() > 2);
    for (file, source) in exports {
        assert!(
            ["Record", "EntrantResults", "for_staff"].iter().all(|name| !source.contains(name)),
            "{file}"
        );
    }
}

/// The paths that a file's `use` lines name, from the crate's root, and whether each is a re-export.
fn imports(module: &str, source: &str) -> Vec<(String, bool)> {
    let mut paths = Vec::new();
    for line in Regex::new(r"(?m)^(pub\S* )?use ([\w:]+?)(?:::\{([^}]*)\})?;")
        .unwrap()
        .captures_iter(source)
    {
        let mut path: Vec<&str> = module.split("::").collect();
        for part in line[2].split("::") {
            match part {
                "crate" => path.truncate(1),
                "super" => _ = path.pop(),
                _ => path.push(part),
            }
        }
        for leaf in line
            .get(3)
            .map_or("self", |leaves| leaves.as_str())
            .split(',')
            .map(str::trim)
            .filter(|leaf| !leaf.is_empty())
        {
            paths.push((
                format!("{}::{leaf}", path.join("::")).replace("::self", ""),
                line.get(1).is_some(),
            ));
        }
    }
    paths
}

/// For each module, the modules that define what it imports.
fn import_graph() -> BTreeMap<String, BTreeSet<String>> {
    let module =
        |file: &str| format!("crate::{}", without(r"(/mod)?\.rs$", file).replace('/', "::"));
    let sources = sources().into_iter().filter(|(file, _)| file.ends_with(".rs"));
    let all: BTreeMap<String, _> =
        sources.map(|(file, source)| (module(&file), imports(&module(&file), &source))).collect();
    let home = |path: &str| {
        let mut path = path.to_owned();
        while !all.contains_key(&path) {
            let (parent, name) = path.rsplit_once("::")?;
            let exported = all
                .get(parent)?
                .iter()
                .find(|(to, is_export)| *is_export && to.ends_with(&format!("::{name}")));
            path = exported.map_or(parent, |(to, _)| to).to_owned();
        }
        Some(path)
    };
    let homes = |paths: &[(String, bool)]| {
        paths
            .iter()
            .filter(|(_, is_export)| !is_export)
            .filter_map(|(path, _)| home(path))
            .collect()
    };
    all.iter().map(|(module, paths)| (module.clone(), homes(paths))).collect()
}

#[test]
fn no_files_import_each_other_in_a_circle() {
    let mut graph = import_graph();
    assert!(graph["crate::judge::attempt"].contains("crate::referee::judge"));
    // Whatever imports nothing that is left is peeled off. Only a circle can remain.
    while let Some(leaf) = graph
        .keys()
        .find(|module| graph[*module].iter().all(|to| to == *module || !graph.contains_key(to)))
    {
        graph.remove(&leaf.clone());
    }
    assert!(graph.is_empty(), "{:#?}", graph.keys());
}
