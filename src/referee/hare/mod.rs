//! Judges a hare's answer.

mod answer;
mod length;
mod lexer;
mod walk;

use answer::Answer;
use length::Stated;
pub(super) use walk::{Waits, walk};

use super::{Judgement, Referee, Stop, Verdict, no_path};
use crate::maze::hare::Grid;

const FORMS: &str = "no path can be read: write each cell as (row, column), as in (0, 0) -> (0, 1), or say \"no path\"";

pub(super) fn judge_text(referee: &Referee, grid: &Grid, text: &str) -> Judgement {
    let (start, target) = (grid.spot(grid.start()), grid.spot(grid.target()));
    let answer = Answer::read(text, start, target);
    let reaches_target = answer.stops.iter().any(|stop| stop.spot == target);
    // "No path from (0, 0) to (5, 4)" names the ends and is no path.
    let only_names_ends = answer.is_scattered && answer.stops.iter().all(|stop| [start, target].contains(&stop.spot));
    let says_no_path = || answer.nearest == Some(Stated::Endless) || no_path::is_said_in(text);
    if (!reaches_target || only_names_ends && walk(grid, &answer.stops, Waits::Repeated).is_err()) && says_no_path() {
        return Judgement::of_no_path(referee.proven(), if only_names_ends { Vec::new() } else { answer.stops });
    } else if answer.stops.is_empty() {
        return referee.fail(Verdict::Unreadable, FORMS);
    }
    let (stated, notes) = (answer.length, answer.notes(reaches_target));
    let mut judgement = judge_path(referee, grid, answer.stops);
    judgement.notes.extend(notes);
    check_length(&mut judgement, stated);
    judgement
}

fn judge_path(referee: &Referee, grid: &Grid, stops: Vec<Stop>) -> Judgement {
    let goes_back = |pair: &[Stop]| {
        let (from, to) = (pair[0].spot, pair[1].spot);
        matches!((to.row.saturating_sub(from.row), to.column.saturating_sub(from.column)), (-1, 0) | (0, -1))
    };
    let begins_rightly = stops.first().is_some_and(|stop| stop.spot == grid.spot(grid.start()));
    let four_way = grid.allows_four_way_too() && begins_rightly && stops.windows(2).any(goes_back);
    let proven = match referee.standard(four_way) {
        Ok(proven) => proven,
        Err(message) => return referee.fail(Verdict::JudgeError, message),
    };
    let waits = Waits::used_in(grid, &stops);
    let mut judgement = Judgement::of_walk(proven, walk(proven.maze().grid().unwrap_or(grid), &stops, waits), stops);
    judgement.four_way = four_way;
    judgement
        .notes
        .extend(four_way.then(|| "the path moves left or up, so it was judged by the four-way rules".to_owned()));
    let is_accepted_short = waits == Waits::Once && judgement.length.is_some();
    judgement.notes.extend(
        is_accepted_short
            .then(|| "each waiting cell is written once; the handout repeats it for each step of the wait".to_owned()),
    );
    judgement
}

fn check_length(judgement: &mut Judgement, stated: Option<Stated>) {
    judgement.stated = stated.and_then(Stated::whole);
    let Some(length) = judgement.length.filter(|_| judgement.verdict.is_solved()) else { return };
    let moves = judgement.stops.len() as u64 - 1;
    match stated {
        None => judgement.notes.push("no length is stated".to_owned()),
        Some(stated) if stated.whole() == Some(length) => {}
        Some(stated) => {
            let sum =
                format!("{} and {}", crate::text::counted(moves, "move"), crate::text::counted(length - moves, "wait"));
            judgement
                .misstate(format!("the path is legal and has length {length} ({sum}), but the answer states {stated}"));
        }
    }
}
