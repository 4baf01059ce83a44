//! `mazejudge strategies`, and picking strategies by name.

use std::collections::BTreeSet;
use std::sync::Arc;

use super::command::{Outcome, Status};
use super::console;
use crate::config::Config;
use crate::export::wording::wrapped;
use crate::maze::Strategy;
use crate::text::{Fallible, Problem, nearest};

pub(super) struct Strategies(Vec<Arc<dyn Strategy>>);

impl Strategies {
    pub(super) fn new(all: Vec<Arc<dyn Strategy>>) -> Fallible<Self> {
        let is_repeated = |index: &usize| {
            all[..*index].iter().any(|earlier| earlier.name() == all[*index].name())
        };
        match (0..all.len()).find(is_repeated) {
            Some(index) => Err(Problem::new(
                format!("two strategies are named {}", all[index].name()),
                "give yours another name",
            )),
            None => Ok(Self(all)),
        }
    }

    /// The strategies that take part. The external commands that do not are taken out of the
    /// config.
    pub(super) fn choose(&self, config: &mut Config) -> Fallible<Vec<Arc<dyn Strategy>>> {
        if let Some(name) = config.external.keys().find(|name| self.find(name).is_ok()) {
            let cause = format!("[external.{name}] has the name of a built-in strategy");
            return Err(Problem::new(cause, "give it another name"));
        }
        let Some(names) = config.strategies.as_ref().filter(|names| **names != ["all"]) else {
            return Ok(self.0.clone());
        };
        let names: BTreeSet<&str> = names
            .iter()
            .map(|name| name.trim())
            .filter(|name| !matches!(*name, "none" | ""))
            .collect();
        config.external.retain(|name, _| names.contains(name.as_str()));
        let own = names.into_iter().filter(|name| !config.external.contains_key(*name));
        own.map(|name| self.find(name).cloned()).collect()
    }

    pub(super) fn find(&self, name: &str) -> Fallible<&Arc<dyn Strategy>> {
        let near = nearest(name, self.0.iter().map(|strategy| strategy.name())).unwrap_or_default();
        let remedy = format!("did you mean `{near}`? `mazejudge strategies` lists them");
        let found = self.0.iter().find(|strategy| strategy.name() == name);
        found.ok_or_else(|| Problem::new(format!("there is no strategy `{name}`"), remedy))
    }

    pub(super) fn list(&self) -> Outcome {
        let line = |strategy: &Arc<dyn Strategy>| match strategy.description() {
            "" => format!("{}\n", strategy.name()),
            description => {
                wrapped(description, &format!("{:17} ", strategy.name()), &" ".repeat(18))
            }
        };
        console::print(&self.0.iter().map(line).collect::<String>())?;
        Ok(Status::Done)
    }
}
