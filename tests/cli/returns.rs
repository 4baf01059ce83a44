//! From a download and a marks sheet to a gradebook and one upload of feedback, which agree.

use std::collections::BTreeMap;

use crate::needs;
use crate::support::*;

/// Each row as headings and cells, by the cell under `key`.
fn table(text: &str, key: &str) -> BTreeMap<String, BTreeMap<String, String>> {
    let rows =
        csv::Reader::from_reader(text.as_bytes()).into_deserialize::<BTreeMap<String, String>>();
    rows.map(Result::unwrap).map(|row| (row[key].clone(), row)).collect()
}

/// The third program is late, and walks through dead ends, which only the hidden maze shows.
fn marked(names: [&str; 3], ids: [u32; 3]) -> Course {
    let course = Course::with_maze(TINY);
    let programs =
        [solver("hare", &[], 1), solver("hare", &[], 2), solver("hare", &["ignores-dead-ends"], 3)];
    let config = "title = 'Maze'\nsubmissions = 'd.zip'\nmarks = 'marks.csv'\n[[group]]\n\
         mazes = 'secret.txt'\nhidden = true\n[points]\nmanual = 20\nlate_per_day = 10";
    course.write("config.toml", config);
    course.write("mazes/secret.txt", "S\tDE\nW77\tT\n");
    course.write("d.zip", zip(&names.into_iter().zip(&programs).collect::<Vec<_>>())).judge("");
    let [first, second, third] = ids;
    course.write(
        "marks.csv",
        format!(
            "id;points;comment;late_days\r\n{first};20;;\r\n\
         {second};12,5;\"=Split \"\"main\"\" <up>\";\r\n{third};10;;2\r\n"
        ),
    );
    course
}

#[test]
fn moodle_gets_a_worksheet_and_a_zip_that_agree() {
    needs!("python3");
    let names = ["Éxample One_31", "Example Two_32", "Example 3_33"]
        .map(|who| format!("{who}_assignsubmission_file/solve.py"));
    let course = marked(names.each_ref().map(String::as_str), [31, 32, 33]);
    let worksheet = |most: &str| {
        let row = |(id, name): (u32, &str)| {
            format!("Participant {id},{name},{id}@example.org,,{most},\n")
        };
        let rows =
            [(31, "Éxample_One"), (32, "Example Two"), (33, "Example 3"), (34, "Example Absent")]
                .map(row);
        format!(
            "Identifier,Full name,Email address,Grade,Maximum Grade,Feedback comments\n{}",
            rows.concat()
        )
    };
    for (most, expected) in
        [("100.00", ["100.00", "92.50", "40.00"]), ("10.00", ["10.00", "9.25", "4.00"])]
    {
        course.write("sheet.csv", worksheet(most));
        let filled =
            table(&course.run("export moodle --worksheet sheet.csv").exits(0).out, "Identifier");
        course
            .run("export feedback --for moodle --worksheet sheet.csv -o feedback.zip")
            .exits(0)
            .says("3 students");
        let pages = unzip(&course.path("feedback.zip"));
        assert_eq!(pages.len(), 3);
        for (name, page) in &pages {
            let [_, id, "assignsubmission", "file", "/feedback.html"] =
                name.split('_').collect::<Vec<_>>()[..]
            else {
                panic!("{name}")
            };
            let grade = &filled[&format!("Participant {id}")]["Grade"];
            assert_eq!(grade, expected[id.parse::<usize>().unwrap() - 31]);
            assert!(
                page.contains(&format!("Total: {grade} out of {}", most.trim_end_matches(".00")))
                    && !page.contains("W77"),
                "{name}"
            );
        }
        assert_eq!(
            filled["Participant 32"]["Feedback comments"],
            "<p>=Split \"main\" &lt;up&gt;</p>"
        );
        course.run("export feedback --for mail --worksheet sheet.csv -o mail").exits(0);
        let row = &table(&course.read("mail/mail.csv"), "email")["32@example.org"];
        assert_eq!((&*row["grade"], &*row["comment"]), (expected[1], "'=Split \"main\" <up>"));
        assert!(
            std::fs::read_to_string(&row["path"])
                .unwrap()
                .contains(&format!("Total: {}", expected[1]))
        );
    }
}

#[test]
fn canvas_gets_a_gradebook_and_a_zip_that_agree() {
    needs!("python3");
    let names = [
        "exampleone_101_9001_solve.py",
        "exampletwo_102_9002_solve-1.py",
        "examplethree_LATE_103_9003_7_solve.py",
    ];
    let course = marked(names, [101, 102, 103]);
    let filled = table(&course.run("export canvas").exits(0).out, "ID");
    course.run("export feedback --for canvas -o feedback.zip").exits(0);
    let files = unzip(&course.path("feedback.zip"));
    assert_eq!(files.len(), 3);
    for (name, text) in &files {
        let numbers: Vec<usize> = name.split('_').filter_map(|part| part.parse().ok()).collect();
        let grade = &filled[&numbers[0].to_string()]["Maze"];
        assert_eq!(
            (grade.as_str(), numbers[1]),
            (["100.00", "92.50", "40.00"][numbers[0] - 101], numbers[0] + 8900)
        );
        assert!(
            text.contains(&format!("Grade: {grade} out of 100"))
                && !text.contains(['\x1B'])
                && !text.contains("W77"),
            "{text}"
        );
    }
    assert!(
        files["exampletwo_102_9002_feedback.txt"].contains("Comment\n  =Split \"main\" <up>\n")
    );
    course.run("export feedback --for moodle -o other.zip").exits(2).says("has no Moodle id");
}

#[test]
fn canvas_takes_no_file_for_a_typed_entry() {
    let course = Course::with_maze(TINY);
    let entries = [
        ("exampleone_101_9001_m.out", TINY_ANSWER),
        ("exampletwo_102_text.html", "<p>No path</p>"),
    ];
    course.write("d.zip", zip(&entries)).judge("--submissions d.zip");
    course
        .run("export feedback --for canvas -o f.zip")
        .exits(0)
        .says("exampletwo has no attachment")
        .says("of 1 student");
}

#[test]
fn a_mail_folder_loses_its_stale_pages_and_nothing_else() {
    let course = Course::with_maze(TINY);
    course
        .write("submissions/a/m.out", TINY_ANSWER)
        .write("submissions/b/m.out", TINY_ANSWER)
        .judge("");
    course
        .write("mine/a.html", "mine")
        .run("export feedback --for mail -o mine")
        .exits(2)
        .says("empty folder");
    course.write("mail/letter.txt", "mine").run("export feedback --for mail -o mail").exits(0);
    course
        .shell("rm -r submissions/b; mazejudge run; mazejudge export feedback --for mail -o mail")
        .exits(0);
    assert_eq!(course.list("mail"), [".mazejudge.files", "a.html", "letter.txt", "mail.csv"]);
    assert_eq!(course.read("mine/a.html"), "mine");
}
