//! Gives every entrant a name of its own.

use std::collections::{HashMap, HashSet};

use super::events::EventSink;
use crate::intake::Submission;
use crate::text::free_name;

/// Strategies keep their names. Students who share one are told apart by their ids if they have
/// any, and otherwise by a number.
pub(super) fn tell_apart(
    submissions: &mut [Submission],
    strategies: &HashSet<String>,
    events: &EventSink<'_>,
) {
    let mut counts: HashMap<String, usize> = HashMap::new();
    for submission in submissions.iter() {
        *counts.entry(submission.name.clone()).or_default() += 1;
    }
    let mut given = strategies.clone();
    for submission in submissions {
        let name = submission.name.clone();
        let is_shared = counts[&name] > 1;
        let preferred = match &submission.student {
            Some(student) if is_shared => {
                format!("{name} ({})", crate::text::safe::line(&student.id))
            }
            _ if strategies.contains(&name) => format!("{name} (submission)"),
            _ => name.clone(),
        };
        let is_free = |candidate: &String| {
            !given.contains(candidate) && (*candidate == name || !counts.contains_key(candidate))
        };
        submission.name = free_name(preferred, |number| format!("{name} ({number})"), is_free);
        given.insert(submission.name.clone());
        if submission.name != name {
            let origin = submission.origin.join(", ");
            let new = &submission.name;
            events.warn(format!(
                "two entrants are named {name}; the one from {origin} is entered as \"{new}\""
            ));
        }
    }
}
