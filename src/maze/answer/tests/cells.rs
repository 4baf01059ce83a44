//! Paths as lists of places, in the hare and the prison.

use super::*;

#[test]
fn the_handouts_four_paths() {
    expect(
        TABLE_1,
        "",
        &[
            (&format!("{}.\nLength: 9", LONGER.replace("->", "→")), "longer", "length 9"),
            (&format!("{}. Length: 7", BEST.replace("->", "→")), "optimal", "length 7"),
            (
                "(0, 0) → (1, 0) → (1, 1) → (3, 2) → (3, 2) → (3, 2) → (5, 2) → (5, 3) → (5, 4). \
                 Length:\n8",
                "longer",
                "[]",
            ),
            (
                "(0, 0) → (1, 0) → (1, 1) → (2, 1) → dead-end. Length: ∞.",
                "gave-up",
                "one of length 7",
            ),
        ],
    );
}

#[test]
fn a_rejection_names_the_step_the_cells_and_the_rule() {
    expect(
        TABLE_1,
        "hare.rules = 'classic'",
        &[
            ("(0,0) (1,0) (1,1) (2,1) (2,2)", "illegal", "step 3 enters (2, 1), a dead end"),
            (
                "(0,0) (1,0) (1,1) (3,2) (3,2) (5,2) (5,3) (5,4)",
                "illegal",
                "(3, 2), which is `W2` and must appear three times",
            ),
            (
                "(0,0) (1,0) (1,1) (3,2) (3,3)",
                "illegal",
                "step 4 goes from (3, 2) to (3, 3), but (3, 2) is `XR,D2,W2`, which allows no \
                 move right",
            ),
            ("(0,0) (1,0) (1,1) (3,1)", "illegal", "neither half can be taken alone"),
            ("(0,0) (0,1) (0,2) (0,5)", "illegal", "outside the grid"),
            ("(0,0) (0,1) (0,1) (0,2)", "illegal", "step 2 stays at (0, 1)"),
            ("(0,0) (0,1) (0,0)", "illegal", "the classic rules allow no move left"),
            ("(0,0) (2,2)", "illegal", "has no ladder"),
            ("(1,1) (1,2)", "illegal", "the start is (0, 0)"),
            ("(5,4) (4,4) (3,4)", "illegal", "from the start to the target, not backwards"),
            ("(0,0) (0,1)", "illegal", "never reaches the target"),
            (&format!("{BEST} (4,4)"), "illegal", "the journey ends"),
            ("(0,0) (99999999999999999999,1)", "illegal", "outside the grid"),
        ],
    );
}

#[test]
fn paths_are_found_in_real_output() {
    let by_line = |line: fn(usize, &str) -> String| {
        BEST.split(" -> ").enumerate().map(|(step, cell)| line(step, cell)).collect::<String>()
    };
    let forms = [
        format!(
            "Name of the file (with its path): Shortest path of length 7: \n{}",
            BEST.replace(' ', "")
        ),
        format!("[{}]\npathLength=7", BEST.replace(" ->", ",").replace('(', "[").replace(')', "]")),
        by_line(|_, cell| cell.replace(['(', ')', ','], "") + "\n") + "Length\n7\n",
        by_line(|step, cell| format!("Step {step}: {cell}\n"))
            + "The length of the path in maze1.txt is 7",
        format!("Start: (0, 0)\n{BEST}\nTarget: (5, 4)\n7 is the length"),
        format!("Path from (0, 0) to (5, 4): {BEST}\nLength of path 1: 7.0"),
        format!("Length from (0, 0) to (5, 4) in the 6x5 maze = 7\n{BEST}"),
        format!("\x1B[32mLength: \x1B[1m7\x1B[0m\r\r\n{BEST}\r\n\x1A"),
        format!("{}\nLength: 7", BEST.replace("->", "ΓåÆ")),
        format!("no path yet\n{BEST}\nLength: 7"),
    ];
    forms.iter().for_each(|form| expect(TABLE_1, "", &[(form, "optimal", "[]")]));
    assert_eq!(
        referee(TABLE_1, "").judge(utf16(&format!("Length: 7\r\n{BEST}\r\n"))).verdict.name(),
        "optimal"
    );
}

#[test]
fn the_last_path_is_judged_with_its_own_length() {
    expect(
        TABLE_1,
        "",
        &[
            (&format!("{BEST}\nLength: 7\n{LONGER}\nLength: 9"), "longer", "holds 2 paths"),
            (&format!("Length 9\n{LONGER}\nLength 7\n{BEST}"), "optimal", "holds 2 paths"),
            (&format!("{LONGER}. Length: 9\n{BEST}. Length: 7"), "optimal", "holds 2 paths"),
            (&format!("{LONGER}\n{BEST}"), "optimal", "no length is stated"),
            (
                &format!("{BEST}\nLength: 8"),
                "wrong-length",
                "length 7 (6 moves and 1 wait), but the answer states 8",
            ),
            (&format!("{LONGER}\nLength: 7"), "wrong-length", "states 7"),
            (
                &format!("Length: 7\n{}", BEST.replace("(3, 4) -> (3, 4)", "(3, 4)")),
                "optimal",
                "written once",
            ),
            (&format!("Length: 2147483647\n{BEST}"), "optimal", ""),
            ("", "unreadable", "empty"),
            ("Length: 7", "unreadable", "write each cell"),
        ],
    );
    expect(
        "S\tW1\tW1\tT",
        "",
        &[("(0,0) (0,1) (0,2) (0,2) (0,3)", "illegal", "must appear twice")],
    );
}

#[test]
fn no_path_in_words_or_by_a_length() {
    for claim in [
        "No path",
        "There is NO valid route.",
        "target unreachable",
        "Path not found!",
        "The hare can't reach T",
        "Length: -1",
        "length = Infinity",
        "Shortest path of length 2147483647: ",
        "No path from (0, 0) to (0, 2)",
    ] {
        expect("S\tDE\tT", "", &[(claim, "optimal", "no path")]);
        expect("S\tN\tT", "", &[(claim, "gave-up", "")]);
    }
    for other in [
        "File not found",
        "maze.txt (The system cannot find the path specified)",
        "Could not open the path",
    ] {
        expect("S\tDE\tT", "", &[(other, "unreadable", "")]);
    }
}

#[test]
fn blocks_cancel_only_their_own_ladder_part() {
    for (cell, to, is_legal) in [
        ("XR,R2,D2", (2, 1), true),
        ("XR,R2,D2", (2, 3), false),
        ("XL,R2", (0, 3), true),
        ("XR,R2", (0, 3), false),
        ("XR,XL", (0, 2), false),
        ("W0,R0,D2", (2, 1), true),
        ("R9,D2", (2, 1), false),
    ] {
        let maze = format!("S\t{cell}\tN\tN\nN\tN\tN\tN\nN\tN\tN\tN\nN\tN\tN\tT");
        let checked = referee(&maze, "").judge(format!("(0,0) (0,1) {to:?}")).message;
        assert_eq!(checked.contains("never reaches"), is_legal, "{cell}: {checked}");
    }
}

#[test]
fn the_extra_credit_does_not_fail_a_basic_maze() {
    let maze = "S\tN\tN\nDE\tDE\tN\nN\tD2,R1\tN\nN\tN\tW9\nN\tN\tT";
    let four_way = "(0,0) (0,1) (0,2) (1,2) (2,2) (2,1) (4,2)";
    expect(
        maze,
        "",
        &[
            (four_way, "optimal", "judged by the four-way rules"),
            ("(0,0) (0,1) (0,2) (1,2) (2,2) (3,2) (4,2)", "optimal", "length 15"),
        ],
    );
    expect(maze, "hare.rules = 'classic'", &[(four_way, "illegal", "no move left")]);
}

#[test]
fn prison_answers() {
    expect(
        PRISON,
        "",
        &[
            ("0\n3\n4\n6\n3\n", "optimal", ""),
            ("4, 0, 3, 4, 6", "optimal", "length 3"),
            ("0 1 2 4 6 4", "longer", ""),
            ("0 1 5 1 0 3 4 6 7", "longer", "length 7"),
            ("0 1 5 0 3 4 6 6", "longer", "length 6"),
            ("0 3 4 6", "wrong-length", "missing"),
            ("0 3 4 6 9", "wrong-length", "states 9"),
            (
                "0 1 4 6 3",
                "illegal",
                "step 2 goes from block 1 to block 4, but block 1 has no door to 4",
            ),
            ("3 0 3 6", "illegal", "step 2 goes from block 3 to block 6"),
            ("0 3 77 2", "illegal", "ids run from 0 to 6"),
            ("0 3 4 6 4 6 5", "illegal", "journey ends"),
            ("\u{2212}1", "gave-up", ""),
            ("Path: 0 3 4 6 3", "unreadable", "line 1 holds `Path:`"),
        ],
    );
    expect(
        "1 0 -1 -1 -1 -1",
        "",
        &[("0 0", "optimal", ""), ("0\n1", "optimal", ""), ("0", "wrong-length", "")],
    );
    let one_way = "2 0 -1 -1 -1 -1 1 0 -1 -1 -1";
    expect(one_way, "", &[("-1", "optimal", ""), ("0 1 1", "illegal", "one-way")]);
    expect(one_way, "prison.two_way = true", &[("0 1 1", "optimal", "")]);
}

#[test]
fn the_hare_reads_directions() {
    expect(
        TABLE_1,
        "",
        &[
            ("R R R2 D3 D D\nLength: 7", "optimal", "[]"),
            ("right, right, ladder, ladder, down, down", "optimal", ""),
            ("DDDDDRRRR", "longer", "length 9"),
            ("DDDDDRRRR\nLength: 7", "wrong-length", "states 7"),
            (
                &format!("Moves: down down down down down right right right right\n{BEST}"),
                "optimal",
                "",
            ),
        ],
    );
}

#[test]
fn the_hare_reads_its_table_with_the_path_marked() {
    let maze = "S\tR2\tDE\tN\nN\tN\tN\tW1\nN\tN\tN\tT\n";
    expect(
        maze,
        "",
        &[
            ("S * DE *\nN N N *\nN N N T\nLength: 5", "optimal", "[]"),
            ("[S]\t[R2]\tDE\t[N]\nN\tN\tN\t[W1]\nN\tN\tN\t[T]", "optimal", ""),
            (
                &format!("{maze}\n| S | . | . | . |\n| * | . | . | . |\n| * | * | * | T |"),
                "optimal",
                "",
            ),
            ("S * DE *\n* N N *\nN N N T", "longer", "every marked cell adds to the length"),
            (maze, "unreadable", ""),
        ],
    );
}

/// "Right" may have meant the ladder, so the grade is left to a person.
#[test]
fn another_form_that_is_illegal_as_we_read_it_is_no_proof() {
    let judged = referee(TABLE_1, "").judge("right right right down down down");
    assert!(judged.verdict.name() == "unreadable" && judged.answer.clues.is_in_another_form);
}
