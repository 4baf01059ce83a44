//! The course's libraries, and how each language's tools are led to them.

use std::collections::{BTreeMap, BTreeSet};
use std::path::{Path, PathBuf};
use std::{fmt, fs, io};

use crate::text::digest;
use crate::text::files::{base_name, folder_name, split_extension};

#[derive(Default)]
pub(crate) struct Libraries {
    /// Each file by its name in a copy, which is `NUMBER/lib/a.jar` for a file of the folder `lib`.
    files: BTreeMap<String, PathBuf>,
    pub(crate) digest: String,
}

/// A program's digest holds this, and must be the same wherever the course lies.
impl fmt::Debug for Libraries {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        out.write_str(&self.digest)
    }
}

impl Libraries {
    pub(crate) fn new(files: BTreeMap<String, PathBuf>) -> io::Result<Self> {
        let mut parts = Vec::new();
        for (name, path) in &files {
            let hash = blake3::Hasher::new().update_reader(fs::File::open(path)?)?.finalize();
            parts.push(format!("{name} {hash}"));
        }
        Ok(Self { files, digest: digest(parts) })
    }

    /// Programs get a copy, so that they need no right to anything in the course's folder.
    pub(crate) fn copy_to(&self, root: &Path) -> io::Result<LibraryPaths> {
        let mut paths = LibraryPaths::default();
        for (name, source) in &self.files {
            fs::create_dir_all(root.join(folder_name(name)))?;
            fs::copy(source, root.join(name))?;
            // Python compiles a module again, in each run, if its date has changed.
            fs::File::open(root.join(name))?.set_modified(source.metadata()?.modified()?)?;
            paths.add(&root.to_string_lossy(), name);
        }
        // The modules of a package would hide the standard ones of their names.
        paths.roots.retain(|folder| !Path::new(folder).join("__init__.py").exists());
        Ok(paths)
    }

    /// Whether a file or a folder has this name, as a Python module's does.
    pub(crate) fn has(&self, module: &str) -> bool {
        self.files.keys().any(|name| name.split(['/', '.', '-']).any(|part| part == module))
    }
}

/// Where the parts of a copy lie.
#[derive(Default)]
pub(crate) struct LibraryPaths {
    /// Where modules and headers are sought.
    roots: BTreeSet<String>,
    /// The folders of what is linked.
    linked_from: BTreeSet<String>,
    pub(crate) class_path: BTreeSet<String>,
    objects: Vec<String>,
    archives: Vec<String>,
}

impl LibraryPaths {
    fn add(&mut self, root: &str, name: &str) {
        let path = format!("{root}/{name}");
        let mut folder = root.to_owned();
        let mut top = String::new();
        for (depth, part) in folder_name(name).split('/').enumerate() {
            folder = format!("{folder}/{part}");
            if depth < 2 || part == "include" {
                self.roots.insert(folder.clone());
            }
            if depth < 2 {
                top.clone_from(&folder);
            }
        }
        let (stem, extension) = split_extension(base_name(name));
        match (extension.as_str(), stem.strip_prefix("lib")) {
            ("jar", _) => _ = self.class_path.insert(path),
            ("class", _) => _ = self.class_path.insert(top),
            ("whl" | "zip", _) => _ = self.roots.insert(path),
            ("o", _) => self.objects.push(path),
            ("a", _) => self.link(path, folder),
            // Its path would be written into the program, which the cache keeps for longer.
            ("so", Some(library)) => self.link(format!("-l{library}"), folder),
            _ => {}
        }
    }

    fn link(&mut self, argument: String, folder: String) {
        self.archives.push(argument);
        self.linked_from.insert(folder);
    }

    /// What follows the sources of C or C++. Archives stand twice, since one may need another.
    pub(crate) fn linker_arguments(&self) -> Vec<String> {
        [&self.objects[..], &self.archives, &self.archives].concat()
    }

    /// Adds them to the end of each search path.
    pub(crate) fn extend(&self, environment: &mut Vec<(String, String)>) {
        let modules = ["PYTHONPATH", "NODE_PATH", "CPATH"].map(|name| (name, &self.roots));
        let linked = ["LIBRARY_PATH", "LD_LIBRARY_PATH"].map(|name| (name, &self.linked_from));
        for (name, folders) in modules.into_iter().chain(linked) {
            for folder in folders {
                match environment.iter_mut().rfind(|(known, _)| known == name) {
                    Some((_, value)) => *value += &format!(":{folder}"),
                    None => environment.push((name.to_owned(), folder.clone())),
                }
            }
        }
    }
}
