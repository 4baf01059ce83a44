//! Whose grades a regrade has changed.

use std::collections::HashMap;

use crate::record::Grade;
use crate::text::{counted, listed};

pub(crate) fn of_grades(old: &[Grade], new: &[Grade]) -> Option<String> {
    let before: HashMap<_, _> =
        old.iter().map(|grade| ((grade.game, &grade.entrant), grade.points)).collect();
    let shown =
        |points: Option<f64>| points.map_or("no grade".to_owned(), |points| format!("{points:.2}"));
    let mut changes = Vec::new();
    for grade in new {
        if let Some(points) =
            before.get(&(grade.game, &grade.entrant)).filter(|points| **points != grade.points)
        {
            changes.push(format!(
                "{} from {} to {}",
                grade.entrant,
                shown(*points),
                shown(grade.points)
            ));
        }
    }
    let count = counted(changes.len(), "grade");
    (!changes.is_empty())
        .then(|| format!("{count} changed since the stored run: {}.", listed(changes, 40)))
}
