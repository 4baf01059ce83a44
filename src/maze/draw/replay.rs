//! What it takes to replay a judgement: its path, and the part of the maze around that.

use crate::maze::{Judgement, Place, Proven, Referee, Scene, Trace};

/// How many steps of each path, before and after the place that matters, a scene takes in.
const REACH: usize = 6;

/// Keeps a judgement's path, with its focus where a reader should look.
pub(crate) fn trace(judgement: &Judgement, referee: &Referee) -> Option<Trace> {
    let Proven { maze, path, .. } = referee.standard(judgement.answer.is_widened()).ok()?;
    let stops = judgement.answer.stops();
    let parting =
        || stops.iter().zip(path).position(|(stop, place)| stop.spot != maze.spot(*place));
    let focus = judgement
        .answer
        .fault()
        .map(|fault| fault.stop)
        .or_else(|| (judgement.length != judgement.optimum).then(parting).flatten())
        .unwrap_or(0);
    let most = if maze.size() <= 10_000 { Trace::LONGEST } else { 2_000 };
    let trace = || Trace::new(maze.game().preset().notation, stops, focus, most);
    (!stops.is_empty()).then(|| Trace {
        is_fault: judgement.answer.fault().is_some(),
        is_on_arrival: judgement.answer.fault().is_some_and(|fault| fault.is_on_arrival),
        ..trace()
    })
}

/// `None` for a maze that is small enough to be shown whole.
pub(crate) fn part_to_show(proven: &Proven, path: Option<&Trace>) -> Option<Scene> {
    (!proven.maze.layout().is_small()).then(|| part_that_matters(proven, path))
}

pub(crate) fn part_that_matters(proven: &Proven, path: Option<&Trace>) -> Scene {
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
pub(crate) fn with_shortest_path(Proven { maze, path, .. }: &Proven, part: Option<Scene>) -> Scene {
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
