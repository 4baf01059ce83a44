//! `solve`, `gen`, `init` and the small commands.

use crate::needs;
use crate::support::*;

#[test]
fn what_solve_prints_passes_check() {
    let course = Course::new();
    course.run("init .").exits(0);
    course.write("mazes/narrow.txt", "S\tN\nN\tT");
    course
        .shell(
            "for maze in $(find mazes -type f); do mazejudge solve $maze --draw | mazejudge check \
             $maze - --require-optimal; done",
        )
        .exits(0);
    course
        .shell(
            "mazejudge solve mazes/hare/classic/traps.txt --strategy dfs | mazejudge check \
             mazes/hare/classic/traps.txt -",
        )
        .exits(0)
        .says("longer");
    insta::assert_snapshot!(course.run("solve mazes/hare/classic/table-1.txt --draw").out);
}

#[test]
fn solve_asks_as_the_handouts_do() {
    let course = Course::new();
    course.write("my maze.txt", "S\tW1\tT").write("prison.txt", PRISON);
    Ran::of(&mut course.command("solve"), b"my maze.txt\r\n")
        .exits(0)
        .says("Enter the name")
        .says("length 3: (0, 0) -> (0, 1) -> (0, 1) -> (0, 2)");
    Ran::of(&mut course.command("solve"), b"prison.txt\nout.txt\n").exits(0).says("output file");
    assert_eq!(course.read("out.txt"), "0\n3\n4\n6\n3\n");
    assert_eq!(
        Ran::of(&mut course.command("solve --format json"), b"my maze.txt\n").json()["path"],
        serde_json::json!([[0, 0], [0, 1], [0, 1], [0, 2]])
    );
    assert_eq!(
        course.run("solve prison.txt --format json").json()["path"],
        serde_json::json!([0, 3, 4, 6])
    );
    course.run("solve").exits(2).says("no file name");
}

#[test]
fn generated_mazes_have_only_the_warnings_that_were_asked_for() {
    let course = Course::new();
    let hare = ["classic", "four-way"].into_iter().flat_map(|rules| {
        ["1x4", "3x3", "8x13", "60x50", "40 --waits 0 --ladders 0.4 --blocks 0.5"]
            .map(|size| (format!("hare --rules {rules} --size {size}"), Some(rules)))
    });
    for (recipe, rules) in
        hare.chain(["3", "40", "2000"].map(|size| (format!("prison --size {size}"), None)))
    {
        for (seed, shape) in ["open", "corridors", "traps"].repeat(2).into_iter().enumerate() {
            let more = if seed == 5 { "--unsolvable" } else { "" };
            course
                .run(&format!("gen {recipe} --shape {shape} --seed {seed} {more} -o m.txt"))
                .exits(0);
            let linted = &course.run("lint m.txt --format json").exits(0).json()["files"][0];
            let kinds: Vec<&str> = linted["warnings"]
                .as_array()
                .unwrap()
                .iter()
                .map(|warning| warning["kind"].as_str().unwrap())
                .filter(|kind| {
                    *kind != "too-large-for-recursion"
                        || recipe.contains("x3")
                        || recipe.contains("x4")
                })
                .collect();
            assert_eq!(
                (kinds, linted["rules"].as_str()),
                (if seed == 5 { vec!["no-path"] } else { vec![] }, rules),
                "{recipe} {shape} {seed}"
            );
        }
    }
}

#[test]
fn a_seed_always_gives_the_same_maze() {
    let course = Course::new();
    let mazes = [
        "hare --size 5x7",
        "hare --size 7x9 --rules four-way --shape corridors",
        "prison --size 5",
    ]
    .map(|recipe| course.run(&format!("gen {recipe} --seed 7")).out);
    insta::assert_snapshot!(mazes.join("\n"));
    assert_ne!(course.run("gen hare --size 5x7 --seed 8").out, mazes[0]);
    assert_eq!(
        course.run("gen hare --size 2x3 --waits 0 --ladders 0 --blocks 0 --dead-ends 0").out,
        "S\tN\tN\nN\tN\tT\n"
    );
}

#[test]
fn init_overwrites_nothing() {
    let course = Course::new();
    course
        .write("c/config.toml", "seed = 5")
        .write("c/mazes/mine.txt", TINY)
        .run("init c")
        .exits(0)
        .says("Kept as they were: mazes/, config.toml");
    assert_eq!(
        (course.read("c/config.toml").as_str(), course.list("c/mazes")),
        ("seed = 5", vec!["mine.txt".to_owned()])
    );
    course.write("slurm/submit.sh", "mine").run("init slurm").exits(2).says("overwrites nothing");
    assert_eq!(course.list("slurm"), ["submit.sh"]);
}

#[test]
fn every_commented_key_of_the_example_config_is_real() {
    let course = Course::with_maze(TINY);
    let is_key = |line: &&str| line.starts_with('[') || line.split(' ').nth(1) == Some("=");
    let lines = include_str!("../../../config.toml")
        .lines()
        .map(|line| line.strip_prefix("# ").filter(is_key).unwrap_or(line));
    course
        .write("config.toml", lines.collect::<Vec<_>>().join("\n"))
        .run("solve mazes/m.txt")
        .exits(0);
    assert!(course.read("config.toml").contains("\n[languages.perl]\nextensions"));
}

#[test]
fn help_completions_and_the_man_page() {
    let course = Course::new();
    course.run("--help").exits(0).says("Examples:");
    course.run("chek").exits(2).says("check");
    assert_eq!(
        course.run("strategies").out.lines().filter(|line| !line.starts_with(' ')).count(),
        11
    );
    course.run("completions bash").exits(0).says("--require-optimal");
    course.run("man").exits(0).says(".TH mazejudge 1");
    course.run("man -o pages").exits(0);
    assert!(course.read("pages/mazejudge-run.1").contains("shard"));
}

#[test]
fn a_closed_pipe_ends_quietly() {
    let course = Course::with_maze(TABLE_1);
    for arguments in [
        "run",
        "run --format json",
        "export html",
        "completions zsh",
        "gen hare --size 300",
        "solve mazes/m.txt",
        "lint",
        "man",
        "--help",
    ] {
        let (reader, writer) = std::io::pipe().unwrap();
        drop(reader);
        let output = course.command(arguments).stdout(writer).output().unwrap();
        assert!(
            output.status.success() && !String::from_utf8_lossy(&output.stderr).contains("error"),
            "{arguments}: {output:?}"
        );
    }
}

#[test]
fn doctor_builds_a_sample_in_each_language() {
    needs!("gcc", "python3");
    let course = Course::new();
    course.write(
        "config.toml",
        "[languages.java]\nbuild = ['no-such-javac']\n[languages.cpp]\nsample = 'not \
         C++'\n[languages.rust]\nsample = ''",
    );
    course
        .run("doctor")
        .exits(0)
        .says("confinement ready Landlock")
        .says("c ready")
        .says("python ready")
        .says("java missing no-such-javac was not found")
        .says("cpp broken");
}

#[test]
fn a_flag_that_does_not_apply_is_an_error() {
    let course = Course::with_maze(PRISON);
    for (arguments, message) in [
        ("gen prison --waits 0.9", "--waits does not apply"),
        ("gen prison --rules classic", "--rules does not apply"),
        ("gen grid --doors 1", "--doors does not apply"),
        ("gen grid --cover -o set --one-way", "--one-way does not apply"),
        ("gen hare --like mazes/m.txt", "--like does not apply"),
        ("gen hare --shape rooms", "has no shape rooms"),
        ("gen grid --shape traps", "has no shape traps"),
        ("solve mazes/m.txt --rules classic", "--rules is about the hare"),
        ("solve mazes/m.txt --seed 4", "--strategy"),
        ("lint --rules four-way", "--rules is about the hare"),
        ("audit --rules four-way", "--rules is about the hare"),
    ] {
        course.run(arguments).exits(2).says(message);
    }
}

#[test]
fn gen_makes_one_way_doors_and_refuses_sizes_that_cannot_be() {
    let course = Course::new();
    course
        .shell("mazejudge gen prison --one-way -o p.txt; mazejudge lint p.txt")
        .says("is one-way");
    course.run("gen hare --size 1x1").exits(2).says("too small");
    course.run("gen hare --size 99999x99999").exits(2).says("limit");
}
