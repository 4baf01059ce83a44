//! Gives each student their row of the marks sheet. A row that cannot be used is named.

use crate::config::{Config, Marks, MarksRow, Points, Sheet};
use crate::maze::Game;
use crate::record::identity::{Claim, Mismatch, Person};
use crate::record::{Entrant, Record};
use crate::text::{close_name, id_key, listed};

/// Replaces the marks that the record has.
pub(crate) fn enter(record: &mut Record, sheet: &Sheet, config: &Config) {
    let mut faults = Vec::from_iter(sheet.absence.clone());
    let mut warnings = Vec::from_iter(sheet.unread.clone());
    let mut rows_of: Vec<Vec<&MarksRow>> = vec![Vec::new(); record.entrants.len()];
    let class = Class::of(&record.entrants);
    let games = record.games();
    for row in &sheet.rows {
        let is_blank = row.marks == Marks::default();
        let is_for_another_run =
            Game::ALL.iter().any(|game| is_for(row, *game) && !games.contains(game));
        match class.whose(row) {
            Ok(_) if is_blank => {}
            Ok(index) => rows_of[index].push(row),
            Err(_) if record.setup.shard.is_some() || is_for_another_run => {}
            Err(cause) if is_blank => warnings.push(format!("{}: {cause}", row.place)),
            Err(cause) => faults.push(format!("{}: {cause}", row.place)),
        }
    }
    for (entrant, rows) in record.entrants.iter_mut().zip(rows_of) {
        entrant.details.marks = checked(&rows, entrant, &record.scheme.points, config);
        faults.extend(entrant.details.marks.as_ref().and_then(|marks| marks.fault.clone()));
    }
    record.marks_faults = faults;
    record.marks_warnings = warnings;
}

fn is_for(row: &MarksRow, game: Game) -> bool {
    game.to_string() == id_key(&row.game)
}

/// The submissions, as those whom a row may be for.
pub(crate) struct Class<'a> {
    entrants: &'a [Entrant],
    people: Vec<Person>,
}

impl<'a> Class<'a> {
    pub(crate) fn of(entrants: &'a [Entrant]) -> Self {
        Self { entrants, people: entrants.iter().map(Person::of).collect() }
    }

    /// The index of the row's entrant, or what is wrong with the row.
    pub(crate) fn whose(&self, row: &MarksRow) -> Result<usize, String> {
        let plays = |entrant: &Entrant| {
            entrant.kind.is_submission() && (row.game.is_empty() || is_for(row, entrant.game))
        };
        let indices: Vec<usize> =
            (0..self.entrants.len()).filter(|at| plays(&self.entrants[*at])).collect();
        let people: Vec<&Person> = indices.iter().map(|at| &self.people[*at]).collect();
        let find = |id: &str, name: &str| Claim::new([id], name).with_hint(&row.name).find(&people);
        let mut found = find(&row.id, &row.entrant);
        // One cell alone may hold either the id or the name.
        if found == Err(Mismatch::Nobody) && (row.id.is_empty() || row.entrant.is_empty()) {
            found = find(&row.entrant, &row.id);
        }
        found.map(|at| indices[at]).map_err(|mismatch| {
            let players: Vec<&Entrant> = indices.iter().map(|at| &self.entrants[*at]).collect();
            fault(row, &mismatch, &players)
        })
    }
}

fn fault(row: &MarksRow, mismatch: &Mismatch, players: &[&Entrant]) -> String {
    let MarksRow { id, entrant, game, .. } = row;
    let who = [id, entrant, game].map(String::as_str).join(" ").trim().to_owned();
    match mismatch {
        Mismatch::OtherName(at) => {
            format!("{id} is the id of {}, not of {entrant}; mend one", players[*at].name)
        }
        Mismatch::OtherId(at) => format!(
            "\"{who}\" has the name of {}, whose id is {}; mend the id or the name",
            players[*at].name,
            players[*at].id().unwrap_or("not known")
        ),
        Mismatch::Several(all)
            if all.iter().all(|at| players[*at].name == players[all[0]].name) =>
        {
            let games: Vec<String> = all.iter().map(|at| players[*at].game.to_string()).collect();
            let name = &players[all[0]].name;
            format!("{name} plays several games; write {} in a column game", games.join(" or "))
        }
        Mismatch::Several(all) => {
            let names = listed(all.iter().map(|at| &players[*at].name), 4);
            format!("it fits each of {names}; write one of these under entrant")
        }
        Mismatch::Nobody => {
            let hint = match close_name(entrant, players.iter().map(|player| &*player.name)) {
                Some(near) if !entrant.is_empty() => format!(" (the nearest is {near})"),
                _ => String::new(),
            };
            format!(
                "\"{who}\" matches no submission{hint}; mend its id or entrant, or delete the row"
            )
        }
    }
}

/// The marks of an entrant's one row, with whatever is wrong with them.
fn checked(
    rows: &[&MarksRow],
    entrant: &Entrant,
    points: &Points,
    config: &Config,
) -> Option<Marks> {
    let MarksRow { place, marks, .. } = rows.first()?;
    let repeated = rows
        .get(1)
        .map(|again| format!("{} is for the same student; keep one of the two", again.place));
    let fault = repeated
        .or(marks.fault.clone())
        .or_else(|| out_of_range(marks, entrant, points))
        .or_else(|| against_config(marks, entrant, config));
    Some(Marks {
        fault: fault.map(|fault| format!("{place} ({}): {fault}", entrant.name)),
        ..marks.clone()
    })
}

fn out_of_range(marks: &Marks, entrant: &Entrant, points: &Points) -> Option<String> {
    const YEAR: f64 = 366.0;
    let share =
        if points.manual > 0.0 { (0.0, points.manual) } else { (-points.total, points.total) };
    let cells = [
        ("points", marks.points, share),
        ("grade", marks.grade, (0.0, points.most(entrant.game))),
        ("late_days", marks.late_days, (0.0, YEAR)),
        ("slip_days", marks.slip_days, (0.0, YEAR)),
    ];
    for (heading, value, (least, most)) in cells {
        if let Some(value) = value.filter(|value| !(least..=most).contains(value)) {
            return Some(format!(
                "{value} under {heading} is out of range; write a number from {least} to {most}"
            ));
        }
    }
    None
}

fn against_config(marks: &Marks, entrant: &Entrant, config: &Config) -> Option<String> {
    let own = entrant.keys(config);
    if let Some((sheet, set)) = marks.grade.zip(own.grade).filter(|(sheet, set)| sheet != set) {
        return Some(format!("its grade is {sheet}, and the config sets {set}; remove one"));
    }
    let (days, late) =
        marks.late_days.zip(own.late).filter(|(days, late)| (*days > 0.0) != *late)?;
    Some(format!("its late_days are {days}, and the config sets late = {late}; remove one"))
}
