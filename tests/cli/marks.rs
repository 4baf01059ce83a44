//! The marks sheet.

use serde_json::Value;

use crate::identity::WRONG;
use crate::support::*;

const HEADING: &str = "id,entrant,points,comment,grade,late_days\n";

/// A Canvas download: 101 and 0103 are right, 102 is right and late, and 104 is wrong.
fn course(points: &str) -> Course {
    let course = Course::with_maze(TINY);
    let entries = [
        ("éxampleone_101_9001_m.out", TINY_ANSWER),
        ("exampletwo_LATE_102_9002_m.out", TINY_ANSWER),
        ("examplethree_0103_9003_m.out", TINY_ANSWER),
        ("examplefour_104_9004_m.out", WRONG),
    ];
    course.write(
        "config.toml",
        format!("submissions = 'd.zip'\nmarks = 'marks.csv'\n[points]\n{points}"),
    );
    course.write("d.zip", zip(&entries));
    course
}

fn grades(results: &Results) -> Vec<Option<f64>> {
    ["éxampleone", "exampletwo", "examplethree", "examplefour"]
        .map(|name| results.grade(name)["points"].as_f64())
        .into()
}

#[test]
fn the_sheet_is_written_filled_in_and_read_back() {
    let course = course("manual = 20");
    course
        .run("run --strategies none")
        .exits(0)
        .says("no such marks sheet")
        .says("lacks points or late_days for 4 grades");
    course.run("export canvas").exits(2).says("no such marks sheet");
    course.run("export marks -o marks.csv").exits(0);
    let sheet = course.read("marks.csv");
    assert!(
        sheet.starts_with("\u{FEFF}id,entrant,points,comment,grade,late_days,automatic,status\n"),
        "{sheet}"
    );
    assert!(sheet.contains("102,exampletwo,,,,,80,late\n"), "{sheet}");
    let filled = sheet
        .replace("éxampleone,,", "éxampleone,17.5,\"Clear, but\nlong <b>\"")
        .replace("exampletwo,,", "exampletwo,0,")
        .replace("examplefour,,,", "examplefour,,'- see me,55");
    course
        .write("marks.csv", &filled)
        .run("export marks -o marks.csv")
        .exits(2)
        .says("may hold marks");
    assert_eq!(course.run("export marks").exits(0).out, filled);
    let ran = course
        .run("export canvas")
        .exits(0)
        .says("examplethree has no grade yet (the marks sheet gives no points)");
    assert!(
        ["101,,,,97.50", "102,,,,80.00", "104,,,,55.00"].iter().all(|row| ran.out.contains(row)),
        "{ran:?}"
    );
    let page = course.read("results/feedback/éxampleone.html");
    assert!(
        page.contains("<p class=\"comment\">Clear, but\nlong &#60;b&#62;")
            && page.contains("17.5 of 20")
    );
    assert!(
        course.read("results/feedback/examplethree.html").contains("still being marked by hand")
    );
    course.run("explain 104").exits(0).says("Comment - see me").says("55.00 Set by the instructor");
    assert_eq!(
        course.run("review --format json").exits(0).json()["unmarked"],
        Value::from(["examplethree"])
    );
}

#[test]
fn every_way_of_saving_it_gives_the_same_grades() {
    let course = course("manual = 20");
    let clean = "id,entrant,points\n101,éxampleone,17.5\n102,exampletwo,20\n\
         0103,examplethree,0\n104,examplefour,3\n";
    let european = clean.replace(',', ";").replace('.', ",").replace('\n', "\r\n");
    let forms: [Vec<u8>; 9] = [
        format!("Marks, so far\n\n{}", clean.replace("17.5", "1.75E+01").replace(",3", ",３"))
            .into(),
        clean.into(),
        format!("\u{FEFF}sep=;\r\n{european};;\r\n").into(),
        european.chars().map(|c| c as u8).collect(),
        utf16(&clean.replace(',', "\t")),
        clean.replace('\n', "\r").replace("0103,examplethree", "103,").into(),
        clean
            .replace("101,é", "1.01E+02,E\u{301}")
            .replace("points", " Points ")
            .replace(",3", ", 3\u{A0}")
            .into(),
        "\"Points\",\"ID\",notes\n\n\"3\",\"104\",x\n0,103\n20,102\n17.50,101".into(),
        "entrant,points\n101,+17.5\nexampletwo,20.\nexamplethree,0\nexamplefour,3".into(),
    ];
    for form in forms {
        course.write("marks.csv", &form);
        assert_eq!(
            grades(&course.judge("")),
            [97.5, 100.0, 80.0, 3.0].map(Some),
            "{}",
            String::from_utf8_lossy(&form)
        );
    }
}

#[test]
fn a_row_that_cannot_be_used_is_named_and_stops_the_upload() {
    let course = course("manual = 20\n[entrants.104]\ngrade = 10");
    course.judge("");
    let cases = [
        (
            "999,examplefor,5,,,",
            "row 3: \"999 examplefor\" matches no submission (the nearest is examplefour)",
        ),
        ("101,exampletwo,5,,,", "row 3: 101 is the id of éxampleone, not of exampletwo"),
        ("101,,18/20,,,", "row 3 (éxampleone): `18/20` under points is no plain number"),
        ("101,,NaN,,,", "`NaN` under points"),
        ("101,,\"1,000\",,,", "`1,000` under points"),
        ("101,,180,,,", "180 under points is out of range; write a number from 0 to 20"),
        ("101,,5,,850,", "850 under grade is out of range"),
        ("101,,5,,,-1", "-1 under late_days is out of range"),
        ("101,,5,good,,,but late", "more cells than there are headings"),
        ("101,,5,,,\n,éxampleone,6,,,", "row 4 is for the same student"),
        ("104,,,,20,", "its grade is 20, and the config sets 10"),
        ("101,,5,\"open,,\n102,,5,,,", "row 3 opens a quotation mark"),
    ];
    for (rows, told) in cases {
        course.write("marks.csv", format!("{HEADING}\r\n{rows}\n"));
        for export in ["canvas -o out", "feedback --for canvas -o out"] {
            course.run(&format!("export {export}")).exits(2).says("marks.csv").says(told);
            assert!(!course.path("out").exists());
        }
    }
    course.write("marks.csv", format!("{HEADING}101,,ten,,,\n102,,5,,,\n"));
    assert_eq!(grades(&course.judge("")), [None, Some(85.0), None, Some(10.0)]);
    course.run("review").exits(0).says("`ten` under points").says("1 of 4 grades is held");
    course
        .write("marks.csv", "id,points,Feedback\n101,1,good\n")
        .run("export canvas")
        .exits(0)
        .says("nothing under `Feedback` is read");
    course
        .write("marks.csv", "id,score\n101,1\n")
        .run("run")
        .exits(2)
        .says("none of the headings points");
    course
        .write("marks.csv", zip(&[("xl/workbook.xml", "")]))
        .run("explain 101")
        .exits(2)
        .says("Excel workbook");
}

#[test]
fn lateness_is_charged_by_the_day_after_the_slip_days() {
    let sheet = "id,late_days,slip_days,points\n101,3,,\n102,1,,\n103,40,0,\n104,2,0,50\n";
    let by_day = course("late_per_day = 10\nslip_days = 1\nlate_penalty = 25");
    assert_eq!(grades(&by_day.judge("")), [100.0, 75.0, 100.0, 0.0].map(Some));
    by_day.write("marks.csv", sheet);
    assert_eq!(grades(&by_day.judge("")), [80.0, 100.0, 0.0, 40.0].map(Some));
    by_day
        .run("explain 101")
        .exits(0)
        .says("-20.00 Late by 3 days, less 1 slip day, at 10% a day: 20% of 100");
    let flat = course("slip_days = 1\nlate_penalty = 25");
    flat.write("marks.csv", sheet);
    assert_eq!(grades(&flat.judge("")), [75.0, 100.0, 75.0, 37.5].map(Some));
    let unknown = course("late_per_day = 10");
    assert_eq!(
        unknown.judge("").grade("exampletwo")["pending"],
        "the marks sheet gives no late_days"
    );
    unknown
        .write("marks.csv", "id,late_days\n102,0\n")
        .run("export csv")
        .exits(0)
        .says("false,,102,100.00");
}

#[test]
fn marks_stay_with_the_results_and_through_shards() {
    let course = course("manual = 20");
    course.write("marks.csv", "id,points\n101,1\n102,2\n103,3\n104,4\n");
    for shard in 1..=2 {
        let ran = course
            .run(&format!("run --strategies none --shard {shard}/2 --out shards/{shard}"))
            .exits(0);
        assert!(!ran.err.contains("matches no"), "{ran:?}");
    }
    course.run("merge shards/1 shards/2").exits(0);
    assert_eq!(grades(&course.judge("--only 104")), [81.0, 82.0, 83.0, 4.0].map(Some));
    course
        .shell(
            "mkdir away; cp results/results.json away; cd away; mazejudge export canvas --from .",
        )
        .exits(0)
        .says("104,,,,4.00");
}
