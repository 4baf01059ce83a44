//! Outputs that may be making several claims, forms that are asked for, and floods.

use super::*;
use crate::random::Random;

const GRID: &str = "#######\n#S  # #\n# # # #\n# #   #\n#   #E#\n#######\n";
const SHORT: &str = "(1,1) (1,2) (1,3) (2,3) (3,3) (3,4) (3,5) (4,5)";
const LONG: &str = "(1,1) (2,1) (3,1) (4,1) (4,2) (4,3) (3,3) (3,4) (3,5) (4,5)";

/// An output, in which `@` is the short path and `%` the long one; its verdict; and whether it is
/// ambiguous.
const CLAIMS: &[(&str, &str, bool)] = &[
    ("Path from S to E: R R D D R R D", "optimal", false),
    ("Path from S to E: E E S S E E S", "optimal", false),
    ("From S to E\nEESSEES", "optimal", false),
    ("S -> R -> R -> D -> D -> R -> R -> D -> E", "optimal", false),
    ("R → R → D → D → R → R → D", "optimal", false),
    ("S -> (1, 2) -> (1, 3) -> (2, 3) -> (3, 3) -> (3, 4) -> (3, 5) -> E", "optimal", false),
    ("S -> (1, 2) -> (1, 3) -> E", "illegal", false),
    ("Solution: → → ↓ ↓ → → ↓ (7 moves)", "optimal", false),
    ("Solution: >>vv>>v (9 moves)", "wrong-length", false),
    ("El camino es: derecha, derecha, abajo, abajo, derecha, derecha, abajo", "optimal", false),
    ("BFS solver shortest path: @\nDFS path: %", "optimal", false),
    ("Shortest path: %\nAnother path: @", "longer", true),
    ("@\n%", "longer", true),
    ("%\n@", "optimal", true),
    ("@\n@", "optimal", false),
    ("@\nSeen: (1,1) (1,2) (2,1) (1,3) (3,1) (2,3) (3,3) (3,4) (3,5) (4,5)", "optimal", false),
    ("RRDDRRD\n12", "optimal", true),
    ("RRDDRRD\n7", "optimal", false),
    ("@\nShortest route: 11", "wrong-length", false),
    ("@\nPath length in the grid: 99", "wrong-length", false),
    ("@\nLength: 7\nSteps of the search: 40\nTime: 3 ms", "optimal", false),
    ("@\nLength: 9\nSteps: 7", "wrong-length", true),
    ("@\nNo path found.", "gave-up", true),
    ("@\nNo existe un camino", "gave-up", true),
    ("@\nNo shorter path exists.", "optimal", false),
    ("Prints -1 if there is no path\n@", "optimal", false),
];

#[test]
fn an_output_is_ambiguous_only_where_its_claims_get_different_verdicts() {
    let referee = referee(GRID, "");
    let mut wrong = Vec::new();
    for &(output, verdict, is_ambiguous) in CLAIMS {
        let judged = referee.judge(output.replace('@', SHORT).replace('%', LONG));
        let says_so = told(&judged).contains("the answer is ambiguous");
        if (judged.verdict.name(), says_so) != (verdict, is_ambiguous) {
            wrong.push(format!("{output}\n{}: {}\n", judged.verdict, told(&judged)));
        }
    }
    assert!(wrong.is_empty(), "{}", wrong.join("\n"));
}

#[test]
fn turns_are_free_and_begin_inwards_from_the_border() {
    let gaps = "#####\n   ##\n## ##\n##   \n#####\n";
    let right = [
        "FFRFFLFF",
        "2F R 2F L 2F",
        "FF R FF L FF",
        "F2 R F2 L F2",
        "F F R90 F F L90 F F",
        "forward 2, turn right 90 degrees, forward 2, turn left 90 degrees, forward 2",
        "F\nF\nturn around\nturn left\nF\nF\nL\nF\nF",
        "FFULFFLFF",
        "move forward 2\nturn right\nmove forward 2\nturn left\nmove forward 2",
        "Path: 2F 3L 2F 3R 2F",
        "F\nF\nR\nF\nF\nL\nF\nF",
        "forward 2, turn right, forward 2, turn left, forward 2",
    ];
    for config in ["", "grid.form = 'turns'"] {
        expect(gaps, config, &right.map(|answer| (answer, "optimal", "facing right")));
    }
    let others = [
        ("FFLFF", "illegal", "is a wall"),
        ("FFRFFLFF\nLength: 8", "wrong-length", ""),
        ("FFRFFLFF\nLength: 6\nCost: 13", "optimal", "ambiguous"),
        ("FRRFRRFFRFFLFF", "longer", ""),
        ("RRDDRR", "unreadable", "as in FFRFF"),
    ];
    expect(gaps, "grid.form = 'turns'", &others);
    expect(gaps, "grid.facing = 'up'", &[("RFFRFFLFF", "optimal", "")]);
    expect("S\tN\nDE\tT", "hare.form = 'turns'", &[("FRF", "optimal", "")]);
}

#[test]
fn yes_or_no_and_a_length_alone_fit_every_game() {
    for (game, maze) in [("grid", GRID), ("hare", TABLE_1), ("prison", PRISON)] {
        let yes = ["yes", "True", "1", "Solvable!", "A path exists.", "Path found: sí"];
        let no = ["NO", "false", "0", "Not solvable", "No path exists.", "Path found: False"];
        let config = format!("{game}.form = 'yes-no'");
        expect(maze, &config, &yes.map(|answer| (answer, "optimal", "")));
        expect(maze, &config, &no.map(|answer| (answer, "gave-up", "")));
        expect(maze, &config, &[("File not found", "unreadable", "print \"yes\"")]);
    }
    expect("S#E\n", "grid.form = 'yes-no'", &[("no", "optimal", ""), ("yes", "illegal", "")]);
    expect(PRISON, "prison.form = 'length'", &[("3", "optimal", ""), ("5", "wrong-length", "")]);
    expect(PRISON, "prison.require_length = false", &[("0 3 4 6", "optimal", "")]);
    let aside = "Shortest path length (not counting the start): 7";
    expect(GRID, "grid.form = 'length'", &[(aside, "optimal", ""), (SHORT, "unreadable", "")]);
}

#[test]
fn an_answer_is_written_as_it_is_read_in_every_form() {
    for (game, maze) in
        [("grid", GRID), ("grid", "S#E\n"), ("hare", "S\tW1\tN\nDE\tW3\tN\nN\tN\tT")]
    {
        for form in ["cells", "directions", "turns", "picture", "length", "yes-no"] {
            let config = format!("{game}.form = '{form}'");
            let referee = referee(maze, &config);
            let model = referee.model_answer();
            let mut text = Vec::new();
            referee
                .maze()
                .write_answer(&mut text, model.answer.stops(), model.length, true)
                .unwrap();
            expect(maze, &config, &[(str::from_utf8(&text).unwrap(), "optimal", "")]);
        }
    }
}

#[test]
fn a_picture_may_stand_in_a_frame() {
    let rows = ["++++", "...+", "...+", "...+"];
    let framed = |rule: &str, row: fn(&str) -> String| {
        format!("{rule}\n{}{rule}\n", rows.map(|cells| row(cells) + "\n").concat())
    };
    let spaced = |row: &str| row.chars().map(|cell| format!(" {cell}")).collect::<String>();
    let answers = [
        framed("------", |row| format!("|{row}|")),
        framed("+----+", |row| format!("|{row}|")),
        framed("──────", |row| format!("│{row}│")),
        framed("+-+-+-+-+", |row| row.replace("", "|") + "\n---------"),
        rows.map(|row| format!("|{} |\n", spaced(row))).concat(),
    ];
    let cases: Vec<_> = answers.iter().map(|answer| (&**answer, "optimal", "")).collect();
    expect(&"0000\n".repeat(4), "", &cases);
}

#[test]
fn a_wall_on_an_end_means_no_path() {
    for maze in ["100\n000\n000\n", "000\n000\n001\n"] {
        let path = "(0,0) (0,1) (0,2) (1,2) (2,2)";
        expect(maze, "", &[("No solution", "optimal", ""), (path, "illegal", "")]);
    }
}

#[test]
fn a_count_of_nodes_is_read_and_is_no_length() {
    let counts = [
        "Nodes expanded: 1234",
        "expanded 1234 nodes",
        "1234 states explored",
        "Search nodes expanded: 1,234",
        "visited cells: 1234",
        "{\"expanded\": 1234}",
        "expanded=1234 in 5 ms",
        "BFS nodes expanded: 1234",
        "Nodes expanded: 1234\nNodes visited: 3000",
    ];
    for count in counts {
        let judged = referee(GRID, "").judge(format!("{SHORT}\n{count}"));
        assert_eq!(
            (judged.answer.expanded, told(&judged).contains("ambiguous")),
            (Some(1234), false),
            "{count}"
        );
        assert_eq!(judged.verdict.name(), "optimal", "{count}");
    }
}

#[test]
fn only_the_ends_of_a_flood_are_read() {
    let flood = "thinking\n".repeat(150_000);
    let cases = [
        (flood.clone() + SHORT, "optimal"),
        (format!("{SHORT}\n{flood}"), "optimal"),
        (format!("{flood}{SHORT}\n{flood}"), "output-limit"),
    ];
    for (output, verdict) in cases {
        assert_eq!(referee(GRID, "").judge(output).verdict.name(), verdict);
    }
}

/// Splices pieces of the outputs above into each other.
#[test]
fn no_mutated_output_breaks_the_reader() {
    let mut seeds: Vec<String> =
        CLAIMS.iter().map(|(output, ..)| output.replace('@', SHORT).replace('%', LONG)).collect();
    let more = ["2F R 99999999999F L\nF", "|++.|\n-----\n|S*E|", "长度为7 sí 1,234 -1e999 ∞", BEST];
    seeds.extend(more.into_iter().chain([GRID, TABLE_1]).map(str::to_owned));
    let mut referees = vec![referee(TABLE_1, ""), referee(PRISON, "prison.numbers_only = false")];
    for form in ["", "grid.form = 'turns'", "grid.form = 'length'", "grid.form = 'yes-no'"] {
        referees.push(referee(GRID, form));
    }
    let rounds = std::env::var("MUTATIONS").map_or(400, |count| count.parse().unwrap());
    let mut random = Random::new(1, "mutations");
    for _ in 0..rounds {
        let mut text: Vec<char> = Vec::new();
        for _ in 0..random.between(1, 6) {
            let seed: Vec<char> = seeds[random.below(seeds.len())].chars().chain(['\n']).collect();
            let piece = &seed[random.below(2) * random.below(seed.len())..];
            let at = random.below(text.len() + 1);
            text.splice(at..text.len().min(at + random.below(4)), piece.iter().copied());
        }
        let text: String = text.into_iter().collect();
        for referee in &referees {
            let judged = referee.judge(&text);
            let is_sound = judged.verdict.name() != "optimal" || judged.length == judged.optimum;
            assert!(is_sound && judged.verdict.name() != "judge-error", "{text}");
        }
    }
}
