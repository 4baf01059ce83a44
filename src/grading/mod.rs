//! Ranks and grades, which are pure functions of the record and the config.

pub(crate) mod grade;
pub(crate) mod marks;
pub(crate) mod rank;
pub(crate) mod roster;

use std::path::Path;

use crate::config::{Adjustment, Config, Groups, Marking, Sheet};
use crate::intake::is_marked_late;
use crate::record::{Entrant, FORMAT, MazeEntry, Record};
use crate::rubric::Finding;
use crate::text::{Fallible, nearest};

/// Puts everything in its fixed order, and works out the standings and the grades.
pub(crate) fn finish(record: &mut Record) {
    (record.format, record.version) = (FORMAT, env!("CARGO_PKG_VERSION").to_owned());
    record.entrants.sort_by(|a, b| (a.game, &a.name).cmp(&(b.game, &b.name)));
    record.results.sort_by(|a, b| (&a.maze, &a.entrant).cmp(&(&b.maze, &b.entrant)));
    record.link_maps();
    grade_all(record);
}

fn grade_all(record: &mut Record) {
    for Entrant { game, details, .. } in &mut record.entrants {
        let standards = game.definition().handout.standards;
        let is_asked = |finding: &mut Finding| {
            standards.contains(&finding.check)
                || record.scheme.points.rubric.contains_key(&finding.check)
        };
        details.findings.extend(details.other_findings.extract_if(.., is_asked));
        details.findings.sort_by_key(|finding| finding.check);
    }
    record.standings = rank::standings(record);
    record.grades = record.by_entrant().iter().filter_map(grade::grade).collect();
}

/// Grades the results that are stored in `folder` by today's points, if the config sets any or is
/// the one for that folder. A maze that was hidden stays hidden.
pub(crate) fn regrade(record: &mut Record, config: &Config, folder: &Path) -> Fallible<()> {
    let is_its_config = config.is_for(folder);
    let decides = is_its_config || config.sets_points();
    mark_mazes(record, &config.groups(None), decides, is_its_config);
    for Entrant { name, details, .. } in &mut record.entrants {
        let own = config.entrant(name, details.student.as_ref());
        let by_download = details
            .marked_late
            .unwrap_or_else(|| details.origin.iter().any(|name| is_marked_late(name)));
        details.late = own.late.unwrap_or(if is_its_config { by_download } else { details.late });
        details.gradebook_id = own.id.or(details.gradebook_id.take().filter(|_| !is_its_config));
        if is_its_config || own.reviewed.is_some() || own.grade.is_some() {
            (details.reviewed, details.set_grade) = (own.reviewed.unwrap_or(false), own.grade);
        }
    }
    if decides {
        record.scheme = config.policy();
    }
    if let Some(sheet) = config.marks_sheet()?.or(is_its_config.then(Sheet::default)) {
        marks::enter(record, &sheet, config);
    }
    grade_all(record);
    Ok(())
}

fn mark_mazes(record: &mut Record, groups: &Groups, decides: bool, is_its_config: bool) {
    let mut hides_more = false;
    for maze in &mut record.mazes {
        let today = groups.marking(&maze.names());
        hides_more |= today.hidden && !maze.marking.hidden;
        maze.marking = Marking {
            hidden: maze.marking.hidden || today.hidden,
            ..if decides { today } else { maze.marking }
        };
    }
    for Entrant { details, .. } in record.entrants.iter_mut().filter(|_| hides_more) {
        (details.visible_mistakes, details.visible_alternatives) = Default::default();
    }
    let unmatched =
        groups.unmatched(&record.mazes.iter().flat_map(MazeEntry::names).collect::<Vec<_>>(), true);
    if is_its_config || hides_more || !unmatched.is_empty() {
        record.unmatched_hidden = unmatched;
    }
}

/// A warning for each row of the marks sheet and each adjustment that would silently do nothing.
pub(crate) fn unused_by_hand(record: &Record) -> Vec<String> {
    let names = || {
        record
            .entrants
            .iter()
            .filter(|entrant| entrant.kind.is_submission())
            .map(|entrant| &*entrant.name)
    };
    let mut warnings =
        [&record.marks_faults[..], &record.marks_warnings, &record.roster_warnings].concat();
    for adjustment @ Adjustment { entrant: name, .. } in &record.scheme.adjustments {
        let is_idle = record.setup.shard.is_none()
            && !record.entrants.iter().any(|entrant| entrant.gets(adjustment));
        if is_idle && let Some(near) = nearest(name, names()) {
            warnings.push(format!(
                "the adjustment for \"{name}\" matches no entrant; the nearest is {near}"
            ));
        }
    }
    warnings
}
