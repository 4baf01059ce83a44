//! Tours, keys and graphs, against plain searches that share nothing with the rules.

use std::collections::{HashSet, VecDeque};

use crate::maze::answer::tests::referee;
use crate::maze::strategy::{attempt, built_ins};
use crate::maze::{Effort, Referee, Verdict};
use crate::random::Random;

const ALL: &str = "[grid]\ntargets = 'all'\nkeys = { a = 'A', b = 'B' }\nwalls = '#'\ntarget = 'E'";

/// Each of the marks is put on a random cell.
fn field(side: usize, marks: &str, walls: f64, random: &mut Random) -> String {
    let mut cells: Vec<char> =
        (0..side * side).map(|_| if random.chance(walls) { '#' } else { '.' }).collect();
    let mut places: Vec<usize> = (0..cells.len()).collect();
    random.shuffle(&mut places);
    for (mark, place) in marks.chars().zip(places) {
        cells[place] = mark;
    }
    cells.chunks(side).map(|row| String::from_iter(row) + "\n").collect()
}

/// Breadth first, over each cell with each set of the targets and keys that were entered.
fn plain_search(text: &str) -> Option<f64> {
    let cells = text.as_bytes();
    let width = text.find('\n')? as isize + 1;
    let things: Vec<usize> = (0..cells.len()).filter(|at| b"Eab".contains(&cells[*at])).collect();
    let bits = |glyph| {
        (0..things.len())
            .filter(|bit| cells[things[*bit]] == glyph)
            .map(|bit| 1 << bit)
            .sum::<u32>()
    };
    let mut open = VecDeque::from([(text.find('S')?, 0, 0.0)]);
    let mut seen = HashSet::new();
    while let Some((here, held, length)) = open.pop_front() {
        if held & bits(b'E') == bits(b'E') {
            return Some(length);
        }
        for next in [1, -1, width, -width].map(|stride| here.wrapping_add_signed(stride)) {
            let is_open = match cells.get(next) {
                None | Some(b'#' | b'\n') => false,
                Some(door @ (b'A' | b'B')) => held & bits(door.to_ascii_lowercase()) != 0,
                Some(_) => true,
            };
            let held = held | things.iter().position(|at| *at == next).map_or(0, |bit| 1 << bit);
            if is_open && seen.insert((next, held)) {
                open.push_back((next, held, length + 1.0));
            }
        }
    }
    None
}

fn by_strategy(referee: &Referee, name: &str) -> (Verdict, Option<f64>) {
    let strategy = built_ins().into_iter().find(|strategy| strategy.name() == name).unwrap();
    let mut effort = Effort::new(referee.maze(), None, Random::new(1, name));
    let judged = referee.judge_search(attempt(&*strategy, referee.maze(), &mut effort), 0);
    (judged.verdict, judged.length())
}

#[test]
fn tours_and_keys_have_the_optimum_of_a_plain_search() {
    let mut random = Random::new(1, "tours");
    for marks in ["SEE", "SEEEEE", "SEaA", "SEabAABB", "SEEEabAB"].repeat(30) {
        let text = field(5, marks, 0.2, &mut random);
        let referee = referee(&text, ALL);
        assert_eq!(referee.optimum(), plain_search(&text), "\n{text}");
        super::strategies_are_right(&referee);
    }
}

#[test]
fn tours_with_too_many_states_to_search_have_it_too() {
    let mut random = Random::new(2, "tours");
    for _ in 0..4 {
        let text = field(9, "SEEEEEEEEEEEE", 0.15, &mut random);
        let referee = referee(&text, ALL);
        assert!(referee.maze().rules().outline().hides_state);
        assert_eq!(referee.optimum(), plain_search(&text), "\n{text}");
        assert!(by_strategy(&referee, "bfs").0.is_solved());
    }
}

#[test]
fn the_local_search_comes_within_three_percent() {
    let mut random = Random::new(3, "tours");
    for _ in 0..8 {
        let text = field(20, &format!("S{}", "E".repeat(15)), 0.15, &mut random);
        let referee = referee(&text, ALL);
        let best = referee.optimum().unwrap_or(0.0);
        let [local, nearest] = ["local-search", "nearest-target"]
            .map(|name| by_strategy(&referee, name).1.unwrap_or(0.0));
        assert!(best <= local && local <= nearest.min(1.03 * best), "{best} {local}\n{text}");
    }
}

#[test]
fn nothing_is_optimal_without_proof() {
    let text = field(30, &format!("S{}", "E".repeat(60)), 0.0, &mut Random::new(4, "tours"));
    let referee = referee(&text, ALL);
    let bound = referee.proven.lower_bound.unwrap();
    assert_eq!(referee.optimum(), None);
    assert!(10 * bound > 9 * referee.proven.ticks.unwrap());
    assert_eq!(referee.model_answer().verdict, Verdict::Legal);
    for name in ["nearest-target", "dijkstra", "a-star"] {
        assert_eq!(by_strategy(&referee, name).0, Verdict::Legal, "{name}");
    }
    assert_eq!(referee.judge("no path").verdict, Verdict::GaveUp);
}

#[test]
fn a_contest_is_one_even_where_the_bound_is_met() {
    let referee = referee(&format!("#S{}#\n", "E".repeat(21)), ALL);
    assert_eq!(referee.proven.lower_bound, Some(21));
    assert_eq!(referee.judge(format!("RL{}", "R".repeat(21))).verdict, Verdict::Legal);
}

#[test]
fn graphs_have_the_optimum_of_a_plain_relaxation() {
    let mut random = Random::new(5, "graphs");
    for round in 0..200 {
        let is_directed = round % 2 == 0;
        let edge = |_| [random.below(7), random.below(7), random.below(5)];
        let edges: Vec<[usize; 3]> = (0..8).map(edge).chain([[0, 1, 9], [6, 5, 9]]).collect();
        let mut lengths = [0, 99, 99, 99, 99, 99, 99];
        for &[from, to, weight] in edges.iter().cycle().take(70) {
            lengths[to] = lengths[to].min(lengths[from] + weight);
            if !is_directed {
                lengths[from] = lengths[from].min(lengths[to] + weight);
            }
        }
        let line =
            |[from, to, weight]: &[usize; 3]| format!("{from} {to} {}\n", *weight as f64 / 4.0);
        let text: String = edges.iter().map(line).collect();
        let referee = referee(&text, &format!("game = 'graph'\ngraph.directed = {is_directed}"));
        assert_eq!(
            referee.optimum(),
            (lengths[6] < 99).then(|| lengths[6] as f64 / 4.0),
            "\n{text}"
        );
        super::strategies_are_right(&referee);
    }
}
