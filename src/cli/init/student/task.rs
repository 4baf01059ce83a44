//! What a course asks for, as its kit tells it: one task for each game or part, and one more for
//! each group of mazes that has other rules.

use std::collections::HashSet;

use crate::config::{Config, GradingPolicy, Keys};
use crate::execute::Dialogue;
use crate::export::student::checker::{Offered, Shelf};
use crate::export::wording;
use crate::index::MazeInfo;
use crate::maze::{Game, Maze, Notation, Referee, RuleOptions, Series, Verdict};
use crate::random::Random;
use crate::text::{Problems, decode_lossy, listed};

/// The mazes inside `check.html` come to at most so many bytes.
const CHECKER_BYTES: usize = 8 << 20;

pub(super) struct Task<'a> {
    pub(super) game: Game,
    pub(super) part: Option<String>,
    /// An earlier task has the same game and part.
    pub(super) is_variant: bool,
    pub(super) keys: Keys,
    pub(super) options: RuleOptions,
    /// The visible ones. A part may have none.
    pub(super) mazes: Vec<&'a MazeInfo>,
}

/// A maze that is none of the course's, with a right answer.
pub(super) struct Example {
    pub(super) maze: String,
    pub(super) answer: String,
}

impl<'a> Task<'a> {
    pub(super) fn all(config: &Config, games: &[Game], visible: &[&'a MazeInfo]) -> Vec<Self> {
        let parts = config.in_each_part();
        let mut tasks = Vec::new();
        for &game in games {
            let is_played = |part: &&Config| part.chosen().is_some_and(|keys| keys.is_for(game));
            let mut played: Vec<&Config> = parts.iter().filter(is_played).collect();
            if played.is_empty() {
                played.push(config);
            }
            tasks.extend(played.into_iter().flat_map(|part| Self::of_part(part, game, visible)));
        }
        tasks
    }

    fn of_part(config: &Config, game: Game, visible: &[&'a MazeInfo]) -> Vec<Self> {
        let groups = config.groups(None);
        let part = config.part_name().map(str::to_owned);
        let new = |names: &[&str], is_variant| Self {
            game,
            part: part.clone(),
            is_variant,
            keys: groups.keys(game, names),
            options: groups.options(names),
            mazes: Vec::new(),
        };
        let mut tasks: Vec<Self> = Vec::new();
        for maze in visible.iter().filter(|maze| maze.entry.game == game) {
            let names = maze.entry.names();
            if config.chosen().is_some_and(|part| !part.has(&names)) {
                continue;
            }
            let task = new(&names, !tasks.is_empty());
            match tasks.iter_mut().find(|other| other.asks_the_same(&task)) {
                Some(other) => other.mazes.push(maze),
                None => tasks.push(Self { mazes: vec![maze], ..task }),
            }
        }
        if tasks.is_empty() { vec![new(&[], false)] } else { tasks }
    }

    fn asks_the_same(&self, other: &Self) -> bool {
        self.options == other.options
            && self.dialogue() == other.dialogue()
            && self.keys.limits() == other.keys.limits()
    }

    pub(super) fn title(&self) -> String {
        let title = self.part.as_ref().map_or(self.game.title().to_owned(), |part| {
            format!("{}, part {part}", self.game.title())
        });
        if self.is_variant { format!("{title}, on {}", self.names(2)) } else { title }
    }

    pub(super) fn names(&self, most: usize) -> String {
        listed(self.mazes.iter().map(|maze| &*maze.entry.name), most)
    }

    pub(super) fn dialogue(&self) -> Dialogue {
        self.keys.dialogue(Dialogue::of_handout(self.game))
    }

    /// How its mazes are read, where that differs from course to course.
    pub(super) fn readings(&self) -> Result<Vec<String>, Problems> {
        let mut readings = Vec::new();
        for info in &self.mazes {
            readings.push((&*info.entry.name, self.load(info)?.layout().reading()));
        }
        Ok(wording::readings(readings.iter().map(|(name, reading)| (*name, reading))))
    }

    fn load(&self, info: &MazeInfo) -> Result<Maze, Problems> {
        info.file.load(&self.options)
    }

    /// Of a few small mazes in the course's legend, the one whose answer has most to show. The
    /// answer to one of the course's own would be worth marks.
    pub(super) fn example(&self) -> Option<Example> {
        let model = self.load(self.mazes.iter().min_by_key(|maze| maze.entry.places())?).ok()?;
        let series = Series::like(&model);
        // A maze with ids takes several lines for each place.
        let size = if self.game.preset().notation == Notation::Cells { (3, 4) } else { (1, 5) };
        let mut random = Random::new(0, "the kit's example");
        let made = (0..24).filter_map(|index| {
            let maze = series.maker().varied(&series, index, size, &mut random)?;
            let text = maze.layout().to_text();
            let referee =
                Referee::new(Maze::of_bytes(text.as_bytes(), &self.options).ok()?).ok()?;
            let stops = referee.model_answer().answer.stops().to_vec();
            let is_plain = referee.maze().warnings().is_empty();
            let waits = stops.iter().filter(|stop| stop.times == 2).count();
            Some(((is_plain, waits.min(1), stops.len()), text, referee))
        });
        let (_, maze, referee) = made.max_by_key(|(merit, ..)| *merit)?;
        let best = referee.model_answer();
        let mut answer = Vec::new();
        referee.maze().write_answer(&mut answer, best.answer.stops(), best.length, true).ok()?;
        Some(Example { maze, answer: String::from_utf8(answer).ok()? })
    }

    /// What a legal path that is not shortest earns.
    pub(super) fn longer_earns(&self, policy: &GradingPolicy) -> String {
        match policy.credit(self.game, self.part.as_deref(), Verdict::Longer) {
            0.0 => "nothing".to_owned(),
            1.0 => "them too".to_owned(),
            share => format!("{}% of them", (share * 100.0).round()),
        }
    }
}

/// The smallest mazes go into the page, as far as there is room.
pub(super) fn shelves(tasks: &[Task<'_>]) -> Result<Vec<Shelf>, Problems> {
    let mut all = Vec::new();
    for (index, task) in tasks.iter().enumerate() {
        all.extend(task.mazes.iter().map(|maze| (maze.entry.places(), index, &*maze.entry.name)));
    }
    all.sort_unstable();
    // A cell takes a few bytes, and a block a few more.
    let mut room = CHECKER_BYTES / 8;
    let mut fitting = HashSet::new();
    for (places, index, name) in all {
        let Some(left) = room.checked_sub(places) else { break };
        room = left;
        fitting.insert((index, name));
    }
    let mut shelves = Vec::new();
    for (index, task) in tasks.iter().enumerate() {
        let mut mazes = Vec::new();
        for maze in &task.mazes {
            let name = &*maze.entry.name;
            let file = fitting.contains(&(index, name)).then(|| maze.file.canonical(&task.options));
            let text = file.transpose()?.map(|bytes| decode_lossy(&bytes).into_owned());
            mazes.push(Offered { name: name.to_owned(), text });
        }
        let options = task.options.clone();
        shelves.push(Shelf { title: task.title(), game: task.game, options, mazes });
    }
    Ok(shelves)
}
