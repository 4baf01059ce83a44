//! A program's runs in shared JVMs or interpreters. They are made ahead, and wait here until their
//! mazes are judged.

use std::collections::HashMap;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Mutex, MutexGuard, PoisonError};

use crate::execute::{Execution, MOST_SHARED};
use crate::index::MazeInfo;
use crate::judge::{Discovery, Runner};

/// On a larger maze, a process's start is not what takes the time.
const MOST_PLACES: usize = 50_000;
/// No more processes are started for a program once so many bytes of its answers wait.
const MOST_WAITING: usize = 2 << 20;

pub(super) struct Sharing {
    is_on: AtomicBool,
    /// By the name of the maze.
    waiting: Mutex<HashMap<String, Execution>>,
}

impl Sharing {
    pub(super) fn new(is_on: bool) -> Self {
        Self { is_on: is_on.into(), waiting: Mutex::default() }
    }

    pub(super) fn is_on(&self) -> bool {
        self.is_on.load(Ordering::Relaxed)
    }

    /// Says whether it was on.
    pub(super) fn turn_off(&self) -> bool {
        self.is_on.swap(false, Ordering::Relaxed)
    }

    /// Hidden and visible mazes never meet in one process.
    pub(super) fn run_ahead(
        &self,
        runner: &Runner<'_>,
        discovery: &Discovery,
        mut mazes: Vec<&MazeInfo>,
    ) {
        let kind = |maze: &MazeInfo| (maze.entry.marking.hidden, maze.entry.has_extra_rules());
        mazes.retain(|maze| maze.entry.places() <= MOST_PLACES);
        mazes.sort_by_key(|maze| (kind(maze), maze.entry.places()));
        let mut bytes = 0;
        for few in
            mazes.chunk_by(|a, b| kind(a) == kind(b)).flat_map(|alike| alike.chunks(MOST_SHARED))
        {
            let Ok(texts) = few.iter().map(|maze| maze.canonical()).collect::<Result<Vec<_>, _>>()
            else {
                continue;
            };
            for (maze, run) in few
                .iter()
                .zip(runner.share(discovery.method(few[0].entry.has_extra_rules()), &texts))
            {
                bytes += run.iter().flat_map(|run| &run.text).map(Vec::len).sum::<usize>();
                self.waiting().extend(run.map(|run| (maze.entry.name.to_string(), run)));
            }
            if bytes > MOST_WAITING {
                break;
            }
        }
    }

    pub(super) fn take(&self, maze: &MazeInfo) -> Option<Execution> {
        self.waiting().remove(&*maze.entry.name)
    }

    fn waiting(&self) -> MutexGuard<'_, HashMap<String, Execution>> {
        self.waiting.lock().unwrap_or_else(PoisonError::into_inner)
    }
}
