//! Pages that open offline: the report, and each student's feedback.
//!
//! Students' text reaches a page in two ways only: through a template, which escapes it, or inside
//! a JSON block, from which the scripts only ever make text nodes. A content security policy
//! forbids every request.

mod chart;
mod comparison;
pub(super) mod data;
mod listing;
pub(crate) mod page;
mod playoff;

use std::sync::LazyLock;

use regex::Regex;

use crate::maze::Verdict;
use crate::text::{Fallible, Problem};

/// Every page of ours has this near its beginning.
pub(crate) const SIGNATURE: &str = r#"<meta name="generator" content="mazejudge">"#;
pub(super) const STYLE: &str = include_str!("style.css");
/// What every page needs to draw a result. The mazes' own layouts follow it.
pub(super) const VIEWER: &str =
    concat!(include_str!("elements.js"), include_str!("picture.js"), include_str!("viewer.js"));

pub(super) fn render(template: &impl askama::Template) -> Fallible<String> {
    template.render().map_err(|error| {
        Problem::new(format!("cannot make the page: {error}"), "please report this")
    })
}

/// JSON in which nothing can close the script element or open a comment.
pub(super) fn embedded(value: &impl serde::Serialize) -> String {
    serde_json::to_string(value).unwrap_or_default().replace('<', "\\u003c")
}

/// A message as HTML, with what stands between two backticks as code.
pub(super) fn prose(text: &str) -> String {
    static CODE: LazyLock<Regex> = pattern!("`([^`]+)`");
    CODE.replace_all(&html_escape::encode_text(text), "<code>$1</code>").into_owned()
}

/// The CSS class that colours a verdict.
pub(super) fn tone(verdict: Verdict) -> &'static str {
    match verdict {
        Verdict::Optimal | Verdict::Legal => "ok",
        Verdict::Longer => "so",
        Verdict::Missing | Verdict::JudgeError => "na",
        _ => "no",
    }
}
