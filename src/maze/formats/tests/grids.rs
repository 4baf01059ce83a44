//! Legends, headers and forms of a grid's file, with and without config.

use super::{canonical, errors, refused};
use crate::maze::answer::tests::{PRISON, TABLE_1, WALLED, options, referee, utf16};
use crate::maze::{Game, Maze, Referee, Sample, Series};

/// Each case is a maze, its keys and its shortest length.
#[track_caller]
fn expect_lengths(cases: &[(&str, &str, f64)]) {
    for (maze, keys, length) in cases {
        let read = Maze::of_bytes(maze.as_bytes(), &options(&format!("[grid]\n{keys}")));
        let read = read.unwrap_or_else(|problems| panic!("{maze}\n{problems}"));
        assert_eq!(read.game(), Game::Grid, "{maze}");
        let found = Referee::new(read).unwrap().optimum();
        assert!(found.is_some_and(|found| (found - length).abs() < 1e-9), "{maze}\n{found:?}");
    }
}

#[test]
fn the_usual_legends_need_no_config() {
    let targets = ["G", "T", "F"].map(|target| WALLED.replace('E', target));
    expect_lengths(&[
        (WALLED, "", 8.0),
        ("SE\n", "", 1.0),
        (&targets[0], "", 8.0),
        (&targets[1], "", 8.0),
        (&targets[2], "", 8.0),
        (&WALLED.replace('#', "X").replace('.', " "), "", 8.0),
        (&WALLED.replace('#', "█").replace('.', " "), "", 8.0),
        (&WALLED.replace('#', "1").replace('.', "0"), "", 8.0),
        (&WALLED.to_lowercase(), "", 8.0),
        ("###B#\n#   #\nA ###\n#####\n", "", 5.0),
        ("%%%%%%\n%P % %\n%   .%\n%%%%%%\n", "", 4.0),
        ("-@---\n-@-@-\n---@-\n", "", 10.0),
        ("0 1 0\n0 1 0\n0 0 0\n1 1 0\n", "", 5.0),
        ("1,0,0\n1,1,0\n0,1,1\n", "", 4.0),
        ("sep=;\n0;1;0;0\n0;0;0;1\n1;1;0;0\n", "", 5.0),
        ("sep=;\nS;#;.;.\n.;.;.;#\n#;#;.;E\n;;;\n", "", 5.0),
        (",,,\n0,1,0,0\n0,0,0,1\n1,1,0,0\n,,,\n", "", 5.0),
        ("0,1,0,0,\n0,0,0,1,\n1,1,0,0,\n,,,,\n", "", 5.0),
        ("    \nS## \n###E\n", "", 6.0),
        ("S#E\n   \n", "", 4.0),
        ("S,#,E\n,,\n", "", 4.0),
        ("S,#,,#\n,#,E,#\n,,,\n", "", 5.0),
        ("S#E\n,,,\n", "open = ','", 4.0),
        ("# ###\n#   #\n### #\n", "", 4.0),
        ("+-+-+\n|S| |\n+ + +\n|  E|\n+-+-+\n", "layout = 'characters'", 4.0),
        ("#######\n#E.S..E\n#######\n", "targets = 'any'", 2.0),
    ]);
}

#[test]
fn a_file_as_people_save_it_is_the_same_maze() {
    let spaced = |gap: &str| {
        WALLED
            .lines()
            .map(|row| row.chars().map(String::from).collect::<Vec<_>>().join(gap) + "\n")
            .collect::<String>()
    };
    let forms = [
        WALLED.trim_end().to_owned(),
        WALLED.replace('\n', "\r\n"),
        WALLED.replace('\n', "\r"),
        WALLED.replace('\n', "\n\n"),
        WALLED.replace('\n', "  \n"),
        WALLED.lines().map(|row| format!("    {row}\n")).collect(),
        WALLED.replace('.', "\u{A0}"),
        format!("\u{FEFF}\n\n{WALLED}\n\n\u{1A}"),
        format!("Maze number three\n{WALLED}"),
        format!("{WALLED}\nFind the way from S to E.\n"),
        format!("5 7\n{WALLED}"),
        format!("7\n5\n{WALLED}"),
        format!("5x7\n{WALLED}"),
        spaced(" "),
        spaced("\t"),
        spaced(", "),
        spaced(";"),
        spaced("; "),
        spaced(", "),
    ];
    expect_lengths(&forms.iter().map(|form| (form.as_str(), "", 8.0)).collect::<Vec<_>>());
    assert_eq!(canonical(&utf16(WALLED)), WALLED);
    // An editor has trimmed the spaces at the ends of the rows.
    expect_lengths(&[("S# #\n #\n\n## E\n", "", 6.0)]);
}

#[test]
fn keys_set_the_legend_and_the_rules() {
    let header =
        "header = ['columns', 'rows', 'target-row', 'target-column', 'start-row', 'start-column']";
    let open = "S..\n...\n..E\n";
    let corner = "S#\n.E\n";
    expect_lengths(&[
        (
            "4 3\n0 2\n2 1\nXX X\nX  X\nX XX\n",
            &format!("{header}\nends = 'header'\nwalls = 'X'"),
            3.0,
        ),
        ("rows: 2\ncolumns: 3\nS#E\n...\n", "header = ['rows', 'columns']", 4.0),
        ("wwww\nwa_w\nww_z\n", "walls = 'w'\nopen = '_'\nstart = 'a'\ntarget = 'z'", 3.0),
        ("G.S#F\n", "target = 'FG'\ntargets = 'any'", 2.0),
        ("#####\n#S...\n# ###\n", "ends = 'gaps'", 1.0),
        ("S~E\n...\n", "costs = { '~' = 5 }", 4.0),
        ("S~E\n...\n", "costs = { '~' = 2 }", 3.0),
        ("191\n111\n991\n", "digit_costs = true", 4.0),
        (open, "moves = 8", 2.0),
        (open, "moves = 8\ndiagonal_cost = 'sqrt2'", 8_f64.sqrt()),
        (corner, "moves = 8", 2.0),
        (corner, "moves = 8\ncut_corners = true", 1.0),
        ("S##\n##E\n", "moves = [[1, 2], [2, 1]]", 1.0),
        ("S#E\n", "wrap = true", 1.0),
        ("Sa#a.E\n", "teleports = 'a'", 4.0),
        ("Sa.E.a\n", "teleports = 'a'", 3.0),
    ]);
}

#[test]
fn two_readings_are_refused_with_the_keys_that_decide() {
    for (maze, keys, message) in [
        ("4 3\n0 2\n2 1\nXX X\nX  X\nX XX\n", "", "`header`"),
        ("#####\n#S.E#\n#.G.#\n#####\n", "", "set `target`"),
        ("S#.\n.X.\n..E\n", "", "set `walls` and `open`"),
        ("11011\n10001\n11101\n", "", "set `walls` and `ends`"),
        ("S10\n111\n00E\n", "", "set `walls`"),
        ("S.~\n#.E\n", "", "`~` has no meaning"),
        ("S23\n45E\n", "", "digit_costs = true"),
        ("#####\n#...#\n#####\n", "", "no start and target are marked"),
        ("S.S\n#.E\n", "", "second start"),
        ("####\n#S.#\n####\n", "", "no target"),
        ("3 9\nS.#\n#.E\n", "", "are not just its size"),
        ("S.#\n\n#.E\n", "", "an empty line stands between two rows"),
        ("Sa#\n#.E\n", "teleports = 'a'", "exactly twice"),
        ("102\n111\n", "digit_costs = true", "cannot cost 0"),
    ] {
        refused(maze, &format!("[grid]\n{keys}"), message);
    }
}

#[test]
fn other_games_files_are_never_grids_and_keep_their_errors() {
    for (maze, game) in [
        ("S\tT\n", "hare"),
        ("S T\n", "hare"),
        ("2\n0 1 1 1 1\n1 0 0 0 0\n", "prison"),
        (PRISON, "prison"),
    ] {
        assert_eq!(referee(maze, "grid.walls = '1'").maze().game().to_string(), game);
    }
    for (maze, message) in [
        (TABLE_1.replacen('N', "Q", 1), "unknown cell part"),
        (TABLE_1.replace('T', "N"), "no target"),
        ("S\tX\nN\tT\n".to_owned(), "unknown cell part"),
        (PRISON.replace("6 4", "6 9"), "a door to 9"),
        ("3\n0 1 1 1 1\n1 2 2 0 0\n2 1 1 1 7\n".to_owned(), "a door to 7"),
        (PRISON.replacen('7', "8", 1), "8 blocks"),
    ] {
        let errors = errors(maze, "");
        assert!(errors.contains(message) && !errors.contains("[grid]"), "{errors}");
    }
}

#[test]
fn a_row_is_never_passed_over_as_a_title() {
    for (maze, line) in [
        ("..... top row\n.S.#.\n...E.\n", 1),
        ("..... top row\n.#.#.\n.....\n", 1),
        ("NaN,0,1,0\n1,0,0,0\n1,1,1,0\n", 1),
        (".S.#.\n...E.\n..... bottom row\n", 3),
        ("first row: .....\n.S.#.\n...E.\n", 1),
        ("Maze one\n##### <- border\n#S.E#\n#####\n", 2),
        ("0 0 0 first row\n0 1 0\n0 0 0\n", 1),
        (".,.,.,top row\nS,#,.\n.,.,E\n", 1),
        ("S.#\n..E\n... and more\n... and more\n...\n", 3),
        ("S01\n00E\n01\n", 3),
        ("E.... the exit\n.S.#.\n...E.\n", 1),
    ] {
        refused(maze, "", &format!("m.txt:{line}:1: `"));
    }
    for title in
        ["# Maze one", "=== Maze one ===", "Legend: # wall, . open", "Maze 1.", "S is the start"]
    {
        expect_lengths(&[
            (&format!("{title}\n{WALLED}"), "", 8.0),
            (&format!("{WALLED}{title}"), "", 8.0),
        ]);
    }
}

#[test]
fn semicolons_stand_between_cells() {
    expect_lengths(&[
        ("0;1;0\n0;0;0\n", "", 3.0),
        ("S;.;X\n.;.;T\n", "", 3.0),
        ("\"S\";\"#\"\n\".\";\"E\"\n", "", 2.0),
        ("S;;#\n#;;E\n", "", 3.0),
        ("S;.\n#;E\n", "separator = ';'", 2.0),
        ("S;E\n...\n", "walls = ';'", 4.0),
    ]);
}

#[test]
fn programs_get_a_final_newline_only_if_the_file_has_one() {
    for text in [WALLED, WALLED.trim_end(), "2 3\nS.#\n#.E", "S.#\n#.E\nThe end"] {
        assert_eq!(canonical(text.replace('\n', "\r\n").as_bytes()), text);
        let maze = Maze::parse(text).unwrap();
        assert_eq!(Sample::of(&maze).text, text);
        let made = Series::like(&maze).plain((3, 4)).unwrap();
        for other in made.layout().simpler().iter().chain([&made]) {
            assert_eq!(other.layout().to_text().ends_with('\n'), text.ends_with('\n'));
        }
    }
}

#[test]
fn generated_gaps_are_on_the_sides_where_the_course_has_them() {
    let model = Maze::parse("#####\n    #\n### #\n#    \n#####\n").unwrap();
    let series = Series::like(&model);
    for size in [(2, 3), (3, 2), (4, 5)] {
        let maze = series.plain(size).unwrap();
        let columns = [maze.start(), maze.target()].map(|end| maze.spot(end).column as usize);
        assert_eq!(columns, [0, maze.frame().columns - 1], "{}", maze.layout().to_text());
    }
}
