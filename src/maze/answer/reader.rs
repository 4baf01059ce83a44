//! Asks each form for its paths, and finds every claim that an output may be making.

use std::ops::Range;

use super::clues::other_cell_styles;
use super::length::{Figures, Statement, Tally};
use super::output::lines::Output;
use super::output::spelling::plain;
use super::output::tokens::Stated;
use super::output::words::Cue;
use super::picture::find::{Picture, take_out_pictures};
use super::sighting::{self, Sighting};
use super::{Rival, cells, directions, no_path, nodes, picture, turns, without_path};
use crate::maze::rules::dead_ends;
use crate::maze::{Answer, Claim, Form, LegalReading, Length, Maze, Notation, Style};

const WIDENED: &str = "the path moves left or up, so it was judged by the four-way rules";
const SEVERAL_PATHS: &str = "it holds several paths, and does not say which is its answer";
const SEVERAL_NUMBERS: &str = "it is unclear which number is the length that it states";
const BOTH: &str = "it gives a path, and also says that there is none";

type Finder = fn(&Reader) -> Vec<Sighting>;

const FINDERS: [(Form, Finder); 4] = [
    (Form::Cells, cells::find),
    (Form::Directions, directions::find),
    (Form::Turns, turns::find),
    (Form::Picture, picture::find),
];

#[derive(Clone, Copy)]
pub(super) struct Reader<'a> {
    pub(super) maze: &'a Maze,
    /// It never helps to choose a path.
    pub(super) optimum: Option<Length>,
    /// It and the output are without the pictures of a grid.
    pub(super) text: &'a str,
    pub(super) output: &'a Output<'a>,
    pub(super) pictures: &'a [Picture],
    pub(super) style: &'a Style,
}

pub(super) fn read(maze: &Maze, optimum: Option<Length>, text: &str, style: &Style) -> Answer {
    let text = plain(text);
    let (pictures, text) = match (maze.layout().grid(), maze.layout().graph()) {
        (Some(grid), _) => take_out_pictures(grid, &text),
        (_, Some(graph)) if maze.asked().form.is_none_or(|form| form == Form::Cells) => {
            (Vec::new(), nodes::as_cells(maze, graph, &text))
        }
        _ => (Vec::new(), text.into_owned()),
    };
    let output = &Output::new(&text);
    let reader = Reader { maze, optimum, text: &text, output, pictures: &pictures, style };
    let mut answer = match maze.asked().form {
        Some(Form::YesNo) => without_path::yes_or_no(&reader),
        _ => reader.answer(),
    };
    let counts = counts_of_nodes(output);
    answer.expanded = counts.last().copied();
    answer.clues.has_several_counts = counts.iter().any(|count| Some(*count) != answer.expanded);
    answer
}

/// The last of each wording. Any that is called expanded goes before those called visited.
fn counts_of_nodes(output: &Output) -> Vec<u64> {
    let end = output.tokens.len();
    let mut figures = output.figures(0..end.min(1_000));
    figures.extend(output.figures(end.saturating_sub(1_000).max(1_000)..end));
    figures.retain(|one| one.counts_nodes);
    if figures.iter().any(|one| one.is_called_expanded) {
        figures.retain(|one| one.is_called_expanded);
    }
    let mut counts = Vec::new();
    for (at, one) in figures.iter().enumerate() {
        if figures[at + 1..].iter().all(|later| later.label != one.label) {
            counts.extend(one.value.length().map(|count| count.value() as u64));
        }
    }
    counts
}

impl Reader<'_> {
    pub(super) fn asks_for_places(&self) -> bool {
        self.maze.asked().form.is_none() && self.maze.game().preset().handout.asks_for_places
    }

    fn reads(&self, form: Form) -> bool {
        let fits = form == Form::Cells || self.maze.layout().graph().is_none();
        fits && self.maze.asked().form.is_none_or(|asked| asked == form)
    }

    /// A node is read as a cell of column 0, which a count from 1 leaves as it is.
    pub(super) fn notation(&self) -> Notation {
        let has_ids = self.maze.layout().graph().is_some_and(|graph| graph.names.is_empty());
        if has_ids { Notation::Ids } else { Notation::Cells }
    }

    /// The tokens of some lines of the text.
    pub(super) fn span_of(&self, lines: Range<usize>) -> Range<usize> {
        self.output.first_token_of(lines.start)..self.output.first_token_of(lines.end)
    }

    fn answer(&self) -> Answer {
        let finders = FINDERS.iter().filter(|(form, _)| self.reads(*form));
        let mut found: Vec<Sighting> = finders.flat_map(|(_, find)| find(self)).collect();
        // A handout that asks for cells does not say how another form shows a ladder, so such a
        // path may be illegal only as we read it.
        // Nor can a picture show the order of a path that passes a cell twice.
        let revisits = self.maze.rules().outline().revisits;
        let is_unsure = |one: &Sighting| {
            let is_unasked = self.asks_for_places() && one.form != Form::Cells;
            (is_unasked || revisits && one.form == Form::Picture) && !one.is_legal()
        };
        let is_in_another_form = found.iter().any(|one| is_unsure(one) && !one.is_faint);
        found.retain(|one| !is_unsure(one));
        let slots = sighting::slots(&found, self.maze);
        sighting::drop_talk(&mut found, self.maze, self.style);
        let first = sighting::likeliest(&found, self.maze);
        let mut answer = self.conclude(&found, first);
        answer.clues.slots = slots;
        answer.clues.is_in_another_form = is_in_another_form && !answer.clues.joins_the_ends;
        let is_in_cells = first.is_none_or(|at| found[at].form == Form::Cells);
        answer.clues.is_in_cells = is_in_cells && answer.clues.joins_the_ends;
        answer.clues.may_have_own_letters = first.is_some_and(|at| {
            found[at].form == Form::Directions && directions::may_mean_others(self.maze, &found[at])
        });
        drop(found);
        if self.style.habits.is_empty() && self.reads(Form::Cells) && is_in_cells {
            for style in &other_cell_styles(answer.is_legal()) {
                answer.clues.readings.extend(Reader { style, ..*self }.legal_reading());
            }
        }
        answer
    }

    /// How the cells read in a style that is only being tried.
    fn legal_reading(&self) -> Option<LegalReading> {
        let mut found = cells::to_named_target(self);
        sighting::drop_talk(&mut found, self.maze, self.style);
        let at = found.iter().rposition(Sighting::is_legal)?;
        self.with_length(&found, at).clues.readings.pop()
    }

    fn conclude(&self, found: &[Sighting], first: Option<usize>) -> Answer {
        let arrives =
            |one: &Sighting| one.path.stops.iter().any(|stop| self.maze.is_at_target(stop.spot));
        let whole = first
            .filter(|at| arrives(&found[*at]) && (found[*at].is_legal() || !found[*at].is_faint));
        let shown = first.map(|at| &found[at].path.stops[..]);
        let other = if whole.is_none() { without_path::claim(self, shown) } else { None };
        let (mut answer, at) = match (other, first) {
            (None, Some(at)) => (self.with_length(found, at), at),
            (Some(answer), Some(at)) => (answer, at),
            (answer, None) => return answer.unwrap_or_else(|| without_path::unreadable(self)),
        };
        let is_called = found[at].heading.is_shortest;
        for rival in sighting::rivals(found, at) {
            answer.rivals.push(Rival {
                cause: SEVERAL_PATHS,
                answer: self.with_length(found, rival),
                is_only_for_the_better: is_called || self.style.is_steady,
            });
        }
        let among = found.iter().filter(|one| one.form == found[at].form).count();
        if among > 1 && answer.path().is_some() {
            let which =
                if is_called { "the one that it calls the shortest" } else { "the last one" };
            answer.notes.push(format!("the output holds {among} paths; {which} was judged"));
            answer.clues.is_one_of_several = !is_called;
        }
        if whole.is_some() { self.with_denial(answer, found, at) } else { answer }
    }

    /// An output that also says "no path" is taken at its last word.
    fn with_denial(&self, mut answer: Answer, found: &[Sighting], at: usize) -> Answer {
        let span = &found[at].span;
        let denial =
            no_path::line_that_denies(self.text).map(|(line, _)| self.span_of(line..line + 1));
        // Before the path, it may be said of each dead end of the search.
        let is_beside = |denial: &Range<usize>| {
            denial.end + 8 > span.start && self.output.cells_in(denial.clone()) != 1
        };
        let is_endless = answer.stated.is_none()
            && Figures::beside(self, found, at).clearly_stated() == Some(Stated::Endless);
        let mut other = Answer::of(Claim::NoPath(answer.stops().to_vec()));
        match denial.filter(is_beside) {
            Some(denial) if denial.start >= span.end => {
                other.clues = answer.clues.clone();
                std::mem::swap(&mut answer, &mut other);
            }
            None if !is_endless => return answer,
            _ => {}
        }
        answer.rivals.push(Rival { cause: BOTH, answer: other, is_only_for_the_better: false });
        answer
    }

    pub(super) fn has_overflowed(&self, stated: Option<Stated>) -> bool {
        let mut known = self.maze.game().preset().mistakes.iter();
        matches!(stated, Some(Stated::Overflowed(_)))
            && known.any(|one| one.name == dead_ends::OVERFLOW.name)
    }

    fn with_length(&self, found: &[Sighting], at: usize) -> Answer {
        let Sighting { path, notes, is_plain, .. } = &found[at];
        let figures = Figures::beside(self, found, at);
        let clear = figures.clearly_stated();
        let mut answer = Answer::of(Claim::Path(path.clone()));
        answer.stated = clear.and_then(Stated::length);
        answer.notes.extend(path.is_widened.then(|| WIDENED.to_owned()));
        answer.notes.extend_from_slice(notes);
        answer.clues.joins_the_ends = path.joins_the_ends(self.maze);
        answer.clues.proves = if self.has_overflowed(clear) {
            Some(dead_ends::OVERFLOW.name)
        } else {
            self.maze.rules().each().find_map(|rule| rule.symptom(self.maze, &path.stops))
        };
        let Ok(ticks) = path.walk else { return answer };
        let length = self.maze.length(ticks);
        answer.stated = None;
        if *is_plain {
            let moves = Some(path.stops.len() as u64 - 1);
            self.check_length(&mut answer, &Tally { length, moves, reader: self }, &figures);
        }
        let habits = self.style.habits.clone();
        answer.clues.readings.push(LegalReading { habits, length, stated: answer.stated });
        answer
    }

    fn check_length(&self, answer: &mut Answer, tally: &Tally, figures: &Figures) {
        let Statement { stated, rival } = tally.weigh(figures);
        let state = |answer: &mut Answer, stated: Stated| {
            answer.stated = tally.meant(stated);
            if let Claim::Path(path) = &mut answer.claim {
                path.wrong_length = tally.fault(stated);
            }
        };
        if let Some(rival) = rival {
            let mut other = Answer::of(answer.claim.clone());
            state(&mut other, rival);
            answer.rivals.push(Rival::about_numbers(other));
        }
        answer.clues.numbers = tally.numbers(figures);
        match stated {
            Some(stated) => state(answer, stated),
            None if self.maze.requires_length() => {
                answer
                    .notes
                    .push("no length is stated, and the assignment asks for one".to_owned());
                answer.clues.lacks_length = true;
            }
            None if figures.likeliest().is_none_or(|one| one.cue == Cue::None)
                && rival.is_none() =>
            {
                answer.notes.push("no length is stated".to_owned());
            }
            None => {}
        }
    }
}

impl Rival {
    pub(super) fn about_numbers(answer: Answer) -> Self {
        Self { cause: SEVERAL_NUMBERS, answer, is_only_for_the_better: false }
    }
}
