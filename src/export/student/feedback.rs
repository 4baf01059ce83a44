//! One page for each student, with only that student's work. A hidden maze shows its verdict alone.

use askama::Template;

use super::headline::{Headline, place};
use super::practice::Practice;
use crate::export::html::data::{Data, Detail};
use crate::export::html::{STYLE, VIEWER, prose, tone};
use crate::export::view::{ResultRow, StudentView, View};
use crate::export::{explain, html, wording};
use crate::text::{Fallible, counted, safe};

const SCRIPT: &str = include_str!("../html/feedback.js");
/// Marks a page as ours, so that it can be removed when it is out of date.
pub(crate) const SIGNATURE: &str = r#"<main id="mazejudge-feedback">"#;

#[derive(Template)]
#[template(path = "feedback.html")]
struct Page<'a> {
    title: &'a str,
    name: &'a str,
    games: Vec<GameFeedback<'a>>,
    data: String,
}

struct GameFeedback<'a> {
    view: &'a View<'a>,
    headline: Headline,
    /// The first is the one to begin with.
    practice: Vec<Practice<'a>>,
    wrong: Vec<Vec<&'a ResultRow<'a>>>,
    right: Vec<&'a ResultRow<'a>>,
}

/// `views` are one student's, one for each game played.
pub(crate) fn page(title: &str, views: &[StudentView<'_>]) -> Fallible<String> {
    let mut data = Data::new(Detail::FULL);
    let mut games = Vec::new();
    for view in views {
        let practice = Practice::all(view);
        let drawn: Vec<_> = practice.iter().map(|one| (one.maze, one.attempt)).collect();
        data.add(view, &drawn, Vec::new());
        games.push(GameFeedback {
            view,
            headline: Headline::of(view),
            practice,
            wrong: alike(view.rows.iter().filter(|row| !row.is_fine)),
            right: view.rows.iter().filter(|row| row.is_fine).collect(),
        });
    }
    let name = views.first().map_or("", |view| view.name);
    html::render(&Page { title, name, games, data: data.to_json() })
}

/// The same as plain text, for a system that shows nothing else.
pub(crate) fn text(title: &str, view: &StudentView<'_>) -> String {
    format!("{}\n\n{}", safe::line(title), anstream::adapter::strip_str(&explain::entrant(view)))
}

/// Mazes that went wrong in the same words stand together, so that those are said once.
fn alike<'a>(rows: impl Iterator<Item = &'a ResultRow<'a>>) -> Vec<Vec<&'a ResultRow<'a>>> {
    let words = |row: &ResultRow<'a>| {
        let told = row.detail.map(|(_, attempt)| (&attempt.message, &attempt.notes));
        (row.verdict, told, row.work_fault.clone())
    };
    let mut groups: Vec<Vec<&ResultRow<'_>>> = Vec::new();
    for row in rows {
        match groups.iter_mut().find(|group| words(group[0]) == words(row)) {
            Some(group) => group.push(row),
            None => groups.push(vec![row]),
        }
    }
    groups
}

/// What something costs that the course may take points off for.
fn cost(points: Option<&f64>) -> String {
    match points.copied().unwrap_or(0.0) {
        0.0 => "costs no points".to_owned(),
        points => format!("costs {}, once", counted(points, "point")),
    }
}
