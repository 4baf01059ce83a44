//! What is stored of a maze and its paths, and their pictures in text and in a page.

pub(crate) mod nodes;
pub(crate) mod replay;
pub(crate) mod scene;
pub(crate) mod text;
pub(crate) mod trace;

/// Adds an entry to `LAYOUTS` in `picture.js` for each kind of scene.
pub(crate) const LAYOUTS_SCRIPT: &str =
    concat!(include_str!("cells.js"), include_str!("blocks.js"));
