//! The roster: the id, and perhaps the name and the address, of each entrant.

use std::path::Path;

use super::Config;
use crate::intake::Student;
use crate::record::identity::Listed;
use crate::text::{Fallible, Name, Problem, Worksheet, files, id_key, is_rounded_id, safe};

const NEEDED: [&str; 2] = ["entrant", "id"];

pub(crate) struct Roster {
    pub(crate) file: String,
    pub(crate) rows: Vec<RosterRow>,
}

pub(crate) struct RosterRow {
    pub(crate) number: usize,
    pub(crate) entrant: Name,
    /// `entrant`, read as an id.
    key: String,
    pub(crate) listed: Listed,
}

impl Config {
    /// `None` if the config names none.
    pub(crate) fn roster(&self) -> Fallible<Option<Roster>> {
        let Some(path) = self.roster_file() else { return Ok(None) };
        Roster::read(&path).map(Some).map_err(|problem| problem.in_file(&path))
    }
}

impl Roster {
    fn read(path: &Path) -> Fallible<Self> {
        let sheet = Worksheet::read(&files::read(path)?, &NEEDED)?;
        if let Some(heading) = NEEDED.iter().find(|heading| sheet.column(&[heading]).is_none()) {
            let remedy = "head the columns entrant and id, and if you like name and email";
            return Err(Problem::new(format!("the roster has no column `{heading}`"), remedy));
        }
        for heading in ["entrant", "id", "name", "email"] {
            sheet.check_single(&[heading])?;
        }
        let rows = sheet.body().map(|row| RosterRow::read(&sheet, row)).collect::<Fallible<_>>()?;
        Ok(Self { file: safe::line(&path.display().to_string()), rows })
    }

    /// The rows that have an entrant's name, or else its id in the download, or else its name in
    /// another spelling. A roster lists those who handed nothing in too, so no less will do.
    pub(crate) fn rows_for(&self, name: &str, student: Option<&Student>) -> Vec<&RosterRow> {
        let id = student.map(|student| id_key(&student.id)).filter(|id| !id.is_empty());
        let spelling = Name::new(name);
        let tests: [&dyn Fn(&&RosterRow) -> bool; 3] =
            [&|row| row.entrant.as_str() == name, &|row| Some(&row.key) == id.as_ref(), &|row| {
                row.entrant.is_same(&spelling)
            }];
        let mut found = tests.iter().map(|fits| self.rows.iter().filter(fits).collect::<Vec<_>>());
        found.find(|rows| !rows.is_empty()).unwrap_or_default()
    }

    /// What it says of one entrant, unless it contradicts itself.
    pub(crate) fn listed(&self, name: &str, student: Option<&Student>) -> Option<Listed> {
        let rows = self.rows_for(name, student);
        let first = &rows.first()?.listed;
        rows.iter().all(|row| row.listed == *first).then(|| first.clone())
    }
}

impl RosterRow {
    fn read(sheet: &Worksheet, row: usize) -> Fallible<Self> {
        let cell = |headings: &[&str]| safe::line(&sheet.typed(row, headings));
        let number = sheet.number(row);
        let entrant = cell(&["entrant"]);
        let email = cell(&["email", "e-mail", "email address"]);
        let listed = Listed { id: cell(&["id"]), name: cell(&["name"]), email };
        if sheet.overflows(row) {
            let cause = format!("row {number} has more cells than there are headings");
            return Err(Problem::new(cause, "put a name with a comma in quotation marks"));
        } else if is_rounded_id(&listed.id) {
            let cause =
                format!("a spreadsheet has rounded the id in row {number} to {}", listed.id);
            return Err(Problem::new(cause, "format the column as text, and enter the ids again"));
        }
        Ok(Self { number, key: id_key(&entrant), entrant: Name::new(&entrant), listed })
    }
}
