//! Paths through graphs, by names and by numbers.

use super::expect;

const ROADS: &str = "A B 7\nA C 2\nC B 3\nB D 1\n";
const NAMED: &str = "game = 'graph'\n[graph]\nstart = 'A'\ntarget = 'D'\n";
const NUMBERED: &str = "0 1 7\n0 2 2\n2 1 3\n1 3 1\n";

#[test]
fn names_are_read_among_other_text() {
    let cases = [
        ("A C B D", "optimal", ""),
        ("A-C-B-D 6", "optimal", ""),
        ("A shortest path is: A -> C -> B -> D.\nTotal cost: 6", "optimal", ""),
        ("Distance from A to D: 6\nPath: ['A', 'C', 'B', 'D']", "optimal", ""),
        ("[('A', 'C'), ('C', 'B'), ('B', 'D')]", "optimal", ""),
        ("A --(2)--> C --(3)--> B --(1)--> D", "optimal", ""),
        ("A -> C (2)\nC -> B (3)\nB -> D (1)\nTotal: 6", "optimal", ""),
        ("Step 1: A\nStep 2: C\nStep 3: B\nStep 4: D\n3 hops, cost 6", "optimal", ""),
        ("Visited: A C B D A\nPath: A C B D", "optimal", ""),
        ("Shortest: A C B D\nOther: A B D", "optimal", ""),
        ("Cost=9 Path=A,C,B,D", "wrong-length", "states 9"),
        ("A -> C -> B -> D\nTotal weight: 3", "wrong-length", "states 3"),
        ("A C 2\nC B 3\nB D 1\nTotal weight: 6", "optimal", ""),
        ("A B D", "longer", "the shortest is 6"),
        ("A C D", "illegal", ""),
        ("A C B", "illegal", ""),
        ("D B C A", "illegal", "backwards"),
        ("Path: A C B D\nCost: 9\nVisited 6 times", "wrong-length", "states 9"),
        ("Ruta: A C B D\nCoste: 9", "wrong-length", "states 9"),
        ("A B D\nor\nA C B D\nor\nA D", "illegal", "ambiguous"),
        ("No path from A to D", "gave-up", ""),
        ("inf", "gave-up", ""),
        ("done", "unreadable", "its nodes in order"),
    ];
    expect(ROADS, NAMED, &cases);
}

#[test]
fn a_length_is_told_from_the_numbers_of_nodes() {
    let cases = [
        ("0 2 1 3", "optimal", ""),
        ("0 2 1 3 6", "optimal", ""),
        ("6\n0\n2\n1\n3\n", "optimal", ""),
        ("Path of length 6:\n0 -> 2 -> 1 -> 3", "optimal", ""),
        ("Source: 0\nDestination: 3\nCost: 6\n[0, 2, 1, 3]\n4 nodes", "optimal", ""),
        ("[(0, 2), (2, 1), (1, 3)]", "optimal", ""),
        ("Step 1: node 0\nStep 2: node 2\nStep 3: node 1\nStep 4: node 3", "optimal", ""),
        ("0(0) 2(2) 1(5) 3(6)", "optimal", ""),
        ("0 2 2\n2 1 3\n1 3 1\nTotal 6", "optimal", ""),
        ("0 --2--> 2 --3--> 1 --1--> 3\ncost 6", "optimal", ""),
        ("Distances: {0: 0, 2: 2, 1: 5, 3: 6}\nPath: [0, 2, 1, 3]", "optimal", ""),
        ("Path: [0, 2, 1, 3]\nDistances: [0, 5, 2, 6]", "optimal", ""),
        ("0 (distance 0)\n2 (distance 2)\n1 (distance 5)\n3 (distance 6)", "optimal", ""),
        ("0 2 1 3 (cost 9)", "wrong-length", "states 9"),
        ("0 1 3 8", "longer", ""),
        ("0 2 3 5", "illegal", ""),
        ("0 2 1", "illegal", ""),
        ("1 3 2 4 6", "illegal", "counts from 1"),
        ("2 1 3 6", "illegal", "leaves the start out"),
        ("0 2 1 3\nCost: 2", "wrong-length", "states 2"),
        ("0 2 1 3 99", "optimal", "ambiguous"),
        ("-1", "gave-up", ""),
    ];
    expect(NUMBERED, "game = 'graph'", &cases);
}
