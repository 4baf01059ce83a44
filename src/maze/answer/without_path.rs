//! The claims that show no path: "no path", a length alone, and yes or no.

use super::clues::Slot;
use super::length::{Figures, Statement, Tally};
use super::output::tokens::Stated;
use super::output::words::label;
use super::reader::Reader;
use super::{Rival, no_path};
use crate::maze::{Answer, Claim, Clues, Form, Length, Stop};

/// What an output claims that has no whole path, though it may have `shown` a part of one.
pub(super) fn claim(reader: &Reader, shown: Option<&[Stop]>) -> Option<Answer> {
    let figures = Figures::at_the_end(reader);
    let stated = match shown {
        Some(_) => figures.clearly_stated(),
        None => figures.likeliest().map(|one| one.value),
    };
    let is_meant = figures.clearly_stated().is_some() || reader.text.trim() == "0";
    let is_zero = is_meant && stated.is_some_and(|stated| stated.is(Length::default()));
    let says_no_path = stated == Some(Stated::Endless)
        || shown.is_none() && reader.has_overflowed(stated)
        || is_zero && shown.is_none() && !reader.maze.rules().is_target(reader.maze.start())
        || no_path::is_said_in(reader.text)
        || no_path::ends_in_nothing(reader.text);
    let length = if is_length_enough(reader) { length_alone(reader, &figures) } else { None };
    if !says_no_path {
        return length;
    }
    let mut answer = Answer::of(Claim::NoPath(shown.unwrap_or_default().to_vec()));
    answer.rivals.extend(length.map(|answer| Rival {
        cause: "it states a length, and also says that there is no path",
        answer,
        is_only_for_the_better: true,
    }));
    Some(answer)
}

fn is_length_enough(reader: &Reader) -> bool {
    let maze = reader.maze;
    maze.asked().form == Some(Form::Length)
        || maze.options().keys.require_path == Some(false)
        || maze.rules().is_target(maze.start())
}

fn length_alone(reader: &Reader, figures: &Figures) -> Option<Answer> {
    let of = |stated: Option<Stated>| match stated? {
        Stated::Finite(length, digits) => Some(Answer::of(Claim::Length(length, digits))),
        _ => None,
    };
    let likeliest = figures.likeliest().map(|one| one.value);
    let Some(length) = reader.optimum else { return of(likeliest) };
    let tally = Tally { length, moves: None, reader };
    let Statement { stated, rival } = tally.weigh(figures);
    let mut answer = of(stated.or(likeliest))?;
    let right = figures.values().find(|value| stated.is_none() && tally.is_right(*value));
    answer.rivals.extend([rival, right].into_iter().filter_map(of).map(Rival::about_numbers));
    answer.clues.numbers = tally.numbers(figures);
    Some(answer)
}

pub(super) fn yes_or_no(reader: &Reader) -> Answer {
    let mut said = Vec::new();
    for line in reader.text.lines().rev().take(no_path::LAST_LINES) {
        said.extend(no_path::yes_or_no(line).map(|is_yes| (label(line), is_yes)));
    }
    let slot = |&(label, _): &(u64, bool)| Slot {
        label,
        content: 0,
        is_legal: false,
        is_like_a_trace: false,
    };
    let slots = said.iter().take(16).map(slot).collect();
    said.retain(|(label, _)| !reader.style.passed_over.contains(label));
    let Some(&(_, last)) = said.first() else {
        let answer = unreadable(reader);
        return Answer { clues: Clues { slots, ..answer.clues }, ..answer };
    };
    let mut answer = Answer::of(Claim::saying(last));
    answer.clues.slots = slots;
    if said.iter().any(|(_, is_yes)| *is_yes != last) {
        answer.rivals.push(Rival {
            cause: "it says both yes and no",
            answer: Answer::of(Claim::saying(!last)),
            is_only_for_the_better: false,
        });
    }
    answer
}

/// Shows an example of what can be read.
pub(super) fn unreadable(reader: &Reader) -> Answer {
    let maze = reader.maze;
    let revisits = maze.rules().outline().revisits;
    let advice = match maze.asked().form {
        None | Some(Form::Cells) if maze.layout().graph().is_some() => "write its nodes in order",
        Some(form) => form.advice(),
        None if reader.asks_for_places() || revisits => Form::Cells.advice(),
        None if !reader.pictures.is_empty() => Form::Picture.advice(),
        None => {
            "write cells such as (1, 1) (1, 2), or directions such as EESS, or print the maze with \
             * on the path"
        }
    };
    let is_unmarked = !reader.pictures.is_empty() && advice == Form::Picture.advice();
    let cause = match maze.asked().form {
        Some(Form::YesNo) => return Answer::unreadable(format!("no answer can be read: {advice}")),
        Some(Form::Length) => "no length can be read",
        _ if revisits && !reader.pictures.is_empty() => {
            "no path can be read, and a picture cannot show one that passes a cell twice"
        }
        _ if is_unmarked => "the maze that is printed has no path marked on it",
        _ => "no path can be read",
    };
    let stated = Figures::at_the_end(reader).likeliest().and_then(|one| one.value.length());
    Answer { stated, ..Answer::unreadable(format!("{cause}: {advice}, or say \"no path\"")) }
}
