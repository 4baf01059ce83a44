//! Times whole commands. Rivals take turns, so that a slow spell of the machine hits them alike.
#![allow(dead_code, reason = "each benchmark uses its own part")]

use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::time::Instant;

pub(crate) const BINARY: &str = env!("CARGO_BIN_EXE_mazejudge");

pub(crate) struct Folder(tempfile::TempDir);

impl Folder {
    pub(crate) fn new() -> Self {
        Self(tempfile::tempdir().expect("a temporary folder"))
    }

    pub(crate) fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    pub(crate) fn write(&self, name: &str, content: impl AsRef<[u8]>) {
        let path = self.path(name);
        std::fs::create_dir_all(path.parent().expect("a parent"))
            .and_then(|()| std::fs::write(path, content))
            .expect("a written file");
    }

    pub(crate) fn read(&self, name: &str) -> String {
        std::fs::read_to_string(self.path(name)).expect("a readable file")
    }

    /// `arguments` are separated by spaces.
    pub(crate) fn command(&self, program: impl AsRef<Path>, arguments: &str) -> Command {
        let mut command = Command::new(program.as_ref());
        command
            .args(arguments.split_whitespace())
            .current_dir(self.0.path())
            .stdin(Stdio::null())
            .stdout(Stdio::null())
            .stderr(Stdio::null());
        command
    }

    /// Runs mazejudge, and gives the seconds that it took.
    pub(crate) fn ours(&self, arguments: &str) -> f64 {
        seconds(&mut self.command(BINARY, arguments))
    }

    pub(crate) fn shell(&self, script: &str) -> f64 {
        seconds(self.command("sh", "-ec").arg(script))
    }

    /// The peak resident bytes of a mazejudge command, by GNU time. Not a number without that.
    pub(crate) fn peak_memory(&self, arguments: &str) -> f64 {
        self.peak_memory_of(BINARY, arguments)
    }

    pub(crate) fn peak_memory_of(&self, binary: &str, arguments: &str) -> f64 {
        let ran = self
            .command("time", "-f %M -o peak.txt")
            .arg(binary)
            .args(arguments.split_whitespace())
            .status();
        ran.ok()
            .and_then(|_| self.read("peak.txt").lines().last()?.parse().ok())
            .unwrap_or(f64::NAN)
            * 1024.0
    }
}

pub(crate) fn seconds(command: &mut Command) -> f64 {
    let started = Instant::now();
    assert!(command.status().is_ok_and(|status| status.success()), "{command:?} failed");
    started.elapsed().as_secs_f64()
}

/// The median of each rival's times.
pub(crate) fn race<const N: usize>(rounds: usize, rivals: [&dyn Fn() -> f64; N]) -> [f64; N] {
    let rounds = std::env::var("ROUNDS").map_or(rounds, |own| own.parse().expect("a count"));
    let times: Vec<[f64; N]> = (0..rounds).map(|_| rivals.map(|rival| rival())).collect();
    std::array::from_fn(|rival| {
        let mut own: Vec<f64> = times.iter().map(|round| round[rival]).collect();
        own.sort_by(f64::total_cmp);
        own[rounds / 2]
    })
}

/// Says so, if a program is absent.
pub(crate) fn has(program: &str) -> bool {
    let is_there = std::env::split_paths(&std::env::var_os("PATH").unwrap_or_default())
        .any(|folder| folder.join(program).is_file());
    if !is_there {
        println!("skipped: {program} is absent");
    }
    is_there
}

/// Another build of mazejudge to compare with, if `BASELINE` has its absolute path.
pub(crate) fn baseline() -> Option<String> {
    let path = std::env::var("BASELINE").ok();
    if path.is_none() {
        println!("skipped: BASELINE names no other build of mazejudge");
    }
    path
}

/// Whether the words after `cargo bench --bench NAME --` ask for this part.
pub(crate) fn is_wanted(part: &str) -> bool {
    let filters: Vec<String> =
        std::env::args().skip(1).filter(|word| !word.starts_with('-')).collect();
    filters.is_empty() || filters.iter().any(|filter| filter == part)
}

/// A four-way maze with its ends in opposite corners, so that a search must cover all of it.
pub(crate) fn in_corners(maze: &str) -> String {
    let plain = maze.replace(['S', 'T'], "N");
    let after_first = plain.find('\t').expect("a first cell");
    let before_last = plain.rfind('\t').expect("a last cell");
    format!("S{}\tT\n", &plain[after_first..before_last])
}
