//! Digests the sources, so that a changed mazejudge never reuses the verdicts that an older one cached.

use std::hash::{DefaultHasher, Hash, Hasher};
use std::path::Path;
use std::{fs, io};

fn main() -> io::Result<()> {
    let mut hasher = DefaultHasher::new();
    digest(Path::new("src"), &mut hasher)?;
    println!(
        "cargo::rustc-env=SOURCE_DIGEST={}-{:016x}",
        env!("CARGO_PKG_VERSION"),
        hasher.finish()
    );
    // The last three are embedded for `mazejudge init`.
    for path in ["src", "mazes", "submissions", "config.toml"] {
        println!("cargo::rerun-if-changed={path}");
    }
    Ok(())
}

fn digest(path: &Path, hasher: &mut DefaultHasher) -> io::Result<()> {
    if path.is_file() {
        return fs::read(path).map(|content| content.hash(hasher));
    }
    let mut children = fs::read_dir(path)?
        .map(|entry| entry.map(|entry| entry.path()))
        .collect::<io::Result<Vec<_>>>()?;
    children.sort();
    children.iter().try_for_each(|child| digest(child, hasher))
}
