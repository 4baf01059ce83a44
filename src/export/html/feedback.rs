//! One page for each student, with only that student's work. A hidden maze shows its verdict alone.

use std::collections::{BTreeMap, HashSet};

use askama::Template;

use super::data::{self, Data, Detail};
use super::{STYLE, VIEWER, tone};
use crate::export::{explain, wording};
use crate::record::{Attempt, Kind, MazeEntry, Record, Sheet};
use crate::referee::Verdict;
use crate::text::{Fallible, safe};

const SCRIPT: &str = include_str!("feedback.js");
/// By which a page of ours is known when it is out of date.
pub(crate) const SIGNATURE: &str = r#"<main id="mazejudge-feedback">"#;
const MOST_PICTURES: usize = 8;
const FEWEST_PICTURES: usize = 2;

/// A student's sheets: one for each game played.
pub(crate) struct Student<'a> {
    pub(crate) file_name: String,
    sheets: Vec<Sheet<'a>>,
}

#[derive(Template)]
#[template(path = "feedback.html")]
struct Page<'a> {
    title: &'a str,
    name: &'a str,
    parts: Vec<Part<'a>>,
    data: String,
}

struct Part<'a> {
    sheet: &'a Sheet<'a>,
    sections: Vec<(String, Vec<String>)>,
    pictures: Vec<(&'a MazeEntry, &'a Attempt)>,
}

/// File names differ even where case is ignored.
pub(crate) fn students(record: &Record) -> Vec<Student<'_>> {
    let mut by_person: BTreeMap<_, Vec<Sheet<'_>>> = BTreeMap::new();
    for sheet in record.sheets().into_iter().filter(|sheet| sheet.entrant.kind.is_submission()) {
        by_person
            .entry((&sheet.entrant.name, sheet.entrant.details.student.as_ref().map(|student| &student.id)))
            .or_default()
            .push(sheet);
    }
    let mut taken = HashSet::new();
    let mut free_name = |stem: String| {
        let mut names = [stem.clone()].into_iter().chain((2..).map(|number| format!("{stem}.{number}")));
        names.find(|name| taken.insert(name.to_lowercase())).unwrap_or_default() + ".html"
    };
    by_person
        .into_iter()
        .map(|((name, _), sheets)| Student { file_name: free_name(safe::file_stem(name)), sheets })
        .collect()
}

impl Student<'_> {
    pub(crate) fn render(&self, record: &Record) -> Fallible<String> {
        let parts: Vec<Part<'_>> = self
            .sheets
            .iter()
            .map(|sheet| Part {
                sheet,
                sections: data::sections(sheet, wording::grade_for_student),
                pictures: pictures(sheet),
            })
            .collect();
        let mut data = Data::new(Detail::FULL);
        parts.iter().for_each(|part| data.add(part.sheet, &part.pictures, Vec::new()));
        super::render(&Page {
            title: record.title(),
            name: self.sheets.first().map_or("", |sheet| &sheet.entrant.name),
            parts,
            data: data.to_json(),
        })
    }
}

/// The smallest mazes that went wrong, and some that went right if there are few of those.
fn pictures<'a>(sheet: &Sheet<'a>) -> Vec<(&'a MazeEntry, &'a Attempt)> {
    let is_worth_drawing = |attempt: &Attempt| match attempt.verdict {
        Verdict::BuildFailed | Verdict::JudgeError => false,
        Verdict::Missing => sheet.entrant.kind == Kind::Program,
        _ => true,
    };
    let mut shown: Vec<_> = sheet
        .results
        .iter()
        .copied()
        .filter(|(maze, attempt)| !maze.marking.hidden && is_worth_drawing(attempt))
        .collect();
    shown.sort_by_key(|(maze, attempt)| {
        (attempt.verdict == Verdict::Optimal, attempt.path.is_none(), maze.size.iter().product::<usize>())
    });
    let wrong = shown.iter().filter(|(_, attempt)| attempt.verdict != Verdict::Optimal).count();
    shown.truncate(wrong.clamp(FEWEST_PICTURES, MOST_PICTURES));
    shown
}

/// For readers whose viewer runs no scripts.
fn text_picture(maze: &MazeEntry, attempt: &Attempt) -> String {
    maze.scenes.get(&attempt.scene).map(|scene| explain::picture(scene, attempt)).unwrap_or_default()
}

/// The maze as a file, if it is small enough to copy from a page.
fn maze_file(maze: &MazeEntry, attempt: &Attempt) -> Option<String> {
    let scene =
        maze.scenes.get(&attempt.scene).filter(|scene| scene.is_whole && maze.size.iter().product::<usize>() <= 400)?;
    let numbers = scene.blocks.iter().flat_map(|[id, _, doors @ ..]| [id].into_iter().chain(doors)).map(i32::to_string);
    Some(if scene.blocks.is_empty() {
        scene.rows.join("\n")
    } else {
        [scene.blocks.len().to_string()].into_iter().chain(numbers).collect::<Vec<_>>().join("\n")
    })
}
