//! A grade, as lines of arithmetic. Each line is rounded to hundredths and the grade is their sum.

use std::collections::BTreeMap;
use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::{MazeEntry, Points, Record, Sheet};
use crate::maze::{Game, Rules};
use crate::referee::Verdict;

#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) struct Grade {
    pub(crate) game: Game,
    pub(crate) entrant: Arc<str>,
    /// `None` while there is no grade yet.
    pub(crate) points: Option<f64>,
    pub(crate) out_of: f64,
    /// Why there is none.
    pub(crate) pending: Option<String>,
    pub(crate) lines: Vec<Line>,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) struct Line {
    pub(crate) text: String,
    pub(crate) points: f64,
}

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
        self.entries.iter().for_each(|(maze, verdict, credit)| {
            terms.entry(*verdict).or_insert((0.0, *credit)).0 += maze.marking.weight
        });
        let earned: f64 = terms.values().map(|(weight, credit)| weight * credit).sum();
        let shown = |number: f64| (number * 1e6).round() / 1e6;
        let sum: Vec<String> = terms
            .iter()
            .map(|(verdict, (weight, credit))| format!("{} {verdict} × {credit}", shown(*weight)))
            .collect();
        let by_weight =
            if self.entries.iter().any(|(maze, ..)| maze.marking.weight != 1.0) { ", by weight" } else { "" };
        let text = format!(
            "{}{by_weight}: {} × ({}) / {}",
            self.title,
            shown(self.points),
            sum.join(" + "),
            shown(self.weight())
        );
        Line { text, points: rounded(self.points * earned / self.weight()) }
    }
}

/// The marks, then the extra credit.
fn pools<'a>(sheet: &Sheet<'a>, record: &Record) -> Vec<Pool<'a>> {
    let (game, points) = (sheet.entrant.game, &record.scheme.points);
    let counted = sheet.counted().into_iter().filter(|(maze, ..)| maze.marking.weight > 0.0);
    let entries: Vec<_> = counted.map(|(maze, _, verdict)| (maze, verdict, points.credit(game, verdict))).collect();
    let is_extra = |maze: &MazeEntry| maze.marking.extra_credit.unwrap_or(maze.rules == Some(Rules::FourWay));
    // A set with nothing but four-way mazes is a course in which they are the assignment.
    let is_all_extra = entries.iter().all(|(maze, ..)| is_extra(maze));
    let (mut extra, basic): (Vec<_>, Vec<_>) =
        entries.iter().copied().partition(|(maze, ..)| is_extra(maze) && !is_all_extra);
    if game == Game::Prison {
        extra = entries
            .into_iter()
            .map(|(maze, verdict, _)| (maze, verdict, f64::from(verdict == Verdict::Optimal)))
            .collect();
    }
    let extra_title = if game == Game::Hare { "Extra-credit mazes" } else { "Extra credit for shortest paths" };
    let pools = [
        Pool { title: "Mazes", points: points.total, is_extra: false, entries: basic },
        Pool { title: extra_title, points: points.extra_credit(game), is_extra: true, entries: extra },
    ];
    pools.into_iter().filter(|pool| !pool.entries.is_empty() && (pool.points > 0.0 || !pool.is_extra)).collect()
}

/// For each maze that counts: what it earned, and what it is worth without extra credit.
pub(crate) fn shares<'a>(sheet: &Sheet<'a>, record: &Record) -> BTreeMap<&'a str, (f64, f64)> {
    let mut shares: BTreeMap<&str, (f64, f64)> = BTreeMap::new();
    for pool in pools(sheet, record) {
        let unit = pool.points / pool.weight();
        for (maze, _, credit) in &pool.entries {
            let (earned, worth) = shares.entry(&maze.name).or_default();
            *earned += unit * maze.marking.weight * credit;
            *worth += if pool.is_extra { 0.0 } else { unit * maze.marking.weight };
        }
    }
    shares
}

/// `None` for a strategy.
pub(super) fn grade(sheet: &Sheet<'_>, record: &Record) -> Option<Grade> {
    let entrant = Some(sheet.entrant).filter(|entrant| entrant.kind.is_submission())?;
    let pools = pools(sheet, record);
    let pending = match sheet.judge_error() {
        Some(attempt) => Some(format!("judge-error: {}", attempt.message)),
        None if record.setup.shard.is_some() => Some("this is one shard of a run; merge the shards first".to_owned()),
        None => pools.is_empty().then(|| "no maze counts for points".to_owned()),
    };
    let lines = if pending.is_none() { lines(sheet, &pools, record) } else { Vec::new() };
    let points = pending.is_none().then(|| sum(&lines));
    Some(Grade {
        game: entrant.game,
        entrant: Arc::clone(&entrant.name),
        points,
        out_of: record.scheme.points.total,
        pending,
        lines,
    })
}

fn sum(lines: &[Line]) -> f64 {
    rounded(lines.iter().map(|line| line.points).sum())
}

fn lines(sheet: &Sheet<'_>, pools: &[Pool<'_>], record: &Record) -> Vec<Line> {
    let (entrant, points) = (sheet.entrant, &record.scheme.points);
    let line = |text: String, points: f64| Line { text, points: rounded(points) };
    let mut lines: Vec<Line> = pools.iter().map(Pool::line).collect();
    let prize = sheet.standing.filter(|standing| standing.prize && points.prize(entrant.game) > 0.0);
    lines.extend(prize.map(|standing| {
        line(if standing.provisional { "Prize (provisional)" } else { "Prize" }.to_owned(), points.prize(entrant.game))
    }));
    lines.extend(rubric_lines(sheet, points));
    let so_far = sum(&lines).max(0.0);
    let is_penalised = entrant.details.late && points.late_penalty > 0.0;
    lines.extend(
        is_penalised.then(|| {
            line(format!("Late: {}% of {so_far}", points.late_penalty), -so_far * points.late_penalty / 100.0)
        }),
    );
    let adjustments = record.scheme.adjustments.iter().filter(|adjustment| adjustment.is_for(entrant));
    lines.extend(adjustments.map(|adjustment| line(format!("Adjustment: {}", adjustment.reason), adjustment.points)));
    let shortfall = -sum(&lines);
    lines.extend((shortfall > 0.0).then(|| line("A grade is never below 0".to_owned(), shortfall)));
    lines
}

fn rubric_lines(sheet: &Sheet<'_>, points: &Points) -> Vec<Line> {
    let is_failed = |check| sheet.entrant.details.findings.iter().any(|finding| finding.check == check);
    let failed = points.rubric.iter().filter(|(check, cost)| **cost > 0.0 && is_failed(**check));
    failed
        .map(|(check, cost)| Line { text: format!("Rubric not met: {}", check.title()), points: rounded(-cost) })
        .collect()
}
