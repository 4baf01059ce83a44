//! One entrant's results, as a reader may see them.
//!
//! All that goes to students is made from a [`StudentView`]. Of a hidden maze it holds only the
//! name, the verdict and the points, so no export can give more away.

use std::collections::BTreeMap;

use super::folder::FileNames;
use super::wording;
use crate::grading::grade::shares;
use crate::record::{
    Attempt, Counterexample, Entrant, EntrantResults, Line, MazeEntry, Record, Standing,
};
use crate::referee::Verdict;

pub(crate) struct View<'a> {
    pub(crate) entrant: &'a Entrant,
    pub(crate) standing: Option<&'a Standing>,
    pub(crate) grade: Option<GradeView<'a>>,
    pub(crate) counterexample: Option<&'a Counterexample>,
    /// In order of maze.
    pub(crate) rows: Vec<ResultRow<'a>>,
}

pub(crate) struct GradeView<'a> {
    pub(crate) points: Option<f64>,
    /// The points in words, or why there are none.
    pub(crate) total: String,
    pub(crate) lines: &'a [Line],
    /// While it is held: what the verdicts earn as they stand, and the cause.
    pub(crate) held: Option<(f64, &'a str)>,
}

pub(crate) struct ResultRow<'a> {
    pub(crate) name: &'a str,
    pub(crate) verdict: Verdict,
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

impl<'a> View<'a> {
    pub(crate) fn for_staff(results: &EntrantResults<'a>) -> Self {
        let shares = if results.grade.is_some() { shares(results) } else { BTreeMap::new() };
        let role = |maze: &MazeEntry| match shares.get(&*maze.name) {
            _ if !maze.counts(results.setup.count_unsolvable) || maze.marking.weight == 0.0 => {
                Some("not counted")
            }
            Some(share) if share.is_extra => Some("extra credit"),
            None if results.grade.is_some() => Some("no points"),
            _ => None,
        };
        let row = |&(maze, attempt): &(&'a MazeEntry, &'a Attempt)| ResultRow {
            name: &maze.name,
            verdict: attempt.verdict,
            is_hidden: maze.marking.hidden,
            share: shares
                .get(&*maze.name)
                .map(|share| (share.earned, share.worth))
                .unwrap_or_default(),
            role: role(maze),
            detail: Some((maze, attempt)),
            is_uncounted: !maze.counts(results.setup.count_unsolvable),
        };
        let grade = results.grade.map(|grade| GradeView {
            points: grade.points,
            total: wording::grade(grade),
            lines: &grade.lines,
            held: grade.so_far.zip(results.hold().map(|hold| hold.cause.as_str())),
        });
        Self {
            entrant: results.entrant,
            standing: results.standing,
            grade,
            counterexample: results.entrant.details.counterexample.as_deref(),
            rows: results.attempts.iter().map(row).collect(),
        }
    }

    /// The results that the reader may see in full.
    pub(crate) fn details(&self) -> impl Iterator<Item = (&'a MazeEntry, &'a Attempt)> {
        self.rows.iter().filter_map(|row| row.detail)
    }
}

pub(crate) struct StudentView<'a>(View<'a>);

impl<'a> StudentView<'a> {
    pub(crate) fn of(results: &EntrantResults<'a>) -> Self {
        let mut view = View::for_staff(results);
        for row in view.rows.iter_mut().filter(|row| row.is_hidden) {
            (row.detail, row.is_uncounted, row.role) = (None, false, None);
        }
        let is_being_marked = results.awaited_mark().or(results.fault_in_marks()).is_some();
        // The cause of a judge-error could give a hidden maze away.
        if let Some(grade) = view.grade.as_mut().filter(|grade| grade.points.is_none()) {
            grade.total = match grade.held {
                Some((_, cause)) => {
                    format!("no grade yet; your instructor will look at your work, because {cause}")
                }
                None if results.judge_error().is_none() && is_being_marked => {
                    "no grade yet; your work is still being marked by hand".to_owned()
                }
                None => {
                    "no grade yet; your work could not be fully judged, and that is not your fault"
                        .to_owned()
                }
            };
            grade.lines = &[];
            // It may only show that we cannot run or read the program.
            view.counterexample = view
                .counterexample
                .filter(|_| results.hold().is_none() && results.judge_error().is_none());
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
    let (mut taken, mut students) = (FileNames::default(), Vec::new());
    for ((name, _), views) in by_person {
        students.push((taken.stem_for(name) + ".html", views));
    }
    students
}
