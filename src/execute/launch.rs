//! One start of a built program, in a fresh folder.

use std::path::{Path, PathBuf};
use std::{fs, io};

use super::placement::Placement;
use super::workshop::Stage;
use crate::build::Build;
use crate::build::{BINARY, PRODUCTS, files_in, place};
use crate::execute::{Protocol, Workshop};
use crate::intake::Failure;
use crate::language::expand;
use crate::sandbox::{self, Afterwards, Job, Limits, Outcome, Scratch};
use crate::text::files::base_name;
use crate::text::{listed, safe};

pub(crate) struct Launch<'a> {
    workshop: &'a Workshop<'a>,
    build: &'a Build,
    protocol: &'a Protocol,
    /// The maze lies there too.
    placement: &'a Placement,
    folder: Scratch,
    /// What we put into the folder, which is not the program's output.
    given: Vec<String>,
    given_bytes: u64,
}

impl<'a> Launch<'a> {
    pub(crate) fn new(
        workshop: &'a Workshop<'a>,
        build: &'a Build,
        protocol: &'a Protocol,
        placement: &'a Placement,
    ) -> io::Result<Self> {
        Ok(Self {
            workshop,
            build,
            protocol,
            placement,
            folder: workshop.scratch.child()?,
            given: Vec::new(),
            given_bytes: 0,
        })
    }

    /// Puts the maze and the student's files there. Their old mazes and answers never stand in for ours.
    pub(crate) fn provide(&mut self, maze: &[u8]) -> Result<(), Failure> {
        let Protocol { maze_name, output_name, .. } = self.protocol;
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

    pub(crate) fn start(&self, afterwards: Afterwards) -> io::Result<Outcome> {
        let (args, input) = (self.protocol.fill(&self.protocol.args), self.protocol.fill(&self.protocol.input));
        let (bench, values, limits) = (&self.build.bench, self.values(), self.workshop.limits);
        let mut environment = bench.environment(self.folder.path());
        let filled = |value: &String| expand(std::slice::from_ref(value), &values).concat();
        environment.extend(bench.language.environment.iter().map(|(name, value)| (name.clone(), filled(value))));
        self.workshop.sandbox.run(&Job {
            command: &bench.toolchain.resolve([expand(&self.build.command, &values), args].concat()),
            environment: &environment,
            folder: self.folder.path(),
            given_bytes: self.given_bytes,
            readable: &self.readable(),
            limits: Limits { memory: limits.memory.saturating_add(bench.language.memory_overhead.0), ..limits },
            stack: self.workshop.stack(),
            input: &input,
            afterwards,
            terminal: self.build.needs_terminal,
        })
    }

    /// The output file, and a note if it is not under its plain name. A program may put something
    /// around the name that it was told, but may not choose its own.
    pub(crate) fn output_file(&self) -> (Option<Vec<u8>>, Option<String>) {
        let (name, most) = (&self.protocol.output_name, self.workshop.limits.output + self.given_bytes);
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
    pub(crate) fn shown(&self, bytes: &[u8]) -> String {
        let without = |text: String, folder: &Path| text.replace(&format!("{}/", folder.display()), "");
        [self.build.folder.path(), self.folder.path()].into_iter().fold(crate::intake::shown(bytes), without)
    }

    fn readable(&self) -> Vec<PathBuf> {
        let warmth = self.build.bench.warmth(Stage::Run).map(|warmth| warmth.file.clone());
        let toolchain = self.build.bench.toolchain.readable.iter().cloned();
        toolchain.chain([self.build.folder.path().to_owned()]).chain(warmth).collect()
    }

    /// What the placeholders stand for.
    fn values(&self) -> Vec<(&'static str, Vec<String>)> {
        let (build, root) = (self.build, self.build.folder.path().display().to_string());
        let inside = |name: &str| format!("{root}/{name}");
        let libraries: Vec<String> = build.libraries.iter().map(|name| inside(name)).chain([root.clone()]).collect();
        let sources = if build.runs_from_a_copy { self.folder.path().display().to_string() } else { root.clone() };
        let mut values = self.workshop.sizes();
        values.extend([
            ("main", build.report.main.iter().map(|word| word.replacen("{folder}", &sources, 1)).collect()),
            ("libraries", vec![libraries.join(":")]),
            ("products", vec![inside(PRODUCTS)]),
            ("binary", vec![inside(BINARY)]),
            ("folder", vec![sources.clone()]),
            ("warm", build.bench.warmth(Stage::Run).map(|warmth| warmth.flags.clone()).unwrap_or_default()),
        ]);
        values
    }
}
