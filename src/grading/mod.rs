//! Ranks and grades, which are pure functions of the record and the config.

pub(crate) mod grade;
mod rank;

use std::path::Path;

use crate::config::{Adjustment, Config, Marking};
use crate::record::{Entrant, FORMAT, Record};
use crate::text::nearest;

/// Puts everything in its fixed order, and works out the standings and the grades.
pub(crate) fn finish(record: &mut Record) {
    (record.format, record.version) = (FORMAT, env!("CARGO_PKG_VERSION").to_owned());
    record.entrants.sort_by(|a, b| (a.game, &a.name).cmp(&(b.game, &b.name)));
    record.results.sort_by(|a, b| (&a.maze, &a.entrant).cmp(&(&b.maze, &b.entrant)));
    record.standings = rank::standings(record);
    grade_all(record);
}

fn grade_all(record: &mut Record) {
    record.grades = record.by_entrant().iter().filter_map(grade::grade).collect();
}

/// Grades the results that are stored in `from` by today's points, if the config sets any or is
/// the one for that folder. A maze that was hidden stays hidden.
pub(crate) fn regrade(record: &mut Record, config: &Config, from: &Path) {
    let (groups, decides) = (config.groups(None), config.is_for(from) || config.sets_points());
    for maze in &mut record.mazes {
        let today = groups.marking(&[&maze.name, maze.configured_name.as_deref().unwrap_or(&maze.name)]);
        maze.marking =
            Marking { hidden: maze.marking.hidden || today.hidden, ..if decides { today } else { maze.marking } };
    }
    for Entrant { name, details, .. } in &mut record.entrants {
        details.late = config.entrant(name, details.student.as_ref()).late.unwrap_or(details.late);
    }
    if decides {
        record.scheme = config.policy();
    }
    grade_all(record);
}

/// A warning for each adjustment whose name is misspelled, since it would silently do nothing.
pub(crate) fn idle_adjustments(record: &Record) -> Vec<String> {
    let names = || record.entrants.iter().filter(|entrant| entrant.kind.is_submission()).map(|entrant| &*entrant.name);
    let mut warnings = Vec::new();
    for adjustment @ Adjustment { entrant: name, .. } in &record.scheme.adjustments {
        let is_idle = record.setup.shard.is_none() && !record.entrants.iter().any(|entrant| entrant.gets(adjustment));
        if is_idle && let Some(near) = nearest(name, names()) {
            warnings.push(format!("the adjustment for \"{name}\" matches no entrant; the nearest is {near}"));
        }
    }
    warnings
}
