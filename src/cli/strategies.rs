//! `mazejudge strategies`, and picking strategies by name.

use std::collections::BTreeSet;
use std::path::Path;
use std::sync::Arc;

use super::command::{Outcome, Status};
use super::console;
use crate::config::Config;
use crate::export::wording::wrapped;
use crate::maze::Strategy;
use crate::text::files::base_name;
use crate::text::{Fallible, Problem, did_you_mean, free_name};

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
        self.0.iter().find(|strategy| strategy.name() == name).ok_or_else(|| {
            let names = self.0.iter().map(|strategy| strategy.name());
            let remedy = did_you_mean(name, names, "`mazejudge strategies` lists them");
            Problem::new(format!("there is no strategy `{name}`"), remedy)
        })
    }

    pub(super) fn list(&self, config: &Config) -> Outcome {
        let line = |name: &str, description: &str| match description {
            "" => format!("{name}\n"),
            _ => wrapped(description, &format!("{name:17} "), &" ".repeat(18)),
        };
        let mut text: String =
            self.0.iter().map(|one| line(one.name(), one.description())).collect();
        for (name, external) in &config.external {
            text += &line(
                name,
                &format!("Your own: {}", external.command.as_deref().unwrap_or_default().join(" ")),
            );
        }
        console::print(&text)?;
        Ok(Status::Done)
    }

    /// Enters a command of `--with`, under the name of the last file that it names.
    pub(super) fn enter(&self, line: &str, config: &mut Config) -> Fallible<String> {
        let unclear = || {
            Problem::new(
                format!("`{line}` is no command"),
                "write it as in a shell, such as \"python3 mine.py\"",
            )
        };
        let mut words = shlex::split(line).filter(|words| !words.is_empty()).ok_or_else(unclear)?;
        if let Some(mark) = words.iter().find(|word| ["<", ">", "|", "&&"].contains(&word.as_str()))
        {
            let cause = format!("no shell runs `{line}`, so `{mark}` would be an argument");
            let remedy = "write the program alone; to have the maze typed into it, give it an \
                          [external.NAME] table with input = [\"{maze_text}\"]";
            return Err(Problem::new(cause, remedy));
        }
        let mut name = base_name(&words[0]).to_owned();
        for word in words.iter_mut().filter(|word| Path::new(word).is_file()) {
            base_name(word).clone_into(&mut name);
            // The config's folder may be another than this one.
            *word = std::path::absolute(&word).unwrap_or_default().display().to_string();
        }
        let is_free =
            |name: &String| self.find(name).is_err() && !config.external.contains_key(name);
        let name = free_name(name.clone(), |number| format!("{name} ({number})"), is_free);
        config.external.entry(name.clone()).or_default().command = Some(words);
        Ok(name)
    }
}
