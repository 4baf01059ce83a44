//! The few files that a program sees when it gets a root folder of its own.

use std::collections::{BTreeMap, BTreeSet};
use std::path::{Component, Path, PathBuf};

/// Debian reaches `java` and `cc` through the links in there.
const ALTERNATIVES: &str = "/etc/alternatives";
const STREAMS: [(&str, &str); 4] = [
    ("/dev/fd", "/proc/self/fd"),
    ("/dev/stdin", "/proc/self/fd/0"),
    ("/dev/stdout", "/proc/self/fd/1"),
    ("/dev/stderr", "/proc/self/fd/2"),
];

/// Neither `/proc` nor the working folder is in it.
pub(super) struct View {
    /// Each link that leads to something in the view, and its target.
    pub(super) links: BTreeMap<PathBuf, PathBuf>,
    /// None lies inside another.
    pub(super) readable: Vec<PathBuf>,
}

impl View {
    pub(super) fn of(system: &[PathBuf], readable: &[PathBuf]) -> Self {
        let mut links = BTreeMap::new();
        let mut real = BTreeSet::new();
        let wanted = system
            .iter()
            .chain(readable)
            .map(PathBuf::as_path)
            .chain(["/dev/null", ALTERNATIVES].map(Path::new));
        for path in wanted.filter(|path| !path.starts_with("/proc") && path.exists()) {
            real.insert(follow(path, &mut links));
        }
        let is_inside = |path: &Path| path.ancestors().skip(1).any(|folder| real.contains(folder));
        links.retain(|link: &PathBuf, _| !is_inside(link));
        links.extend(STREAMS.map(|(link, target)| (link.into(), target.into())));
        Self { links, readable: real.iter().filter(|path| !is_inside(path)).cloned().collect() }
    }

    /// The folders on the way to everything, and to `more`. Parents come first.
    pub(super) fn folders<'a>(&'a self, more: &'a Path) -> BTreeSet<&'a Path> {
        let all = self.links.keys().chain(&self.readable).map(PathBuf::as_path).chain([more]);
        all.flat_map(|path| path.ancestors().skip(1))
            .filter(|folder| folder.parent().is_some())
            .collect()
    }
}

/// The real path of one that exists. The links on the way are noted.
fn follow(path: &Path, links: &mut BTreeMap<PathBuf, PathBuf>) -> PathBuf {
    let mut real = PathBuf::from("/");
    for part in path.components() {
        match part {
            Component::ParentDir => _ = real.pop(),
            Component::Normal(name) => real.push(name),
            _ => {}
        }
        if let Ok(target) = real.read_link() {
            links.insert(real.clone(), target.clone());
            real = follow(&real.with_file_name("").join(target), links);
        }
    }
    real
}
