//! One start of a built program, in a fresh folder.

use std::path::Path;
use std::{fs, io};

use super::Dialogue;
use crate::build::{BINARY, Build, Host, PRODUCTS, Placement, Stage, files_in, place};
use crate::games::AnswerFrom;
use crate::intake::Failure;
use crate::language::expand;
use crate::sandbox::{Afterwards, Job, Limits, Outcome, Scratch};
use crate::text::files::base_name;
use crate::text::{listed, safe};
use crate::{sandbox, text};

/// What one start of a program came to.
pub(crate) struct Execution {
    pub(crate) outcome: Outcome,
    /// The output file, where the answer is one.
    pub(crate) file: Option<Vec<u8>>,
    pub(crate) note: Option<String>,
    /// The two streams and the output file, as a report shows them.
    pub(crate) output: String,
    pub(crate) errors: String,
    pub(crate) answer: String,
}

pub(crate) fn launch(
    host: &Host<'_>,
    build: &Build,
    dialogue: &Dialogue,
    placement: &Placement,
    afterwards: Afterwards,
    maze: &[u8],
) -> Result<Execution, Failure> {
    let folder = host.scratch.child()?;
    let mut launch = Launch { host, build, dialogue, placement, folder, given: Vec::new(), given_bytes: 0 };
    launch.provide(maze)?;
    let outcome = launch.start(afterwards)?;
    let (file, note) = if dialogue.answer == AnswerFrom::File { launch.output_file() } else { (None, None) };
    let [output, errors, answer] =
        [&outcome.stdout, &outcome.stderr, file.as_deref().unwrap_or_default()].map(|bytes| launch.shown(bytes));
    Ok(Execution { outcome, file, note, output, errors, answer })
}

/// An output as a report shows it: its opening and its end, as safe text.
pub(crate) fn excerpt(bytes: &[u8]) -> String {
    safe::clipped(&text::tidy(&text::decode_lossy(bytes)), 2000)
}

struct Launch<'a> {
    host: &'a Host<'a>,
    build: &'a Build,
    dialogue: &'a Dialogue,
    /// The maze lies there too.
    placement: &'a Placement,
    folder: Scratch,
    /// What we put into the folder, which is not the program's output.
    given: Vec<String>,
    given_bytes: u64,
}

impl Launch<'_> {
    /// Puts the maze and the student's files there. Their old mazes and answers never stand in for ours.
    fn provide(&mut self, maze: &[u8]) -> Result<(), Failure> {
        let Dialogue { maze_name, output_name, .. } = self.dialogue;
        let (maze_there, output_there) = (self.placement.of(maze_name), self.placement.of(output_name));
        for (name, here) in &self.build.data {
            if base_name(here) == maze_name {
                self.put(here, &mut &*maze, maze.len() as u64)?;
            } else if base_name(here) != output_name && *here != output_there {
                let mut file = fs::File::open(self.build.folder.path().join(name))?;
                let size = file.metadata()?.len();
                self.put(here, &mut file, size)?;
            }
        }
        if maze_there != *maze_name {
            self.put(&maze_there, &mut &*maze, maze.len() as u64)?;
        }
        self.given.push(maze_name.clone());
        self.given_bytes += maze.len() as u64;
        Ok(fs::write(self.folder.path().join(maze_name), maze)?)
    }

    /// A name that clashes with another is passed over.
    fn put(&mut self, name: &str, content: &mut dyn io::Read, size: u64) -> Result<(), Failure> {
        match place(self.folder.path(), name, content) {
            Ok(()) => self.given_bytes += size,
            Err(Failure::Theirs(_)) => {}
            Err(ours) => return Err(ours),
        }
        self.given.push(name.to_owned());
        Ok(())
    }

    fn start(&self, afterwards: Afterwards) -> io::Result<Outcome> {
        let (args, input) = (self.dialogue.fill(&self.dialogue.args), self.dialogue.fill(&self.dialogue.input));
        let (runtime, values, limits) = (&self.build.runtime, self.values(), self.host.limits);
        let mut environment = runtime.environment(self.folder.path());
        let filled = |value: &String| expand(std::slice::from_ref(value), &values).concat();
        environment.extend(runtime.language.environment.iter().map(|(name, value)| (name.clone(), filled(value))));
        self.host.sandbox.run(&Job {
            command: &runtime.toolchain.resolve([expand(&self.build.command, &values), args].concat()),
            environment: &environment,
            folder: self.folder.path(),
            given_bytes: self.given_bytes,
            readable: &[runtime.readable(Stage::Run), vec![self.build.folder.path().to_owned()]].concat(),
            limits: Limits {
                memory: limits.memory.saturating_add(runtime.language.memory_overhead.0),
                processes: limits.processes.saturating_add(runtime.language.thread_overhead),
                ..limits
            },
            stack: self.host.stack(),
            input: &input,
            afterwards,
            terminal: self.build.needs_terminal,
        })
    }

    /// The output file, and a note if it is not under its plain name. A program may put something
    /// around the name that it was told, but may not choose its own.
    fn output_file(&self) -> (Option<Vec<u8>>, Option<String>) {
        let (name, most) = (&self.dialogue.output_name, self.host.limits.output + self.given_bytes);
        let read = |name: &str| sandbox::read_left_file(&self.folder.path().join(name), most);
        if let Some(answer) = read(name) {
            let note = answer.is_empty().then(|| "an output file stays empty if it is never closed".to_owned());
            return (Some(answer), note);
        }
        let written: Vec<String> = files_in(self.folder.path()).filter(|file| !self.given.contains(file)).collect();
        let told = |files: &[&String]| listed(files.iter().map(|file| safe::shortened(file, 80)), 3);
        match written.iter().filter(|file| file.contains(name)).collect::<Vec<_>>()[..] {
            [file] => (read(file), Some(format!("the answer was read from {}", told(&[file])))),
            _ if written.is_empty() => (None, None),
            _ => (None, Some(format!("it wrote {} instead", told(&Vec::from_iter(&written))))),
        }
    }

    /// The program's text, without the names of our temporary folders.
    fn shown(&self, bytes: &[u8]) -> String {
        let without = |text: String, folder: &Path| text.replace(&format!("{}/", folder.display()), "");
        [self.build.folder.path(), self.folder.path()].into_iter().fold(excerpt(bytes), without)
    }

    /// What the placeholders stand for.
    fn values(&self) -> Vec<(&'static str, Vec<String>)> {
        let (build, root) = (self.build, self.build.folder.path().display().to_string());
        let inside = |name: &str| format!("{root}/{name}");
        let libraries: Vec<String> = build.libraries.iter().map(|name| inside(name)).chain([root.clone()]).collect();
        let sources = if build.runs_from_a_copy { self.folder.path().display().to_string() } else { root.clone() };
        let mut values = self.host.sizes();
        values.extend([
            ("main", build.report.main.iter().map(|word| word.replacen("{folder}", &sources, 1)).collect()),
            ("libraries", vec![libraries.join(":")]),
            ("products", vec![inside(PRODUCTS)]),
            ("binary", vec![inside(BINARY)]),
            ("folder", vec![sources.clone()]),
            ("warm", build.runtime.warm_flags(Stage::Run)),
        ]);
        values
    }
}
