//! A program that is run on mazes which are made for it, as `hunt` and `playoff` do.

use super::{Discovery, Runner};
use crate::execute::Method;
use crate::intake::Failure;
use crate::maze::{Maze, Referee, Rules, Style, Verdict};
use crate::record::Attempt;

/// How one program is run, and how it writes its answers.
pub(crate) struct Player {
    discovery: Discovery,
    style: Style,
    /// In its part, a longer path is as good as a shortest one.
    takes_any_path: bool,
}

impl Player {
    pub(crate) fn new(discovery: Discovery, style: Style, takes_any_path: bool) -> Self {
        Self { discovery, style, takes_any_path }
    }

    pub(crate) fn method(&self) -> &Method {
        self.discovery.method(false)
    }

    pub(crate) fn play(&self, runner: &Runner<'_>, referee: &Referee) -> Result<Attempt, Failure> {
        let layout = referee.maze().layout();
        let method = self.discovery.method(layout.rules().is_some_and(Rules::is_extra));
        let run = runner.run(method, layout.to_text().as_bytes())?;
        let mut attempt = runner.attempt(&run, method, &self.style, referee);
        if self.takes_any_path && attempt.verdict == Verdict::Longer {
            attempt.verdict = Verdict::Optimal;
        }
        Ok(attempt)
    }

    /// For each maze, an attempt if a shared run gave an optimal one. Any other maze is left for
    /// [`Self::play`].
    pub(crate) fn screen(&self, runner: &Runner<'_>, mazes: &[Maze]) -> Vec<Option<Attempt>> {
        let mut attempts = Vec::new();
        for alike in mazes.chunk_by(|a, b| a.layout().rules() == b.layout().rules()) {
            let method =
                self.discovery.method(alike[0].layout().rules().is_some_and(Rules::is_extra));
            let texts: Vec<Vec<u8>> =
                alike.iter().map(|maze| maze.layout().to_text().into_bytes()).collect();
            for (maze, run) in alike.iter().zip(runner.share(method, &texts)) {
                let attempt = run.and_then(|run| {
                    Some(runner.attempt(
                        &run,
                        method,
                        &self.style,
                        &referee_for(maze.clone()).ok()?,
                    ))
                });
                attempts.push(attempt.filter(|attempt| attempt.verdict == Verdict::Optimal));
            }
        }
        attempts
    }
}

pub(crate) fn referee_for(maze: Maze) -> Result<Referee, Failure> {
    Referee::new(maze).map_err(|error| Failure::Ours(error.to_string()))
}
