//! Outputs at the limit of 16 MiB, beside `wc`: `cargo bench --bench answers`.

mod support;

use support::{Folder, race};

const LIMIT: usize = 16 << 20;
const GRID: &str = "#######\n#S  # #\n# # # #\n# #   #\n#   #E#\n#######\n";
const HARE: &str = "S\tN\tR1\nW1\tD1,R1\tXD\nN\tN\tT\n";
const PRISON: &str = "3\n0 1 -1 -1 -1\n1 0 2 -1 -1\n2 1 -1 -1 -1\n";

/// A name, a maze, and what is repeated up to the limit.
const FLOODS: [(&str, &str, &[u8]); 17] = [
    ("camel-case", GRID, b"Ra"),
    ("short-runs", GRID, b"R E "),
    ("short-turns", GRID, b"FL\nx\n"),
    ("directions", GRID, b"R L "),
    ("direction-lines", GRID, b"a: RD\nb: 9R 9D\n"),
    ("turns", GRID, b"99F R\n"),
    ("cells", GRID, b"(1,1) (1,2) "),
    ("paths", HARE, b"(0,0) (1,1) (2,2) Length: 3\n"),
    ("pairs", HARE, b"0 0\n2 2\n1 1\n3 3\n"),
    ("numbers", GRID, b"1\n"),
    ("words", HARE, b"no a "),
    ("brackets", HARE, b"((:,"),
    ("pictures", GRID, b"#######\n#S**# #\n# #*# #\n# #***#\n#   #E#\n#######\n"),
    ("arrows", GRID, "→ ← é\n".as_bytes()),
    ("not-utf-8", GRID, b"R L \xE9 "),
    ("ids", PRISON, b"0 1 "),
    ("id-lines", PRISON, b"0\n1\n"),
];

fn main() {
    for (name, maze, piece) in FLOODS.into_iter().filter(|flood| support::is_wanted(flood.0)) {
        let folder = Folder::new();
        folder.write("maze.txt", maze);
        folder.write("out.txt", piece.repeat(LIMIT / piece.len()));
        // Most of these are wrong answers, for which `check` exits with 1.
        let check =
            format!("'{}' check maze.txt out.txt || [ $? = 1 ]", env!("CARGO_BIN_EXE_mazejudge"));
        let [ours, theirs] = race(3, [&|| folder.shell(&check), &|| folder.shell("wc out.txt")]);
        let megabytes = folder.peak_memory("check maze.txt out.txt") / 1e6;
        println!(
            "{name:16} {:5.1}x the time of wc ({ours:.2} s), {megabytes:.0} MB",
            ours / theirs
        );
    }
}
