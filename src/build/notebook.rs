//! Turns Jupyter notebooks into Python scripts.

use std::collections::HashSet;
use std::sync::LazyLock;

use regex::Regex;
use serde_json::Value;

use crate::intake::bundle::Content;
use crate::intake::{Bundle, Failure};
use crate::text::decode_lossy;
use crate::text::files::{base_name, split_extension};

pub(super) const EXTENSION: &str = "ipynb";

/// The line before each cell. `entry/notebook.py` runs a script that begins with it.
pub(super) const CELL_MARK: &str = "__cell__\n";

/// A notebook holds its pictures too.
const LARGEST: u64 = 64 << 20;

/// Replaces each notebook by its script. A script that was handed in wins, unless it is only a
/// module that a notebook imports, or config names a notebook as `main`.
pub(super) fn convert_all(bundle: &mut Bundle, main: Option<&str>) -> Result<(), Failure> {
    let mut notebooks = Vec::new();
    for (name, content) in
        bundle.files.iter().filter(|(name, _)| split_extension(name).1 == EXTENSION)
    {
        notebooks.push((name.clone(), script(&decode_lossy(&content.read(LARGEST)?))));
    }
    let imported: HashSet<&str> =
        notebooks.iter().flat_map(|(_, script)| script).flat_map(|text| imports(text)).collect();
    let is_imported = |name: &str| imported.contains(split_extension(base_name(name)).0);
    let has_script =
        bundle.files.keys().any(|name| split_extension(name).1 == "py" && !is_imported(name));
    let is_any_readable = notebooks.iter().any(|(_, script)| script.is_some());
    for (name, script) in notebooks {
        bundle.files.remove(&name);
        let is_wanted = !has_script || main.is_some_and(|main| base_name(main) == base_name(&name));
        match script {
            Some(script) if is_wanted => {
                bundle.files.insert(
                    format!("{}.py", split_extension(&name).0),
                    Content::Bytes(script.as_bytes().into()),
                );
                bundle.note(format!("took the code cells of {name}, in order"));
            }
            None if is_wanted && !is_any_readable => {
                return Err(Failure::Theirs(format!("{name} is not a notebook that can be read")));
            }
            _ => bundle.note(format!("passed over the notebook {name}")),
        }
    }
    Ok(())
}

/// The words of a script's import lines.
fn imports(script: &str) -> impl Iterator<Item = &str> {
    let lines = script
        .lines()
        .map(str::trim_start)
        .filter(|line| line.starts_with("import ") || line.starts_with("from "));
    lines.flat_map(|line| line.split([' ', ',', '.'])).chain(["__init__"])
}

fn script(notebook: &str) -> Option<String> {
    let notebook: Value = serde_json::from_str(notebook).ok()?;
    let text_of = |cell: &Value| match &cell["source"] {
        Value::Array(lines) => lines.iter().filter_map(Value::as_str).collect(),
        text => text.as_str().unwrap_or_default().to_owned(),
    };
    let mut script = String::new();
    for cell in notebook["cells"].as_array()? {
        let text = text_of(cell);
        script += CELL_MARK;
        if cell["cell_type"] == "code" {
            script += &(without_magics(&text) + "\n");
        } else {
            // Prose is a notebook's kind of comment, for the rubric.
            script.extend(text.lines().map(|line| format!("# {line}\n")));
        }
    }
    Some(script)
}

/// What a magic only measures is kept, and so are `%run` and `%%writefile`. A cell for any other,
/// such as `%%bash`, is not Python.
pub(super) fn without_magics(cell: &str) -> String {
    static WRITING: LazyLock<Regex> = pattern!(r"(?s)^\s*%%(?:write)?file +(\S+) *\n(.*)");
    static MEASURING: LazyLock<Regex> = pattern!(
        r"(?m)^%%(time|timeit|capture|prun)\b.*|^([ \t]*(?:[\w, ]+= *)?)%time(it)?( +-\w ?\d*)* +"
    );
    static RUNNING: LazyLock<Regex> = pattern!(r"(?m)^([ \t]*)%run +([\w./-]+\.py)\b.*");
    static MAGIC: LazyLock<Regex> =
        pattern!(r"(?m)^([ \t]*)(?:\w+ *= *)?(%[a-zA-Z]{2}.*|![^=\n].*|[\w.]+\?\??$)");
    if let Some((_, parts)) = WRITING.captures(cell).map(|found| found.extract()) {
        let [name, text] = parts.map(Value::from);
        return format!("get_ipython().write_file({name}, {text})");
    }
    let cell = MEASURING.replace_all(cell, "$2");
    if cell.trim_start().starts_with("%%") {
        return String::new();
    }
    let cell = RUNNING.replace_all(&cell, "${1}get_ipython().run_file('$2')");
    MAGIC.replace_all(&cell, "${1}pass").into_owned()
}
