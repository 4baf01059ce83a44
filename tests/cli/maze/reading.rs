//! Mazes and config files as people save them.

use crate::support::*;

/// What any text file can go through.
fn as_text_is_saved(text: &str) -> Vec<Vec<u8>> {
    let big_endian = text.encode_utf16().flat_map(u16::to_be_bytes).collect();
    let texts = [
        format!("\u{FEFF}{text}"),
        text.replace('\n', "\r\n"),
        text.replace('\n', "\r"),
        text.replace('\n', "\r\r\n"),
        text.replace('\n', "\n\n"),
        text.replace('\n', " \u{A0}\n"),
        format!("\n\n{text}\n \n"),
        format!("{text}\x1A"),
        text.trim_end().to_owned(),
        format!("\x1B[1;32m{}", text.replace('\n', "\x1B[0m\n")),
    ];
    let windows_1252 = text.replace('\n', "\u{A0}\n").chars().map(|c| c as u8).collect();
    texts
        .map(String::into_bytes)
        .into_iter()
        .chain([utf16(text), big_endian, windows_1252])
        .collect()
}

#[test]
fn every_spelling_of_a_config_or_an_answer_means_the_same() {
    let course = Course::new();
    for (config, answer) in as_text_is_saved("[prison]\ntwo_way = true\n")
        .into_iter()
        .zip(as_text_is_saved("0\n1\n1\n"))
    {
        course.write("config.toml", &config);
        assert_eq!(
            course.check("2 0 -1 -1 -1 -1 1 0 -1 -1 -1", answer, "")["verdict"],
            "optimal",
            "{config:?}"
        );
    }
}

#[test]
fn oversized_input_is_refused_within_a_memory_cap() {
    let course = Course::new();
    course.write("claims.txt", "24000000\n0\n-1\n-1\n-1\n-1\n");
    std::fs::File::create(course.path("huge.txt")).unwrap().set_len(3 << 30).unwrap();
    course.shell("ulimit -d 100000; mazejudge solve claims.txt").exits(2).says("too few numbers");
    course.shell("ulimit -d 100000; mazejudge solve huge.txt").exits(2).says("2 GiB");
}

#[test]
fn lengths_do_not_overflow_and_waits_are_streamed() {
    let course = Course::new();
    let checked = course.check(
        format!("S\t{}T", "W1000000\t".repeat(5000)),
        (0..5002).map(|column| format!("(0,{column})")).collect::<String>(),
        "",
    );
    assert_eq!(
        (&checked["verdict"], &checked["length"]),
        (&"optimal".into(), &5_000_005_001_u64.into())
    );
    let printed = course
        .shell("ulimit -d 100000; mazejudge solve maze.txt | head -c 200000000 | wc -c")
        .exits(0);
    assert_eq!((printed.out.trim(), printed.err.as_str()), ("200000000", ""));
}

#[test]
fn a_maze_folder_may_hold_other_things() {
    let course = Course::with_maze(TINY);
    course
        .write("mazes/spread-medium.TSV", TABLE_1)
        .write("mazes/sheet.xlsx", "PK")
        .write("mazes/README.txt", "notes")
        .write("mazes/.hidden.txt", "junk");
    std::os::unix::fs::symlink(".", course.path("mazes/loop")).unwrap();
    let ran = course
        .run("run --strategies bfs --format json")
        .exits(0)
        .says("sheet.xlsx (a workbook")
        .says("loop (a link that loops");
    assert_eq!(ran.json()["mazes"].as_array().unwrap().len(), 2);
}

#[test]
fn config_errors_suggest_a_fix() {
    let course = Course::with_maze(TINY);
    for (config, told) in [
        ("seed = 1\nmazez = 'x'", "config.toml:2:1: unknown key `mazez`; did you mean `mazes`?"),
        ("[limits]\ntiem = '1s'", "did you mean `time`?"),
        ("[hare]\nrules = 'fourway'", "did you mean `four-way`?"),
        ("[limits]\nmemory = 256", "config.toml:2:1: `memory` is out of range"),
        ("[points.hare.credit]\nlonger = 50", "from 0 to 1"),
        ("[[adjustment]]\nentrant = 'a'\npoints = 1", "reason"),
        ("[languages.perl]\nextension = ['pl']", "did you mean `extensions`?"),
        ("[[group]]\nmazes = '[a'", "config.toml:2:"),
        ("mazes = \"C:\\Users\\me\"", "single quotes"),
    ] {
        course.write("config.toml", config).run("run").exits(2).says(told);
    }
}

#[test]
fn errors_name_the_file_and_the_place() {
    let course = Course::with_maze("..... top row\n.S.#.\n...E.\n");
    course.run("run").exits(2).says("m.txt:1:1: `..... top row` looks like a row of the maze");
    course.write("m.txt", "S\tN\nQ\tT").run("solve m.txt").exits(2).says("m.txt:2:1: unknown cell");
    course.write("m.txt", "S\tL1\tT").run("solve m.txt --rules classic").exits(2).says("four-way");
}
