//! What earlier releases stored opens whole. The fixtures are never made again.

use crate::support::*;

#[test]
fn results_with_holds_marks_and_a_playoff_open() {
    let course = Course::new();
    course.write("results/results.json", include_str!("../stored/format-1-with-holds.json"));
    course.run("explain answers").exits(0).says("52.00 out of 100").says("Tidy").says("[DE]");
    course.run("explain right").exits(0).says("Playoff");
    course.run("review").exits(0).says("mazejudge review --set prison.numbers_only=false");
    // That release noted on every maze what it had found out on a hidden one.
    course.run("explain carries small").exits(0).says("opens SowwoE.txt");
    course.run("export feedback").exits(0);
    assert!(!course.read("results/feedback/carries.html").contains("SowwoE"));
}

#[test]
fn a_config_from_a_word_processor_opens() {
    let course = Course::with_maze(TINY);
    for (config, title) in [("title\u{A0}= “Week 6”\r", "Week 6"), ("title = 'A – “B”'", "A – “B”")]
    {
        assert_eq!(course.write("config.toml", config).judge("").0["setup"]["title"], title);
    }
}

#[test]
fn a_config_with_an_earlier_spelling_opens() {
    for (spelling, verdict) in [("both", "optimal"), ("blocks", "wrong-length")] {
        let course = Course::new();
        course.write("config.toml", format!("prison.length_counts = '{spelling}'"));
        assert_eq!(course.check(PRISON, "0 3 4 6 3", "")["verdict"], verdict);
    }
}
