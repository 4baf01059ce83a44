//! Tours, keys, thin walls and edge lists, from the file to the verdict.

use super::{as_text_is_saved, refused};
use crate::maze::answer::tests::{options, referee};
use crate::maze::{Maze, Referee};

const LINES: &str = "grid.layout = 'lines'";
const CODES: &str = "grid.layout = 'codes'";
const GRAPH: &str = "game = 'graph'";
const NAMED: &str = "[graph]\nstart = 'A'\ntarget = 'D'";
const KEYS: &str = "grid.keys = { a = 'A' }";
const ALL: &str = "grid.targets = 'all'";

const DRAWN: &str = "+--+--+--+\n|S |E    |\n+  +--+  +\n|        |\n+--+--+--+\n";
const WEIGHTED: &str = "0 1 12\n0 2 3\n2 1 4\n1 3 5\n";
const LETTERED: &str = "A B 12\nA C 3\nC B 4\nB D 5\n";
const LOCKED: &str = "#######\n#a.SAE#\n#######\n";
const TOUR: &str = "#######\n#E.S.E#\n#######\n";

#[test]
fn each_file_has_its_optimum_however_it_is_saved() {
    let cases = [
        (DRAWN, LINES, 5.0),
        ("+ +-+\n| | |\n+ + +\n|   |\n+-+ +\n", LINES, 2.0),
        ("+---+---+\n| S | E |\n+   +   +\n|       |\n+---+---+\n", LINES, 3.0),
        ("bd3\n856\nc57\n", CODES, 4.0),
        ("b d 3\n8 5 6\nc 5 7\n", CODES, 4.0),
        (LOCKED, KEYS, 6.0),
        (TOUR, ALL, 6.0),
        (TOUR, "grid.targets = 'any'", 2.0),
        (WEIGHTED, "", 12.0),
        ("# roads\n4 4\n1 2 12 # slow\n1 3 3\n3 2 4\n2 4 5\n", "", 12.0),
        ("4\n0,1,1.5\n1,3,0.25\n", "", 1.75),
        ("0 1 7E+00\n1 2 2.5e-1\n2 3 0.7500000000000001\n", "", 8.0),
        ("from,to,km\nA,B,2\nB,D,3\n", NAMED, 5.0),
        ("from,to,weight\nA,B,2\nB,D,3\n", NAMED, 5.0),
        ("c roads\np sp 3 3\na 1 2 5\na 2 3 5\na 3 1 1\n", "", 10.0),
        ("0 1\n1 2\n2 3\n", GRAPH, 3.0),
        ("4 3\n0 1\n1 2\n2 3\n", GRAPH, 3.0),
        ("0 1 4\n1 2 4\n2 0 1\n", "graph.directed = true", 8.0),
        (WEIGHTED, "[graph]\nstart = 3\ntarget = 2", 9.0),
        (LETTERED, NAMED, 12.0),
    ];
    for (text, config, optimum) in cases {
        for bytes in as_text_is_saved(text).into_iter().chain([text.into()]) {
            let shown = String::from_utf8_lossy(&bytes);
            let maze = Maze::of_bytes(&bytes, &options(config))
                .unwrap_or_else(|why| panic!("{shown:?}: {why}"));
            assert_eq!(Referee::new(maze).unwrap().optimum(), Some(optimum), "{shown:?}");
        }
    }
}

#[test]
fn what_is_ambiguous_or_past_a_limit_is_named() {
    let crowded = format!("S{}\n{}\n", "E".repeat(1001), "#".repeat(1002));
    let locked_tour = format!("SaA{}\n{}\n", "E".repeat(30), "#".repeat(33));
    let cases = [
        (TOUR, "", "m.txt:2:6: the maze marks 2 targets"),
        (&crowded, ALL, "1001 targets are past the limit of 1000"),
        (&locked_tour, &format!("{ALL}\n{KEYS}"), "doubled 31 times are past the limit"),
        (DRAWN, "", "set `layout`"),
        (DRAWN, &format!("{LINES}\ngrid.moves = 8"), "remove `moves`"),
        (
            "+--+--+\n|S   E|\n+- +--+\n",
            LINES,
            "m.txt:3:1: the wall at room (0, 0) is drawn only in part",
        ),
        ("b53\nc56\n", CODES, "the codes of (0, 0) and (0, 1) disagree"),
        ("0 1 1 0\n1 0 0 1\n1 0 0 1\n0 1 1 0\n", "", "adjacency matrix"),
        ("0 1 1 0\n1 0 0 1\n1 0 0 1\n0 1 1 0\n", GRAPH, "adjacency matrix"),
        ("0 1 4\n1 2 -3\n", "", "m.txt:2:1: the weight `-3` is negative"),
        ("0 1 4\n1 2 5\n", "", "game = \"graph\""),
        ("1 - 2\n2 - 3\n", GRAPH, "m.txt:1:1: `-` is no name of a node"),
        ("1: 2 3\n2: 3 4\n", GRAPH, "`1:` is no name of a node"),
        ("0 4 0\n4 0 2\n0 2 0\n", GRAPH, "adjacency matrix"),
        ("+ S +--+\n|      |\n+--+ E +\n", LINES, "not drawn as it needs"),
        ("┌──┬──┐\n│S   E│\n└──┴──┘\n", LINES, "not drawn as it needs"),
        ("13 3 11\n13 4 6\n", CODES, "m.txt:1:"),
        ("0 1 4\n1 2 1e-4\n", GRAPH, "the weight `1e-4` is past the limit"),
        ("0 1 4\n1 2 NaN\n", GRAPH, "the weight `NaN` is past the limit"),
        ("bd3\n856\nc57\n", "", "layout = \"codes\""),
        ("0 1 4\n1 2\n", GRAPH, "some edges have a weight"),
        ("3 5\n0 1 14\n1 2 5\n", "", "this gives 5 edges, but 2 follow"),
        ("0 4000000000 1\n", GRAPH, "past the limit"),
        (LETTERED, "", "game = \"graph\""),
        (LETTERED, GRAPH, "set `start` and `target`"),
        (WEIGHTED, "graph.target = 9", "the target `9` is no node"),
    ];
    for (text, config, cause) in cases {
        refused(text, config, cause);
    }
}

#[test]
fn each_answer_has_its_verdict_and_its_reason() {
    let cases = [
        (TOUR, ALL, "LLRRRR", "optimal", ""),
        (TOUR, ALL, "(1,3) (1,4) (1,5) (1,4) (1,3) (1,2) (1,1)", "optimal", ""),
        (TOUR, ALL, "RLLLRRRR", "longer", ""),
        (TOUR, ALL, "(1,3) (1,4) (1,5)", "illegal", "leaves out 1 of the 2 targets: (1, 1)"),
        (TOUR, ALL, "To dot 1: LL\nTo dot 2: RRRR\nTotal: 6", "optimal", ""),
        (TOUR, ALL, "left\nleft\nA dot!\nright\nright\nright\nright\nA dot!", "optimal", ""),
        (TOUR, ALL, "To dot 1: LL\nTo dot 2: RRR", "illegal", ""),
        (LOCKED, KEYS, "left, left, pick up key, right, right, right, right", "optimal", ""),
        (LOCKED, KEYS, "To key: L L\nTo exit: R R R R\nLength: 7", "wrong-length", "states 7"),
        (DRAWN, LINES, "+--+--+--+\n|S |E  * |\n+  +--+  +\n|*  *  * |\n+--+--+--+", "optimal", ""),
        (DRAWN, LINES, "+-+-+-+\n|S|E**|\n+*+-+*+\n|*****|\n+-+-+-+\nLength: 5", "optimal", ""),
        (DRAWN, LINES, "+-+-+-+\n|S|E  |\n+*+*+ +\n|***  |\n+-+-+-+", "illegal", "a wall stands"),
        (DRAWN, LINES, DRAWN, "unreadable", ""),
        (LOCKED, KEYS, "LLRRRR", "optimal", ""),
        (LOCKED, KEYS, "(1,3) (1,4) (1,5)", "illegal", "has not taken the key `a`"),
        (DRAWN, LINES, "(0,0) (1,0) (1,1) (1,2) (0,2) (0,1)", "optimal", ""),
        (DRAWN, LINES, "(0,0) (0,1)", "illegal", "a wall stands between them"),
        (WEIGHTED, "", "0 2 1 3", "optimal", ""),
        (WEIGHTED, "", "12\n0\n2\n1\n3\n", "optimal", ""),
        (WEIGHTED, "", "Path: [0, 2, 1, 3]\nCost: 12.0\nExpanded 4 nodes", "optimal", ""),
        (WEIGHTED, "", "Distance from 0 to 3 is 12\n0->2->1->3", "optimal", ""),
        (WEIGHTED, "", "0 -> 2 (3)\n2 -> 1 (4)\n1 -> 3 (5)", "optimal", ""),
        (WEIGHTED, "", "0-2-1-3, length 3", "optimal", ""),
        (WEIGHTED, "", "0 2 1 3\ncost 11", "wrong-length", "states 11"),
        (WEIGHTED, "", "0 1 3", "longer", "length 17"),
        (WEIGHTED, "", "0 2 3", "illegal", "no edge joins them"),
        (WEIGHTED, "", "No path found", "gave-up", ""),
        (WEIGHTED, "", "Done", "unreadable", ""),
        ("1 0 12\n", "graph.directed = true", "0 1", "illegal", "leads the other way"),
        (LETTERED, NAMED, "A shortest path: A -> C -> B -> D (12)", "optimal", ""),
        (LETTERED, NAMED, "['A', 'C', 'D']", "illegal", "from node C to node D"),
    ];
    for (maze, config, answer, verdict, reason) in cases {
        let judged = referee(maze, config).judge(answer);
        assert_eq!(judged.verdict.name(), verdict, "{answer}: {}", judged.message);
        assert!(judged.message.contains(reason), "{answer}: {}", judged.message);
    }
}
