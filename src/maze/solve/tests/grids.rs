//! Random rule sets, against an oracle made of the pathfinding crate and rules written again here.

use pathfinding::prelude::dijkstra;
use proptest::prelude::*;
use proptest::strategy::ValueTree;
use proptest::test_runner::TestRunner;

use super::strategies_are_right;
use crate::maze::answer::tests::{options, referee};
use crate::maze::formats::moving_ai;
use crate::maze::{Game, Referee, Series, Shape, SharedMap};
use crate::random::Random;

type At = (i64, i64);

/// Lengths are in billionths.
const ONE: u64 = 1_000_000_000;
const SQRT2: u64 = 1_414_213_562;
const EIGHT: [At; 8] = [(0, 1), (1, 0), (0, -1), (-1, 0), (1, 1), (1, -1), (-1, 1), (-1, -1)];

#[derive(Clone, Debug, Default)]
struct Model {
    rows: Vec<Vec<char>>,
    moves: Vec<At>,
    has_sqrt2: bool,
    cuts_corners: bool,
    wraps: bool,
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
    let digit = prop::char::range('1', '9');
    let cell = prop_oneof![8 => Just('.'), 4 => Just('#'), 1 => Just('~'), 1 => digit];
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
    fn text(&self) -> String {
        self.rows.iter().map(|row| String::from_iter(row) + "\n").collect()
    }

    fn keys(&self) -> String {
        let moves: Vec<[i64; 2]> = self.moves.iter().map(|(down, right)| [*down, *right]).collect();
        let diagonal = if self.has_sqrt2 { "'sqrt2'" } else { "1" };
        let Self { cuts_corners, wraps, .. } = self;
        format!(
            "moves = {moves:?}\ndiagonal_cost = {diagonal}\ncut_corners = {cuts_corners}\nwrap = \
             {wraps}\n"
        )
    }

    fn find(&self, wanted: char) -> Vec<At> {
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
        let to = (row + down, column + right);
        let size = (self.rows.len() as i64, self.rows[0].len() as i64);
        if self.wraps { (to.0.rem_euclid(size.0), to.1.rem_euclid(size.1)) } else { to }
    }

    fn steps(&self, from: At) -> Vec<(At, u64)> {
        let mut steps = Vec::new();
        for &(down, right) in &self.moves {
            let to = self.beside(from, (down, right));
            let is_diagonal = (down * right).abs() == 1;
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

    fn between(&self, start: At, targets: &[At]) -> Option<(Vec<At>, f64)> {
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

fn is_near(found: Option<f64>, expected: Option<f64>) -> bool {
    found.is_some() == expected.is_some()
        && (found.unwrap_or(0.0) - expected.unwrap_or(0.0)).abs() < 1e-6
}

/// Each maze has rules of its own.
fn models() -> impl Iterator<Item = (Model, Referee)> {
    let mut runner = TestRunner::deterministic();
    let legend = "walls = '#'\nopen = '.'\nteleports = 'ab'\nheader = []\n";
    let costs = "digit_costs = true\ncosts = { '~' = 40 }\n";
    (0..600).map(move |_| {
        let model = model().new_tree(&mut runner).unwrap().current();
        let referee = referee(
            &model.text(),
            &format!("[grid]\ntargets = 'any'\n{legend}{costs}{}", model.keys()),
        );
        (model, referee)
    })
}

#[test]
fn strategies_agree_with_the_pathfinding_crate() {
    let mut without_a_path = 0;
    for (model, referee) in models() {
        let expected = model.shortest().map(|(_, length)| length);
        assert!(is_near(referee.optimum(), expected), "{}{}", model.text(), model.keys());
        strategies_are_right(&referee);
        without_a_path += usize::from(expected.is_none());
    }
    assert!((30..300).contains(&without_a_path));
}

#[test]
fn the_referee_accepts_shortest_paths_and_no_illegal_one() {
    let mut judged = 0;
    for (model, referee) in models() {
        let Some((path, length)) = model.shortest().filter(|(path, _)| path.len() > 2) else {
            continue;
        };
        let mut cases = vec![
            (format!("{path:?}\nLength: {length:.3}"), "optimal"),
            (model.marked(&path), "optimal"),
            (format!("{path:?}\nLength: {:.3}", length + 0.5), "wrong-length"),
        ];
        let mut skips = path.clone();
        skips.remove(path.len() / 2);
        let mut strays = path.clone();
        strays[path.len() / 2].0 += 1;
        for damaged in [skips, strays] {
            if !model.is_legal(&damaged) && damaged.len() > 2 {
                cases.push((format!("{damaged:?}"), "illegal"));
            }
        }
        for (answer, verdict) in cases {
            assert_eq!(
                referee.judge(&answer).verdict.name(),
                verdict,
                "{}{}{answer}",
                model.text(),
                model.keys()
            );
            judged += 1;
        }
    }
    assert!(judged > 1000);
}

/// So many scenarios are searched with landmarks. Some have no path.
#[test]
fn every_scenario_agrees_with_the_pathfinding_crate() {
    let series = Series::of(Game::Grid);
    let field =
        series.maker().make(&series.recipe((40, 60), Shape::Open), &mut Random::new(7, "gen"));
    let text = field.unwrap().layout().to_text().replace(['S', 'E'], ".");
    let rows = text.lines().map(|row| row.chars().collect()).collect();
    let model = Model { rows, moves: EIGHT.to_vec(), has_sqrt2: true, ..Model::default() };
    let open = model.find('.');
    let ends: Vec<[At; 2]> = (0..200)
        .map(|index| [index * 37, index * 101 + 5].map(|pick| open[pick % open.len()]))
        .collect();
    let line = |[start, target]: &[At; 2]| {
        format!("0 a.map 60 40 {} {} {} {} 0\n", start.1, start.0, target.1, target.0)
    };
    let map = format!("type octile\nheight 40\nwidth 60\nmap\n{}", text.replace('#', "@"));
    let lines: String = ends.iter().map(line).collect();
    let scenarios = moving_ai::scenarios(&lines, |_, count| SharedMap::read(&map, count)).unwrap();
    let mut without_a_path = 0;
    for (scenario, [start, target]) in scenarios.into_iter().zip(ends) {
        let referee = Referee::new(scenario.unwrap().maze(&options(""))).unwrap();
        let expected = model.between(start, &[target]).map(|(_, length)| length);
        assert!(is_near(referee.optimum(), expected), "{start:?} {target:?}");
        without_a_path += usize::from(expected.is_none());
    }
    assert!(without_a_path > 0);
}
