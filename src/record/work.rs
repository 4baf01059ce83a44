//! The count of expanded nodes that a program states, and when it is of no use.

use std::collections::HashSet;
use std::fmt;

use super::{Attempt, MazeEntry};
use crate::config::GradingPolicy;
use crate::text::counted;

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum WorkFault {
    NoCount,
    TooFew { stated: u64 },
    TooMany { stated: u64, most: u64 },
}

impl GradingPolicy {
    /// Why a solved maze earns nothing in a part that limits the nodes.
    pub(crate) fn work_fault(&self, maze: &MazeEntry, attempt: &Attempt) -> Option<WorkFault> {
        let factor = self.part(maze.part.as_deref())?.expanded_at_most?;
        // 1.15 times 100 is a hair less than 115.
        let most = (maze.expanded? as f64 * factor + 1e-6) as u64;
        match attempt.expanded {
            _ if !attempt.verdict.is_solved() => None,
            None => Some(WorkFault::NoCount),
            Some(stated) if attempt.work(maze).is_none() => Some(WorkFault::TooFew { stated }),
            Some(stated) => (stated > most).then_some(WorkFault::TooMany { stated, most }),
        }
    }
}

impl WorkFault {
    /// It follows the verdict in a line of a grade.
    pub(crate) fn label(self) -> &'static str {
        match self {
            Self::NoCount => " with no count",
            Self::TooFew { .. } => " with too small a count",
            Self::TooMany { .. } => " with too many nodes",
        }
    }
}

impl fmt::Display for WorkFault {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        let nodes = |stated: u64| counted(stated as usize, "node");
        match *self {
            Self::NoCount => write!(out, "it states no count, such as \"Nodes expanded: 42\""),
            Self::TooFew { stated } => {
                write!(out, "it says that it expanded {}, too few for its path", nodes(stated))
            }
            Self::TooMany { stated, most } => {
                write!(out, "it expanded {}, and at most {most} earn marks", nodes(stated))
            }
        }
    }
}

impl Attempt {
    /// A strategy's steps, or a program's count unless it is too small to be true. A search expands
    /// every place between the ends of its path, unless it is one that jumps, as the solution's
    /// count then shows.
    pub(crate) fn work(&self, maze: &MazeEntry) -> Option<u64> {
        let Some(stated) = self.expanded else { return self.steps };
        let shortest = || maze.scenes.get(&self.scene)?.optimal.as_ref();
        let stops = self.path.as_ref().or_else(shortest).map(|path| path.stops());
        let places: HashSet<_> = stops.iter().flatten().map(|stop| stop.spot).collect();
        let least = places.len().saturating_sub(2) as u64;
        (stated >= least.min(maze.expanded.unwrap_or(least))).then_some(stated)
    }
}
