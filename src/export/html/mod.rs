//! Pages that open offline: the report, and each student's feedback.
//!
//! Students' text reaches a page in two ways only: through a template, which escapes it, or inside
//! a JSON block, from which the scripts only ever make text nodes. A content security policy
//! forbids every request.

mod chart;
mod data;
pub(crate) mod feedback;
pub(crate) mod page;

use crate::referee::Verdict;
use crate::text::{Fallible, Problem};

const STYLE: &str = include_str!("style.css");
const VIEWER: &str = include_str!("viewer.js");

fn render(template: &impl askama::Template) -> Fallible<String> {
    template.render().map_err(|error| Problem::new(format!("cannot make the page: {error}"), "please report this"))
}

/// The CSS class that colours a verdict.
fn tone(verdict: Verdict) -> &'static str {
    match verdict {
        Verdict::Optimal => "ok",
        Verdict::Longer => "so",
        Verdict::Missing | Verdict::JudgeError => "na",
        _ => "no",
    }
}
