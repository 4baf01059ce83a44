//! A gradebook's column of grades: which one it is, and what may be written into it.

use super::matching::Match;
use super::{Entry, Request, points};
use crate::grading::grade::rounded;
use crate::text::{Fallible, Problem, Worksheet, listed, plain_cell};

/// What gradebooks put into a cell that has no grade yet.
const NO_GRADE: [&str; 5] = ["", "-", "n/a", "needs grading", "in progress"];

#[derive(Clone, Default)]
pub(super) struct Column {
    pub(super) index: usize,
    pub(super) heading: String,
    /// The assignment's name, which is the heading without what the system adds.
    pub(super) name: String,
    pub(super) maximum: Option<f64>,
    /// Set if it takes no points: what it is instead.
    pub(super) other_kind: Option<String>,
    /// The system passes over a grade above the maximum.
    pub(super) is_capped: bool,
    pub(super) has_decimal_comma: bool,
}

/// A number with either decimal mark, and perhaps the other between its thousands.
pub(super) fn decimal(text: &str) -> Option<f64> {
    let text = plain_cell(text);
    let (whole, fraction) = text.rsplit_once(['.', ',']).unwrap_or((&text, "0"));
    if !whole.contains(|c: char| c.is_ascii_digit()) {
        return None;
    }
    let number: f64 = format!("{}.{fraction}", whole.replace(['.', ','], "")).parse().ok()?;
    number.is_finite().then_some(number)
}

impl Column {
    /// `cell` states the maximum, in the form that the grades are to have.
    pub(super) fn out_of(self, cell: &str) -> Self {
        let cell = plain_cell(cell);
        let maximum = decimal(&cell);
        let is_unread = maximum.is_none() && !cell.is_empty();
        let unread = is_unread.then(|| format!("out of `{cell}`, which is no number"));
        let has_decimal_comma = cell.rfind(',') > cell.rfind('.');
        Self { maximum, has_decimal_comma, other_kind: self.other_kind.or(unread), ..self }
    }

    pub(super) fn is_called(&self, name: &str) -> bool {
        [&self.name, &self.heading]
            .iter()
            .any(|own| own.to_lowercase() == name.trim().to_lowercase())
    }

    /// The column that is named, or that has the course's title, or else the only one.
    pub(super) fn choose(
        columns: &[Self],
        request: &Request<'_>,
        title: Option<&str>,
        warnings: &mut Vec<String>,
    ) -> Fallible<Self> {
        let wanted = request.column.or(request.title);
        let name = wanted.or(title).unwrap_or_default();
        let named: Vec<&Self> = columns.iter().filter(|one| one.is_called(name)).collect();
        match (&named[..], columns) {
            ([column], _) => Ok((*column).clone()),
            ([], [only]) if wanted.is_none() => {
                warnings.push(format!(
                    "the grades go into \"{}\", the worksheet's only assignment",
                    only.heading
                ));
                Ok(only.clone())
            }
            (_, []) => Err(Problem::new(
                "the worksheet has no grade column",
                "download it again with this assignment in it",
            )),
            _ => {
                let cause = format!(
                    "it is not clear which is the grade column among {}",
                    listed(columns.iter().map(|one| &one.heading), 15)
                );
                Err(Problem::new(cause, "name it with --grade-column"))
            }
        }
    }

    /// Writes the grades, and says what each row then comes to.
    pub(super) fn fill(
        &self,
        worksheet: &mut Worksheet,
        matches: &[Match<'_, '_>],
        overwrite: bool,
        warnings: &mut Vec<String>,
    ) -> Fallible<Vec<Entry>> {
        self.check_kind()?;
        let Some((_, first)) = matches.first() else { return Ok(Vec::new()) };
        let factor = self.factor(first.total(), warnings);
        let mut entries = Vec::new();
        for (row, results) in matches {
            let name = &results.entrant.name;
            let mut cell = standing_grade(&worksheet.cell(row.index, self.index));
            let mut is_other = false;
            if let Some(earned) = points(results, warnings) {
                let grade = self.capped(name, rounded(earned * factor), warnings);
                if may_replace(name, &cell, grade, overwrite, warnings) {
                    let mark = if self.has_decimal_comma { "," } else { "." };
                    cell = format!("{grade:.2}").replace('.', mark);
                    worksheet.set(row.index, self.index, cell.clone());
                }
                is_other = decimal(&cell).is_none_or(|entered| !is_equal(entered, earned));
            }
            entries.push(Entry {
                cell,
                is_other,
                maximum: self.maximum,
                ..Entry::at(row, results)
            });
        }
        Ok(entries)
    }

    fn check_kind(&self) -> Fallible<()> {
        let Some(kind) = &self.other_kind else { return Ok(()) };
        Err(Problem::new(
            format!("the column \"{}\" is {kind}, so no points would import", self.heading),
            "set the assignment to be graded in points, and download the worksheet again",
        ))
    }

    /// A higher maximum is how an instructor makes room for extra credit, so only a lower one
    /// scales.
    fn factor(&self, total: f64, warnings: &mut Vec<String>) -> f64 {
        let Some(most) = self.maximum.filter(|most| !is_equal(*most, total)) else {
            return 1.0;
        };
        let is_scaled = 0.0 < most && most < total;
        let done = if is_scaled {
            format!("they are scaled to {most}")
        } else {
            "they are written as they are".to_owned()
        };
        warnings.push(format!(
            "the worksheet's maximum grade is {most}, but the grades are out of {total}, so \
             {done}; set `total` under [points] to make the feedback agree"
        ));
        if is_scaled { most / total } else { 1.0 }
    }

    fn capped(&self, name: &str, earned: f64, warnings: &mut Vec<String>) -> f64 {
        let Some(most) = self.maximum.filter(|most| self.is_capped && *most < earned) else {
            return earned;
        };
        warnings.push(format!(
            "{name} earned {earned:.2}, but the gradebook takes at most {most:.2}, so that is \
             written; raise the assignment's maximum grade to keep extra credit"
        ));
        most
    }
}

fn is_equal(a: f64, b: f64) -> bool {
    (a - b).abs() < 0.005
}

/// The grade in a cell, if there is one. Blackboard writes `Needs Grading(40.00)` for a student who
/// has 40 and has handed in again.
fn standing_grade(cell: &str) -> String {
    let bracketed = cell.strip_suffix(')').and_then(|rest| rest.rsplit_once('('));
    match bracketed {
        Some((_, grade)) if decimal(grade).is_some() => grade.to_owned(),
        _ if NO_GRADE.contains(&cell.to_lowercase().as_str()) => String::new(),
        _ => cell.to_owned(),
    }
}

/// Somebody may have entered the old grade on purpose, so it is lowered only on request.
fn may_replace(
    name: &str,
    old: &str,
    new: f64,
    overwrite: bool,
    warnings: &mut Vec<String>,
) -> bool {
    if old.is_empty() || decimal(old).is_some_and(|old| is_equal(old, new)) {
        return true;
    }
    let is_replaced = overwrite || decimal(old).is_some_and(|old| old < new);
    let fate = if is_replaced { "replaced" } else { "kept; --overwrite would replace it" };
    warnings.push(format!("{name} already has the grade {old}, which is {fate} by {new:.2}"));
    is_replaced
}
