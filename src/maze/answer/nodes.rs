//! A path through a graph: the names or numbers of its nodes in a row, among any other text.

use std::collections::HashMap;
use std::sync::LazyLock;

use regex::Regex;

use super::clues::styles_of;
use super::no_path;
use crate::maze::{
    Answer, Claim, Clues, Graph, Habit, LegalReading, Length, Maze, Notation, Stop, Style,
    WalkedPath,
};

/// A stated number, with its digits after the point.
type Figure = (Length, u8);

/// One way to take a row of nodes.
#[derive(Clone)]
struct Candidate {
    stops: Vec<Stop>,
    /// The number before or after the path.
    beside: Option<Figure>,
}

/// The rows of nodes in an output, and what may be its length.
#[derive(Default)]
struct Scan {
    candidates: Vec<Candidate>,
    /// Those that words call a length or a cost.
    called: Vec<Figure>,
    /// Those that are no nodes.
    loose: Vec<Figure>,
}

fn figure(word: &str) -> Option<Figure> {
    let value = word.parse().ok().filter(|value: &f64| (0.0..1e18).contains(value))?;
    Some((value.into(), word.split_once('.').map_or(0, |(_, digits)| digits.len().min(9) as u8)))
}

impl Scan {
    fn of(graph: &Graph, text: &str) -> Self {
        static ASIDES: LazyLock<Regex> = pattern!(concat!(
            r"(?mi)\b(?:step|move|hop) *#?\d+ *[:.)-]|^ *\d+[.)] |\bfrom (?:node )?\w+ to (?:node )?\w+ *(?:is\b|:|=)|",
            r"\b\d+ +(?:edges|nodes|hops|steps)\b|\b(?:node|vertex) "
        ));
        static LENGTH: LazyLock<Regex> = pattern!(
            r"(?i)\b(?:length|cost|distance|dist|weight|total)\b(?: +(?:is|of|the|path))*[ :=]*(\d+(?:\.\d+)?)\b"
        );
        static WEIGHTS: LazyLock<Regex> = pattern!(r"(\w) *\([\d.]+\)|-+[(\[][\d.]+[)\]]-*>");
        let mut scan = Self::default();
        let text = ASIDES.replace_all(text, " ");
        scan.called.extend(LENGTH.captures_iter(&text).filter_map(|found| figure(&found[1])));
        let text = LENGTH.replace_all(&text, " ");
        scan.add_rows(graph, &WEIGHTS.replace_all(&text, "$1 ").replace("->", " "));
        scan
    }

    fn add_rows(&mut self, graph: &Graph, text: &str) {
        let places: HashMap<&str, i32> = graph.names.iter().map(String::as_str).zip(0..).collect();
        let node = |word: &str| {
            if places.is_empty() {
                word.parse().ok().filter(|id| *id >= 0)
            } else {
                places.get(word).copied()
            }
        };
        let mut row = Vec::new();
        for word in
            text.split(|glyph: char| glyph.is_whitespace() || ",;:()[]{}\"'=<>|→".contains(glyph))
        {
            let word = if node(word).is_some() { word } else { word.trim_end_matches(['.', '-']) };
            let parts = || word.split('-').map(node).collect::<Option<Vec<i32>>>();
            if let Some(nodes) = node(word).map(|id| vec![id]).or_else(parts) {
                row.extend(nodes.into_iter().map(|id| Stop::once([id, 0].into())));
            } else if !word.is_empty() {
                self.loose.extend(figure(word));
                self.add_row(&std::mem::take(&mut row), places.is_empty());
            }
        }
        self.add_row(&row, places.is_empty());
    }

    /// Among numbers, the last or the first may be the length.
    fn add_row(&mut self, row: &[Stop], is_numbered: bool) {
        let ends = row.split_first().into_iter().chain(row.split_last());
        let with_length = ends
            .take(if is_numbered { 2 } else { 0 })
            .map(|(end, rest)| (rest, Some((f64::from(end.spot.row).into(), 0))));
        for (stops, beside) in
            with_length.chain([(row, None)]).filter(|(stops, _)| !stops.is_empty())
        {
            // A path that is written edge by edge has each node twice.
            let mut stops = stops.to_vec();
            stops.dedup_by_key(|stop| stop.spot);
            self.candidates.push(Candidate { stops, beside });
        }
    }

    /// The last legal path stands. Failing that, the one that gets furthest is blamed.
    fn best(&self, maze: &Maze, style: &Style) -> Option<Answer> {
        let answers = self.candidates.iter().map(|candidate| {
            let stops = style.undo(candidate.stops.clone(), maze.spot(maze.start()), Notation::Ids);
            self.answer(maze, WalkedPath::of(maze, stops), candidate.beside, style)
        });
        answers.max_by_key(|answer| match answer.fault() {
            Some(fault) => (
                0,
                usize::from(answer.clues.joins_the_ends),
                fault.stop + usize::from(fault.is_on_arrival),
            ),
            None => (
                1,
                usize::from(answer.path().is_some_and(|path| path.wrong_length.is_none())),
                usize::from(answer.stated.is_some()),
            ),
        })
    }

    fn answer(
        &self,
        maze: &Maze,
        mut path: WalkedPath,
        beside: Option<Figure>,
        style: &Style,
    ) -> Answer {
        let mut clues = Clues { joins_the_ends: path.joins_the_ends(maze), ..Clues::default() };
        let mut stated = None;
        if let Ok(ticks) = path.walk {
            let length = maze.length(ticks);
            let mut figures = self.called.iter().chain(&beside).chain(&self.loose);
            let is_given = figures.any(|(figure, digits)| length.rounds_to(*figure, *digits));
            // A count of the edges or of the nodes is no claim about the weights.
            let counts =
                [path.stops.len() - 1, path.stops.len()].map(|count| Length::from(count as u64));
            let other = self
                .called
                .iter()
                .chain(&beside)
                .map(|(figure, _)| *figure)
                .rfind(|figure| !counts.contains(figure));
            stated = if is_given { Some(length) } else { other };
            path.wrong_length = match stated {
                Some(stated) if !is_given => Some(format!(
                    "the path is legal and has the length {length}, but the answer states {stated}"
                )),
                None if maze.asked().require_length == Some(true) => Some(format!(
                    "the path is legal and has the length {length}, but the answer does not state \
                     it"
                )),
                _ => None,
            };
            clues.readings.push(LegalReading {
                habits: style.habits.clone(),
                length,
                ..LegalReading::default()
            });
        }
        Answer { stated, clues, ..Answer::of(Claim::Path(path)) }
    }
}

pub(super) fn read(maze: &Maze, graph: &Graph, text: &str, style: &Style) -> Answer {
    let scan = Scan::of(graph, text);
    let best = scan.best(maze, style);
    let is_none = ["-1", "inf", "infinity", "[]"].contains(&&*text.trim().to_lowercase());
    let has_begun = |answer: &Answer| {
        answer.stops().len() > 1 && answer.fault().is_none_or(|fault| fault.stop > 0)
    };
    let mut answer = match best {
        Some(answer) if answer.is_legal() => return answer,
        _ if is_none || no_path::is_said_in(text) => return Answer::of(Claim::NoPath(Vec::new())),
        Some(answer) if has_begun(&answer) => answer,
        _ => Answer::unreadable("no path from the start is found; write its nodes in order"),
    };
    if *style == Style::default() {
        // A name cannot be counted from 1.
        let habits = [Habit::Backwards, Habit::NoStart, Habit::OneBased];
        for other in styles_of(&habits[..2 + usize::from(graph.names.is_empty())]) {
            answer
                .clues
                .readings
                .extend(scan.best(maze, &other).into_iter().flat_map(|best| best.clues.readings));
        }
    }
    answer
}
