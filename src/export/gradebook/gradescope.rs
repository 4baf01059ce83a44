//! One student's `results.json` for a Gradescope autograder.

use serde_json::{Value, json};

use super::{Gradebook, graded, points};
use crate::export::{explain, wording};
use crate::record::grade::{rounded, shares};
use crate::record::{Attempt, MazeEntry, Record, Sheet};
use crate::referee::Verdict;
use crate::text::{Fallible, Problem, listed, safe};

pub(crate) fn render(record: &Record, entrant: Option<&str>) -> Fallible<Gradebook> {
    let sheets = graded(record)?;
    let choose = |cause: String| {
        Problem::new(
            cause,
            format!("choose one with --entrant: {}", listed(sheets.iter().map(|sheet| &*sheet.entrant.name), 8)),
        )
    };
    let sheet = match (entrant, &sheets[..]) {
        (None, [only]) => only,
        (None, _) => return Err(choose("Gradescope takes one student's results, and these hold several".to_owned())),
        (Some(name), _) => sheets
            .iter()
            .find(|sheet| *sheet.entrant.name == *name)
            .ok_or_else(|| choose(format!("there is no submission named {name}")))?,
    };
    let mut warnings = Vec::new();
    let (score, shares) = (points(sheet, &mut warnings), shares(sheet, record));
    let tests = sheet.results.iter().map(|(maze, attempt)| {
        test(maze, attempt, score.map(|_| shares.get(&*maze.name).copied().unwrap_or_default()))
    });
    let mut results = json!({"output": safe::block(&summary(sheet)), "output_format": "text", "test_output_format": "text", "test_name_format": "text", "stdout_visibility": "hidden", "tests": tests.collect::<Vec<_>>()});
    if let Some(score) = score {
        results["score"] = json!(score);
        results["leaderboard"] = leaderboard(sheet);
    }
    Ok(Gradebook { content: format!("{results:#}\n").into(), warnings })
}

/// `share` is what the maze earned and what it is worth.
fn test(maze: &MazeEntry, attempt: &Attempt, share: Option<(f64, f64)>) -> Value {
    let is_passed = attempt.verdict == Verdict::Optimal
        || attempt.verdict.is_solved() && share.is_some_and(|(earned, worth)| earned > 0.0 && earned >= worth);
    let story = || {
        anstream::adapter::strip_str(&explain::story(maze.game, maze.scenes.get(&attempt.scene), attempt)).to_string()
    };
    let mut test = json!({
        "name": safe::line(&maze.name),
        "status": if is_passed { "passed" } else { "failed" },
        "output": if maze.marking.hidden { attempt.verdict.to_string() } else { story() },
        "visibility": if maze.marking.hidden { "after_published" } else { "visible" },
    });
    if let Some((earned, worth)) = share {
        (test["score"], test["max_score"]) = (json!(rounded(earned)), json!(rounded(worth)));
    }
    test
}

/// Gradescope holds the score back while a test is hidden, so the summary must not give it away.
fn summary(sheet: &Sheet<'_>) -> String {
    let (details, has_hidden) = (&sheet.entrant.details, sheet.results.iter().any(|(maze, _)| maze.marking.hidden));
    let mut lines: Vec<String> = Vec::new();
    for grade in sheet.grade.iter().filter(|grade| !has_hidden || grade.points.is_none()) {
        lines.push(format!("Grade: {}", wording::grade_for_student(grade)));
        lines.extend(grade.lines.iter().map(|line| format!("{:>9.2}  {}", line.points, line.text)));
    }
    lines.extend(
        sheet
            .results
            .iter()
            .find(|(maze, attempt)| attempt.verdict == Verdict::JudgeError && !maze.marking.hidden)
            .map(|(_, attempt)| format!("Please tell your instructor about this judge-error: {}", attempt.message)),
    );
    lines.extend(has_hidden.then(|| "Some mazes are hidden until the grades are published.".to_owned()));
    lines.extend(wording::mistakes(sheet.entrant.game, &details.mistakes, &details.alternatives));
    lines.extend(details.findings.iter().map(|finding| format!("Rubric: {finding}")));
    lines.extend(
        Some(&details.build_output)
            .filter(|output| !output.is_empty())
            .map(|output| format!("Compiler output:\n{output}")),
    );
    lines.join("\n")
}

/// A total length means something only over all the mazes.
fn leaderboard(sheet: &Sheet<'_>) -> Value {
    let solved = sheet.standing.map(|standing| json!({"name": "Mazes solved", "value": standing.solved}));
    let length = sheet
        .standing
        .filter(|standing| standing.solved == standing.mazes)
        .map(|standing| json!({"name": "Total length", "value": standing.total_length, "order": "asc"}));
    solved.into_iter().chain(length).collect()
}
