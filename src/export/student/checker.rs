//! `check.html`: the referee as WebAssembly, with a course's visible mazes and its rules.

use askama::Template;
use base64::prelude::{BASE64_STANDARD, Engine};
use serde::Serialize;

use crate::export::html::data::{Data, Detail};
use crate::export::html::{self, STYLE, VIEWER};
use crate::maze::{Game, RuleOptions};
use crate::text::Fallible;

const SCRIPT: &str = include_str!("../html/checker.js");
/// Empty without the feature `checker`: see `build.rs`.
const REFEREE: &[u8] = include_bytes!(concat!(env!("OUT_DIR"), "/referee.wasm"));

pub(crate) const IS_BUILT: bool = cfg!(feature = "checker");

/// The mazes that are played by one set of rules.
#[derive(Serialize)]
pub(crate) struct Shelf {
    pub(crate) title: String,
    pub(crate) game: Game,
    pub(crate) options: RuleOptions,
    pub(crate) mazes: Vec<Offered>,
}

#[derive(Serialize)]
pub(crate) struct Offered {
    pub(crate) name: String,
    /// `None` if the page has no room for it. A student can still give its file.
    pub(crate) text: Option<String>,
}

#[derive(Template)]
#[template(path = "checker.html")]
struct Page<'a> {
    title: &'a str,
    shelves: String,
    referee: String,
    data: String,
}

pub(crate) fn page(title: &str, shelves: &[Shelf]) -> Fallible<String> {
    html::render(&Page {
        title,
        shelves: html::embedded(&shelves),
        referee: BASE64_STANDARD.encode(REFEREE),
        data: Data::new(Detail::FULL).to_json(),
    })
}
