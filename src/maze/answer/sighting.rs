//! The paths that an output holds, and which of them is the likeliest to be its answer.

use std::collections::HashSet;
use std::ops::Range;

use super::clues::Slot;
use super::output::words::{Cue, heads_a_trace, is_in, is_shortest, label};
use crate::maze::{Form, Maze, Spot, Stop, Style, WalkedPath};

/// So many differently worded paths are remembered of one answer.
const SLOTS_KEPT: usize = 16;

/// Of more paths than this, the first are not looked at.
pub(super) const MOST_PATHS: usize = 20_000;

/// Keeps a growing list small, and at least its last [`MOST_PATHS`].
pub(super) fn forget_the_first<T>(all: &mut Vec<T>) {
    if all.len() >= 2 * MOST_PATHS {
        all.drain(..MOST_PATHS);
    }
}

/// A path that one form has found.
pub(super) struct Sighting {
    pub(super) path: WalkedPath,
    pub(super) form: Form,
    /// Where it stands among the output's tokens.
    pub(super) span: Range<usize>,
    /// The numbers in that span whose words say no more than this are a part of the path.
    pub(super) owns: Cue,
    pub(super) heading: Heading,
    pub(super) notes: Vec<String>,
    /// Its length is what its author would count.
    pub(super) is_plain: bool,
    /// It may be only talk, as a lone letter or the two ends in a sentence are.
    pub(super) is_faint: bool,
}

/// What the words before a path say.
#[derive(Clone, Copy)]
pub(super) struct Heading {
    pub(super) label: u64,
    pub(super) is_shortest: bool,
    is_of_a_trace: bool,
}

impl Heading {
    /// A prompt may share its line, so only the last few words count.
    pub(super) fn of(words: &[&str], form: Form) -> Self {
        let last = |count: usize| &words[words.len().saturating_sub(count)..];
        Self {
            label: label((last(3), form)),
            is_shortest: last(8).iter().any(|word| is_shortest(word))
                && !last(8).iter().any(|word| is_in("far not", word)),
            is_of_a_trace: last(4).iter().any(|word| heads_a_trace(word)),
        }
    }
}

impl Sighting {
    pub(super) fn of(maze: &Maze, stops: Vec<Stop>, form: Form) -> Self {
        Self {
            path: WalkedPath::of(maze, stops),
            form,
            span: 0..0,
            owns: Cue::Length,
            heading: Heading::of(&[], form),
            notes: Vec::new(),
            is_plain: true,
            is_faint: false,
        }
    }

    pub(super) fn is_legal(&self) -> bool {
        self.path.walk.is_ok()
    }

    fn spots(&self) -> impl Iterator<Item = Spot> {
        self.path.stops.iter().map(|stop| stop.spot)
    }

    /// The same for the same moves, wherever they begin.
    fn shape(&self) -> u64 {
        let moved = |(from, to): (Spot, Spot)| {
            (to.row.wrapping_sub(from.row), to.column.wrapping_sub(from.column))
        };
        label(self.spots().zip(self.spots().skip(1)).map(moved).take(200).collect::<Vec<_>>())
    }
}

/// What the entrant's other answers need to know of these, in order to tell wording from answers.
pub(super) fn slots(found: &[Sighting], maze: &Maze) -> Vec<Slot> {
    let legal = found.iter().filter(|one| one.is_legal());
    let fewest = legal.map(|one| one.path.stops.len()).min().unwrap_or(usize::MAX);
    let mut slots: Vec<Slot> = Vec::new();
    for one in found.iter().rev() {
        if slots.len() < SLOTS_KEPT && slots.iter().all(|slot| slot.label != one.heading.label) {
            let rambles = one.path.stops.len() > fewest || !one.path.joins_the_ends(maze);
            slots.push(Slot {
                label: one.heading.label,
                content: one.shape(),
                is_legal: one.is_legal(),
                is_like_a_trace: !one.is_legal() && rambles && !one.heading.is_shortest,
            });
        }
    }
    slots
}

/// Leaves out what is surely no answer, as long as something else is left.
pub(super) fn drop_talk(found: &mut Vec<Sighting>, maze: &Maze, style: &Style) {
    keep_if_any(found, |one| !style.passed_over.contains(&one.heading.label));
    keep_if_any(found, |one| !one.is_faint);
    keep_if_any(found, |one| one.is_legal() || !one.heading.is_of_a_trace);
    // A list of the cells that a search went through holds those of its path, and more.
    if let Some(path) = found.iter().rfind(|one| one.path.stops.len() > 2 && one.is_legal()) {
        let own = path.heading.label;
        let mut cells: HashSet<Spot> = path.spots().collect();
        cells.retain(|cell| !maze.is_at_target(*cell));
        found.retain(|one| {
            let shared = || one.spots().filter(|cell| cells.contains(cell)).collect::<HashSet<_>>();
            let is_apart = one.heading.label != own && !one.heading.is_shortest;
            one.is_legal() || !is_apart || shared().len() < cells.len()
        });
    }
}

pub(super) fn keep_if_any<T>(all: &mut Vec<T>, is_wanted: impl Fn(&T) -> bool) {
    if all.iter().any(&is_wanted) {
        all.retain(is_wanted);
    }
}

/// The likeliest to be the answer: in the first form, the one that is called the shortest, and
/// otherwise the last. It is never chosen for being legal or short.
pub(super) fn likeliest(found: &[Sighting], maze: &Maze) -> Option<usize> {
    (0..found.len()).max_by_key(|at| {
        let Sighting { form, heading, path, .. } = &found[*at];
        let is_whole = *form != Form::Cells || path.joins_the_ends(maze);
        let has_other_forms = found[0].form != found[found.len() - 1].form;
        let rank = std::cmp::Reverse(*form);
        (!heading.is_of_a_trace, is_whole || !has_other_forms, rank, heading.is_shortest)
    })
}

/// Of the others, those whose verdict may differ most from that of the likeliest.
pub(super) fn rivals(found: &[Sighting], first: usize) -> Vec<usize> {
    let mut others: Vec<usize> = (0..found.len()).filter(|at| *at != first).collect();
    // A second form only illustrates the first, so a fault in it may be in how we read it.
    others.retain(|at| found[*at].is_legal() || found[*at].form == found[first].form);
    others.sort_by_key(|at| found[*at].path.walk.as_ref().map_or(u64::MAX, |ticks| *ticks));
    if others.len() > 4 {
        others.drain(3..others.len() - 1);
    }
    others
}
