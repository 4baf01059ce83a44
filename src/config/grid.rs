//! What can be wrong with the grid's keys.

use std::collections::HashSet;

use crate::maze::rules::keys::MOST_KINDS;
use crate::maze::{DiagonalCost, Direction, Field, GridKeys, MoveKey};

/// The first key with a value that makes no sense, and what it must be.
pub(super) fn invalid(keys: &GridKeys) -> Option<(&'static str, String)> {
    let is_a_cost = |(symbol, cost): (&String, &u32)| {
        symbol.chars().count() == 1 && (1..=GridKeys::MOST_COST).contains(cost)
    };
    let diagonals = [DiagonalCost::Number(1), DiagonalCost::Name("sqrt2".to_owned())];
    let separator = keys.separator.as_deref().unwrap_or_default().trim_end_matches(' ');
    let mut seen = HashSet::new();
    let is_new = |field: &Field| matches!(field, Field::Skip | Field::Size) || seen.insert(*field);
    let (key, rule) =
        if !keys.costs.iter().flatten().all(is_a_cost) {
            ("costs", "give single characters a cost from 1 to 1000000, as in { \"~\" = 5 }")
        } else if !keys.moves.as_ref().is_none_or(are_moves_right) {
            (
                "moves",
                "write 4, 8, or up to 64 different [rows, columns] pairs from -1000 to 1000, \
                 without [0, 0]",
            )
        } else if !keys.diagonal_cost.iter().all(|cost| diagonals.contains(cost)) {
            ("diagonal_cost", "write 1 or \"sqrt2\"")
        } else if !matches!(separator, "" | "\t" | "," | ";") {
            ("separator", r#"write "", " ", "\t", ",", ", " or ";""#)
        } else if !keys.fields().iter().all(is_new) {
            ("header", "name each of its numbers once")
        } else if !are_locks_right(keys) {
            (
                "keys",
                "give up to 10 single characters a door each, as in { a = \"A\" }; no key is a \
                 door too",
            )
        } else if keys.code_bits.as_ref().is_some_and(|bits| {
            bits.len() != 4 || !Direction::ALL.iter().all(|way| bits.contains(way))
        }) {
            ("code_bits", "name \"up\", \"right\", \"down\" and \"left\" once each")
        } else {
            return shared_symbol(keys);
        };
    Some((key, rule.to_owned()))
}

fn are_locks_right(keys: &GridKeys) -> bool {
    let Some(locks) = &keys.keys else { return true };
    let is_right = |(key, door): (&String, &String)| {
        key.chars().count() == 1 && door.chars().count() == 1 && !locks.contains_key(door)
    };
    locks.len() <= MOST_KINDS && locks.iter().all(is_right)
}

fn are_moves_right(moves: &MoveKey) -> bool {
    let mut seen = HashSet::from([(0, 0)]);
    let is_right = |offset: &(i32, i32)| {
        offset.0.unsigned_abs().max(offset.1.unsigned_abs()) <= 1000 && seen.insert(*offset)
    };
    match moves {
        MoveKey::Count(count) => matches!(count, 4 | 8),
        MoveKey::Listed(offsets) => {
            (1..=64).contains(&offsets.len()) && offsets.iter().all(is_right)
        }
    }
}

fn shared_symbol(keys: &GridKeys) -> Option<(&'static str, String)> {
    let locks: String = keys.locks().flatten().collect();
    let sets = [
        ("walls", keys.walls()),
        ("open", keys.open()),
        ("start", keys.start()),
        ("target", keys.target()),
        ("teleports", keys.teleports()),
        ("keys", &locks),
    ];
    for (index, (key, set)) in sets.iter().enumerate() {
        for (other, earlier) in &sets[..index] {
            if let Some(symbol) = set.chars().find(|symbol| earlier.contains(*symbol)) {
                return Some((
                    key,
                    format!("`{symbol}` stands in `{other}` too; give each character one meaning"),
                ));
            }
        }
    }
    let wall = keys.costs.iter().flatten().find(|(symbol, _)| keys.walls().contains(*symbol))?;
    Some((
        "costs",
        format!("`{}` is one of the `walls`, which cannot be entered at any cost", wall.0),
    ))
}
