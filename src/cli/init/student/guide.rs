//! The kit's `README.md`: this course's rules, in a student's words.

use askama::Template;
use bytesize::ByteSize;

use super::task::Task;
use crate::config::{Config, GradingPolicy};
use crate::export::student::checker;
use crate::maze::{AnswerFrom, ExtraCredit, Features, Form, Game, LengthCounts, Rules};
use crate::text::{Fallible, Problem, listed, safe};

#[derive(Template)]
#[template(path = "guide.md", escape = "none", whitespace = "preserve")]
struct Guide<'a> {
    title: &'a str,
    games: &'a [Game],
    tasks: &'a [Task<'a>],
    policy: GradingPolicy,
    /// The files and folders that the course hands out.
    provided: &'a [&'a str],
}

pub(super) fn text(
    title: &str,
    config: &Config,
    games: &[Game],
    tasks: &[Task<'_>],
    provided: &[&str],
) -> Fallible<String> {
    let guide = Guide { title, games, tasks, policy: config.policy(), provided };
    let failed = |error| Problem::new(format!("cannot write the rules: {error}"), "run again");
    Ok(tidy(&guide.render().map_err(failed)?))
}

/// The template's tags leave empty lines. An example's own lines stay as they are.
fn tidy(text: &str) -> String {
    let mut tidied = String::new();
    let mut is_in_example = false;
    for line in text.lines() {
        is_in_example ^= line.starts_with("```");
        if is_in_example || !line.is_empty() || !tidied.ends_with("\n\n") {
            tidied += line;
            tidied.push('\n');
        }
    }
    tidied
}

fn quoted<T: AsRef<str>>(words: &[T]) -> String {
    listed(words.iter().map(|word| format!("`{}`", word.as_ref())), 20)
}

impl Guide<'_> {
    fn flag(&self, game: &Game) -> String {
        if self.games.len() > 1 { format!(" --game {game}") } else { String::new() }
    }

    fn part_flag(&self, game: &Game) -> String {
        let mut own = self.tasks.iter().filter(|task| task.game == *game);
        let part = own.find_map(|task| task.part.as_deref());
        part.map(|part| format!(" --part {}", safe::shell_word(part))).unwrap_or_default()
    }

    fn has_extra_mazes(&self, game: &Game) -> bool {
        let own = self.tasks.iter().filter(|task| task.game == *game);
        let mazes: Vec<_> = own.flat_map(|task| &task.mazes).collect();
        // Where all are extra credit, they are the assignment.
        (1..mazes.len()).contains(&mazes.iter().filter(|maze| maze.entry.is_extra()).count())
    }

    fn has(&self, feature: Features) -> bool {
        self.tasks.iter().flat_map(|task| &task.mazes).any(|maze| maze.features.contains(feature))
    }

    /// Whether some maze lets a path move left and up.
    fn has_four_ways(&self) -> bool {
        let mut mazes = self.tasks.iter().flat_map(|task| &task.mazes);
        mazes.any(|maze| maze.entry.rules == Some(Rules::FourWay))
    }
}

impl Task<'_> {
    fn arguments(&self) -> String {
        let dialogue = self.dialogue();
        quoted(&dialogue.fill(&dialogue.args))
    }

    fn typed(&self) -> String {
        let dialogue = self.dialogue();
        quoted(&dialogue.fill(&dialogue.input)).replace("`{maze_text}`", "the whole maze")
    }

    fn limits(&self) -> String {
        let limits = self.keys.limits();
        let memory = ByteSize(limits.memory).to_string().replace(".0 ", " ");
        format!("{:?} of CPU time and {memory} of memory", limits.time)
    }

    /// What an answer must hold, in a game whose places are cells or have names.
    fn form(&self) -> &'static str {
        match self.options.asked[self.game as usize].form {
            None | Some(Form::Cells) => "the path, from the start to the end",
            Some(Form::Directions) => "the path as directions, such as `RRDD` or `right down`",
            Some(Form::Turns) => "the path as turns: `F` for forward, `L` and `R` to turn",
            Some(Form::Picture) => "the maze, with the path marked on it",
            Some(Form::Length) => "the length of a shortest path",
            Some(Form::YesNo) => "`yes` if there is a path, and `no` if there is none",
        }
    }

    fn needs_a_length(&self) -> bool {
        let asked = self.options.asked[self.game as usize];
        asked.require_length.unwrap_or(self.game.preset().handout.asks_for_places)
    }
}
