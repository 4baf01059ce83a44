//! Joins the shards of a run into the record that a single run would have made.

use std::path::PathBuf;

use super::{Record, Shard};
use crate::text::{Problem, Problems, listed};

/// `unreadable` are the folders that had no results: they are named together with the missing
/// shards.
pub(crate) fn merge(
    mut parts: Vec<(PathBuf, Record)>,
    unreadable: Vec<Problem>,
) -> Result<Record, Problems> {
    let problems: Problems = unreadable.into_iter().chain(check(&parts)).collect();
    problems.into_result()?;
    parts.sort_by_key(|(_, record)| record.setup.shard.map(|shard| shard.index));
    let mut records = parts.into_iter().map(|(_, record)| record);
    let mut whole = records.next().unwrap_or_default();
    for mut part in records {
        whole.entrants.append(&mut part.entrants);
        whole.results.append(&mut part.results);
        super::update::add_new(&mut whole.warnings, part.warnings);
        for (maze, other) in whole.mazes.iter_mut().zip(part.mazes) {
            maze.scenes.extend(other.scenes);
        }
    }
    whole.setup.shard = None;
    whole.setup.inputs.clear();
    Ok(whole)
}

/// What most shards agree on is taken as right.
fn check(parts: &[(PathBuf, Record)]) -> Vec<Problem> {
    let shards: Vec<Part<'_>> = parts
        .iter()
        .filter_map(|(path, record)| Some((path, record, record.setup.shard?)))
        .collect();
    let whole_runs = parts.iter().filter(|(_, record)| record.setup.shard.is_none());
    let mut problems: Vec<Problem> = whole_runs
        .map(|(path, _)| {
            Problem::new("this is a whole run, not a shard", "leave it out").in_file(path)
        })
        .collect();
    let Some((_, usual, Shard { count, .. })) = most_usual(&shards) else { return problems };
    for (position, (path, record, shard)) in shards.iter().enumerate() {
        let twin = shards[..position].iter().find(|(_, _, other)| other == shard);
        let repeated = twin.map(|(twin, ..)| {
            Problem::new(
                format!("shard {shard} is repeated: {} holds it too", twin.display()),
                "name each shard once",
            )
        });
        problems.extend(
            mismatch(record, *shard, usual, count)
                .or(repeated)
                .map(|problem| problem.in_file(path)),
        );
    }
    problems.extend(missing(&shards, count));
    problems
}

fn mismatch(record: &Record, shard: Shard, usual: &Record, count: usize) -> Option<Problem> {
    if shard.count != count {
        let cause = format!("shard {shard} does not match the others, which are shards of {count}");
        return Some(Problem::new(cause, "leave it out"));
    }
    let own = &record.setup.inputs;
    let inputs = &usual.setup.inputs;
    let differing: Vec<&String> =
        inputs.keys().filter(|name| own.get(*name) != inputs.get(*name)).collect();
    let cause =
        || format!("shard {shard} does not match the others in its {}", listed(&differing, 9));
    (!differing.is_empty()).then(|| {
        Problem::new(
            cause(),
            format!("run it again with --shard {shard}, on the same files and settings"),
        )
    })
}

type Part<'a> = (&'a PathBuf, &'a Record, Shard);

/// The first of the shards that most others agree with.
fn most_usual<'a>(shards: &[Part<'a>]) -> Option<Part<'a>> {
    let agreeing = |(_, record, shard): &&Part<'_>| {
        let agrees = |(_, other, its): &&Part<'_>| {
            other.setup.inputs == record.setup.inputs && its.count == shard.count
        };
        shards.iter().filter(agrees).count()
    };
    shards.iter().rev().max_by_key(agreeing).copied()
}

fn missing(shards: &[Part<'_>], count: usize) -> impl Iterator<Item = Problem> {
    let wanted = (1..=count.min(Shard::MOST)).map(move |index| Shard { index, count });
    let absent =
        wanted.filter(|wanted| shards.iter().all(|(.., shard)| shard != wanted)).take(1000);
    absent.map(|shard| {
        Problem::new(
            format!("shard {shard} is missing"),
            format!("run it again with --shard {shard}"),
        )
    })
}
