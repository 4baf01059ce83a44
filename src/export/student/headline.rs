//! What a student reads first: the grade, or that it waits, and the one thing to fix.

use crate::analysis::sentence_for;
use crate::export::view::{ResultRow, View};
use crate::maze::Verdict;
use crate::record::{Kind, Line};
use crate::text::counted;

pub(super) struct Headline {
    /// Such as "85.00 out of 100".
    pub(super) grade: String,
    pub(super) is_waiting: bool,
    /// A few sentences about the grade.
    pub(super) remarks: Vec<String>,
    /// While the verdicts may yet change, there is none but on a failed build.
    pub(super) advice: Option<Advice>,
    pub(super) is_unbuilt: bool,
}

pub(super) struct Advice {
    pub(super) title: &'static str,
    pub(super) text: String,
}

impl Headline {
    pub(super) fn of(view: &View<'_>) -> Self {
        let total = view.grade.as_ref().map_or("not graded", |grade| &grade.total);
        let (grade, reason) = total.split_once("; ").unwrap_or((total, ""));
        let is_waiting = view.grade.as_ref().is_some_and(|grade| grade.points.is_none());
        let mut remarks = vec![reason.to_owned()];
        if is_waiting {
            remarks.push("you need not do anything, unless your instructor asks".to_owned());
        } else {
            remarks.push(tally(&view.rows));
            remarks.extend(view.rank.as_deref().and_then(place).map(str::to_owned));
        }
        remarks.retain(|remark| !remark.is_empty());
        let is_unbuilt = view.rows.iter().all(|row| row.verdict == Verdict::BuildFailed);
        let advice = if is_unbuilt {
            Some(Advice::on_the_build(view))
        } else {
            (!view.is_unsettled).then(|| Advice::of(view))
        };
        Self {
            grade: capitalised(grade),
            is_waiting,
            remarks: remarks.iter().map(|remark| capitalised(remark) + ".").collect(),
            advice,
            is_unbuilt,
        }
    }
}

/// Such as "rank 2 of 3". The counts that follow in a rank take in mazes that earn nothing.
pub(super) fn place(rank: &str) -> Option<&str> {
    rank.split(':').next().filter(|place| place.starts_with("rank"))
}

fn capitalised(text: &str) -> String {
    let mut letters = text.chars();
    letters.next().into_iter().flat_map(char::to_uppercase).chain(letters).collect()
}

/// Whether the maze earned less than it is worth without extra credit.
pub(super) fn lost_points(row: &ResultRow<'_>) -> bool {
    let (earned, worth) = row.share;
    earned < worth
}

fn tally(rows: &[ResultRow<'_>]) -> String {
    let marked = rows.iter().filter(|row| row.share.1 > 0.0).count();
    let full = marked - rows.iter().filter(|row| lost_points(row)).count();
    let text = format!("full marks on {full} of {}", counted(marked, "maze"));
    match rows.iter().filter(|row| row.share.0 > row.share.1).count() {
        _ if marked == 0 => String::new(),
        0 => text,
        extra => format!("{text}, and extra credit on {}", counted(extra, "maze")),
    }
}

impl Advice {
    fn on_the_build(view: &View<'_>) -> Self {
        let cause = view.details().next().map(|(_, attempt)| capitalised(&attempt.message));
        let text = cause.unwrap_or("No maze could be tried.".to_owned());
        Self { title: "Your program could not be built", text }
    }

    fn of(view: &View<'_>) -> Self {
        let advice = |title, text| Self { title, text };
        let lost: Vec<_> = view.rows.iter().filter(|row| lost_points(row)).collect();
        let short: Vec<_> =
            view.rows.iter().filter(|row| !row.is_fine && !row.is_uncounted).collect();
        let deducted = view.work.findings.iter().find(|finding| {
            view.points.rubric.get(&finding.check).is_some_and(|points| *points > 0.0)
        });
        if lost.iter().any(|row| !row.is_fine) {
            advice("Fix this first", fault(view, &lost))
        } else if let Some(line) = view.grade.iter().flat_map(|grade| grade.lines).find(is_loss) {
            let text = deducted.map_or(line.text.clone(), ToString::to_string);
            advice("This cost you points", text)
        } else if !short.is_empty() {
            advice("To do even better", fault(view, &short))
        } else if !lost.is_empty() {
            advice("Why right answers earned nothing", no_credit(view).to_owned())
        } else if view.counterexample.is_some() {
            advice("No points lost", "But your program gets the maze below wrong.".to_owned())
        } else {
            advice("Nothing to fix", "Every maze that counts is right.".to_owned())
        }
    }
}

fn is_loss(line: &&Line) -> bool {
    line.points < 0.0
}

fn no_credit(view: &View<'_>) -> &'static str {
    if view.details().any(|(maze, attempt)| maze.optimum.is_some() && attempt.verdict.is_solved()) {
        "See how the grade adds up, below."
    } else {
        "\"No path\" counts only beside a right answer to a maze that has a path."
    }
}

/// The known mistake behind these results, or else their most common verdict with an example.
fn fault(view: &View<'_>, rows: &[&ResultRow<'_>]) -> String {
    let subject = if view.kind == Kind::Program { "your program" } else { "your solution" };
    if let Some(mistake) = view.diagnosis.mistakes.first() {
        let is_shown = view.diagnosis.shown_by.iter().any(|shown| shown.mistake == *mistake);
        let lead = if is_shown { "The mistake" } else { "The likely mistake" };
        return format!("{lead} in {subject}: {}", sentence_for(view.game, mistake));
    }
    let wrong = || rows.iter().filter(|row| !row.is_fine);
    if let Some((row, fault)) = wrong().find_map(|row| Some((row, row.work_fault.as_ref()?))) {
        return format!("Your path on {} earns nothing, because {fault}.", row.name);
    }
    let count = |verdict| wrong().filter(|row| row.verdict == verdict).count();
    let verdict = wrong().map(|row| row.verdict).max_by_key(|verdict| count(*verdict));
    let verdict = verdict.unwrap_or_default();
    let visible = wrong().filter(|row| row.verdict == verdict).filter_map(|row| row.detail);
    let mazes = counted(count(verdict), "maze");
    match visible.min_by_key(|(maze, _)| maze.places()) {
        Some((maze, attempt)) => {
            format!("On {mazes}, {}. On {}: {}.", meaning(verdict), maze.label(), attempt.message)
        }
        None => format!("On {mazes} that the course keeps hidden, {}.", meaning(verdict)),
    }
}

fn meaning(verdict: Verdict) -> &'static str {
    match verdict {
        Verdict::Optimal => "your count of expanded nodes earns nothing",
        Verdict::Longer => "your path is legal, but not the shortest",
        Verdict::WrongLength => "the length that you state is wrong",
        Verdict::Illegal => "your path breaks a rule",
        Verdict::GaveUp => "you say that there is no path, and there is one",
        Verdict::Unreadable => "no path could be found in your answer",
        Verdict::Missing => "there was no answer",
        Verdict::Timeout => "your program took too long",
        Verdict::OutOfMemory => "your program used too much memory",
        Verdict::OutputLimit => "your program wrote too much",
        Verdict::BuildFailed => "your program could not be built",
        Verdict::Crashed => "your program crashed",
        _ => "your work could not be judged",
    }
}
