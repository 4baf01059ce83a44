//! Legends, headers and forms of a file, with and without config.

use super::WALLED;
use crate::support::*;

fn course(maze: impl AsRef<[u8]>, keys: &str) -> Course {
    let course = Course::new();
    course.write("m.txt", maze).write("config.toml", format!("[grid]\n{keys}"));
    course
}

/// Each case is a maze, its keys and its shortest length.
#[track_caller]
fn expect_lengths(cases: &[(&str, &str, f64)]) {
    let mut wrong = Vec::new();
    for (maze, keys, length) in cases {
        let ran = course(maze, keys).run("solve m.txt --format json");
        let is_right = |json: serde_json::Value| {
            json["game"] == "grid"
                && json["length"].as_f64().is_some_and(|found| (found - length).abs() < 1e-9)
        };
        if ran.code != 0 || !is_right(ran.json()) {
            wrong.push(format!("{maze}\n{keys}\nwanted {length}: {}{}", ran.out, ran.err));
        }
    }
    assert!(wrong.is_empty(), "{}", wrong.join("\n"));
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
        ("# ###\n#   #\n### #\n", "", 4.0),
        ("+-+-+\n|S| |\n+ + +\n|  E|\n+-+-+\n", "", 4.0),
        ("#######\n#E.S..E\n#######\n", "", 2.0),
    ]);
    let course = Course::new();
    course
        .write("mazes/tiny.lay", "%%%%\n%P.%\n%%%%\n")
        .run("run")
        .exits(0)
        .says("from `P` to `.`");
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
        spaced(","),
        spaced(", "),
    ];
    expect_lengths(&forms.iter().map(|form| (form.as_str(), "", 8.0)).collect::<Vec<_>>());
    assert_eq!(course(utf16(WALLED), "").run("solve m.txt --format json").json()["length"], 8);
    // An editor has trimmed the spaces at the ends of the rows.
    expect_lengths(&[("S# #\n #\n\n## E\n", "", 6.0)]);
}

#[test]
fn keys_set_the_legend_and_the_rules() {
    let header =
        "header = ['columns', 'rows', 'target-row', 'target-column', 'start-row', 'start-column']";
    let (open, corner) = ("S..\n...\n..E\n", "S#\n.E\n");
    expect_lengths(&[
        (
            "4 3\n0 2\n2 1\nXX X\nX  X\nX XX\n",
            &format!("{header}\nends = 'header'\nwalls = 'X'"),
            3.0,
        ),
        ("rows: 2\ncolumns: 3\nS#E\n...\n", "header = ['rows', 'columns']", 4.0),
        ("wwww\nwa_w\nww_z\n", "walls = 'w'\nopen = '_'\nstart = 'a'\ntarget = 'z'", 3.0),
        ("G.S#F\n", "target = 'FG'", 2.0),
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
fn a_group_sets_keys_for_some_mazes() {
    let course = Course::new();
    course.write("mazes/a.txt", "S.\n.E\n").write("mazes/b.txt", "S.\n.E\n");
    course.write("config.toml", "[[group]]\nmazes = 'b*'\nmoves = 8");
    let mazes = course.run("run --format json").exits(0).json()["mazes"].clone();
    assert!(
        mazes[0]["optimum"] == 2
            && mazes[1]["optimum"] == 1
            && has(&mazes[1]["reading"], "eight moves"),
        "{mazes}"
    );
}

#[test]
fn the_reading_is_always_shown() {
    let course = Course::with_maze(WALLED);
    course.write("a.out", "EESSEENN");
    for command in ["run", "lint mazes", "solve mazes/m.txt", "check mazes/m.txt a.out"] {
        course
            .run(command)
            .exits(0)
            .says("`#` is a wall")
            .says("from `S` to `E`")
            .says("four moves");
    }
    assert!(course.read("results/report.html").contains("is a wall"));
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
        (WALLED, "walls = '#.'\nopen = '.'", "one meaning"),
        (WALLED, "moves = 6", "write 4, 8"),
        (WALLED, "diagonal_cost = 1.41", "sqrt2"),
        (WALLED, "costs = { ab = 2 }", "single characters"),
        (WALLED, "wals = '#'", "walls"),
    ] {
        course(maze, keys).run("solve m.txt").exits(2).says(message);
    }
}

#[test]
fn other_games_files_are_never_grids_and_keep_their_errors() {
    for (maze, game) in [
        (TINY, "hare"),
        ("S T\n", "hare"),
        ("2\n0 1 1 1 1\n1 0 0 0 0\n", "prison"),
        (PRISON, "prison"),
    ] {
        assert_eq!(
            course(maze, "walls = '1'").run("solve m.txt --format json").json()["game"],
            game
        );
    }
    for (maze, message) in [
        (TABLE_1.replacen('N', "Q", 1), "unknown cell part"),
        (TABLE_1.replace('T', "N"), "no target"),
        ("S\tX\nN\tT\n".to_owned(), "unknown cell part"),
        (PRISON.replace("6 4", "6 9"), "a door to 9"),
        ("3\n0 1 1 1 1\n1 2 2 0 0\n2 1 1 1 7\n".to_owned(), "a door to 7"),
        (PRISON.replacen('7', "8", 1), "8 blocks"),
    ] {
        let ran = course(&maze, "").run("solve m.txt").exits(2).says(message);
        assert!(!ran.err.contains("[grid]"), "{}", ran.err);
    }
}

#[test]
fn init_like_spells_the_reading_out() {
    let course = Course::new();
    course
        .write("mine.lay", "%%%%%%\n%P % %\n%   .%\n%%%%%%\n")
        .run("init course --like mine.lay")
        .exits(0);
    let config = course.read("course/config.toml");
    assert!(
        ["walls = \"%\"", "start = \"P\"", "target = \".\"", "moves = 4"]
            .iter()
            .all(|key| config.contains(key))
    );
    course.write("course/submissions/right/mine.out", "East South East East");
    course
        .shell("cd course; mazejudge gen grid -o mazes/more.txt; mazejudge lint mazes; mazejudge")
        .exits(0);
    assert!(course.read("course/mazes/more.txt").starts_with("%%%%"));
    Results(serde_json::from_str(&course.read("course/results/results.json")).unwrap())
        .expect("right", "optimal", "");
}

#[test]
fn lint_warns_of_a_hole_and_fixes_the_form() {
    let course = Course::with_maze(&WALLED.replace("#.#.#.#", "..#.#.#").replace('\n', "\r\n"));
    course.run("lint mazes --fix").exits(0).says("has a hole at (2, 0)");
    assert_eq!(course.read("mazes/m.txt"), WALLED.replace("#.#.#.#", "..#.#.#"));
    course.write("mazes/m.txt", "S#E\n").run("lint mazes").exits(0).says("there is no path");
}

#[test]
fn gen_makes_each_shape() {
    let course = Course::new();
    let spare_links = |shape: &str| {
        let maze =
            course.run(&format!("gen grid --size 15x25 --shape {shape} --seed 3")).exits(0).out;
        course.write("m.txt", &maze).run("lint m.txt").exits(0).says("0 errors, 0 warnings");
        let open: Vec<bool> = maze.bytes().map(|cell| !b"#\n".contains(&cell)).collect();
        assert_eq!(open.len(), 15 * 26);
        let links = (0..open.len() - 26)
            .filter(|at| open[*at])
            .map(|at| usize::from(open[at + 1]) + usize::from(open[at + 26]));
        links.sum::<usize>() + 1 - open.iter().filter(|is_open| **is_open).count()
    };
    // A perfect maze is a tree, and rooms have a loop round every inner corner.
    let [perfect, loops, rooms] = ["perfect", "loops", "rooms"].map(spare_links);
    assert!(perfect == 0 && loops > 0 && rooms > 4 * loops, "{perfect} {loops} {rooms}");
    course.shell("mazejudge gen grid --unsolvable -o m.txt; mazejudge solve m.txt").says("No path");
}
