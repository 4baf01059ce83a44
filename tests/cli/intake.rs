//! Submissions as they were handed in.

use crate::needs;
use crate::support::*;

fn tar_gz(name: &str, content: &[u8]) -> Vec<u8> {
    let mut archive =
        tar::Builder::new(flate2::write::GzEncoder::new(Vec::new(), flate2::Compression::fast()));
    let mut header = tar::Header::new_gnu();
    header.set_size(content.len() as u64);
    archive.append_data(&mut header, name, content).unwrap();
    archive.into_inner().unwrap().finish().unwrap()
}

#[test]
fn folders_files_and_archives_are_all_entrants() {
    needs!("gcc");
    let course = Course::with_maze(TINY);
    let program = c_program("");
    let inner = zip(&[("Mein Projekt/größe.c", &program)]);
    course
        .write("submissions/folder.v2/deep/er/main.c", &program)
        .write("submissions/single.c", format!("\u{FEFF}{program}"));
    course
        .write("submissions/zipped.ZIP", &inner)
        .write("submissions/tarred.tar.gz", tar_gz("./a/main.c", program.as_bytes()));
    course
        .write("submissions/nested.tgz", tar_gz("inner.zip", &inner))
        .write("submissions/renamed.rar", &inner);
    course.write(
        "submissions/windows.zip",
        zip(&[
            ("p\\src\\main.c", program.as_bytes()),
            ("__MACOSX/p/._main.c", b"\0\x05"),
            ("p\\.idea\\x.c", b"junk"),
            ("p/main.o", b"old"),
        ]),
    );
    course.write("submissions/README.md", "for the staff").write("submissions/.DS_Store", "");
    let before = course.shell("ls -lR submissions").out;
    let results = course.judge("");
    results.expect_all_optimal(7);
    assert_eq!(
        results.names(),
        ["folder.v2", "nested", "renamed", "single", "tarred", "windows", "zipped"]
    );
    for repair in ["backslashes", "__MACOSX", ".idea", "stale .o files", "enclosing folder"] {
        assert!(has(&results.entrant("windows")["repairs"], repair), "{repair}");
    }
    assert!(has(&results.entrant("single")["repairs"], "byte-order mark"));
    assert_eq!(course.shell("ls -lR submissions").out, before);
}

#[test]
fn a_bad_archive_fails_only_its_entrant() {
    let course = Course::with_maze(TINY);
    let good = zip(&[("m.out", TINY_ANSWER)]);
    let deep = (0..4).fold(good.clone(), |inner, _| zip(&[("in.zip", inner)]));
    let names: Vec<String> = (0..10_001).map(|index| format!("{index}.dat")).collect();
    course
        .write("submissions/good.zip", &good)
        .write("submissions/cut.zip", &good[..good.len() - 30])
        .write("submissions/rar.rar", b"Rar!\x1A\x07")
        .write("submissions/empty.zip", "");
    course.write("submissions/deep.zip", deep).write(
        "submissions/many.zip",
        zip(&names.iter().map(|name| (name.as_str(), "")).collect::<Vec<_>>()),
    );
    course
        .write("submissions/cut-tar.tgz", &tar_gz("m.out", &[7; 100_000])[..200])
        .write("submissions/large.tgz", tar_gz("zeros.txt", &vec![0; 257 << 20]));
    course.write(
        "submissions/climbs.zip",
        zip(&[
            ("../../../escaped/m.out", TINY_ANSWER),
            (&course.path("absolute.dat").display().to_string(), "x"),
        ]),
    );
    let results = course.judge("");
    for (name, cause) in [
        ("cut", "damaged"),
        ("cut-tar", "damaged"),
        ("empty", "damaged"),
        ("rar", "not supported"),
        ("deep", "limit of 4"),
        ("many", "10000 files"),
        ("large", "256.0 MiB"),
    ] {
        results.expect(name, "build-failed", cause);
    }
    for name in ["good", "climbs"] {
        results.expect(name, "optimal", "");
    }
    assert_eq!(course.list(""), ["mazes", "results", "submissions"]);
    course.run("run --submissions submissions/cut.zip").exits(2).says("download it again");
}

#[test]
fn answers_are_matched_by_stem() {
    let course = Course::new();
    course
        .write("mazes/a/one.txt", TINY)
        .write("mazes/b/one.txt", TINY)
        .write("mazes/b/two.txt", TINY);
    course
        .write("submissions/full/x/a/one.out", TINY_ANSWER)
        .write("submissions/full/x/b/ONE_output.txt", TINY_ANSWER)
        .write("submissions/full/x/two.out", TINY_ANSWER)
        .write("submissions/full/x/two.txt", "wrong");
    course
        .write("submissions/vague/one.out", TINY_ANSWER)
        .write("submissions/vague/b/two.txt", TINY)
        .write("submissions/linked/README.txt", TINY_ANSWER);
    std::os::unix::fs::symlink("../full/x/two.out", course.path("submissions/linked/two.out"))
        .unwrap();
    let results = course.judge("");
    assert_eq!(
        ["full", "vague", "linked"].map(|name| results.verdicts(name)),
        [["optimal"; 3], ["missing"; 3], ["missing"; 3]]
    );
}

#[test]
fn a_lone_text_file_answers_a_lone_maze_and_names_are_kept_apart() {
    let course = Course::with_maze(TINY);
    course
        .write("submissions/twin/output.txt", TINY_ANSWER)
        .write("submissions/twin/readme.txt", "hello")
        .write("submissions/twin/m.txt", TINY)
        .write("submissions/twin.txt", TINY_ANSWER);
    let results = course.judge("");
    results.expect_all_optimal(2);
    assert!(
        results.names() == ["twin", "twin (2)"]
            && has(&results.0["warnings"], "two entrants are named twin")
    );
}

fn download(entries: &[(&str, Vec<u8>)]) -> Results {
    Course::with_maze(TINY).write("download.zip", zip(entries)).judge("--submissions download.zip")
}

#[test]
fn a_canvas_download() {
    needs!("python3");
    let right = python_program("").into_bytes();
    let wrong = b"print('no path')".to_vec();
    let results = download(&[
        ("examplesplit_11_501_main-1.py", b"import helper\n".to_vec()),
        ("examplesplit_11_502_helper-2.py", right.clone()),
        ("examplelate_LATE_12_503_my_code_2.zip", zip(&[("a.py", &right)])),
        ("exampleagain_13_504_a.py", wrong),
        ("exampleagain_13_505_a-1.py", right.clone()),
        ("exampleagain_14_506_m-1.out", TINY_ANSWER.into()),
        ("LATE_anon_x7Kq2_507_a.py", right),
    ]);
    results.expect_all_optimal(5);
    assert_eq!(
        results.names(),
        ["anon_x7Kq2", "exampleagain (13)", "exampleagain (14)", "examplelate", "examplesplit"]
    );
    assert_eq!(
        results.entrant("examplelate")["student"],
        serde_json::json!({"platform": "canvas", "id": "12", "name": "examplelate"})
    );
    assert_eq!(
        ["examplelate", "anon_x7Kq2", "examplesplit"]
            .map(|name| results.entrant(name)["late"] == true),
        [true, true, false]
    );
}

#[test]
fn moodle_blackboard_and_gradescope_downloads() {
    needs!("python3");
    let right = python_program("").into_bytes();
    let wrong = b"print('no path')".to_vec();
    let who = |results: &Results| {
        results
            .names()
            .iter()
            .map(|name| {
                format!("{name}={}", results.entrant(name)["student"]["id"].as_str().unwrap())
            })
            .collect::<Vec<_>>()
    };
    let moodle = download(&[
        ("Example Ünï_21_assignsubmission_file/work.zip", zip(&[("a.py", &right)])),
        ("Example Two_22_assignsubmission_file_/a.py", right.clone()),
        ("Example Two_22_assignsubmission_onlinetext_/onlinetext.html", b"<p>hi".to_vec()),
        ("Example Flat_23_assignsubmission_file_my_code.py", right.clone()),
    ]);
    moodle.expect_all_optimal(3);
    assert_eq!(who(&moodle), ["Example Flat=23", "Example Two=22", "Example Ünï=21"]);
    let blackboard = download(&[
        ("PA_6_ex_one_attempt_2026-03-01-10-00-00_old.py", wrong.clone()),
        ("PA_6_ex_one_attempt_2026-03-02-09-00-00_new.py", right.clone()),
        ("PA_6_two_attempt_2026-03-01-10-00-00_answer.txt", TINY_ANSWER.into()),
        ("PA_6_two_attempt_2026-03-01-10-00-00.txt", b"Name: Example Two (two)\n".to_vec()),
    ]);
    blackboard.expect_all_optimal(2);
    assert_eq!(who(&blackboard), ["ex_one=ex_one", "two=two"]);
    let entry = |folder: u8, day: u8| {
        format!(
            "submission_{folder}:\n  :submitters:\n  - :name: Example One\n    :sid: '007'\n  \
             :created_at: 2026-03-0{day} 10:00:00.000000000 Z\n"
        )
    };
    let gradescope = download(&[
        ("export/submission_1/a.py", right),
        ("export/submission_2/a.py", wrong),
        ("export/submission_metadata.yml", (entry(1, 5) + &entry(2, 4)).into()),
    ]);
    gradescope.expect_all_optimal(1);
    assert_eq!(who(&gradescope), ["Example One=007"]);
}

#[test]
fn programs_must_be_told_their_game() {
    needs!("python3");
    let course = Course::with_maze(TINY);
    course
        .write("mazes/p.txt", PRISON)
        .write("submissions/a/a.py", python_program(""))
        .write("submissions/a/m.out", "no path");
    course.run("run").exits(2).says("--game");
    course.judge("--game hare").expect_all_optimal(1);
}
