//! Each course system's names give each student once, with all of their files.

use std::io::{Cursor, Write};

use proptest::prelude::*;
use proptest::strategy::ValueTree;
use proptest::test_runner::TestRunner;

use crate::config::Config;
use crate::intake::{self, Finder, Intake, Store};
use crate::sandbox::Scratch;

fn zip(names: &[impl ToString]) -> Vec<u8> {
    let mut zip = zip::ZipWriter::new(Cursor::new(Vec::new()));
    for name in names {
        zip.start_file(name.to_string(), zip::write::SimpleFileOptions::default()).unwrap();
        zip.write_all(b"An answer").unwrap();
    }
    zip.finish().unwrap().into_inner()
}

fn intake_of(download: &[u8]) -> Intake {
    let scratch = Scratch::new().unwrap();
    let path = scratch.path().join("d.zip");
    std::fs::write(&path, download).unwrap();
    let finder = Finder { store: &Store::new(&scratch), platform: None, reserved: Vec::new() };
    intake::read(&[path], &finder, &Config::default().languages().unwrap()).unwrap()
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
        let intake = intake_of(&zip(names));
        let students = intake.submissions.iter().map(|one| one.student.as_ref());
        let ids: Vec<&str> = students.map(|one| one.map_or("-", |one| &one.id)).collect();
        assert_eq!(ids, expected, "{names:?}");
        assert_eq!(serde_json::json!(intake.downloads[0].platform), *platform, "{names:?}");
    }
}

/// The writer always flags names as UTF-8, so ASCII stand-ins of the same length are swapped
/// afterwards.
fn zip_with_raw_names(folders: &[Vec<u8>]) -> Vec<u8> {
    let stand_ins: Vec<String> = folders
        .iter()
        .zip('Q'..)
        .map(|(raw, letter)| letter.to_string().repeat(raw.len()) + "/m.out")
        .collect();
    let mut bytes = zip(&stand_ins);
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
        let found = intake_of(&zip_with_raw_names(&raw)).submissions;
        assert_eq!(Vec::from_iter(found.iter().map(|one| &one.name)), names);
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
    let classes = prop::collection::vec(student, 2..9);
    let mut runner = TestRunner::deterministic();
    for system in SYSTEMS.iter().cycle().take(SYSTEMS.len() * 20) {
        let mut entries = Vec::new();
        let mut expected = Vec::new();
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
            expected.push(files);
        }
        let all = intake_of(&zip(&entries)).submissions.into_iter();
        let mut found: Vec<Vec<String>> =
            all.map(|one| one.bundle.files.into_keys().collect()).collect();
        found.sort();
        expected.sort();
        assert_eq!(found, expected, "{entries:#?}");
    }
}
