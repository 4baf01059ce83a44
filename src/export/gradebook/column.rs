//! A gradebook's column of grades: which one it is, and what may be written into it.

use super::{Entry, Request, points};
use crate::record::{EntrantResults, Record};
use crate::text::{Change, Fallible, Problem, Worksheet, listed};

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
    let (whole, fraction) = text.trim().rsplit_once(['.', ',']).unwrap_or((text.trim(), "0"));
    format!("{}.{fraction}", whole.replace(['.', ','], ""))
        .parse()
        .ok()
        .filter(|number: &f64| number.is_finite() && !whole.is_empty())
}

impl Column {
    pub(super) fn is_called(&self, name: &str) -> bool {
        [&self.name, &self.heading]
            .iter()
            .any(|own| own.to_lowercase() == name.trim().to_lowercase())
    }

    /// The column that is named, or that has the course's title, or else the only one.
    pub(super) fn choose(
        columns: &[Self],
        request: &Request<'_>,
        record: &Record,
        warnings: &mut Vec<String>,
    ) -> Fallible<Self> {
        let wanted = request.column.or(request.title);
        let name = wanted.or(record.setup.title.as_deref()).unwrap_or_default();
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

    /// The cells that change, and what each row then comes to.
    pub(super) fn fill(
        &self,
        worksheet: &Worksheet,
        rows: &[(usize, &EntrantResults<'_>)],
        overwrite: bool,
        warnings: &mut Vec<String>,
    ) -> Fallible<(Vec<Change>, Vec<Entry>)> {
        if let Some(kind) = &self.other_kind {
            let cause =
                format!("the column \"{}\" is {kind}, so no points would import", self.heading);
            return Err(Problem::new(
                cause,
                "set the assignment to be graded in points, and download the worksheet again",
            ));
        }
        let factor = rows
            .first()
            .map_or(1.0, |(_, results)| self.factor(results.policy.points.total, warnings));
        let mut values = Vec::new();
        for (row, results) in rows {
            let Some(grade) = points(results, warnings) else { continue };
            let (name, old) = (&results.entrant.name, worksheet.cell(*row, self.index));
            let grade = self.capped(name, crate::grading::grade::rounded(grade * factor), warnings);
            if !worksheet.has_cell(*row, self.index) {
                warnings.push(format!("not matched: the row of {name} is cut short"));
            } else if may_replace(name, &old, grade, overwrite, warnings) {
                values.push((
                    *row,
                    self.index,
                    format!("{grade:.2}")
                        .replace('.', if self.has_decimal_comma { "," } else { "." }),
                ));
            }
        }
        let entries = rows
            .iter()
            .map(|(row, results)| self.entry(worksheet, *row, results, &values))
            .collect();
        Ok((values, entries))
    }

    fn entry(
        &self,
        worksheet: &Worksheet,
        row: usize,
        results: &EntrantResults<'_>,
        changes: &[Change],
    ) -> Entry {
        let changed = changes.iter().find(|(at, ..)| *at == row).map(|(.., value)| value.clone());
        let grade = changed.unwrap_or_else(|| worksheet.cell(row, self.index));
        let earned = results.grade.and_then(|grade| grade.points);
        let is_other =
            |earned: f64| decimal(&grade).is_none_or(|entered| (entered - earned).abs() >= 0.005);
        let other_grade = (earned.is_some_and(is_other) && !grade.is_empty()).then_some(grade);
        let mut entry = Entry { other_grade, maximum: self.maximum, ..Entry::of(results) };
        if let Some(column) = worksheet.column(&["Email address", "Email"]) {
            entry.email = worksheet.cell(row, column);
        }
        entry
    }

    /// A higher maximum is how an instructor makes room for extra credit, so only a lower one scales.
    fn factor(&self, total: f64, warnings: &mut Vec<String>) -> f64 {
        let Some(most) = self.maximum.filter(|most| (most - total).abs() > 0.005) else {
            return 1.0;
        };
        let is_scaled = 0.0 < most && most < total;
        let done = if is_scaled {
            format!("they are scaled to {most}")
        } else {
            "they are written as they are".to_owned()
        };
        warnings.push(format!(
            "the worksheet's maximum grade is {most}, but the grades are out of {total}, so {done}; set `total` under [points] to make the feedback agree"
        ));
        if is_scaled { most / total } else { 1.0 }
    }

    fn capped(&self, name: &str, earned: f64, warnings: &mut Vec<String>) -> f64 {
        let Some(most) = self.maximum.filter(|most| self.is_capped && *most < earned) else {
            return earned;
        };
        warnings.push(format!(
            "{name} earned {earned:.2}, but the gradebook takes at most {most:.2}, so that is written; raise the assignment's maximum grade to keep extra credit"
        ));
        most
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
    if NO_GRADE.contains(&old.to_lowercase().as_str())
        || decimal(old).is_some_and(|old| (old - new).abs() < 0.005)
    {
        return true;
    }
    let is_replaced = overwrite || decimal(old).is_some_and(|old| old < new);
    warnings.push(match is_replaced {
        true => format!("{name} already has the grade {old}, which is replaced by {new:.2}"),
        false => format!("{name} already has the grade {old}, which is kept; --overwrite would replace it by {new:.2}"),
    });
    is_replaced
}
