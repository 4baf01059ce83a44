//! From a download to a gradebook.

use crate::identity::WRONG;
use crate::needs;
use crate::points::{answers, hare_course};
use crate::support::*;

const NO_JAVA: &str = "[languages.java]\nbuild = ['no-such-javac']\n";

#[test]
fn from_a_canvas_download() {
    needs!("python3");
    let course = hare_course();
    course.write(
        "config.toml",
        format!(
            "title = 'PA 6'\n{NO_JAVA}[points]\nlate_penalty = 20\n[[adjustment]]\n\
         entrant = '103'\npoints = 2\nreason = 'On appeal'"
        ),
    );
    course.write(
        "submissions.zip",
        zip(&[
            ("exampleright_101_9001_hare-1.py", solver("hare", &[], 1).into_bytes()),
            (
                "exampleclassic_LATE_102_9002_hare.zip",
                zip(&[("hare.py", solver("hare", &["right-down-only"], 2))]),
            ),
            ("examplelonger_103_9003_answers.zip", answers(LONGER, 1)),
            ("examplejava_104_9004_Main.java", java_program("").into_bytes()),
            ("by-mail.zip", answers(BEST, 0)),
        ]),
    );
    course.judge("--submissions submissions.zip");
    let right = 100.0 + 50.0;
    let late = 100.0 * 0.8;
    let longer = 100.0 / 2.0 + 50.0 / 2.0 + 2.0;
    let ran = course
        .run("export canvas")
        .exits(0)
        .says("not matched: by-mail")
        .says("examplejava has no grade yet (judge-error");
    let rows = format!(
        "exampleclassic,102,,,,{late:.2}\nexamplelonger,103,,,,{longer:.2}\n\
         exampleright,101,,,,{right:.2}\n"
    );
    assert_eq!(
        ran.out,
        format!(
            "Student,ID,SIS User ID,SIS Login ID,Section,PA 6\nPoints Possible,,,,,100.00\n{rows}"
        )
    );
    course.write(
        "roster.csv",
        "\u{FEFF}Student;ID;SIS User ID;SIS Login ID;Section;Other (7)\n    Points \
         Possible;;;;;10\nRight, Éxample;101;s1;l1;A;3\nAbsent, Example;105;s5;l5;A;\n",
    );
    let ran = course
        .run("export canvas --worksheet roster.csv")
        .exits(0)
        .says("Absent, Example (105) is in the worksheet and has no submission")
        .says("examplelonger is not in the worksheet as \"103\"");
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
            "\u{FEFF}Identifier,\"Full name\",Status,Grade,\"Maximum Grade\",\
             \"Feedback comments\"\r\n\
             \"Participant 31\",\"Éxample, Longer\",Submitted,{},100.00,\
             \"two\nlines, \"\"quoted\"\"\"\r\n\
             \"Participant 32\",\"Example All\",Submitted,{},100.00,=kept\r\n\
              \"Participant 33\",\"Example Java\",Submitted,,100.00,\r\n\
              \"Participant 34\",\"Example Gone\",None,7.00,100.00,\r\n",
            grades[0], grades[1]
        )
    };
    let ran = course
        .write("sheet.csv", english(["", "1.00"]))
        .run("export moodle --worksheet sheet.csv")
        .exits(0);
    assert_eq!(ran.out, english([&format!("{:.2}", 100.0 / 2.0 + 50.0 / 2.0), "100.00"]));
    ran.says("Example All earned 150.00, but the gradebook takes at most 100.00")
        .says("Example Java has no grade yet")
        .says("(Participant 34) is in the worksheet and has no submission")
        .says("Example Gone is not in the worksheet as \"39\"");
    let finnish = |grade: &str| {
        [
            b"Tunniste;Nimi;Tila;Arvosana;Enimm\xE4isarvosana;Muutettavissa\n\
                 Osallistuja32;\xC9xample;Palautettu;",
            grade.as_bytes(),
            b";150,00;Kyll\xE4\n",
        ]
        .concat()
    };
    course
        .write("sheet.csv", finnish(""))
        .run("export moodle --worksheet sheet.csv -o filled.csv")
        .exits(0);
    assert_eq!(std::fs::read(course.path("filled.csv")).unwrap(), finnish("150,00"));
    course
        .write("sheet.csv", "a,b\n1,2")
        .run("export moodle --worksheet sheet.csv")
        .exits(2)
        .says("--grade-column");
}

#[test]
fn a_gradebook_holds_one_game() {
    let course = Course::with_maze(TINY);
    course
        .write("mazes/p.txt", PRISON)
        .write("submissions/example_1_2_p.out", "0 3 4 6 3")
        .judge("");
    course.run("export canvas").exits(2).says("--game");
    course.run("export canvas --game prison").exits(0).says("example,1,,,,125.00");
}

#[test]
fn the_autograder_runs_in_gradescopes_layout() {
    needs!("python3", "javac", "gcc", "g++");
    let course = hare_course();
    course
        .write(
            "config.toml",
            "[points.hare]\nprize = 9\n[[group]]\nmazes = 'extra/up.txt'\n\
         hidden = true\n[[adjustment]]\nentrant = 'somebody'\npoints = 1\nreason = 'Private'",
        )
        .run("init gradescope")
        .exits(0);
    course.run("init gradescope").exits(2).says("overwrites nothing");
    course
        .shell(
            "mkdir -p autograder/results; python3 -m zipfile -e autograder.zip \
         autograder/source; rm -r mazes config.toml; cd autograder; cp source/run_autograder \
         .; bash source/setup.sh",
        )
        .exits(0);
    assert!(!course.read("autograder/source/course/config.toml").contains("Private"));
    let grade = |faults: &[&str]| {
        course
            .write("autograder/submission/hare.py", solver("hare", faults, 0))
            .shell("cd autograder; bash run_autograder || true");
        serde_json::from_str::<serde_json::Value>(&course.read("autograder/results/results.json"))
            .unwrap()
    };
    let right = grade(&[]);
    let classic = grade(&["right-down-only"]);
    assert_eq!((&right["score"], &classic["score"]), (&150.0.into(), &100.0.into()));
    assert_eq!(
        right["leaderboard"],
        serde_json::json!([
            {"name": "Mazes solved", "value": 3},
            {"name": "Total length", "value": 9, "order": "asc"},
        ])
    );
    assert_eq!(classic["leaderboard"], serde_json::json!([{"name": "Mazes solved", "value": 2}]));
    assert_eq!(
        classic["tests"][3],
        serde_json::json!({"name": "extra/up.txt", "status": "failed", "output": "gave-up",
            "visibility": "after_published", "score": 0.0, "max_score": 0.0})
    );
    course.write("autograder/source/course/mazes/broken.txt", "?");
    let fallback = grade(&[]);
    assert!(fallback["score"] == 0 && has(&fallback["output"], "no grade yet"));
}

/// Two students under these names in a download. The first earns 100, and the second 0.
fn right_and_wrong(right: &str, wrong: &str) -> Course {
    let course = Course::with_maze(TINY);
    course
        .write("d.zip", zip(&[(right, TINY_ANSWER), (wrong, WRONG)]))
        .judge("--submissions d.zip");
    course
}

#[test]
fn canvas_keeps_the_column_its_maximum_and_the_grades_that_are_there() {
    let course = right_and_wrong("right_101_9001_m.out", "wrong_102_9002_m.out");
    let heading = "Student,ID,SIS User ID,SIS Login ID,Section";
    let book = |old: &str| {
        format!(
            "{heading},Quiz (6),Maze (7),Current Score\n\
             ,,,,,,Manual Posting,\n    Points Possible,,,,,10.00,50.00,(read only)\n\
             Right,101,,,A,3,,30\nWrong,102,,,A,4,{old},80\n"
        )
    };
    let filled = |grade: &str| {
        format!(
            "{heading},Maze (7)\nPoints Possible,,,,,50.00\nRight,101,,,A,50.00\n\
             Wrong,102,,,A,{grade}\n"
        )
    };
    for old in ["42.00", "EX"] {
        let ran = course
            .write("book.csv", book(old))
            .run("export canvas --worksheet book.csv --title Maze")
            .exits(0);
        assert_eq!(ran.out, filled(old));
        ran.says("scaled to 50").says(&format!("wrong already has the grade {old}, which is kept"));
    }
    let ran = course
        .run("export canvas --worksheet book.csv --grade-column maze --overwrite")
        .says("replaced by 0.00");
    assert_eq!(ran.out, filled("0.00"));
    course
        .run("export canvas --worksheet book.csv")
        .exits(0)
        .says("will offer to create")
        .says("Quiz (6), Maze (7)");
    course.run("export canvas --worksheet book.csv --grade-column Mace").exits(2).says("Maze (7)");
    course.run("export canvas").exits(0).says("--worksheet");
}

#[test]
fn each_member_of_a_moodle_team_gets_the_teams_grade() {
    let course = right_and_wrong(
        "Team A_31_assignsubmission_file/m.out",
        "Team B_32_assignsubmission_file/m.out",
    );
    for heading in [
        "Identifier,Full name,Status,Group,Grade,Maximum Grade",
        "ID,Name,Status,Gruppe,Bewertung,Bestwertung",
    ] {
        let sheet = |a: &str, b: &str| {
            format!(
                "{heading}\nParticipant 31,One,S,Team B,{b},100.00\n\
                 Participant 32,Two,S,Team_A,{a},100.00\n\
                 Participant 33,Three,S,Team_A,{a},100.00\n"
            )
        };
        let ran = course
            .write("sheet.csv", sheet("", ""))
            .run("export moodle --worksheet sheet.csv")
            .says("each member");
        assert_eq!(ran.out, sheet("100.00", "0.00"));
    }
    course.write(
        "sheet.csv",
        "Identifier,Full name,Grade,Maximum Grade\nParticipant 31,Some Example,,100.00\n",
    );
    course.run("export moodle --worksheet sheet.csv").says("has that id and another name");
}

#[test]
fn a_moodle_scale_or_an_unreadable_maximum_is_refused() {
    let course =
        right_and_wrong("A_31_assignsubmission_file/m.out", "B_32_assignsubmission_file/m.out");
    for heading in ["Identifier,Full name,Grade,Scale", "Tunniste,Nimi,Arvosana,Asteikko"] {
        course.write("sheet.csv", format!("{heading}\nParticipant 31,A,,\"Fail\nPass\"\n"));
        course
            .run("export moodle --worksheet sheet.csv -o filled.csv")
            .exits(2)
            .says("on a scale (Fail, Pass)");
        assert!(!course.path("filled.csv").exists());
    }
    course.write("sheet.csv", "Identifier,Full name,Grade,Maximum Grade\nParticipant 31,A,,-\n");
    course.run("export moodle --worksheet sheet.csv").exits(2).says("out of `-`");
}

#[test]
fn one_id_with_two_names_gets_no_grade_until_the_config_decides() {
    let course =
        right_and_wrong("A_31_assignsubmission_file/m.out", "B_31_assignsubmission_file/m.out");
    let sheet = |a: &str, b: &str| {
        format!(
            "Identifier,Full name,Grade,Maximum Grade\nParticipant 31,A,{a},100.00\n\
             Participant 32,B,{b},100.00\n"
        )
    };
    let ran = course.write("sheet.csv", sheet("", "")).run("export moodle --worksheet sheet.csv");
    assert_eq!(ran.says("A shares \"31\" with another entrant").out, sheet("", ""));
    assert_eq!(
        course
            .write("config.toml", "[entrants.B]\nid = '32'")
            .run("export moodle --worksheet sheet.csv")
            .out,
        sheet("100.00", "0.00")
    );
}

#[test]
fn brightspace_is_filled_in_by_name_where_that_is_clear() {
    let course = right_and_wrong(
        "5-9 - Éxample Right - Oct 5, 2026 1159 PM - m.out",
        "6-9 - Wrong, Example - Oct 5, 2026 900 AM/m.out",
    );
    let sheet = |column: &str, right: &str, wrong: &str, more: &str| {
        format!(
            "OrgDefinedId,Username,Last Name,First Name,{column},End-of-Line Indicator\r\n\
             #6,#er,Right,Example,{right},#\r\n#5,#ew,Wrong,Example,{wrong},#\r\n{more}"
        )
    };
    let points = "Maze Points Grade <Numeric MaxPoints:20 Weight:10>";
    let twin = "#7,#ew2,Wrong,Example,,#\r\n";
    let fill = |sheet: String| {
        course.write("sheet.csv", sheet).run("export brightspace --worksheet sheet.csv")
    };
    assert_eq!(
        fill(sheet(points, "", "", "")).says("scaled to 20").out,
        sheet(points, "20.00", "0.00", "")
    );
    assert_eq!(
        fill(sheet(points, "", "", twin)).says("fits several rows").out,
        sheet(points, "20.00", "", twin)
    );
    fill(sheet("Maze Points Grade <PassFail MaxPoints:10>", "", "", "")).exits(2).says("PassFail");
    course.write("config.toml", "[entrants.6]\nid = 'ew'");
    assert_eq!(fill(sheet(points, "", "", twin)).out, sheet(points, "20.00", "0.00", twin));
}

#[test]
fn blackboard_gets_its_own_kind_of_file_back() {
    let course = right_and_wrong(
        "PA_s_1_attempt_2026-03-01-10-00-00_m.out",
        "PA_s_2_attempt_2026-03-01-10-00-00_m.out",
    );
    let sheet = |kind: &str, right: &str, wrong: &str| {
        utf16(&format!(
            "\"Last Name\"\t\"First Name\"\t\"Username\"\t\"Total [Total Pts: up to 100 Score] \
             |11\"\t\"PA [Total Pts: 100 {kind}] |12\"\nR\tÉ\tS_1\t\t{right}\n\
             W\tE\ts_2\t\t{wrong}\n"
        ))
    };
    let fill = |sheet: Vec<u8>| {
        course.write("in.xls", sheet).run("export blackboard --worksheet in.xls -o out.xls")
    };
    fill(sheet("Score", "\"Needs Grading\"", "Exempt"))
        .exits(0)
        .says("s_2 already has the grade Exempt, which is kept");
    assert_eq!(std::fs::read(course.path("out.xls")).unwrap(), sheet("Score", "100.00", "Exempt"));
    fill(sheet("Letter", "", "")).exits(2).says("shown as Letter");
}

#[test]
fn a_semicolon_is_quoted() {
    let course = Course::with_maze(TINY);
    course.write("submissions/a;=X.txt", TINY_ANSWER).judge("");
    course.run("export csv").says(",\"a;=X\",");
}

#[test]
fn the_autograder_needs_a_binary_that_starts_on_its_image() {
    let course = Course::with_maze(TINY);
    let binary = |rest: &str| format!("\x7FELF{}\x3E\0{rest}", "\0".repeat(14));
    for (rest, cause) in [
        ("\0GLIBC_2.17\0GLIBC_2.39\0", "needs glibc 2.39"),
        ("\0/nix/store/x/ld-linux-x86-64.so.2\0", "/nix/store"),
    ] {
        course
            .write("other", binary(rest))
            .run("init gradescope --binary other")
            .exits(2)
            .says(cause);
    }
    course
        .write("other", binary("\0/lib64/ld-linux-x86-64.so.2\0GLIBC_2.34\0GLIBC_2.2.5\0"))
        .run("init gradescope --binary other")
        .exits(0);
}
