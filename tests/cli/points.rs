//! Grades, against sums that are worked out here.

use crate::support::*;

/// Two classic mazes and two four-way ones, and entrants that solve some of them.
pub(crate) fn hare_course() -> Course {
    let course = Course::new();
    course
        .write("mazes/basic/table.txt", TABLE_1)
        .write("mazes/basic/tiny.txt", TINY)
        .write("mazes/extra/back.txt", "T\tS")
        .write("mazes/extra/up.txt", "T\nS");
    course
}

pub(crate) fn answers(table: &str, extra: usize) -> Vec<u8> {
    zip(&[
        ("table.out", table),
        ("tiny.out", TINY_ANSWER),
        ("back.out", "(0,1) (0,0)"),
        ("up.out", "(1,0) (0,0)"),
    ][..2 + extra])
}

fn points(results: &Results, name: &str) -> f64 {
    let grade = results.grade(name)["points"].as_f64().unwrap();
    let lines = results.grade(name)["lines"].as_array().unwrap();
    assert!(
        (lines.iter().map(|line| line["points"].as_f64().unwrap()).sum::<f64>() - grade).abs()
            < 1e-9,
        "the arithmetic adds up"
    );
    grade
}

#[test]
fn the_hare_needs_the_shortest_path_and_extra_credit_only_adds() {
    let course = hare_course();
    course
        .write("submissions/all.zip", answers(BEST, 2))
        .write("submissions/basic.zip", answers(BEST, 0))
        .write("submissions/longer.zip", answers(LONGER, 1));
    let results = Results(course.run("run --format json").json());
    assert_eq!(
        ["all", "basic", "longer"].map(|name| points(&results, name)),
        [150.0, 100.0, 50.0 + 25.0]
    );
    assert_eq!(results.0["grades"].as_array().unwrap().len(), 3, "built-ins are never graded");
    assert_eq!(
        results.grade("longer")["lines"][0]["text"],
        "Mazes: 100 × (1 optimal × 1 + 1 longer × 0) / 2"
    );
    assert_eq!(
        points(&course.judge("mazes/extra"), "longer"),
        50.0,
        "alone, the four-way mazes are the assignment"
    );
}

#[test]
fn in_the_prison_any_path_earns_the_marks() {
    let course = Course::with_maze(PRISON);
    course
        .write("submissions/best.txt", "0 3 4 6 3")
        .write("submissions/legal.txt", "0 1 2 4 6 4")
        .write("submissions/wrong.txt", "0 6 1");
    let results = course.judge("");
    assert_eq!(
        ["best", "legal", "wrong"].map(|name| points(&results, name)),
        [100.0 + 20.0 + 5.0, 100.0, 0.0]
    );
}

#[test]
fn config_sets_weights_credit_lateness_and_adjustments_without_a_new_run() {
    let course = hare_course();
    course
        .write("submissions/a.zip", answers(LONGER, 1))
        .write("submissions/b.zip", answers(BEST, 0))
        .judge("");
    let config = "[points]\ntotal = 40\nlate_penalty = 10\nhare = { credit = { longer = 0.5 }, \
        extra_credit = 25 }\n[[group]]\nmazes = 'basic/table.txt'\nweight = 3\n[entrants.a]\n\
        late = true\n\
        [[adjustment]]\nentrant = 'a'\npoints = 1.5\nreason = 'On appeal'\n\
        [[adjustment]]\nentrant = 'b'\npoints = -99\nreason = 'Copied'\n\
        [[adjustment]]\nentrant = 'aa'\npoints = 1\nreason = 'A slip'";
    let expected = (40.0 * (3.0 * 0.5 + 1.0) / 4.0 + 10.0 / 2.0) * 0.9 + 1.5;
    course
        .write("config.toml", config)
        .run("export csv")
        .exits(0)
        .says(&format!(",{expected:.2},"))
        .says("\"aa\" matches no entrant");
    course.run("explain a").says("-3.00 Late: 10% of 30").says("1.50 Adjustment: On appeal");
    let results = course.judge("");
    assert_eq!([points(&results, "a"), points(&results, "b")], [expected, 0.0]);
    course.shell("rm config.toml; mazejudge export csv").says(&format!(",{expected:.2},"));
}
