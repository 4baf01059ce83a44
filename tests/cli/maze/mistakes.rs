//! Diagnosis, `gen --cover`, `audit` and `hunt`, against programs that share no code with the
//! catalogue.

use serde_json::json;

use crate::needs;
use crate::support::*;

const CLASSIC: [&str; 14] = [
    "ignores-waits",
    "ignores-dead-ends",
    "ignores-no-right",
    "ignores-no-down",
    "ignores-ladders",
    "forced-ladders",
    "split-diagonal",
    "ladder-costs-length",
    "one-digit-numbers",
    "first-path",
    "waits-not-counted",
    "ignores-edge-dead-ends",
    "ignores-edge-blocks",
    "ladder-replaces-step",
];
const FOUR_WAY: [&str; 4] =
    ["right-down-only", "fixed-corners", "ignores-no-left", "ignores-no-up"];
const PRISON_MISTAKES: [&str; 3] = ["stops-at-unused-door", "first-path", "two-way-doors"];

/// Each program is its faults, and the mistakes that must be named.
fn diagnose(game: &str, flags: &str, programs: &[(Vec<&str>, Vec<&str>)]) {
    for seed in 1..=3 {
        let course = Course::new();
        course.run(&format!("gen {game} --cover {flags} --seed {seed} -o mazes")).exits(0);
        course.run("audit").exits(0);
        programs.iter().enumerate().for_each(|(index, (faults, _))| {
            _ = course.write(
                &format!("submissions/{index}.py"),
                solver(game, faults, seed * 100 + index as u32),
            )
        });
        let results = course.judge("--time-limit 10s");
        for (index, (faults, mistakes)) in programs.iter().enumerate() {
            let standing = results.standing(&index.to_string());
            let is_right = faults.iter().all(|fault| {
                ["exponential", "counts-cells"].contains(fault)
                    || *fault == "right-down-only" && flags.is_empty()
            });
            assert_eq!(
                (&standing["mistakes"], standing["optimal"] == standing["mazes"]),
                (&json!(mistakes), is_right),
                "seed {seed}: {faults:?}"
            );
        }
    }
}

fn each<'a>(mistakes: &[&'a str]) -> Vec<(Vec<&'a str>, Vec<&'a str>)> {
    mistakes
        .iter()
        .map(|mistake| (vec![*mistake], vec![*mistake]))
        .chain([(vec![], vec![]), (vec![], vec![])])
        .collect()
}

#[test]
fn classic_cover_sets_name_every_mistake() {
    needs!("python3");
    let pair = vec!["ignores-dead-ends", "forced-ladders"];
    let more = [
        (vec!["exponential"], vec![]),
        (vec!["right-down-only"], vec![]),
        (vec!["miscounts"], vec![]),
        (vec!["counts-cells"], vec![]),
        (pair.clone(), pair),
        (vec!["ignores-waits", "right-down-only"], vec!["ignores-waits"]),
    ];
    diagnose("hare", "", &[each(&CLASSIC), more.to_vec()].concat());
}

#[test]
fn four_way_cover_sets_name_every_mistake() {
    needs!("python3");
    let pair = vec!["right-down-only", "fixed-corners"];
    diagnose(
        "hare",
        "--rules four-way",
        &[
            each(&[&CLASSIC[..], &FOUR_WAY].concat()),
            vec![(vec!["exponential"], vec![]), (pair.clone(), pair)],
        ]
        .concat(),
    );
}

#[test]
fn prison_cover_sets_name_every_mistake() {
    needs!("python3");
    diagnose("prison", "", &each(&PRISON_MISTAKES[..2]));
    diagnose("prison", "--one-way", &each(&PRISON_MISTAKES));
}

#[test]
fn cover_sets_are_small_clean_and_fresh() {
    let course = Course::new();
    for recipe in ["hare", "hare --rules four-way", "prison"] {
        let sets = [4, 5].map(|seed| {
            course
                .shell(&format!(
                    "rm -rf set; mazejudge gen {recipe} --cover --seed {seed} -o set; mazejudge \
                     audit set; mazejudge lint set"
                ))
                .exits(0)
                .says("0 errors, 0 warnings");
            assert!(course.list("set").len() <= 24);
            course.shell("cat set/*").out
        });
        assert_ne!(sets[0], sets[1]);
    }
}

#[test]
fn the_handouts_maze_is_weak_and_audit_closes_the_gap() {
    let course = Course::with_maze(TABLE_1);
    let audit = course.run("audit --format json").exits(1).json();
    assert!(
        has(&audit["uncaught"], "ignores-dead-ends")
            && has(&audit["uncaught"], "forced-ladders")
            && has(&audit["caught"], "ignores-ladders")
            && !has(&audit, "no-left")
    );
    course.run("run").exits(0).says("Weak maze set");
    course.shell(course.run("audit").out.lines().last().unwrap()).exits(0);
    course.run("audit").exits(0).says("Every known mistake is caught");
}

#[track_caller]
fn hunt(game: &str, faults: &[&str], flags: &str) -> (serde_json::Value, usize) {
    let course = Course::new();
    let found = course
        .write("a.py", solver(game, faults, 5))
        .run(&format!("hunt a.py {flags} --budget 120s -o mazes/m.txt --format json"))
        .exits(1)
        .json();
    let words = course.read("mazes/m.txt").split_whitespace().count();
    course.write("submissions/a.py", course.read("a.py")).judge("").expect(
        "a",
        found["verdict"].as_str().unwrap(),
        "",
    );
    (found, if game == "hare" { words } else { words / 5 })
}

#[test]
fn hunt_shrinks_each_mistake_to_nine_places() {
    needs!("python3");
    for (game, mistakes, flags) in [
        ("hare", &CLASSIC[..], ""),
        ("hare", &FOUR_WAY, "--rules four-way"),
        ("prison", &PRISON_MISTAKES, "--one-way"),
    ] {
        for mistake in mistakes {
            let (found, places) = hunt(game, &[mistake], flags);
            assert!(
                found["mistakes"] == json!([mistake])
                    && found["fails_on_everything"] == false
                    && places <= 9,
                "{mistake}: {found:#}"
            );
        }
    }
}

#[test]
fn hunt_finds_other_faults_and_leaves_right_programs_alone() {
    needs!("python3");
    let (crash, cells) = hunt("hare", &["crashes-off-grid"], "");
    assert!(
        crash["verdict"] == "crashed" && crash["mistakes"] == json!([]) && cells <= 4,
        "{crash:#}"
    );
    let course = Course::new();
    course
        .write("off.py", solver("hare", &["miscounts"], 0))
        .run("hunt off.py")
        .exits(1)
        .says("fails on everything")
        .says("saved as failing-maze.txt");
    course.write("broken.py", "def (").run("hunt broken.py").exits(1).says("build-failed");
    course
        .write("forced.py", solver("hare", &["forced-ladders"], 0))
        .run("hunt forced.py")
        .exits(1)
        .says("consistent with the mistake forced-ladders")
        .says("A shortest path:")
        .says("failing-maze-2.txt");
    assert_eq!(
        course
            .write("right.py", solver("hare", &[], 0))
            .run("hunt right.py --budget 4s --format json")
            .exits(0)
            .json()["found"],
        false
    );
}
