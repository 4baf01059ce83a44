//! The manual's examples run, and it matches the code.

use crate::needs;
use crate::support::*;

fn pages() -> Vec<(String, String)> {
    let docs =
        std::fs::read_dir(repository().join("docs")).unwrap().map(|entry| entry.unwrap().path());
    let pages = docs
        .chain(["README.md", "CHANGELOG.md", "CONTRIBUTING.md"].map(|name| repository().join(name)))
        .filter(|path| path.extension().is_some_and(|extension| extension == "md"));
    pages.map(|path| (path.display().to_string(), std::fs::read_to_string(path).unwrap())).collect()
}

fn blocks<'a>(page: &'a str, language: &'a str) -> impl Iterator<Item = &'a str> {
    page.split("```")
        .skip(1)
        .step_by(2)
        .filter_map(move |block| block.strip_prefix(language)?.strip_prefix('\n'))
}

/// The example course, with the downloads that the guides speak of.
fn example_course() -> Course {
    let course = Course::new();
    course.run("init .").exits(0);
    std::os::unix::fs::symlink(repository().join("examples"), course.path("examples")).unwrap();
    let program = course.read("submissions/hare/example-forced-ladders/solve.py");
    course
        .write("submissions.zip", zip(&[("example_101_9001_solve.py", &program)]))
        .write("moodle.zip", zip(&[("Example One_31_assignsubmission_file/solve.py", &program)]));
    course.write(
        "worksheet.csv",
        "Identifier,Full name,Grade,Maximum Grade\nParticipant 31,Example One,,150.00\n",
    );
    course
}

/// Each `$ ` line of a page's `console` blocks, with the lines that are shown below it.
fn console_examples(page: &str) -> Vec<(&str, String)> {
    let mut examples: Vec<(&str, String)> = Vec::new();
    for line in blocks(page, "console").flat_map(str::lines) {
        match line.strip_prefix("$ ") {
            Some(command) => examples.push((command, String::new())),
            None => examples.last_mut().unwrap().1 += &format!("{line}\n"),
        }
    }
    examples
}

/// Each line that is shown must be in what the command prints, and `...` stands for any text.
/// `cat` of a file that is not there shows one that the reader is to write, so it is written.
#[test]
fn console_examples_print_what_they_show() {
    needs!("python3", "javac", "gcc");
    let mut commands = 0;
    for (_, page) in pages().iter().filter(|(_, page)| blocks(page, "console").next().is_some()) {
        let course = example_course();
        let mut folder = ".".to_owned();
        for (command, shown) in console_examples(page) {
            let file = command.strip_prefix("cat ").map(|name| format!("{folder}/{name}"));
            if let Some(file) = file.filter(|file| !course.path(file).exists()) {
                course.write(&file, shown);
                continue;
            }
            let mut ran = course.shell(&format!("cd {folder}\n{command}"));
            if let Some(entered) = command.strip_prefix("cd ") {
                folder = format!("{folder}/{entered}");
            }
            let is_shown_failing = ran.code == 1 && !shown.is_empty();
            assert!(ran.code == 0 || is_shown_failing, "{command}: {ran:?}");
            for part in shown.lines().flat_map(|line| line.split("...")) {
                ran = ran.says(&part.split_whitespace().collect::<Vec<_>>().join(" "));
            }
            commands += 1;
        }
    }
    assert!(commands > 20);
}

#[test]
fn config_examples_are_valid() {
    let course = Course::with_maze(TINY);
    for (_, page) in pages() {
        for config in blocks(&page, "toml") {
            course.write("config.toml", config).run("solve mazes/m.txt").exits(0);
        }
    }
}

/// The anchors that GitHub gives to a page's headings.
fn anchors(page: &str) -> Vec<String> {
    let prose = page.split("```").step_by(2).flat_map(str::lines);
    let mut anchors = Vec::new();
    for heading in prose.filter(|line| line.starts_with('#')) {
        let mut title = heading.trim_start_matches(['#', ' ']).to_lowercase();
        title.retain(|c| c.is_alphanumeric() || " -_".contains(c));
        anchors.push(title.replace(' ', "-"));
    }
    anchors
}

#[test]
fn links_lead_to_a_file_and_a_heading() {
    for (path, page) in pages() {
        let links = page.split("](").skip(1).map(|rest| rest.split(')').next().unwrap());
        for link in links.filter(|link| !link.contains("://")) {
            let (name, anchor) = link.split_once('#').unwrap_or((link, ""));
            let mut file = std::path::PathBuf::from(&path);
            if !name.is_empty() {
                file.set_file_name(name);
            }
            assert!(file.exists(), "{path}: {link}");
            if !anchor.is_empty() {
                let known = anchors(&std::fs::read_to_string(file).unwrap());
                assert!(known.contains(&anchor.to_owned()), "{path}: {link}");
            }
        }
    }
}

/// The part of the manual under the heading that names a command, and the opening, which holds for
/// all.
fn section_for(manual: &str, command: &str) -> String {
    let names_it = |section: &&str| {
        let mut named = section.lines().next().unwrap().split('`').skip(1).step_by(2);
        named.any(|usage| usage.split(' ').next() == Some(command))
    };
    let opening = manual.split("\n## ").next().unwrap();
    format!("{opening} {}", manual.split("\n## ").skip(1).find(names_it).unwrap())
}

#[test]
fn every_option_is_in_the_manual_under_its_own_command() {
    let course = Course::new();
    let manual = std::fs::read_to_string(repository().join("docs/commands.md")).unwrap();
    assert!(!section_for(&manual, "lint").contains("--shard"));
    for command in [
        "run", "check", "solve", "lint", "gen", "audit", "hunt", "export", "explain", "merge",
        "init", "review", "playoff",
    ] {
        let help = course.run(&format!("{command} -h")).exits(0).out;
        let section = section_for(&manual, command);
        let documented: Vec<&str> =
            section.split(|c: char| !c.is_alphanumeric() && c != '-').collect();
        for line in help
            .lines()
            .map(str::trim_start)
            .filter(|line| line.starts_with('-') && !line.starts_with("-h"))
        {
            let mut spellings = line
                .split([' ', ','])
                .filter(|word| !word.is_empty())
                .take_while(|word| word.starts_with('-'));
            assert!(spellings.any(|option| documented.contains(&option)), "{command} {line}");
        }
    }
}

/// `cargo install --git URL` searches all but hidden folders, and stops if it finds a second
/// package.
#[test]
fn the_repository_shows_cargo_one_package_with_a_binary() {
    let is_searched = |entry: &walkdir::DirEntry| {
        entry.depth() == 0
            || entry.file_name() != "target"
                && !entry.file_name().to_string_lossy().starts_with('.')
    };
    let entries =
        walkdir::WalkDir::new(repository()).into_iter().filter_entry(is_searched).flatten();
    let manifests: Vec<_> = entries
        .filter(|entry| entry.file_name() == "Cargo.toml")
        .filter(|entry| {
            ["src/main.rs", "src/bin", "examples"]
                .iter()
                .any(|binary| entry.path().with_file_name(binary).exists())
        })
        .map(|entry| entry.into_path())
        .collect();
    assert_eq!(manifests, [repository().join("Cargo.toml")]);
}
