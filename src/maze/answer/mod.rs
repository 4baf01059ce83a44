//! From what a program wrote to every claim that it may be making. A form of a path is a module
//! that the reader lists, and works wherever places have rows and columns.

pub(crate) mod cells;
pub(crate) mod clues;
pub(crate) mod directions;
pub(crate) mod form;
pub(crate) mod habit;
pub(crate) mod length;
pub(crate) mod no_path;
mod nodes;
pub(crate) mod numbers;
pub(crate) mod output;
pub(crate) mod picture;
mod read;
pub(crate) mod reader;
mod sighting;
#[cfg(test)]
pub(crate) mod tests;
mod turns;
mod without_path;
mod written;

use std::io::{self, Write};

use crate::maze::{Clues, Fault, Length, Maze, Notation, Stop};

/// What an output says about its maze.
#[derive(Clone, Debug)]
pub(crate) enum Claim {
    Path(WalkedPath),
    /// With the part of a path that it shows all the same.
    NoPath(Vec<Stop>),
    /// A length and nothing more, with the number of digits after its point.
    Length(Length, u8),
    /// That there is a path, and nothing more.
    Yes,
    /// Why no claim can be found.
    Nothing(String),
}

/// A claim, with what else was seen in reading it.
#[derive(Clone, Debug)]
pub(crate) struct Answer {
    pub(crate) claim: Claim,
    /// The length that it states.
    pub(crate) stated: Option<Length>,
    pub(crate) notes: Vec<String>,
    pub(crate) clues: Clues,
    /// The count of nodes that it says its search went through.
    pub(crate) expanded: Option<u64>,
    /// The other claims that the output may be making.
    pub(crate) rivals: Vec<Rival>,
}

#[derive(Clone, Debug)]
pub(crate) struct Rival {
    /// Why the output is unclear, as one of a few fixed clauses.
    pub(crate) cause: &'static str,
    pub(crate) answer: Answer,
    /// The likeliest claim is sure enough to earn marks, though not to lose any.
    pub(crate) is_only_for_the_better: bool,
}

impl Claim {
    fn saying(is_yes: bool) -> Self {
        if is_yes { Self::Yes } else { Self::NoPath(Vec::new()) }
    }
}

#[derive(Clone, Debug)]
pub(crate) struct WalkedPath {
    pub(crate) stops: Vec<Stop>,
    /// Its length in ticks, or its first fault.
    pub(crate) walk: Result<u64, Fault>,
    /// It was walked by the maze's wider rules.
    pub(crate) is_widened: bool,
    /// What is wrong with the length that a legal path is said to have.
    pub(crate) wrong_length: Option<String>,
}

impl Answer {
    pub(crate) fn of(claim: Claim) -> Self {
        Self {
            claim,
            stated: None,
            notes: Vec::new(),
            clues: Clues::default(),
            expanded: None,
            rivals: Vec::new(),
        }
    }

    pub(crate) fn unreadable(cause: impl Into<String>) -> Self {
        Self::of(Claim::Nothing(cause.into()))
    }

    pub(crate) fn path(&self) -> Option<&WalkedPath> {
        if let Claim::Path(path) = &self.claim { Some(path) } else { None }
    }

    pub(crate) fn is_legal(&self) -> bool {
        self.path().is_some_and(|path| path.walk.is_ok())
    }

    pub(crate) fn is_widened(&self) -> bool {
        self.path().is_some_and(|path| path.is_widened)
    }

    pub(crate) fn fault(&self) -> Option<&Fault> {
        self.path()?.walk.as_ref().err()
    }

    pub(crate) fn stops(&self) -> &[Stop] {
        match &self.claim {
            Claim::Path(WalkedPath { stops, .. }) | Claim::NoPath(stops) => stops,
            _ => &[],
        }
    }
}

impl WalkedPath {
    pub(crate) fn new(stops: Vec<Stop>, walk: Result<u64, Fault>) -> Self {
        Self { stops, walk, is_widened: false, wrong_length: None }
    }

    /// A path that takes a move which only the maze's wider rules have is walked by those.
    pub(crate) fn of(maze: &Maze, stops: Vec<Stop>) -> Self {
        let wider = maze.wider().filter(|wider| {
            let own = &maze.rules().outline().offsets;
            let added = || wider.rules().outline().offsets.iter().filter(|way| !own.contains(way));
            stops.first().is_some_and(|first| first.spot == maze.spot(maze.start()))
                && stops
                    .windows(2)
                    .any(|pair| added().any(|way| pair[0].spot.moved(*way) == pair[1].spot))
        });
        let walk = wider.unwrap_or(maze).walk(&stops);
        Self { is_widened: wider.is_some(), ..Self::new(stops, walk) }
    }

    /// Whether it leads from the start to a target, legally or not.
    fn joins_the_ends(&self, maze: &Maze) -> bool {
        self.stops.first().is_some_and(|first| first.spot == maze.spot(maze.start()))
            && self.stops.last().is_some_and(|last| maze.is_at_target(last.spot))
    }
}

impl Maze {
    /// Writes an answer as the handout asks for it. Without a `length`, there is no path.
    pub(crate) fn write_answer(
        &self,
        out: &mut dyn Write,
        stops: &[Stop],
        length: Option<Length>,
        is_shortest: bool,
    ) -> io::Result<()> {
        if written::in_form(self, out, stops, length)? {
            return Ok(());
        }
        let graph = self.layout().graph();
        if self.game().preset().notation == Notation::Ids && graph.is_none() {
            return numbers::write(self, out, stops, length);
        } else if let Some(rules) = self.layout().rules() {
            writeln!(out, "Rules: {rules}")?;
        }
        let Some(length) = length else { return writeln!(out, "No path.") };
        writeln!(
            out,
            "{} of length {length}:",
            if is_shortest { "Shortest path" } else { "Path" }
        )?;
        write_stops(out, stops, " -> ", |text, stop| {
            if graph.is_some() {
                text.write_all(self.word(stop.spot).as_bytes())
            } else {
                write!(text, "{}", stop.spot)
            }
        })?;
        writeln!(out)
    }
}

/// Writes each stop as often as it is waited on, without ever holding the repeats.
pub(crate) fn write_stops(
    out: &mut dyn Write,
    stops: &[Stop],
    between: &str,
    spell: impl Fn(&mut Vec<u8>, &Stop) -> io::Result<()>,
) -> io::Result<()> {
    let mut text = Vec::new();
    let mut skipped = between.len();
    for stop in stops {
        text.clear();
        text.extend(between.bytes());
        spell(&mut text, stop)?;
        for _ in 0..stop.times {
            out.write_all(&text[skipped..])?;
            skipped = 0;
        }
    }
    Ok(())
}
