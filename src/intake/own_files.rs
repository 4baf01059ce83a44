//! What mazejudge writes into an output folder, and how such a folder is known. None of it is ever
//! an entrant.

use std::fs;
use std::io::Read;
use std::path::Path;
use std::sync::LazyLock;

use regex::Regex;

pub(crate) const LOCK: &str = ".mazejudge.lock";
/// Says which config the run used.
pub(crate) const CONFIG_NOTE: &str = ".mazejudge.config";
pub(crate) const RESULTS: &str = "results.json";
pub(crate) const REPORT: &str = "report.html";
pub(crate) const LEADERBOARD: &str = "leaderboard.html";
pub(crate) const FEEDBACK: &str = "feedback";
pub(crate) const CACHE: &str = "cache";
pub(crate) const PRIVATE: &str = "private";
/// With a number after a dash if there are several.
pub(crate) const PREVIOUS: &str = "previous";

pub(super) fn is_ours(name: &str) -> bool {
    let unnumbered = name.trim_end_matches(|c: char| c.is_ascii_digit() || c == '-');
    [RESULTS, REPORT, LEADERBOARD, FEEDBACK, CACHE, PRIVATE].contains(&name)
        || unnumbered == PREVIOUS
}

pub(crate) fn is_output_folder(folder: &Path) -> bool {
    static OPENING: LazyLock<Regex> = pattern!(r#"^\{\s*"format": \d+,\s*"version":"#);
    let mut opening = Vec::new();
    if folder.join(RESULTS).is_file() {
        let _ = fs::File::open(folder.join(RESULTS))
            .and_then(|file| file.take(64).read_to_end(&mut opening));
    }
    OPENING.is_match(&String::from_utf8_lossy(&opening)) || folder.join(LOCK).is_file()
}

/// An output folder, or a folder of nothing but those, as the shards of a run are.
pub(super) fn holds_only_output(folder: &Path) -> bool {
    let mut inside = fs::read_dir(folder).into_iter().flatten().flatten().peekable();
    is_output_folder(folder)
        || inside.peek().is_some() && inside.all(|entry| is_output_folder(&entry.path()))
}
