//! Who an entrant is, and whom a grade, a comment or a page may go to.
//!
//! It goes to a person only if everything that we know agrees, and it fits nobody else.
//! [`Claim::find`] decides that for gradebooks, marks sheets and feedback alike.

use serde::{Deserialize, Serialize};

use super::{Details, Entrant};
use crate::text::{Name, id_key};

/// What the roster says about an entrant.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub(crate) struct Listed {
    pub(crate) id: String,
    pub(crate) name: String,
    pub(crate) email: String,
}

/// Somebody who can be found: a row of a gradebook, or an entrant.
#[derive(Default)]
pub(crate) struct Person {
    ids: Vec<String>,
    names: Vec<Name>,
    /// An entrant's own name, which we have made sure that no other in its game has.
    entrant: String,
}

/// What is known of the one who is looked for.
#[derive(Default)]
pub(crate) struct Claim {
    ids: Vec<String>,
    name: Name,
    hint: Name,
}

/// Why a claim finds nobody. A number is an index among the people.
#[derive(Debug, PartialEq)]
pub(crate) enum Mismatch {
    Nobody,
    /// This person has the id, under another name.
    OtherName(usize),
    /// This person has the name, under another id.
    OtherId(usize),
    Several(Vec<usize>),
}

/// How well a name fits a person.
#[derive(Clone, Copy, PartialEq, PartialOrd)]
enum Likeness {
    None,
    ButForAMiddleName,
    Same,
}

fn keys<T: AsRef<str>>(ids: impl IntoIterator<Item = T>) -> Vec<String> {
    ids.into_iter().map(|id| id_key(id.as_ref())).filter(|id| !id.is_empty()).collect()
}

impl Person {
    /// Empty ids and names are unknown ones.
    pub(crate) fn new<T: AsRef<str>>(ids: impl IntoIterator<Item = T>, names: &[&str]) -> Self {
        let names = names.iter().map(|name| Name::new(name)).filter(|name| !name.is_empty());
        Self { ids: keys(ids), names: names.collect(), entrant: String::new() }
    }

    pub(crate) fn of(entrant: &Entrant) -> Self {
        let details = &entrant.details;
        let downloaded = details.student.as_ref().map_or("", |student| &student.name);
        let listed = details.listed.as_ref().map_or("", |listed| &listed.name);
        let person = Self::new(details.ids(), &[&entrant.name, downloaded, listed]);
        Self { entrant: entrant.name.to_string(), ..person }
    }

    pub(crate) fn has_id(&self, id: &str) -> bool {
        self.ids.contains(&id_key(id))
    }

    pub(crate) fn is_named(&self, name: &Name) -> bool {
        self.names.iter().any(|own| own.is_like(name))
    }

    fn likeness(&self, name: &Name) -> Likeness {
        if self.names.iter().any(|own| own.is_same(name)) {
            Likeness::Same
        } else if self.is_named(name) {
            Likeness::ButForAMiddleName
        } else {
            Likeness::None
        }
    }

    fn may_be_named(&self, name: &Name) -> bool {
        name.is_empty()
            || self.names.is_empty()
            || self.names.iter().any(|own| own.agrees_with(name))
    }
}

impl Claim {
    /// The person must have every id, and a name that agrees. What is empty is unknown.
    pub(crate) fn new<T: AsRef<str>>(ids: impl IntoIterator<Item = T>, name: &str) -> Self {
        Self { ids: keys(ids), name: Name::new(name), hint: Name::default() }
    }

    /// A hint, such as a folder's name, need not be the person's name, but must not be another's.
    pub(crate) fn with_hint(self, hint: &str) -> Self {
        Self { hint: Name::new(hint), ..self }
    }

    pub(crate) fn has_id(&self) -> bool {
        !self.ids.is_empty()
    }

    /// The index of the one person who is meant.
    pub(crate) fn find(&self, people: &[&Person]) -> Result<usize, Mismatch> {
        let mut found = self.candidates(people)?;
        let is_exact =
            |at: &usize| !self.name.is_empty() && people[*at].entrant == self.name.as_str();
        if found.iter().any(is_exact) {
            found.retain(is_exact);
        }
        let [one] = found[..] else {
            return Err(if found.is_empty() { Mismatch::Nobody } else { Mismatch::Several(found) });
        };
        for name in [&self.name, &self.hint] {
            let own = people[one].likeness(name);
            if !name.is_empty()
                && own < Likeness::Same
                && let Some(other) = people.iter().position(|person| person.likeness(name) > own)
            {
                return Err(Mismatch::OtherId(other));
            }
        }
        Ok(one)
    }

    fn candidates(&self, people: &[&Person]) -> Result<Vec<usize>, Mismatch> {
        let those = |fits: &dyn Fn(&Person) -> bool| -> Vec<usize> {
            (0..people.len()).filter(|at| fits(people[*at])).collect()
        };
        let namesakes = || those(&|person| person.is_named(&self.name));
        if !self.has_id() {
            return Ok(namesakes());
        }
        let mut found = those(&|person| self.ids.iter().all(|id| person.ids.contains(id)));
        let Some(&first) = found.first() else {
            // An id that is nobody's disagrees only with somebody who has one.
            let found = namesakes();
            let other = found.iter().find(|at| !people[**at].ids.is_empty()).copied();
            return other.map_or(Ok(found), |other| Err(Mismatch::OtherId(other)));
        };
        found.retain(|at| people[*at].may_be_named(&self.name));
        if found.is_empty() { Err(Mismatch::OtherName(first)) } else { Ok(found) }
    }
}

impl Details {
    /// The config's id, the roster's and the download's, as far as there are any.
    pub(crate) fn ids(&self) -> impl Iterator<Item = &str> {
        let listed = self.listed.as_ref().map(|listed| listed.id.as_str());
        let downloaded = self.student.as_ref().map(|student| student.id.as_str());
        [self.gradebook_id.as_deref(), listed, downloaded]
            .into_iter()
            .flatten()
            .filter(|id| !id.is_empty())
    }
}

impl Entrant {
    /// Config names a submission by its name, or by any of the student's ids.
    pub(crate) fn is_called(&self, name: &str) -> bool {
        self.kind.is_submission()
            && (*self.name == *name || self.details.ids().any(|id| id == name))
    }

    /// Whether both are one student in one game: by the course system's id if both have one, or
    /// else by name.
    pub(crate) fn is_same_as(&self, other: &Self) -> bool {
        let is_same = match (&self.details.student, &other.details.student) {
            (Some(own), Some(their)) if own.platform == their.platform => {
                own == their || own.id == their.id && self.name == other.name
            }
            _ => self.name == other.name,
        };
        is_same
            && self.game == other.game
            && self.kind.is_submission() == other.kind.is_submission()
    }

    /// The id that a gradebook knows it by.
    pub(crate) fn id(&self) -> Option<&str> {
        self.details.ids().next()
    }
}

#[cfg(test)]
mod tests {
    use super::Mismatch::{Nobody, OtherId, OtherName, Several};
    use super::{Claim, Person};

    #[test]
    fn a_person_is_found_only_if_everything_agrees_and_fits_nobody_else() {
        let people = [
            Person::new(["31"], &["Example One"]),
            Person::new(["32", "s2"], &["Two, Éxample Middle"]),
            Person::new(["33"], &["Example Twin"]),
            Person::new(["34"], &["Example Twin"]),
            Person::new([""], &["no-id"]),
            Person::new(["35"], &["Example Short"]),
            Person::new(["36"], &["Example Middle Short"]),
        ];
        let cases = [
            (["031", ""], "", "", Ok(0)),
            (["31", ""], "oneexample", "", Ok(0)),
            (["32", "S2"], "Example Two", "", Ok(1)),
            (["", ""], "Example Two", "", Ok(1)),
            (["34", ""], "Example Twin", "", Ok(3)),
            (["77", ""], "no-id", "", Ok(4)),
            (["31", ""], "", "some-folder", Ok(0)),
            (["31", ""], "Example Other", "", Err(OtherName(0))),
            (["31", ""], "Example Two", "", Err(OtherName(0))),
            (["35", ""], "Example Short", "", Ok(5)),
            (["35", ""], "Example Middle Short", "", Err(OtherId(6))),
            (["36", ""], "Short, Example", "", Err(OtherId(5))),
            (["77", ""], "Example One", "", Err(OtherId(0))),
            (["31", "s2"], "Example One", "", Err(OtherId(0))),
            (["32", ""], "", "example-one", Err(OtherId(0))),
            (["", ""], "Example Twin", "", Err(Several(vec![2, 3]))),
            (["", ""], "Example Other & Another One", "", Err(Nobody)),
            (["", ""], "Example", "", Err(Nobody)),
            (["", ""], "", "", Err(Nobody)),
            (["77", ""], "", "", Err(Nobody)),
        ];
        for (ids, name, hint, expected) in cases {
            let found = Claim::new(ids, name).with_hint(hint).find(&people.each_ref());
            assert_eq!(found, expected, "{ids:?} {name} {hint}");
        }
    }
}
