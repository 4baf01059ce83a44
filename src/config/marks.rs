//! The marks sheet: what a person gives by hand, read as a spreadsheet saves it.

use std::path::Path;
use std::sync::LazyLock;

use regex::Regex;
use serde::{Deserialize, Serialize};

use crate::text::{self, Fallible, Problem, Worksheet, files, is_rounded_id, listed, safe};

const NAMING: [&str; 2] = ["id", "entrant"];
const MARKING: [&str; 5] = ["points", "comment", "grade", "late_days", "slip_days"];
const COMMENT: [&str; 2] = ["comment", "comments"];
/// What helps to tell whose row it is, and the columns that are only for the marker to read.
const OTHERS: [&str; 5] = ["game", "name", "automatic", "status", "notes"];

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
    pub(crate) name: String,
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

impl Sheet {
    pub(super) fn read(path: &Path) -> Fallible<Self> {
        if !path.exists() {
            let file = safe::line(&path.display().to_string());
            let word = safe::shell_word(&file);
            let absence = format!(
                "{file}: there is no such marks sheet; write it with `mazejudge export marks -o \
                 {word}`"
            );
            return Ok(Self { absence: Some(absence), ..Self::default() });
        }
        Ok(Self::of(&Self::open(path)?, path))
    }

    /// Refuses a file that is no marks sheet.
    pub(crate) fn open(path: &Path) -> Fallible<Worksheet> {
        let open = || {
            let sheet = Worksheet::read(&files::read(path)?, &NAMING)?;
            sheet.check_single(&COMMENT)?;
            for heading in [&NAMING[..], &MARKING, &OTHERS].concat() {
                sheet.check_single(&[heading])?;
            }
            for needed in [NAMING.to_vec(), [&MARKING[..], &COMMENT[1..]].concat()] {
                if sheet.column(&needed).is_none() {
                    return Err(Problem::new(
                        format!("the first row has none of the headings {}", needed.join(", ")),
                        "`mazejudge export marks` writes a sheet to fill in",
                    ));
                }
            }
            Ok(sheet)
        };
        open().map_err(|problem: Problem| problem.in_file(path))
    }

    /// It has a row for each of the worksheet's body.
    pub(crate) fn of(sheet: &Worksheet, path: &Path) -> Self {
        let file = safe::line(&path.display().to_string());
        let rows = sheet.body().map(|row| MarksRow::read(sheet, row, &file)).collect();
        Self { rows, absence: None, unread: unread(sheet, &file) }
    }
}

impl MarksRow {
    fn read(sheet: &Worksheet, row: usize, file: &str) -> Self {
        let line = |heading: &str| safe::line(&sheet.typed(row, &[heading]));
        let entrant = line("entrant");
        let mut id = line("id");
        // Such an id says nothing any more, for or against the entrant beside it.
        if is_rounded_id(&id) && !entrant.is_empty() {
            id.clear();
        }
        let place = format!("{file}, row {}", sheet.number(row));
        let marks = Marks::read(sheet, row);
        Self { place, id, entrant, name: line("name"), game: line("game"), marks }
    }
}

impl Marks {
    fn read(sheet: &Worksheet, row: usize) -> Self {
        let spilled = "it has more cells than there are headings; put a comment with a comma in \
                       quotation marks";
        let mut fault = sheet.overflows(row).then(|| spilled.to_owned());
        let mut read = |heading: &str| {
            let text = sheet.typed(row, &[heading]);
            if number(&text).is_none() && !text.is_empty() {
                let shown = safe::shortened(&text, 30);
                fault.get_or_insert(format!(
                    "`{shown}` under {heading} is no plain number; write one such as 17.5"
                ));
            }
            number(&text)
        };
        Self {
            points: read("points"),
            comment: sheet.typed(row, &COMMENT),
            grade: read("grade"),
            late_days: read("late_days"),
            slip_days: read("slip_days"),
            fault,
        }
    }
}

fn unread(sheet: &Worksheet, file: &str) -> Option<String> {
    let known = [&NAMING[..], &MARKING, &COMMENT, &OTHERS].concat();
    let mut unknown = Vec::new();
    for column in (0..sheet.width()).filter(|column| !sheet.is_headed(*column, &known)) {
        if sheet.body().any(|row| !sheet.cell(row, column).is_empty()) {
            unknown.push(format!("`{}`", safe::shortened(&sheet.cell(0, column), 30)));
        }
    }
    if unknown.is_empty() {
        return None;
    }
    let unknown = listed(unknown, 8);
    Some(format!("{file}: nothing under {unknown} is read; marks go under {}", MARKING.join(", ")))
}

/// With either decimal mark. `1,000` is refused, since it could be one or a thousand.
fn number(text: &str) -> Option<f64> {
    static PLAIN: LazyLock<Regex> =
        pattern!(r"^[+-]?[0-9]{0,9}(\.[0-9]*|,[0-9]{1,2}|,[0-9]{4,})?([Ee][+-]?0?[0-9])?$");
    PLAIN.find(&text::plain_cell(text))?.as_str().replace(',', ".").parse().ok()
}
