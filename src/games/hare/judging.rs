//! Reads an answer and walks its path.

use std::io::{self, Write};

use super::grid::Grid;
use super::lexer::Stated;
use super::output::Output;
use super::walk::{Waits, walk};
use crate::games::common::{Answer, Fault, Graph, Judging, Layout, Rules, no_path, write_stops};
use crate::graph::Stop;
use crate::text::counted;

const FORMS: &str = "no path can be read: write each cell as (row, column), as in (0, 0) -> (0, 1), or say \"no path\"";

impl Judging for Grid {
    fn walk(&self, stops: &[Stop], _: bool) -> Result<u64, Fault> {
        walk(self, stops, Waits::Repeated)
    }

    fn read_answer(&self, text: &str) -> Result<Answer, String> {
        let (start, target) = (self.spot(self.start), self.spot(self.target));
        let output = Output::read(text, start, target);
        let reaches_target = output.stops.iter().any(|stop| stop.spot == target);
        // "No path from (0, 0) to (5, 4)" names the ends and is no path.
        let only_names_ends =
            output.is_scattered && output.stops.iter().all(|stop| [start, target].contains(&stop.spot));
        let has_no_path = !reaches_target || only_names_ends && self.walk(&output.stops, false).is_err();
        if has_no_path && (output.nearest == Some(Stated::Endless) || no_path::is_said_in(text)) {
            return Ok(Answer { stops: if only_names_ends { Vec::new() } else { output.stops }, ..Answer::default() });
        } else if output.stops.is_empty() {
            return Err(FORMS.to_owned());
        }
        let (stated, notes) = (output.length, output.notes(reaches_target));
        let mut answer = walk_path(self, output.stops);
        answer.notes.extend(notes);
        check_length(&mut answer, stated);
        Ok(answer)
    }

    fn write_answer(
        &self,
        out: &mut dyn Write,
        stops: &[Stop],
        length: Option<u64>,
        is_shortest: bool,
    ) -> io::Result<()> {
        writeln!(out, "Rules: {}", self.rule_set())?;
        let Some(length) = length else { return writeln!(out, "No path.") };
        writeln!(out, "{} of length {length}:", if is_shortest { "Shortest path" } else { "Path" })?;
        write_stops(out, stops, " -> ", |text, stop| write!(text, "{}", stop.spot))?;
        writeln!(out)
    }
}

fn walk_path(grid: &Grid, stops: Vec<Stop>) -> Answer {
    let goes_back = |pair: &[Stop]| {
        let (from, to) = (pair[0].spot, pair[1].spot);
        matches!((to.row.saturating_sub(from.row), to.column.saturating_sub(from.column)), (-1, 0) | (0, -1))
    };
    let begins_rightly = stops.first().is_some_and(|stop| stop.spot == grid.spot(grid.start));
    let four_way = begins_rightly && stops.windows(2).any(goes_back) && grid.wider_rules().is_some();
    let waits = Waits::used_in(grid, &stops);
    let walked = walk(&grid.under(if four_way { Rules::FourWay } else { grid.asked }), &stops, waits);
    let mut notes = Vec::new();
    if four_way {
        notes.push("the path moves left or up, so it was judged by the four-way rules".to_owned());
    }
    if waits == Waits::Once && walked.is_ok() {
        notes.push("each waiting cell is written once; the handout repeats it for each step of the wait".to_owned());
    }
    Answer { stops, walk: Some(walked), notes, four_way, ..Answer::default() }
}

fn check_length(answer: &mut Answer, stated: Option<Stated>) {
    answer.stated = stated.and_then(Stated::whole);
    let Some(Ok(length)) = answer.walk else { return };
    let moves = answer.stops.len() as u64 - 1;
    match stated {
        None => answer.notes.push("no length is stated".to_owned()),
        Some(stated) if stated.whole() == Some(length) => {}
        Some(stated) => {
            let sum = format!("{} and {}", counted(moves, "move"), counted(length - moves, "wait"));
            answer.wrong_length =
                Some(format!("the path is legal and has length {length} ({sum}), but the answer states {stated}"));
        }
    }
}
