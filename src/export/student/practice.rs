//! The mazes that a student is shown, each with the steps to try it at home.

use super::headline::lost_points;
use crate::export::view::{ResultRow, View};
use crate::export::{diagnosis, explain, wording};
use crate::maze::draw::text::path_text;
use crate::maze::{AnswerFrom, Scene, Trace, Verdict};
use crate::maze_files::is_set;
use crate::record::{Attempt, Kind, MazeEntry};
use crate::text::files::{base_name, folder_name};
use crate::text::safe;

const MOST_MAZES: usize = 6;

pub(super) struct Practice<'a> {
    pub(super) maze: &'a MazeEntry,
    pub(super) attempt: &'a Attempt,
    /// It was made for this student, and is none of the course's.
    pub(super) is_generated: bool,
    /// The text of its file, unless that is too large for a page.
    pub(super) file: Option<String>,
    /// Mistakes that only generated mazes point to.
    pub(super) rules: Vec<&'static str>,
    kind: Kind,
}

impl<'a> Practice<'a> {
    /// The generated maze, and then the smallest of the course's that went wrong.
    pub(super) fn all(view: &View<'a>) -> Vec<Self> {
        let mut all = Vec::new();
        if let Some(found) = view.counterexample {
            let mut rules = diagnosis::rules_broken(view, found);
            if !view.diagnosis.mistakes.is_empty() {
                rules.clear();
            }
            let plain = Self::new(view, &found.entry, &found.result);
            all.push(Self { is_generated: true, file: Some(found.maze.clone()), rules, ..plain });
        }
        let mut rows: Vec<_> = view.rows.iter().filter(|row| is_worth_drawing(view, row)).collect();
        rows.sort_by_key(|row| {
            let size = row.detail.map(|(maze, attempt)| (attempt.path.is_none(), maze.places()));
            (!lost_points(row), size)
        });
        for (maze, attempt) in rows.iter().filter_map(|row| row.detail).take(MOST_MAZES) {
            all.push(Self::new(view, maze, attempt));
        }
        all
    }

    fn new(view: &View<'a>, maze: &'a MazeEntry, attempt: &'a Attempt) -> Self {
        let whole = maze.scenes.get(&attempt.scene).filter(|scene| scene.is_whole);
        let mut file = whole.map(Scene::to_text).filter(|text| !text.is_empty());
        if is_set(folder_name(&maze.name).as_ref()) {
            file = None;
        }
        // Only a grid's file is stored as it is, and there a last line end may matter.
        if let Some(text) = &mut file
            && maze.reading.is_none()
        {
            text.push('\n');
        }
        Self { maze, attempt, is_generated: false, file, rules: Vec::new(), kind: view.kind }
    }

    /// Where the steps expect the maze: as it is saved from the page, or else in the course's kit.
    pub(super) fn path(&self) -> String {
        match self.file {
            Some(_) => safe::line(base_name(&self.maze.name)),
            None => safe::line(&format!("mazes/{}", self.maze.names()[1])),
        }
    }

    /// How to come by `my-output.txt`. The sentence ends with that name.
    pub(super) fn how_to_answer(&self) -> &'static str {
        let is_asked_for_a_file = self.maze.game.preset().handout.answer == AnswerFrom::File;
        let has_no_answer = !self.attempt.verdict.is_of_an_answer();
        if self.kind != Kind::Program {
            "Write your answer to it into"
        } else if !self.attempt.answer.is_empty() || is_asked_for_a_file && has_no_answer {
            "Run your program on it, and save the answer file that it writes as"
        } else {
            "Run your program on it, and save all that it prints as"
        }
    }

    pub(super) fn command(&self) -> String {
        let command = wording::check_command(self.maze, &self.path());
        // A saved config has the part's keys as its own. The kit's has every part.
        match (&self.file, &self.maze.part) {
            (None, Some(part)) => format!("{command} --part {}", safe::shell_word(part)),
            _ => command,
        }
    }

    /// For readers whose viewer runs no scripts.
    pub(super) fn text_picture(&self) -> String {
        self.scene().map(|scene| explain::picture(scene, self.attempt)).unwrap_or_default()
    }

    pub(super) fn own_path(&self) -> String {
        self.in_words(self.attempt.path.as_ref())
    }

    pub(super) fn shortest_path(&self) -> String {
        self.in_words(self.scene().and_then(|scene| scene.optimal.as_ref()))
    }

    fn scene(&self) -> Option<&Scene> {
        self.maze.scenes.get(&self.attempt.scene)
    }

    fn in_words(&self, path: Option<&Trace>) -> String {
        path.map_or("none".to_owned(), |path| path_text(self.maze.game.preset().notation, path))
    }
}

fn is_worth_drawing(view: &View<'_>, row: &ResultRow<'_>) -> bool {
    match row.verdict {
        Verdict::BuildFailed | Verdict::JudgeError => false,
        Verdict::Missing => view.kind == Kind::Program,
        _ => !row.is_fine && row.work_fault.is_none(),
    }
}
