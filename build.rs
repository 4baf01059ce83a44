//! Digests the sources, so that a changed mazejudge never reuses the verdicts that an older one
//! cached. With the feature `checker`, it also builds the referee as WebAssembly.

use std::hash::{DefaultHasher, Hash, Hasher};
use std::path::{Path, PathBuf};
use std::process::Command;
use std::{env, fs, io};

const WASM: &str = "wasm32-unknown-unknown";
/// Names another rustc for that target, where the usual one does not have it.
const WASM_RUSTC: &str = "MAZEJUDGE_WASM_RUSTC";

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
    let out = PathBuf::from(env::var_os("OUT_DIR").unwrap_or_default());
    let referee = if cfg!(feature = "checker") { build_referee(&out)? } else { Vec::new() };
    fs::write(out.join("referee.wasm"), referee)
}

/// This same library, of which `lib.rs` leaves only the maze code for that target.
fn build_referee(out: &Path) -> io::Result<Vec<u8>> {
    println!("cargo::rerun-if-env-changed={WASM_RUSTC}");
    println!("cargo::rerun-if-changed=Cargo.lock");
    // Beside the folders of the build scripts, so that the tests and the wheel share one build.
    let target = out.join("../../mazejudge-referee");
    let mut cargo = Command::new(env!("CARGO"));
    cargo.args(["rustc", "--lib", "--crate-type=cdylib", "--profile=referee", "--locked"]);
    cargo.args(["--target", WASM, "--target-dir"]).arg(&target);
    // These are meant for the outer build.
    for name in ["CARGO_ENCODED_RUSTFLAGS", "RUSTFLAGS", "RUSTC_WORKSPACE_WRAPPER"] {
        cargo.env_remove(name);
    }
    cargo.envs(env::var_os(WASM_RUSTC).map(|rustc| ("RUSTC", rustc)));
    if !cargo.status()?.success() {
        println!("cargo::error=the feature `checker` needs `rustup target add {WASM}`");
        return Ok(Vec::new());
    }
    fs::read(target.join(WASM).join("referee/mazejudge.wasm"))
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
