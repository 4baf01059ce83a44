//! The part of the report that compares the strategies.

use askama::Template;

use super::chart::{Axis, Chart, Series};
use crate::export::wording;
use crate::record::{EntrantResults, FolderTotal, Standing};
use crate::text::safe;

const FACTORS: [f64; 6] = [1.0, 1.1, 1.25, 1.5, 2.0, 4.0];

#[derive(Template)]
#[template(path = "comparison.html")]
pub(super) struct Comparison<'a> {
    chart: Option<Chart>,
    /// Each strategy with the percentage of mazes that it solved within each factor, and at all.
    shares: Vec<(&'a str, Vec<usize>)>,
    folders: Vec<&'a str>,
    by_folder: Vec<(&'a str, &'a [FolderTotal])>,
    can_be_watched: bool,
}

impl<'a> Comparison<'a> {
    /// `None` if there is nothing to compare.
    pub(super) fn of(strategies: &[&'a EntrantResults<'a>]) -> Option<Self> {
        let standings: Vec<&Standing> =
            strategies.iter().filter_map(|results| results.standing).collect();
        let folders: Vec<&str> = standings
            .iter()
            .find(|standing| !standing.folders.is_empty())
            .iter()
            .flat_map(|standing| &standing.folders)
            .map(|total| &*total.folder)
            .collect();
        let by_folder =
            standings.iter().filter(|standing| standing.folders.len() == folders.len().max(1));
        let by_folder =
            by_folder.map(|standing| (&*standing.entrant, &standing.folders[..])).collect();
        let shares: Vec<_> = strategies
            .iter()
            .filter_map(|results| Some((&*results.entrant.name, shares(results)?)))
            .collect();
        (!shares.is_empty()).then(|| Self {
            chart: chart(&standings),
            shares,
            by_folder,
            folders,
            can_be_watched: strategies
                .iter()
                .flat_map(|results| &results.attempts)
                .any(|(_, attempt)| !attempt.explored.is_empty()),
        })
    }
}

/// Of the mazes that have a path. It is rounded down, so that 100 means all.
fn shares(results: &EntrantResults<'_>) -> Option<Vec<usize>> {
    let attempts: Vec<_> = results
        .attempts
        .iter()
        .filter_map(|(_, attempt)| Some((attempt, attempt.optimum?)))
        .collect();
    let within = |factor: f64| {
        let solved = attempts.iter().filter(|(attempt, _)| attempt.verdict.is_solved());
        let near = solved.filter(|(attempt, optimum)| {
            attempt
                .length
                .is_some_and(|length| length.value() <= optimum.value().max(1e-9) * factor + 1e-9)
        });
        (100 * near.count()).checked_div(attempts.len())
    };
    FACTORS.into_iter().chain([f64::INFINITY]).map(within).collect()
}

/// Total length over the optimum's, on the mazes that were solved, against steps.
fn chart(standings: &[&Standing]) -> Option<Chart> {
    let mut all: Vec<Series> = standings.iter().copied().filter_map(point).collect();
    // The lanes run downwards, and lower must be better there too.
    all.sort_by(|a, b| b.values[0].0.total_cmp(&a.values[0].0));
    let across =
        Axis::over(all.iter().map(|one| one.values[0].0), 10.0, "steps of search", |steps| {
            wording::amount(steps as u64).replace(".0", "")
        });
    let up = Axis::over(
        all.iter().map(|one| one.values[0].1).chain([1.0]),
        2.0,
        "length over the shortest",
        |ratio| format!("{ratio}×"),
    );
    (all.len() > 1).then(|| Chart::new(across, up, all))
}

fn point(standing: &Standing) -> Option<Series> {
    if standing.solved == 0 {
        return None;
    }
    let steps = standing.steps?;
    let ratio = standing.total_length.value().max(1.0)
        / standing.total_length.beyond(standing.excess).value().max(1.0);
    let is_exact = standing.optimal == standing.solved;
    let mut label =
        format!("{}: {} steps", safe::shortened(&standing.entrant, 20), wording::amount(steps));
    if !is_exact {
        label += &format!(", {ratio:.2}×");
    }
    if standing.solved < standing.mazes {
        label += &format!(", {}/{} solved", standing.solved, standing.mazes);
    }
    Some(Series {
        label,
        values: vec![(steps as f64, ratio)],
        is_out: false,
        needs_a_lane: is_exact,
    })
}
