//! Gives each entrant what the config sets for it. A setting touches one game's grade, or says
//! which it needs.

use crate::config::{Config, Keys};
use crate::maze::Game;
use crate::record::{Entrant, EntrantResults, Record};
use crate::text::listed;

/// Unless `is_its_config`, what the config does not set stays as it was stored.
pub(super) fn enter(record: &mut Record, config: &Config, is_its_config: bool) {
    let entrants = record.by_entrant();
    let mut chosen = vec![Ok(Keys::default()); entrants.len()];
    for (name, keys) in &config.entrants {
        let called: Vec<usize> =
            (0..entrants.len()).filter(|at| entrants[*at].entrant.is_called(name)).collect();
        let all: Vec<_> = called.iter().map(|at| &entrants[*at]).collect();
        for at in called {
            let own = keys_for(&entrants[at], &all, name, keys)
                .and_then(|own| for_todays_work(entrants[at].entrant, name, own));
            chosen[at] = chosen[at].clone().and_then(|earlier| Ok(own?.over(&earlier)));
        }
    }
    for adjustment in &record.scheme.adjustments {
        let gets = |at: &usize| entrants[*at].entrant.gets(adjustment);
        let getting: Vec<usize> = (0..entrants.len()).filter(gets).collect();
        if getting.len() < 2 {
            continue;
        }
        let all: Vec<_> = getting.iter().map(|at| &entrants[*at]).collect();
        for at in &getting {
            let table = format!("the [[adjustment]] for \"{}\"", adjustment.entrant);
            chosen[*at] = Err(unclear(&table, &all, |game| format!("game = \"{game}\" in it")));
        }
    }
    for (entrant, keys) in record.entrants.iter_mut().zip(chosen) {
        apply(entrant, keys, is_its_config);
    }
}

/// `all` are the entrants that the table's name fits.
fn keys_for(
    own: &EntrantResults<'_>,
    all: &[&EntrantResults<'_>],
    name: &str,
    keys: &Keys,
) -> Result<Keys, String> {
    let game = own.entrant.game;
    let is_in_doubt =
        |one: &EntrantResults<'_>| one.doubt().is_some() || one.judge_error().is_some();
    let settles = keys.reviewed.is_some() || keys.grade.is_some();
    let has_one_to_settle = all.iter().filter(|one| is_in_doubt(one)).count() == 1;
    let is_one_person = all.iter().all(|one| one.entrant.name == own.entrant.name);
    if all.len() == 1 {
        return Ok(keys.in_game(game));
    } else if !is_one_person || keys.is_about_the_work() || settles && !has_one_to_settle {
        let table = |game: Game| format!("its keys under [entrants.\"{name}\".{game}]");
        return Err(unclear(&format!("[entrants.\"{name}\"]"), all, table));
    }
    let mut keys = keys.clone();
    if !is_in_doubt(own) {
        keys.reviewed = None;
        keys.grade = None;
    }
    Ok(keys.in_game(game))
}

/// What a person decided about one piece of work does not hold for another.
fn for_todays_work(entrant: &Entrant, name: &str, mut keys: Keys) -> Result<Keys, String> {
    if keys.for_work.is_none() || keys.for_work == entrant.details.work() {
        return Ok(keys);
    } else if let Some(grade) = keys.grade {
        return Err(format!(
            "the grade {grade} under [entrants.\"{name}\"] was set for other work than {} has \
             handed in now; set it again with `mazejudge review --grade`, or remove it",
            entrant.name
        ));
    }
    keys.reviewed = None;
    Ok(keys)
}

fn unclear(table: &str, all: &[&EntrantResults<'_>], remedy: impl Fn(Game) -> String) -> String {
    if all.iter().all(|one| one.entrant.name == all[0].entrant.name) {
        let choices: Vec<String> = all.iter().map(|one| remedy(one.entrant.game)).collect();
        format!("{table} does not say which game it is for; write {}", choices.join(" or "))
    } else {
        let names = listed(all.iter().map(|one| &*one.entrant.name), 4);
        format!("{table} fits several students; write one of their names there: {names}")
    }
}

fn apply(entrant: &mut Entrant, keys: Result<Keys, String>, is_its_config: bool) {
    let details = &mut entrant.details;
    if is_its_config {
        details.late = details.marked_late.unwrap_or_default();
        details.gradebook_id = None;
        details.reviewed = false;
        details.set_grade = None;
        details.unclear_setting = None;
    }
    match keys {
        Ok(keys) => {
            details.late = keys.late.unwrap_or(details.late);
            details.gradebook_id = keys.id.or(details.gradebook_id.take());
            details.reviewed = keys.reviewed.unwrap_or(details.reviewed);
            details.set_grade = keys.grade.or(details.set_grade);
        }
        Err(fault) => details.unclear_setting = Some(fault),
    }
}
