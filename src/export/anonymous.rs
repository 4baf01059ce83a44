//! A leaderboard that can be published.
//!
//! An alias is a keyed hash of the name. It stays the same for as long as the secret does, and
//! without the secret a class list does not lead to it.

use std::sync::Arc;

use super::csv;
use crate::record::{Details, Entrant, MazeEntry, Record, Standing};

const COLOURS: [&str; 16] = [
    "amber", "azure", "bronze", "cobalt", "copper", "coral", "golden", "green", "indigo", "ochre",
    "plum", "russet", "silver", "slate", "teal", "umber",
];
const ANIMALS: [&str; 16] = [
    "badger", "bison", "crane", "falcon", "ferret", "gecko", "heron", "ibex", "lemur", "lynx",
    "marmot", "newt", "otter", "puffin", "stoat", "tapir",
];

pub(crate) struct Aliases {
    key: [u8; 32],
}

impl Aliases {
    pub(crate) fn new(secret: &str) -> Self {
        Self { key: blake3::derive_key("mazejudge aliases", secret.trim().as_bytes()) }
    }

    fn of(&self, name: &str) -> String {
        let hash = blake3::keyed_hash(&self.key, name.as_bytes());
        let [words, ..] = *hash.as_bytes();
        format!(
            "{}-{}-{}",
            COLOURS[usize::from(words >> 4)],
            ANIMALS[usize::from(words & 15)],
            &hash.to_hex()[2..8]
        )
    }

    fn disguise(&self, standing: &Standing) -> Standing {
        let entrant = if standing.kind.is_submission() {
            self.of(&standing.entrant).into()
        } else {
            Arc::clone(&standing.entrant)
        };
        let playoff = standing.playoff.as_ref().map(|_| String::new());
        Standing {
            entrant,
            mistakes: Vec::new(),
            time_us: 0,
            folders: Vec::new(),
            playoff,
            ..standing.clone()
        }
    }

    /// The standings alone: no results, grades, mistakes, times or mazes.
    pub(crate) fn leaderboard(&self, record: &Record) -> Record {
        let disguised = |table: &[Standing]| {
            let mut rows = Vec::from_iter(table.iter().map(|one| self.disguise(one)));
            // Equal ranks would otherwise still stand in the order of the real names.
            rows.sort_by(|a, b| (a.game, a.rank, &a.entrant).cmp(&(b.game, b.rank, &b.entrant)));
            rows
        };
        let standings = disguised(&record.standings);
        let overall = disguised(&record.overall);
        let entrants = standings
            .iter()
            .chain(&overall)
            .filter(|standing| standing.part.is_none())
            .map(|standing| Entrant {
                name: Arc::clone(&standing.entrant),
                game: standing.game,
                kind: standing.kind,
                details: Details::default(),
            })
            .collect();
        // The names only tell the mazes apart, so that they can be counted.
        let blank = |maze: &MazeEntry| MazeEntry {
            name: self.of(&maze.name).into(),
            scenes: Default::default(),
            reading: None,
            expanded: None,
            ..maze.clone()
        };
        Record {
            setup: record.setup.clone(),
            standings,
            overall,
            entrants,
            mazes: record.mazes.iter().map(blank).collect(),
            ..Record::default()
        }
    }

    /// Who is who, as CSV.
    pub(crate) fn key_table(&self, record: &Record) -> Vec<u8> {
        let submissions = record.entrants.iter().filter(|entrant| entrant.kind.is_submission());
        let rows: std::collections::BTreeSet<[String; 2]> =
            submissions.map(|entrant| [self.of(&entrant.name), csv::cell(&entrant.name)]).collect();
        csv::table(&["alias", "entrant"], rows)
    }
}
