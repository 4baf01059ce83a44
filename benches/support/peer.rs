//! The solver that one would write with the csv and pathfinding crates. It checks nothing.

use std::collections::HashMap;
use std::fmt::Write;

use pathfinding::prelude::{astar, bfs, dijkstra, dijkstra_all, kruskal_indices};

#[derive(Clone, Copy, Default)]
struct Cell {
    blocked: [bool; 4],
    jump: [i32; 2],
    wait: u32,
}

const WAYS: [(u8, [i32; 2]); 4] =
    [(b'R', [0, 1]), (b'D', [1, 0]), (b'L', [0, -1]), (b'U', [-1, 0])];

fn number<T: std::str::FromStr>(digits: &[u8]) -> T {
    std::str::from_utf8(digits).ok().and_then(|digits| digits.parse().ok()).expect("a number")
}

fn cell(text: &[u8]) -> Cell {
    let mut cell = Cell::default();
    let way = |letter: u8| WAYS.iter().position(|way| way.0 == letter).expect("a direction");
    for part in text.split(|byte| *byte == b',') {
        match part {
            b"S" | b"T" | b"N" => {}
            b"DE" => cell.blocked = [true; 4],
            [b'X', letter] => cell.blocked[way(*letter)] = true,
            [b'W', digits @ ..] => cell.wait = number(digits),
            _ => (0..2).for_each(|axis| {
                cell.jump[axis] += WAYS[way(part[0])].1[axis] * number::<i32>(&part[1..])
            }),
        }
    }
    cell
}

fn read(path: &str, mut take: impl FnMut(&[u8])) -> i32 {
    let mut reader = csv::ReaderBuilder::new()
        .delimiter(b'\t')
        .has_headers(false)
        .from_path(path)
        .expect("a maze");
    let mut record = csv::ByteRecord::new();
    let mut rows = 0;
    while reader.read_byte_record(&mut record).expect("a row") {
        record.iter().for_each(&mut take);
        rows += 1;
    }
    rows
}

/// From corner to corner, with the first `ways` directions.
pub(crate) fn hare(path: &str, ways: usize) -> String {
    let mut cells = Vec::new();
    let rows = read(path, |text| cells.push(cell(text)));
    let columns = cells.len() as i32 / rows;
    let cells = &cells;
    let moves = |&from: &i32| {
        let cell = cells[from as usize];
        let steps = (0..ways)
            .filter(move |way| !cell.blocked[*way])
            .map(|way| WAYS[way].1)
            .chain(Some(cell.jump).filter(|jump| *jump != [0, 0]));
        let inside = steps
            .map(move |[down, right]| (from / columns + down, from % columns + right))
            .filter(move |(row, column)| (0..rows).contains(row) && (0..columns).contains(column));
        inside
            .map(move |(row, column)| row * columns + column)
            .map(|to| (to, 1 + cells[to as usize].wait))
    };
    let (path, length) = dijkstra(&0, moves, |at| *at == rows * columns - 1).expect("a path");
    let written =
        path.iter().flat_map(|at| std::iter::repeat_n(at, 1 + cells[*at as usize].wait as usize));
    written.fold(format!("Length: {length}\n"), |mut text, at| {
        let _ = write!(text, "({}, {}) ", at / columns, at % columns);
        text
    })
}

pub(crate) fn prison(path: &str) -> String {
    let mut numbers: Vec<i32> = Vec::new();
    read(path, |text| numbers.push(number(text)));
    let doors = |&block: &i32| {
        numbers[2 + 5 * block as usize..][..4].iter().copied().filter(|door| *door >= 0)
    };
    let path = bfs(&0, doors, |block| *block == numbers[0] - 1).expect("a path");
    path.iter().map(|block| format!("{block}\n")).collect::<String>()
        + &(path.len() - 1).to_string()
}

/// From node 0 to the highest, with every edge leading both ways.
pub(crate) fn graph(path: &str) -> String {
    let text = std::fs::read_to_string(path).expect("a graph");
    let numbers: Vec<u32> =
        text.split_ascii_whitespace().map(|word| word.parse().expect("a number")).collect();
    let last = numbers.chunks(3).map(|edge| edge[0].max(edge[1])).max().expect("an edge");
    let mut links = vec![Vec::new(); last as usize + 1];
    for edge in numbers.chunks(3) {
        links[edge[0] as usize].push((edge[1], edge[2]));
        links[edge[1] as usize].push((edge[0], edge[2]));
    }
    let moves = |node: &u32| links[*node as usize].iter().copied();
    let (path, _) = dijkstra(&0, moves, |node| *node == last).expect("a path");
    path.iter().map(|node| format!("{node} ")).collect()
}

/// A* over a cell and the set of targets that are left, in a maze with a wall around it. The
/// estimate is the way to the nearest of them plus their spanning tree, which is kept for each set.
pub(crate) fn tour(path: &str) -> String {
    let text = std::fs::read_to_string(path).expect("a maze");
    let width = text.find('\n').expect("a row") + 1;
    let targets: Vec<usize> = text.match_indices('E').map(|(at, _)| at).collect();
    let moves = |at: usize| {
        [at + 1, at - 1, at + width, at - width]
            .into_iter()
            .filter(|to| text.as_bytes()[*to] != b'#')
    };
    let mut lengths = vec![vec![0; text.len()]; targets.len()];
    let mut bits = vec![0_u32; text.len()];
    for (index, target) in targets.iter().enumerate() {
        bits[*target] = 1 << index;
        for (at, (_, length)) in dijkstra_all(target, |at| moves(*at).map(|to| (to, 1_u32))) {
            lengths[index][at] = length;
        }
    }
    let mut trees = HashMap::new();
    let estimate = |&(at, left): &(usize, u32)| {
        let open = || (0..targets.len()).filter(move |index| left >> index & 1 == 1);
        let tree = *trees.entry(left).or_insert_with(|| {
            let pairs = open().flat_map(|a| open().filter(move |b| a < *b).map(move |b| (a, b)));
            let edges: Vec<_> = pairs.map(|(a, b)| (a, b, lengths[a][targets[b]])).collect();
            kruskal_indices(targets.len(), &edges).map(|edge| edge.2).sum::<u32>()
        });
        tree + open().map(|index| lengths[index][at]).min().unwrap_or(0)
    };
    let bits = &bits;
    let onward = |&(at, left): &(usize, u32)| moves(at).map(move |to| ((to, left & !bits[to]), 1));
    let start = (text.find('S').expect("a start"), (1 << targets.len()) - 1);
    let (path, _) = astar(&start, onward, estimate, |(_, left)| *left == 0).expect("a tour");
    path.iter().map(|(at, _)| format!("({}, {}) ", at / width, at % width)).collect()
}
