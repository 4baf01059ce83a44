//! Picks the path and its stated length out of a program's output.

use super::length::{Finder, Mention, Position};
use super::lexer::{Lexer, Stated, Token};
use crate::graph::{Spot, Stop};

pub(super) struct Output {
    pub(super) stops: Vec<Stop>,
    /// No run opened with the start, so the path is all the cells in order.
    pub(super) is_scattered: bool,
    /// The length that is stated nearest to the path.
    pub(super) nearest: Option<Stated>,
    /// The same, passing over a length that only says "no path".
    pub(super) length: Option<Stated>,
    runs: usize,
    has_cells_after: bool,
}

/// Cells with no word between them.
#[derive(Default)]
struct Run {
    stops: Vec<Stop>,
    first: Position,
    last: Position,
}

impl Run {
    fn push(&mut self, spot: Spot, at: Position) {
        if self.stops.is_empty() {
            self.first = at;
        }
        self.last = at;
        match self.stops.last_mut() {
            Some(last) if last.spot == spot => last.times = last.times.saturating_add(1),
            _ => self.stops.push(Stop { spot, times: 1 }),
        }
    }

    fn is_only(&self, spots: &[Spot]) -> bool {
        self.stops.len() == spots.len()
            && self.stops.iter().zip(spots).all(|(stop, spot)| stop.spot == *spot && stop.times == 1)
    }
}

#[derive(Default)]
struct Reader {
    start: Spot,
    target: Spot,
    current: Run,
    /// The last run of two or more cells that opens with the start.
    chosen: Option<Run>,
    /// Every cell, kept only until a run is chosen.
    all: Run,
    runs: usize,
    first_run_at: Option<Position>,
    /// Where the run before the chosen one ended.
    previous_end: Option<Position>,
    last_cell_at: Position,
    lengths: Finder,
}

impl Output {
    pub(super) fn read(text: &str, start: Spot, target: Spot) -> Self {
        let mut reader = Reader { start, target, ..Reader::default() };
        let mut byte = 0;
        for (line, source) in text.split('\n').enumerate() {
            reader.read_line(source, Position { line, byte });
            byte += source.len() + 1;
        }
        reader.finish()
    }

    pub(super) fn notes(&self, reaches_target: bool) -> Vec<String> {
        let several = (self.runs > 1).then(|| format!("the output holds {} paths; the last one was judged", self.runs));
        let cut_short = (self.has_cells_after && !reaches_target)
            .then(|| "a word ends a path, so the cells after it were not read as part of it".to_owned());
        several.into_iter().chain(cut_short).collect()
    }
}

impl Reader {
    fn read_line(&mut self, source: &str, line_start: Position) {
        let mut lexer = Lexer::new(source);
        let mut cells = lexer.clone().filter_map(|token| if let Token::Cell(spot) = token { Some(spot) } else { None });
        let first_cell = cells.next();
        if first_cell == Some(self.start) && cells.next().is_some() {
            self.end_run();
        }
        // After "Length:", the 1 of "1. (0, 0)" numbers a step, and the 7 of "7 (0, 0) (0, 1)" does not.
        if first_cell.is_some()
            && self.lengths.awaits_next_line()
            && Lexer::new(source).filter(|token| matches!(token, Token::Cell(_))).nth(1).is_none()
        {
            self.lengths.forget_announcement();
        }
        while let Some(token) = lexer.next() {
            let at = Position { byte: line_start.byte + lexer.offset(), ..line_start };
            self.lengths.take(token, at);
            match token {
                Token::Cell(spot) => self.add_cell(spot, at),
                Token::Word(_) => self.end_run(),
                Token::Number(_) | Token::Colon => {}
            }
        }
        self.lengths.end_line(source.trim_end().ends_with([':', '=']));
    }

    /// Drops the ends that a heading names, as in "From (0, 0) to (5, 4): (0, 0) -> ...".
    fn add_cell(&mut self, spot: Spot, at: Position) {
        for (run, heading) in [(&mut self.current, &[self.target][..]), (&mut self.all, &[self.start, self.target])] {
            if spot == self.start && run.is_only(heading) {
                run.stops.clear();
            }
        }
        self.current.push(spot, at);
        if self.chosen.is_none() {
            self.all.push(spot, at);
        }
        self.last_cell_at = at;
    }

    fn end_run(&mut self) {
        let stops = &self.current.stops;
        if stops.first().is_some_and(|first| first.spot == self.start && (stops.len() > 1 || first.times > 1)) {
            self.runs += 1;
            self.first_run_at.get_or_insert(self.current.first);
            self.previous_end = self.chosen.replace(std::mem::take(&mut self.current)).map(|run| run.last);
            self.all = Run::default();
        }
        self.current.stops.clear();
    }

    fn finish(mut self) -> Output {
        self.end_run();
        let is_scattered = self.chosen.is_none();
        let run = self.chosen.take().unwrap_or_else(|| std::mem::take(&mut self.all));
        let nearest = self.nearest(&run, self.lengths.found.iter());
        let is_after_previous = |mention: &&Mention| self.previous_end.is_none_or(|end| mention.at.line > end.line);
        let finite =
            self.lengths.found.iter().filter(|mention| mention.value != Stated::Endless).filter(is_after_previous);
        let length = if nearest == Some(Stated::Endless) { self.nearest(&run, finite) } else { nearest };
        Output {
            is_scattered,
            nearest,
            length,
            runs: self.runs,
            has_cells_after: self.last_cell_at > run.last,
            stops: run.stops,
        }
    }

    /// Nearest by lines. Between two paths a length may be as near to both: it then belongs to the
    /// one that the output's first path shows, by having its length before it or not.
    fn nearest<'a>(&self, run: &Run, mentions: impl Iterator<Item = &'a Mention>) -> Option<Stated> {
        if run.stops.is_empty() {
            return mentions.last().map(|mention| mention.value);
        }
        let first_run_at = self.first_run_at.unwrap_or(run.first);
        let lengths_lead = self.lengths.found.first().is_some_and(|mention| mention.at < first_run_at);
        let distance = |mention: &&Mention| {
            let is_before = mention.at < run.first;
            let (from, to) = if is_before { (mention.at, run.first) } else { (run.last, mention.at) };
            (to.line.saturating_sub(from.line), self.runs > 1 && is_before != lengths_lead, to.byte.abs_diff(from.byte))
        };
        mentions.min_by_key(distance).map(|mention| mention.value)
    }
}
