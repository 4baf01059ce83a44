//! The prison's rules, step by step, each with its explanation.

use super::blocks::Prison;
use crate::games::common::{Fault, Graph};
use crate::graph::{Place, Stop};

/// The length of a legal path. `may_back_up` allows the handout's moves without a door.
pub(super) fn walk(prison: &Prison, stops: &[Stop], may_back_up: bool) -> Result<u64, Fault> {
    let last = stops.len().saturating_sub(1);
    let (end, exit) = (follow(prison, stops, may_back_up)?, prison.target());
    if end == exit && !stops.is_empty() {
        return Ok(last as u64);
    }
    let message = format!(
        "the path stops at block {end} after step {last}, and never reaches the exit, block {exit}"
    );
    Err(Fault::on_arrival(last, message))
}

/// The block at which a run of legal steps ends.
pub(super) fn follow(prison: &Prison, stops: &[Stop], may_back_up: bool) -> Result<Place, Fault> {
    if let Some(first) = stops.first().filter(|first| first.spot.row != 0) {
        let message =
            format!("the path begins at block {}, but the start is block 0", first.spot.row);
        return Err(Fault::of_step(0, message));
    }
    let (mut here, mut trail) = (0, Vec::new());
    for (step, stop) in stops.iter().enumerate().skip(1) {
        let refuse = |rule: String| {
            Fault::of_step(
                step,
                format!(
                    "step {step} goes from block {here} to block {}, but {rule}",
                    stop.spot.row
                ),
            )
        };
        let to = Place::try_from(stop.spot.row).ok().filter(|to| *to <= prison.target());
        here = match to {
            _ if here == prison.target() => {
                return Err(refuse("the journey ends on entering the exit".to_owned()));
            }
            None => return Err(refuse(format!("the ids run from 0 to {}", prison.target()))),
            Some(to) if take_step(prison, &mut trail, (here, to), may_back_up) => to,
            Some(to) => return Err(refuse(explain_no_door(prison, here, to))),
        };
    }
    Ok(here)
}

/// `trail` holds the blocks behind the monkey, which it may back up through one at a time.
fn take_step(
    prison: &Prison,
    trail: &mut Vec<Place>,
    (from, to): (Place, Place),
    may_back_up: bool,
) -> bool {
    if may_back_up && trail.last() == Some(&to) {
        trail.pop();
    } else if prison.leads(from, to) {
        if may_back_up && from != to {
            trail.push(from);
        }
    } else if may_back_up && to == 0 {
        trail.clear();
    } else {
        return false;
    }
    true
}

fn explain_no_door(prison: &Prison, from: Place, to: Place) -> String {
    let doors = prison.doors()[from as usize].into_iter().filter(|door| *door <= prison.target());
    let doors: Vec<String> = doors.map(|door| door.to_string()).collect();
    match doors.is_empty() {
        _ if prison.lists(to, from) => {
            format!(
                "that door is one-way: block {to} lists {from}, and block {from} does not list {to}"
            )
        }
        true => format!("block {from} has no doors"),
        false => {
            format!("block {from} has no door to {to}; its doors lead to {}", doors.join(", "))
        }
    }
}
