//! Chooses the part of a maze that is stored with a result.

use std::collections::BTreeMap;
use std::sync::{Mutex, PoisonError};

use crate::maze::{Place, Proven, Referee, Scene, Trace};
use crate::record::Attempt;

/// How many steps of each path, before and after the place that matters, a scene takes in.
const REACH: usize = 6;

/// The scenes of one maze. Results that look at the same part share one.
#[derive(Default)]
pub(crate) struct Scenes(Mutex<BTreeMap<String, Scene>>);

impl Scenes {
    /// Makes sure that the attempt's scene is here, and returns its key.
    pub(crate) fn add(&self, attempt: &Attempt, referee: &Referee) -> String {
        let proven = referee.standard(attempt.is_widened).unwrap_or(&referee.proven);
        let part = (!proven.maze.layout().is_small())
            .then(|| part_that_matters(proven, attempt.path.as_ref()));
        let mut key = part.as_ref().map_or("all".to_owned(), Scene::key);
        if attempt.is_widened
            && let Some(rules) = proven.maze.layout().rules()
        {
            key += &format!(" {rules}");
        }
        let mut scenes = self.0.lock().unwrap_or_else(PoisonError::into_inner);
        scenes.entry(key.clone()).or_insert_with(|| with_shortest_path(proven, part));
        key
    }

    pub(crate) fn into_map(self) -> BTreeMap<String, Scene> {
        self.0.into_inner().unwrap_or_else(PoisonError::into_inner)
    }
}

/// All of the maze, unless it is far too large to look at.
pub(crate) fn overview(proven: &Proven) -> Scene {
    with_shortest_path(
        proven,
        (proven.maze.size() > 1_000_000).then(|| part_that_matters(proven, None)),
    )
}

/// A single scene, for drawing at once.
pub(crate) fn of_attempt(attempt: &Attempt, referee: &Referee) -> Scene {
    let scenes = Scenes::default();
    scenes.add(attempt, referee);
    scenes.into_map().into_values().next().unwrap_or_default()
}

fn part_that_matters(proven: &Proven, path: Option<&Trace>) -> Scene {
    let layout = proven.maze.layout();
    let stops = path.map(Trace::stops).unwrap_or_default();
    let focus = path.map_or(0, |path| path.focus.min(stops.len().saturating_sub(1)));
    // The centre is the last good stop, since the bad one may be far away or outside the maze.
    let centre = stops
        .get(focus.saturating_sub(1))
        .and_then(|stop| proven.maze.place(stop.spot))
        .unwrap_or(proven.maze.start());
    let mut nearby: Vec<Place> =
        around(&stops, focus).iter().filter_map(|stop| proven.maze.place(stop.spot)).collect();
    nearby.extend(around(&proven.path, focus + path.map_or(0, |path| path.first_step as usize)));
    layout.scene_around(centre, &nearby)
}

fn around<T>(items: &[T], index: usize) -> &[T] {
    &items[index.saturating_sub(REACH).min(items.len())..items.len().min(index + REACH + 1)]
}

/// The part, or else the whole maze, with the stretch of the shortest path that passes through it.
fn with_shortest_path(Proven { maze, path, .. }: &Proven, part: Option<Scene>) -> Scene {
    let scene = part.unwrap_or_else(|| Scene { is_whole: true, ..maze.layout().whole_scene() });
    let shows = scene.shows();
    let is_inside = move |place: &Place| shows(maze.spot(*place));
    let optimal = path.iter().position(&is_inside).zip(path.iter().rposition(is_inside)).map(
        |(first, last)| {
            let most = if scene.is_whole { Trace::LONGEST } else { 500 };
            let stretch =
                &path[first.saturating_sub(1)..path.len().min(last + 2).min(first + most)];
            let trace =
                Trace::new(maze.game().preset().notation, &maze.stops(stretch), 0, Trace::LONGEST);
            Trace { is_cut: stretch.len() < path.len(), ..trace }
        },
    );
    Scene { optimal, ..scene }
}
