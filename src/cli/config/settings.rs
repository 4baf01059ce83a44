//! Puts the config and the flags of `run` together.

use std::collections::{BTreeMap, HashSet};
use std::path::PathBuf;
use std::sync::Arc;

use super::Config;
use crate::build::Source;
use crate::cli::run::Options;
use crate::cli::strategies::Strategies;
use crate::intake::{self, Store};
use crate::language::Languages;
use crate::maze::Game;
use crate::rubric::Rubric;
use crate::strategy::Strategy;
use crate::text::{self, Fallible, Problem};
use crate::tournament::{self, External, Settings};

type Yardsticks = (Vec<Arc<dyn Strategy>>, BTreeMap<String, External>);

impl Config {
    pub(in crate::cli) fn settings(&self, options: &Options, known: &Strategies) -> Fallible<Settings> {
        let ((strategies, externals), languages) = (self.yardsticks(options, known)?, self.languages()?);
        Ok(Settings {
            title: self.file.title.clone(),
            mazes: options.mazes.clone().unwrap_or_else(|| self.mazes()),
            groups: self.groups(options.rules),
            game: options.game.or(self.game()),
            submissions: self.submissions(options.submissions.as_ref()),
            strategies,
            externals,
            base: self.base.clone(),
            entrants: self.entrants().clone(),
            protocols: Game::BOTH.map(|game| (game, self.protocol(game))).into(),
            forms: self.forms(),
            rubric: Rubric {
                function_lines: self.file.rubric.function_lines,
                starter: self.starter_files(&languages)?,
            },
            languages,
            scheme: self.scheme(),
            limits: self.limits(options.time_limit),
            seed: options.seed.unwrap_or(self.seed()),
            step_budget: options.step_budget.or(self.step_budget()),
            count_unsolvable: self.count_unsolvable(),
            shard: options.shard,
            keep_going: options.keep_going,
            use_cache: !options.no_cache,
            confine: !options.no_sandbox,
        })
    }

    /// The strategies and the external commands that take part.
    fn yardsticks(&self, options: &Options, known: &Strategies) -> Fallible<Yardsticks> {
        let mut externals = self.file.external.clone();
        if let Some(name) = externals.keys().find(|name| known.find(name).is_ok()) {
            return Err(Problem::new(
                format!("[external.{name}] has the name of a built-in strategy"),
                "give it another name",
            ));
        }
        let Some(names) =
            options.strategies.as_ref().or(self.file.strategies.as_ref()).filter(|names| **names != ["all"])
        else {
            return Ok((known.all().to_vec(), externals));
        };
        let names: std::collections::BTreeSet<&str> =
            names.iter().map(|name| name.trim()).filter(|name| !matches!(*name, "none" | "")).collect();
        externals.retain(|name, _| names.contains(name.as_str()));
        let own = names.into_iter().filter(|name| !externals.contains_key(*name)).map(|name| known.find(name).cloned());
        Ok((own.collect::<Fallible<_>>()?, externals))
    }

    /// Each set of submissions, with the games that it enters.
    fn submissions(&self, flag: Option<&PathBuf>) -> Vec<(PathBuf, Vec<Game>)> {
        let own = [&self.file.hare.submissions, &self.file.prison.submissions]
            .map(|path| path.as_ref().filter(|_| flag.is_none()).map(|path| self.resolve(Some(path), "")));
        let usual = Some(self.resolve(None, "submissions")).filter(|usual| usual.exists() && own == [None, None]);
        let shared =
            flag.cloned().or(self.file.submissions.as_ref().map(|path| self.resolve(Some(path), ""))).or(usual);
        let is_by_game =
            shared.as_ref().is_some_and(|shared| Game::BOTH.iter().all(|game| shared.join(game.to_string()).is_dir()));
        let of_shared = |game: Game| {
            shared.as_ref().map(|shared| if is_by_game { shared.join(game.to_string()) } else { shared.clone() })
        };
        let mut sets: BTreeMap<PathBuf, Vec<Game>> = BTreeMap::new();
        for (game, path) in
            Game::BOTH.into_iter().zip(own).filter_map(|(game, own)| Some((game, own.or_else(|| of_shared(game))?)))
        {
            sets.entry(path).or_default().push(game);
        }
        sets.into_iter().collect()
    }

    fn starter_files(&self, languages: &Languages) -> Fallible<HashSet<String>> {
        let Some(path) = self.starter() else { return Ok(HashSet::new()) };
        let scratch = tournament::scratch()?;
        let bundle = intake::read_one(&path, &Store::new(&scratch), languages)?.bundle;
        let likeness = |bytes: Vec<u8>| Source::likeness_of(&text::decode_lossy(&bytes));
        Ok(bundle.files.values().filter_map(|content| content.read(1 << 22).ok()).map(likeness).collect())
    }
}
