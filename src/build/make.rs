//! Builds a program by its own Makefile or CMake file, confined like any compiler.

use std::fs;
use std::path::Path;
use std::sync::LazyLock;

use regex::Regex;

use super::attempt::Workshop;
use super::entry::{BuildPlan, STAND_IN_FOLDER, is_aside, is_extra};
use super::runtime::Said;
use super::source::{LARGEST_SOURCE, is_makefile};
use super::toolchain::is_shared_library;
use super::{BINARY, Program, Source, Toolchain, diagnostics, files_in};
use crate::intake::Failure;
use crate::language::Doubt;
use crate::sandbox::{Ending, read_left_file};
use crate::text::files::{base_name, folder_name};
use crate::text::{decode_lossy, safe, unix_line_ends};

const LARGEST_PROGRAM: u64 = 64 << 20;
const CMAKE_OUTPUT: &str = ".cmake";

pub(super) enum Made {
    /// The program is in place. This is the repair to show.
    Program(String, Said),
    Nothing(Said),
    /// The tool is not installed.
    Absent(Doubt),
}

/// At most one for each tool, the Makefile first. One in or above the entry's folder is preferred.
pub(super) fn build_files<'a>(program: &'a Program, entry: &str) -> Vec<&'a str> {
    if !program.language.makefiles {
        return Vec::new();
    }
    let names = program.data.keys();
    let is_above = |name: &str| {
        name.strip_suffix(base_name(name)).is_some_and(|folder| entry.starts_with(folder))
    };
    let mut files: Vec<&str> = names.map(String::as_str).filter(|name| is_makefile(name)).collect();
    files.sort_by_key(|name| (is_for_cmake(name), !is_above(name), name.len()));
    files.dedup_by_key(|name| is_for_cmake(name));
    files
}

fn is_for_cmake(file: &str) -> bool {
    file.to_lowercase().ends_with(".txt")
}

/// Works in a folder of its own, so that nothing but the program is kept.
pub(super) fn make(workshop: Workshop<'_>, plan: &BuildPlan, file: &str) -> Result<Made, Failure> {
    let needed: &[&str] = if is_for_cmake(file) { &["cmake", "make"] } else { &["make"] };
    let tools = match workshop.runtime.toolchain.with(needed) {
        Ok(tools) => tools,
        Err(tool) => return Ok(Made::Absent(Doubt::missing_tool(tool, file))),
    };
    let scratch = workshop.host.scratch.child()?;
    let maker = Maker { workshop: Workshop { folder: scratch.path(), ..workshop }, tools, plan };
    maker.workshop.lay_out(&[plan.files.clone(), vec![portable(workshop, file)?]].concat())?;
    let (said, made) = maker.run(file)?;
    let Some((name, bytes)) = made else { return Ok(Made::Nothing(said)) };
    fs::write(workshop.folder.join(BINARY), bytes)?;
    let name = safe::shortened(base_name(&name), 80);
    Ok(Made::Program(format!("built {name} with {file}, because the plain build failed"), said))
}

/// The build file without what ties it to the student's machine: line ends, the version of CMake
/// that the IDE wrote down, and clang.
fn portable(workshop: Workshop<'_>, file: &str) -> Result<Source, Failure> {
    static VERSION: LazyLock<Regex> = pattern!(r"(?i)cmake_minimum_required\s*\([^)]*\)");
    static COMPILER: LazyLock<Regex> =
        pattern!(r"(?m)(^\t|=[ \t]*)(?:clang|gcc|g|cc|c)(\+\+)?(?:-[0-9]+)?([ \t]|$)");
    let content =
        workshop.program.data.get(file).map(|content| content.read(LARGEST_SOURCE)).transpose()?;
    let text = unix_line_ends(&decode_lossy(&content.unwrap_or_default())).into_owned();
    if is_for_cmake(file) {
        let name =
            format!("{}CMakeLists.txt", file.strip_suffix(base_name(file)).unwrap_or_default());
        return Ok(Source {
            name,
            text: VERSION.replace(&text, "cmake_minimum_required(VERSION 3.13)").into_owned(),
        });
    }
    let ours = |found: &regex::Captures<'_>| {
        format!("{}{}{}", &found[1], found.get(2).map_or("gcc", |_| "g++"), &found[3])
    };
    Ok(Source { name: file.to_owned(), text: COMPILER.replace_all(&text, ours).into_owned() })
}

/// The second step is CMake's build, or the target `all` for a Makefile whose first target is
/// `clean`.
fn steps(file: &str) -> [Vec<String>; 2] {
    let folder = format!("./{}", folder_name(file));
    let make =
        |more: &[&str]| words(&[&["make", "-k", "--no-print-directory", "-C"], more].concat());
    if is_for_cmake(file) {
        [words(&["cmake", "-S", &folder, "-B", CMAKE_OUTPUT]), make(&[CMAKE_OUTPUT])]
    } else {
        [make(&[&folder, "-f", base_name(file)]), make(&[&folder, "-f", base_name(file), "all"])]
    }
}

fn words(command: &[&str]) -> Vec<String> {
    command.iter().map(|word| (*word).to_owned()).collect()
}

/// A program's name and content.
type Product = (String, Vec<u8>);

struct Maker<'a> {
    workshop: Workshop<'a>,
    tools: Toolchain,
    plan: &'a BuildPlan,
}

impl Maker<'_> {
    /// Goes on until a step fails or has made the program.
    fn run(&self, file: &str) -> Result<(Said, Option<Product>), Failure> {
        let Workshop { host, runtime, folder, .. } = self.workshop;
        let variables = [("CPATH".to_owned(), folder.join(STAND_IN_FOLDER).display().to_string())];
        let mut all = Said { ending: Ending::Exited(0), output: String::new() };
        for step in steps(file) {
            let said = runtime.run_with(&self.tools, &variables, host, step, folder)?;
            all = Said { ending: said.ending, output: all.output + &said.output };
            let product = self.product(&all);
            if product.is_some() || !all.is_success() {
                return Ok((all, product));
            }
        }
        Ok((all, None))
    }

    /// A program names its sources unless it is stripped. One that names the entry point counts
    /// even if make failed on something else, such as on running it. Any other counts only if all
    /// went well.
    fn product(&self, said: &Said) -> Option<Product> {
        let entry = self.plan.compiled.first()?;
        let is_clean = said.is_success() && diagnostics::errors(&said.output).next().is_none();
        let may_be_any = is_clean && self.workshop.program.main.is_none();
        let mark = format!("{}\0", base_name(entry));
        let is_new = |name: &String| {
            !self.workshop.program.data.contains_key(name) && !name.contains("CMakeFiles/")
        };
        let ranked = files_in(self.workshop.folder).filter(is_new).filter_map(|name| {
            let bytes = read_program(&self.workshop.folder.join(&name))?;
            let has_entry = ["\0", "/"].iter().any(|before| {
                memchr::memmem::find(&bytes, format!("{before}{mark}").as_bytes()).is_some()
            });
            let flaws = [!has_entry, is_aside(base_name(&name)), is_extra(base_name(&name))];
            (has_entry || may_be_any && !flaws[1]).then_some((flaws, name, bytes))
        });
        ranked.min().map(|(_, name, bytes)| (name, bytes))
    }
}

/// A confined linker cannot mark a program as one, so it is told from an object or a library by its
/// header.
fn read_program(path: &Path) -> Option<Vec<u8>> {
    let head = read_left_file(path, 18)?;
    let is_elf = head.starts_with(b"\x7FELF") && matches!(head.get(16), Some(2 | 3));
    let is_mach_o = head.starts_with(b"\xCF\xFA\xED\xFE") && head.get(12) == Some(&2);
    (is_elf && !is_shared_library(path) || is_mach_o)
        .then(|| read_left_file(path, LARGEST_PROGRAM))?
}
