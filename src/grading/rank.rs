//! The standings and the prize.

use std::cmp::Reverse;
use std::collections::BTreeMap;
use std::sync::Arc;

use crate::config::RankBy;
use crate::maze::{Game, Verdict};
use crate::record::{Entrant, EntrantResults, FolderTotal, Kind, Playoff, Record, Standing};
use crate::text::files::folder_name;

/// Fills in the tables.
pub(super) fn rank(record: &mut Record) {
    let entrants = record.by_entrant();
    let mut standings = Vec::new();
    let mut overall = Vec::new();
    for &game in Game::ALL {
        let whole = table(record, &in_order(&entrants, game), game);
        let parts = record.parts(game);
        for part in &parts {
            standings.extend(table_of_a_part(&entrants, game, part, &whole));
        }
        if parts.is_empty() { &mut standings } else { &mut overall }.extend(whole);
    }
    record.standings = standings;
    record.overall = overall;
}

/// The prize is the game's, so it is taken from the `whole` table.
fn table_of_a_part(
    entrants: &[EntrantResults<'_>],
    game: Game,
    part: &Arc<str>,
    whole: &[Standing],
) -> Vec<Standing> {
    let in_part = Vec::from_iter(entrants.iter().map(|results| results.in_part(part)));
    let mut table = Vec::new();
    for (_, row) in in_order(&in_part, game) {
        let Some(all) = whole.iter().find(|one| one.entrant == row.entrant) else { continue };
        let Standing { prize, provisional, class_size, .. } = *all;
        table.push(Standing {
            part: Some(Arc::clone(part)),
            prize,
            provisional,
            class_size,
            ..row
        });
    }
    table
}

/// The nodes that it expanded on the mazes that it solved, in the parts that rank by them. Without
/// a count that may be true on each, it comes last.
fn work(results: &EntrantResults<'_>) -> u64 {
    let mut sum = 0_u64;
    for (maze, attempt, verdict) in results.counted() {
        let rank_by = results.policy.part(maze.part.as_deref()).and_then(|part| part.rank_by);
        if rank_by == Some(RankBy::Expanded) && verdict.is_solved() {
            sum = sum.saturating_add(attempt.work(maze).unwrap_or(u64::MAX));
        }
    }
    sum
}

type Row<'a> = (&'a EntrantResults<'a>, Standing);

/// Equal entrants share a rank, and the next rank is left out: 1, 1, 3.
fn in_order<'a>(entrants: &'a [EntrantResults<'a>], game: Game) -> Vec<Row<'a>> {
    let mut rows = Vec::new();
    for results in entrants.iter().filter(|results| results.entrant.game == game) {
        let standing = total(results);
        let merit = (Reverse(standing.solved), standing.excess.order(), work(results));
        rows.push((merit, (results, standing)));
    }
    let is_in_the_class =
        |(results, standing): &Row<'_>| standing.kind.is_submission() && results.is_admitted();
    rows.sort_by_key(|(merit, row)| (*merit, !row.1.kind.is_submission()));
    let mut rank = 1;
    let mut class_rank = 1;
    for equals in rows.chunk_by_mut(|a, b| a.0 == b.0) {
        for (_, row) in equals.iter_mut() {
            row.1.rank = rank;
            row.1.class_rank = (is_in_the_class(row) && row.1.solved > 0).then_some(class_rank);
        }
        rank += equals.len();
        class_rank += equals.iter().filter(|(_, row)| is_in_the_class(row)).count();
    }
    rows.into_iter().map(|(_, row)| row).collect()
}

fn table(record: &Record, rows: &[Row<'_>], game: Game) -> Vec<Standing> {
    let is_a_shard = record.setup.shard.is_some();
    let class_size = rows.iter().filter(|(_, standing)| standing.kind.is_submission()).count();
    let playoff = playoff_in_force(record, game);
    let provisional = is_a_shard || may_change_hands(rows, playoff.is_some());
    let wins = |standing: &Standing| {
        let leads = if class_size > 0 {
            standing.class_rank == Some(1)
        } else {
            standing.rank == 1 && standing.solved > 0
        };
        leads
            && !is_a_shard
            && playoff.is_none_or(|playoff| playoff.winners.contains(&standing.entrant))
    };
    let completed = |(_, standing): &Row<'_>| {
        let playoff = match (playoff, standing.class_rank) {
            (Some(playoff), Some(1)) => Some(playoff.outcome_for(&standing.entrant)),
            _ => None,
        };
        Standing { provisional, class_size, prize: wins(standing), playoff, ..standing.clone() }
    };
    let mut table: Vec<Standing> = rows.iter().map(completed).collect();
    table.sort_by_key(|standing| (standing.rank, !standing.prize));
    table
}

/// Whether an entrant whose verdicts may yet change could take the prize from another. It can only
/// share that of one who has every shortest path, unless it then meets them in a playoff, or
/// the count of nodes breaks the tie.
fn may_change_hands(rows: &[Row<'_>], has_playoff: bool) -> bool {
    let is_perfect = |(results, standing): &Row<'_>| {
        standing.class_rank == Some(1)
            && standing.optimal == standing.mazes
            && work(results) == 0
            && !results.is_unsettled()
    };
    let has_a_perfect_leader = rows.iter().any(is_perfect);
    rows.iter().any(|(results, standing)| {
        let could_play_off = has_playoff && standing.kind != Kind::Answers;
        let is_safe = has_a_perfect_leader && !could_play_off;
        results.is_unsettled()
            && (results.judge_error().is_some() || !is_safe && results.is_admitted())
    })
}

/// The programs that the mazes alone would give the prize to.
pub(crate) fn leading_programs(record: &Record, game: Game) -> Vec<Entrant> {
    let entrants = record.by_entrant();
    let leading = in_order(&entrants, game)
        .into_iter()
        .filter(|(_, standing)| standing.class_rank == Some(1) && standing.kind == Kind::Program);
    leading.map(|(results, _)| results.entrant.clone()).collect()
}

pub(crate) fn playoff_in_force(record: &Record, game: Game) -> Option<&Playoff> {
    record
        .playoffs
        .iter()
        .find(|playoff| playoff.game == game && playoff.settles(&leading_programs(record, game)))
}

fn total(results: &EntrantResults<'_>) -> Standing {
    let counted = results.counted();
    let solved = || {
        counted.iter().filter(|(.., verdict)| verdict.is_solved()).map(|(_, attempt, _)| attempt)
    };
    let excess =
        counted.iter().filter(|(.., verdict)| verdict.is_solved()).map(|(maze, attempt, _)| {
            attempt
                .length
                .unwrap_or_default()
                .beyond(attempt.optimum.or(maze.best_known).unwrap_or_default())
        });
    let times = results.attempts.iter().map(|(_, attempt)| attempt.time_us);
    let folders = folder_totals(results);
    Standing {
        game: results.entrant.game,
        part: None,
        rank: 0,
        class_rank: None,
        class_size: 0,
        steps: folders.iter().map(|folder| folder.steps).reduce(u64::saturating_add),
        expanded: counted.iter().filter_map(|(_, one, _)| one.expanded).reduce(u64::saturating_add),
        folders: if folders.len() > 1 { folders } else { Vec::new() },
        entrant: Arc::clone(&results.entrant.name),
        kind: results.entrant.kind,
        mazes: counted.len(),
        solved: solved().count(),
        optimal: counted.iter().filter(|(.., verdict)| *verdict == Verdict::Optimal).count(),
        total_length: solved().filter_map(|attempt| attempt.length).sum(),
        excess: excess.sum(),
        time_us: times.fold(0, u64::saturating_add),
        prize: false,
        playoff: None,
        provisional: false,
        mistakes: results.entrant.details.mistakes.clone(),
    }
}

/// For a strategy that counts its steps.
pub(crate) fn folder_totals(results: &EntrantResults<'_>) -> Vec<FolderTotal> {
    let mut totals: BTreeMap<&str, FolderTotal> = BTreeMap::new();
    for (maze, attempt, verdict) in results.counted() {
        let Some(steps) = attempt.steps else { continue };
        let folder =
            Some(folder_name(&maze.name)).filter(|folder| !folder.is_empty()).unwrap_or(".");
        let total = totals
            .entry(folder)
            .or_insert_with(|| FolderTotal { folder: folder.to_owned(), ..FolderTotal::default() });
        total.mazes += 1;
        total.solved += usize::from(verdict.is_solved());
        total.optimal += usize::from(verdict == Verdict::Optimal);
        total.steps = total.steps.saturating_add(steps);
    }
    totals.into_values().collect()
}
