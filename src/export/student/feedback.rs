//! One page for each student, with only that student's work. A hidden maze shows its verdict alone.

use askama::Template;

use crate::export::html::data::{Data, Detail};
use crate::export::html::{STYLE, VIEWER, data, tone};
use crate::export::view::{StudentView, View};
use crate::export::{diagnosis, explain, html, wording};
use crate::maze::Verdict;
use crate::maze::draw::text::path_text;
use crate::record::{Attempt, Kind, MazeEntry};
use crate::text::{Fallible, safe};

const SCRIPT: &str = include_str!("../html/feedback.js");
/// Marks a page as ours, so that it can be removed when it is out of date.
pub(crate) const SIGNATURE: &str = r#"<main id="mazejudge-feedback">"#;
const MOST_PICTURES: usize = 8;
const FEWEST_PICTURES: usize = 2;

#[derive(Template)]
#[template(path = "feedback.html")]
struct Page<'a> {
    title: &'a str,
    name: &'a str,
    parts: Vec<Part<'a>>,
    data: String,
}

struct Part<'a> {
    view: &'a View<'a>,
    sections: Vec<(String, Vec<String>)>,
    pictures: Vec<(&'a MazeEntry, &'a Attempt)>,
}

/// `views` are one student's, one for each game played.
pub(crate) fn page(title: &str, views: &[StudentView<'_>]) -> Fallible<String> {
    let mut data = Data::new(Detail::FULL);
    let mut parts = Vec::new();
    for view in views {
        let part = Part { view, sections: data::sections(view), pictures: pictures(view) };
        let found = view.counterexample.map(|found| (&found.entry, &found.result));
        data.add(view, &Vec::from_iter(part.pictures.iter().copied().chain(found)), Vec::new());
        parts.push(part);
    }
    html::render(&Page {
        title,
        name: views.first().map_or("", |view| view.name),
        parts,
        data: data.to_json(),
    })
}

/// The same as plain text, for a system that shows nothing else.
pub(crate) fn text(title: &str, view: &StudentView<'_>) -> String {
    format!("{}\n\n{}", safe::line(title), anstream::adapter::strip_str(&explain::entrant(view)))
}

/// The smallest mazes that went wrong, and some that went right if there are few of those.
fn pictures<'a>(view: &View<'a>) -> Vec<(&'a MazeEntry, &'a Attempt)> {
    let is_worth_drawing = |attempt: &Attempt| match attempt.verdict {
        Verdict::BuildFailed | Verdict::JudgeError => false,
        Verdict::Missing => view.kind == Kind::Program,
        _ => true,
    };
    let mut shown: Vec<_> =
        view.details().filter(|(_, attempt)| is_worth_drawing(attempt)).collect();
    shown.sort_by_key(|(maze, attempt)| {
        (attempt.verdict == Verdict::Optimal, attempt.path.is_none(), maze.places())
    });
    let wrong = shown.iter().filter(|(_, attempt)| attempt.verdict != Verdict::Optimal).count();
    shown.truncate(wrong.clamp(FEWEST_PICTURES, MOST_PICTURES));
    shown
}

/// For readers whose viewer runs no scripts.
fn text_picture(maze: &MazeEntry, attempt: &Attempt) -> String {
    maze.scenes
        .get(&attempt.scene)
        .map(|scene| explain::picture(scene, attempt))
        .unwrap_or_default()
}

/// The maze as a file, if it is small enough to copy from a page.
fn maze_file(maze: &MazeEntry, attempt: &Attempt) -> Option<String> {
    let scene =
        maze.scenes.get(&attempt.scene).filter(|scene| scene.is_whole && maze.places() <= 400)?;
    Some(scene.to_text())
}

/// Its path and a shortest one, in words.
fn both_paths(maze: &MazeEntry, attempt: &Attempt) -> [String; 2] {
    let shortest = maze.scenes.get(&attempt.scene).and_then(|scene| scene.optimal.as_ref());
    [attempt.path.as_ref(), shortest].map(|path| {
        path.map_or("none".to_owned(), |path| path_text(maze.game.preset().notation, path))
    })
}
