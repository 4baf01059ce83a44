//! Gives every entrant a name of its own.

use std::collections::{HashMap, HashSet};

use super::Herald;
use crate::intake::Submission;

/// Strategies keep their names. Students who share one are told apart by their ids if they have
/// any, and otherwise by a number.
pub(super) fn tell_apart(submissions: &mut [Submission], strategies: &HashSet<String>, herald: &Herald<'_>) {
    let mut counts: HashMap<String, usize> = HashMap::new();
    submissions.iter().for_each(|submission| *counts.entry(submission.name.clone()).or_default() += 1);
    let mut given = strategies.clone();
    for submission in submissions {
        let name = submission.name.clone();
        let is_shared = counts[&name] > 1;
        let preferred = match &submission.student {
            Some(student) if is_shared => format!("{name} ({})", crate::text::safe::line(&student.id)),
            _ if strategies.contains(&name) => format!("{name} (submission)"),
            _ => name.clone(),
        };
        let is_free =
            |candidate: &String| !given.contains(candidate) && (*candidate == name || !counts.contains_key(candidate));
        submission.name = std::iter::once(preferred)
            .chain((2..).map(|number| format!("{name} ({number})")))
            .find(is_free)
            .unwrap_or_default();
        given.insert(submission.name.clone());
        if submission.name != name {
            herald.warn(format!(
                "two entrants are named {name}; the one from {} is entered as \"{}\"",
                submission.origin.join(", "),
                submission.name
            ));
        }
    }
}
