//! A grade, as lines of arithmetic. Each line is rounded to hundredths and the grade is their sum.

use std::collections::BTreeMap;
use std::sync::Arc;

use crate::config::{PartPolicy, Points};
use crate::maze::{ExtraCredit, Verdict};
use crate::record::{Details, EntrantResults, Grade, Line, MazeEntry, MazeKey, WorkFault};
use crate::text::counted;

/// Points that some mazes share by weight.
struct Pool<'a> {
    title: String,
    points: f64,
    is_extra: bool,
    entries: Vec<Entry<'a>>,
}

#[derive(Clone, Copy)]
struct Entry<'a> {
    maze: &'a MazeEntry,
    verdict: Verdict,
    /// What is wrong with its count of nodes, or nothing.
    label: &'static str,
    /// The share of the maze's marks that it earns.
    credit: f64,
}

/// To hundredths, and never -0.
pub(crate) fn rounded(points: f64) -> f64 {
    (points * 100.0).round() / 100.0 + 0.0
}

impl Pool<'_> {
    fn weight(&self) -> f64 {
        self.entries.iter().map(|entry| entry.maze.marking.weight).sum()
    }

    /// Such as "Mazes: 100 × (5 optimal × 1 + 1 longer × 0) / 6". The counts are sums of weights.
    fn line(&self) -> Line {
        let shown = |number: f64| (number * 1e6).round() / 1e6;
        let mut weights: BTreeMap<_, f64> = BTreeMap::new();
        let mut earned = 0.0;
        for Entry { maze, verdict, label, credit } in &self.entries {
            *weights.entry((verdict, label, credit.to_string())).or_default() +=
                maze.marking.weight;
            earned += maze.marking.weight * credit;
        }
        let mut terms = Vec::new();
        for ((verdict, label, credit), weight) in weights {
            terms.push(format!("{} {verdict}{label} × {credit}", shown(weight)));
        }
        let is_weighed = self.entries.iter().any(|entry| entry.maze.marking.weight != 1.0);
        let text = format!(
            "{}{}: {} × ({}) / {}",
            self.title,
            if is_weighed { ", by weight" } else { "" },
            shown(self.points),
            terms.join(" + "),
            shown(self.weight())
        );
        Line { text, points: rounded(self.points * earned / self.weight()) }
    }
}

fn entries<'a>(results: &EntrantResults<'a>) -> Vec<Entry<'a>> {
    let mut entries = Vec::new();
    for (maze, attempt, verdict) in results.counted() {
        let fault = if verdict.is_solved() { results.work_fault(maze, attempt) } else { None };
        let earns = results.is_admitted() && fault.is_none();
        let credit = results.policy.credit(maze.game, maze.part.as_deref(), verdict);
        let label = fault.map_or("", WorkFault::label);
        entries.push(Entry { maze, verdict, label, credit: if earns { credit } else { 0.0 } });
    }
    entries.retain(|entry| entry.maze.marking.weight > 0.0);
    entries
}

/// The marks, part by part, and then the extra credit.
fn pools<'a>(results: &EntrantResults<'a>) -> Vec<Pool<'a>> {
    let entries = entries(results);
    let mut pools = Vec::new();
    let mut harder = Vec::new();
    for own in entries.chunk_by(|a, b| a.maze.part == b.maze.part) {
        // A set with nothing but four-way mazes is a course in which they are the assignment.
        let is_all_extra = own.iter().all(|entry| entry.maze.is_extra());
        let (extra, basic): (Vec<_>, Vec<_>) =
            own.iter().copied().partition(|entry| entry.maze.is_extra() && !is_all_extra);
        harder.extend(extra);
        let part = own[0].maze.part.as_deref();
        let title = part.map_or("Mazes".to_owned(), |part| format!("Part {part}"));
        pools.push(Pool { title, points: worth(results, part), is_extra: false, entries: basic });
    }
    let game = results.entrant.game;
    let (title, entries) = match game.preset().handout.extra_credit_for {
        ExtraCredit::HarderMazes => ("Extra-credit mazes", harder),
        ExtraCredit::ShortestPaths => {
            ("Extra credit for shortest paths", for_shortest_paths(results, entries))
        }
    };
    let points = results.policy.points.extra_credit(game);
    if points > 0.0 && !entries.is_empty() {
        pools.push(Pool { title: title.to_owned(), points, is_extra: true, entries });
    }
    pools
}

/// A part that asks for any path, as one on depth-first search does, has no share in this.
fn for_shortest_paths<'a>(results: &EntrantResults<'_>, mut all: Vec<Entry<'a>>) -> Vec<Entry<'a>> {
    all.retain(|entry| !results.policy.takes_any_path(entry.maze.part.as_deref()));
    for entry in &mut all {
        let is_shortest = entry.verdict == Verdict::Optimal && entry.label.is_empty();
        entry.credit = f64::from(is_shortest && results.is_admitted());
    }
    all
}

/// The parts share what is not marked by hand, in proportion to their points.
fn worth(results: &EntrantResults<'_>, part: Option<&str>) -> f64 {
    let policy = results.policy;
    let all: f64 = parts(results).map(|part| part.points).sum();
    let share = policy.part(part).map_or(1.0, |part| part.points / all.max(f64::MIN_POSITIVE));
    (results.total() - policy.points.manual) * share
}

fn parts<'a>(results: &EntrantResults<'a>) -> impl Iterator<Item = &'a PartPolicy> {
    let game = results.entrant.game;
    results.policy.parts.iter().filter(move |part| part.game.is_none_or(|own| own == game))
}

/// What the mazes that it was judged on are worth, without extra credit.
pub(crate) fn at_stake(results: &EntrantResults<'_>) -> f64 {
    let mut judged = Vec::from_iter(results.attempts.iter().map(|(maze, _)| maze.part.as_deref()));
    judged.dedup();
    rounded(judged.into_iter().map(|part| worth(results, part)).sum())
}

/// Why the results cannot be graded by the parts that the config has now.
fn unfit_parts(results: &EntrantResults<'_>, pools: &[Pool<'_>]) -> Option<String> {
    let judged = || results.attempts.iter().map(|(maze, _)| maze.part.as_deref());
    let is_judged = |part: &PartPolicy| judged().any(|name| name == Some(&part.name));
    let is_known = |name: Option<&str>| name.is_none() || results.policy.part(name).is_some();
    if !parts(results).all(is_judged) || !judged().all(is_known) {
        return Some("these results were made with other parts; run again".to_owned());
    }
    let counts = |part: &&PartPolicy| {
        pools.iter().any(|pool| pool.entries[0].maze.part.as_ref() == Some(&part.name))
    };
    let idle = parts(results).find(|part| part.points > 0.0 && !counts(part))?;
    Some(format!("no maze of the part {} counts; set count_unsolvable, or add one", idle.name))
}

/// What one maze adds to a grade.
pub(crate) struct Share {
    pub(crate) earned: f64,
    /// Without extra credit.
    pub(crate) worth: f64,
    /// It earns nothing but extra credit.
    pub(crate) is_extra: bool,
}

/// For each maze that counts.
pub(crate) fn share_of<'a>(results: &EntrantResults<'a>) -> BTreeMap<MazeKey<'a>, Share> {
    let mut shares = BTreeMap::new();
    for pool in pools(results) {
        let unit = pool.points / pool.weight();
        for Entry { maze, credit, .. } in &pool.entries {
            let blank = Share { earned: 0.0, worth: 0.0, is_extra: pool.is_extra };
            let share = shares.entry(maze.key()).or_insert(blank);
            share.earned += unit * maze.marking.weight * credit;
            share.worth += if pool.is_extra { 0.0 } else { unit * maze.marking.weight };
        }
    }
    shares
}

/// `None` for a strategy.
pub(super) fn grade(results: &EntrantResults<'_>) -> Option<Grade> {
    let entrant = results.entrant;
    if !entrant.kind.is_submission() {
        return None;
    }
    let mut grade = Grade {
        game: entrant.game,
        entrant: Arc::clone(&entrant.name),
        points: None,
        out_of: results.total(),
        pending: None,
        lines: Vec::new(),
        so_far: None,
    };
    match lines(results) {
        Ok(lines) => grade.lines = lines,
        Err(cause) => return Some(Grade { pending: Some(cause), ..grade }),
    }
    if let Some(hold) = results.hold() {
        grade.pending = Some(format!("held: {}", hold.full_cause()));
        grade.so_far = Some(sum(&grade.lines));
    } else if let Some(heading) = results.awaited_mark() {
        grade.pending = Some(format!("the marks sheet gives no {heading}"));
    } else {
        grade.points = Some(sum(&grade.lines));
    }
    Some(grade)
}

/// The arithmetic, or why there can be none yet.
fn lines(results: &EntrantResults<'_>) -> Result<Vec<Line>, String> {
    let pools = pools(results);
    if let Some(fault) = results.fault_in_marks() {
        Err(fault.to_owned())
    } else if let Some(points) = results.entrant.details.grade_by_hand() {
        Ok(vec![line("Set by the instructor", points)])
    } else if let Some(attempt) = results.judge_error() {
        Err(format!("judge-error: {}", attempt.message))
    } else if results.setup.shard.is_some() {
        Err("this is one shard of a run; merge the shards first".to_owned())
    } else if let Some(cause) = unfit_parts(results, &pools) {
        Err(cause)
    } else if pools.is_empty() {
        Err("no maze counts for points".to_owned())
    } else {
        Ok(adjusted(earned(results, &pools), results))
    }
}

fn line(text: impl Into<String>, points: f64) -> Line {
    Line { text: text.into(), points: rounded(points) }
}

/// A line for each part, and one for the extra credit.
pub(crate) fn earned_lines(results: &EntrantResults<'_>) -> Vec<Line> {
    pools(results).iter().map(Pool::line).collect()
}

/// What the work earns by itself: without the prize, lateness or anything entered by hand.
pub(crate) fn automatic(results: &EntrantResults<'_>) -> f64 {
    let earned: f64 = earned_lines(results).iter().map(|line| line.points).sum();
    let taken = deductions(&results.entrant.details, &results.policy.points);
    rounded((earned - taken.map(|(_, cost)| cost).sum::<f64>()).max(0.0))
}

fn sum(lines: &[Line]) -> f64 {
    rounded(lines.iter().map(|line| line.points).sum())
}

fn earned(results: &EntrantResults<'_>, pools: &[Pool<'_>]) -> Vec<Line> {
    let entrant = results.entrant;
    let points = &results.policy.points;
    let mut lines: Vec<Line> = pools.iter().map(Pool::line).collect();
    if !results.is_admitted() {
        lines.push(line("Only programs earn marks, and no program was handed in", 0.0));
    }
    if let Some(given) = entrant.details.marks.as_ref().and_then(|marks| marks.points) {
        let out_of = if points.manual > 0.0 {
            format!(": {given} of {}", points.manual)
        } else {
            String::new()
        };
        lines.push(line(format!("Marked by hand{out_of}"), given));
    }
    let prize = points.prize(entrant.game);
    match results.standing.filter(|standing| standing.prize && prize > 0.0) {
        // A gradebook keeps the higher of two grades, so a prize could not be taken back.
        Some(standing) if standing.provisional => {
            lines.push(line(format!("Prize (provisional): {prize} more, once it is final"), 0.0));
        }
        Some(_) => lines.push(line("Prize", prize)),
        None => {}
    }
    lines
}

fn adjusted(mut lines: Vec<Line>, results: &EntrantResults<'_>) -> Vec<Line> {
    let entrant = results.entrant;
    let points = &results.policy.points;
    lines.extend(deductions(&entrant.details, points).map(|(text, cost)| line(text, -cost)));
    if let Some((title, percent)) = lateness(&entrant.details, points) {
        let so_far = sum(&lines).max(0.0);
        let text = format!("{title}: {}% of {so_far}", rounded(percent));
        lines.push(line(text, -so_far * percent / 100.0));
    }
    for adjustment in results.policy.adjustments.iter().filter(|one| entrant.gets(one)) {
        lines.push(line(format!("Adjustment: {}", adjustment.reason), adjustment.points));
    }
    if sum(&lines) < 0.0 {
        lines.push(line("A grade is never below 0", -sum(&lines)));
    }
    lines
}

/// How late a submission is, in words, and the percentage that this costs.
fn lateness(details: &Details, points: &Points) -> Option<(String, f64)> {
    let Some(days) = details.late_days() else {
        return (details.late && points.late_penalty > 0.0)
            .then(|| ("Late".to_owned(), points.late_penalty));
    };
    let free = details
        .marks
        .as_ref()
        .and_then(|marks| marks.slip_days)
        .unwrap_or(points.slip_days)
        .min(days);
    let slip =
        if free > 0.0 { format!(", less {}", counted(free, "slip day")) } else { String::new() };
    let (rate, percent) = match points.late_per_day {
        _ if days == free => (String::new(), 0.0),
        0.0 => (String::new(), points.late_penalty),
        daily => (format!(", at {daily}% a day"), ((days - free) * daily).min(100.0)),
    };
    (days > 0.0).then(|| (format!("Late by {}{slip}{rate}", counted(days, "day")), percent))
}

pub(crate) fn deductions(
    details: &Details,
    points: &Points,
) -> impl Iterator<Item = (String, f64)> {
    let unmet = points
        .rubric
        .iter()
        .filter(|(check, _)| details.findings.iter().any(|finding| finding.check == **check));
    let habits = points.habits.iter().filter(|(habit, _)| details.habits.contains(habit));
    let unmet = unmet.map(|(check, cost)| (format!("Rubric not met: {}", check.title()), *cost));
    unmet
        .chain(habits.map(|(habit, cost)| {
            (format!("Differs from the assignment: {}", habit.clause()), *cost)
        }))
        .filter(|(_, cost)| *cost > 0.0)
}
