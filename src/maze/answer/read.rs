//! From the bytes of an output to an answer, within bounds of time and memory.

use std::borrow::Cow;

use super::clues::Meaning;
use super::{no_path, numbers, reader};
use crate::maze::{Answer, Claim, Form, Notation, Proven, Style};

/// So many bytes are read of any output, and more where the maze leaves room for a longer path.
const ROOM: usize = 1 << 20;
const ROOM_PER_PLACE: usize = 24;

impl Answer {
    /// Unless the style has habits, it also gathers the clues to them.
    pub(crate) fn read(proven: &Proven, bytes: &[u8], style: &Style) -> Self {
        let maze = &proven.maze;
        let decoded = match crate::text::decode(bytes) {
            Ok(decoded) => decoded,
            Err(problem) => {
                return Self::unreadable(problem.cause + "; save the answer as plain text");
            }
        };
        let form = maze.asked().form;
        let is_a_list = maze.game().preset().notation == Notation::Ids
            && maze.layout().graph().is_none()
            && !matches!(form, Some(Form::Length | Form::YesNo));
        // A random walk over ids is rightly long, and cheap to read.
        let kept = both_ends(&decoded, room(proven) * if is_a_list { 6 } else { 1 });
        let text = crate::text::tidy(&kept);
        if text.trim().is_empty() {
            return Self::unreadable("the answer is empty");
        }
        let mut answer = if is_a_list {
            numbers::read(maze, &text, style)
        } else {
            reader::read(maze, proven.length(), &text, style)
        };
        answer.clues.is_cut = matches!(kept, Cow::Owned(_));
        answer.hear_saying(proven, &text, style);
        answer
    }

    /// An output that shows no whole path may say "no path", or "yes", in words of its own.
    fn hear_saying(&mut self, proven: &Proven, text: &str, style: &Style) {
        let maze = &proven.maze;
        let clues = &mut self.clues;
        clues.affirms = match &self.claim {
            Claim::NoPath(_) => Some(false),
            Claim::Path(path) if !path.stops.iter().any(|stop| maze.is_at_target(stop.spot)) => {
                None
            }
            Claim::Nothing(_) => None,
            _ => Some(true),
        };
        clues.vocabulary = if clues.affirms.is_none() && maze.asked().form != Some(Form::YesNo) {
            no_path::vocabulary(&no_path::without_affirmations(text))
        } else {
            no_path::vocabulary(text)
        };
        if clues.affirms.is_some() || clues.is_in_another_form || !clues.readings.is_empty() {
            return;
        } else if maze.asked().form == Some(Form::YesNo) {
            clues.may_mean = Meaning::TheOther;
        } else if proven.ticks.is_none() && !(clues.has_text && maze.options().numbers_only) {
            clues.may_mean = Meaning::NoPath;
        }
        if let (Some(saying), Some(words)) = (&style.saying, &clues.vocabulary)
            && saying.words.is_subset(words)
        {
            self.claim = Claim::saying(saying.is_yes);
            self.notes = vec!["its words were understood from its other answers".to_owned()];
        }
    }
}

fn room(proven: &Proven) -> usize {
    let maze = &proven.maze;
    let waits: usize = proven
        .path
        .iter()
        .map(|state| maze.rules().wait(maze.rules().state(*state).place) as usize)
        .sum();
    ROOM + ROOM_PER_PLACE * (maze.frame().size() + proven.path.len() + waits)
}

/// An answer stands before a flood of other output, or after it.
fn both_ends(text: &str, room: usize) -> Cow<'_, str> {
    if text.len() <= room {
        return text.into();
    }
    let near = |at: usize| (0..=at).rfind(|at| text.is_char_boundary(*at)).unwrap_or(0);
    let head = &text[..near(room / 8)];
    let tail = &text[near(text.len() - room / 8 * 7)..];
    format!("{head}\n\n{tail}").into()
}
