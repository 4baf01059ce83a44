//! Ranks and grades, which are pure functions of the record and the config.

pub(crate) mod grade;
pub(crate) mod marks;
mod questions;
pub(crate) mod rank;
pub(crate) mod roster;
mod settings;

use std::path::Path;

use crate::config::{Adjustment, Config, Groups, Marking, Sheet};

use crate::record::{Attempt, Entrant, EntrantResults, FORMAT, Hold, MazeEntry, Record, Standing};
use crate::rubric::Finding;
use crate::text::{Fallible, did_you_mean};

/// Puts everything in its fixed order, and works out the standings and the grades.
pub(crate) fn finish(record: &mut Record) {
    record.format = FORMAT;
    record.version = env!("CARGO_PKG_VERSION").to_owned();
    sort(record);
    record.link_maps();
    note_best_known(record);
    grade_all(record);
}

/// Where no optimum is proven, an entrant may have beaten our own path.
fn note_best_known(record: &mut Record) {
    for maze in record.mazes.iter_mut().filter(|maze| maze.best_known.is_some()) {
        let own =
            record.results.iter().filter(|one| one.maze == maze.name && one.part == maze.part);
        maze.best_known = own
            .filter_map(|one| one.length)
            .chain(maze.best_known)
            .min_by_key(|length| length.order());
    }
}

fn sort(record: &mut Record) {
    record.entrants.sort_by(|a, b| (a.game, &a.name).cmp(&(b.game, &b.name)));
    // The parts stay in the order in which they were played.
    let mut parts = Vec::from_iter(record.mazes.iter().map(|maze| &maze.part));
    parts.dedup();
    let order = |attempt: &Attempt| parts.iter().position(|part| **part == attempt.part);
    // No two are equal, and a stable sort would take room for half of them again.
    record.results.sort_unstable_by(|a, b| {
        (order(a), &a.maze, &a.entrant).cmp(&(order(b), &b.maze, &b.entrant))
    });
}

fn grade_all(record: &mut Record) {
    for Entrant { game, details, .. } in &mut record.entrants {
        let standards = game.preset().handout.standards;
        let is_asked = |finding: &mut Finding| {
            standards.contains(&finding.check)
                || record.scheme.points.rubric.contains_key(&finding.check)
        };
        details.findings.extend(details.other_findings.extract_if(.., is_asked));
        details.findings.sort_by_key(|finding| finding.check);
    }
    hold_for_counts(record);
    record.questions = questions::questions(record);
    rank::rank(record);
    record.grades = record.by_entrant().iter().filter_map(grade::grade).collect();
}

/// A program that states no count that we can read, on any maze of a part that asks for one, may
/// have its own words for it. This follows the points, so it is decided anew with each grading.
fn hold_for_counts(record: &mut Record) {
    const CAUSE: &str = "it states no count of expanded nodes that we can read";
    let advice = "read its output; if it has a count in words of its own, set its grade";
    let in_part = |results: &EntrantResults<'_>| {
        let mut attempts = results.attempts.iter();
        let (maze, attempt) =
            attempts.find(|(maze, one)| results.work_fault(maze, one).is_some())?;
        let hold = Hold::new(CAUSE, advice).shown_on(&maze.name, attempt.last_words());
        let has_none = results.attempts.iter().all(|(_, one)| one.expanded.is_none());
        has_none.then(|| hold.in_part(maze.part.clone()))
    };
    let entrants = record.by_entrant();
    let holds = Vec::from_iter(entrants.iter().map(|one| one.by_part().iter().find_map(in_part)));
    for (Entrant { details, .. }, hold) in record.entrants.iter_mut().zip(holds) {
        details.hold = details.hold.take().filter(|other| other.cause != CAUSE).or(hold);
    }
}

/// Grades the results that are stored in `folder` by today's points, if the config sets any or is
/// the one for that folder. A maze that was hidden stays hidden.
pub(crate) fn regrade(record: &mut Record, config: &Config, folder: &Path) -> Fallible<()> {
    let is_its_config = config.is_for(folder);
    let decides = is_its_config || config.sets_points();
    mark_mazes(record, &config.groups(None), decides, is_its_config);
    for other in config.others_above(folder)?.iter().filter(|other| other.is_for(folder)) {
        mark_mazes(record, &other.groups(None), false, false);
    }
    if decides {
        let stored = std::mem::replace(&mut record.scheme, config.policy());
        if !is_its_config && config.part.is_empty() {
            record.scheme.parts = stored.parts;
        }
    }
    record.flags = config.flags_for(folder);
    enter_by_hand(record, config, is_its_config)?;
    grade_all(record);
    Ok(())
}

/// Enters the roster, the settings for single entrants and the marks sheet.
pub(crate) fn enter_by_hand(
    record: &mut Record,
    config: &Config,
    is_its_config: bool,
) -> Fallible<()> {
    sort(record);
    // A setting that names no game is for the one that is in doubt.
    record.questions = questions::questions(record);
    if is_its_config {
        record.roster_warnings.clear();
        for Entrant { details, .. } in &mut record.entrants {
            details.listed = None;
        }
    }
    // Each of the two may give the id by which the other knows an entrant.
    roster::enter(record, config)?;
    settings::enter(record, config, is_its_config);
    roster::enter(record, config)?;
    if let Some(sheet) = config.marks_sheet()?.or(is_its_config.then(Sheet::default)) {
        marks::enter(record, &sheet, config);
    }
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
    if hides_more {
        record.keep_notes_hidden();
        for Entrant { details, .. } in &mut record.entrants {
            details.visible_mistakes.clear();
            details.visible_alternatives.clear();
        }
    }
    let unmatched =
        groups.unmatched(&record.mazes.iter().flat_map(MazeEntry::names).collect::<Vec<_>>(), true);
    if is_its_config || hides_more || !unmatched.is_empty() {
        record.unmatched_hidden = unmatched;
    }
}

/// A warning for each row of the marks sheet and each setting that would silently do nothing, and
/// for each prize that is kept back.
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
        if is_idle && names().next().is_some() {
            let remedy = did_you_mean(name, names(), "write a name or an id that the report shows");
            warnings.push(format!("the adjustment for \"{name}\" matches no entrant; {remedy}"));
        }
    }
    warnings.extend(record.entrants.iter().filter_map(|one| one.details.unclear_setting.clone()));
    warnings.dedup();
    for game in record.games().into_iter().filter(|game| record.scheme.points.prize(*game) > 0.0) {
        let is_kept_back = |one: &Standing| one.game == game && one.prize && one.provisional;
        if record.standings.iter().any(|one| one.kind.is_submission() && is_kept_back(one)) {
            warnings.push(format!(
                "the {game}'s prize is provisional, and is in no grade until the held ones \
                 are settled"
            ));
        }
    }
    warnings
}
