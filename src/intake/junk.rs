//! What systems, editors and compilers leave beside a student's work.

use crate::text::files::{base_name, split_extension};

const SYSTEM: [&str; 3] = ["__MACOSX", "Thumbs.db", "desktop.ini"];
const TOOL_FOLDERS: [&str; 7] = [
    "__pycache__",
    "node_modules",
    "venv",
    "site-packages",
    "nbproject",
    "CMakeFiles",
    "incremental",
];
const COMPILED: [&str; 9] = ["class", "pyc", "o", "obj", "exe", "pdb", "ilk", "rlib", "rmeta"];
/// Files by which the output of Javadoc, Doxygen, Sphinx, rustdoc and coverage tools is known.
const GENERATED_PAGES: [&str; 9] = [
    "element-list",
    "package-list",
    "index-all.html",
    "allclasses-index.html",
    "doxygen.css",
    "searchindex.js",
    "search-index.js",
    "jacoco-sessions.html",
    "coverage_html.js",
];

/// If `name` shows that its folder holds generated pages, that folder with its slash.
pub(super) fn folder_of_pages(name: &str) -> Option<&str> {
    let file = base_name(name);
    if GENERATED_PAGES.contains(&file) { name.strip_suffix(file) } else { None }
}

pub(super) fn is_hidden(part: &str) -> bool {
    part.starts_with('.') || SYSTEM.contains(&part)
}

pub(super) fn is_tool_folder(part: &str) -> bool {
    is_hidden(part) || TOOL_FOLDERS.contains(&part) || part.starts_with("cmake-build-")
}

pub(crate) fn is_junk(name: &str) -> bool {
    label(name).is_some()
}

/// If `name` is junk, what to call it in the list of repairs.
pub(super) fn label(name: &str) -> Option<String> {
    let extension = split_extension(name).1;
    let is_cargo_output =
        || ["target/debug/", "target/release/"].iter().any(|folder| name.contains(folder));
    match name.split('/').find(|part| is_tool_folder(part)) {
        Some(part) if part.starts_with("._") => Some("._ files".to_owned()),
        Some(part) => Some(part.to_owned()),
        None if COMPILED.contains(&extension.as_str()) => Some(format!("stale .{extension} files")),
        None => is_cargo_output().then(|| "target".to_owned()),
    }
}
