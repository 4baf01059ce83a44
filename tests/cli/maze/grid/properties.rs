//! Random rule sets, against an oracle made of the pathfinding crate and rules written again here.

use pathfinding::prelude::dijkstra;
use proptest::prelude::*;
use proptest::strategy::ValueTree;
use proptest::test_runner::TestRunner;

use crate::support::*;

pub(super) type At = (i64, i64);

/// Lengths are in billionths.
const ONE: u64 = 1_000_000_000;
const SQRT2: u64 = 1_414_213_562;
pub(super) const EIGHT: [At; 8] =
    [(0, 1), (1, 0), (0, -1), (-1, 0), (1, 1), (1, -1), (-1, 1), (-1, -1)];

#[derive(Clone, Debug, Default)]
pub(super) struct Model {
    pub(super) rows: Vec<Vec<char>>,
    pub(super) moves: Vec<At>,
    pub(super) has_sqrt2: bool,
    pub(super) cuts_corners: bool,
    pub(super) wraps: bool,
}

fn model() -> impl Strategy<Value = Model> {
    let listed = prop::collection::btree_set(
        (-2..3_i64, -2..3_i64).prop_filter("a move", |way| *way != (0, 0)),
        1..11,
    );
    let moves = prop_oneof![
        Just(EIGHT[..4].to_vec()),
        Just(EIGHT.to_vec()),
        listed.prop_map(Vec::from_iter)
    ];
    let cell = prop_oneof![8 => Just('.'), 4 => Just('#'), 1 => Just('~'), 1 => prop::char::range('1', '9')];
    let cells = (2..9_usize, 4..9_usize).prop_flat_map(move |(rows, columns)| {
        let order = Just(Vec::from_iter(0..rows * columns)).prop_shuffle();
        (prop::collection::vec(cell.clone(), rows * columns), Just(columns), order)
    });
    let marks = prop::sample::select(&["SE", "SE", "SEEE", "SEaa", "SEEaabb"][..]);
    (cells, marks, moves, any::<[bool; 2]>(), prop::bool::weighted(0.3)).prop_map(
        |((mut cells, columns, order), marks, moves, [has_sqrt2, cuts_corners], wraps)| {
            for (at, mark) in order.into_iter().zip(marks.chars()) {
                cells[at] = mark;
            }
            Model {
                rows: cells.chunks(columns).map(<[char]>::to_vec).collect(),
                moves,
                has_sqrt2,
                cuts_corners,
                wraps,
            }
        },
    )
}

impl Model {
    pub(super) fn text(&self) -> String {
        self.rows.iter().map(|row| String::from_iter(row) + "\n").collect()
    }

    fn keys(&self) -> String {
        let moves: Vec<[i64; 2]> = self.moves.iter().map(|(down, right)| [*down, *right]).collect();
        let (diagonal, Self { cuts_corners, wraps, .. }) =
            (if self.has_sqrt2 { "'sqrt2'" } else { "1" }, self);
        format!(
            "moves = {moves:?}\ndiagonal_cost = {diagonal}\ncut_corners = {cuts_corners}\nwrap = {wraps}\n"
        )
    }

    pub(super) fn find(&self, wanted: char) -> Vec<At> {
        let all = (0..self.rows.len() as i64)
            .flat_map(|row| (0..self.rows[0].len() as i64).map(move |column| (row, column)));
        all.filter(|at| self.cell(*at) == wanted).collect()
    }

    fn cell(&self, (row, column): At) -> char {
        self.rows
            .get(row as usize)
            .and_then(|cells| cells.get(column as usize))
            .copied()
            .unwrap_or('#')
    }

    fn beside(&self, (row, column): At, (down, right): At) -> At {
        let (to, size) =
            ((row + down, column + right), (self.rows.len() as i64, self.rows[0].len() as i64));
        if self.wraps { (to.0.rem_euclid(size.0), to.1.rem_euclid(size.1)) } else { to }
    }

    fn steps(&self, from: At) -> Vec<(At, u64)> {
        let mut steps = Vec::new();
        for &(down, right) in &self.moves {
            let (to, is_diagonal) = (self.beside(from, (down, right)), (down * right).abs() == 1);
            let brushes = [(down, 0), (0, right)]
                .iter()
                .any(|side| self.cell(self.beside(from, *side)) == '#');
            let cost = if self.cell(to) == '~' {
                40
            } else {
                self.cell(to).to_digit(10).unwrap_or(1).into()
            };
            if self.cell(to) != '#' && to != from && !(is_diagonal && brushes && !self.cuts_corners)
            {
                steps.push((to, cost * if is_diagonal && self.has_sqrt2 { SQRT2 } else { ONE }));
            }
        }
        if self.cell(from).is_lowercase() {
            steps.extend(
                self.find(self.cell(from))
                    .into_iter()
                    .filter(|twin| *twin != from)
                    .map(|twin| (twin, ONE)),
            );
        }
        steps
    }

    pub(super) fn between(&self, start: At, targets: &[At]) -> Option<(Vec<At>, f64)> {
        let (path, length) = dijkstra(&start, |from| self.steps(*from), |at| targets.contains(at))?;
        Some((path, length as f64 / ONE as f64))
    }

    fn shortest(&self) -> Option<(Vec<At>, f64)> {
        self.between(self.find('S')[0], &self.find('E'))
    }

    fn is_legal(&self, path: &[At]) -> bool {
        let is_a_step = |pair: &[At]| self.steps(pair[0]).iter().any(|(to, _)| *to == pair[1]);
        path.windows(2).all(is_a_step)
            && self.cell(path[0]) == 'S'
            && self.cell(path[path.len() - 1]) == 'E'
    }

    fn marked(&self, path: &[At]) -> String {
        let mut marked = self.clone();
        for (row, column) in &path[1..path.len() - 1] {
            marked.rows[*row as usize][*column as usize] = '*';
        }
        marked.text()
    }
}

pub(super) fn is_near(found: &serde_json::Value, expected: Option<f64>) -> bool {
    expected.map_or(found.is_null(), |expected| {
        found.as_f64().is_some_and(|found| (found - expected).abs() < 1e-6)
    })
}

/// Each maze has rules of its own.
fn course_of_models() -> (Course, Vec<Model>) {
    let (course, mut runner) = (Course::new(), TestRunner::deterministic());
    let models: Vec<Model> =
        (0..600).map(|_| model().new_tree(&mut runner).unwrap().current()).collect();
    let mut config = "step_budget = 100000\n[grid]\nwalls = '#'\nopen = '.'\nteleports = 'ab'\ndigit_costs = true\ncosts = { '~' = 40 }\nheader = []\n".to_owned();
    for (index, model) in models.iter().enumerate() {
        course.write(&format!("mazes/{index:03}.txt"), model.text());
        config += &format!("[[group]]\nmazes = '{index:03}.txt'\n{}", model.keys());
    }
    course.write("config.toml", config);
    (course, models)
}

#[test]
fn strategies_agree_with_the_pathfinding_crate() {
    let (course, models) = course_of_models();
    let results = Results(course.run("run --format json").exits(0).json());
    for (index, model) in models.iter().enumerate() {
        let (found, expected) =
            (&results.0["mazes"][index]["optimum"], model.shortest().map(|(_, length)| length));
        assert!(
            is_near(found, expected),
            "{found}, not {expected:?}:\n{}{}",
            model.text(),
            model.keys()
        );
    }
    assert!((30..300).contains(&models.iter().filter(|model| model.shortest().is_none()).count()));
    for strategy in results.names() {
        let allowed: &[&str] = match strategy {
            "dijkstra" | "a-star" | "bidirectional" | "recursive" => &["optimal"],
            "random-walk" => &["optimal", "longer", "gave-up"],
            _ => &["optimal", "longer"],
        };
        let wrong =
            results.verdicts(strategy).iter().position(|verdict| !allowed.contains(verdict));
        assert_eq!(
            wrong.map(|index| models[index].text() + &models[index].keys()),
            None,
            "{strategy}"
        );
    }
}

#[test]
fn the_referee_accepts_shortest_paths_and_no_illegal_one() {
    let (course, models) = course_of_models();
    let mut expected = std::collections::HashMap::new();
    for (index, model) in models.iter().enumerate() {
        let Some((path, length)) = model.shortest().filter(|(path, _)| path.len() > 2) else {
            continue;
        };
        let mut answer = |entrant: &'static str, text: String, verdict: &'static str| {
            course.write(&format!("submissions/{entrant}/{index:03}.out"), &text);
            expected.insert((entrant, format!("{index:03}.txt")), (verdict, text, model));
        };
        answer("cells", format!("{path:?}\nLength: {length:.3}"), "optimal");
        answer("marks", model.marked(&path), "optimal");
        answer("misstates", format!("{path:?}\nLength: {:.3}", length + 0.5), "wrong-length");
        let (mut skips, mut strays) = (path.clone(), path.clone());
        skips.remove(path.len() / 2);
        strays[path.len() / 2].0 += 1;
        for (entrant, damaged) in [("skips", skips), ("strays", strays)] {
            if !model.is_legal(&damaged) && damaged.len() > 2 {
                answer(entrant, format!("{damaged:?}"), "illegal");
            }
        }
    }
    assert!(expected.len() > 1000);
    let (results, mut wrong) = (course.judge("--strict").0, Vec::new());
    for result in results["results"].as_array().unwrap() {
        let key =
            (result["entrant"].as_str().unwrap(), result["maze"].as_str().unwrap().to_owned());
        if let Some((verdict, text, model)) =
            expected.get(&key).filter(|(verdict, ..)| result["verdict"] != *verdict)
        {
            wrong.push(format!(
                "{}{}{text}\n{verdict}: {} {}\n",
                model.text(),
                model.keys(),
                result["verdict"],
                result["message"]
            ));
        }
    }
    assert!(
        wrong.is_empty(),
        "{} of them:\n{}",
        wrong.len(),
        wrong[..wrong.len().min(6)].join("\n")
    );
}
