//! The JSON that a page's scripts draw from. `viewer.js` has the same types.

use std::collections::{BTreeMap, HashMap};
use std::hash::{BuildHasher, BuildHasherDefault, DefaultHasher, Hash};

use serde::Serialize;

use crate::export::view::{ResultRow, View};
use crate::export::{diagnosis, wording};
use crate::maze::{Game, Scene, Trace, Verdict};
use crate::record::{Attempt, MazeEntry};
use crate::text::{counted, safe};

/// How much of each result goes into a page.
#[derive(Clone, Copy)]
pub(crate) struct Detail {
    text_bytes: usize,
    stops: usize,
    scenes_of_a_maze: usize,
}

impl Detail {
    pub(crate) const FULL: Self =
        Self { text_bytes: 8000, stops: Trace::LONGEST, scenes_of_a_maze: 1000 };

    pub(crate) fn reduced(self) -> Option<Self> {
        (self.text_bytes > 100).then_some(Self {
            text_bytes: self.text_bytes / 3,
            stops: self.stops / 4,
            scenes_of_a_maze: self.scenes_of_a_maze / 3,
        })
    }
}

#[derive(Serialize)]
struct MazeData<'a> {
    /// With its part.
    name: String,
    game: Game,
    about: String,
    size: &'a [usize],
    two_way: bool,
    scenes: BTreeMap<&'a str, &'a Scene>,
}

#[derive(Serialize)]
struct EntrantData<'a> {
    name: &'a str,
    game: Game,
    /// Its last case is its smallest failing maze, which is none of the course's.
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    has_counterexample: bool,
    /// Each is a title and its lines.
    sections: Vec<(String, Vec<String>)>,
    build: String,
    cases: Vec<Case<'a>>,
    /// By the index of a case: how it counts, if not as an ordinary maze.
    #[serde(skip_serializing_if = "BTreeMap::is_empty")]
    roles: BTreeMap<usize, &'static str>,
    /// For a strategy, by the index of a case: its steps, and what it explored.
    #[serde(skip_serializing_if = "BTreeMap::is_empty")]
    searches: BTreeMap<usize, (u64, &'a str)>,
}

/// A number indexes the page's `mazes`, `texts` or `paths`.
struct Case<'a> {
    maze: usize,
    verdict: Verdict,
    message: usize,
    notes: usize,
    cost: String,
    scene: &'a str,
    path: Option<usize>,
    /// Its output, its answer file and its errors.
    written: [usize; 3],
}

/// As an array, since a page may have a million.
impl Serialize for Case<'_> {
    fn serialize<S: serde::Serializer>(&self, out: S) -> Result<S::Ok, S::Error> {
        let Self { maze, verdict, message, notes, cost, scene, path, written } = self;
        let [output, answer, errors] = written;
        (maze, verdict, message, notes, cost, scene, path, output, answer, errors).serialize(out)
    }
}

#[derive(Serialize)]
pub(crate) struct Data<'a> {
    mazes: Vec<MazeData<'a>>,
    entrants: Vec<EntrantData<'a>>,
    texts: Vec<String>,
    paths: Vec<Trace>,
    maps: BTreeMap<&'a str, &'a [String]>,
    #[serde(skip)]
    detail: Detail,
    /// Many results share a maze, a text or a path, and each is stored once.
    #[serde(skip)]
    known: HashMap<(u8, &'a str, u64), usize>,
}

impl<'a> Data<'a> {
    pub(crate) fn new(detail: Detail) -> Self {
        Self {
            mazes: Vec::new(),
            entrants: Vec::new(),
            texts: vec![String::new()],
            paths: Vec::new(),
            maps: BTreeMap::new(),
            detail,
            known: HashMap::new(),
        }
    }

    /// Adds an entrant and these of its results.
    pub(crate) fn add(
        &mut self,
        view: &View<'a>,
        results: &[(&'a MazeEntry, &'a Attempt)],
        sections: Vec<(String, Vec<String>)>,
    ) {
        let by_key: HashMap<_, _> =
            view.rows.iter().map(|row| ((row.part, row.name), row.role)).collect();
        let role =
            |maze: &MazeEntry| by_key.get(&maze.key()).copied().unwrap_or(Some("not counted"));
        let roles = results
            .iter()
            .enumerate()
            .filter_map(|(case, (maze, _))| Some((case, role(maze)?)))
            .collect();
        let cases = results.iter().map(|(maze, attempt)| self.case(maze, attempt)).collect();
        let build = safe::clipped(view.work.build_output, self.detail.text_bytes * 4);
        let watched =
            results.iter().enumerate().filter(|(_, (_, attempt))| !attempt.explored.is_empty());
        let searches = watched
            .map(|(case, (_, attempt))| (case, (attempt.steps.unwrap_or(0), &*attempt.explored)))
            .collect();
        self.entrants.push(EntrantData {
            name: view.name,
            game: view.game,
            has_counterexample: view.counterexample.is_some(),
            sections,
            build,
            cases,
            roles,
            searches,
        });
    }

    fn case(&mut self, maze: &'a MazeEntry, attempt: &'a Attempt) -> Case<'a> {
        let memory = attempt.peak_memory.map(|bytes| bytesize::ByteSize(bytes).to_string());
        let time = (attempt.time_us > 0).then(|| wording::time(attempt.time_us));
        let steps = attempt.steps.map(|steps| counted(steps, "step"));
        let nodes = attempt.expanded.map(|nodes| format!("{} expanded", counted(nodes, "node")));
        let cost: Vec<String> = [
            time,
            memory,
            steps,
            nodes,
            attempt.shared_jvm.then(|| "in a shared process".to_owned()),
        ]
        .into_iter()
        .flatten()
        .collect();
        let notes = attempt.notes.first().map_or(0, |first| {
            self.store_text((1, first, hash(&attempt.notes)), || attempt.notes.join("\n"))
        });
        let written = [&attempt.output, &attempt.answer, &attempt.errors];
        Case {
            written: written.map(|text| self.text(text, self.detail.text_bytes)),
            path: attempt.path.as_ref().map(|path| self.path(maze.game, path)),
            maze: self.maze(maze, &attempt.scene),
            verdict: attempt.verdict,
            message: self.text(&attempt.message, 400),
            notes,
            cost: cost.join(", "),
            scene: &attempt.scene,
        }
    }

    fn maze(&mut self, maze: &'a MazeEntry, scene: &str) -> usize {
        let index =
            *self.known.entry((0, &maze.name, hash(&maze.part))).or_insert(self.mazes.len());
        if index == self.mazes.len() {
            let optimum = maze.standard();
            let reading =
                maze.reading.as_ref().map(|reading| format!("; {reading}")).unwrap_or_default();
            let about = format!("{}; {optimum}{reading}", maze.describe());
            let MazeEntry { game, size, two_way, .. } = maze;
            self.mazes.push(MazeData {
                name: maze.label(),
                game: *game,
                about,
                size,
                two_way: *two_way,
                scenes: BTreeMap::new(),
            });
        }
        let scenes = &mut self.mazes[index].scenes;
        if scenes.len() < self.detail.scenes_of_a_maze
            && let Some((key, scene)) = maze.scenes.get_key_value(scene)
        {
            scenes.insert(key, scene);
            self.maps.extend(
                scene
                    .tiles()
                    .into_iter()
                    .filter(|tiles| !tiles.map.is_empty())
                    .map(|tiles| (&*tiles.map, tiles.rows())),
            );
        }
        index
    }

    fn text(&mut self, text: &'a str, most: usize) -> usize {
        if text.is_empty() {
            0
        } else {
            self.store_text((2, text, 0), || safe::clipped(text, most))
        }
    }

    fn store_text(&mut self, key: (u8, &'a str, u64), make: impl FnOnce() -> String) -> usize {
        let index = *self.known.entry(key).or_insert(self.texts.len());
        if index == self.texts.len() {
            self.texts.push(make());
        }
        index
    }

    fn path(&mut self, game: Game, path: &'a Trace) -> usize {
        let marks =
            hash((path.first_step, path.focus, path.is_fault, path.is_on_arrival, path.is_cut));
        let index = *self.known.entry((3, &path.code, marks)).or_insert(self.paths.len());
        let is_short = path.code.len() <= self.detail.stops || self.detail.stops == Trace::LONGEST;
        if index == self.paths.len() {
            self.paths.push(if is_short {
                path.clone()
            } else {
                path.at_most(game.preset().notation, self.detail.stops / 3)
            });
        }
        index
    }

    /// To stand in a script element.
    pub(crate) fn to_json(&self) -> String {
        super::embedded(self)
    }
}

fn hash(value: impl Hash) -> u64 {
    BuildHasherDefault::<DefaultHasher>::new().hash_one(value)
}

fn work_fault(row: &ResultRow<'_>) -> Option<String> {
    Some(format!("{}: {}", row.detail?.0.label(), row.work_fault.as_ref()?))
}

/// What there is to say about a submission as a whole.
pub(super) fn sections(view: &View<'_>) -> Vec<(String, Vec<String>)> {
    let work = &view.work;
    let mut arithmetic = Vec::new();
    if let Some(grade) = &view.grade {
        arithmetic
            .extend(grade.lines.iter().map(|line| format!("{} = {:.2}", line.text, line.points)));
        arithmetic.push(format!("Total: {}", grade.total));
    }
    let sections = [
        ("Grade", arithmetic),
        ("Comment", Vec::from_iter(work.comment.map(str::to_owned))),
        ("Likely mistake", diagnosis::of(view)),
        ("Solved, and earns nothing", view.rows.iter().filter_map(work_fault).collect()),
        ("Parts", view.part_ranks.iter().map(|(part, rank)| format!("{part}: {rank}")).collect()),
        ("Habits, accepted on every maze", wording::habits(view.habits)),
        ("Luck", Vec::from_iter(view.luck.clone())),
        ("Playoff", Vec::from_iter(view.playoff.map(str::to_owned))),
        ("Rubric", work.findings.iter().map(ToString::to_string).collect()),
        (
            "How the submission was read",
            [&work.about].into_iter().chain(work.repairs).cloned().collect(),
        ),
    ];
    let filled =
        sections.into_iter().filter(|(_, lines)| !lines.is_empty() && view.kind.is_submission());
    filled.map(|(title, lines)| (title.to_owned(), lines)).collect()
}
