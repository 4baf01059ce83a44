//! From a download to a gradebook.

use crate::needs;
use crate::points::{answers, hare_course};
use crate::support::*;

const NO_JAVA: &str = "[languages.java]\nbuild = ['no-such-javac']\n";

#[test]
fn from_a_canvas_download() {
    needs!("python3");
    let course = hare_course();
    course.write("config.toml", format!("title = 'PA 6'\n{NO_JAVA}[points]\nlate_penalty = 20\n[[adjustment]]\nentrant = '103'\npoints = 2\nreason = 'On appeal'"));
    course.write(
        "submissions.zip",
        zip(&[
            ("exampleright_101_9001_hare-1.py", solver("hare", &[], 1).into_bytes()),
            ("exampleclassic_LATE_102_9002_hare.zip", zip(&[("hare.py", solver("hare", &["right-down-only"], 2))])),
            ("examplelonger_103_9003_answers.zip", answers(LONGER, 1)),
            ("examplejava_104_9004_Main.java", java_program("").into_bytes()),
            ("by-mail.zip", answers(BEST, 0)),
        ]),
    );
    course.judge("--submissions submissions.zip");
    let (right, late, longer) = (100.0 + 50.0, 100.0 * 0.8, 100.0 / 2.0 + 50.0 / 2.0 + 2.0);
    let ran = course
        .run("export canvas")
        .exits(0)
        .says("not matched: by-mail")
        .says("examplejava has no grade yet (judge-error");
    let rows = format!(
        "exampleclassic,102,,,,{late:.2}\nexamplejava,104,,,,\nexamplelonger,103,,,,{longer:.2}\nexampleright,101,,,,{right:.2}\n"
    );
    assert_eq!(
        ran.out,
        format!("Student,ID,SIS User ID,SIS Login ID,Section,PA 6\nPoints Possible,,,,,100.00\n{rows}")
    );
    course.write("roster.csv", "\u{FEFF}Student;ID;SIS User ID;SIS Login ID;Section;Other (7)\n    Points Possible;;;;;10\nRight, Éxample;101;s1;l1;A;3\nAbsent, Example;105;s5;l5;A;\n");
    let ran = course
        .run("export canvas --worksheet roster.csv")
        .exits(0)
        .says("Absent, Example (105) is in the gradebook and has no submission")
        .says("examplelonger (103) is not in the gradebook");
    assert!(ran.out.ends_with("100.00\n\"Right, Éxample\",101,s1,l1,A,150.00\n"), "{}", ran.out);
}

#[test]
fn from_a_moodle_download() {
    let course = hare_course();
    let entries = [
        ("Éxample, Longer_31_assignsubmission_file/a.zip", answers(LONGER, 1)),
        ("Example All_32_assignsubmission_file_/a.zip", answers(BEST, 2)),
        ("Example Java_33_assignsubmission_file/Main.java", java_program("").into_bytes()),
        ("Example Gone_39_assignsubmission_file/a.zip", answers(BEST, 0)),
    ];
    course.write("config.toml", NO_JAVA).write("d.zip", zip(&entries)).judge("--submissions d.zip");
    let english = |grades: [&str; 2]| {
        format!(
            "\u{FEFF}Identifier,\"Full name\",Status,Grade,\"Maximum Grade\",\"Feedback comments\"\r\n\"Participant 31\",\"Éxample, Longer\",Submitted,{},100.00,\"two\nlines, \"\"quoted\"\"\"\r\n\
         \"Participant 32\",\"Example All\",Submitted,{},100.00,=kept\r\n\"Participant 33\",\"Example Java\",Submitted,,100.00,\r\n\"Participant 34\",\"Example Gone\",None,7.00,100.00,\r\n",
            grades[0], grades[1]
        )
    };
    let ran = course.write("sheet.csv", english(["", "1.00"])).run("export moodle --worksheet sheet.csv").exits(0);
    assert_eq!(ran.out, english([&format!("{:.2}", 100.0 / 2.0 + 50.0 / 2.0), "100.00"]));
    ran.says("Example All earned 150.00, but Moodle takes at most 100.00")
        .says("Example Java has no grade yet")
        .says("(Participant 34) is in the worksheet and has no submission")
        .says("(participant 39) is not in the worksheet");
    let finnish = |grade: &str| {
        [
            b"Tunniste;Nimi;Tila;Arvosana;Enimm\xE4isarvosana;Muutettavissa\nOsallistuja32;\xC9xample;Palautettu;",
            grade.as_bytes(),
            b";150,00;Kyll\xE4\n",
        ]
        .concat()
    };
    course.write("sheet.csv", finnish("")).run("export moodle --worksheet sheet.csv -o filled.csv").exits(0);
    assert_eq!(std::fs::read(course.path("filled.csv")).unwrap(), finnish("150,00"));
    course.write("sheet.csv", "a,b\n1,2").run("export moodle --worksheet sheet.csv").exits(2).says("--grade-column");
}

#[test]
fn a_gradebook_holds_one_game() {
    let course = Course::with_maze(TINY);
    course.write("mazes/p.txt", PRISON).write("submissions/example_1_2_p.out", "0 3 4 6 3").judge("");
    course.run("export canvas").exits(2).says("--game");
    course.run("export canvas --game prison").exits(0).says("example,1,,,,125.00");
}

#[test]
fn the_autograder_runs_in_gradescopes_layout() {
    needs!("python3", "javac", "gcc", "g++");
    let course = hare_course();
    course.write("config.toml", "[points.hare]\nprize = 9\n[[group]]\nmazes = 'extra/up.txt'\nhidden = true\n[[adjustment]]\nentrant = 'somebody'\npoints = 1\nreason = 'Private'").run("init gradescope").exits(0);
    course.run("init gradescope").exits(2).says("overwrites nothing");
    course.shell("mkdir -p autograder/results; python3 -m zipfile -e autograder.zip autograder/source; rm -r mazes config.toml; cd autograder; cp source/run_autograder .; bash source/setup.sh").exits(0);
    assert!(!course.read("autograder/source/course/config.toml").contains("Private"));
    let grade = |faults: &[&str]| {
        course
            .write("autograder/submission/hare.py", solver("hare", faults, 0))
            .shell("cd autograder; bash run_autograder || true");
        serde_json::from_str::<serde_json::Value>(&course.read("autograder/results/results.json")).unwrap()
    };
    let (right, classic) = (grade(&[]), grade(&["right-down-only"]));
    assert_eq!((&right["score"], &classic["score"]), (&150.0.into(), &100.0.into()));
    assert_eq!(
        right["leaderboard"],
        serde_json::json!([{"name": "Mazes solved", "value": 4}, {"name": "Total length", "value": 10, "order": "asc"}])
    );
    assert_eq!(classic["leaderboard"], serde_json::json!([{"name": "Mazes solved", "value": 2}]));
    assert_eq!(
        classic["tests"][3],
        serde_json::json!({"name": "extra/up.txt", "status": "failed", "output": "gave-up", "visibility": "after_published", "score": 0.0, "max_score": 0.0})
    );
    course.write("autograder/source/course/mazes/broken.txt", "?");
    let fallback = grade(&[]);
    assert!(fallback["score"].is_null() && has(&fallback["output"], "no grade yet"));
}
