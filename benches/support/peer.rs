//! The solver that one would write with the csv and pathfinding crates. It checks nothing.

use std::fmt::Write;

use pathfinding::prelude::{bfs, dijkstra};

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
