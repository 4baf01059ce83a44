//! Exports and `explain`, from stored results alone.

use crate::support::*;

/// Everything that a name must not become, in a name that a file system takes.
pub(crate) const HOSTILE: &str = "=cmd|' <img src=x onerror=alert(1)>&\"*_\x1B[31m";

/// Results of a small course, without times, whose mazes and submissions are gone.
fn stored() -> Course {
    let course = Course::new();
    course
        .write("mazes/table.txt", TABLE_1)
        .write("mazes/secret/tiny.txt", "S\tW7\tT")
        .write("config.toml", "[[group]]\nmazes = 'secret'\nhidden = true");
    course
        .write("submissions/right/table.out", BEST)
        .write("submissions/right/tiny.out", "(0,0) (0,1) (0,2)");
    course
        .write(
            "submissions/wrong/table.out",
            "Length: 8\n(0,0) (1,0) (1,1) (2,1) (2,2) (2,3) (3,3) (4,4) (5,4)",
        )
        .write("submissions/wrong/tiny.out", "(0,0) (0,2) marker");
    course.write(
        &format!("submissions/{HOSTILE}/table.out"),
        "</script><script>alert(1)</script>\x07\x1B]0;x\u{FFFF}",
    );
    let results =
        timeless(course.run("run --strategies bfs,dijkstra --format json").exits(0).json());
    course.shell("rm -r mazes submissions results config.toml").exits(0);
    course.write("results/results.json", results.to_string());
    course
}

#[test]
fn each_format_has_its_snapshot() {
    let course = stored();
    for (name, command) in [
        ("csv", "export csv"),
        ("csv_results", "export csv --table results"),
        ("markdown", "export markdown"),
        ("junit", "export junit"),
        ("gradescope", "export gradescope --entrant wrong"),
        ("explain", "explain wrong"),
    ] {
        insta::assert_snapshot!(name, course.run(command).exits(0).out);
    }
    let body = |page: String| {
        page[page.find("<body>").unwrap()..page.find("<script>").unwrap()].to_owned()
    };
    insta::assert_snapshot!("html", body(course.run("export html").exits(0).out));
    course.run("export feedback -o pages").exits(0);
    insta::assert_snapshot!("feedback", body(course.read("pages/wrong.html")));
}

#[test]
fn students_text_stays_text() {
    let course = stored();
    let csv = course.run("export csv --table results").out;
    assert!(
        csv::Reader::from_reader(csv.as_bytes())
            .records()
            .all(|row| row.unwrap().iter().all(|cell| !cell.starts_with(['=', '+', '@', '-'])))
    );
    let markdown = course.run("export markdown").out;
    let rows = markdown
        .lines()
        .skip_while(|line| !line.starts_with('|'))
        .take_while(|line| line.starts_with('|'));
    let bars: Vec<usize> = rows.map(|line| line.replace("\\|", "").matches('|').count()).collect();
    assert!(
        !markdown.contains("<img") && bars.len() > 2 && bars.iter().all(|count| *count == bars[0]),
        "{markdown}"
    );
    assert_eq!(
        roxmltree::Document::parse(&course.run("export junit").out)
            .unwrap()
            .descendants()
            .filter(|node| node.has_tag_name("testcase"))
            .count(),
        10
    );
    let html = course.run("export html").out;
    assert!(!html.contains("<img") && html.matches("</script>").count() == 2);
    let name = HOSTILE.replace('\x1B', "\u{FFFD}");
    let told =
        Ran::of(course.command("explain").arg(&name).env("CLICOLOR_FORCE", "1"), b"").exits(0).out;
    assert!(
        !told.contains(['\x07']) && !told.contains("\x1B]") && !told.contains("_\x1B[31m"),
        "{told:?}"
    );
    course.run("export feedback").exits(0);
    assert_eq!(
        course.list("results/feedback"),
        ["cmd____img_src_x_onerror_alert_1________31m.html", "right.html", "wrong.html"]
    );
}

#[test]
fn feedback_holds_only_the_students_own_work_and_hides_hidden_mazes() {
    let course = stored();
    course.write("results/feedback/notes.html", "mine").run("export feedback").exits(0);
    let page = course.read("results/feedback/wrong.html");
    assert!(
        page.contains("mazejudge check table.txt my-output.txt")
            && page.contains("secret/tiny.txt")
    );
    for secret in ["W7", "marker", "(0, 2)", "onerror", "dijkstra"] {
        assert!(
            !page.contains(secret)
                && !course.run("export gradescope --entrant wrong").out.contains(secret),
            "{secret}"
        );
    }
    assert!(
        course.run("explain wrong tiny").out.contains("W7")
            && !course.run("explain wrong tiny --for-student").out.contains("W7")
    );
    course.write("mazes/m.txt", TINY).write("submissions/new.txt", TINY_ANSWER).judge("");
    assert_eq!(course.list("results/feedback"), ["new.html", "notes.html"]);
}

#[test]
fn aliases_are_stable_secret_and_keyed_apart() {
    let course = stored();
    let other = stored();
    let board = course.run("export csv --anonymous").exits(0).out;
    assert_eq!(course.run("export csv --anonymous").out, board);
    assert_ne!(other.run("export csv --anonymous").out, board);
    let key = course.read("results/private/alias-key.csv");
    let alias = key.lines().find_map(|line| line.strip_suffix(",right")).unwrap();
    for kind in ["csv", "markdown", "html"] {
        let published = course.run(&format!("export {kind} --anonymous")).exits(0).out;
        // The page ends with its own script, which is the same for every course and has "wrong" as
        // a plain word.
        let published = published.split("<script>").next().unwrap();
        assert!(
            published.contains(alias)
                && ["onerror", "tiny", "W7", ",wrong", ">wrong<", " wrong "]
                    .iter()
                    .all(|name| !published.contains(name)),
            "{kind}"
        );
    }
    course.run("export junit --anonymous").exits(2);
    let ran = course
        .write("mazes/m.txt", TINY)
        .write("submissions/right.txt", TINY_ANSWER)
        .run("run --anonymous")
        .exits(0)
        .says(alias);
    assert!(!ran.out.contains("right") && course.read("results/leaderboard.html").contains(alias));
}

#[test]
fn results_that_cannot_be_read_get_a_clear_refusal() {
    let course = stored();
    course.run("explain rihgt").exits(2).says("did you mean `right`");
    course.run("explain right tabel").exits(2).says("did you mean `table`");
    course
        .write("results/results.json", r#"{"format": 2, "results": "another shape"}"#)
        .run("export csv")
        .exits(2)
        .says("format 2, which is newer")
        .says("upgrade");
    course
        .write("results/results.json", "{\"format\": 1, \"resu")
        .run("export csv")
        .exits(2)
        .says("not whole");
    course.run("export csv --from nowhere").exits(2).says("run `mazejudge run` first");
}

/// The fixture is never made again: a later format must still open it.
#[test]
fn results_of_format_1_open_whole() {
    let course = Course::new();
    course.write("results/results.json", include_str!("../stored/format-1.json"));
    course.run("export csv").exits(0).says("hare,1,examplelate,1,1,7,0,").says("90.00");
    course.run("explain examplewrong table").exits(0).says("a dead end").says("[R1,D2]");
    course.run("export canvas").exits(0).says("examplelate,12,,,,90.00");
}
