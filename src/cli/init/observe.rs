//! `init --like MAZE --solution PATH`: how the solution is called, and how it answers.

use std::path::Path;
use std::sync::LazyLock;

use regex::Regex;
use toml::Value;

use crate::cli::command::on_threads;
use crate::config::{Config, Setting};
use crate::execute::{Dialogue, Method};
use crate::index::MazeIndex;
use crate::maze::{AnswerFrom, Game, Verdict};
use crate::record::{Attempt, SourceFile};
use crate::text::{Problems, listed};
use crate::tournament::{Hunter, Settings, Whose, scratch};

/// The ways to call a program that are tried, the plainest first.
const CALLS: [&str; 5] = [
    "args = ['{maze}']\ninput = []\nanswer = 'stdout'",
    "args = []\ninput = ['{maze}']\nanswer = 'stdout'",
    "args = []\ninput = ['{maze_text}']\nanswer = 'stdout'",
    "args = ['{maze}', '{output}']\ninput = []\nanswer = 'file'",
    "args = []\ninput = ['{maze}', '{output}']\nanswer = 'file'",
];
const PATHS: [&str; 4] = ["cells", "directions", "turns", "picture"];
const MOST_FLAGS: usize = 8;

pub(super) struct Observer<'a> {
    /// It names the mazes, and says how they are read.
    pub(super) config: &'a Config,
    pub(super) game: Game,
    pub(super) solution: &'a Path,
    pub(super) confine: bool,
}

/// Lines for the game's table, and what they leave open.
#[derive(Default)]
pub(super) struct Description {
    pub(super) lines: String,
    pub(super) questions: Vec<String>,
}

/// How a program was run on some mazes, and what it got.
struct Observed {
    method: Method,
    sources: Vec<SourceFile>,
    attempts: Vec<Attempt>,
}

impl Observed {
    /// A "no path" shows nothing, so only the mazes with a path count.
    fn verdicts(&self) -> impl Iterator<Item = Verdict> {
        self.attempts.iter().filter(|one| one.optimum.is_some()).map(|one| one.verdict)
    }

    fn best(&self) -> Verdict {
        self.verdicts().min().unwrap_or(Verdict::Missing)
    }

    fn solved(&self) -> usize {
        self.verdicts().filter(|verdict| verdict.is_solved()).count()
    }

    /// Stray numbers do not join the ends.
    fn has_a_path(&self) -> bool {
        self.attempts.iter().any(|one| one.path.is_some() && one.clues.joins_the_ends)
    }
}

impl Observer<'_> {
    pub(super) fn describe(&self) -> Result<Description, Problems> {
        let (call, seen) = self.best_call()?;
        let form = self.form(&call, &seen)?;
        let mut description = Description::default();
        if seen.best().is_solved() || seen.has_a_path() || form.is_some() {
            description.lines = self.dialogue(&seen);
        } else {
            let flags = listed(flags(&seen.sources), MOST_FLAGS);
            let hint = if flags.is_empty() { flags } else { format!(" Its sources name {flags}.") };
            description.questions.push(format!(
                "How is a program called? Set `args` and `input`, with {{maze}} for the file.{hint}"
            ));
        }
        match form {
            Some(form) => description.lines += &format!("form = \"{form}\"\n"),
            None => description.questions.push("How does it answer? Set `form`.".to_owned()),
        }
        Ok(description)
    }

    fn observe(&self, lines: &str) -> Result<Observed, Problems> {
        let game = self.game.to_string();
        let settings = Setting::all_in(lines).unwrap_or_default().into_iter();
        let config = self.config.with(&Vec::from_iter(settings.map(|one| one.inside(&[&game]))))?;
        let mut index =
            MazeIndex::complete(&config.mazes(None), &config.groups(None), config.game)?;
        index.mazes.sort_by_key(|maze| maze.entry.places());
        index.mazes.truncate(4);
        let settings = Settings {
            submissions: [(vec![self.solution.to_owned()], vec![self.game])].into(),
            whose: Whose::OneEach,
            languages: config.languages()?,
            confine: self.confine,
            config,
            ..Settings::default()
        };
        let scratch = scratch()?;
        let seen = on_threads(None, || Ok(Hunter::new(&settings, &scratch).observe(&index)?));
        let (entrant, method, attempts) = seen.map_err(|all| all.in_file(self.solution))?;
        Ok(Observed { method, sources: entrant.details.sources, attempts })
    }

    /// The first call by which it solves a maze, or else the one with which it gets furthest.
    fn best_call(&self) -> Result<(String, Observed), Problems> {
        let mut best = (CALLS[0].to_owned(), self.observe(CALLS[0])?);
        let flagged = calls_with(&flags(&best.1.sources));
        for call in CALLS[1..].iter().map(ToString::to_string).chain(flagged) {
            if best.1.best().is_solved() {
                break;
            }
            let seen = self.observe(&call)?;
            if seen.best() < best.1.best() {
                best = (call, seen);
            }
        }
        Ok(best)
    }

    /// The first form in which it does as well as in any. A length or a yes is looked for only
    /// where there is no path, which might be an illegal one.
    fn form(&self, call: &str, seen: &Observed) -> Result<Option<&'static str>, Problems> {
        let mut forms = PATHS.to_vec();
        if !seen.has_a_path() {
            forms.extend(["length", "yes-no"]);
        }
        for form in forms {
            // The game may have no such form.
            let Ok(told) = self.observe(&format!("{call}\nform = '{form}'")) else { continue };
            let is_read = told.solved() > 0 || told.has_a_path() && seen.has_a_path();
            if is_read && told.solved() >= seen.solved() && told.best() < Verdict::GaveUp {
                return Ok(Some(form));
            }
        }
        Ok(None)
    }

    /// A student's program may need the name where the solution does not, so that is left as it is.
    fn dialogue(&self, seen: &Observed) -> String {
        let Dialogue { input, args, answer, output_name, .. } = &seen.method.dialogue;
        let usual = Dialogue::of_handout(self.game);
        let mut keys = toml::Table::new();
        for (key, words) in [("args", args), ("input", input)] {
            if !words.is_empty() || seen.method.dialogue.types_the_maze() {
                keys.insert(key.to_owned(), words.clone().into());
            }
        }
        if *answer != usual.answer {
            let place = if *answer == AnswerFrom::File { "file" } else { "stdout" };
            keys.insert("answer".to_owned(), place.into());
        }
        if *output_name != usual.output_name {
            keys.insert("output_name".to_owned(), Value::from(&**output_name));
        }
        if let Some(name) = seen.method.copies.last().filter(|name| !name.contains("..")) {
            keys.insert("maze_name".to_owned(), Value::from(&**name));
        }
        keys.to_string()
    }
}

/// Each flag may be the one for the file, and it may need the others before it.
fn calls_with(flags: &[String]) -> Vec<String> {
    let flags = &flags[..flags.len().min(MOST_FLAGS)];
    let mut calls = Vec::new();
    for others in [&[], flags] {
        for flag in flags {
            let before = others.iter().filter(|other| *other != flag);
            let words = before.chain([flag]).map(String::as_str).chain(["{maze}"]);
            calls.push(format!("args = {}\ninput = []", Value::from(Vec::from_iter(words))));
        }
    }
    calls
}

/// Such as `-i` and `--file`, in quotes or in a string for `getopt`.
fn flags(sources: &[SourceFile]) -> Vec<String> {
    static FLAG: LazyLock<Regex> =
        pattern!(r#"["'](--?[[:alpha:]][\w-]*)["']|getopt\w*\s*\([^"]*"([[:alpha:]:]+)""#);
    let mut flags = Vec::new();
    for found in sources.iter().flat_map(|source| FLAG.captures_iter(&source.text)) {
        let letters =
            found.get(2).into_iter().flat_map(|all| all.as_str().matches(char::is_alphabetic));
        let quoted = found.get(1).map(|flag| flag.as_str().to_owned());
        for flag in letters.map(|letter| format!("-{letter}")).chain(quoted) {
            if !flags.contains(&flag) && !["-h", "--help"].contains(&&*flag) {
                flags.push(flag);
            }
        }
    }
    flags
}
