//! `mazejudge review`.

use std::path::{Path, PathBuf};

use super::command::{Format, Outcome, Status};
use super::{console, export};
use crate::config::{Config, Keys, Setting};
use crate::export::wording::wrapped;
use crate::export::{changes, review};
use crate::grading;
use crate::maze::Game;
use crate::record::{Entrant, EntrantResults, Record, store};
use crate::text::{Fallible, Problem, did_you_mean, listed};

const EXAMPLES: &str = "\
Examples:
  mazejudge review
  mazejudge review --accept example-crashes example-loops
  mazejudge review --grade example-window=85
  mazejudge review --set points.grid.credit.longer=1";

#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub(super) struct Options {
    /// The output folder of a run [default: results]
    #[arg(long, value_name = "DIR")]
    from: Option<PathBuf>,
    /// Only this game
    #[arg(long)]
    game: Option<Game>,
    /// Let the verdicts of these held entrants stand, by name or id
    #[arg(long, value_name = "ENTRANT", num_args = 1..)]
    accept: Vec<String>,
    /// Set an entrant's whole grade
    #[arg(long, value_name = "ENTRANT=POINTS", num_args = 1.., value_parser = name_and_points)]
    grade: Vec<(String, f64)>,
    /// Set any key of config.toml, and keep the rest of that file as it is
    #[arg(long, value_name = "KEY=VALUE")]
    set: Vec<Setting>,
    /// How to print the list
    #[arg(long, value_enum, default_value_t)]
    format: Format,
}

fn name_and_points(text: &str) -> Result<(String, f64), String> {
    let parsed = text.rsplit_once('=').and_then(|(name, points)| {
        Some((name.to_owned(), points.trim().replace(',', ".").parse().ok()?))
    });
    parsed.ok_or_else(|| "write a name, = and a number, such as example=42.5".to_owned())
}

pub(super) fn run(options: &Options, config: &Config) -> Outcome {
    let from = config.out(options.from.as_ref());
    let is_editing =
        !(options.accept.is_empty() && options.grade.is_empty() && options.set.is_empty());
    let mut record =
        if is_editing { edit(options, config, &from)? } else { export::load(&from, config)? };
    if let Some(game) = options.game {
        record.keep_only(game);
    }
    let causes = review::causes(&record);
    match options.format {
        Format::Json => console::json(&serde_json::json!({
            "questions": Vec::from_iter(causes.iter().filter(|cause| cause.is_question)),
            "held": Vec::from_iter(causes.iter().flat_map(|cause| &cause.held)),
            "unmarked": review::unmarked(&record),
        }))?,
        Format::Text if is_editing => console::print(&review::tally(&record, &causes))?,
        Format::Text => console::print(&review::render(&record))?,
    }
    Ok(Status::Done)
}

/// Writes all of the settings into the config, or none. Returns the results as they are then.
fn edit(options: &Options, config: &Config, from: &Path) -> Fallible<Record> {
    let folder = store::folder_of(from);
    let mut record = store::load(from)?;
    grading::regrade(&mut record, config, &folder)?;
    let settings = settings(options, &record, config)?;
    let edited = config.edit(&settings)?;
    let path = edited.path.clone().unwrap_or_default();
    for setting in &settings {
        console::print_error(&wrapped(&format!("{}: {setting}", path.display()), "", "  "));
    }
    let after = export::load(from, &edited)?;
    if let Some(changes) = changes::of_grades(&record.grades, &after.grades) {
        console::note(&changes.replace(" since the stored run", ""));
    }
    if from.is_dir() {
        super::publish::refresh(&after, &folder, &edited)?;
    }
    Ok(after)
}

fn settings(options: &Options, record: &Record, config: &Config) -> Fallible<Vec<Setting>> {
    let all = record.by_entrant();
    let mut settings = options.set.clone();
    let mut settle = |entrant: &Entrant, setting: Setting| {
        let table = own_table(entrant, &all, options.game, config);
        let table = Vec::from_iter(table.iter().map(String::as_str));
        let name = (table[1] != &*entrant.name).then_some(&*entrant.name);
        settings.push(setting.inside(&table).remarking(name));
        settings.extend(entrant.details.work().map(|work| Setting::new(&table, "for_work", work)));
    };
    for name in &options.accept {
        let results = find(&all, name, options.game)?;
        if results.judge_error().is_some() {
            let cause = format!("{name} has a judge-error, so there are no verdicts to let stand");
            return Err(Problem::new(
                cause,
                "mend it and run again, or set the grade with --grade",
            ));
        } else if results.doubt().is_none() {
            let cause = format!("the grade of {name} is not held, so nothing was changed");
            return Err(Problem::new(cause, "leave that name out"));
        }
        settle(results.entrant, Setting::new(&[], "reviewed", true));
    }
    for (name, points) in &options.grade {
        let results = find(&all, name, options.game)?;
        let most = results.policy.points.most(results.entrant.game);
        if !(0.0..=most).contains(points) {
            let cause = format!("the grade {points} for {name} is out of range");
            return Err(Problem::new(cause, format!("write a number from 0 to {most}")));
        }
        let value: toml_edit::Value =
            if points.fract() == 0.0 { (*points as i64).into() } else { (*points).into() };
        settle(results.entrant, Setting::new(&[], "grade", value));
    }
    Ok(settings)
}

/// The entrant's table, or the one for its game if it may play several.
fn own_table(
    own: &Entrant,
    all: &[EntrantResults<'_>],
    game: Option<Game>,
    config: &Config,
) -> Vec<String> {
    let is_settled = |keys: Keys| keys.reviewed.is_some() || keys.grade.is_some();
    let mut tables = config.entrants.iter().filter(|(name, _)| own.is_called(name));
    let earlier = tables.find(|(_, keys)| is_settled(keys.in_game(own.game)));
    // In another section's download, the name may be another student's.
    let is_only_its = |id: &&str| {
        all.iter().all(|one| !one.entrant.is_called(id) || one.entrant.name == own.name)
    };
    let id = own.details.student.as_ref().map(|student| &*student.id);
    let id = id.filter(|id| !id.is_empty()).filter(is_only_its);
    let name = earlier.map(|(name, _)| &**name).or(id).unwrap_or(&own.name);
    let mut table = vec!["entrants".to_owned(), name.to_owned()];
    if game.is_some() || all.iter().filter(|one| one.entrant.name == own.name).count() > 1 {
        table.push(own.game.to_string());
    }
    table
}

/// Of a student who plays several games, the one that is named, or else the only one that is held.
fn find<'r, 'a>(
    all: &'r [EntrantResults<'a>],
    name: &str,
    game: Option<Game>,
) -> Fallible<&'r EntrantResults<'a>> {
    let graded = || {
        all.iter()
            .filter(|one| one.grade.is_some() && game.is_none_or(|game| game == one.entrant.game))
    };
    let mut found: Vec<_> = graded().filter(|one| one.entrant.is_called(name)).collect();
    if found.iter().any(|one| one.entrant.name != found[0].entrant.name) {
        let names = listed(found.iter().map(|one| &*one.entrant.name), 4);
        return Err(Problem::new(
            format!("`{name}` fits several students"),
            format!("name one of {names}"),
        ));
    }
    let games: Vec<Game> = found.iter().map(|one| one.entrant.game).collect();
    if found.len() > 1 {
        found.retain(|one| one.hold().is_some() || one.is_unsettled());
    }
    match found[..] {
        [only] => Ok(only),
        _ if games.is_empty() => {
            let names = graded().map(|one| &*one.entrant.name);
            let cause = format!("the results have no student `{name}`");
            Err(Problem::new(
                cause,
                did_you_mean(name, names, "copy a name from `mazejudge review`"),
            ))
        }
        _ => Err(Problem::new(format!("{name} plays several games"), Game::choose_one(&games))),
    }
}
