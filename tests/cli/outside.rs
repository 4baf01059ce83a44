//! The conventions of other systems, as their own sources state them.

use crate::identity::{download, judged};
use crate::support::*;

/// moodle at 3769c65, `mod/assign/feedback/file/importziplib.php`: for a team submission,
/// `get_participant_mapping` is keyed by the group's id, and each member gets the folder's files.
#[test]
fn moodle_reads_the_number_of_a_teams_folder_as_the_groups() {
    let course = judged("", &["Team Red_41_assignsubmission_file/m.out"]);
    let rows = [(41, "Team Blue", ""), (42, "Team Red", "123.00"), (43, "Team Red", "")]
        .map(|(id, team, old)| format!("Participant {id},Example {id},{team},{old},100.00\n"));
    course.write(
        "s.csv",
        format!("Identifier,Full name,Group,Grade,Maximum Grade\n{}", rows.concat()),
    );
    course.run("export feedback --for moodle --worksheet s.csv -o f.zip").exits(0);
    let files = unzip(&course.path("f.zip"));
    assert_eq!(Vec::from_iter(files.keys()), ["Team-Red_41_assignsubmission_file_/feedback.html"]);
    assert!(files.values().all(|page| !page.contains("123.00")));
}

/// canvas-lms, `lib/gradebook_importer.rb`: a cell that differs from the present score is a change,
/// and an empty one differs from any. A student who is not in the file is left alone.
#[test]
fn canvas_removes_a_grade_for_an_empty_cell_so_none_is_written() {
    let course = judged("", &["right_101_9001_m.out", "held_102_link.html"]);
    course.write("s.csv", "Student,ID,Maze (7)\nPoints Possible,,100\nRight,101,\nHeld,102,\n");
    for flags in ["", "--worksheet s.csv"] {
        let ran = course.run(&format!("export canvas {flags}")).says("held has no grade yet");
        assert!(ran.out.contains("101,,,,100.00") && !ran.out.contains("102"), "{ran:?}");
    }
}

/// Autolab, `app/controllers/submissions_controller.rb`: `download_filename` splits the stored name
/// at its underscores, and inserts the address before the last two parts.
#[test]
fn autolab_puts_the_address_before_the_last_two_words() {
    let downloaded = |stored: String, address: &str| {
        let mut parts: Vec<&str> = stored.split('_').collect();
        parts.insert(parts.len() - 2, address);
        parts.join("_")
    };
    let addresses = ["a@x.edu", "b_c@x.edu"];
    for stored in ["2_m.out", "2_my_m.out", "2_my_own_m.out", "ADDRESS_2_my_m.out"] {
        let names = addresses.map(|who| downloaded(stored.replace("ADDRESS", who), who));
        let course = Course::with_maze(TINY);
        course.write("d.zip", download(&names.each_ref().map(String::as_str)));
        let results = course.judge("--submissions d.zip");
        results.expect_all_optimal(2);
        assert_eq!(results.names(), addresses, "{names:?}");
    }
}

/// Public scripts that read Grade Center files take the number in `Needs Grading(40.00)` and in
/// `In Progress(40.00)` for the score of the attempt that was graded.
#[test]
fn blackboard_keeps_the_earlier_grade_in_brackets() {
    let names = ["one", "two"].map(|user| format!("PA_{user}_attempt_2026-03-01-10-00-00_m.out"));
    let course = judged("", &[&names[0], &names[1]]);
    let sheet = |one: &str| {
        format!(
            "Last Name,First Name,Username,PA [Total Pts: 100 Score] |12\nOne,Example,one,{one}\n\
             Two,Example,two,In Progress(110.00)\n"
        )
    };
    course.write("s.csv", sheet("Needs Grading(40.00)"));
    let ran = course.run("export blackboard --worksheet s.csv").says("110.00, which is kept");
    assert_eq!(ran.out, sheet("100.00"));
}

/// autograder_samples, `docs/specs.md`: `score` is required at the top unless each test has one.
#[test]
fn gradescope_needs_a_score_even_while_there_is_no_grade() {
    let course = judged("[points]\nmanual = 20", &["one/m.out"]);
    assert_eq!(course.run("export gradescope").says("no grade yet").json()["score"], 80.0);
}

#[test]
fn gradescope_metadata_that_cannot_be_read_is_an_error() {
    let course = Course::with_maze(TINY);
    course.write("submissions/export/submission_1/m.out", TINY_ANSWER);
    for (metadata, cause) in [("a: [", "cannot be read"), ("", "who handed in submission_1")] {
        course.write("submissions/export/submission_metadata.yml", metadata);
        course.run("run").exits(2).says(cause);
    }
    course.judge("--submissions submissions/export --platform plain").result("submission_1");
}

/// Jenkins xUnit, `junit-10.xsd`: these are attributes and children that each element may have.
#[test]
fn junit_keeps_to_its_schema() {
    let course = Course::with_maze(TINY);
    course
        .write("submissions/right.txt", TINY_ANSWER)
        .write("submissions/wrong.txt", "?")
        .judge("");
    let xml = course.run("export junit").exits(0).out;
    let document = roxmltree::Document::parse(&xml).unwrap();
    for node in document.descendants().filter(roxmltree::Node::is_element) {
        let (attributes, children) = match node.tag_name().name() {
            "testsuites" => ("name time tests failures errors", "testsuite"),
            "testsuite" => ("name tests failures errors skipped time", "properties testcase"),
            "testcase" => ("name time classname", "error failure system-out system-err"),
            "properties" => ("", "property"),
            "property" => ("name value", ""),
            "failure" | "error" => ("type message", ""),
            _ => ("", ""),
        };
        let allows = |list: &str, name: &str| list.split(' ').any(|allowed| allowed == name);
        assert!(node.attributes().all(|one| allows(attributes, one.name())), "{node:?}");
        let mut inner = node.children().filter(roxmltree::Node::is_element);
        assert!(inner.all(|one| allows(children, one.tag_name().name())), "{node:?}");
    }
    assert!(xml.contains("<failure"));
}

/// TACC/Lmod issue 663: `module` failed in a job under `#!/bin/sh`, and works under `#!/bin/bash`,
/// which reads the function from the file that `BASH_ENV` names.
#[test]
fn a_slurm_job_can_load_lmod_modules() {
    let course = Course::with_maze(TINY);
    course.write("lmod.sh", "module() { echo \"loaded $2\"; }").run("init slurm").exits(0);
    for job in ["slurm/shard.sbatch", "slurm/merge.sbatch"] {
        course.write(job, course.read(job).replace("set -eu", "module load gcc; exit"));
        course.shell(&format!("BASH_ENV=./lmod.sh {job}")).exits(0).says("loaded gcc");
    }
}
