//! Ranks and grades, which are pure functions of the record and the config.

pub(crate) mod grade;
mod rank;

use std::path::Path;

use crate::config::{Adjustment, Config, Marking};
use crate::record::{Entrant, FORMAT, Record};
use crate::rubric::Finding;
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
    for Entrant { game, details, .. } in &mut record.entrants {
        let standards = game.definition().handout.standards;
        let is_asked = |finding: &mut Finding| {
            standards.contains(&finding.check) || record.scheme.points.rubric.contains_key(&finding.check)
        };
        details.findings.extend(details.other_findings.extract_if(.., is_asked));
        details.findings.sort_by_key(|finding| finding.check);
    }
    record.grades = record.by_entrant().iter().filter_map(grade::grade).collect();
}

/// Grades the results that are stored in `from` by today's points, if the config sets any or is
/// the one for that folder. A maze that was hidden stays hidden.
pub(crate) fn regrade(record: &mut Record, config: &Config, from: &Path) {
    let (groups, is_its_config) = (config.groups(None), config.is_for(from));
    let decides = is_its_config || config.sets_points();
    for maze in &mut record.mazes {
        let today = groups.marking(&[&maze.name, maze.configured_name.as_deref().unwrap_or(&maze.name)]);
        maze.marking =
            Marking { hidden: maze.marking.hidden || today.hidden, ..if decides { today } else { maze.marking } };
    }
    for Entrant { name, details, .. } in &mut record.entrants {
        let own = config.entrant(name, details.student.as_ref());
        details.late = own.late.unwrap_or(details.late);
        if is_its_config || own.reviewed.is_some() || own.grade.is_some() {
            (details.reviewed, details.set_grade) = (own.reviewed.unwrap_or(false), own.grade);
        }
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
