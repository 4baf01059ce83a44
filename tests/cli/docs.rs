//! The manual's examples run, and it matches the code.

use crate::needs;
use crate::support::*;

fn pages() -> Vec<(String, String)> {
    let docs = std::fs::read_dir(repository().join("docs")).unwrap().map(|entry| entry.unwrap().path());
    let pages = docs
        .chain([repository().join("README.md")])
        .filter(|path| path.extension().is_some_and(|extension| extension == "md"));
    pages.map(|path| (path.display().to_string(), std::fs::read_to_string(path).unwrap())).collect()
}

fn blocks<'a>(page: &'a str, language: &'a str) -> impl Iterator<Item = &'a str> {
    page.split("```").skip(1).step_by(2).filter_map(move |block| block.strip_prefix(language)?.strip_prefix('\n'))
}

/// The example course, with the downloads that the guides speak of.
fn example_course() -> Course {
    let course = Course::new();
    course.run("init .").exits(0);
    let program = course.read("submissions/hare/example-forced-ladders/solve.py");
    course
        .write("submissions.zip", zip(&[("example_101_9001_solve.py", &program)]))
        .write("moodle.zip", zip(&[("Example One_31_assignsubmission_file/solve.py", &program)]));
    course.write("worksheet.csv", "Identifier,Full name,Grade,Maximum Grade\nParticipant 31,Example One,,150.00\n");
    course
}

/// In a `console` block each `$ ` line is run, and each other line must be in what it prints.
#[test]
fn console_examples_print_what_they_show() {
    needs!("python3", "javac", "gcc");
    let mut commands = 0;
    for (_, page) in pages().iter().filter(|(_, page)| blocks(page, "console").next().is_some()) {
        let course = example_course();
        for example in blocks(page, "console")
            .flat_map(|block| format!("\n{block}").split("\n$ ").skip(1).map(str::to_owned).collect::<Vec<_>>())
        {
            let (command, shown) = example.split_once('\n').unwrap_or((&example, ""));
            let ran = course.shell(command);
            assert!(ran.code == 0 || ran.code == 1 && !shown.is_empty(), "{command}: {ran:?}");
            shown
                .lines()
                .flat_map(|line| line.split("..."))
                .fold(ran, |ran, part| ran.says(&part.split_whitespace().collect::<Vec<_>>().join(" ")));
            commands += 1;
        }
    }
    assert!(commands > 20);
}

#[test]
fn config_examples_are_valid_and_links_lead_somewhere() {
    let course = Course::with_maze(TINY);
    for (path, page) in pages() {
        blocks(&page, "toml")
            .for_each(|config| _ = course.write("config.toml", config).run("solve mazes/m.txt").exits(0));
        for link in page
            .split("](")
            .skip(1)
            .map(|rest| rest.split([')', '#']).next().unwrap())
            .filter(|link| !link.is_empty() && !link.contains("://"))
        {
            assert!(std::path::Path::new(&path).with_file_name(link).exists(), "{path}: {link}");
        }
    }
}

#[test]
fn every_option_is_in_the_manual() {
    let (course, manual) = (Course::new(), std::fs::read_to_string(repository().join("docs/commands.md")).unwrap());
    for command in ["run", "check", "solve", "lint", "gen", "audit", "hunt", "export", "explain", "merge", "init"] {
        let help = course.run(&format!("{command} -h")).exits(0).out;
        let options = help.split_whitespace().filter(|word| {
            word.starts_with("--") && word.len() > 2 && !["--help", "--output"].iter().any(|own| word.starts_with(own))
        });
        options
            .map(|option| option.trim_end_matches([',', ';', '\'', ')']))
            .for_each(|option| assert!(manual.contains(option), "{command} {option}"));
    }
}

/// `docs/design.md` lists the modules in order, and each may use only those above it.
#[test]
fn data_flows_one_way() {
    let design = std::fs::read_to_string(repository().join("docs/design.md")).unwrap();
    let order: Vec<&str> =
        design.lines().filter_map(|line| line.strip_prefix("| `src/")?.split(['/', '.']).next()).collect();
    let sources = walkdir::WalkDir::new(repository().join("src"))
        .into_iter()
        .flatten()
        .filter(|entry| entry.path().extension().is_some_and(|extension| extension == "rs"));
    for path in
        sources.map(walkdir::DirEntry::into_path).filter(|path| !path.ends_with("lib.rs") && !path.ends_with("main.rs"))
    {
        let name =
            path.strip_prefix(repository().join("src")).unwrap().to_str().unwrap().split(['/', '.']).next().unwrap();
        let level = order
            .iter()
            .position(|module| *module == name)
            .unwrap_or_else(|| panic!("{name} is not in docs/design.md"));
        let source = std::fs::read_to_string(&path).unwrap();
        for used in source
            .split("crate::")
            .skip(1)
            .map(|rest| rest.split(|c: char| !c.is_alphanumeric() && c != '_').next().unwrap())
        {
            assert!(order[..=level].contains(&used), "{} uses {used}", path.display());
        }
        assert!(
            name == "sandbox" || !source.contains("unsafe {") && !source.contains("std::os::"),
            "{} has platform code",
            path.display()
        );
    }
}

/// `cargo install --git URL` searches all but hidden folders, and stops if it finds a second package.
#[test]
fn the_repository_shows_cargo_one_package() {
    let is_searched = |entry: &walkdir::DirEntry| {
        entry.depth() == 0 || entry.file_name() != "target" && !entry.file_name().to_string_lossy().starts_with('.')
    };
    let entries = walkdir::WalkDir::new(repository()).into_iter().filter_entry(is_searched).flatten();
    let manifests: Vec<_> =
        entries.filter(|entry| entry.file_name() == "Cargo.toml").map(|entry| entry.into_path()).collect();
    assert_eq!(manifests, [repository().join("Cargo.toml")]);
}
