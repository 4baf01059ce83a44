//! A path through a graph: the names or numbers of its nodes in a row, among any other text.
//!
//! Each node is written anew as the cell `(node, 0)`. From there on the answer is read as a list
//! of cells is, with the same care over other paths and numbers.

use std::collections::HashMap;
use std::ops::Range;
use std::sync::LazyLock;

use regex::Regex;

use crate::maze::{Graph, Maze};

/// A word that may stand for a node.
struct Mention {
    node: i32,
    bytes: Range<usize>,
}

pub(super) fn as_cells(maze: &Maze, graph: &Graph, text: &str) -> String {
    let text = without_asides(text);
    let rows = rows(graph, &text);
    let mut written = String::new();
    let mut done = 0;
    for row in &rows {
        let path = if graph.names.is_empty() { path_among_numbers(maze, row) } else { row };
        for Mention { node, bytes } in path {
            written += &text[done..bytes.start];
            written += &format!("({node},0)");
            done = bytes.end;
        }
    }
    written + &text[done..]
}

/// Takes out what stands between the nodes of a path: the numbers of its steps, and its weights.
fn without_asides(text: &str) -> String {
    static ASIDES: LazyLock<Regex> = pattern!(concat!(
        r"(?mi)\b(?:step|move|hop) *#?\d+ *[:.)-]|^ *\d+[.)] |\b(?:node|vertex) |",
        r"\bfrom (?:node )?\w+ to (?:node )?\w+ *(?:is\b|:|=)"
    ));
    static WEIGHTS: LazyLock<Regex> =
        pattern!(r"(\w) *\([\d.]+\)|-+[(\[][\d.]+[)\]]-*>| -+[\d.]+-+>|-+>");
    // One of these may be the length, and several are what the path has cost so far.
    static SO_FAR: LazyLock<Regex> = pattern!(r"(\w) *\([A-Za-z ]+[ :=]+[\d.]+\)");
    let mut text = ASIDES.replace_all(text, " ").into_owned();
    if SO_FAR.find_iter(&text).nth(1).is_some() {
        text = SO_FAR.replace_all(&text, "$1 ").into_owned();
    }
    without_third_fields(&WEIGHTS.replace_all(&text, "$1 "))
}

/// A path may be written as the file is, with a line of `from to weight` for each edge.
fn without_third_fields(text: &str) -> String {
    static EDGE: LazyLock<Regex> = pattern!(r"^(\W*(\w+)\W+(\w+))\W+[\d.]+\W*$");
    let edges = Vec::from_iter(text.lines().map(|line| {
        let found = if line.len() < 100 { EDGE.captures(line) } else { None };
        found.map(|found| found.extract::<3>().1)
    }));
    let leads_on = |at: usize| match edges.get(at..at + 2) {
        Some([Some([.., to]), Some([_, from, _])]) => to == from,
        _ => false,
    };
    let mut kept = String::new();
    for (at, line) in text.lines().enumerate() {
        let is_chained = leads_on(at) || at > 0 && leads_on(at - 1);
        kept += if is_chained && let Some([ends, ..]) = edges[at] { ends } else { line };
        kept.push('\n');
    }
    kept
}

/// The nodes that follow each other with no other word between them.
fn rows(graph: &Graph, text: &str) -> Vec<Vec<Mention>> {
    static WORD: LazyLock<Regex> = pattern!(r#"[^\s,;:()\[\]{}"'=<>|→]+"#);
    let places: HashMap<&str, i32> = graph.names.iter().map(String::as_str).zip(0..).collect();
    let mention = |word: &str| {
        let node = if places.is_empty() { word.parse().ok()? } else { *places.get(word)? };
        let first = word.as_ptr() as usize - text.as_ptr() as usize;
        (node >= 0).then_some(Mention { node, bytes: first..first + word.len() })
    };
    let mut rows = Vec::new();
    let mut row = Vec::new();
    for word in WORD.find_iter(text).map(|found| found.as_str()) {
        let bare = word.trim_end_matches(['.', '-']);
        if let Some(one) = mention(word).or_else(|| mention(bare)) {
            row.push(one);
        } else if let Some(several) = bare.split('-').map(mention).collect::<Option<Vec<_>>>() {
            row.extend(several);
        } else if !bare.is_empty() && !row.is_empty() {
            rows.push(std::mem::take(&mut row));
        }
    }
    rows.push(row);
    rows
}

/// A length may stand before a row of numbers or after it. Only the ends of the maze tell it from
/// a node: to ask which reading is legal would help a wrong answer.
fn path_among_numbers<'a>(maze: &Maze, row: &'a [Mention]) -> &'a [Mention] {
    let start = maze.start() as i32;
    let target = maze.rules().targets()[0] as i32;
    let trimmed = |(front, back): (usize, usize)| row.get(front..row.len().checked_sub(back)?);
    // A path may be written backwards, or counted from 1.
    for ends in [(start, target), (target, start), (start + 1, target + 1)] {
        for path in [(1, 1), (0, 1), (1, 0), (0, 0)].into_iter().filter_map(trimmed) {
            if path.first().zip(path.last()).is_some_and(|(a, b)| (a.node, b.node) == ends) {
                return path;
            }
        }
    }
    match row {
        [first, _, ..] if first.node == start => row,
        [_, .., last] if last.node == target => row,
        [path @ .., _] if path.len() > 1 && path[path.len() - 1].node == target => path,
        _ => &[],
    }
}
