//! The JSON that a page's scripts draw from. `viewer.js` has the same types.

use std::collections::{BTreeMap, HashMap};

use serde::Serialize;

use crate::export::{explain, wording};
use crate::maze::Game;
use crate::record::scene::Scene;
use crate::record::{Attempt, MazeEntry, Sheet, Trace};
use crate::referee::Verdict;
use crate::text::safe;

/// How much of each result goes into a page.
#[derive(Clone, Copy)]
pub(super) struct Detail {
    text_bytes: usize,
    stops: usize,
    scenes_of_a_maze: usize,
}

impl Detail {
    pub(super) const FULL: Self = Self { text_bytes: 8000, stops: Trace::LONGEST, scenes_of_a_maze: 1000 };

    pub(super) fn reduced(self) -> Option<Self> {
        (self.text_bytes > 100).then_some(Self {
            text_bytes: self.text_bytes / 3,
            stops: self.stops / 4,
            scenes_of_a_maze: self.scenes_of_a_maze / 3,
        })
    }
}

#[derive(Serialize)]
struct MazeData<'a> {
    name: &'a str,
    game: Game,
    about: String,
    size: &'a [usize],
    two_way: bool,
    scenes: BTreeMap<&'a str, &'a Scene>,
}

#[derive(Serialize)]
struct EntrantData<'a> {
    name: &'a str,
    /// Each is a title and its lines.
    sections: Vec<(String, Vec<String>)>,
    build: String,
    cases: Vec<Case<'a>>,
}

/// A tuple, to be short: maze, verdict, message, notes, cost, scene, path, output, answer file and
/// errors. What is a number indexes `mazes`, `texts` or `paths`.
type Case<'a> = (usize, Verdict, usize, usize, String, &'a str, Option<usize>, usize, usize, usize);

#[derive(Serialize)]
pub(super) struct Data<'a> {
    mazes: Vec<MazeData<'a>>,
    entrants: Vec<EntrantData<'a>>,
    texts: Vec<String>,
    paths: Vec<Trace>,
    #[serde(skip)]
    detail: Detail,
    /// Many results share a maze, a text or a path, and each is stored once.
    #[serde(skip)]
    known: HashMap<(u8, &'a str, u64), usize>,
}

impl<'a> Data<'a> {
    pub(super) fn new(detail: Detail) -> Self {
        Self {
            mazes: Vec::new(),
            entrants: Vec::new(),
            texts: vec![String::new()],
            paths: Vec::new(),
            detail,
            known: HashMap::new(),
        }
    }

    /// Adds an entrant and these of its results.
    pub(super) fn add(
        &mut self,
        sheet: &Sheet<'a>,
        results: &[(&'a MazeEntry, &'a Attempt)],
        sections: Vec<(String, Vec<String>)>,
    ) {
        let cases = results.iter().map(|(maze, attempt)| self.case(maze, attempt)).collect();
        let build = safe::clipped(&sheet.entrant.details.build_output, self.detail.text_bytes * 4);
        self.entrants.push(EntrantData { name: &sheet.entrant.name, sections, build, cases });
    }

    fn case(&mut self, maze: &'a MazeEntry, attempt: &'a Attempt) -> Case<'a> {
        let memory = attempt.peak_memory.map(|bytes| bytesize::ByteSize(bytes).to_string());
        let time = (attempt.time_us > 0).then(|| wording::time(attempt.time_us));
        let cost: Vec<String> = time
            .into_iter()
            .chain(memory)
            .chain(attempt.steps.map(|steps| crate::text::counted(steps, "step")))
            .collect();
        let notes = attempt.notes.first().map_or(0, |first| {
            self.store_text((1, first, attempt.notes.concat().len() as u64), || attempt.notes.join("\n"))
        });
        let [output, answer, errors] =
            [&attempt.output, &attempt.answer, &attempt.errors].map(|text| self.text(text, self.detail.text_bytes));
        let path = attempt.path.as_ref().map(|path| self.path(maze.game, path));
        (
            self.maze(maze, &attempt.scene),
            attempt.verdict,
            self.text(&attempt.message, 400),
            notes,
            cost.join(", "),
            &attempt.scene,
            path,
            output,
            answer,
            errors,
        )
    }

    fn maze(&mut self, maze: &'a MazeEntry, scene: &str) -> usize {
        let index = *self.known.entry((0, &maze.name, 0)).or_insert(self.mazes.len());
        if index == self.mazes.len() {
            let about = format!(
                "{}; {}",
                maze.describe(),
                maze.optimum.map_or("no path".to_owned(), |length| format!("shortest length {length}"))
            );
            self.mazes.push(MazeData {
                name: &maze.name,
                game: maze.game,
                about,
                size: &maze.size,
                two_way: maze.two_way,
                scenes: BTreeMap::new(),
            });
        }
        let scenes = &mut self.mazes[index].scenes;
        let has_room = scenes.len() < self.detail.scenes_of_a_maze;
        scenes.extend(maze.scenes.get_key_value(scene).filter(|_| has_room).map(|(key, scene)| (key.as_str(), scene)));
        index
    }

    fn text(&mut self, text: &'a str, most: usize) -> usize {
        if text.is_empty() { 0 } else { self.store_text((2, text, 0), || safe::clipped(text, most)) }
    }

    fn store_text(&mut self, key: (u8, &'a str, u64), make: impl FnOnce() -> String) -> usize {
        let index = *self.known.entry(key).or_insert(self.texts.len());
        self.texts.extend((index == self.texts.len()).then(make));
        index
    }

    fn path(&mut self, game: Game, path: &'a Trace) -> usize {
        let marks =
            path.first_step << 20 | (path.focus as u64) << 2 | u64::from(path.is_fault) << 1 | u64::from(path.is_cut);
        let index = *self.known.entry((3, &path.code, marks)).or_insert(self.paths.len());
        let is_short = path.code.len() <= self.detail.stops || self.detail.stops == Trace::LONGEST;
        self.paths.extend(
            (index == self.paths.len())
                .then(|| if is_short { path.clone() } else { path.at_most(game, self.detail.stops / 3) }),
        );
        index
    }

    /// JSON in which nothing can close the script element or open a comment.
    pub(super) fn to_json(&self) -> String {
        serde_json::to_string(self).unwrap_or_default().replace('<', "\\u003c")
    }
}

/// What there is to say about an entrant as a whole.
pub(super) fn sections(
    sheet: &Sheet<'_>,
    grade_text: fn(&crate::record::grade::Grade) -> String,
) -> Vec<(String, Vec<String>)> {
    let details = &sheet.entrant.details;
    let arithmetic = sheet.grade.map(|grade| {
        let lines = grade.lines.iter().map(|line| format!("{} = {:.2}", line.text, line.points));
        ("Grade".to_owned(), lines.chain([format!("Total: {}", grade_text(grade))]).collect())
    });
    let sections = [
        ("Likely mistake", wording::mistakes(sheet.entrant.game, &details.mistakes, &details.alternatives)),
        ("Rubric", details.findings.iter().map(ToString::to_string).collect()),
        (
            "How the submission was read",
            [explain::origin(details)].into_iter().chain(details.repairs.iter().cloned()).collect(),
        ),
    ];
    let [mistake, rest @ ..] = sections.map(|(title, lines)| (title.to_owned(), lines));
    [mistake]
        .into_iter()
        .chain(arithmetic)
        .chain(rest)
        .filter(|(_, lines)| !lines.is_empty() && sheet.entrant.kind.is_submission())
        .collect()
}
