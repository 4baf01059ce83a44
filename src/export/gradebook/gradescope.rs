//! Picks the student whose results go to Gradescope.

use super::{Gradebook, graded};
use crate::export::view::StudentView;
use crate::export::{student, wording};
use crate::record::Record;
use crate::text::{Fallible, Problem, listed};

pub(crate) fn render(record: &Record, entrant: Option<&str>) -> Fallible<Gradebook> {
    let entrants = graded(record)?;
    let chosen: Vec<_> = entrants
        .iter()
        .filter(|results| entrant.is_none_or(|name| results.entrant.is_called(name)))
        .collect();
    let [results] = chosen[..] else {
        let several = "Gradescope takes one student's results, and these hold several".to_owned();
        let names = listed(entrants.iter().map(|results| &*results.entrant.name), 8);
        let cause = entrant.map_or(several, |name| format!("there is no submission named {name}"));
        return Err(Problem::new(cause, format!("choose one with --entrant: {names}")));
    };
    let mut warnings = Vec::new();
    if let Some(grade) = results.grade.filter(|grade| grade.points.is_none()) {
        let name = &results.entrant.name;
        warnings.push(format!("{name} has {}; the score so far is written", wording::grade(grade)));
    }
    let content = format!("{:#}\n", student::gradescope::results(&StudentView::of(results)));
    Ok(Gradebook { content: content.into(), warnings, entries: Vec::new() })
}
