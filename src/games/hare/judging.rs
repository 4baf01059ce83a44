//! Reads an answer and walks its path.

use std::io::{self, Write};

use super::grid::Grid;
use super::walk::{Waits, walk};
use crate::games::common::output::{
    Chosen, Output, Stated, Walked, WrittenStop, check_length, choose, clearly_stated,
    note_on_choice, plain, statements,
};
use crate::games::common::{
    Answer, Clues, Fault, Graph, Judging, Layout, Mistake, Rules, Style, no_path,
    other_cell_styles, write_stops,
};
use crate::graph::{Length, Notation, Stop};
use crate::text::counted;

const FORMS: &str = "no path can be read: write each cell as (row, column), as in (0, 0) -> (0, 1), or say \"no path\"";

impl Judging for Grid {
    fn walk(&self, stops: &[Stop], _: bool) -> Result<u64, Fault> {
        walk(self, stops, Waits::Repeated)
    }

    fn read_answer(&self, text: &str, style: &Style) -> Answer {
        let text = &plain(text);
        let output = Output::new(text);
        let mut answer = read_in_style(self, &output, text, style);
        if *style == Style::default() {
            for other in other_cell_styles(answer.is_legal()) {
                let target = other.write(self.spot(self.target), Notation::Cells);
                if output.cells().any(|cell| cell == target) {
                    answer
                        .clues
                        .readings
                        .extend(read_in_style(self, &output, "", &other).clues.readings);
                }
            }
        }
        answer
    }

    fn write_answer(
        &self,
        out: &mut dyn Write,
        stops: &[Stop],
        length: Option<Length>,
        is_shortest: bool,
    ) -> io::Result<()> {
        writeln!(out, "Rules: {}", self.rule_set())?;
        let Some(length) = length else { return writeln!(out, "No path.") };
        writeln!(
            out,
            "{} of length {length}:",
            if is_shortest { "Shortest path" } else { "Path" }
        )?;
        write_stops(out, stops, " -> ", |text, stop| write!(text, "{}", stop.spot))?;
        writeln!(out)
    }
}

/// `text` is searched for a claim that there is no path.
fn read_in_style(grid: &Grid, output: &Output<'_>, text: &str, style: &Style) -> Answer {
    let chosen = choose(output, [grid.start, grid.target].map(|end| grid.spot(end)), style);
    let statements = statements(output, chosen.as_ref());
    let stated = clearly_stated(&statements);
    let mut answer = chosen
        .as_ref()
        .map_or_else(|| Answer::unreadable(FORMS), |chosen| walk_path(grid, chosen, style));
    let is_a_path =
        chosen.as_ref().is_some_and(|chosen| !chosen.only_names_ends) || answer.is_legal();
    let reaches_target =
        is_a_path && answer.stops.iter().any(|stop| stop.spot == grid.spot(grid.target));
    let has_overflowed = matches!(stated, Some(Stated::Overflowed(_)));
    let is_endless = stated == Some(Stated::Endless) || has_overflowed && !is_a_path;
    if !reaches_target && (is_endless || no_path::is_said_in(text)) {
        return Answer {
            stops: if is_a_path { answer.stops } else { Vec::new() },
            ..Answer::default()
        };
    } else if !is_a_path && (answer.stops.len() > 1 || stated.is_some()) {
        answer = Answer::unreadable(FORMS);
    }
    (answer.stated, answer.clues.proves) =
        (stated.and_then(Stated::length), has_overflowed.then_some(Mistake::OVERFLOW));
    if let Some(Ok(length)) = answer.walk {
        let moves = answer.stops.len() as u64 - 1;
        let sum = format!("{} and {}", counted(moves, "move"), counted(length - moves, "wait"));
        check_length(
            &mut answer,
            &Walked { length: length.into(), sum, steps_are_moves: false },
            &statements,
            style,
        );
    }
    answer
}

/// Where the output talks about a waiting cell, that settles how often the cell counts as written.
fn settle_waits(grid: &Grid, written: &[WrittenStop], style: &Style) -> Vec<Stop> {
    let wait = |written: &WrittenStop| {
        grid.place(style.read(written.stop.spot, Notation::Cells))
            .map_or(0, |place| grid.wait(place))
    };
    let is_once_each = written.iter().filter(|one| wait(one) > 0).all(|one| one.stop.times == 1);
    let settle = |one: &WrittenStop| {
        let (due, times) = (wait(one) + 1, one.stop.times);
        let is_told = one.tells_of_wait && times == 2
            || (times..=times.saturating_add(one.remarks)).contains(&due);
        Stop { times: if due > 1 && is_told && !is_once_each { due } else { times }, ..one.stop }
    };
    written.iter().map(settle).collect()
}

fn walk_path(grid: &Grid, chosen: &Chosen, style: &Style) -> Answer {
    let [start, target] = [grid.start, grid.target].map(|end| grid.spot(end));
    let stops = style.undo(settle_waits(grid, chosen.stops(), style), start, Notation::Cells);
    let goes_back = |pair: &[Stop]| {
        let (from, to) = (pair[0].spot, pair[1].spot);
        matches!(
            (to.row.saturating_sub(from.row), to.column.saturating_sub(from.column)),
            (-1, 0) | (0, -1)
        )
    };
    let begins_rightly = stops.first().is_some_and(|stop| stop.spot == start);
    let four_way =
        begins_rightly && stops.windows(2).any(goes_back) && grid.wider_rules().is_some();
    let waits = Waits::used_in(grid, &stops);
    let walked =
        walk(&grid.under(if four_way { Rules::FourWay } else { grid.asked }), &stops, waits);
    let joins_the_ends = begins_rightly && stops.last().is_some_and(|stop| stop.spot == target);
    let clues = Clues {
        joins_the_ends,
        is_one_of_several: chosen.among > 1 && !chosen.is_called_shortest,
        ..Clues::default()
    };
    let notes = notes(chosen, four_way, waits == Waits::Once && walked.is_ok());
    Answer { stops, walk: Some(walked), notes, four_way, clues, ..Answer::default() }
}

fn notes(chosen: &Chosen, four_way: bool, has_waits_once: bool) -> Vec<String> {
    let mut notes = Vec::new();
    if four_way {
        notes.push("the path moves left or up, so it was judged by the four-way rules".to_owned());
    }
    if has_waits_once {
        notes.push(
            "each waiting cell is written once; the handout repeats it for each step of the wait"
                .to_owned(),
        );
    }
    notes.extend(note_on_choice(chosen.among, chosen.is_called_shortest));
    notes
}
