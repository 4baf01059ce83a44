//! The grades that wait for a person, by cause, with the evidence and the commands that settle
//! them.

use std::collections::BTreeMap;

use serde::Serialize;

use super::terminal::paint;
use super::wording::wrapped;
use crate::config::Setting;
use crate::maze::Game;
use crate::record::{EntrantResults, Fix, Hold, Record, Scope};
use crate::text::{counted, listed, safe};

/// Grades that wait for one cause.
#[derive(Serialize)]
pub(crate) struct Cause<'a> {
    pub(crate) game: Game,
    pub(crate) cause: String,
    /// For all of them at once.
    pub(crate) remedy: String,
    pub(crate) entrants: Vec<&'a str>,
    /// It is about the class as a whole.
    #[serde(skip)]
    pub(crate) is_question: bool,
    #[serde(skip)]
    pub(crate) held: Vec<Held<'a>>,
}

#[derive(Serialize)]
pub(crate) struct Held<'a> {
    pub(crate) entrant: &'a str,
    game: Game,
    #[serde(skip_serializing_if = "Option::is_none")]
    part: Option<String>,
    cause: String,
    pub(crate) maze: String,
    /// The maze with its part.
    #[serde(skip)]
    pub(crate) label: String,
    pub(crate) evidence: String,
    /// What the verdicts would earn as they stand. After a `judge-error` that is not known.
    pub(crate) so_far: Option<f64>,
    /// For this one alone.
    pub(crate) remedy: String,
}

/// The questions about the class come first, and then the causes that hold most grades.
pub(crate) fn causes(record: &Record) -> Vec<Cause<'_>> {
    let entrants = record.by_entrant();
    let mut by_cause: BTreeMap<_, Vec<Case<'_, '_>>> = BTreeMap::new();
    for case in entrants.iter().filter_map(|results| Case::of(results, record)) {
        by_cause.entry((case.results.entrant.game, case.hold.full_cause())).or_default().push(case);
    }
    let mut causes = Vec::new();
    for ((game, cause), cases) in by_cause {
        let mut questions = record.questions.iter().filter(|question| question.game == game);
        let is_question = questions.any(|question| question.hold.full_cause() == cause);
        let held: Vec<Held<'_>> = cases.iter().map(Case::held).collect();
        let entrants = held.iter().map(|one| one.entrant).collect();
        let remedy = remedy(&cases, is_question);
        causes.push(Cause { game, cause, remedy, entrants, is_question, held });
    }
    causes.sort_by_key(|cause| std::cmp::Reverse((cause.is_question, cause.held.len())));
    causes
}

/// One waiting grade.
struct Case<'r, 'a> {
    results: &'r EntrantResults<'a>,
    hold: Hold,
    /// `mazejudge review`, with what it needs to find these results.
    command: String,
    /// Its name plays another game too.
    needs_game: bool,
}

impl<'r, 'a> Case<'r, 'a> {
    fn of(results: &'r EntrantResults<'a>, record: &Record) -> Option<Self> {
        results.grade.filter(|grade| grade.points.is_none())?;
        let hold = match (results.fault_in_marks(), results.judge_error()) {
            (Some(fault), _) => Hold::new(fault, "mend that; no new run is needed"),
            (None, Some(attempt)) => {
                Hold::new(format!("judge-error: {}", attempt.message), "mend that, and run again")
                    .shown_on(&attempt.maze, String::new())
                    .in_part(attempt.part.clone())
            }
            (None, None) => results.hold()?.clone(),
        };
        let own = results.entrant;
        let needs_game =
            record.entrants.iter().any(|one| one.name == own.name && one.game != own.game);
        Some(Self {
            results,
            hold,
            command: format!("mazejudge review{}", record.flags),
            needs_game,
        })
    }

    fn name(&self) -> &'a str {
        &self.results.entrant.name
    }

    fn held(&self) -> Held<'a> {
        // A question shows one entrant's output, which is not this one's.
        let own = self.results.attempts.iter().find(|(maze, _)| maze.key() == self.hold.key());
        let evidence = match own {
            Some((_, attempt)) if self.results.entrant.details.hold.is_none() => {
                format!("{}\n{}: {}", attempt.last_words(), attempt.verdict, attempt.message)
            }
            _ => self.hold.evidence.clone(),
        };
        Held {
            entrant: self.name(),
            game: self.results.entrant.game,
            part: self.hold.part.as_deref().map(str::to_owned),
            cause: self.hold.full_cause(),
            maze: self.hold.maze.to_string(),
            label: own.map_or(self.hold.maze.to_string(), |(maze, _)| maze.label()),
            evidence: if self.results.judge_error().is_some() { String::new() } else { evidence },
            so_far: self.results.grade.and_then(|grade| grade.so_far),
            remedy: remedy(std::slice::from_ref(self), false),
        }
    }

    /// A fix's keys, each as an option.
    fn options(&self, fix: &Fix, is_for_the_class: bool) -> String {
        let game = self.results.entrant.game.to_string();
        let tables = match (fix.scope, self.hold.part.as_deref()) {
            (Scope::Course, _) => vec![],
            (Scope::EntrantOrGame, Some(part)) if is_for_the_class => vec!["part", part],
            (Scope::EntrantOrGame, None) if is_for_the_class => vec![&*game],
            (_, Some(part)) => vec!["entrants", self.name(), "part", part],
            _ if self.needs_game => vec!["entrants", self.name(), &game],
            _ => vec!["entrants", self.name()],
        };
        let settings = Setting::all_in(&fix.settings).unwrap_or_default().into_iter();
        settings.map(|setting| option("set", &setting.inside(&tables).to_string())).collect()
    }
}

fn option(name: &str, value: &str) -> String {
    let between = if value.starts_with('-') { '=' } else { ' ' };
    format!(" --{name}{between}{}", safe::shell_word(value))
}

/// The advice, and a command for each way to go on. The cases have one cause.
fn remedy(cases: &[Case<'_, '_>], is_for_the_class: bool) -> String {
    let Case { hold, command, results, .. } = &cases[0];
    let mut ways: Vec<(&str, String)> = Vec::new();
    for case in cases {
        for fix in &case.hold.fixes {
            let way = (&*fix.purpose, case.options(fix, is_for_the_class));
            if !ways.contains(&way) {
                ways.push(way);
            }
        }
    }
    // A question about points is answered by its own choices alone.
    let is_about_points = !results.is_unsettled();
    if !is_about_points && results.fault_in_marks().is_none() {
        ways.extend(ways_to_settle(cases));
    }
    let mut text = wrapped(&format!("What to do: {}.", hold.advice), "", "");
    for alike in ways.chunk_by(|a, b| a.0 == b.0) {
        text += &format!("{}:\n", alike[0].0);
        text.extend(alike.iter().map(|(_, options)| format!("  {command}{options}\n")));
    }
    text
}

fn ways_to_settle(cases: &[Case<'_, '_>]) -> Vec<(&'static str, String)> {
    let first = &cases[0];
    let game = first.results.entrant.game.to_string();
    let game = if cases.iter().any(|case| case.needs_game) {
        option("game", &game)
    } else {
        String::new()
    };
    let mut ways = Vec::new();
    if first.results.judge_error().is_none() {
        let is_plain = cases.iter().all(|case| !case.name().starts_with('-'));
        let mut names = option("accept", first.name());
        for case in &cases[1..] {
            names += &if is_plain {
                format!(" {}", safe::shell_word(case.name()))
            } else {
                option("accept", case.name())
            };
        }
        ways.push(("To let the verdicts stand", game.clone() + &names));
    }
    let full = format!("{}={}", first.name(), first.results.total());
    ways.push(("To set a grade, here full marks", game + &option("grade", &full)));
    ways
}

/// Such as "2 grades are held: see `mazejudge review`". `None` where nobody is graded.
pub(crate) fn summary(record: &Record) -> Option<String> {
    if record.grades.is_empty() || record.setup.shard.is_some() {
        return None;
    }
    let causes = causes(record);
    let mut text = String::new();
    for question in causes.iter().filter(|cause| cause.is_question) {
        text += &wrapped(&format!("{}.", heading(question)), "", "  ");
    }
    let see = format!("for a person to look at: see `mazejudge review{}`.", record.flags);
    text += &match count(&causes) {
        0 => "0 grades are held.".to_owned(),
        1 => format!("1 grade is held {see}"),
        count => format!("{count} grades are held {see}"),
    };
    Some(text + unmarked_summary(record).trim_end())
}

fn count(causes: &[Cause<'_>]) -> usize {
    causes.iter().map(|cause| cause.held.len()).sum()
}

pub(super) fn heading(cause: &Cause<'_>) -> String {
    let grades = counted(cause.held.len(), "grade");
    match &cause.entrants[..] {
        _ if cause.is_question => {
            format!("A question that holds {grades} ({}): {}", cause.game, cause.cause)
        }
        [only] => format!("{only} ({}): {}", cause.game, cause.cause),
        _ => format!("{grades} ({}): {}", cause.game, cause.cause),
    }
}

/// The entrants whose grades wait for a cell of the marks sheet.
pub(crate) fn unmarked(record: &Record) -> Vec<&str> {
    let waiting = record.by_entrant().into_iter().filter(|one| one.awaited_mark().is_some());
    waiting.map(|results| &*results.entrant.name).collect()
}

/// It begins with a line end, unless it is empty.
pub(super) fn unmarked_summary(record: &Record) -> String {
    let names = unmarked(record);
    if names.is_empty() {
        return String::new();
    }
    let text = format!(
        "The marks sheet lacks points or late_days for {}: {}. See `mazejudge export marks`.",
        counted(names.len(), "grade"),
        listed(&names, 8)
    );
    format!("\n{}", wrapped(&text, "", ""))
}

pub(crate) fn render(record: &Record) -> String {
    let causes = causes(record);
    let text: String = causes.iter().map(section).collect();
    text + &tally(record, &causes) + &unmarked_summary(record)
}

pub(crate) fn tally(record: &Record, causes: &[Cause<'_>]) -> String {
    let count = count(causes);
    let verb = if count == 1 { "is" } else { "are" };
    format!("{count} of {} {verb} held.\n", counted(record.grades.len(), "grade"))
}

/// One output is enough to show what a whole class does.
fn section(cause: &Cause<'_>) -> String {
    let mut text = paint(&wrapped(&heading(cause), "", "  "), anstyle::Style::new().bold());
    if cause.is_question {
        text += &wrapped(&listed(&cause.entrants, 12), "  ", "  ");
    }
    let shown = if cause.is_question { 1 } else { cause.held.len() };
    for one in
        cause.held.iter().take(shown).filter(|one| !cause.is_question || !one.maze.is_empty())
    {
        let so_far = one.so_far.map(|points| format!(", with {points:.2} points so far"));
        let maze = if one.maze.is_empty() { String::new() } else { format!(", on {}", one.maze) };
        text +=
            &wrapped(&format!("{}{}{maze}", one.entrant, so_far.unwrap_or_default()), "  ", "  ");
        text.extend(safe::block(&one.evidence).lines().map(|line| format!("  | {line}\n")));
    }
    text.extend(safe::block(&cause.remedy).lines().map(|line| format!("  {line}\n")));
    text + "\n"
}
