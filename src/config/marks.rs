//! The marks sheet: what a person gives by hand, read as a spreadsheet saves it.

use std::collections::BTreeMap;
use std::path::Path;
use std::sync::LazyLock;

use regex::Regex;
use serde::{Deserialize, Serialize};

use crate::text::{self, Fallible, Problem, Worksheet, files, listed, safe};

const NAMING: [&str; 2] = ["id", "entrant"];
const MARKING: [&str; 5] = ["points", "comment", "grade", "late_days", "slip_days"];
/// The game, and then the columns that are only there for the marker to read.
const OTHERS: [&str; 5] = ["game", "automatic", "status", "name", "notes"];

/// What the sheet says of one student. An empty cell is `None`, which is not 0.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub(crate) struct Marks {
    pub(crate) points: Option<f64>,
    pub(crate) comment: String,
    /// The whole grade, in place of all arithmetic.
    pub(crate) grade: Option<f64>,
    pub(crate) late_days: Option<f64>,
    pub(crate) slip_days: Option<f64>,
    /// What is wrong with the student's row. There is no grade until it is mended.
    pub(crate) fault: Option<String>,
}

pub(crate) struct MarksRow {
    /// Such as "marks.csv, row 3".
    pub(crate) place: String,
    pub(crate) id: String,
    pub(crate) entrant: String,
    pub(crate) game: String,
    pub(crate) marks: Marks,
}

#[derive(Default)]
pub(crate) struct Sheet {
    pub(crate) rows: Vec<MarksRow>,
    /// Set if the file is not there, as it is not before the first run.
    pub(crate) absence: Option<String>,
    /// Set if some column has text and a heading that we do not know.
    pub(crate) unread: Option<String>,
}

struct Reader {
    file: String,
    worksheet: Worksheet,
    columns: BTreeMap<String, usize>,
}

impl Sheet {
    pub(super) fn read(path: &Path) -> Fallible<Self> {
        let file = safe::line(&path.display().to_string());
        if !path.exists() {
            let absence = format!(
                "{file}: there is no such marks sheet; write it with `mazejudge export marks -o FILE`"
            );
            return Ok(Self { absence: Some(absence), ..Self::default() });
        }
        let read = || {
            let reader = Reader::new(file, Worksheet::read(&files::read(path)?)?)?;
            let rows =
                reader.worksheet.body().map(|row| reader.row(row)).collect::<Fallible<_>>()?;
            Ok(Self { rows, absence: None, unread: reader.unread() })
        };
        read().map_err(|problem: Problem| problem.in_file(path))
    }
}

impl Reader {
    fn new(file: String, worksheet: Worksheet) -> Fallible<Self> {
        let mut columns = BTreeMap::new();
        for column in 0..worksheet.width() {
            let heading = key(&worksheet.cell(0, column));
            if is_known(&heading) && columns.insert(heading.clone(), column).is_some() {
                return Err(Problem::new(
                    format!("two columns are headed `{heading}`"),
                    "join them, or rename one",
                ));
            }
        }
        for needed in [&NAMING[..], &MARKING] {
            if !needed.iter().any(|heading| columns.contains_key(*heading)) {
                let cause = format!("the first row has none of the headings {}", needed.join(", "));
                return Err(Problem::new(
                    cause,
                    "`mazejudge export marks` writes a sheet to fill in",
                ));
            }
        }
        Ok(Self { file, worksheet, columns })
    }

    /// Without the apostrophe that keeps a spreadsheet from taking it for a formula.
    fn cell(&self, row: usize, heading: &str) -> String {
        let text = self
            .columns
            .get(heading)
            .map(|column| self.worksheet.cell(row, *column))
            .unwrap_or_default();
        let unguarded =
            text.strip_prefix('\'').filter(|rest| rest.starts_with(['=', '+', '-', '@']));
        safe::block(&text::unix_line_ends(unguarded.unwrap_or(&text)))
    }

    fn row(&self, row: usize) -> Fallible<MarksRow> {
        let row_number = self.worksheet.number(row);
        if self.worksheet.runs_on(row) {
            let cause =
                format!("row {row_number} opens a quotation mark that takes in the rows below it");
            return Err(Problem::new(
                cause,
                "close it, and double any quotation mark inside the cell",
            ));
        }
        let spilled = "it has more cells than there are headings; put a comment with a comma in quotation marks";
        let mut fault = self.worksheet.overflows(row).then(|| spilled.to_owned());
        let [points, grade, late_days, slip_days] = ["points", "grade", "late_days", "slip_days"]
            .map(|heading| {
                let text = self.cell(row, heading);
                if number(&text).is_none() && !text.is_empty() {
                    let shown = safe::shortened(&text, 30);
                    fault.get_or_insert(format!(
                        "`{shown}` under {heading} is no plain number; write one such as 17.5"
                    ));
                }
                number(&text)
            });
        let [id, entrant, game] =
            ["id", "entrant", "game"].map(|heading| safe::line(&self.cell(row, heading)));
        let marks = Marks {
            points,
            comment: self.cell(row, "comment"),
            grade,
            late_days,
            slip_days,
            fault,
        };
        Ok(MarksRow { place: format!("{}, row {row_number}", self.file), id, entrant, game, marks })
    }

    fn unread(&self) -> Option<String> {
        let sheet = &self.worksheet;
        let has_text =
            |column: &usize| sheet.body().any(|row| !sheet.cell(row, *column).is_empty());
        let headings = (0..sheet.width())
            .filter(has_text)
            .map(|column| safe::shortened(&sheet.cell(0, column), 30));
        let unknown: Vec<_> = headings
            .filter(|heading| !is_known(&key(heading)))
            .map(|one| format!("`{one}`"))
            .collect();
        let known = MARKING.join(", ");
        (!unknown.is_empty()).then(|| {
            format!(
                "{}: nothing under {} is read; marks go under {known}",
                self.file,
                listed(unknown, 8)
            )
        })
    }
}

/// A heading as we spell it, so that "Late days" is `late_days`.
fn key(heading: &str) -> String {
    let key = text::tidy(heading).trim().to_lowercase().replace([' ', '-'], "_");
    if key == "comments" { "comment".to_owned() } else { key }
}

fn is_known(key: &str) -> bool {
    [&NAMING[..], &MARKING, &OTHERS].concat().contains(&key)
}

/// With either decimal mark. `1,000` is refused, since it could be one or a thousand.
fn number(text: &str) -> Option<f64> {
    static PLAIN: LazyLock<Regex> =
        pattern!(r"^[+-]?[0-9]{0,9}(\.[0-9]*|,[0-9]{1,2}|,[0-9]{4,})?$");
    let text = text::tidy(text);
    PLAIN.find(text.trim())?.as_str().replace(',', ".").parse().ok()
}
