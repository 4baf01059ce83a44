//! The referee as another judge's validator.

use crate::support::*;

#[test]
fn kattis() {
    let course = Course::new();
    course
        .write("1.in", TABLE_1)
        .write("1.ans", "ignored")
        .write("feedback/.keep", "")
        .write("bad.in", "S\tQ");
    let validate = |arguments: &str, output: &str| {
        Ran::of(
            &mut course.command(&format!("check --protocol kattis {arguments}")),
            output.as_bytes(),
        )
        .code
    };
    assert_eq!(
        [BEST, LONGER, "", "(0,0) (5,4)"].map(|output| validate("1.in 1.ans feedback/", output)),
        [42, 42, 43, 43]
    );
    assert!(
        course.read("feedback/judgemessage.txt").contains("step 1")
            && course.read("feedback/teammessage.txt") == "illegal\n"
    );
    assert_eq!(
        ["1.in 1.ans feedback require_optimal", "--require-optimal 1.in 1.ans feedback"]
            .map(|arguments| validate(arguments, LONGER)),
        [43, 43]
    );
    assert_eq!(
        ["bad.in 1.ans feedback", "1.in 1.ans absent", "1.in 1.ans"]
            .map(|arguments| validate(arguments, BEST)),
        [2; 3]
    );
}

#[test]
fn testlib() {
    let course = Course::new();
    course.write("in", TABLE_1).write("ans", "").write("bad", "S\tQ");
    let check = |arguments: &str, output: &str| {
        course.write("out", output).run(&format!("check --protocol testlib {arguments}")).code
    };
    assert_eq!(
        [BEST, "(0,0) (5,4)", "no path", "hello"].map(|output| check("in out ans", output)),
        [0, 1, 1, 2]
    );
    assert_eq!(
        ["bad out ans", "absent out ans", "in out", "in", "in out ans --no-such-flag"]
            .map(|arguments| check(arguments, BEST)),
        [3; 5]
    );
    course.write("config.toml", "broken");
    assert_eq!(check("in out ans", BEST), 3);
}

#[test]
fn bapctools_judges_a_problem_with_it() {
    crate::needs!("bt", "pypy3", "gcc");
    let course = Course::new();
    course.write(
        "hare/problem.yaml",
        "problem_format_version: 2025-09\ntype: pass-fail\nname: \
        Hare\nuuid: 8c1f7a52-3a0e-4f0b-9a55-0d1e6b7c2f41\nlimits:\n  time_limit: 10\n",
    );
    course.write("hare/data/secret/1.in", TABLE_1).write("hare/data/secret/1.ans", BEST).write(
        "hare/output_validator/run",
        format!("#!/bin/sh\nexec '{BINARY}' check --protocol kattis --require-optimal \"$@\"\n"),
    );
    let prints = |path: &str| format!("#include <stdio.h>\nint main(void) {{ puts({path:?}); }}");
    course
        .write("hare/submissions/accepted/best.c", prints(BEST))
        .write("hare/submissions/wrong_answer/longer.c", prints(LONGER));
    course.write("hare/statement/problem.en.tex", "\\problemname{Hare}");
    let run =
        "chmod +x hare/output_validator/run; cd hare; TMPDIR=$PWD/.. bt run --no-generate --no-bar";
    let ran = course.shell(run).exits(0);
    let [out, err] =
        [ran.out, ran.err].map(|coloured| anstream::adapter::strip_str(&coloured).to_string());
    Ran { code: ran.code, out, err }.says("best.c: AC").says("longer.c: WA");
    assert_ne!(
        course.write("hare/submissions/accepted/best.c", prints("no path")).shell(run).code,
        0
    );
}

#[test]
fn testlibs_own_options_are_taken() {
    let course = Course::with_maze(TINY);
    course.write("right", TINY_ANSWER).write("wrong", "(0, 0) <(0, 5)>");
    course
        .run("check --protocol testlib --testset tests --group 1 mazes/m.txt right right")
        .exits(0);
    for (output, code, outcome) in [("right", 0, "accepted"), ("wrong", 1, "wrong-answer")] {
        course
            .run(&format!("check --protocol testlib mazes/m.txt {output} right report.xml -appes"))
            .exits(code);
        let xml = course.read("report.xml");
        assert_eq!(
            roxmltree::Document::parse(&xml).unwrap().root_element().attribute("outcome"),
            Some(outcome)
        );
    }
}
