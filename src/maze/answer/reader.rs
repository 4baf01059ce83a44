//! Asks each form for a path, and decides what an output claims.

use super::clues::other_cell_styles;
use super::length::{Tally, clearly_stated};
use super::output::choice::Chosen;
use super::output::lengths::statements;
use super::output::lines::Output;
use super::output::spelling::plain;
use super::output::tokens::Stated;
use super::output::words::is_in;
use super::picture::find::{Picture, take_out_pictures};
use super::{FORMS, cells, no_path};
use crate::maze::rules::dead_ends;
use crate::maze::{Answer, Claim, Clues, LegalReading, Maze, Stop, Style, WalkedPath};

const NO_CELLS: &str = "no path can be read: write each cell as (row, column), as in (0, 0) -> \
                        (0, 1), or say \"no path\"";
const WIDENED: &str = "the path moves left or up, so it was judged by the four-way rules";
const NO_FORM: &str = "no path can be read: write cells such as (1, 1) (1, 2), or directions such \
                       as EESS, or print the maze with * on the path, or say \"no path\"";
const NOTHING_MARKED: &str = "the last maze that is printed has no path marked on it; mark the \
                              path with *, or say \"no path\"";

#[derive(Clone, Copy)]
pub(super) struct Reader<'a> {
    pub(super) maze: &'a Maze,
    /// It and the output are without the pictures of a grid.
    pub(super) text: &'a str,
    pub(super) output: &'a Output<'a>,
    pub(super) picture: Option<&'a Picture>,
    pub(super) style: &'a Style,
}

/// A path that one form has found.
pub(super) struct Sighting {
    pub(super) path: WalkedPath,
    pub(super) certainty: Certainty,
    pub(super) notes: Vec<String>,
    /// The output holds other paths in this form, and calls none the shortest.
    pub(super) is_one_of_several: bool,
    /// Where it stands in the output, if it is written as cells.
    pub(super) chosen: Option<Chosen>,
    /// Its length is what its author would count.
    pub(super) is_plain: bool,
}

/// That what was found is meant as the path.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Certainty {
    MayBeTalk,
    Likely,
    Sure,
}

impl Sighting {
    pub(super) fn of(maze: &Maze, stops: Vec<Stop>, notes: Vec<String>) -> Self {
        let path = WalkedPath::of(maze, stops);
        Self {
            path,
            certainty: Certainty::Sure,
            notes,
            is_one_of_several: false,
            chosen: None,
            is_plain: true,
        }
    }
}

pub(super) fn read(maze: &Maze, text: &str, style: &Style) -> Answer {
    let text = plain(text);
    let (picture, text) = match maze.layout().grid() {
        Some(grid) => take_out_pictures(grid, &text),
        None => (None, text.into_owned()),
    };
    let output = &Output::new(&text);
    let reader = Reader { maze, text: &text, output, picture: picture.as_ref(), style };
    let (found, is_unsure) = reader.find();
    let is_in_cells = found.as_ref().is_none_or(|found| found.chosen.is_some());
    let mut answer = reader.conclude(found);
    answer.clues.is_in_another_form = is_unsure;
    if *style == Style::default() && is_in_cells {
        for style in &other_cell_styles(answer.is_legal()) {
            let other = Reader { style, ..reader };
            if let Some(found) = cells::to_named_target(&other) {
                answer.clues.readings.extend(other.with_length(found).clues.readings);
            }
        }
    }
    answer
}

impl Reader<'_> {
    pub(super) fn asks_for_places(&self) -> bool {
        self.maze.game().preset().handout.asks_for_places
    }

    /// The surest path, and whether one was left out. A handout that asks for cells does not say
    /// how another form shows a ladder, so such a path may be illegal only as we read it.
    fn find(&self) -> (Option<Sighting>, bool) {
        let mut best: Option<Sighting> = None;
        let mut is_unsure = false;
        for found in FORMS.iter().filter_map(|find| find(self)) {
            if self.asks_for_places() && found.chosen.is_none() && found.path.walk.is_err() {
                is_unsure |= found.certainty == Certainty::Sure;
            } else if found.certainty == Certainty::Sure {
                return (Some(found), false);
            } else if best.as_ref().is_none_or(|best| best.certainty < found.certainty) {
                best = Some(found);
            }
        }
        (best, is_unsure)
    }

    fn conclude(&self, found: Option<Sighting>) -> Answer {
        let statements =
            statements(self.output, found.as_ref().and_then(|found| found.chosen.as_ref()));
        let mut stated = clearly_stated(&statements);
        if found.is_none() && !self.asks_for_places() {
            stated = stated.or(statements.first().map(|last| last.value));
        }
        let stops = found.as_ref().map_or(&[][..], |found| &found.path.stops);
        let arrives = stops.iter().any(|stop| self.maze.is_at_target(stop.spot));
        if !arrives && self.says_no_path(stated, found.is_some()) {
            return Answer::of(Claim::NoPath(stops.to_vec()));
        }
        let needs_no_path = self.maze.options().keys.require_path == Some(false)
            || self.maze.rules().is_target(self.maze.start());
        // Where a length is enough, a few cells or words that do not lead anywhere are only talk.
        let is_talk = needs_no_path && stated.is_some() && !(arrives && stops.len() > 1);
        let claim = match (found, stated) {
            (Some(found), _) if !is_talk => return self.with_length(found),
            (_, Some(Stated::Finite(length, digits))) if needs_no_path => {
                Claim::Length(length, digits)
            }
            _ if self.asks_for_places() => Claim::Nothing(NO_CELLS.to_owned()),
            _ => Claim::Nothing(
                if self.picture.is_some() { NOTHING_MARKED } else { NO_FORM }.to_owned(),
            ),
        };
        Answer { stated: stated.and_then(Stated::length), ..Answer::of(claim) }
    }

    fn says_no_path(&self, stated: Option<Stated>, has_path: bool) -> bool {
        let last_word = self.text.trim_end().rsplit(['\n', ':']).next().unwrap_or_default();
        stated == Some(Stated::Endless)
            || !has_path && self.has_overflowed(stated)
            || no_path::is_said_in(self.text)
            || !self.asks_for_places() && is_in("none null nil false no []", last_word.trim())
    }

    fn has_overflowed(&self, stated: Option<Stated>) -> bool {
        let mut known = self.maze.game().preset().mistakes.iter();
        matches!(stated, Some(Stated::Overflowed(_)))
            && known.any(|one| one.name == dead_ends::OVERFLOW.name)
    }

    fn clues(&self, path: &WalkedPath, stated: Option<Stated>) -> Clues {
        let mut rules = self.maze.rules().each();
        let symptom = rules.find_map(|rule| rule.symptom(self.maze, &path.stops));
        let proves =
            if self.has_overflowed(stated) { Some(dead_ends::OVERFLOW.name) } else { symptom };
        Clues { joins_the_ends: path.joins_the_ends(self.maze), proves, ..Clues::default() }
    }

    fn with_length(&self, found: Sighting) -> Answer {
        let Sighting { mut path, mut notes, .. } = found;
        let statements = statements(self.output, found.chosen.as_ref());
        let clear = clearly_stated(&statements);
        let mut clues = self.clues(&path, clear);
        clues.is_one_of_several = found.is_one_of_several;
        if path.is_widened {
            notes.insert(0, WIDENED.to_owned());
        }
        let mut stated = clear.and_then(Stated::length);
        if let Ok(ticks) = path.walk {
            let length = self.maze.length(ticks);
            let habits = self.style.habits.clone();
            let mut reading = LegalReading { habits, length, ..LegalReading::default() };
            if found.is_plain {
                let count = Tally { length, moves: path.stops.len() as u64 - 1, reader: self };
                path.wrong_length = count.check(&statements, &mut reading);
                notes.extend(
                    count.is_unstated(&statements).then(|| "no length is stated".to_owned()),
                );
            }
            stated = reading.stated;
            clues.readings.push(reading);
        }
        Answer { claim: Claim::Path(path), stated, notes, clues }
    }
}
