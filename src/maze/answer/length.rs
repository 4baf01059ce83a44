//! Which of an output's numbers is the length that it states, and whether that is right.

use std::ops::Range;

use super::clues::Number;
use super::output::figures::Figure;
use super::output::tokens::Stated;
use super::output::words::{Cue, label};
use super::reader::Reader;
use super::sighting::Sighting;
use crate::maze::{Habit, Length};
use crate::text::counted;

/// So many tokens before and after a path can state its length.
const REACH: usize = 1_000;
/// A number whose words say nothing is beside a path within so many lines.
const NEAR: usize = 6;
/// More numbers than this with the same words, which say nothing, are a list or a table.
const MOST_ALIKE: usize = 2;

/// The numbers that may be the length of one path.
#[derive(Default)]
pub(super) struct Figures {
    /// The last of each wording.
    own: Vec<Figure>,
    /// These more likely belong to another path. They can be right, but never wrong.
    others: Vec<Figure>,
}

impl Figures {
    /// Those at the end of an output without a path.
    pub(super) fn at_the_end(reader: &Reader) -> Self {
        let end = reader.output.tokens.len();
        Self::of(reader.output.figures(end.saturating_sub(REACH)..end), reader)
    }

    pub(super) fn beside(reader: &Reader, found: &[Sighting], at: usize) -> Self {
        let Sighting { span, form, owns, .. } = &found[at];
        let output = reader.output;
        let is_alike = |one: &&Sighting| one.form == *form && one.span != *span;
        let before = found[..at].iter().rfind(is_alike).map(|one| one.span.end.min(span.start));
        let after = found[at..].iter().find(is_alike).map(|one| one.span.start.max(span.end));
        let from = before.unwrap_or(0).max(span.start.saturating_sub(REACH));
        let to = after.unwrap_or(usize::MAX).min(span.end + REACH);
        let middle = span.end.saturating_sub(REACH).max(span.start + REACH).min(to);
        let mut all = output.figures(from..(span.start + REACH).min(to));
        all.extend(output.figures(middle..to));
        // What is said of each step, such as its cost, is not said of the whole path.
        let is_a_part = |one: &&Figure| span.contains(&one.token) && one.cue <= *owns;
        let of_steps: Vec<u64> = all.iter().filter(is_a_part).map(|one| one.label).collect();
        let lines = output.line_of(span.start)..output.line_of(span.end.saturating_sub(1)) + 1;
        let is_near = |line: usize| line + NEAR >= lines.start && line < lines.end + NEAR;
        all.retain(|one| {
            !of_steps.contains(&one.label) && (one.cue > Cue::None || is_near(one.line))
        });
        let last = found.iter().rfind(|one| one.form == *form).map_or(span.end, |one| one.span.end);
        let first = found.iter().find(|one| one.form == *form).map_or(0, |one| one.span.start);
        let lead = (before.is_some() || after.is_some()) && do_lengths_lead(reader, first..last);
        let (others, own): (Vec<Figure>, _) = all.into_iter().partition(|one| {
            let is_before = one.token < span.start;
            let has_neighbour = if is_before { before.is_some() } else { after.is_some() };
            has_neighbour && is_before != lead && !lines.contains(&one.line)
        });
        let mut figures = Self::of(own, reader);
        figures.others.extend(others);
        figures
    }

    fn of(all: Vec<Figure>, reader: &Reader) -> Self {
        let mut figures = Self::default();
        let is_whole = reader.maze.unit() == 1;
        for (at, &one) in all.iter().enumerate() {
            let later = all[at + 1..].iter().filter(|other| other.label == one.label).count();
            let alike = all.iter().filter(|other| other.label == one.label).count();
            let is_fraction = one.value.length().is_some_and(|value| value.value().fract() != 0.0);
            let is_a_time = is_fraction && is_whole && one.cue < Cue::Length;
            let one = match one.cue {
                Cue::Aside => continue,
                Cue::None if alike > MOST_ALIKE => continue,
                Cue::None => Figure { label: label((one.label, later)), ..one },
                _ => one,
            };
            if is_a_time || reader.style.passed_over.contains(&one.label) {
                continue;
            } else if later > 0 && one.cue > Cue::None {
                figures.others.push(one);
            } else {
                figures.own.push(one);
            }
        }
        figures
    }

    /// The last of those whose words say most.
    pub(super) fn likeliest(&self) -> Option<&Figure> {
        self.own.iter().max_by_key(|one| one.cue)
    }

    pub(super) fn values(&self) -> impl Iterator<Item = Stated> {
        self.own.iter().map(|one| one.value)
    }

    pub(super) fn clearly_stated(&self) -> Option<Stated> {
        self.likeliest().filter(|one| one.cue > Cue::None).map(|one| one.value)
    }
}

/// Among several paths, the first shows whether a length comes before its path or after it.
fn do_lengths_lead(reader: &Reader, paths: Range<usize>) -> bool {
    let output = reader.output;
    let from = output.line_of(paths.start).saturating_sub(2);
    let from = output.lines.get(from).map_or(0, |line| line.tokens.start);
    let near = output.figures(from.max(paths.start.saturating_sub(REACH))..paths.start);
    near.iter().any(|one| one.cue > Cue::None || one.line == output.line_of(paths.start))
}

/// A true length, and the other things that a number beside it may count.
pub(super) struct Tally<'a> {
    pub(super) length: Length,
    /// `None` where there is no path to count them on.
    pub(super) moves: Option<u64>,
    pub(super) reader: &'a Reader<'a>,
}

/// The length that an output most likely states, and one that it may be stating instead.
#[derive(Default)]
pub(super) struct Statement {
    pub(super) stated: Option<Stated>,
    pub(super) rival: Option<Stated>,
}

impl Tally<'_> {
    pub(super) fn weigh(&self, figures: &Figures) -> Statement {
        let say = |one: Option<&Figure>, other: Option<&Figure>| Statement {
            stated: one.map(|one| one.value),
            rival: other.map(|one| one.value),
        };
        let own = || figures.own.iter().filter(|one| one.value != Stated::Endless);
        if let Some(known) = own().find(|one| Some(one.label) == self.reader.style.length_label) {
            return say(Some(known), None);
        }
        let right = figures.others.iter().chain(own()).filter(|one| self.is_right(one.value));
        let right = right.max_by_key(|one| one.cue);
        let is_said = right.is_some_and(|one| one.cue > Cue::None);
        let wrong = own().filter(|one| !self.is_right(one.value) && !self.excuses(one, is_said));
        let Some(wrong) = wrong.max_by_key(|one| one.cue) else { return say(right, None) };
        let is_own = |figure: &Figure| own().any(|one| one.token == figure.token);
        // The moves are no length, but may be meant as one.
        let is_unclear = wrong.cue == Cue::None || wrong.cue == Cue::Moves && self.is_moves(wrong);
        match right {
            Some(one) if one.cue > wrong.cue && wrong.cue == Cue::Cost => say(right, Some(wrong)),
            Some(one) if one.cue > wrong.cue || is_said && is_unclear => say(right, None),
            _ if is_unclear => say(None, Some(wrong)),
            Some(one) if one.cue == wrong.cue && is_own(one) => say(right, Some(wrong)),
            _ => say(Some(wrong), right),
        }
    }

    fn surplus(&self) -> f64 {
        self.reader.style.has(Habit::CountsCells).into()
    }

    pub(super) fn is_right(&self, stated: Stated) -> bool {
        stated.is(self.length.plus(self.surplus()))
    }

    /// What a stated length comes to, where the cells are not counted.
    pub(super) fn meant(&self, stated: Stated) -> Option<Length> {
        if self.is_right(stated) {
            return Some(self.length);
        }
        stated.length().map(|stated| stated.beyond(self.surplus().into()))
    }

    fn has_waits(&self) -> bool {
        self.reader.maze.rules().outline().waits.is_some()
    }

    fn is_moves(&self, figure: &Figure) -> bool {
        let moves = self.moves.map(Length::from);
        moves.is_some_and(|moves| {
            figure.value.is(moves) || figure.value.is(moves.plus(self.surplus()))
        })
    }

    /// Whether a number that is not the length truly counts something else. Beside a length that
    /// `is_said` and right, or where none is asked for, the moves and the cells may be given too.
    fn excuses(&self, figure: &Figure, is_said: bool) -> bool {
        let maze = self.reader.maze;
        let is_free = is_said || !maze.requires_length() && self.moves.is_some();
        let cells = [self.moves.map(Length::from), Some(self.length)].into_iter().flatten();
        let is_cells = cells.into_iter().any(|count| figure.value.is(count.plus(1.0)));
        let sizes = [maze.frame().rows, maze.frame().columns, maze.frame().size()];
        let is_a_size = sizes.iter().any(|size| figure.value.is((*size as u64).into()));
        match figure.cue {
            _ if is_said && (is_cells || self.is_moves(figure)) => true,
            Cue::None => is_a_size || is_free && (is_cells || self.is_moves(figure)),
            Cue::Moves => is_free && self.is_moves(figure),
            Cue::Steps => is_free && self.is_moves(figure) && !self.has_waits(),
            // Many books call the count of a path's edges its length, and their sum its weight.
            Cue::Length => is_free && self.is_moves(figure) && maze.layout().graph().is_some(),
            _ => false,
        }
    }

    /// What the entrant's other answers need to know of these.
    pub(super) fn numbers(&self, figures: &Figures) -> Vec<Number> {
        let number = |one: &Figure| {
            Some(Number {
                label: one.label,
                cue: one.cue,
                value: one.value.length()?,
                length: self.length,
                is_right: self.is_right(one.value),
                is_excused: self.excuses(one, one.cue > Cue::None),
            })
        };
        figures.own.iter().rev().filter_map(number).take(12).collect()
    }

    /// What is wrong with a stated length, if anything.
    pub(super) fn fault(&self, stated: Stated) -> Option<String> {
        let (false, Some(moves)) = (self.is_right(stated), self.moves) else { return None };
        let length = self.length;
        let due = length.plus(self.surplus());
        let cells = if due == length { String::new() } else { format!(", which is {due} cells") };
        let mut sum = counted(moves, "move");
        if self.has_waits() {
            sum += &format!(" and {}", counted(length.value() as u64 - moves, "wait"));
        } else if length != moves.into() {
            sum += ", each at its cost";
        }
        Some(format!(
            "the path is legal and has length {length} ({sum}){cells}, but the answer states \
             {stated}"
        ))
    }
}
