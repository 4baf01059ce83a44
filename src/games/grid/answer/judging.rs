//! Reads an answer and walks its path.

use std::io::{self, Write};

use super::directions::{self, Directions};
use super::marks::{self, Drawn};
use super::picture;
use crate::games::common::output::words::is_in;
use crate::games::common::output::{
    Chosen, Output, Stated, Walked, check_length, choose, clearly_stated, note_on_choice, plain,
    statements,
};
use crate::games::common::{
    Answer, Fault, Graph, Habit, Judging, LegalReading, Style, no_path, other_cell_styles,
    write_stops,
};
use crate::games::grid::model::Grid;
use crate::games::grid::walk::{uses_negative_index, walk};
use crate::graph::{Length, Notation, Spot, Stop};
use crate::text::counted;

const FORMS: &str = "no path can be read: write cells such as (1, 1) (1, 2), or directions such as EESS, or print the maze with * on the path, or say \"no path\"";
const NOTHING_MARKED: &str = "the last maze that is printed has no path marked on it; mark the path with *, or say \"no path\"";

impl Judging for Grid {
    fn walk(&self, stops: &[Stop], _: bool) -> Result<u64, Fault> {
        walk(self, stops)
    }

    fn read_answer(&self, text: &str, style: &Style) -> Answer {
        let (picture, text) = picture::take_out(self, &plain(text));
        let reader = Reader { grid: self, output: &Output::new(&text), text: &text, style };
        let found = reader.find(picture.as_ref());
        let is_told_in_cells = found.as_ref().is_none_or(|found| found.chosen.is_some());
        let mut answer = reader.conclude(found, picture.is_some());
        if *style == Style::default() && is_told_in_cells {
            for style in &other_cell_styles(answer.is_legal()) {
                let other = Reader { style, ..reader };
                let found = other.named_target().and_then(|_| other.by_cells());
                answer.clues.readings.extend(
                    found.into_iter().flat_map(|found| other.with_length(found).clues.readings),
                );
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

#[derive(Clone, Copy)]
struct Reader<'a> {
    grid: &'a Grid,
    /// Both are without the pictures.
    output: &'a Output<'a>,
    text: &'a str,
    style: &'a Style,
}

/// A path that has been walked.
struct Found {
    answer: Answer,
    /// Set if it was written as cells.
    chosen: Option<Chosen>,
    /// Its length is what its author would count.
    is_plain: bool,
}

impl Reader<'_> {
    /// The surest form counts, and never the best path.
    fn find(&self, picture: Option<&picture::Picture>) -> Option<Found> {
        let cells = self.by_cells_in_either_order();
        let is_a_path = |found: &Found| {
            found.answer.is_legal()
                || found.chosen.as_ref().is_some_and(|chosen| !chosen.only_names_ends)
        };
        let is_sure = |found: &Found| {
            found.answer.clues.joins_the_ends
                && found.chosen.as_ref().is_some_and(|chosen| !chosen.is_a_trace)
        };
        let cells = cells.filter(is_a_path);
        if cells.as_ref().is_some_and(is_sure) {
            return cells;
        }
        let (doubtful, sure): (Vec<_>, Vec<_>) =
            directions::read(self.grid, self.text).into_iter().partition(|told| told.is_doubtful);
        let by_directions =
            |told: Vec<Directions>| told.into_iter().next().map(|told| self.by_directions(told));
        let by_marks = || marks::read(self.grid, picture?).map(|drawn| self.by_marks(drawn));
        by_directions(sure).or_else(by_marks).or(cells).or_else(|| by_directions(doubtful))
    }

    fn walked(&self, stops: Vec<Stop>, notes: Vec<String>) -> Found {
        let mut answer = Answer { walk: Some(walk(self.grid, &stops)), notes, ..Answer::default() };
        let begins_rightly =
            stops.first().is_some_and(|stop| stop.spot == self.grid.spot(self.grid.start));
        answer.clues.joins_the_ends =
            begins_rightly && stops.last().is_some_and(|stop| self.grid.is_at_target(stop.spot));
        answer.clues.proves = uses_negative_index(self.grid, &stops).then_some("negative-index");
        Found { answer: Answer { stops, ..answer }, chosen: None, is_plain: true }
    }

    /// Of several targets, the one that the output names last.
    fn named_target(&self) -> Option<Spot> {
        self.output
            .cells()
            .map(|cell| self.style.read(cell, Notation::Cells))
            .rfind(|cell| self.grid.is_at_target(*cell))
    }

    fn by_cells(&self) -> Option<Found> {
        let (start, target) = (
            self.grid.spot(self.grid.start),
            self.named_target().unwrap_or_else(|| self.grid.spot(self.grid.targets[0])),
        );
        let chosen = choose(self.output, [start, target], self.style)?;
        let stops = self.style.undo(
            chosen.stops().iter().map(|written| written.stop).collect(),
            start,
            Notation::Cells,
        );
        let stops = stops.into_iter().map(|stop| Stop { times: 1, ..stop }).collect();
        let mut found = self.walked(
            stops,
            note_on_choice(chosen.among, chosen.is_called_shortest).into_iter().collect(),
        );
        found.answer.clues.is_one_of_several = chosen.among > 1 && !chosen.is_called_shortest;
        Some(Found { chosen: Some(chosen), ..found })
    }

    /// A scenario gives its own ends as x and y, so to answer so is no habit.
    fn by_cells_in_either_order(&self) -> Option<Found> {
        let plain = self.by_cells();
        let merit = |found: &Found| (found.answer.is_legal(), found.answer.clues.joins_the_ends);
        let mut style = self.style.clone();
        if self.grid.map().is_none()
            || plain.as_ref()?.answer.is_legal()
            || !style.habits.insert(Habit::ColumnFirst)
        {
            return plain;
        }
        let mut swapped = Reader { style: &style, ..*self }
            .by_cells()
            .filter(|swapped| Some(merit(swapped)) > plain.as_ref().map(merit));
        if let Some(found) = &mut swapped {
            found
                .answer
                .notes
                .push("its cells were read as (x, y), with the column first".to_owned());
        }
        swapped.or(plain)
    }

    fn by_directions(&self, told: Directions) -> Found {
        let mut found = self.walked(told.stops, told.notes);
        found.answer.clues.is_one_of_several = told.is_one_of_several;
        found
    }

    fn by_marks(&self, Drawn { path, extra, is_plain, notes }: Drawn) -> Found {
        let mut found = self.walked(
            path.iter().map(|place| Stop { spot: self.grid.spot(*place), times: 1 }).collect(),
            notes,
        );
        if let Some(Ok(ticks)) = &mut found.answer.walk {
            *ticks += extra
                .iter()
                .map(|place| u64::from(self.grid.terrain().cost(*place).max(1)) * self.grid.unit())
                .sum::<u64>();
        }
        Found { is_plain, ..found }
    }

    fn conclude(&self, found: Option<Found>, has_picture: bool) -> Answer {
        let statements =
            statements(self.output, found.as_ref().and_then(|found| found.chosen.as_ref()));
        let stated = clearly_stated(&statements)
            .or_else(|| statements.first().filter(|_| found.is_none()).map(|last| last.value));
        let arrives = found.as_ref().is_some_and(|found| {
            found.answer.stops.iter().any(|stop| self.grid.is_at_target(stop.spot))
        });
        let last_word = self.text.trim_end().rsplit(['\n', ':']).next().unwrap_or_default().trim();
        if !arrives
            && (stated == Some(Stated::Endless)
                || no_path::is_said_in(self.text)
                || is_in("none null nil false no []", last_word))
        {
            return Answer {
                stops: found.map(|found| found.answer.stops).unwrap_or_default(),
                ..Answer::default()
            };
        }
        let needs_no_path =
            self.grid.keys.require_path == Some(false) || self.grid.is_target(self.grid.start);
        // Where a length is enough, a few cells or words that do not lead anywhere are only talk.
        let found = found.filter(|found| {
            !needs_no_path || stated.is_none() || arrives && found.answer.stops.len() > 1
        });
        match (found, stated) {
            (Some(found), _) => self.with_length(found),
            (None, Some(Stated::Finite(length, digits))) if needs_no_path => {
                Answer { stated: Some(length), digits_alone: Some(digits), ..Answer::default() }
            }
            (None, _) => Answer {
                stated: stated.and_then(Stated::length),
                ..Answer::unreadable(if has_picture { NOTHING_MARKED } else { FORMS })
            },
        }
    }

    fn with_length(&self, Found { mut answer, chosen, is_plain }: Found) -> Answer {
        let statements = statements(self.output, chosen.as_ref());
        let Some(Ok(ticks)) = answer.walk else {
            return Answer {
                stated: clearly_stated(&statements).and_then(Stated::length),
                ..answer
            };
        };
        let (length, moves) = (Length::of(ticks, self.grid.unit()), answer.stops.len() as u64 - 1);
        let sum =
            counted(moves, "move") + if length == moves.into() { "" } else { ", each at its cost" };
        if is_plain {
            check_length(
                &mut answer,
                &Walked { length, sum, steps_are_moves: true },
                &statements,
                self.style,
            );
        } else {
            answer.clues.readings.push(LegalReading {
                habits: self.style.habits.clone(),
                length,
                ..LegalReading::default()
            });
        }
        answer
    }
}
