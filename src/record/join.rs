//! Joins the records of a run's parts, so that each entrant stands once in each game.

use super::update::add_new;
use super::{Details, Kind, Record};
use crate::text::digest;

impl Record {
    pub(crate) fn add_part(&mut self, part: Self) {
        self.mazes.extend(part.mazes);
        // The results are most of our memory, so the first part's are not copied.
        if self.results.is_empty() {
            self.results = part.results;
        } else {
            self.results.extend(part.results);
        }
        let earlier = self.entrants.len();
        for entrant in part.entrants {
            let mut known = self.entrants[..earlier].iter_mut();
            match known.find(|known| known.game == entrant.game && known.name == entrant.name) {
                Some(known) => {
                    if entrant.kind == Kind::Program {
                        known.kind = Kind::Program;
                    }
                    known.details.add_results(&entrant.details);
                    known.details.add_work(entrant.details);
                }
                None => self.entrants.push(entrant),
            }
        }
    }
}

impl Details {
    /// What judging it in another part has shown.
    fn add_results(&mut self, other: &Self) {
        self.varies |= other.varies;
        self.unexplained += other.unexplained;
        self.habits.extend(&other.habits);
        self.spread = self.spread.take().or(other.spread.clone());
        self.hold = self.hold.take().or(other.hold.clone());
        self.counterexample = self.counterexample.take().or(other.counterexample.clone());
        self.shown_by.extend_from_slice(&other.shown_by);
        add_new(&mut self.mistakes, other.mistakes.clone());
        add_new(&mut self.alternatives, other.alternatives.clone());
        add_new(&mut self.visible_mistakes, other.visible_mistakes.clone());
        add_new(&mut self.visible_alternatives, other.visible_alternatives.clone());
    }

    /// Another part may take other files, and start from another.
    fn add_work(&mut self, mut other: Self) {
        self.is_empty &= other.is_empty;
        self.skips_extra_credit |= other.skips_extra_credit;
        self.is_starter &= other.is_starter;
        self.marked_late = self.marked_late.max(other.marked_late);
        self.language = self.language.take().or(other.language);
        self.entry = both(self.entry.take(), other.entry);
        self.digest = both(self.digest.take(), other.digest);
        if self.likeness != other.likeness {
            self.likeness = Some(digest(self.likeness.iter().chain(&other.likeness)));
        }
        if !self.build_output.contains(&other.build_output) {
            self.build_output += &other.build_output;
        }
        other.sources.retain(|new| self.sources.iter().all(|known| known.name != new.name));
        self.sources.extend(other.sources);
        add_new(&mut self.origin, other.origin);
        add_new(&mut self.files, other.files);
        add_new(&mut self.repairs, other.repairs);
        add_new(&mut self.other_findings, other.other_findings);
    }
}

/// The different ones, with commas between them.
fn both(known: Option<String>, new: Option<String>) -> Option<String> {
    match (known, new) {
        (Some(known), Some(new)) if known.split(", ").all(|one| one != new) => {
            Some(format!("{known}, {new}"))
        }
        (known, new) => known.or(new),
    }
}
