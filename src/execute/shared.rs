//! Runs one program on many mazes in one process: a JVM with `language/java/Runs.java`, or an
//! interpreter with `language/runs.py`.
//!
//! The whole process stays within the limits of a single run, and each run in it within a small
//! part of them. A run that is not reported has shown nothing, and its maze needs a fresh
//! process.

use std::time::Duration;

use super::launch::{Launch, Start};
use super::{Execution, Executor, Method};
use crate::build::{Build, PRODUCTS};
use crate::language::PYTHON_HARNESS;
use crate::language::java::HARNESS_MAIN;
use crate::language::syntax::Syntax;
use crate::maze::AnswerFrom;
use crate::sandbox::{Afterwards, Ending, Limit, Limits, Outcome};

/// With fewer mazes, fresh processes are as quick.
pub(crate) const FEWEST_SHARED: usize = 4;
pub(crate) const MOST_SHARED: usize = 64;
/// Under a tighter limit, the start of a fresh process may be what decides.
const LEAST_TIME: Duration = Duration::from_secs(1);
const LEAST_MEMORY: u64 = 64 << 20;
/// For each stream of a run, and for its folder.
const MOST_BYTES: u64 = 256 << 10;
const REQUEST: &str = ".request";

/// One for each maze. Another process takes over where one ends early, as long as each gets some
/// work done.
pub(crate) fn share(
    executor: &Executor<'_>,
    build: &Build,
    method: &Method,
    mazes: &[Vec<u8>],
) -> Vec<Option<Execution>> {
    let mut runs = vec![None; mazes.len()];
    let mut next = 0;
    let limits = executor.host.limits;
    let is_fit =
        build.can_share && !build.needs_terminal && method.afterwards != Afterwards::Dismiss;
    while is_fit
        && limits.time >= LEAST_TIME
        && limits.memory >= LEAST_MEMORY
        && next + FEWEST_SHARED <= mazes.len()
    {
        let Some((reports, outcome)) = Batch { executor, build, method }.run(&mazes[next..]) else {
            break;
        };
        let count = reports.len();
        let last = reports.iter().map(|(number, _)| *number).max().unwrap_or_default();
        for (number, run) in reports {
            runs[next + number] =
                Some(run).filter(|run| run.text.as_ref().is_some_and(|text| !text.is_empty()));
        }
        // If the harness gave up, the maze after the last report may be the cause.
        let skipped = usize::from(!outcome.was_stopped);
        next = if count < 2 { mazes.len() } else { next + last + 1 + skipped };
    }
    runs
}

struct Batch<'a> {
    executor: &'a Executor<'a>,
    build: &'a Build,
    method: &'a Method,
}

impl Batch<'_> {
    /// The runs that it reports, each with the number of its maze, and how it ended.
    fn run(&self, mazes: &[Vec<u8>]) -> Option<(Vec<(usize, Execution)>, Outcome)> {
        let mut launch =
            Launch::new(&self.executor.host, self.build, &self.method.dialogue).ok()?;
        let maze_names = launch.provide(b"", &self.method.copies).ok()?;
        if launch.given_bytes() > MOST_BYTES {
            return None;
        }
        let request = self.request(&maze_names, mazes);
        launch.put(REQUEST, &mut request.as_slice(), request.len() as u64).ok()?;
        let start = if self.is_java() { self.jvm(&launch) } else { self.interpreter(&mut launch) };
        let (outcome, printed) = launch.start(&start?).ok()?;
        let has_only_used_time = matches!(
            outcome.ending,
            Ending::Exited(0) | Ending::Exceeded(Limit::Time | Limit::WallClock)
        );
        // What a library says when it is loaded would belong to every run.
        if !has_only_used_time || !printed.stderr.is_empty() {
            return None;
        }
        let mut rest = printed.stdout.as_slice();
        let mut reports = Vec::from_iter(std::iter::from_fn(|| self.report(&mut rest, &launch)));
        reports.retain(|(number, _)| *number < mazes.len());
        Some((reports, outcome))
    }

    /// It works until it is stopped, which is at three quarters of the time limit. That is CPU
    /// time, so a busy machine does not cut it short.
    fn start(&self, launch: &Launch<'_>, args: Vec<String>) -> Start {
        let limits = self.executor.host.limits;
        Start {
            values: launch.values(),
            args,
            input: Vec::new(),
            afterwards: Afterwards::EndInput,
            limits: Limits { time: limits.time / 2, ..limits },
            also_readable: Vec::new(),
        }
    }

    fn is_java(&self) -> bool {
        self.build.runtime.language.syntax == Some(Syntax::Java)
    }

    /// The harness's own command, with half the heap. The optimising compiler would not repay its
    /// work.
    fn jvm(&self, launch: &Launch<'_>) -> Option<Start> {
        let harness = self.executor.harness(&self.build.runtime.language)?;
        let products = harness.folder.path().join(PRODUCTS);
        let start = self.start(launch, vec![REQUEST.to_owned()]);
        let mut values = vec![
            ("warm", vec!["-XX:TieredStopAtLevel=1".to_owned()]),
            ("memory_mib", vec![(start.limits.memory >> 21).to_string()]),
            ("products", vec![products.display().to_string()]),
            ("main", vec![HARNESS_MAIN.to_owned()]),
        ];
        values.extend(start.values);
        Some(Start { values, also_readable: vec![products], ..start })
    }

    /// The program's own command, with half the memory.
    fn interpreter(&self, launch: &mut Launch<'_>) -> Option<Start> {
        let (name, text) = PYTHON_HARNESS;
        launch.put(name, &mut text.as_bytes(), text.len() as u64).ok()?;
        let dialogue = &self.method.dialogue;
        let mut start = self.start(launch, dialogue.fill(&dialogue.args));
        start.limits.memory /= 2;
        Some(start)
    }

    /// Java's class path, or the modules that Python imports.
    fn libraries(&self) -> Vec<String> {
        if !self.is_java() {
            return self.build.report.imports.clone();
        }
        let mut class_path = vec![self.build.folder.path().join(PRODUCTS).display().to_string()];
        class_path.extend(self.build.runtime.libraries.class_path.iter().cloned());
        class_path
    }

    /// In the order in which a harness reads it.
    fn request(&self, maze_names: &[String], mazes: &[Vec<u8>]) -> Vec<u8> {
        let dialogue = &self.method.dialogue;
        let host = &self.executor.host;
        let limits = host.limits;
        let mut request = Request::default();
        request.texts(&self.libraries());
        request.texts(&dialogue.fill(&dialogue.args));
        request.texts(maze_names);
        request.bytes(self.build.report.entry.as_bytes());
        request.bytes(if dialogue.answer == AnswerFrom::File {
            dialogue.output_name.as_bytes()
        } else {
            b""
        });
        let millis = u64::try_from(limits.time.as_millis()).unwrap_or(u64::MAX).min(3_600_000);
        for most in [millis / 8, MOST_BYTES.min(limits.output / 32), host.stack() / 4] {
            request.0.extend(most.to_be_bytes());
        }
        request.count(mazes.len());
        for maze in mazes {
            let spare = std::iter::repeat_n(String::new(), self.method.afterwards.spare_enters());
            request.bytes(maze);
            request.texts(&Vec::from_iter(
                dialogue.typed(maze).into_iter().chain(spare).map(|line| line + "\n"),
            ));
        }
        request.0
    }

    fn report(&self, rest: &mut &[u8], launch: &Launch<'_>) -> Option<(usize, Execution)> {
        let number = take_count(rest)?;
        let micros = take_count(rest)?;
        let [output, errors, answer] = [take_bytes(rest)?, take_bytes(rest)?, take_bytes(rest)?];
        let run = Execution {
            outcome: Outcome { time: Duration::from_micros(micros as u64), ..Outcome::default() },
            text: Some(
                if self.method.dialogue.answer == AnswerFrom::File { answer } else { output }
                    .to_vec(),
            ),
            is_shared: true,
            output: launch.shown(output),
            errors: launch.shown(errors),
            answer: launch.shown(answer),
            ..Execution::default()
        };
        Some((number, run))
    }
}

/// Bytes as Java's `DataInputStream` reads them, with a count before whatever has a length.
#[derive(Default)]
struct Request(Vec<u8>);

impl Request {
    fn count(&mut self, count: usize) {
        self.0.extend((count as u32).to_be_bytes());
    }

    fn bytes(&mut self, bytes: &[u8]) {
        self.count(bytes.len());
        self.0.extend(bytes);
    }

    fn texts(&mut self, texts: &[String]) {
        self.count(texts.len());
        for text in texts {
            self.bytes(text.as_bytes());
        }
    }
}

fn take_count(rest: &mut &[u8]) -> Option<usize> {
    Some(u32::from_be_bytes(rest.split_off(..4)?.try_into().ok()?) as usize)
}

fn take_bytes<'a>(rest: &mut &'a [u8]) -> Option<&'a [u8]> {
    let length = take_count(rest)?;
    rest.split_off(..length)
}
