//! One student's `results.json` for a Gradescope autograder.

use serde_json::{Value, json};

use crate::export::view::{GradeView, ResultRow, StudentView};
use crate::export::{diagnosis, explain, wording};
use crate::grading::grade::rounded;
use crate::maze::{Length, Verdict};
use crate::record::finds_a_path;
use crate::text::safe;

pub(crate) fn results(view: &StudentView<'_>) -> Value {
    let graded = view.grade.as_ref().and_then(|grade| grade.points);
    let held = view.grade.as_ref().and_then(|grade| grade.held).map(|(so_far, _)| so_far);
    // Gradescope needs a score, and nobody reviews there, so it gets the score so far.
    let earned = rounded(view.rows.iter().map(|row| row.share.0).sum());
    json!({
        "score": graded.or(held).unwrap_or(earned),
        "output": safe::block(&summary(view)),
        "output_format": "text",
        "test_output_format": "text",
        "test_name_format": "text",
        "stdout_visibility": "hidden",
        "tests": view.rows.iter().map(test).collect::<Vec<_>>(),
        "leaderboard": leaderboard(view),
    })
}

fn test(row: &ResultRow<'_>) -> Value {
    let (earned, worth) = row.share;
    let is_passed = row.is_fine || row.verdict.is_solved() && earned > 0.0 && earned >= worth;
    let story = row
        .detail
        .map(|(maze, attempt)| explain::story(maze.game, maze.scenes.get(&attempt.scene), attempt));
    let story = story.map(|story| anstream::adapter::strip_str(&story).to_string());
    let fault = row.work_fault.as_ref().map_or(String::new(), |it| format!("No marks: {it}\n"));
    let part = row.part.map_or(String::new(), |part| format!("{part}: "));
    json!({
        "name": safe::line(&(part + row.name)),
        "status": if is_passed { "passed" } else { "failed" },
        "output": fault + &story.unwrap_or(row.verdict.to_string()),
        "visibility": if row.is_hidden { "after_published" } else { "visible" },
        "score": rounded(earned),
        "max_score": rounded(worth),
    })
}

fn summary(view: &StudentView<'_>) -> String {
    let work = &view.work;
    let has_hidden = view.rows.iter().any(|row| row.is_hidden);
    let mut lines = Vec::from_iter(work.comment.map(|comment| format!("Comment: {comment}")));
    lines.extend(view.grade.iter().flat_map(|grade| arithmetic(grade, has_hidden)));
    let mut attempts = view.details().map(|(_, attempt)| attempt);
    if let Some(attempt) = attempts.find(|attempt| attempt.verdict == Verdict::JudgeError) {
        let message = &attempt.message;
        lines.push(format!("Please tell your instructor about this judge-error: {message}"));
    }
    if has_hidden {
        lines.push("Some mazes are hidden until the grades are published.".to_owned());
    }
    lines.extend(diagnosis::of(view));
    if view.counterexample.is_some() {
        lines.push(anstream::adapter::strip_str(&explain::counterexample(view)).to_string());
    }
    lines.extend(wording::habits(view.habits).into_iter().map(|habit| format!("Habit {habit}")));
    lines.extend(work.findings.iter().map(|finding| format!("Rubric: {finding}")));
    if !work.build_output.is_empty() {
        lines.push(format!("Compiler output:\n{}", work.build_output));
    }
    lines.join("\n")
}

/// Gradescope holds the score back while a test is hidden, so the summary must not give it away.
fn arithmetic(grade: &GradeView<'_>, has_hidden: bool) -> Vec<String> {
    let mut lines = Vec::new();
    if let Some((_, cause)) = grade.held
        && !grade.is_held_for_a_hidden_maze
    {
        lines.push(format!(
            "This is your score so far. It may be too low, because {cause}. Mend that and hand in \
             again, or ask your instructor."
        ));
    } else if !has_hidden || grade.points.is_none() && grade.held.is_none() {
        lines.push(format!("Grade: {}", grade.total));
        lines.extend(grade.lines.iter().map(|line| format!("{:>9.2}  {}", line.points, line.text)));
    }
    lines
}

/// Of the visible mazes alone. A total length means something only over all of those.
fn leaderboard(view: &StudentView<'_>) -> Vec<Value> {
    let has_found_a_path = view.details().any(|(maze, attempt)| finds_a_path(maze, attempt));
    let counted: Vec<_> =
        view.rows.iter().filter(|row| !row.is_uncounted).filter_map(|row| row.detail).collect();
    let solved = counted
        .iter()
        .filter(|(_, attempt)| has_found_a_path && attempt.verdict.is_solved())
        .count();
    let mut columns = vec![json!({"name": "Mazes solved", "value": solved})];
    if solved == counted.len() && solved > 0 {
        let total: Length = counted.iter().filter_map(|(_, attempt)| attempt.length).sum();
        columns.push(json!({"name": "Total length", "value": total, "order": "asc"}));
    }
    columns
}
