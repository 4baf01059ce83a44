//! One entrant's results, as a reader may see them.
//!
//! A view holds copies and slices of what may be shown, and no way back to the record. All that
//! goes to students is made from a [`StudentView`], which is filled from the visible results alone.
//! Of a hidden maze it holds the name, the verdict and the points, so no export can give more away.

use std::collections::BTreeMap;

use super::folder::FileNames;
use super::wording;
use crate::config::Points;
use crate::grading::grade::{Share, share_of};
use crate::maze::{Game, Habits, Verdict};
use crate::record::{
    Attempt, Counterexample, Details, Entrant, EntrantResults, Kind, Line, MazeEntry, Record, Shown,
};
use crate::rubric::Finding;
use crate::text::listed;

pub(crate) struct View<'a> {
    pub(crate) name: &'a str,
    pub(crate) game: Game,
    pub(crate) kind: Kind,
    pub(crate) work: Work<'a>,
    pub(crate) diagnosis: Diagnosis<'a>,
    pub(crate) habits: &'a Habits,
    pub(crate) luck: Option<String>,
    pub(crate) rank: Option<String>,
    /// Each part's name, and the rank there.
    pub(crate) part_ranks: Vec<(&'a str, String)>,
    /// Its verdicts may yet change.
    pub(crate) is_unsettled: bool,
    /// What the course gives and takes off.
    pub(crate) points: &'a Points,
    pub(crate) playoff: Option<&'a str>,
    pub(crate) grade: Option<GradeView<'a>>,
    /// It is made from a seed, and from no maze of the course.
    pub(crate) counterexample: Option<&'a Counterexample>,
    /// In order of maze.
    pub(crate) rows: Vec<ResultRow<'a>>,
}

/// What is known of a submission before it meets any maze.
pub(crate) struct Work<'a> {
    /// The names under which it was handed in.
    pub(crate) origin: &'a [String],
    /// Those, its language and its lateness, in words.
    pub(crate) about: String,
    pub(crate) comment: Option<&'a str>,
    pub(crate) findings: &'a [Finding],
    pub(crate) repairs: &'a [String],
    pub(crate) build_output: &'a str,
}

pub(crate) struct Diagnosis<'a> {
    pub(crate) mistakes: &'a [String],
    pub(crate) shown_by: Vec<&'a Shown>,
    pub(crate) alternatives: &'a [String],
    pub(crate) unexplained: usize,
}

pub(crate) struct GradeView<'a> {
    pub(crate) points: Option<f64>,
    /// The points in words, or why there are none.
    pub(crate) total: String,
    pub(crate) lines: &'a [Line],
    /// While it is held: what the verdicts earn as they stand, and the cause.
    pub(crate) held: Option<(f64, &'a str)>,
    pub(crate) is_held_for_a_hidden_maze: bool,
}

pub(crate) struct ResultRow<'a> {
    pub(crate) name: &'a str,
    pub(crate) part: Option<&'a str>,
    pub(crate) verdict: Verdict,
    /// Nothing better was asked for.
    pub(crate) is_fine: bool,
    /// Why a solved maze earns nothing, if the reader may see the maze.
    pub(crate) work_fault: Option<String>,
    pub(crate) is_hidden: bool,
    /// What the maze earned, and what it is worth without extra credit.
    pub(crate) share: (f64, f64),
    /// `None` if the reader may not see the maze.
    pub(crate) detail: Option<(&'a MazeEntry, &'a Attempt)>,
    /// The reader is told that the maze has no path, and so does not count.
    pub(crate) is_uncounted: bool,
    /// How it counts, if not as an ordinary maze.
    pub(crate) role: Option<&'static str>,
}

impl<'a> Work<'a> {
    fn of(details: &'a Details) -> Self {
        let mut about = Vec::new();
        if !details.origin.is_empty() {
            about.push(format!("handed in as {}", listed(&details.origin, 4)));
        }
        about.extend(details.language.as_ref().map(|language| match &details.entry {
            Some(entry) => format!("{language}, started from {entry}"),
            None => language.clone(),
        }));
        about.extend(details.skips_extra_credit.then(|| "extra credit not attempted".to_owned()));
        about.extend(details.is_late().then(|| "late".to_owned()));
        Self {
            origin: &details.origin,
            about: if about.is_empty() { "a strategy".to_owned() } else { about.join("; ") },
            comment: details.comment(),
            findings: &details.findings,
            repairs: &details.repairs,
            build_output: &details.build_output,
        }
    }
}

impl<'a> Diagnosis<'a> {
    fn of(details: &'a Details) -> Self {
        Self {
            mistakes: &details.mistakes,
            shown_by: details.shown_by.iter().collect(),
            alternatives: &details.alternatives,
            unexplained: details.unexplained,
        }
    }

    fn of_visible(details: &'a Details, rows: &[ResultRow<'_>]) -> Self {
        let is_visible =
            |shown: &&Shown| !rows.iter().any(|row| row.is_hidden && *row.name == *shown.maze);
        Self {
            mistakes: &details.visible_mistakes,
            shown_by: details.shown_by.iter().filter(is_visible).collect(),
            alternatives: &details.visible_alternatives,
            unexplained: 0,
        }
    }
}

impl<'a> ResultRow<'a> {
    /// All that a student may know of a hidden maze.
    fn bare(maze: &'a MazeEntry, verdict: Verdict, share: Option<&Share>) -> Self {
        Self {
            name: &maze.name,
            part: maze.part.as_deref(),
            verdict,
            is_fine: false,
            work_fault: None,
            is_hidden: maze.marking.hidden,
            share: share.map(|share| (share.earned, share.worth)).unwrap_or_default(),
            detail: None,
            is_uncounted: false,
            role: None,
        }
    }

    fn all(results: &EntrantResults<'a>, shows_hidden: bool) -> Vec<Self> {
        let shares = if results.grade.is_some() { share_of(results) } else { BTreeMap::new() };
        let mut rows = Vec::new();
        for &(maze, attempt) in &results.attempts {
            let share = shares.get(&maze.key());
            let mut row = Self::bare(maze, attempt.verdict, share);
            let work_fault = results.work_fault(maze, attempt);
            let is_too_long =
                row.verdict == Verdict::Longer && !results.policy.takes_any_path(row.part);
            row.is_fine = row.verdict.is_solved() && !is_too_long && work_fault.is_none();
            if shows_hidden || !maze.marking.hidden {
                row.detail = Some((maze, attempt));
                row.work_fault = work_fault.map(|fault| fault.to_string());
                row.is_uncounted = !maze.counts(results.setup.count_unsolvable);
                row.role = match share {
                    _ if row.is_uncounted || maze.marking.weight == 0.0 => Some("not counted"),
                    Some(share) if share.is_extra => Some("extra credit"),
                    None if results.grade.is_some() => Some("no points"),
                    _ => None,
                };
            }
            rows.push(row);
        }
        rows
    }
}

impl<'a> GradeView<'a> {
    fn for_staff(results: &EntrantResults<'a>) -> Option<Self> {
        let grade = results.grade?;
        let hold = results.hold();
        let mut hidden = results.attempts.iter().filter(|(maze, _)| maze.marking.hidden);
        Some(Self {
            points: grade.points,
            total: wording::grade(grade),
            lines: &grade.lines,
            held: grade.so_far.zip(hold.map(|hold| hold.cause.as_str())),
            is_held_for_a_hidden_maze: hidden
                .any(|(maze, _)| hold.is_some_and(|hold| hold.maze == maze.name)),
        })
    }

    /// Why there is no grade yet may give a maze away, so it is told in words of our own.
    fn for_student(results: &EntrantResults<'a>) -> Option<Self> {
        let mut grade = Self::for_staff(results)?;
        if grade.points.is_some() {
            return Some(grade);
        }
        if grade.is_held_for_a_hidden_maze
            && let Some((_, cause)) = &mut grade.held
        {
            *cause = "of its result on a hidden maze";
        }
        let is_being_marked = results.awaited_mark().or(results.fault_in_marks()).is_some();
        let why = match grade.held {
            Some((_, cause)) => format!("your instructor will look at your work, because {cause}"),
            None if results.judge_error().is_none() && is_being_marked => {
                "your work is still being marked by hand".to_owned()
            }
            None => "your work could not be fully judged, and that is not your fault".to_owned(),
        };
        Some(Self { total: format!("no grade yet; {why}"), lines: &[], ..grade })
    }
}

impl<'a> View<'a> {
    pub(crate) fn for_staff(results: &EntrantResults<'a>) -> Self {
        let details = &results.entrant.details;
        let rows = ResultRow::all(results, true);
        let view = Self::new(results, rows, Diagnosis::of(details), GradeView::for_staff(results));
        Self { counterexample: details.counterexample.as_deref(), ..view }
    }

    fn new(
        results: &EntrantResults<'a>,
        rows: Vec<ResultRow<'a>>,
        diagnosis: Diagnosis<'a>,
        grade: Option<GradeView<'a>>,
    ) -> Self {
        let Entrant { name, game, kind, details } = results.entrant;
        Self {
            name,
            game: *game,
            kind: *kind,
            work: Work::of(details),
            diagnosis,
            habits: &details.habits,
            luck: wording::luck(details),
            rank: results.standing.map(wording::rank),
            part_ranks: part_ranks(results),
            is_unsettled: results.is_unsettled(),
            points: &results.policy.points,
            playoff: results.standing.and_then(|standing| standing.playoff.as_deref()),
            grade,
            counterexample: None,
            rows,
        }
    }

    /// The results that the reader may see in full.
    pub(crate) fn details(&self) -> impl Iterator<Item = (&'a MazeEntry, &'a Attempt)> {
        self.rows.iter().filter_map(|row| row.detail)
    }
}

fn part_ranks<'a>(results: &EntrantResults<'a>) -> Vec<(&'a str, String)> {
    let mut ranks = Vec::new();
    for standing in &results.part_standings {
        ranks.extend(standing.part.as_deref().map(|part| (part, wording::rank(standing))));
    }
    ranks
}

pub(crate) struct StudentView<'a>(View<'a>);

impl<'a> StudentView<'a> {
    pub(crate) fn of(results: &EntrantResults<'a>) -> Self {
        let details = &results.entrant.details;
        let rows = ResultRow::all(results, false);
        let diagnosis = if rows.iter().any(|row| row.is_hidden) {
            Diagnosis::of_visible(details, &rows)
        } else {
            Diagnosis::of(details)
        };
        let mut view = View::new(results, rows, diagnosis, GradeView::for_student(results));
        // Until then it may only show that we cannot run or read the program.
        if !results.is_unsettled() {
            view.counterexample = details.counterexample.as_deref();
        }
        Self(view)
    }

    /// Leads with the gradebook's figure, where that is not the sum of the lines.
    pub(crate) fn with_gradebook(mut self, entered: &str, maximum: Option<f64>) -> Self {
        if let Some(grade) = &mut self.0.grade {
            let out_of = maximum.map(|maximum| format!(" out of {maximum}")).unwrap_or_default();
            grade.total =
                format!("{entered}{out_of} in the gradebook; the lines here give {}", grade.total);
        }
        self
    }
}

impl<'a> std::ops::Deref for StudentView<'a> {
    type Target = View<'a>;

    fn deref(&self) -> &View<'a> {
        &self.0
    }
}

/// Each student's views, one for each game played, under a file name that is theirs alone even
/// where case is ignored.
pub(crate) fn by_student(record: &Record) -> Vec<(String, Vec<StudentView<'_>>)> {
    let mut by_person: BTreeMap<_, Vec<StudentView<'_>>> = BTreeMap::new();
    for results in record.by_entrant().iter().filter(|results| results.entrant.kind.is_submission())
    {
        let person = (
            &results.entrant.name,
            results.entrant.details.student.as_ref().map(|student| &student.id),
        );
        by_person.entry(person).or_default().push(StudentView::of(results));
    }
    let mut taken = FileNames::default();
    let mut students = Vec::new();
    for ((name, _), views) in by_person {
        students.push((taken.stem_for(name) + ".html", views));
    }
    students
}
