//! Programs that word their answers in many ways, each on several mazes.

use crate::needs;
use crate::support::*;

const SOLVER: &str = include_str!("../programs/any_wording.py");
const GRIDS: [&str; 5] = [
    "#######\n#S  # #\n# # # #\n# #   #\n#   #E#\n#######\n",
    "#########\n#S  #  E#\n# # # # #\n# #   # #\n# ##### #\n#       #\n#########\n",
    "######\n#S   #\n#  # #\n#   E#\n######\n",
    "#######\n#     #\n# S # #\n#   #E#\n#######\n",
    "#######\n#S  #E#\n# # ###\n#     #\n#######\n",
];
const TABLES: [&str; 5] = [
    TABLE_1,
    "S\tN\tXR\tN\tN\nW1\tXD\tW1\tW2\tN\nW3\tN\tW4\tW6\tN\nW5\tN\tN\tN\tT\n",
    "S\tW2\tN\nW5\tW1\tW7\nN\tN\tT\n",
    "S\tN\tN\nDE\tW4\tN\nN\tN\tT\n",
    "S\tDE\nXR\tT\n",
];

/// What becomes of a program: `full` marks, `held`, or a verdict that it gets without a hold; and
/// what it prints, as an f-string. A `¦` is followed by what it prints where there is no path.
type Row = (&'static str, &'static str);

fn class(mazes: &[&str], config: &str, rows: &[Row]) -> Course {
    let course = Course::new();
    course.write("config.toml", config);
    for (number, maze) in mazes.iter().enumerate() {
        course.write(&format!("mazes/{number}.txt"), maze);
    }
    for (number, (_, prints)) in rows.iter().enumerate() {
        let (found, none) = prints.split_once('¦').unwrap_or((prints, "No path"));
        let last =
            format!("NL = '\\n'\nprint(f\"\"\"{found}\"\"\" if best else f\"\"\"{none}\"\"\")\n");
        course.write(&format!("submissions/p{number}.py"), SOLVER.to_owned() + &last);
    }
    course
}

#[track_caller]
fn expect(mazes: &[&str], config: &str, rows: &[Row]) -> Results {
    let results = class(mazes, config, rows).judge("");
    let mut wrong = String::new();
    for (number, (wanted, prints)) in rows.iter().enumerate() {
        let name = format!("p{number}");
        let points = results.grade(&name)["points"].as_f64();
        let verdicts = results.verdicts(&name);
        let is_met = match *wanted {
            "full" => points == Some(100.0),
            "held" => points.is_none(),
            verdict => points.is_some_and(|points| points < 100.0) && verdicts.contains(&verdict),
        };
        if !is_met {
            wrong += &format!("{prints}\nwanted {wanted}: {points:?}, {verdicts:?}\n\n");
        }
    }
    assert!(wrong.is_empty(), "{wrong}");
    results
}

const IN_A_GRID: &[Row] = &[
    ("full", "Path from S to E: {' '.join(letters(best))}"),
    ("full", "Camino de S a E:\n{''.join(letters(best))}¦No hay camino"),
    ("full", "S -> {spell(best[1:-1])} -> E"),
    ("full", "Solution: {' '.join('→↓←↑'['RDLU'.index(x)] for x in letters(best))} ({n} moves)"),
    ("full", "BFS solver shortest path: {P}\nDFS path: {L}"),
    ("full", "Camino más corto: {P}\nCamino DFS: {L}"),
    ("full", "Uzun yol: {L}\nYol: {P}\nUzunluk: {n}¦Yol bulunamadı"),
    ("full", "Yol: {P}\nGezilen: {spell(visited)}¦Gezilen: {spell(visited)}\nYol yok"),
    ("full", "Sokkelo {len(grid)} x {len(grid[0])}, versio 3\n{P}\nPituus {n}\nSolmuja {v}"),
    ("full", "Example: (1, 1) -> (1, 2) -> (1, 3)\n{P}\nUse N, E, S, W\nGroup 12"),
    ("full", "{P}\nNodes expanded: {v}\nTime: 0.{v} s\nThe path has {n + 1} cells"),
    ("full", "最短路径：{P}\n路径长度为{n}¦走不通"),
    ("full", "{NL.join(map(''.join, marked('*')))}\nSteps: {n}"),
    ("held", "{''.join(letters(best))}\n{v}"),
    ("held", "{P}\nPath size: {n + 5}"),
    ("held", "{P}¦Path found!"),
    ("held", "{P}\nUzunluk: {n + 2}"),
    ("held", "{P}\nNo path found."),
    ("held", "Kein Weg gefunden\n{P}"),
    ("held", "Yol A: {P}\nYol B: {L}"),
    ("held", "{NL.join(map(spell, paths))}"),
    ("held", "{P}\nLength: {n + 3}\nSteps: {n}"),
    ("held", "{P}¦Error: list index out of range"),
    ("wrong-length", "{P}\nShortest route: {n + 4}"),
    ("wrong-length", "{P}\nPath length in the grid: 99"),
    ("wrong-length", "{P}\nLongitud: {n + 2}\n{NL.join(map(str, range(30)))}"),
    ("illegal", "{P}¦{spell([start, target])}"),
];

const IN_THE_HARE: &[Row] = &[
    ("full", "{P}\nLength: {n}¦Sorry, the hare can't get to the target."),
    ("full", "{P}\nPath size: {n}\nBye¦Path: none\nBye"),
    ("full", "{P}\nTotal time: {n}¦Oh dear, the poor hare!"),
    ("full", "Reitti: {P}\nHyppyjä: {len(best) - 1}\nAika: {n}¦Ei reittiä"),
    ("full", "{' '.join(letters(best))}\nLength: {n}"),
    ("full", "{NL.join(map(' '.join, marked('*')))}\nLength: {n}"),
    ("full", "{NL.join(f'Trying {at}' for at in visited)}\n{P}\nLength: {n}"),
    ("full", "{P}\nLength: {n}\n{NL.join(f'at {at}' for at in visited)}"),
    ("full", "{NL.join(f'{spell(p)} Cost {cost(p)}' for p in sorted(paths, key=cost)[::-1])}"),
    ("held", "{NL.join(f'{spell(p)}. Length: {cost(p)}' for p in paths)}\nShortest: length {n}."),
    ("held", "{P}\nLength: {n}\nTotal length: {n + 2}"),
    ("held", "{P}\nTotal time: {len(best) - 1}"),
    ("held", "{P}"),
    ("held", "{P}\n{NL.join(map(str, range(n - 2, n + 3)))}"),
    ("wrong-length", "{P}\nLength: {len(best) - 1}"),
];

#[test]
fn an_answer_is_sure_or_it_is_held() {
    needs!("python3");
    let results = expect(&GRIDS, "[points.grid]\ncredit = { longer = 0 }", IN_A_GRID);
    let held = results.0.to_string();
    assert!(held.contains("First reading") && held.contains("Second reading"));
    expect(&TABLES, "count_unsolvable = true", IN_THE_HARE);
}

#[test]
fn a_true_no_path_counts_unless_it_is_said_to_everything() {
    needs!("python3");
    let results =
        expect(&GRIDS, "", &[("wrong-length", "{P}\nLength: {n + 2}"), ("held", "No path")]);
    assert_eq!(results.grade("p0")["points"], 20.0);
}

#[test]
fn only_the_form_that_is_asked_for_is_read() {
    needs!("python3");
    let turns = [("full", "{turns(best)}"), ("held", "{P}"), ("illegal", "{turns(best)}RFRFF")];
    expect(&GRIDS, "[grid]\nform = 'turns'\nfacing = 'right'", &turns);
    let yes_or_no = [
        ("full", "yes¦no"),
        ("full", "Does a path exist? True¦Does a path exist? False"),
        ("full", "Checks that a path exists.\nSolvable!¦Checks that a path exists.\nOut of luck"),
        ("full", "Tiene salida¦No hay salida"),
        ("illegal", "yes¦yes"),
        ("held", "yes\nno¦yes\nno"),
    ];
    let results = expect(&GRIDS, "[grid]\nform = 'yes-no'", &yes_or_no);
    assert_eq!(results.grade("p4")["points"], 0.0);
    let lengths = [
        ("full", "Shortest path length (not counting the start): {n}"),
        ("full", "Solmuja: {v}\nPituus: {n}\nVersio 2¦-1"),
        ("wrong-length", "{n + 2}"),
        ("held", "{NL.join(map(str, range(20)))}"),
    ];
    expect(&GRIDS, "[grid]\nrequire_path = false", &lengths);
    let zeros = ["0000\n0000\n0000\n0000\n", "0100\n0001\n0100\n", "100\n000\n000\n", "00\n01\n"];
    let framed = "{'-' * (len(grid[0]) + 2)}\n{NL.join('|%s|' % ''.join(row) for row in \
                  marked('+', '.'))}\n{'-' * (len(grid[0]) + 2)}";
    let walled = "{NL.join('|%s|' % ''.join(row) for row in marked('+'))}";
    let config = "[grid]\nwalls = '1'\nopen = '0'\nends = 'corners'";
    expect(&zeros[..1], config, &[("full", framed)]);
    expect(&zeros, config, &[("full", walled), ("full", "{P}")]);
}

#[test]
fn audit_says_when_a_constant_answer_would_pass() {
    let config = "[grid]\nform = 'yes-no'";
    class(&GRIDS[..4], config, &[]).run("audit").exits(1).says("constant-answer");
    class(&GRIDS, config, &[]).run("audit").exits(0);
}

/// Each is a search that replaces the right one, and the mistakes that may be named for it.
const SEARCHES: [(&str, &str, &[&str]); 8] = [
    ("keeps-first", "best = paths[0] if paths else []", &["first-path"]),
    ("fewest-moves", "best = min(paths, key=len, default=[])", &["ignores-waits"]),
    ("gives-up", "best = []", &[]),
    ("debug-lines", "[print('at', at, 'trying', to) for at in visited for to in moves(at)]", &[]),
    ("greedy", GREEDY, &["first-path"]),
    ("takes-the-longest", "best = worst", &["first-path"]),
    ("echoes-the-maze", "print(*rows, sep=chr(10))", &[]),
    ("must-climb", MUST_CLIMB, &["forced-ladders"]),
];
const MUST_CLIMB: &str = "def climbs(at, to):
    ladder = (part(at, 'D'), part(at, 'R'))
    return ladder in [(0, 0), (to[0] - at[0], to[1] - at[1])]
best = min((p for p in paths if all(map(climbs, p, p[1:]))), key=cost, default=[])";
const GREEDY: &str = "best = [start]
while best[-1] != target and set(moves(best[-1])) - set(best):
    best.append(next(to for to in moves(best[-1]) if to not in best))
best = best if best[-1] == target else []";

#[test]
fn no_mistake_is_named_falsely_and_skipped_extra_credit_is_none() {
    needs!("python3");
    let course = class(&TABLES, "", &[]);
    course.write("mazes/back.txt", "T\tN\tN\nDE\tW1\tN\nN\tN\tS\n");
    course.write("mazes/up.txt", "N\tN\tT\nN\tN\tN\nN\tW1\tS\n");
    course.write("mazes/off.txt", "S\tR7\tN\nDE\tDE\tT\n");
    course.write("mazes/slow.txt", "S\tR2\tN\tW9\nDE\tN\tN\tT\n");
    for (name, search, _) in SEARCHES {
        let prints = "print(f'{spell(best)}\\nLength: {cost(best)}' if best else 'No path')";
        course.write(&format!("submissions/{name}.py"), format!("{SOLVER}{search}\n{prints}\n"));
    }
    let results = course.judge("");
    for (name, _, mistakes) in SEARCHES {
        let standings = results.0["standings"].as_array().unwrap();
        let own = standings.iter().find(|standing| standing["entrant"] == name).unwrap();
        assert_eq!(own["mistakes"], serde_json::json!(mistakes), "{name}");
    }
    course.run("explain debug-lines").says("extra credit not attempted");
    assert_eq!(results.grade("echoes-the-maze")["points"], 100.0);
}

#[test]
fn a_list_of_every_path_with_the_shortest_first_is_held() {
    let course = Course::new();
    for (name, wait) in [("a", 1), ("b", 2), ("c", 3)] {
        let longer = format!("{} (0,0) (1,0) (1,1)", 2 + 2 * wait);
        course.write(&format!("mazes/{name}.txt"), format!("S\tW{wait}\nW{}\tT\n", 2 * wait));
        let answer = format!("File: {} (0,0) (0,1) (1,1)\n{longer}", 2 + wait);
        course.write(&format!("submissions/sorted/{name}.out"), answer);
    }
    course.judge("").expect_held("sorted", Some("several paths"));
}
