//! The part of the report that tells of a playoff.

use askama::Template;

use super::chart::{Axis, Chart, Series};
use crate::export::{playoff, wording};
use crate::maze::Verdict;
use crate::record::{Finalist, Playoff, Record};
use crate::text::safe;

#[derive(Template)]
#[template(path = "playoff.html")]
pub(super) struct PlayoffPart {
    outcomes: Vec<String>,
    rows: Vec<Vec<String>>,
    /// `None` if there is nobody to compare with.
    chart: Option<Chart>,
}

impl PlayoffPart {
    pub(super) fn of(record: &Record, stored: &Playoff) -> Self {
        let all: Vec<Series> =
            stored.finalists.iter().map(|finalist| series(stored, finalist)).collect();
        let values = || all.iter().flat_map(|one| &one.values);
        let title = format!("{}s in the maze", stored.game.preset().place_noun);
        let across = Axis::over(values().map(|value| value.0), 10.0, &title, |size| {
            wording::amount(size as u64).replace(".0", "")
        });
        let up = Axis::over(values().map(|value| value.1), 10.0, "CPU time", |time| {
            wording::time(time as u64).replace(".0", "")
        });
        Self {
            outcomes: playoff::outcomes(record, stored),
            rows: playoff::rows(stored, &stored.rounds),
            chart: (all.len() > 1).then(|| Chart::new(across, up, all)),
        }
    }
}

fn series(stored: &Playoff, finalist: &Finalist) -> Series {
    let won = if stored.winners.contains(&finalist.entrant) { "★ " } else { "" };
    let label = format!("{won}{}", safe::shortened(&finalist.entrant, 40));
    let mut series = Series { label, values: Vec::new(), is_out: false, needs_a_lane: false };
    for round in &stored.rounds {
        if let Some(result) = round.results.iter().find(|result| result.entrant == finalist.entrant)
        {
            series.values.push((round.size as f64, result.time_us.max(100) as f64));
            series.is_out = result.verdict != Verdict::Optimal;
        }
    }
    series
}
