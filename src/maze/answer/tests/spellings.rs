//! The many ways to write one path and its length.

use super::{BEST, LONGER, TABLE_1};

type Cell = (i64, i64);

/// The shortest path of Table 1.
pub(crate) const PATH: [Cell; 8] = [(0, 0), (0, 1), (0, 2), (0, 4), (3, 4), (3, 4), (4, 4), (5, 4)];

fn each(path: &[Cell], between: &str, cell: impl Fn(i64, i64) -> String) -> String {
    path.iter().map(|&(row, column)| cell(row, column)).collect::<Vec<_>>().join(between)
}

pub(crate) fn plainly(path: &[Cell]) -> String {
    each(path, " ", |r, c| format!("({r},{c})"))
}

pub(crate) const SPELLINGS: [fn(&[Cell]) -> String; 17] = [
    plainly,
    |path| each(path, "→", |r, c| format!("（{r}，{c}）")),
    |path| serde_json::to_string_pretty(&serde_json::json!({"path": path})).unwrap(),
    |path| {
        format!(
            "[\n{}\n]",
            each(path, ",\n", |r, c| format!("  {{\n    \"row\": {r},\n    \"col\": {c}\n  }}"))
        )
    },
    |path| format!("[{}]", each(path, ", ", |r, c| format!("java.awt.Point[x={r},y={c}]"))),
    |path| format!("[{}]", each(path, ", ", |r, c| format!("Cell[row={r}, col={c}]"))),
    |path| format!("[{}]", each(path, ",\n ", |r, c| format!("{{\"col\": {c}, \"row\": {r}}}"))),
    |path| each(path, " -> ", |r, c| format!("{r},{c}")),
    |path| each(path, "\n", |r, c| format!("{r} {c}")),
    |path| format!("{{{}}}", each(path, ", ", |r, c| format!("r{r}c{c}"))),
    |path| each(path, "", |r, c| format!("[{r}][{c}] ")),
    |path| each(path, " then ", |r, c| format!("<{r}, {c}>")),
    |path| each(path, "\n", |r, c| format!("The hare is at row {r}, column {c}.")),
    |path| each(path, " ", |r, c| format!("\u{1b}[32m({r}, {c})\u{1b}[0m")),
    |path| {
        path.windows(2).map(|pair| each(pair, "->", |r, c| format!("({r},{c})")) + "\n").collect()
    },
    |path| {
        path.windows(2)
            .map(|pair| format!("Go from {}\n", each(pair, " to ", |r, c| format!("({r}, {c})"))))
            .collect()
    },
    |path| {
        format!(
            "Step\tRow\tColumn\n{}",
            (0..).zip(path).map(|(n, (r, c))| format!("{n}\t{r}\t{c}\n")).collect::<String>()
        )
    },
];

#[track_caller]
fn expect(verdict: &str, answers: &[String]) {
    let cases: Vec<_> = answers.iter().map(|answer| (answer.as_str(), verdict, "")).collect();
    super::expect(TABLE_1, "", &cases);
}

#[test]
fn any_plain_spelling_of_a_cell_is_read() {
    expect("optimal", &SPELLINGS.map(|spell| format!("{}\nLength: 7", spell(&PATH))));
    expect("wrong-length", &SPELLINGS.map(|spell| format!("Length: 5\n{}", spell(&PATH))));
    expect("illegal", &SPELLINGS.map(|spell| spell(&[&PATH[..2], &PATH[3..]].concat())));
}

#[test]
fn words_may_stand_between_cells() {
    let path = plainly(&PATH);
    let told = [
        path.replacen("(3,4)", "(3,4) (wait)", 1),
        path.replace("(3,4) (3,4)", "(3,4) (3,4) (wait)"),
        path.replace("(0,4)", "--ladder--> (0,4)"),
        path.replace(' ', " and then to "),
        format!("{path}\n\n   0  1\n0  *  *"),
        format!("   0  1\n{}", path.replace(' ', "\n")),
    ];
    expect("optimal", &told);
}

#[test]
fn the_length_is_found_by_its_words() {
    let with = |lines: &[&str]| {
        lines.iter().map(|line| line.replace('@', &plainly(&PATH))).collect::<Vec<_>>()
    };
    let wrong = [
        "@\nTotal steps: 999",
        "Cost = 3\n@",
        "@\nThe distance is 12.",
        "@\n99 moves",
        "@\nIt takes 11 steps",
    ];
    expect("wrong-length", &with(&wrong));
    let right_or_unstated = [
        "grid[0].length=5\n@\nSteps: 7",
        "grid[0].length=5\n@",
        "@\ntotal length including 1 waits: 7",
        "@\nTime: 12 ms",
        "@\nVisited 30 cells",
        "@\nSearch steps: 412",
        "@\n6 moves",
        "@\n6 moves + 1 waiting = 7 total",
        "@\nMoves: 6 Waits: 1",
        "Row length: 5\n@\n42",
    ];
    expect("optimal", &with(&right_or_unstated));
}

#[test]
fn the_path_called_shortest_counts_and_otherwise_the_last() {
    let called = [
        format!("Shortest path:\n{BEST}\nAll paths:\n{BEST}\n{LONGER}"),
        format!("{LONGER}\n{BEST} <- best\n{LONGER}"),
        format!("Path 1: {LONGER}\nPath 2: {BEST}"),
        format!("Best so far: {LONGER}\nPath: {BEST}"),
    ];
    expect("optimal", &called);
    let never_the_best = [
        format!("{BEST}\n{LONGER}"),
        format!("Shortest path: {LONGER}\nAnother path: {BEST}"),
        format!("Finding the shortest path\nPath: {BEST}\nPath: {LONGER}"),
    ];
    expect("longer", &never_the_best);
}
