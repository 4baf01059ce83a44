//! What is stored of a maze, so that it can be drawn after its file has gone: all of a small one,
//! and of a large one the parts where something happened.

use std::collections::{BTreeMap, BTreeSet, VecDeque};
use std::ops::Range;
use std::sync::{Mutex, OnceLock, PoisonError};

use serde::{Deserialize, Serialize};

use super::{Attempt, Trace};
use crate::maze::hare::Grid;
use crate::maze::prison::Prison;
use crate::maze::{Game, Layout, Maze, NOWHERE, Place, Spot};
use crate::referee::{Judgement, Proven, Referee, stops_of};
use crate::text::digest;

const WHOLE_CELLS: usize = 10_000;
const WHOLE_BLOCKS: usize = 300;
const WINDOW: (usize, usize) = (20, 24);
/// Windows begin on multiples of this, so that results close together share one.
const WINDOW_STEP: usize = 8;
/// How many steps of a path, each way, are shown of a large prison.
const REACH: usize = 6;

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[serde(default)]
pub(crate) struct Scene {
    pub(crate) is_whole: bool,
    /// The first cell's row and column.
    pub(crate) corner: [usize; 2],
    /// Tab-separated cells.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub(crate) rows: Vec<String>,
    /// Each is an id, its fewest moves from the start (-1 if it cannot be reached) and its doors.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub(crate) blocks: Vec<[i32; 6]>,
    /// A shortest path.
    pub(crate) optimal: Option<Trace>,
}

/// Keeps a judgement's path, with its focus where a reader should look.
pub(super) fn trace(judgement: &Judgement, referee: &Referee) -> Option<Trace> {
    let (proven, stops) = (referee.standard(judgement.four_way).ok()?, &judgement.stops);
    let maze = proven.maze();
    let parting = || stops.iter().zip(proven.path()).position(|(stop, place)| stop.spot != maze.spot(*place));
    let focus =
        judgement.fault.or_else(|| (judgement.length != judgement.optimum).then(parting).flatten()).unwrap_or(0);
    (!stops.is_empty()).then(|| Trace {
        is_fault: judgement.fault.is_some(),
        ..Trace::new(maze.game(), stops, focus, kept_stops(maze))
    })
}

fn is_small(maze: &Maze) -> bool {
    maze.size() <= if maze.game() == Game::Hare { WHOLE_CELLS } else { WHOLE_BLOCKS }
}

fn kept_stops(maze: &Maze) -> usize {
    if maze.size() <= WHOLE_CELLS { Trace::LONGEST } else { 2_000 }
}

/// The part of a maze that a scene shows.
enum View {
    Cells(Range<usize>, Range<usize>),
    Blocks(BTreeSet<Place>),
}

/// The scenes of one maze. Results that look at the same part share one.
#[derive(Default)]
pub(crate) struct Album {
    scenes: Mutex<BTreeMap<String, Scene>>,
    layers: OnceLock<Vec<u32>>,
}

impl Album {
    /// Makes sure that the attempt's scene is here, and returns its key.
    pub(crate) fn add(&self, attempt: &Attempt, referee: &Referee) -> String {
        let proven = referee.standard(attempt.four_way).unwrap_or(referee.proven());
        let part = (!is_small(proven.maze())).then(|| part_that_matters(proven, attempt.path.as_ref()));
        let name = match &part {
            None => "all".to_owned(),
            Some(View::Cells(rows, columns)) => format!("{},{}", rows.start, columns.start),
            Some(View::Blocks(ids)) => digest(ids.iter().map(|id| id.to_le_bytes()))[..12].to_owned(),
        };
        let key = if attempt.four_way { name + " four-way" } else { name };
        let mut scenes = self.scenes.lock().unwrap_or_else(PoisonError::into_inner);
        if !scenes.contains_key(&key) {
            scenes.insert(key.clone(), self.paint(proven, part));
        }
        key
    }

    pub(crate) fn take(&self) -> BTreeMap<String, Scene> {
        std::mem::take(&mut self.scenes.lock().unwrap_or_else(PoisonError::into_inner))
    }

    /// All of the maze, unless it is far too large to look at.
    pub(crate) fn whole(proven: &Proven) -> Scene {
        Self::default().paint(proven, (proven.maze().size() > 1_000_000).then(|| part_that_matters(proven, None)))
    }

    /// A single scene, for drawing at once.
    pub(crate) fn scene_of(attempt: &Attempt, referee: &Referee) -> Scene {
        let album = Self::default();
        album.add(attempt, referee);
        album.take().into_values().next().unwrap_or_default()
    }

    fn paint(&self, proven: &Proven, part: Option<View>) -> Scene {
        let (maze, is_whole) = (proven.maze(), part.is_none());
        let view = part.unwrap_or_else(|| match maze.grid() {
            Some(grid) => View::Cells(0..grid.rows(), 0..grid.columns()),
            None => View::Blocks((0..maze.size() as Place).collect()),
        });
        let scene = Scene { is_whole, optimal: optimal_through(proven, &view, is_whole), ..Scene::default() };
        match (maze.layout(), view) {
            (Layout::Hare(grid), View::Cells(rows, columns)) => Scene {
                corner: [rows.start, columns.start],
                rows: rows.map(|row| row_text(grid, row, columns.clone())).collect(),
                ..scene
            },
            (Layout::Prison(prison), View::Blocks(ids)) => {
                Scene { blocks: ids.into_iter().map(|id| self.block(maze, prison, id)).collect(), ..scene }
            }
            _ => scene,
        }
    }

    fn block(&self, maze: &Maze, prison: &Prison, id: Place) -> [i32; 6] {
        let [a, b, c, d] = prison.doors()[id as usize];
        [id, self.layers.get_or_init(|| layers(maze))[id as usize], a, b, c, d].map(u32::cast_signed)
    }
}

fn row_text(grid: &Grid, row: usize, columns: Range<usize>) -> String {
    use std::fmt::Write;
    let mut text = String::new();
    for column in columns {
        let _ = write!(text, "{}\t", grid.cell((row * grid.columns() + column) as Place));
    }
    text.pop();
    text
}

fn layers(maze: &Maze) -> Vec<u32> {
    let (mut layers, mut open) = (vec![NOWHERE; maze.size()], VecDeque::from([maze.start()]));
    layers[0] = 0;
    while let Some(here) = open.pop_front() {
        for step in maze.moves(here) {
            if layers[step.to as usize] == NOWHERE {
                layers[step.to as usize] = layers[here as usize] + 1;
                open.push_back(step.to);
            }
        }
    }
    layers
}

fn part_that_matters(proven: &Proven, path: Option<&Trace>) -> View {
    let (maze, stops) = (proven.maze(), path.map(Trace::stops).unwrap_or_default());
    let focus = path.map_or(0, |path| path.focus.min(stops.len().saturating_sub(1)));
    // The last good stop, since the bad one may be far away or outside the maze.
    let centre = stops.get(focus.saturating_sub(1)).and_then(|stop| maze.place(stop.spot)).unwrap_or(maze.start());
    let window = |at: i32, size: usize, extent: usize| {
        let first = ((at as usize + WINDOW_STEP / 2).saturating_sub(size / 2) / WINDOW_STEP * WINDOW_STEP)
            .min(extent.saturating_sub(size));
        first..extent.min(first + size)
    };
    match maze.layout() {
        Layout::Hare(grid) => View::Cells(
            window(grid.spot(centre).row, WINDOW.0, grid.rows()),
            window(grid.spot(centre).column, WINDOW.1, grid.columns()),
        ),
        Layout::Prison(prison) => {
            let step = focus + path.map_or(0, |path| path.first_step as usize);
            let walked = around(&stops, focus).iter().filter_map(|stop| maze.place(stop.spot));
            let near = walked.chain(around(proven.path(), step).iter().copied()).chain([centre]);
            View::Blocks(
                near.flat_map(|id| prison.doors()[id as usize].into_iter().chain([id]))
                    .filter(|id| *id != NOWHERE)
                    .collect(),
            )
        }
    }
}

fn around<T>(items: &[T], index: usize) -> &[T] {
    &items[index.saturating_sub(REACH).min(items.len())..items.len().min(index + REACH + 1)]
}

/// All of the shortest path, or the stretch that passes through the view.
fn optimal_through(proven: &Proven, view: &View, is_whole: bool) -> Option<Trace> {
    let (maze, path) = (proven.maze(), proven.path());
    let is_inside = |place: &Place| match (view, maze.spot(*place)) {
        (View::Cells(rows, columns), Spot { row, column }) => {
            rows.contains(&(row as usize)) && columns.contains(&(column as usize))
        }
        (View::Blocks(ids), _) => ids.contains(place),
    };
    let (first, last) = (path.iter().position(is_inside)?, path.iter().rposition(is_inside)?);
    let stretch =
        first.saturating_sub(1)..path.len().min(last + 2).min(first + if is_whole { Trace::LONGEST } else { 500 });
    let is_cut = stretch.len() < path.len();
    Some(Trace { is_cut, ..Trace::new(maze.game(), &stops_of(maze, &path[stretch]), 0, Trace::LONGEST) })
}
