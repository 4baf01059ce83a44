//! Diagnosis, cover sets and hunts under several sets of rules.

use serde_json::json;

use super::solver;
use crate::needs;
use crate::support::*;

struct Assignment {
    /// The instructor's own maze, which generated ones are to be like.
    maze: &'static str,
    keys: &'static str,
    /// The same rules, as the solver knows them.
    rules: &'static [&'static str],
    mistakes: &'static [&'static str],
}

const ASSIGNMENTS: [Assignment; 4] = [
    Assignment {
        maze: "S..#.\n.#...\n...#E\n",
        keys: "",
        rules: &[],
        mistakes: &[
            "walks-through-walls",
            "moves-diagonally",
            "negative-index",
            "right-down-only",
            "swaps-rows-and-columns",
            "first-path",
        ],
    },
    Assignment {
        maze: "######\n#S.~.#\n#.#.E#\n######\n",
        keys: "moves = 8\ndiagonal_cost = 'sqrt2'\ncosts = { '~' = 5 }",
        rules: &["eight", "sqrt2"],
        mistakes: &["ignores-diagonals", "cuts-corners", "diagonal-costs-one", "ignores-costs"],
    },
    Assignment {
        maze: "S..#E\n.#...\nE..#.\n",
        keys: "moves = 8\ncut_corners = true\ntargets = 'any'",
        rules: &["eight", "cuts"],
        mistakes: &["avoids-corners", "one-target-only"],
    },
    Assignment {
        maze: "S.a#.\n.#..a\n...#E\n",
        keys: "wrap = true\nteleports = 'a'",
        rules: &["wrap"],
        mistakes: &["ignores-wrap", "ignores-teleports"],
    },
];

impl Assignment {
    fn course(&self) -> Course {
        let course = Course::with_maze(self.maze);
        course.write("config.toml", format!("[grid]\n{}", self.keys));
        course
    }
}

#[test]
fn cover_sets_name_every_mistake_in_every_form_of_answer() {
    needs!("python3");
    for (seed, assignment) in ASSIGNMENTS.iter().enumerate() {
        let course = assignment.course();
        course.run("audit").exits(1);
        course.run(&format!("gen grid --cover --seed {seed} -o mazes/cover")).exits(0);
        course.shell("mazejudge audit; mazejudge lint mazes").exits(0).says("0 errors, 0 warnings");
        // Directions and marks have no way to show which edge or teleport was taken.
        let forms = &["cells", "directions", "marks"]
            [..if assignment.rules.contains(&"wrap") { 1 } else { 3 }];
        let mut expected = Vec::new();
        for faults in assignment.mistakes.chunks(1).chain([&[][..]]) {
            // Nor do marks show that a path went on past one target to another.
            for form in forms.iter().take(if faults == ["one-target-only"] { 2 } else { 3 }) {
                let name = format!("{}-{form}", faults.first().unwrap_or(&"right"));
                course.write(
                    &format!("submissions/{name}.py"),
                    solver(faults, expected.len(), assignment.rules, form),
                );
                expected.push((name, faults));
            }
        }
        let results = course.judge("--time-limit 10s");
        let is_wrong = |(name, faults): &&(String, &[&str])| {
            let standing = results.standing(name);
            standing["mistakes"] != json!(faults)
                || (standing["optimal"] == standing["mazes"]) != faults.is_empty()
        };
        let wrong: Vec<_> = expected
            .iter()
            .filter(is_wrong)
            .map(|(name, _)| results.standing(name).to_string())
            .collect();
        assert!(wrong.is_empty(), "{wrong:#?}");
    }
}

#[test]
fn hunt_shrinks_a_failure_in_the_courses_legend() {
    needs!("python3");
    for (assignment, mistake, most_cells) in [
        (0, "negative-index", 9),
        (1, "cuts-corners", 16),
        (1, "ignores-costs", 25),
        (3, "ignores-teleports", 9),
    ] {
        let course = ASSIGNMENTS[assignment].course();
        let rules = ASSIGNMENTS[assignment].rules;
        course.write("submissions/a.py", solver(&[mistake], 1, rules, "cells"));
        let found = course
            .run("hunt submissions/a.py --budget 120s -o found.txt --format json")
            .exits(1)
            .json();
        let cells = course.read("found.txt").replace('\n', "").len();
        assert!(found["mistakes"] == json!([mistake]) && cells <= most_cells, "{found:#}");
        course.judge("found.txt").expect("a", found["verdict"].as_str().unwrap(), "");
    }
    let course = ASSIGNMENTS[0].course();
    course
        .write("right.py", solver(&[], 1, &[], "marks"))
        .run("hunt right.py --budget 4s")
        .exits(0);
}
