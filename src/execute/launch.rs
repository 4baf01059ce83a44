//! One start of a built program, in a fresh folder.

use std::path::{Path, PathBuf};
use std::{fs, io};

use super::{Dialogue, Execution, Method, excerpt};
use crate::build::{BINARY, Build, Host, PRODUCTS, Placement, Stage, files_in, place};
use crate::intake::Failure;
use crate::language::expand;
use crate::maze::AnswerFrom;
use crate::sandbox;
use crate::sandbox::{Afterwards, Disturbance, Job, Limits, Outcome, Printed, ReadWatch, Scratch};
use crate::text::files::{base_name, folder_name};
use crate::text::{listed, safe};

/// No answer to a sample maze is this long, so a trial that floods its output need not be waited
/// for.
const TRIAL_OUTPUT: u64 = 1 << 20;

/// With `is_trial`, the maze is a sample, and it is also found out whether the program opens it.
/// A start that the machine disturbs is made again.
pub(crate) fn launch(
    host: &Host<'_>,
    build: &Build,
    method: &Method,
    maze: &[u8],
    is_trial: bool,
) -> Result<Execution, Failure> {
    let mut run = launch_once(host, build, method, maze, is_trial)?;
    for _ in 1..Disturbance::TRIES {
        if run.disturbance.is_some() {
            run = launch_once(host, build, method, maze, is_trial)?;
        }
    }
    Ok(run)
}

fn launch_once(
    host: &Host<'_>,
    build: &Build,
    method: &Method,
    maze: &[u8],
    is_trial: bool,
) -> Result<Execution, Failure> {
    let dialogue = &method.dialogue;
    let mut launch = Launch::new(host, build, dialogue)?;
    let copies: Vec<PathBuf> = launch
        .provide(maze, &method.copies)?
        .iter()
        .map(|name| launch.folder.path().join(name))
        .collect();
    let watch = if is_trial && !dialogue.types_the_maze() {
        ReadWatch::on(&copies)
    } else {
        ReadWatch::default()
    };
    let is_told_twice =
        dialogue.args == ["{maze}"] && build.command.iter().any(|word| word.contains("{maze}"));
    let most_output = if is_trial { TRIAL_OUTPUT } else { u64::MAX };
    let started = launch.start(&Start {
        values: launch.values(),
        args: if is_told_twice { Vec::new() } else { dialogue.fill(&dialogue.args) },
        input: dialogue.typed(maze),
        afterwards: method.afterwards,
        limits: Limits { output: host.limits.output.min(most_output), ..host.limits },
        also_readable: Vec::new(),
    });
    let (outcome, printed) = started.map_err(|error| host.failure_to_start(error))?;
    Ok(Execution { read_the_maze: watch.was_read(), ..launch.collect(outcome, printed) })
}

/// What a process is started with.
pub(super) struct Start {
    /// For the placeholders of its command. The first of a name counts.
    pub(super) values: Vec<(&'static str, Vec<String>)>,
    pub(super) args: Vec<String>,
    pub(super) input: Vec<String>,
    pub(super) afterwards: Afterwards,
    /// What its runtime needs for itself comes on top.
    pub(super) limits: Limits,
    pub(super) also_readable: Vec<PathBuf>,
}

/// A program's working folder.
pub(super) struct Launch<'a> {
    host: &'a Host<'a>,
    build: &'a Build,
    dialogue: &'a Dialogue,
    folder: Scratch,
    /// What we put into the folder, which is not the program's output.
    given: Vec<String>,
    given_bytes: u64,
}

impl<'a> Launch<'a> {
    pub(super) fn new(
        host: &'a Host<'a>,
        build: &'a Build,
        dialogue: &'a Dialogue,
    ) -> Result<Self, Failure> {
        build.runtime.warm_up(host, Stage::Run);
        Ok(Self {
            host,
            build,
            dialogue,
            folder: host.scratch.child()?,
            given: Vec::new(),
            given_bytes: 0,
        })
    }

    pub(super) fn given_bytes(&self) -> u64 {
        self.given_bytes
    }

    /// Puts the student's files there and the maze over them, so that their old mazes and answers
    /// never stand in for ours. Returns all the names under which the maze lies.
    pub(super) fn provide(
        &mut self,
        maze: &[u8],
        copies: &[String],
    ) -> Result<Vec<String>, Failure> {
        let Dialogue { maze_name, output_name, .. } = self.dialogue;
        let mut places: Vec<String> = [maze_name].into_iter().chain(copies).cloned().collect();
        if self.build.runs_from_a_copy {
            let beside = Placement::beside(&self.build.report.entry);
            places.extend(places.clone().iter().map(|name| beside.of(name)));
        }
        self.put(maze_name, &mut &*maze, maze.len() as u64)?;
        // If a file is in the way, the program finds that out.
        let _ = fs::create_dir_all(self.folder.path().join(folder_name(output_name)));
        for (name, here) in &self.build.data {
            if base_name(here) == base_name(maze_name) || places.contains(here) {
                places.push(here.clone());
            } else if !base_name(here).contains(base_name(output_name)) {
                let mut file = fs::File::open(self.build.folder.path().join(name))?;
                let size = file.metadata()?.len();
                self.put(here, &mut file, size)?;
            }
        }
        for name in places.iter().filter(|name| *name != maze_name) {
            self.put(name, &mut &*maze, maze.len() as u64)?;
        }
        Ok(places)
    }

    fn collect(&self, outcome: Outcome, mut printed: Printed) -> Execution {
        let mut run = Execution {
            outcome,
            output: self.shown(&printed.stdout),
            errors: self.shown(&printed.stderr),
            ..Execution::default()
        };
        match self.dialogue.answer {
            AnswerFrom::Stdout => {
                printed.stdout.truncate(printed.in_time);
                run.text = Some(printed.stdout);
            }
            AnswerFrom::File => {
                self.read_output_file(&mut run);
                run.answer = self.shown(run.text.as_deref().unwrap_or_default());
            }
        }
        run
    }

    /// A name that clashes with another is passed over.
    pub(super) fn put(
        &mut self,
        name: &str,
        content: &mut dyn io::Read,
        size: u64,
    ) -> Result<(), Failure> {
        match place(self.folder.path(), name, content) {
            Ok(()) => self.given_bytes += size,
            Err(Failure::Theirs(_)) => {}
            Err(ours) => return Err(ours),
        }
        self.given.push(name.to_owned());
        Ok(())
    }

    pub(super) fn start(&self, start: &Start) -> io::Result<(Outcome, Printed)> {
        let runtime = &self.build.runtime;
        let values = &start.values;
        let limits = start.limits;
        let mut environment = runtime.environment(self.folder.path());
        let filled = |value: &String| expand(std::slice::from_ref(value), values).concat();
        environment.extend(
            runtime.language.environment.iter().map(|(name, value)| (name.clone(), filled(value))),
        );
        runtime.libraries.extend(&mut environment);
        self.host.sandbox.run(&Job {
            command: &runtime
                .toolchain
                .resolve([expand(&self.build.command, values), start.args.clone()].concat()),
            environment: &environment,
            folder: self.folder.path(),
            given_bytes: self.given_bytes,
            readable: &[
                runtime.readable(Stage::Run),
                vec![self.build.folder.path().to_owned()],
                start.also_readable.clone(),
            ]
            .concat(),
            limits: Limits {
                memory: limits.memory.saturating_add(runtime.language.memory_overhead.0),
                processes: limits.processes.saturating_add(runtime.language.thread_overhead),
                ..limits
            },
            stack: self.host.stack(),
            input: &start.input,
            afterwards: start.afterwards,
            terminal: self.build.needs_terminal,
        })
    }

    /// A program may put something around the name that it was told.
    fn read_output_file(&self, run: &mut Execution) {
        let name = &self.dialogue.output_name;
        let most = self.host.limits.output + self.given_bytes;
        let read = |name: &str| sandbox::read_left_file(&self.folder.path().join(name), most);
        run.text = read(name);
        if let Some(answer) = &run.text {
            if answer.is_empty() {
                run.note = Some("an output file stays empty if it is never closed".to_owned());
            }
            return;
        }
        let is_new = |file: &String| !self.given.contains(file);
        let written: Vec<String> = files_in(self.folder.path()).filter(is_new).take(20).collect();
        let alike: Vec<&String> =
            written.iter().filter(|file| file.contains(base_name(name))).collect();
        if let [file] = alike[..] {
            run.text = read(file);
            run.note = Some(format!("the answer was read from {}", safe::shortened(file, 80)));
        } else if !written.is_empty() {
            let names = listed(written.iter().map(|file| safe::shortened(file, 80)), 3);
            run.note = Some(format!("it wrote {names} instead"));
            run.other_files = written;
        }
    }

    /// The program's text, without the names of our temporary folders.
    pub(super) fn shown(&self, bytes: &[u8]) -> String {
        let without =
            |text: String, folder: &Path| text.replace(&format!("{}/", folder.display()), "");
        let folders = [&self.build.folder, &self.folder, &self.build.runtime.library_folder];
        folders.into_iter().map(Scratch::path).fold(excerpt(bytes), without)
    }

    /// What the placeholders stand for.
    pub(super) fn values(&self) -> Vec<(&'static str, Vec<String>)> {
        let build = self.build;
        let root = self.build.folder.path().display().to_string();
        let inside = |name: &str| format!("{root}/{name}");
        let mut libraries = Vec::from_iter(build.runtime.libraries.class_path.iter().cloned());
        libraries.extend(build.libraries.iter().map(|name| inside(name)).chain([root.clone()]));
        let sources = if build.runs_from_a_copy {
            self.folder.path().display().to_string()
        } else {
            root.clone()
        };
        let mut values = self.host.sizes();
        values.extend([
            (
                "main",
                build
                    .report
                    .main
                    .iter()
                    .map(|word| word.replacen("{folder}", &sources, 1))
                    .collect(),
            ),
            ("libraries", vec![libraries.join(":")]),
            ("products", vec![inside(PRODUCTS)]),
            ("binary", vec![inside(BINARY)]),
            ("folder", vec![sources.clone()]),
            ("warm", build.runtime.warm_flags(Stage::Run)),
            ("maze", vec![self.dialogue.maze_name.clone()]),
            ("output", vec![self.dialogue.output_name.clone()]),
        ]);
        values
    }
}
