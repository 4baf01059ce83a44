//! One start of a built program, in a fresh folder.

use std::path::PathBuf;
use std::{fs, io};

use super::build::{BINARY, PRODUCTS, place};
use super::language::expand;
use super::workshop::Stage;
use super::{Build, Workshop};
use crate::sandbox::{self, Afterwards, Job, Limits, Outcome, Scratch};

pub(super) struct Launch<'a> {
    workshop: &'a Workshop<'a>,
    build: &'a Build,
    folder: Scratch,
    /// What we put into the folder, which is not the program's output.
    given_bytes: u64,
}

impl<'a> Launch<'a> {
    pub(super) fn new(workshop: &'a Workshop<'a>, build: &'a Build) -> io::Result<Self> {
        Ok(Self { workshop, build, folder: workshop.scratch.child()?, given_bytes: 0 })
    }

    /// Puts the maze and the student's data files there, but nothing under the output file's name.
    pub(super) fn provide(&mut self, maze_name: &str, maze: &[u8], output_name: &str) -> io::Result<()> {
        for (name, here) in self.build.data.iter().filter(|(_, here)| here != output_name) {
            let mut file = fs::File::open(self.build.folder.path().join(name))?;
            if place(self.folder.path(), here, &mut file).is_ok() {
                self.given_bytes += file.metadata()?.len();
            }
        }
        self.given_bytes += maze.len() as u64;
        fs::write(self.folder.path().join(maze_name), maze)
    }

    pub(super) fn start(&self, args: &[String], input: &[String], afterwards: Afterwards) -> io::Result<Outcome> {
        let (bench, values, limits) = (&self.build.bench, self.values(), self.workshop.limits);
        let mut environment = bench.environment(self.folder.path());
        let filled = |value: &String| expand(std::slice::from_ref(value), &values).concat();
        environment.extend(bench.language.environment.iter().map(|(name, value)| (name.clone(), filled(value))));
        self.workshop.sandbox.run(&Job {
            command: &bench.toolchain.resolve([expand(&self.build.command, &values), args.to_vec()].concat()),
            environment: &environment,
            folder: self.folder.path(),
            given_bytes: self.given_bytes,
            readable: &self.readable(),
            limits: Limits { memory: limits.memory.saturating_add(bench.language.memory_overhead.0), ..limits },
            stack: self.workshop.stack(),
            input,
            afterwards,
            terminal: self.build.needs_terminal,
        })
    }

    pub(super) fn left_file(&self, name: &str) -> Option<Vec<u8>> {
        sandbox::read_left_file(&self.folder.path().join(name), self.workshop.limits.output + self.given_bytes)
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
        let mut values = self.workshop.sizes();
        values.extend([
            ("main", build.report.main.iter().map(|word| word.replacen("{folder}", &root, 1)).collect()),
            ("libraries", vec![libraries.join(":")]),
            ("products", vec![inside(PRODUCTS)]),
            ("binary", vec![inside(BINARY)]),
            ("folder", vec![root.clone()]),
            ("warm", build.bench.warmth(Stage::Run).map(|warmth| warmth.flags.clone()).unwrap_or_default()),
        ]);
        values
    }
}
