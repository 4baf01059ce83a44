//! Where a program looks for the file that it was told, when that is not the plain name.

use std::sync::LazyLock;

use regex::Regex;

/// What a program puts around a name before it opens it, as in `"src/" + name` or `name + ".txt"`.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(crate) struct Placement {
    before: String,
    after: String,
}

impl Placement {
    /// In the folder of this file.
    pub(crate) fn beside(file: &str) -> Self {
        Self {
            before: file.rfind('/').map_or("", |slash| &file[..=slash]).to_owned(),
            after: String::new(),
        }
    }

    /// From the last path in a program's complaint that holds the name and stays inside its folder.
    pub(crate) fn sought_in(complaint: &str, name: &str) -> Option<Self> {
        let paths = complaint.rsplit(|c: char| !is_of_a_path(c));
        // A quoted path has its backslashes doubled.
        paths.filter(|path| path.contains(name)).find_map(|path| {
            let path = inside(&path.trim_end_matches('.').replace("\\\\", "\\"))?;
            let (before, after) = path.split_once(name).filter(|parts| *parts != ("", ""))?;
            Some(Self { before: before.to_owned(), after: after.to_owned() })
        })
    }

    /// From the first string in a source that is a folder's name and a slash, such as `"src/"`.
    pub(crate) fn written_in(source: &str) -> Option<Self> {
        let strings = source.lines().flat_map(|line| line.split(['"', '\'']).skip(1).step_by(2));
        let is_folder = |text: &&str| {
            text.ends_with(['/', '\\'])
                && text.contains(char::is_alphabetic)
                && text.chars().all(is_of_a_path)
        };
        strings.filter(is_folder).find_map(|folder| {
            Self::sought_in(&format!("{}NAME", folder.trim_start_matches('/')), "NAME")
        })
    }

    pub(crate) fn of(&self, name: &str) -> String {
        format!("{}{name}{}", self.before, self.after)
    }
}

fn is_of_a_path(c: char) -> bool {
    c.is_alphanumeric() || "._-/\\".contains(c)
}

/// The path without `.` and `..`, unless it is absolute or climbs out.
fn inside(path: &str) -> Option<String> {
    let mut parts = Vec::new();
    for part in path.split('/') {
        match part {
            "" if parts.is_empty() => return None,
            "" | "." => {}
            ".." => _ = parts.pop()?,
            _ => parts.push(part),
        }
    }
    Some(parts.join("/"))
}

/// The data files that a text names, such as `map.txt` in a source or in a complaint. Those that
/// lie outside the program's folder are left out.
pub(crate) fn files_named_in(text: &str) -> Vec<String> {
    static NAME: LazyLock<Regex> = pattern!(
        r#"(?ix)["']((?:[A-Z]:\\|[\w.-]) [^"'\n%{}():]*? [/\\] [^"'\n%{}():]*
            \.(?:txt|tsv|csv|dat|in|out|maze))["']
        | (?:^|[\s"'(]) ([\w./\\-]*\w \.(?:txt|tsv|csv|dat|in|out|maze)) (?:["']|\s\(No\ such)"#
    );
    let names = NAME
        .captures_iter(text)
        .filter_map(|found| inside(&found.get(1).or(found.get(2))?.as_str().replace("\\\\", "\\")));
    names.filter(|name| !name.starts_with("System.")).take(50).collect()
}
