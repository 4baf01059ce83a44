//! The class is evidence: where most of it fails in one way, the cause is likely one of ours or of
//! the config's, and the instructor is asked once.

use std::collections::BTreeMap;
use std::sync::Arc;

use crate::maze::{Game, Verdict};
use crate::record::{Attempt, EntrantResults, Fix, Hold, MazeEntry, Question, Record};

type Entrants<'a> = Vec<&'a EntrantResults<'a>>;

pub(super) fn questions(record: &Record) -> Vec<Question> {
    let entrants = record.by_entrant();
    let mut questions = Vec::new();
    for game in record.games() {
        let takes_part = |results: &&EntrantResults<'_>| {
            let entrant = results.entrant;
            entrant.game == game && entrant.kind.is_submission() && !entrant.details.is_empty
        };
        let members: Entrants<'_> = entrants.iter().filter(takes_part).collect();
        let whole = Class { game, part: None, members };
        questions.extend(whole.common_hold());
        let parts = record.parts(game);
        if parts.is_empty() {
            questions.extend(whole.about_the_results(record));
        }
        for part in parts {
            let own = Vec::from_iter(whole.members.iter().map(|one| one.in_part(&part)));
            let class = Class { game, part: Some(part), members: own.iter().collect() };
            questions.extend(class.about_the_results(record));
        }
    }
    questions
}

struct Class<'a> {
    game: Game,
    part: Option<Arc<str>>,
    members: Entrants<'a>,
}

fn is_most(some: usize, all: usize) -> bool {
    some >= 2 && some * 2 > all
}

/// Whether known misreadings of the rules account for all of its wrong answers.
fn is_explained(results: &EntrantResults<'_>) -> bool {
    let details = &results.entrant.details;
    let has_a_mistake = details.mistakes.iter().any(|name| name != "first-path");
    details.unexplained == 0 && (has_a_mistake || details.skips_extra_credit)
}

fn attempt_on<'a>(results: &EntrantResults<'a>, maze: &MazeEntry) -> Option<&'a Attempt> {
    let at = results.attempts.binary_search_by(|(other, _)| other.name.cmp(&maze.name)).ok()?;
    Some(results.attempts[at].1)
}

impl<'a> Class<'a> {
    fn about_the_results(&self, record: &Record) -> Vec<Question> {
        let mazes = record.mazes.iter().filter(|maze| maze.part == self.part);
        let unread = mazes.filter_map(|maze| self.unread_maze(maze));
        self.other_rules().into_iter().chain(unread).chain(self.longer_paths()).collect()
    }

    fn ask(&self, mut hold: Hold, about: &Entrants<'_>) -> Question {
        hold.part = hold.part.or(self.part.clone());
        let entrants = about.iter().map(|results| Arc::clone(&results.entrant.name)).collect();
        Question { game: self.game, hold, entrants, doubts_verdicts: true }
    }

    fn those(&self, is_one: impl Fn(&EntrantResults<'a>) -> bool) -> Entrants<'a> {
        self.members.iter().copied().filter(|results| is_one(results)).collect()
    }

    /// Most are held for one cause, such as the same missing library.
    fn common_hold(&self) -> Option<Question> {
        let mut by_cause: BTreeMap<String, Entrants<'_>> = BTreeMap::new();
        for results in &self.members {
            if let Some(hold) = &results.entrant.details.hold {
                by_cause.entry(hold.full_cause()).or_default().push(results);
            }
        }
        let held = by_cause.into_values().find(|held| is_most(held.len(), self.members.len()))?;
        Some(self.ask(held[0].entrant.details.hold.clone()?, &held))
    }

    /// In a game whose rules the course sets, most break them on every maze.
    fn other_rules(&self) -> Option<Question> {
        let is_illegal =
            |(_, attempt): &(&MazeEntry, &Attempt)| attempt.verdict == Verdict::Illegal;
        let breaking = self.those(|results| {
            let is_held = results.entrant.details.hold.is_some();
            !is_held && !results.has_a_legal_path() && results.attempts.iter().any(is_illegal)
        });
        let sets_its_rules = self.game.preset().handout.is_course_specific;
        if !sets_its_rules || !is_most(breaking.len(), self.members.len()) {
            return None;
        }
        let (maze, _) = breaking[0].attempts.iter().copied().find(is_illegal)?;
        let hold = Hold::new(
            "most of the class has no legal path, so the rules here may not be the course's",
            format!("check [{}] in the config against your handout, and run again", self.game),
        );
        Some(self.ask(hold.shown_on(&maze.name, String::new()), &breaking))
    }

    /// Programs that are otherwise right get no legal path on one maze, and no mistake says why.
    fn unread_maze(&self, maze: &MazeEntry) -> Option<Question> {
        let counts = maze.counts(self.members.first()?.setup.count_unsolvable);
        if maze.game != self.game || !counts || maze.marking.weight == 0.0 {
            return None;
        }
        let gets = |results: &EntrantResults<'_>, is_it: fn(Verdict) -> bool| {
            attempt_on(results, maze).is_some_and(|attempt| is_it(attempt.verdict))
        };
        let mut unread = self.those(|results| {
            let is_illegal = gets(results, |verdict| verdict == Verdict::Illegal);
            gets(results, |verdict| verdict == Verdict::Unreadable)
                || is_illegal && !is_explained(results)
        });
        unread.retain(|results| is_otherwise_right(results, maze));
        if unread.len() < 2 {
            return None;
        }
        let able = self.those(|results| is_otherwise_right(results, maze));
        if !is_most(unread.len(), able.len()) {
            return None;
        }

        Some(self.ask(about_a_maze(maze), &unread))
    }

    /// Most give paths that are legal and not shortest, and nobody has said what those earn.
    fn longer_paths(&self) -> Option<Question> {
        let game = self.game;
        if self.members.first()?.policy.speaks_of_longer(game, self.part.as_deref()) {
            return None;
        }
        let longer = self.those(|results| {
            results.counted().iter().any(|(.., verdict)| *verdict == Verdict::Longer)
        });
        let on_purpose = longer.iter().filter(|results| !is_explained(results)).count();
        if !is_most(on_purpose, self.those(EntrantResults::has_a_legal_path).len()) {
            return None;
        }
        let table = match &self.part {
            Some(part) => format!("part.{}", toml_edit::Key::new(&**part)),
            None => format!("points.{game}"),
        };
        let credit = |share: u8| format!("{table}.credit.longer = {share}");
        let hold = Hold::new(
            "most of the class gives legal paths that are not shortest, and the course has not \
             said what those earn",
            "say whether your assignment asks for a shortest path",
        )
        .with_fix(Fix::for_all("If any path will do", credit(1)))
        .with_fix(Fix::for_all("If only a shortest path counts", credit(0)));
        Some(Question { doubts_verdicts: false, ..self.ask(hold, &longer) })
    }
}

/// Whether it solves most of the other mazes of this one's kind.
fn is_otherwise_right(results: &EntrantResults<'_>, maze: &MazeEntry) -> bool {
    let mut others = results.counted();
    others.retain(|(other, ..)| other.name != maze.name && other.is_extra() == maze.is_extra());
    let solved = others.iter().filter(|(.., verdict)| verdict.is_solved()).count();
    solved > 0 && solved * 2 >= others.len()
}

fn about_a_maze(maze: &MazeEntry) -> Hold {
    let pattern = toml::Value::from(globset::escape(maze.names()[1]));
    let leave_out = format!("group = [{{ mazes = {pattern}, weight = 0 }}]");
    Hold::new(
        "most programs that are otherwise right fail on one maze, so we may misread them there",
        "read an output there, and decide whether it is right",
    )
    .about(&*maze.name)
    .shown_on(&maze.name, String::new())
    .with_fix(Fix::for_all("To leave that maze out of the grades", leave_out))
}
