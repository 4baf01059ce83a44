//! Mazes and config files as people save them.

use crate::support::*;

fn canonical(course: &Course, bytes: &[u8]) -> String {
    course.write("saved.txt", bytes).run("lint --fix saved.txt").exits(0);
    course.read("saved.txt")
}

fn with_separator(maze: &str, separator: &str) -> String {
    let quote =
        |cell: &str| if cell.contains(',') { format!("\"{cell}\"") } else { cell.to_owned() };
    maze.lines()
        .map(|row| row.split('\t').map(quote).collect::<Vec<_>>().join(separator) + "\r\n")
        .collect()
}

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
fn every_spelling_of_a_grid_is_the_same_grid() {
    let course = Course::new();
    for maze in [
        TABLE_1,
        include_str!("../../../mazes/hare/four-way/way-back.txt"),
        "S\nR1,D2\nN\nT\n",
        "N\tT\tL1,U1\tS\n",
    ] {
        let aligned = |pad: fn(&str) -> String| {
            maze.lines()
                .map(|row| row.split('\t').map(pad).collect::<String>() + "\n")
                .collect::<String>()
        };
        let spellings = [
            maze.to_lowercase(),
            maze.replace(',', ", "),
            maze.replace('\t', " \t "),
            maze.replace('\t', "    "),
            maze.replace('\t', " ").replace(',', ", "),
            maze.replace('\t', "\\t "),
            maze.replace('\n', "\t\t\n") + "\t\t\t\n",
            maze.lines().map(|row| format!("\t{row}\n")).collect(),
            format!("Table 1: Example of input file\n{maze}"),
            format!("Café maze, week 3\n=====\n\n{}", with_separator(maze, "\t")),
            with_separator(maze, ","),
            with_separator(maze, ", "),
            with_separator(maze, ";").replace('"', ""),
            aligned(|cell| format!("{cell:10}")),
            aligned(|cell| format!("{cell}{}", if cell.len() < 8 { "\t\t" } else { "\t" })),
        ];
        // With equal runs of tabs everywhere, the gaps could as well be empty cells.
        let spellings = &spellings[..spellings.len() - usize::from(maze != TABLE_1)];
        for bytes in
            spellings.iter().map(|text| text.clone().into_bytes()).chain(as_text_is_saved(maze))
        {
            assert_eq!(canonical(&course, &bytes), maze, "{:?}", String::from_utf8_lossy(&bytes));
        }
    }
}

#[test]
fn every_spelling_of_a_prison_is_the_same_prison() {
    let (course, clean) = (Course::new(), PRISON.replace(' ', "\n"));
    let spellings = [
        PRISON.to_owned(),
        PRISON.replace(' ', "\t"),
        PRISON.replace(' ', ";").replace("7\n", "7;;;;\n"),
        PRISON.replace(' ', ", "),
        clean.replace('-', "\u{2013}"),
        format!("The east wing\n{clean}"),
    ];
    for bytes in spellings.map(String::into_bytes).into_iter().chain(as_text_is_saved(&clean)) {
        assert_eq!(canonical(&course, &bytes), clean, "{:?}", String::from_utf8_lossy(&bytes));
    }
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
fn a_damaged_first_row_is_never_a_title() {
    let course = Course::new();
    for first in [
        "N\tQ\tN",
        "NNN",
        "NW2N",
        "n n",
        "foo\tbar\tbaz",
        "A\tB\tC",
        "N\tWAIT",
        "N\t\tN",
        "Nn N N N",
        "1\t2\t3",
        "N wall wall",
    ] {
        course
            .write("m.txt", format!("{first}\nN\tS\tN\nN\tN\tT\n"))
            .run("solve m.txt")
            .exits(2)
            .says("m.txt:1:");
    }
    course
        .write("m.txt", "wall wall wall\nS N N\nN N T")
        .run("solve m.txt")
        .exits(2)
        .says("m.txt:1:");
    course
        .write("m.txt", "N = 2\n0 1 -1 -1 -1\n1 0 -1 -1 -1")
        .run("solve m.txt")
        .exits(2)
        .says("m.txt:1:");
}

#[test]
fn errors_name_the_file_the_line_and_the_cause() {
    let cases: [(&[u8], &str); 21] = [
        (b"S\tN\nQ\tT", "m.txt:2:1: unknown cell part `Q`"),
        (b"S\tR1D2\tT", "did you mean `R1,D2`?"),
        (b"S\tW1,W2\tT", "give the same part twice"),
        (b"S\tR2,L1\tT", "two ladder parts on one axis"),
        (b"S\tW\tT", "`W` has no number"),
        (b"S\tDE,W1\tT", "stand alone"),
        (b"S\tN\nN\nN\tT", "m.txt:2:1: this row has 1 cell where the table has 2"),
        (b"S\t\tN\nN\tN\tT", "m.txt:1:3: this cell is empty"),
        (b"S\tN\tN\n\t\t\nN\tN\tT", "a row of empty cells"),
        (b"S,R1,D1,N\nN,N,N\nN,N,T", "put quotes around"),
        (b"S\tS\tT", "a second start"),
        (b"S\tN", "no target"),
        (b"S\tW1000001\tT", "past the limit of 1000000"),
        (b"2\n0 1 -1 -1 -1\n2 0 -1 -1 -1", "m.txt:3:1: id out of order"),
        (b"2\n0 2 -1 -1 -1\n1 0 -1 -1 -1", "m.txt:2:3: block 0 has a door to 2"),
        (b"2\n0 1 -1 -1 -1\n1 0 -1 -1", "too few numbers"),
        (b"1\n0 -1 -1 -1 -1 7", "more numbers follow"),
        (b"4000000000\n0\n-1\n-1\n-1\n-1\n", "past the limit"),
        (b"PK\x03\x04workbook", "Text (Tab delimited)"),
        (b"\x01\x02\x00\x03\x04\x05", "binary file"),
        (b"", "empty"),
    ];
    let course = Course::new();
    for (maze, cause) in cases {
        course.write("m.txt", maze).run("solve m.txt").exits(2).says(cause);
    }
    course.write("m.txt", "S\tL1\tT").run("solve m.txt --rules classic").exits(2).says("four-way");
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
