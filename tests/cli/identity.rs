//! A grade goes to a person only if all that is known of them agrees, and nothing typed is lost.

use crate::support::*;

/// It earns 0 and is not held, since an empty file is plainly the student's fault.
pub(crate) const WRONG: &str = "";

/// A download in which each of these files holds the right answer.
pub(crate) fn download(names: &[&str]) -> Vec<u8> {
    zip(&names.iter().map(|name| (*name, TINY_ANSWER)).collect::<Vec<_>>())
}

pub(crate) fn judged(config: &str, names: &[&str]) -> Course {
    let course = Course::with_maze(TINY);
    course.write("config.toml", format!("submissions = 'd.zip'\n{config}"));
    course.write("d.zip", download(names)).judge("");
    course
}

const MOODLE: [&str; 2] =
    ["Example One_31_assignsubmission_file/m.out", "Éxample Two_32_assignsubmission_file/m.out"];

#[test]
fn an_id_under_another_name_gets_neither_grade_nor_page_until_the_config_decides() {
    let course = judged("", &MOODLE);
    let sheet = |one: &str, two: &str| {
        format!(
            "Identifier,Full name,Grade,Maximum Grade\nParticipant 31,Example Other,,100.00\n\
             Participant 32,\"Two, Example Middle\",{two},100.00\n\
             Participant 33,Example One,{one},100.00\n"
        )
    };
    let fill = || course.run("export moodle --worksheet s.csv").exits(0);
    course.write("s.csv", sheet("", ""));
    let ran = fill().says("Example Other (Participant 31) has that id and another name");
    assert_eq!(ran.says("`id` under [entrants.\"Example One\"]").out, sheet("", "100.00"));
    course.run("export feedback --for moodle --worksheet s.csv -o f.zip").says("of 1 student");
    course.write("config.toml", "[entrants.\"Example One\"]\nid = '31'");
    assert_eq!(fill().says("has that name and another id").out, sheet("", "100.00"));
    course.write("config.toml", "[entrants.\"Example One\"]\nid = '33'");
    assert_eq!(fill().out, sheet("100.00", "100.00"));
}

#[test]
fn a_namesake_in_another_brightspace_section_gets_nothing_without_an_id() {
    let course = Course::with_maze(TINY);
    let file = |who: &str| format!("{who} - Oct 5, 2026 1159 PM - m.out");
    course.write("a.zip", download(&[&file("1-9 - Example Twin"), &file("2-9 - Example One")]));
    course.write("b.zip", download(&[&file("3-9 - Example Two")]));
    course.write("config.toml", "submissions = ['a.zip', 'b.zip']").judge("");
    let sheet = |twin: &str, other: &str, grade: &str| {
        format!(
            "Username,Last Name,First Name,Maze Points Grade\n#twin,Twin,Example,{twin}\n\
             #other,{other},Example,{grade}\n"
        )
    };
    let fill = |other: &str| {
        course.write("s.csv", sheet("", other, "")).run("export brightspace --worksheet s.csv")
    };
    assert_eq!(fill("One").out, sheet("100.00", "One", "100.00"));
    assert_eq!(fill("Two").says("from another section").out, sheet("", "Two", "100.00"));
    course.write("config.toml", "[entrants.1]\nid = 'twin-of-a'");
    assert_eq!(fill("Two").out, sheet("", "Two", "100.00"));
}

#[test]
fn a_marks_row_must_agree_with_one_student() {
    let course = judged("marks = 'marks.csv'", &MOODLE);
    let cases = [
        ("77,Example One,,40", "has the name of Example One, whose id is 31"),
        ("31,Example Other,,40", "31 is the id of Example One, not of Example Other"),
        ("31,,Example Two,40", "has the name of Éxample Two"),
    ];
    for (row, fault) in cases {
        course.write("marks.csv", format!("id,entrant,name,grade\n{row}\n"));
        assert!(!course.run("export csv").says(fault).out.contains("40.00"), "{row}");
    }
    course.write("marks.csv", "id,entrant,grade\n,\"two, example\",40\n");
    course.run("export csv").says(",32,40.00");
}

#[test]
fn a_marks_row_is_for_one_game() {
    let course = Course::with_maze(TINY);
    course.write("mazes/p.txt", PRISON).write("config.toml", "marks = 'marks.csv'");
    course
        .write("submissions/both/m.out", TINY_ANSWER)
        .write("submissions/both/p.out", "0 3 4 6 3");
    course.write("marks.csv", "entrant,grade\nboth,40\n");
    let ran = course.run("run --strategies none").says("write hare or prison in a column game");
    assert!(!ran.out.contains("40.00"));
    let grades = &course.write("marks.csv", "entrant,grade,game\nboth,40,Prison\n").judge("").0;
    assert_eq!([0, 1].map(|at| grades["grades"][at]["points"].as_f64()), [100.0, 40.0].map(Some));
    assert!(course.judge("--game hare").0["marks_faults"].is_null());
}

#[test]
fn a_roster_gives_a_class_its_ids_names_and_addresses() {
    let course = Course::with_maze(TINY);
    let folders =
        ["one", "two", "unlisted"].map(|user| format!("maze-submissions/maze-{user}/m.out"));
    let config = "submissions = 'd.zip'\nroster = 'roster.csv'\nmarks = 'marks.csv'\n\
                  [entrants.101]\ngrade = 40";
    course.write("d.zip", download(&folders.each_ref().map(String::as_str)));
    course.write("config.toml", config).write("marks.csv", "id,points\n102,-5\n");
    let roster = "entrant;id;name;email\nmaze-one;101;Example One;one@example.org\nTwo;102;;\n\
                  absent;103;;\n";
    let ran = course.write("roster.csv", roster).run("run --strategies none").exits(0);
    ran.says("maze-unlisted has no row").says("no submission of absent (row 4)");
    course.run("export canvas").says("Example One,101,,,,40.00 maze-two,102,,,,95.00");
    course.run("explain 102").exits(0).says("95.00");
    course.run("run --only 102").exits(0);
    course.run("export feedback --for mail -o mail").exits(0);
    assert!(
        course.read("mail/mail.csv").contains("maze-one,Example One,101,one@example.org,40.00")
    );
    course.write("s.csv", "Student,ID,SIS User ID\nExample Other,1,101\nExample Two,2,102\n");
    let ran = course.run("export canvas --worksheet s.csv").says("that id and another name");
    assert!(ran.out.ends_with("100.00\nExample Two,2,102,,,95.00\n"), "{ran:?}");
    course.write("marks.csv", "id,points\n");
    course.write("roster.csv", "entrant,id\none,1\none,2\ntwo,3\nunlisted,3\n");
    let ran = course.run("export canvas").says("rows 2, 3 are all for").says("shares the id 3");
    assert!(ran.out.ends_with("Points Possible,,,,,100.00\n"), "{ran:?}");
    course.write("roster.csv", "entrant,id\none,1.2E+11\n").run("run").exits(2).says("rounded");
}

#[test]
fn a_mended_submission_keeps_its_canvas_feedback() {
    let course = Course::with_maze(TINY);
    course.write("submissions/one_101_9001_m.out", WRONG);
    course.write("submissions/two_102_9002_m.out", WRONG).judge("");
    course.write("fixed/one/m.out", TINY_ANSWER).judge("--submissions fixed --only one");
    course.run("export feedback --for canvas -o f.zip").exits(0);
    assert!(unzip(&course.path("f.zip"))["one_101_9001_feedback.txt"].contains("100.00 out of"));
}

#[test]
fn exporting_onto_a_marks_sheet_keeps_every_row_column_and_cell() {
    let course = judged("marks = 'marks.csv'", &MOODLE);
    let typed = "Marks so far\r\nid;entrant;points;notes;automatic;status\r\n\
                 31;Example One;8/10;\"ask; again\";7;see me\r\n;Exampel Three;5";
    course.write("marks.csv", utf16(typed)).run("export marks -o marks.csv --overwrite").exits(0);
    let kept = typed.replace(";7;", ";100;") + "\r\n32;Éxample Two;;;100;\r\n";
    assert_eq!(std::fs::read(course.path("marks.csv")).unwrap(), utf16(&kept));
    course.write("essay.txt", "Mine").run("export marks -o essay.txt --overwrite").exits(2);
    assert_eq!(course.read("essay.txt"), "Mine");
}

#[test]
fn no_output_replaces_what_a_person_made() {
    let course = judged("marks = 'marks.csv'", &MOODLE);
    course.write("marks.csv", "id,points\n").write("s.csv", "Student,ID\n");
    course.shell("ln -s marks.csv soft; ln marks.csv hard; ln -s . here").exits(0);
    let sums = || course.shell("cksum marks.csv s.csv config.toml d.zip mazes/m.txt").out;
    let before = sums();
    for command in [
        "export csv -o marks.csv",
        "export csv -o soft",
        "export csv -o hard",
        "export csv -o here/new/../marks.csv",
        "export canvas --worksheet s.csv -o ./s.csv",
        "export marks --overwrite -o config.toml",
        "export feedback --for moodle -o d.zip",
        "export csv -o results/results.json",
        "gen hare -o mazes/m.txt",
        "solve mazes/m.txt -o config.toml",
    ] {
        course.run(command).exits(2).says("this would replace");
    }
    assert_eq!(sums(), before);
    course.run("gen hare -o mazes/new.txt").exits(0);
    course.run("export feedback --for mail -o mail").exits(0);
    course.write("mail/mail.csv", "typed").run("export feedback --for mail -o mail").exits(2);
    assert_eq!(course.read("mail/mail.csv"), "typed");
}

#[test]
fn a_flag_that_would_do_nothing_is_an_error() {
    let course = Course::new();
    for command in [
        "export markdown --table results",
        "export csv --table results --anonymous",
        "export csv --worksheet s.csv",
        "export html --title x",
        "export moodle --worksheet s.csv --title x",
        "export csv --entrant x",
        "export canvas --overwrite",
        "export feedback --game hare",
        "export feedback --for mail -o x --grade-column x",
        "export csv --for mail -o x",
        "init github -o x",
        "init course --game hare",
        "init student --shards 2",
        "init student --like x",
        "init slurm --binary x",
        "init student -- --seed 1",
    ] {
        course.run(command).exits(2).says("does not apply");
    }
    assert!(course.list("").is_empty());
    course.write("mazes/m.txt", "#S.E#\n").write("one/m.out", "RR");
    for command in [
        "run --rules classic",
        "check mazes one --rules four-way",
        "check mazes/m.txt one/m.out --rules classic",
        "check mazes one --two-way",
        "check mazes/m.txt one/m.out --two-way",
    ] {
        course.run(command).exits(2).says("and no maze here is");
    }
}

#[test]
fn a_name_that_begins_with_a_dot_is_still_a_students() {
    let course = Course::with_maze(TINY);
    let names = [
        ". One_31_assignsubmission_file/m.out",
        "._32_assignsubmission_file_m.out",
        "Three_33_assignsubmission_file_m.out",
        "._Three_33_assignsubmission_file_m.out",
        ".Three_33_assignsubmission_file_m.out.swp",
        ".unknown/m.out",
    ];
    let results = course.write("d.zip", download(&names)).judge("--submissions d.zip");
    results.expect_all_optimal(3);
    assert!(has(&results.0["warnings"], ".unknown (hidden"));
}

#[test]
fn neither_kit_nor_autograder_hands_out_a_secret() {
    let course = Course::with_maze(TINY);
    let config = "roster = 'given/secret.csv'\n[rubric]\nstarter = 'given'\n\
                  [entrants.secret.hare]\ngrade = 1";
    course.write("config.toml", config).write("mazes/hidden/h.txt", "S\tW4711\tT\n");
    course.write("given/secret.csv", "entrant,id\n").write("given/a.py", "");
    course.write("elf", format!("\x7FELF{}\x3E\0", "\0".repeat(14)));
    course.shell("mazejudge init student; mazejudge init gradescope --binary elf").exits(0);
    let kit = unzip(&course.path("student.zip"));
    assert!(!format!("{kit:?}").contains("W4711") && !kit["config.toml"].contains("secret"));
    let autograder = unzip(&course.path("autograder.zip"));
    assert!(!format!("{autograder:?}").contains("secret"));
    let there = Course::new();
    for (name, text) in &autograder {
        there.write(name.trim_start_matches("course/"), text);
    }
    there.write("submissions/one/h.out", "(0, 0) (0, 2)").judge("");
    assert!(!there.run("export gradescope").says("after_published").out.contains("W4711"));
}

#[test]
fn a_grade_that_review_sets_does_not_pass_to_a_namesake_in_another_section() {
    let course = judged("", &MOODLE[..1]);
    course.run("review --grade 31=7").exits(0);
    assert!(course.read("config.toml").contains("[entrants.31]\ngrade = 7 # Example One\n"));
    course.write("other.zip", download(&["Example One_71_assignsubmission_file/m.out"]));
    let other = course.judge("--submissions other.zip --out other");
    assert_eq!(other.grade("Example One")["points"], 100.0);
    assert_eq!(course.judge("").grade("Example One")["points"], 7.0);
}
