//! Confirms an optimum in linear time, without any search.
//!
//! The path must be legal, which bounds the optimum from above. The labels bound it from below if
//! the start's is 0 and no step that ends before the claimed length undercuts the label of the
//! state that it enters. Then any shorter path would carry some goal's label below the claimed
//! length, and none is. With no path claimed, that length is infinite.

use super::tour::MOST_EXACT;
use crate::error::Error;
use crate::maze::{Labels, Length, Maze, Optimum, Place, RuleSet, Step, Tour};
use crate::text::Problem;

/// Up to so many states, a tuned search's labels are checked against the rules themselves too.
const STEPPED: usize = 1 << 14;

/// A maze with its proven optimum, or with a tour and a proven bound.
#[derive(Debug)]
pub(crate) struct Proven {
    pub(crate) maze: Maze,
    pub(crate) ticks: Option<u64>,
    /// Empty where there is no path.
    pub(crate) path: Vec<Place>,
    /// Set if that path is only the best that we found. No path has fewer ticks than this.
    pub(crate) lower_bound: Option<u64>,
}

impl Proven {
    pub(crate) fn of(maze: Maze) -> Result<Self, Error> {
        let proven = if let Some(tour) = maze.rules().outline().tour.clone() {
            Self::of_tour(maze, &tour)
        } else {
            let found = maze.optimum();
            Self::check(maze, found)
        };
        proven.map_err(|cause| {
            let cause = format!("the proof of this maze's optimum failed ({cause})");
            let remedy = "this is a fault in mazejudge, so please report it with the maze";
            Error(Problem::new(cause, remedy).into())
        })
    }

    fn of_tour(maze: Maze, tour: &Tour) -> Result<Self, String> {
        let Some((path, least)) = tour.solve()? else {
            return Ok(Self { maze, ticks: None, path: Vec::new(), lower_bound: None });
        };
        let ticks = maze.walk(&maze.stops(&path)).map_err(|fault| fault.message)?;
        if ticks < least {
            return Err("a tour undercuts its bound".to_owned());
        }
        // Even where the bound is met by luck: the marks for a legal tour must not hang on that.
        let is_a_contest = maze.rules().targets().len() > MOST_EXACT;
        let lower_bound = (is_a_contest || least < ticks).then_some(least);
        Ok(Self { maze, ticks: Some(ticks), path, lower_bound })
    }

    pub(super) fn check(maze: Maze, mut found: Optimum) -> Result<Self, String> {
        let claimed = found.length();
        let is_rooted = found.labels.get(maze.start()) == Some(0);
        let holds = labels_hold(&maze, &found, claimed.unwrap_or(u64::MAX));
        let path = found.path.take();
        // The labels are freed before the path takes its memory.
        drop(found);
        let walked = path.as_ref().map(|path| maze.walk(&maze.stops(path)));
        let ticks = walked.transpose().map_err(|fault| fault.message)?;
        if !is_rooted || claimed != ticks {
            return Err("the labels of the start and the target do not fit the path".to_owned());
        } else if !holds {
            return Err("a move undercuts the labels".to_owned());
        }
        Ok(Self { maze, ticks, path: path.unwrap_or_default(), lower_bound: None })
    }

    /// The optimum. `None` if there is no path, or if none is proven to be shortest.
    pub(crate) fn length(&self) -> Option<Length> {
        if self.lower_bound.is_some() { None } else { self.best_known() }
    }

    /// The length of our own path.
    pub(crate) fn best_known(&self) -> Option<Length> {
        self.ticks.map(|ticks| self.maze.length(ticks))
    }
}

fn labels_hold(maze: &Maze, found: &Optimum, bound: u64) -> bool {
    let labels = &found.labels;
    let Some(holds) = maze.tuned().and_then(|tuned| tuned.labels_hold(labels, bound)) else {
        return steps_hold(maze.rules(), found, bound);
    };
    // Sparse labels leave out what their search's own bounds rule out.
    let is_stepped = maze.size() <= STEPPED && !matches!(labels, Labels::Sparse(_));
    holds
        && labels.get(maze.target()).is_none_or(|label| label >= bound)
        && (!is_stepped || steps_hold(maze.rules(), found, bound))
}

pub(super) fn steps_hold(rules: &RuleSet, found: &Optimum, bound: u64) -> bool {
    let mut steps = Vec::new();
    for from in 0..rules.size() as Place {
        let Some(label) = found.labels.get(from).filter(|label| *label < bound) else { continue };
        rules.moves(from, &mut steps);
        let leaving = label.saturating_add(found.omitted(rules, from));
        let undercuts = |step: &Step| {
            let there = leaving.saturating_add(step.cost) - found.omitted(rules, step.to);
            there < bound && found.labels.get(step.to).is_none_or(|label| label > there)
        };
        if rules.is_goal(rules.state(from)) || steps.iter().any(undercuts) {
            return false;
        }
    }
    true
}
