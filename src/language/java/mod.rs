//! Our own Java programs, with which one JVM does the work of many.

/// Compiles many submissions. It is started from its source.
pub(crate) const BUILDS: (&str, &str) = ("Builds.java", include_str!("Builds.java"));

/// The harness, which runs one submission on many mazes.
pub(crate) const HARNESS: [(&str, &str); 3] = [
    ("mazejudge/Runs.java", include_str!("Runs.java")),
    ("mazejudge/Run.java", include_str!("Run.java")),
    ("mazejudge/Loader.java", include_str!("Loader.java")),
];
pub(crate) const HARNESS_MAIN: &str = "mazejudge.Runs";
