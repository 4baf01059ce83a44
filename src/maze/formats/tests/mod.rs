//! Mazes as people save them.

mod grids;
mod variants;

use crate::maze::answer::tests::{PRISON, TABLE_1, options, utf16};
use crate::maze::{Maze, formats};

fn canonical(bytes: &[u8]) -> String {
    String::from_utf8(formats::canonical(bytes.to_vec(), &options("")).unwrap()).unwrap()
}

/// All that is wrong with a maze. Each problem has its place, as in `m.txt:2:1`.
#[track_caller]
fn errors(maze: impl AsRef<[u8]>, config: &str) -> String {
    Maze::of_bytes(maze.as_ref(), &options(config))
        .unwrap_err()
        .in_file("m.txt".as_ref())
        .to_string()
}

#[track_caller]
fn refused(maze: impl AsRef<[u8]>, config: &str, cause: &str) {
    let errors = errors(&maze, config);
    assert!(errors.contains(cause), "{}\n{errors}", String::from_utf8_lossy(maze.as_ref()));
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
fn every_spelling_of_a_table_is_the_same_table() {
    for maze in [
        TABLE_1,
        include_str!("../../../../mazes/hare/four-way/way-back.txt"),
        "S\nR1,D2\nN\nT\n",
        "N\tT\tL1,U1\tS\n",
    ] {
        let spellings = spellings_of(maze);
        // With equal runs of tabs everywhere, the gaps could as well be empty cells.
        let spellings = &spellings[..spellings.len() - usize::from(maze != TABLE_1)];
        for bytes in
            spellings.iter().map(|text| text.clone().into_bytes()).chain(as_text_is_saved(maze))
        {
            assert_eq!(canonical(&bytes), maze, "{:?}", String::from_utf8_lossy(&bytes));
        }
    }
}

#[test]
fn every_spelling_of_a_prison_is_the_same_prison() {
    let clean = PRISON.replace(' ', "\n");
    let spellings = [
        PRISON.to_owned(),
        PRISON.replace(' ', "\t"),
        PRISON.replace(' ', ";").replace("7\n", "7;;;;\n"),
        PRISON.replace(' ', ", "),
        clean.replace('-', "\u{2013}"),
        format!("The east wing\n{clean}"),
    ];
    for bytes in spellings.map(String::into_bytes).into_iter().chain(as_text_is_saved(&clean)) {
        assert_eq!(canonical(&bytes), clean, "{:?}", String::from_utf8_lossy(&bytes));
    }
}

#[test]
fn a_damaged_first_row_is_never_a_title() {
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
        refused(format!("{first}\nN\tS\tN\nN\tN\tT\n"), "", "m.txt:1:");
    }
    refused("wall wall wall\nS N N\nN N T", "", "m.txt:1:");
    refused("N = 2\n0 1 -1 -1 -1\n1 0 -1 -1 -1", "", "m.txt:1:");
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

    for (maze, cause) in cases {
        refused(maze, "", cause);
    }
    refused("S\tL1\tT", "hare.rules = 'classic'", "four-way");
}

fn spellings_of(maze: &str) -> Vec<String> {
    let aligned = |pad: fn(&str) -> String| {
        maze.lines()
            .map(|row| row.split('\t').map(pad).collect::<String>() + "\n")
            .collect::<String>()
    };
    vec![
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
    ]
}
