//! Paths as cells, as directions and as marks on the grid.

use super::WALLED;

const CELLS: &str = "(1,1) (1,2) (1,3) (2,3) (3,3) (3,4) (3,5) (2,5) (1,5)";

const MARKED: &str = "#######\n#S**#E#\n#.#*#*#\n#.#***#\n#######\n";
/// Its shortest paths have 4 moves.
const ROOM: &str = "#####\n#S..#\n#...#\n#..E#\n#####\n";

#[track_caller]
fn expect(maze: &str, keys: &str, cases: &[(&str, &str, &str)]) {
    super::expect(maze, &format!("[grid]\n{keys}"), cases);
}

#[track_caller]
fn expect_optimal(maze: &str, keys: &str, answers: &[&str]) {
    expect(maze, keys, &answers.iter().map(|answer| (*answer, "optimal", "")).collect::<Vec<_>>());
}

#[test]
fn a_path_as_numpy_a_sentence_or_chinese_gives_it() {
    let numpy =
        CELLS.replace('(', "(np.int64(").replace(',', "), np.int64(").replace(") (", ")) (");
    let sentence = "right, right, then down, down, then right, right, up and finally up";
    expect_optimal(WALLED, "", &[&(numpy + ")"), sentence, "路径: 右右下下右右上上"]);
}

#[test]
fn a_legend_is_no_part_of_the_path_below_it() {
    let legends = ["Path (U/D/L/R):", "Allowed moves: U, D, L, R", "Moves (U=up, R=right):"];
    for legend in legends {
        expect_optimal(WALLED, "", &[&format!("{legend}\nRRDDRRUU")]);
    }
}

#[test]
fn two_words_apart_from_the_rest_are_one_diagonal() {
    let open = "S...\n....\n...E\n";
    let answers = ["right, down right, down right", "East\nSouth East\nsouth and east"];
    expect_optimal(open, "moves = 8", &answers);
    expect_optimal(
        open,
        "moves = 8",
        &["right down-right down-right", "down-right down-right right"],
    );
    expect(open, "moves = 8", &[("right down right down right", "longer", "length 5")]);
}

#[test]
fn a_picture_may_redraw_the_floor_or_follow_the_bare_maze() {
    let redrawn = MARKED.replace('#', "⬛").replace('.', "⬜").replace('*', "🟩");
    expect_optimal(WALLED, "", &[&redrawn]);
    let hall = "#####\n#S.E#\n#####\n";
    let both = format!("{hall}Solution in 99 steps.\n{}", hall.replace('.', "*"));
    expect(hall, "", &[(&both, "wrong-length", "states 99")]);
}

#[test]
fn cells_in_any_spelling() {
    let path: Vec<(i64, i64)> =
        vec![(1, 1), (1, 2), (1, 3), (2, 3), (3, 3), (3, 4), (3, 5), (2, 5), (1, 5)];
    let spelled: Vec<String> =
        super::spellings::SPELLINGS.iter().map(|spell| spell(&path)).collect();
    expect_optimal(WALLED, "", &spelled.iter().map(String::as_str).collect::<Vec<_>>());
    expect_optimal(
        WALLED,
        "",
        &[&format!("{WALLED}Start: (1,1) End: (1,5)\nPath: {CELLS}\nSteps: 8\nExplored 11 cells")],
    );
}

#[test]
fn directions_as_letters_or_words() {
    let words = ["right", "right", "down", "down", "right", "right", "up", "up"];
    let numbered: String =
        (1..).zip(words).map(|(step, word)| format!("Step {step}: move {word}\n")).collect();
    expect_optimal(
        WALLED,
        "",
        &[
            "EESSEENN",
            "eesseenn",
            "R R D D R R U U",
            "R,R,D,D,R,R,U,U\n8",
            "E-E-S-S-E-E-N-N",
            "E\nE\nS\nS\nE\nE\nN\nN\n",
            "R2 D2 R2 U2",
            "2E 2S 2E 2N",
            "→→↓↓→→↑↑",
            ">>vv>>^^",
            &format!("{words:?}").replace('"', "'"),
            &words.join(" -> ").to_uppercase(),
            &words.join("\n"),
            &numbered,
            "East, East, South, South, East, East, North, North",
            "Enter the maze's name: Path found: RRDDRRUU (8 moves)",
            "Moves are N, E, S, W.\nWe see a solution: EESSEENN\nLength: 8\nTime: 3 s",
            &format!("{WALLED}\nFrom (1,1) to (1,5): EESSEENN"),
        ],
    );
}

#[test]
fn the_grid_printed_again_with_any_characters() {
    let spaced: String =
        MARKED.chars().flat_map(|cell| [cell, ' ']).collect::<String>().replace("\n ", "\n");
    let lists: String =
        MARKED.lines().map(|row| format!("{:?}\n", row.chars().collect::<Vec<_>>())).collect();
    expect_optimal(
        WALLED,
        "",
        &[
            MARKED,
            &MARKED.replace('*', "+"),
            &MARKED.replace('*', "o").replace('#', "█").replace('.', " "),
            &MARKED.replace('#', "X").replace('\n', "\r\n"),
            &MARKED.replace('#', "*").replace("S**", "S++").replace("*.*****", "*.*+*+*").replacen(
                "*.*+*+*\n*.*+*+*",
                "*.*+*+*\n*.*+++*",
                1,
            ),
            &MARKED.replace(['S', 'E'], "*"),
            &MARKED.replace('.', "x"),
            &MARKED.replace('.', " ").replace('*', "."),
            &MARKED.replace('*', "\x1b[31m*\x1b[0m"),
            "#######\n#S>v#E#\n#.#v#^#\n#.#>>^#\n#######\n",
            "0000000\n0111010\n0001010\n0001110\n0000000\n",
            &spaced,
            &lists,
            &format!("File name: {MARKED}"),
            &format!(
                "Maze:\n{WALLED}Solving...\nStates Explored: 11\nSolution:\n\n{MARKED}\nLength: 8"
            ),
        ],
    );
}

#[test]
fn the_last_grid_counts_and_every_mark_adds_to_the_length() {
    let short = "#####\n#S**#\n#..*#\n#..E#\n#####\n";
    let all = ROOM.replace('.', "*");
    expect(
        ROOM,
        "",
        &[
            (&format!("{all}\n{short}"), "optimal", ""),
            (&format!("{short}\n{all}"), "longer", "8"),
            (&all, "longer", "8"),
            (
                "#####\n#S**#\n#*.*#\n#..E#\n#####\n",
                "longer",
                "every marked cell adds to the length",
            ),
            ("#####\n#S*.#\n#...#\n#.*E#\n#####\n", "illegal", "the marks do not join the ends"),
            ("#####\n#S..#\n#.*.#\n#..E#\n#####\n", "illegal", "diagonal moves are not allowed"),
            (ROOM, "unreadable", "no path marked"),
            (&format!("{ROOM}No solution"), "gave-up", ""),
            (&format!("{short}Length: 6"), "wrong-length", "states 6"),
        ],
    );
    expect(WALLED, "", &[(&WALLED.replace("S..#E", "S***E"), "illegal", "(1, 4) is a wall")]);
}

#[test]
fn an_illegal_step_is_named() {
    expect(
        WALLED,
        "",
        &[
            ("EEEE", "illegal", "step 3 goes from (1, 3) to (1, 4), but (1, 4) is a wall"),
            ("EESSEEN", "illegal", "stops at (2, 5)"),
            ("(1,1) (1,3) (2,3) (3,3) (3,4) (3,5) (2,5) (1,5)", "illegal", "not one move apart"),
            ("SSNNEESSEENN", "longer", "12"),
            ("EESSEENN\nLength: 7", "wrong-length", "states 7"),
            ("No path", "gave-up", "8"),
            ("Hello", "unreadable", "directions such as"),
        ],
    );
    expect(
        "S#\n.E\n",
        "moves = 8",
        &[("(0,0) (1,1) Length: 1", "illegal", "may not cut the corner of the wall at (0, 1)")],
    );
    expect("S#E\n...\n", "", &[("(0,0) (0,-1)", "illegal", "outside the grid")]);
    expect(
        "S#E\n",
        "",
        &[("No path exists", "optimal", ""), ("-1", "optimal", ""), ("None", "optimal", "")],
    );
}

#[test]
fn tiny_mazes_make_no_picture_of_other_lines_and_have_short_paths() {
    expect_optimal("S....\n####E\n", "", &["Solvable: true\nDirections: EEEES", "YES\n5\nRRRRD"]);
    expect_optimal("S.#\n#.#\n#.E\n", "", &["0 0\n0 1\n1 1\n2 1\n2 2", "S*X\nX*X\nX*E"]);
    let touching = ["S -> E", "Start -> down -> End", ".S\n#E\n..\n..\nDistance from S to E: 1"];
    expect_optimal(".S\n#E\n..\n..\n", "", &touching);
    expect("SE\n..\n", "", &[("Solving from S E\nNo path", "gave-up", "")]);
}

#[test]
fn a_length_of_zero_says_no_path_where_the_ends_differ() {
    let cases = [("Length: 0", "optimal", ""), ("0", "optimal", ""), ("3", "wrong-length", "")];
    expect("S#E\n", "require_path = false", &cases);
    expect(WALLED, "", &[("Steps: 0", "gave-up", ""), ("Errors 0", "unreadable", "")]);
    super::expect(super::PRISON, "", &[("0", "gave-up", "")]);
}

#[test]
fn a_length_alone_counts_only_by_config() {
    expect(WALLED, "", &[("Shortest path: 8 steps", "unreadable", ""), ("8", "unreadable", "")]);
    let cases = [
        ("8", "optimal", ""),
        ("The shortest path has 8 steps", "optimal", ""),
        ("9", "wrong-length", ""),
        ("EEEE\nLength: 8", "illegal", ""),
    ];
    expect(WALLED, "require_path = false", &cases);
}

#[test]
fn a_stated_length_is_right_to_the_digits_that_it_shows() {
    let with = |length: &str| format!("SE SE\nLength: {length}");
    let keys = "moves = 8\ndiagonal_cost = 'sqrt2'";
    let right = ["2.8", "2.83", "2.8284271247461903"];
    let wrong = ["2.9", "2.80", "2.8285"];
    for (lengths, verdict) in [(right, "optimal"), (wrong, "wrong-length")] {
        for length in lengths {
            expect(ROOM, keys, &[(&with(length), verdict, "")]);
        }
    }
    expect(ROOM, keys, &[("E SE S", "longer", "3.414"), ("southeast southeast", "optimal", "")]);
}

#[test]
fn teleports_and_wrapping_in_each_form() {
    let maze = "S.a#...\n####a.E\n";
    expect_optimal(
        maze,
        "teleports = 'a'",
        &["(0,0) (0,1) (0,2) (1,4) (1,5) (1,6)", "E E T E E", "S*a#...\n####a*E\n"],
    );
    expect_optimal(
        "#####\n.S#E.\n#####\n",
        "wrap = true",
        &["WWW", "(1,1) (1,0) (1,4) (1,3)", "#####\n*S#E*\n#####\n"],
    );
}

#[test]
fn south_and_east_are_not_the_names_of_the_ends() {
    expect("S.\n.E\n", "moves = 8", &[("S E", "longer", ""), ("SE", "optimal", "")]);
}
