//! What `check` says of a run: all about one student, or a row for each of several.

use serde_json::{Value, json};

use super::Checked;
use crate::cli::command::Format;
use crate::cli::console;
use crate::export::terminal::{paint, style_of};
use crate::export::view::View;
use crate::export::wording::{self, wrapped};
use crate::export::{columns, explain};
use crate::grading::grade::{at_stake, automatic, earned_lines};
use crate::maze::{Habits, Verdict};
use crate::record::{EntrantResults, Kind, Record};
use crate::text::{Fallible, counted, safe};

/// One student or file, in each game that it plays.
struct Row<'a> {
    games: Vec<&'a EntrantResults<'a>>,
    results: Vec<Checked>,
    /// It is one of many files, and answers only some of the mazes, so it has no marks in all.
    is_partial: bool,
}

/// Prints the rows, and returns their verdicts.
pub(super) fn tell(record: &Record, format: Format) -> Fallible<Vec<Checked>> {
    let entrants = record.by_entrant();
    let mut sorted: Vec<_> = entrants.iter().collect();
    sorted.sort_by_key(|results| &results.entrant.name);
    let by_name: Vec<_> = sorted.chunk_by(|a, b| a.entrant.name == b.entrant.name).collect();
    let rows: Vec<Row<'_>> =
        by_name.iter().map(|games| Row::new(games, by_name.len() > 1)).collect();
    let all: Vec<Checked> = rows.iter().flat_map(|row| row.results.clone()).collect();
    match (format, &rows[..]) {
        (Format::Json, [only]) => console::json(&only.to_json())?,
        (Format::Json, _) => {
            let mut summary = counts(&all);
            summary["entrants"] = rows.iter().map(Row::to_json).collect();
            console::json(&summary)?;
        }
        (Format::Text, [only]) => console::print(&only.story())?,
        (Format::Text, _) => console::print(&table(&rows, record))?,
    }
    Ok(all)
}

impl<'a> Row<'a> {
    fn new(games: &[&'a EntrantResults<'a>], is_one_of_many: bool) -> Self {
        let mut results = Vec::new();
        for own in games {
            let counts_all = own.setup.count_unsolvable;
            results.extend(
                own.attempts
                    .iter()
                    .map(|(maze, one)| Checked::new(maze, one, own.policy, counts_all)),
            );
        }
        if results.iter().all(|one| one.part.is_none()) {
            results.sort_by(|a, b| a.maze.cmp(&b.maze));
        }
        let entrant = games[0].entrant;
        let is_a_file =
            entrant.kind == Kind::Answers && entrant.details.files == entrant.details.origin;
        let answered = results.iter().filter(|one| one.verdict != Verdict::Missing).count();
        let is_partial = is_one_of_many && is_a_file && (1..results.len()).contains(&answered);
        if is_partial {
            results.retain(|one| one.verdict != Verdict::Missing);
        }
        Self { games: games.to_vec(), results, is_partial }
    }

    fn name(&self) -> &str {
        &self.games[0].entrant.name
    }

    fn habits(&self) -> Habits {
        self.games.iter().flat_map(|own| own.entrant.details.habits.iter().copied()).collect()
    }

    fn holds(&self) -> Vec<String> {
        let holds = self.games.iter().filter_map(|own| own.hold());
        if self.is_partial { Vec::new() } else { holds.map(|hold| hold.full_cause()).collect() }
    }

    /// Such as "50 of 100", for each game.
    fn marks(&self) -> String {
        if self.is_partial {
            return self.results[0].marks();
        }
        let told = |own: &&EntrantResults<'_>| {
            let game = if self.games.len() > 1 {
                format!(" ({})", own.entrant.game)
            } else {
                String::new()
            };
            let held = if own.hold().is_some() { ", held" } else { "" };
            format!("{} of {}{held}{game}", automatic(own), at_stake(own))
        };
        self.games.iter().map(told).collect::<Vec<_>>().join("; ")
    }

    fn story(&self) -> String {
        let mut text = String::new();
        if let [own] = self.games[..]
            && own.entrant.kind == Kind::Program
        {
            text += &(explain::entrant(&View { rank: None, grade: None, ..View::for_staff(own) })
                + "\n");
        } else {
            text.extend(self.results.iter().map(Checked::line));
            let readings =
                wording::readings(self.results.iter().map(|one| (&*one.maze, &one.reading)));
            text.extend(readings.iter().map(|line| wrapped(line, "", "  ")));
            text.extend(
                wording::habits(&self.habits()).iter().map(|habit| format!("Habit {habit}\n")),
            );
        }
        for cause in self.holds() {
            text += &wrapped(&format!("A person would look at this, because {cause}."), "", "  ");
        }
        if self.results.iter().any(|one| one.part.is_some()) {
            for line in self.games.iter().flat_map(|own| earned_lines(own)) {
                text += &wrapped(&line.text, &format!("{:>9.2}  ", line.points), "           ");
            }
        }
        let [solved, optimal] = solved_and_optimal(&self.results);
        let count = self.results.len();
        format!("{text}Marks: {}\n{solved} of {count} solved, {optimal} optimal\n", self.marks())
    }

    /// For one maze, the fields of a program's result stand at the top too.
    fn to_json(&self) -> Value {
        let first = self.games[0];
        let details = &first.entrant.details;
        let mut row = match &self.results[..] {
            [only] => json!(only),
            _ => json!({}),
        };
        let marks = |own: &&EntrantResults<'_>| {
            let out_of = at_stake(own);
            let held = own.hold().map(|hold| hold.full_cause());
            let game = own.entrant.game;
            json!({"game": game, "points": automatic(own), "out_of": out_of, "held": held})
        };
        for key in ["mazes", "solved", "optimal"] {
            row[key] = counts(&self.results)[key].take();
        }
        row["entrant"] = self.name().into();
        row["habits"] = json!(self.habits());
        row["marks"] =
            if self.is_partial { json!([]) } else { self.games.iter().map(marks).collect() };
        row["results"] = json!(self.results);
        row["mistakes"] = json!(details.mistakes);
        row["build_output"] = json!(details.build_output);
        row
    }

    fn worst(&self) -> Option<&Checked> {
        let short = self.results.iter().filter(|one| !one.is_fine);
        short.min_by_key(|one| (one.verdict.is_solved(), one.verdict))
    }
}

fn solved_and_optimal(all: &[Checked]) -> [usize; 2] {
    [false, true].map(|is_strict| all.iter().filter(|checked| checked.passes(is_strict)).count())
}

fn counts(all: &[Checked]) -> Value {
    let [solved, optimal] = solved_and_optimal(all);
    json!({"mazes": all.len(), "solved": solved, "optimal": optimal})
}

/// Under each row that falls short stands one of its faults.
fn table(rows: &[Row<'_>], record: &Record) -> String {
    let mut cells = vec![["Entrant", "Solved", "Optimal", "Marks"].map(str::to_owned).to_vec()];
    for row in rows {
        let [solved, optimal] = solved_and_optimal(&row.results);
        let solved = format!("{solved}/{}", row.results.len());
        cells.push(vec![safe::line(row.name()), solved, optimal.to_string(), row.marks()]);
    }
    let lines = columns::lines(&cells, 0);
    let mut text = paint(&lines[0], anstyle::Style::new().bold());
    for (row, line) in rows.iter().zip(&lines[1..]) {
        text += line;
        if let Some(worst @ Checked { verdict, message, .. }) = row.worst() {
            let maze = worst.label();
            text += &paint(
                &wrapped(&format!("{maze}: {verdict}: {message}"), "  ", "    "),
                style_of(*verdict),
            );
        }
        text.extend(row.holds().iter().map(|cause| wrapped(cause, "  held: ", "    ")));
    }
    for download in wording::downloads(record) {
        text += &wrapped(&format!("{download} If that is one program, pass --program."), "", "  ");
    }
    let passing = rows.iter().filter(|row| row.results.iter().all(|one| one.passes(false))).count();
    text + &format!("{passing} of {} solved every maze\n", counted(rows.len(), "entrant"))
}
