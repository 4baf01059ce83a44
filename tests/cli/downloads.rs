//! Each course system's download gives each student once, with all of their files.

use proptest::prelude::*;
use proptest::strategy::ValueTree;
use proptest::test_runner::TestRunner;

use crate::needs;
use crate::support::*;

const WRONG: &str = "Length: 1 (0, 0) (0, 5)";

fn judged(entries: &[(&str, &str)], more: &str) -> Results {
    Course::with_maze(TINY)
        .write("d.zip", zip(entries))
        .judge(&format!("--submissions d.zip {more}"))
}

fn answering(names: &[&str]) -> Results {
    judged(&names.iter().map(|name| (*name, TINY_ANSWER)).collect::<Vec<_>>(), "")
}

fn ids(results: &Results) -> Vec<&str> {
    results
        .names()
        .iter()
        .map(|name| results.entrant(name)["student"]["id"].as_str().unwrap_or("-"))
        .collect()
}

#[test]
fn names_give_the_system_and_the_students() {
    let cases: &[(&str, [&str; 2], [&str; 2])] = &[
        ("plain", ["first_3337_6_hare.txt", "second_3337_6_hare.txt"], ["-", "-"]),
        ("plain", ["hw_6_1001_main.txt", "hw_6_1002_main.txt"], ["-", "-"]),
        (
            "canvas",
            ["a_one101_question_555_9001_m.out", "b_two102_question_555_9002_m.out"],
            ["101", "102"],
        ),
        ("canvas", ["team_1_112_9022_m.out", "lab_1_113_9023_m.out"], ["113", "112"]),
        ("canvas", ["late_101_9001_m.out", "one_LATE_102_9002_my_m.out"], ["101", "102"]),
        ("canvas", ["anon_x7Qa_9001_m.out", "LATE_anon_y8Rb_9002_m.out"], ["x7Qa", "y8Rb"]),
        (
            "moodle",
            ["A_31_assignsubmission_file/m.out", "B_32_assignsubmission_file_m.out"],
            ["31", "32"],
        ),
        (
            "blackboard",
            [
                "PA 6_s_1_poging_2026-03-01-10-00-00_m.out",
                "PA 6_s_2_poging_2026-03-01-11-00-00_m.out",
            ],
            ["s_1", "s_2"],
        ),
        (
            "blackboard",
            [
                "PA_6_uno_intento_2026-03-01-10-00-00_m.out",
                "PA_6_dos_intento_2026-03-01-11-00-00_m.out",
            ],
            ["dos", "uno"],
        ),
        (
            "brightspace",
            [
                "12345-67890 - Student One - Oct 5, 2026 1159 PM - m.out",
                "12346-67890 - Student Two - Oct 5, 2026 900 AM/m.out",
            ],
            ["12345", "12346"],
        ),
        ("autolab", ["a@x.edu_1_m.out", "b_c@x.edu_2_m.out"], ["a@x.edu", "b_c@x.edu"]),
        (
            "github-classroom",
            ["maze-submissions/maze-one/m.out", "maze-submissions/maze-two-2/m.out"],
            ["one", "two-2"],
        ),
    ];
    for (platform, names, expected) in cases {
        let results = answering(names);
        results.expect_all_optimal(2);
        assert_eq!(
            (ids(&results), &results.0["downloads"][0]["platform"]),
            (expected.to_vec(), &(*platform).into()),
            "{names:?}"
        );
    }
}

#[test]
fn the_system_is_told_and_can_be_named() {
    let course = Course::with_maze(TINY);
    course
        .write("submissions/one_101_9001_m.txt", TINY_ANSWER)
        .write("submissions/two_102_9002_m.txt", TINY_ANSWER);
    course.run("run").says("Read submissions as a download from Canvas: 2 submissions.");
    assert!(course.read("results/report.html").contains("a download from Canvas"));
    assert_eq!(
        course.write("config.toml", "platform = 'plain'").judge("").names(),
        ["one_101_9001_m", "two_102_9002_m"]
    );
    assert_eq!(course.judge("--platform canvas").names(), ["one", "two"]);
    course
        .write("config.toml", "platform = 'canvass'")
        .run("run")
        .exits(2)
        .says("did you mean `canvas`?");
}

#[test]
fn an_unknown_system_gets_a_warning_and_plain_names_do_not() {
    assert!(has(
        &answering(&["One, A (a1234)/m.out", "Two, B (b5678)/m.out"]).0["warnings"],
        "does not know"
    ));
    assert_eq!(
        answering(&["one.txt", "team_2.txt", "three/m.out"]).0["warnings"],
        serde_json::json!([])
    );
}

#[test]
fn canvas_marks_come_off_unless_they_tell_files_apart() {
    needs!("python3");
    let (empty, importing) = ("", python_program("import helper"));
    let results = judged(
        &[
            ("parts_101_9001_part-1.py", &python_program("open('part-2.py')")),
            ("parts_101_9002_part-2.py", empty),
            ("seventh_102_9003_main-3.py", &importing),
            ("seventh_102_9004_helper-3f2b8c1e-7a4d-4e9b-9c1a-5d6e7f8a9b0c.py", empty),
        ],
        "",
    );
    assert_eq!(results.entrant("parts")["files"], serde_json::json!(["part-1.py", "part-2.py"]));
    results.expect("seventh", "optimal", "");
}

#[test]
fn typed_work_is_judged_and_a_link_is_held() {
    needs!("python3");
    let page = |body: &str| {
        format!(
            "<html><head><title>1 2</title></head><body><h1>Maze 6: One</h1><div>{body}</div></body></html>"
        )
    };
    let program = page(&format!(
        "<p>name = input()</p><p>if 1 &lt; 2:<br>&nbsp;&nbsp;print(&quot;{TINY_ANSWER}&quot;)</p>"
    ));
    let entries = [
        ("answer_101_text.html", page(&format!("<p>{TINY_ANSWER}</p>"))),
        ("program_102_text.html", program),
        ("link_103_link.html", page("<a href='x'>Click here</a>")),
        ("prose_104_text.html", page("<p>I will send it by mail</p>")),
    ];
    let results = judged(&entries.each_ref().map(|(name, text)| (*name, text.as_str())), "");
    for name in ["answer", "program"] {
        results.expect(name, "optimal", "");
    }
    results.expect_held("link", Some("a link"));
    results.expect_held("prose", Some("typed into the page"));
    judged(&[("A_31_assignsubmission_onlinetext/onlinetext.html", &page(TINY_ANSWER))], "")
        .expect_all_optimal(1);
}

#[test]
fn the_latest_attempt_counts() {
    let cases: &[[&str; 3]] = &[
        ["a@x.edu_9_m.out", "a@x.edu_10_m.out", "b@x.edu_1_m.out"],
        ["one/delivery-9/m.out", "one/delivery-10/m.out", "two/m.out"],
        [
            "1-9 - A - Sep 30, 2026 1259 AM - m.out",
            "1-9 - A - Oct 1, 2026 900 AM - m.out",
            "2-9 - B - Oct 1, 2026 900 AM - m.out",
        ],
        [
            "1-9 - A - Oct 1, 2026 1159 AM/m.out",
            "1-9 - A - Oct 1, 2026 100 PM/m.out",
            "2-9 - B - Oct 1, 2026 900 AM/m.out",
        ],
    ];
    for [draft, last, other] in cases {
        let results = judged(&[(draft, WRONG), (last, TINY_ANSWER), (other, TINY_ANSWER)], "");
        results.expect_all_optimal(2);
        assert!(has(&results.0["entrants"][0]["repairs"], "passed over"), "{draft}");
    }
}

#[test]
fn sections_are_one_class_however_they_are_named() {
    let course = Course::with_maze(TINY);
    course.write(
        "all/a.zip",
        zip(&[("one_101_9001_m.out", WRONG), ("two_102_9002_m.out", TINY_ANSWER)]),
    );
    course.write(
        "all/b.zip",
        zip(&[("one_101_9007_m.out", TINY_ANSWER), ("three_103_9003_m.out", TINY_ANSWER)]),
    );
    course.write("config.toml", "submissions = ['all/b.zip', 'all/a.zip']");
    for flags in ["", "--submissions all", "--submissions all/a.zip --submissions all/b.zip"] {
        let results = course.judge(flags);
        results.expect_all_optimal(3);
        assert!(has(&results.0["warnings"], "one is in two downloads"), "{flags}");
    }
}

#[test]
fn every_file_that_is_not_used_is_listed() {
    needs!("python3");
    let prefix = "1-9 - A - Oct 5, 2026 1159 PM - ";
    let names = ["main.py", "essay.pdf"].map(|name| format!("{prefix}{name}"));
    let other = ["m.out", "photo.png"].map(|name| format!("2{prefix}{name}").replace(" A ", " B "));
    let results = judged(
        &[
            (&names[0], &python_program("")),
            (&names[1], ""),
            (&other[0], TINY_ANSWER),
            (&other[1], ""),
            ("index.html", ""),
        ],
        "",
    );
    results.expect_all_optimal(2);
    assert!(has(&results.entrant("A")["repairs"], "did not use essay.pdf"));
    assert!(has(&results.entrant("B")["repairs"], "did not use photo.png"));
    assert_eq!(results.0["downloads"][0]["passed_over"][0]["name"], "index.html");
}

/// The writer always flags names as UTF-8, so ASCII stand-ins of the same length are swapped afterwards.
fn zip_with_raw_names(folders: &[Vec<u8>]) -> Vec<u8> {
    let stand_ins: Vec<String> = folders
        .iter()
        .zip('Q'..)
        .map(|(raw, letter)| letter.to_string().repeat(raw.len()) + "/m.out")
        .collect();
    let mut bytes =
        zip(&stand_ins.iter().map(|name| (name.as_str(), TINY_ANSWER)).collect::<Vec<_>>());
    for (raw, stand_in) in folders.iter().zip(&stand_ins) {
        while let Some(at) =
            bytes.windows(stand_in.len()).position(|window| window == stand_in.as_bytes())
        {
            bytes[at..at + raw.len()].copy_from_slice(raw);
        }
    }
    bytes
}

#[test]
fn names_in_a_code_page_are_read() {
    let encoded = |encoding: &'static encoding_rs::Encoding, names: [&'static str; 3]| {
        (names, names.map(|name| encoding.encode(name).0.into_owned()))
    };
    let cases = [
        encoded(encoding_rs::GBK, ["第一组作业", "第三组作业", "第二组作业"]),
        encoded(encoding_rs::SHIFT_JIS, ["ソフト課題の例", "提出物の例", "表の迷路の例"]),
        (
            ["Beispiel-Ä", "exemple-été", "größer"],
            [b"Beispiel-\x8E".to_vec(), b"exemple-\x82t\x82".to_vec(), b"gr\x94\xE1er".to_vec()],
        ),
    ];
    for (names, raw) in cases {
        let results = Course::with_maze(TINY)
            .write("d.zip", zip_with_raw_names(&raw))
            .judge("--submissions d.zip");
        assert_eq!(results.names(), names);
    }
}

const SYSTEMS: [&str; 11] = [
    "canvas",
    "quiz",
    "moodle",
    "moodle-flat",
    "blackboard",
    "brightspace",
    "brightspace-folder",
    "autolab",
    "gradescope",
    "classroom",
    "plain",
];
const PEOPLE: [&str; 12] = [
    "Example",
    "Example",
    "d'Éxample",
    "Example-Two Jr.",
    "late",
    "team 1",
    "Lab 12",
    "例子",
    "Пример",
    "attempt",
    "A - B",
    "example, 2nd",
];
const FILES: [&str; 9] = [
    "a_1_2.dat",
    "part-1.dat",
    "part-2.dat",
    "2026_10_05_x.dat",
    "my notes - final.dat",
    "é.dat",
    "LATE_x.dat",
    "1_x.dat",
    "b_attempt_2.dat",
];

/// Where the system puts file number `upload` of the student with this id.
fn place(system: &str, name: &str, id: usize, upload: usize, file: &str) -> String {
    let word: String = name.to_lowercase().chars().filter(|c| c.is_alphanumeric()).collect();
    match system {
        "canvas" => format!(
            "{word}{}_{id}_{upload}_{file}",
            if id.is_multiple_of(3) { "_LATE" } else { "" }
        ),
        "quiz" => {
            format!("{}_x{id}_question_555_{upload}_{file}", word.replace(char::is_numeric, ""))
        }
        "moodle" => format!("{name}_{id}_assignsubmission_file/{file}"),
        "moodle-flat" => format!("{name}_{id}_assignsubmission_file_{file}"),
        "blackboard" => format!("PA_6 (maze)_{word}_{id}_attempt_2026-03-01-10-00-00_{file}"),
        "brightspace" => format!("{id}-77 - {name} - Oct 5, 2026 1159 PM - {file}"),
        "brightspace-folder" => format!("{id}-77 - {name} - Oct 5, 2026 1159 PM/{file}"),
        "autolab" => format!("{word}_{id}@example.edu_3_{file}"),
        "gradescope" => format!("assignment_7_export/submission_{id}/{file}"),
        "classroom" => format!("maze-submissions/maze-{word}-{id}/{file}"),
        _ => format!("{name} {id}/{file}"),
    }
}

#[test]
fn each_student_of_a_generated_download_is_one_entrant_with_all_files() {
    let student = (prop::sample::select(&PEOPLE[..]), prop::sample::subsequence(&FILES[..], 0..4));
    let (classes, mut runner) = (prop::collection::vec(student, 2..9), TestRunner::deterministic());
    for system in SYSTEMS.iter().cycle().take(SYSTEMS.len() * 20) {
        let (mut entries, mut expected) = (Vec::new(), Vec::new());
        for (index, (name, files)) in
            classes.new_tree(&mut runner).unwrap().current().into_iter().enumerate()
        {
            let own = format!("own{index}.dat");
            let mut files: Vec<String> =
                files.into_iter().chain(["m.out", &own]).map(str::to_owned).collect();
            for file in &files {
                entries.push(place(system, name, 4100 + index, 880_000 + entries.len(), file));
            }
            files.sort();
            expected.push(serde_json::json!(files).to_string());
        }
        let results = answering(&entries.iter().map(String::as_str).collect::<Vec<_>>());
        let mut found: Vec<String> =
            results.names().iter().map(|name| results.entrant(name)["files"].to_string()).collect();
        found.sort();
        expected.sort();
        assert_eq!(found, expected, "{entries:#?}");
        results.expect_all_optimal(expected.len());
    }
}
