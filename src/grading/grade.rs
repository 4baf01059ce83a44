//! A grade, as lines of arithmetic. Each line is rounded to hundredths and the grade is their sum.

use std::collections::BTreeMap;
use std::sync::Arc;

use crate::config::Points;
use crate::maze::{ExtraCredit, Verdict};
use crate::record::{Details, EntrantResults, Grade, Line, MazeEntry};
use crate::text::counted;

/// Points that some mazes share by weight.
struct Pool<'a> {
    title: &'static str,
    points: f64,
    is_extra: bool,
    /// Each maze, its verdict, and the share of its marks that this earns.
    entries: Vec<(&'a MazeEntry, Verdict, f64)>,
}

/// To hundredths, and never -0.
pub(crate) fn rounded(points: f64) -> f64 {
    (points * 100.0).round() / 100.0 + 0.0
}

impl Pool<'_> {
    fn weight(&self) -> f64 {
        self.entries.iter().map(|(maze, ..)| maze.marking.weight).sum()
    }

    /// Such as "Mazes: 100 × (5 optimal × 1 + 1 longer × 0) / 6". The counts are sums of weights.
    fn line(&self) -> Line {
        let mut terms: BTreeMap<Verdict, (f64, f64)> = BTreeMap::new();
        for (maze, verdict, credit) in &self.entries {
            terms.entry(*verdict).or_insert((0.0, *credit)).0 += maze.marking.weight;
        }
        let earned: f64 = terms.values().map(|(weight, credit)| weight * credit).sum();
        let shown = |number: f64| (number * 1e6).round() / 1e6;
        let term = |(verdict, (weight, credit)): (&Verdict, &(f64, f64))| {
            format!("{} {verdict} × {credit}", shown(*weight))
        };
        let sum = terms.iter().map(term).collect::<Vec<_>>().join(" + ");
        let by_weight = if self.entries.iter().any(|(maze, ..)| maze.marking.weight != 1.0) {
            ", by weight"
        } else {
            ""
        };
        let text = format!(
            "{}{by_weight}: {} × ({sum}) / {}",
            self.title,
            shown(self.points),
            shown(self.weight())
        );
        Line { text, points: rounded(self.points * earned / self.weight()) }
    }
}

/// The marks, then the extra credit.
fn pools<'a>(results: &EntrantResults<'a>) -> Vec<Pool<'a>> {
    let game = results.entrant.game;
    let points = &results.policy.points;
    let weighed = results.counted().into_iter().filter(|(maze, ..)| maze.marking.weight > 0.0);
    let admitted = f64::from(results.is_admitted());
    let entries: Vec<_> = weighed
        .map(|(maze, _, verdict)| (maze, verdict, admitted * points.credit(game, verdict)))
        .collect();
    // A set with nothing but four-way mazes is a course in which they are the assignment.
    let is_all_extra = entries.iter().all(|(maze, ..)| maze.is_extra());
    let (harder, basic): (Vec<_>, Vec<_>) =
        entries.iter().copied().partition(|(maze, ..)| maze.is_extra() && !is_all_extra);
    let if_shortest = |&(maze, verdict, _): &(_, Verdict, f64)| {
        (maze, verdict, admitted * f64::from(verdict == Verdict::Optimal))
    };
    let (extra_title, extra) = match game.preset().handout.extra_credit_for {
        ExtraCredit::HarderMazes => ("Extra-credit mazes", harder),
        ExtraCredit::ShortestPaths => {
            ("Extra credit for shortest paths", entries.iter().map(if_shortest).collect())
        }
    };
    let pools = [
        Pool {
            title: "Mazes",
            points: points.total - points.manual,
            is_extra: false,
            entries: basic,
        },
        Pool {
            title: extra_title,
            points: points.extra_credit(game),
            is_extra: true,
            entries: extra,
        },
    ];
    pools
        .into_iter()
        .filter(|pool| !pool.entries.is_empty() && (pool.points > 0.0 || !pool.is_extra))
        .collect()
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
pub(crate) fn shares<'a>(results: &EntrantResults<'a>) -> BTreeMap<&'a str, Share> {
    let mut shares: BTreeMap<&str, Share> = BTreeMap::new();
    for pool in pools(results) {
        let unit = pool.points / pool.weight();
        for (maze, _, credit) in &pool.entries {
            let share = shares.entry(&maze.name).or_insert(Share {
                earned: 0.0,
                worth: 0.0,
                is_extra: pool.is_extra,
            });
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
        out_of: results.policy.points.total,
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
    } else if pools.is_empty() {
        Err("no maze counts for points".to_owned())
    } else {
        Ok(adjusted(earned(results, &pools), results))
    }
}

fn line(text: impl Into<String>, points: f64) -> Line {
    Line { text: text.into(), points: rounded(points) }
}

/// What the work earns by itself: without the prize, lateness or anything entered by hand.
pub(crate) fn automatic(results: &EntrantResults<'_>) -> f64 {
    let earned: f64 = pools(results).iter().map(|pool| pool.line().points).sum();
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

fn deductions(details: &Details, points: &Points) -> impl Iterator<Item = (String, f64)> {
    let unmet = points
        .rubric
        .iter()
        .filter(|(check, _)| details.findings.iter().any(|finding| finding.check == **check));
    let habits = points.habits.iter().filter(|(habit, _)| details.habits.contains(habit));
    let unmet = unmet.map(|(check, cost)| (format!("Rubric not met: {}", check.title()), *cost));
    unmet
        .chain(habits.map(|(habit, cost)| (format!("Habit {habit}: {}", habit.clause()), *cost)))
        .filter(|(_, cost)| *cost > 0.0)
}
