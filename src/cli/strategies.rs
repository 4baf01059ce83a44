//! `mazejudge strategies`, and picking strategies by name.

use std::sync::Arc;

use super::{Outcome, Status, console};
use crate::export::wording::wrapped;
use crate::strategy::Strategy;
use crate::text::{Fallible, Problem, nearest};

pub(super) struct Strategies(Vec<Arc<dyn Strategy>>);

impl Strategies {
    pub(super) fn new(all: Vec<Arc<dyn Strategy>>) -> Fallible<Self> {
        let is_repeated = |index: &usize| all[..*index].iter().any(|earlier| earlier.name() == all[*index].name());
        match (0..all.len()).find(is_repeated) {
            Some(index) => {
                Err(Problem::new(format!("two strategies are named {}", all[index].name()), "give yours another name"))
            }
            None => Ok(Self(all)),
        }
    }

    pub(super) fn all(&self) -> &[Arc<dyn Strategy>] {
        &self.0
    }

    pub(super) fn find(&self, name: &str) -> Fallible<&Arc<dyn Strategy>> {
        let suggestion = || nearest(name, self.0.iter().map(|strategy| strategy.name())).unwrap_or_default();
        let unknown = || {
            Problem::new(
                format!("there is no strategy `{name}`"),
                format!("did you mean `{}`? `mazejudge strategies` lists them", suggestion()),
            )
        };
        self.0.iter().find(|strategy| strategy.name() == name).ok_or_else(unknown)
    }

    pub(super) fn list(&self) -> Outcome {
        let line = |strategy: &Arc<dyn Strategy>| match strategy.description() {
            "" => format!("{}\n", strategy.name()),
            description => wrapped(description, &format!("{:17} ", strategy.name()), &" ".repeat(18)),
        };
        console::print(&self.0.iter().map(line).collect::<String>())?;
        Ok(Status::Done)
    }
}
