//! The sentences and numbers that several formats share.

use std::collections::{BTreeMap, BTreeSet};

use crate::intake::{Download, Platform};
use crate::maze::{Game, Habits, Verdict};
use crate::record::{
    Attempt, Details, EntrantResults, Grade, Kind, MazeEntry, Record, Spread, Standing,
};
use crate::text::{counted, listed, safe};

pub(crate) fn time(microseconds: u64) -> String {
    match microseconds {
        0 => "-".to_owned(),
        1..9_950 => format!("{:.1} ms", microseconds as f64 / 1e3),
        9_950..999_500 => format!("{:.0} ms", microseconds as f64 / 1e3),
        _ => format!("{:.1} s", microseconds as f64 / 1e6),
    }
}

pub(crate) fn table_of(record: &Record, game: Game) -> impl Iterator<Item = &Standing> {
    record.table(game, None)
}

/// Such as "12 mazes (8 classic, 4 four-way); 1 without a path is not counted".
pub(crate) fn mazes(record: &Record, game: Game) -> String {
    let count = |is_it: &dyn Fn(&MazeEntry) -> bool| {
        let mazes = record.mazes.iter().filter(|maze| maze.game == game && is_it(maze));
        // A maze stands once for each part that has it.
        BTreeSet::from_iter(mazes.map(|maze| &maze.name)).len()
    };
    let by_rules = game
        .preset()
        .rule_sets
        .iter()
        .copied()
        .map(|rules| (count(&|maze| maze.rules == Some(rules)), rules));
    let by_rules: Vec<String> = by_rules
        .filter(|(count, _)| *count > 0)
        .map(|(count, rules)| format!("{count} {rules}"))
        .collect();
    let rules =
        if by_rules.is_empty() { String::new() } else { format!(" ({})", by_rules.join(", ")) };
    let uncounted = match count(&|maze| !maze.counts(record.setup.count_unsolvable)) {
        0 => String::new(),
        1 => "; 1 has no path and is not counted".to_owned(),
        several => format!("; {several} have no path and are not counted"),
    };
    format!("{}{rules}{uncounted}", counted(count(&|_| true), "maze"))
}

/// Each way in which these mazes were read, the most common first.
pub(crate) fn readings<'a>(
    mazes: impl Iterator<Item = (&'a str, &'a Option<String>)>,
) -> Vec<String> {
    let mut names: BTreeMap<&str, Vec<&str>> = BTreeMap::new();
    for (name, reading) in mazes {
        if let Some(reading) = reading {
            names.entry(reading).or_default().push(name);
        }
    }
    // A maze stands once for each part that has it.
    for names in names.values_mut() {
        names.sort_unstable();
        names.dedup();
    }
    let mut all: Vec<_> = names.into_iter().collect();
    all.sort_by_key(|(_, names)| std::cmp::Reverse(names.len()));
    let which = |names: &[&str]| {
        if all.len() == 1 { String::new() } else { format!(" {}", listed(names, 1)) }
    };
    all.iter()
        .map(|(reading, names)| safe::line(&format!("Read{} as: {reading}.", which(names))))
        .collect()
}

pub(crate) fn readings_of(record: &Record, game: Game) -> Vec<String> {
    readings(
        record
            .mazes
            .iter()
            .filter(|maze| maze.game == game)
            .map(|maze| (&*maze.name, &maze.reading)),
    )
}

pub(crate) fn prize(record: &Record, game: Game) -> String {
    let winners: Vec<&Standing> =
        table_of(record, game).filter(|standing| standing.prize).collect();
    let title = if table_of(record, game).any(|standing| standing.provisional) {
        "Prize (provisional)"
    } else {
        "Prize"
    };
    let names = listed(winners.iter().map(|winner| safe::line(&winner.entrant)), 12);
    match winners[..] {
        _ if record.setup.shard.is_some() => {
            "Prize: not known until the shards are merged".to_owned()
        }
        [winner, ..] if winner.playoff.is_some() => {
            let shared = if winners.len() > 1 { ", shared after" } else { ", by" };
            format!("{title}{shared} a playoff: {names}")
        }
        [] if table_of(record, game).any(|standing| standing.kind.is_submission()) => {
            format!("{title}: nobody, because no submission solved a maze")
        }
        [] => format!("{title}: nobody, because no maze was solved"),
        [winner] => {
            format!(
                "{title}: {names} ({} solved, total length {})",
                winner.solved,
                winner.total_length.brief()
            )
        }
        [first, ..] => format!("{title}, shared: {names} ({} solved each)", first.solved),
    }
}

/// Why a game's table is provisional, or who may yet share its prize.
pub(crate) fn provisional(
    record: &Record,
    entrants: &[EntrantResults<'_>],
    game: Game,
) -> Option<String> {
    let mut open: Vec<_> = entrants.iter().filter(|one| one.entrant.game == game).collect();
    open.retain(|results| results.is_unsettled());
    let errors: Vec<&Attempt> = open.iter().filter_map(|results| results.judge_error()).collect();
    let causes: BTreeSet<&str> = errors.iter().map(|attempt| attempt.message.as_str()).collect();
    let held = listed(open.iter().map(|results| &*results.entrant.name), 5);
    let text = match record.setup.shard {
        _ if !table_of(record, game).any(|standing| standing.provisional) => {
            (!open.is_empty()).then(|| format!("Held, and may yet share the prize: {held}"))?
        }
        _ if !errors.is_empty() => format!(
            "Provisional: judge-error for {}: {}",
            listed(errors.iter().map(|attempt| &*attempt.entrant), 5),
            Vec::from_iter(causes.into_iter().take(3)).join(". ")
        ),
        Some(shard) => {
            format!(
                "Provisional: this is only shard {shard}; join the shards with `mazejudge merge`"
            )
        }
        None if open.is_empty() => "Provisional: some entrants are not settled yet".to_owned(),
        None => format!("Provisional: a held entrant could win the prize: {held}"),
    };
    Some(safe::line(&text))
}

/// What holds for the whole run.
pub(crate) fn remarks(record: &Record) -> Vec<String> {
    let left_out = (!record.left_out.is_empty()).then(|| {
        format!(
            "Left out as broken: {}",
            listed(record.left_out.iter().map(|maze| safe::line(&maze.name)), 20)
        )
    });
    let weak = (!record.uncaught.is_empty()).then(|| {
        let mistakes = counted(record.uncaught.len(), "known mistake");
        format!("Weak maze set: {mistakes} would pass unnoticed; see `mazejudge audit`")
    });
    left_out.into_iter().chain(weak).collect()
}

pub(crate) fn habits(habits: &Habits) -> Vec<String> {
    habits.iter().map(|habit| format!("{habit}: {}", habit.clause())).collect()
}

pub(crate) fn grade(grade: &Grade) -> String {
    match (grade.points, &grade.pending) {
        (Some(points), _) => format!("{points:.2} out of {}", grade.out_of),
        (None, pending) => format!("no grade yet ({})", pending.as_deref().unwrap_or("not judged")),
    }
}

/// A student's rank is among the students.
pub(crate) fn rank(standing: &Standing) -> String {
    let Standing { solved, mazes, optimal, class_size, .. } = standing;
    let rank = match standing.class_rank {
        Some(rank) => format!("rank {rank} of {class_size}"),
        None if standing.kind.is_submission() => "not ranked".to_owned(),
        None => format!("rank {}", standing.rank),
    };
    let prize = if standing.prize && standing.part.is_none() { ", and the prize" } else { "" };
    let provisional = if standing.provisional { " (provisional)" } else { "" };
    format!("{rank}{prize}{provisional}: {solved} of {mazes} solved, {optimal} optimal")
}

/// Such as 512, 8.1k or 24M.
pub(crate) fn amount(number: u64) -> String {
    let units = [(1e12, "T"), (1e9, "G"), (1e6, "M"), (1e3, "k")];
    match units.into_iter().find(|(unit, _)| number as f64 >= unit * 0.9995) {
        Some((unit, letter)) if number as f64 >= unit * 9.95 => {
            format!("{:.0}{letter}", number as f64 / unit)
        }
        Some((unit, letter)) => format!("{:.1}{letter}", number as f64 / unit),
        None => number.to_string(),
    }
}

pub(crate) fn steps(standing: &Standing) -> String {
    standing.steps.or(standing.expanded).map_or("-".to_owned(), amount)
}

/// What there is to say about an entrant whose results may be chance.
pub(crate) fn luck(details: &Details) -> Option<String> {
    let range = |[least, most]: [usize; 2]| {
        if least == most { least.to_string() } else { format!("{least} to {most}") }
    };
    match &details.spread {
        Some(Spread { runs, solved, optimal }) => Some(format!(
            "each maze is judged by the median of {runs} runs; a run solved {}, with {} optimal",
            range(*solved),
            range(*optimal)
        )),
        None => details.varies.then(|| {
            "its answers vary from run to run, and each maze is judged by one run".to_owned()
        }),
    }
}

/// Advice on a prize that is shared, or on a playoff that no longer settles it.
pub(crate) fn prize_advice(record: &Record, game: Game) -> Option<String> {
    let winners: Vec<&Standing> =
        table_of(record, game).filter(|standing| standing.prize).collect();
    let is_open = winners.len() > 1
        && winners[0].playoff.is_none()
        && winners.iter().any(|winner| winner.kind == Kind::Program);
    let advice = if record.playoffs.iter().any(|playoff| playoff.game == game) {
        "The playoff is out of date, because other or changed programs share the prize now; run \
         `mazejudge playoff` again."
    } else {
        "`mazejudge playoff` can settle it."
    };
    (is_open && !record.results.is_empty()).then(|| advice.to_owned())
}

/// The command with which a student gets the same verdict at home.
pub(crate) fn check_command(maze: &MazeEntry, file: &str) -> String {
    let rules = match maze.rules {
        Some(rules) if maze.strict => format!(" --rules {rules}"),
        _ => String::new(),
    };
    let two_way = if maze.two_way { " --two-way" } else { "" };
    // A name that begins with a dash would be taken for an option.
    let folder = if file.starts_with('-') { "./" } else { "" };
    let file = safe::shell_word(&format!("{folder}{file}"));
    format!("mazejudge check {file} my-output.txt{rules}{two_way}")
}

/// A sign that tells the verdicts apart without colour.
pub(super) fn sign(verdict: Verdict) -> &'static str {
    match verdict {
        Verdict::Optimal | Verdict::Legal => "✓",
        Verdict::Longer => "+",
        Verdict::WrongLength => "≠",
        Verdict::Illegal => "✗",
        Verdict::GaveUp => "∅",
        Verdict::Unreadable => "?",
        Verdict::Missing => "–",
        Verdict::Timeout => "T",
        Verdict::OutOfMemory => "M",
        Verdict::OutputLimit => "O",
        Verdict::Crashed => "C",
        Verdict::BuildFailed => "B",
        Verdict::JudgeError => "!",
    }
}

/// Breaks a line to fit 80 columns.
pub(crate) fn wrapped(text: &str, first: &str, rest: &str) -> String {
    let mut options = textwrap::Options::new(80).initial_indent(first).subsequent_indent(rest);
    options.word_splitter = textwrap::WordSplitter::NoHyphenation;
    options.word_separator = textwrap::WordSeparator::AsciiSpace;
    textwrap::fill(&safe::line(text), options.wrap_algorithm(textwrap::WrapAlgorithm::FirstFit))
        + "\n"
}

/// How each download was read.
pub(crate) fn downloads(record: &Record) -> Vec<String> {
    let told = |download: &Download| {
        let how = match download.platform {
            Platform::Plain => "plain files and folders".to_owned(),
            platform => format!("a download from {}", platform.title()),
        };
        format!("Read {} as {how}: {}.", download.path, counted(download.submissions, "submission"))
    };
    record.downloads.iter().filter(|download| download.submissions > 0).map(told).collect()
}
