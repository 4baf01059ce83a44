//! A playoff, as a table and in words.

use super::columns;
use super::wording::{self, wrapped};
use crate::maze::Verdict;
use crate::record::{Playoff, Record, Round};
use crate::text::safe;

/// A row of headings, and a row for each finalist: its slowest run in each round, and its median in
/// the timing.
pub(super) fn rows(playoff: &Playoff, rounds: &[Round]) -> Vec<Vec<String>> {
    let noun = playoff.game.preset().place_noun;
    let sizes = rounds.iter().map(|round| wording::amount(round.size as u64));
    let timed = playoff.timings.first().map(|_| "Timed".to_owned());
    let mut rows = vec![Vec::from_iter(
        [format!("Size in {noun}s")].into_iter().chain(sizes).chain(timed.clone()),
    )];
    for finalist in &playoff.finalists {
        let in_round = |round: &Round| match round
            .results
            .iter()
            .find(|result| result.entrant == finalist.entrant)
        {
            Some(result) if result.verdict == Verdict::Optimal => wording::time(result.time_us),
            Some(result) => result.verdict.to_string(),
            None => String::new(),
        };
        let timing = playoff.timings.iter().find(|timing| timing.entrant == finalist.entrant);
        let median = timed
            .as_ref()
            .map(|_| timing.map(|timing| wording::time(timing.median())).unwrap_or_default());
        rows.push(
            [safe::line(&finalist.entrant)]
                .into_iter()
                .chain(rounds.iter().map(in_round))
                .chain(median)
                .collect(),
        );
    }
    rows
}

/// What became of each who shared the prize.
pub(super) fn outcomes(record: &Record, playoff: &Playoff) -> Vec<String> {
    let standings = wording::table_of(record, playoff.game);
    standings
        .filter_map(|standing| {
            Some(format!("{}: {}", standing.entrant, standing.playoff.as_ref()?))
        })
        .collect()
}

/// For a terminal, which has room for the last rounds only.
pub(crate) fn text(record: &Record, playoff: &Playoff) -> String {
    let table = columns::lines(
        &rows(playoff, &playoff.rounds[playoff.rounds.len().saturating_sub(5)..]),
        0,
    )
    .concat();
    let outcomes: String =
        outcomes(record, playoff).iter().map(|outcome| wrapped(outcome, "", "  ")).collect();
    let prize = wrapped(&wording::prize(record, playoff.game), "", "  ");
    format!(
        "{} playoff: the slowest CPU time in each round\n\n{table}\n{outcomes}\n{prize}",
        playoff.game.title()
    )
}
