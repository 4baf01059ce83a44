//! Finds a language's programs on this machine, and what they must be able to read.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::{env, fs};

use serde::{Deserialize, Serialize};

use crate::intake::Failure;
use crate::language::Language;
use crate::sandbox::Sandbox;
use crate::text::digest;

/// What an installation keeps beside its `bin`. The folder above is never granted: it may be a
/// home. conda's gcc has its sysroot in a folder that is named after the platform.
const BESIDE_BIN: [&str; 11] = [
    "bin",
    "lib",
    "lib64",
    "libexec",
    "include",
    "conf",
    "jmods",
    "pyvenv.cfg",
    "share/cmake*",
    "x86_64-conda*",
    "aarch64-conda*",
];
/// What a submission's own build files need. A language works without them.
const MAKERS: [&str; 2] = ["make", "cmake"];
/// Where version managers record their choice, in the current folder, one above it, or at home.
const VERSION_FILES: [&str; 9] = [
    ".nvmrc",
    ".go-version",
    ".python-version",
    ".pyenv/version",
    ".tool-versions",
    "rust-toolchain",
    "rust-toolchain.toml",
    ".rustup/settings.toml",
    "mise.toml",
];

/// What `locate` commands printed, by a key that changes when their answer might.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub(crate) struct Located(BTreeMap<String, (String, Vec<PathBuf>)>);

#[derive(Clone, Debug, Default)]
pub(crate) struct Toolchain {
    tools: BTreeMap<String, PathBuf>,
    /// The folders of the tools, in the order in which they were found.
    folders: Vec<PathBuf>,
    /// The folders of `LD_LIBRARY_PATH`, by which environment modules lead to a tool's libraries.
    library_folders: Vec<PathBuf>,
    pub(crate) readable: Vec<PathBuf>,
    /// Changes when any of its programs is replaced.
    pub(crate) identity: String,
}

impl Toolchain {
    pub(crate) fn find(
        language: &Language,
        located: &mut Located,
        sandbox: &Sandbox,
    ) -> Result<Self, Failure> {
        let mut toolchain = Self::default();
        for name in language.tools() {
            toolchain.find_tool(name, language, located, sandbox)?;
        }
        toolchain.add_libraries();
        if language.makefiles {
            let makers = MAKERS.map(|name| on_path(name).map(|path| identity(&path)));
            toolchain.identity = digest([toolchain.identity, format!("{makers:?}")]);
        }
        toolchain.readable.extend(language.readable.iter().flat_map(|pattern| matching(pattern)));
        let is_granted_anyway =
            |path: &Path| path.starts_with("/usr/bin") || path.starts_with("/usr/lib");
        toolchain.readable.retain(|path| path.exists() && !is_granted_anyway(path));
        toolchain.readable.sort();
        toolchain.readable.dedup();
        Ok(toolchain)
    }

    fn find_tool(
        &mut self,
        name: &str,
        language: &Language,
        located: &mut Located,
        sandbox: &Sandbox,
    ) -> Result<(), Failure> {
        let absent =
            || Failure::Ours(format!("{name} was not found on this machine; {}", language.install));
        let found = self.beside_known_tool(name).or_else(|| within_reach(name, sandbox));
        let mut path = found.ok_or_else(absent)?;
        let shim = identity(&path);
        if language.locate.first().is_some_and(|tool| tool == name) {
            let printed = located.ask(&path, &language.locate).ok_or_else(absent)?;
            let inside = printed[0].join("bin").join(name);
            path = if inside.exists() { inside } else { printed[0].clone() };
            self.readable.extend(printed.into_iter().skip(1));
        }
        if !sandbox.can_reach(&path) {
            let cause = "without Landlock a program runs as another user, who cannot get at";
            let path = path.display();
            return Err(Failure::Ours(format!("{cause} {path}; install {name} for all users")));
        }
        self.identity = digest([&self.identity, &shim, &identity(&path)]);
        self.add(name, path);
        Ok(())
    }

    /// Only the shared libraries in those folders can be read, since one may be a home.
    fn add_libraries(&mut self) {
        let variable = env::var_os("LD_LIBRARY_PATH").unwrap_or_default();
        self.library_folders =
            env::split_paths(&variable).filter(|path| path.is_absolute()).collect();
        for folder in &self.library_folders {
            if self.readable.iter().any(|granted| folder.starts_with(granted)) {
                continue;
            }
            let files =
                fs::read_dir(folder).into_iter().flatten().flatten().map(|file| file.path());
            self.readable.extend(files.filter(|file| is_shared_library(file) && file.is_file()));
        }
        self.identity = digest([&self.identity, &format!("{:?}", self.library_folders)]);
    }

    /// What leads the shell and the loader to the tools and their libraries.
    pub(super) fn variables(&self) -> Vec<(String, String)> {
        let system = ["/usr/local/bin", "/usr/bin", "/bin"].map(PathBuf::from);
        let own =
            self.readable.iter().filter(|path| path.ends_with("lib64") || path.ends_with("lib"));
        let lists = [
            ("PATH", [&self.folders[..], &system].concat()),
            ("LD_LIBRARY_PATH", self.library_folders.clone()),
            // The linker writes these into a program, which then finds its compiler's own
            // libraries.
            ("LD_RUN_PATH", own.rev().cloned().collect()),
        ];
        let joined = |(name, paths): (&str, Vec<PathBuf>)| {
            let paths: Vec<&str> = paths.iter().filter_map(|path| path.to_str()).collect();
            (name.to_owned(), paths.join(":"))
        };
        lists.into_iter().map(joined).filter(|(_, value)| !value.is_empty()).collect()
    }

    /// A copy that has these tools too. The error is the name of one that is absent.
    pub(super) fn with<'a>(&self, names: &[&'a str]) -> Result<Self, &'a str> {
        let mut toolchain = self.clone();
        for name in names.iter().filter(|name| !self.tools.contains_key(**name)) {
            toolchain.add(name, on_path(name).ok_or(*name)?);
        }
        Ok(toolchain)
    }

    /// `java` must come from the same JDK as `javac`.
    fn beside_known_tool(&self, name: &str) -> Option<PathBuf> {
        let beside =
            |known: &PathBuf| which::which(known.canonicalize().ok()?.with_file_name(name)).ok();
        self.tools.get(name).cloned().or_else(|| self.tools.values().find_map(beside))
    }

    fn add(&mut self, name: &str, path: PathBuf) {
        for file in [path.canonicalize().unwrap_or(path.clone()), path.clone()] {
            let prefix =
                file.parent().filter(|folder| folder.ends_with("bin")).and_then(Path::parent);
            if let Some(prefix) =
                prefix.filter(|prefix| !["/", "/usr", "/usr/local"].map(Path::new).contains(prefix))
            {
                self.readable.extend(
                    BESIDE_BIN
                        .iter()
                        .flat_map(|part| matching(&prefix.join(part).to_string_lossy())),
                );
            }
            self.readable.push(file);
        }
        self.folders.extend(path.parent().map(Path::to_owned));
        self.tools.insert(name.to_owned(), path);
    }

    /// The command with its tool's name replaced by the path.
    pub(crate) fn resolve(&self, mut command: Vec<String>) -> Vec<String> {
        if let Some(path) = command.first().and_then(|program| self.tools.get(program)) {
            command[0] = path.to_string_lossy().into_owned();
        }
        command
    }

    pub(crate) fn describe(&self) -> String {
        self.tools.values().map(|path| path.display().to_string()).collect::<Vec<_>>().join(", ")
    }
}

impl Located {
    /// Remembers the answer, because a version manager's shim would take most of the time of a
    /// cached run.
    fn ask(&mut self, tool: &Path, command: &[String]) -> Option<Vec<PathBuf>> {
        let key = digest([identity(tool), command.join("\0"), surroundings()]);
        let is_usable = |paths: &[PathBuf]| paths.first().is_some_and(|path| path.exists());
        if let Some((_, paths)) =
            self.0.get(&command[0]).filter(|(known, paths)| *known == key && is_usable(paths))
        {
            return Some(paths.clone());
        }
        let output = Command::new(tool).args(&command[1..]).stdin(Stdio::null()).output().ok()?;
        let paths: Vec<PathBuf> =
            String::from_utf8_lossy(&output.stdout).lines().map(PathBuf::from).collect();
        if !output.status.success() || !is_usable(&paths) {
            return None;
        }
        self.0.insert(command[0].clone(), (key, paths.clone()));
        Some(paths)
    }
}

/// A digest of the variables and files from which a version manager chooses a version.
fn surroundings() -> String {
    let is_relevant = |name: &str| {
        name == "PATH"
            || ["PYENV", "RUSTUP", "ASDF", "MISE", "CONDA", "VIRTUAL_ENV"]
                .iter()
                .any(|prefix| name.starts_with(prefix))
    };
    let variables: BTreeMap<_, _> =
        env::vars_os().filter(|(name, _)| is_relevant(&name.to_string_lossy())).collect();
    let here = env::current_dir().unwrap_or_default();
    let home = env::home_dir().unwrap_or_default();
    let files = here
        .ancestors()
        .chain([home.as_path()])
        .flat_map(|folder| VERSION_FILES.map(|file| folder.join(file)));
    digest(
        files
            .filter(|file| file.exists())
            .map(|file| identity(&file))
            .chain([format!("{variables:?}")]),
    )
}

/// Stands in for a program's content, which is too large to read on every run.
pub(crate) fn identity(path: &Path) -> String {
    let metadata =
        fs::metadata(path).ok().map(|metadata| (metadata.len(), metadata.modified().ok()));
    format!("{:?} {metadata:?}", path.canonicalize().ok())
}

pub(super) fn is_shared_library(path: &Path) -> bool {
    let name = path.file_name().unwrap_or_default().to_string_lossy();
    name.split('.').skip(1).any(|part| part == "so")
}

/// The first on the path that a confined program can get at, if any can.
fn within_reach(name: &str, sandbox: &Sandbox) -> Option<PathBuf> {
    let found = which::which_all(name).ok()?.find(|path| sandbox.can_reach(path));
    found.and_then(|path| std::path::absolute(path).ok()).or_else(|| on_path(name))
}

fn on_path(name: &str) -> Option<PathBuf> {
    std::path::absolute(which::which(name).ok()?).ok()
}

/// A pattern is a path, which may end in `*`.
fn matching(pattern: &str) -> Vec<PathBuf> {
    let Some(prefix) = pattern.strip_suffix('*') else { return vec![PathBuf::from(pattern)] };
    let siblings =
        fs::read_dir(crate::text::files::folder_name(prefix)).into_iter().flatten().flatten();
    siblings
        .map(|entry| entry.path())
        .filter(|path| path.to_string_lossy().starts_with(prefix))
        .collect()
}
