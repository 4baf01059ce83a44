//! One student's `results.json` for a Gradescope autograder.

use serde_json::{Value, json};

use crate::export::view::{ResultRow, StudentView};
use crate::export::{explain, wording};
use crate::grading::grade::rounded;
use crate::record::Standing;
use crate::referee::Verdict;
use crate::text::safe;

pub(crate) fn results(view: &StudentView<'_>) -> Value {
    // Nobody reviews a held grade there, so the student gets the score so far.
    let score = view.grade.as_ref().and_then(|grade| grade.points.or(grade.held.map(|(so_far, _)| so_far)));
    let mut results = json!({
        "output": safe::block(&summary(view)),
        "output_format": "text",
        "test_output_format": "text",
        "test_name_format": "text",
        "stdout_visibility": "hidden",
        "tests": view.rows.iter().map(|row| test(row, score.is_some())).collect::<Vec<_>>(),
    });
    if let Some(score) = score {
        (results["score"], results["leaderboard"]) =
            (json!(score), view.standing.iter().flat_map(|standing| leaderboard(standing)).collect());
    }
    results
}

fn test(row: &ResultRow<'_>, is_graded: bool) -> Value {
    let (earned, worth) = row.share;
    let is_passed =
        row.verdict == Verdict::Optimal || row.verdict.is_solved() && is_graded && earned > 0.0 && earned >= worth;
    let story = row.detail.map(|(maze, attempt)| explain::story(maze.game, maze.scenes.get(&attempt.scene), attempt));
    let mut test = json!({
        "name": safe::line(row.name),
        "status": if is_passed { "passed" } else { "failed" },
        "output": story.map_or(row.verdict.to_string(), |story| anstream::adapter::strip_str(&story).to_string()),
        "visibility": if row.is_hidden { "after_published" } else { "visible" },
    });
    if is_graded {
        (test["score"], test["max_score"]) = (json!(rounded(earned)), json!(rounded(worth)));
    }
    test
}

/// Gradescope holds the score back while a test is hidden, so the summary must not give it away.
fn summary(view: &StudentView<'_>) -> String {
    let (details, has_hidden) = (&view.entrant.details, view.rows.iter().any(|row| row.is_hidden));
    let mut lines: Vec<String> = Vec::new();
    if let Some((_, cause)) = view.grade.as_ref().and_then(|grade| grade.held) {
        lines.push(format!("This is your score so far. It may be too low, because {cause}. Mend that and hand in again, or ask your instructor."));
    } else if let Some(grade) = view.grade.as_ref().filter(|grade| !has_hidden || grade.points.is_none()) {
        lines.push(format!("Grade: {}", grade.total));
        lines.extend(grade.lines.iter().map(|line| format!("{:>9.2}  {}", line.points, line.text)));
    }
    if let Some((_, attempt)) = view.details().find(|(_, attempt)| attempt.verdict == Verdict::JudgeError) {
        lines.push(format!("Please tell your instructor about this judge-error: {}", attempt.message));
    }
    if has_hidden {
        lines.push("Some mazes are hidden until the grades are published.".to_owned());
    }
    lines.extend(wording::mistakes(view.entrant.game, &details.mistakes, &details.alternatives));
    lines.extend(wording::habits(&details.habits).into_iter().map(|habit| format!("Habit {habit}")));
    lines.extend(details.findings.iter().map(|finding| format!("Rubric: {finding}")));
    if !details.build_output.is_empty() {
        lines.push(format!("Compiler output:\n{}", details.build_output));
    }
    lines.join("\n")
}

/// A total length means something only over all the mazes.
fn leaderboard(standing: &Standing) -> Vec<Value> {
    let mut columns = vec![json!({"name": "Mazes solved", "value": standing.solved})];
    if standing.solved == standing.mazes {
        columns.push(json!({"name": "Total length", "value": standing.total_length, "order": "asc"}));
    }
    columns
}
