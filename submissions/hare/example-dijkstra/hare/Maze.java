package hare;

import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.PriorityQueue;

/** The grid. Cells are numbered row by row. */
class Maze {
    private final List<Cell> cells = new ArrayList<>();
    private final int width;

    Maze(List<String> lines) {
        for (String line : lines) {
            for (String text : line.split("\t")) {
                cells.add(new Cell(text));
            }
        }
        width = cells.size() / lines.size();
    }

    /** The cells of a shortest path with its waits repeated, or nothing if there is none. */
    List<String> solve() {
        Map<Integer, Integer> cameFrom = new HashMap<>();
        // Each entry is a length, a cell, and the cell before it.
        PriorityQueue<long[]> open = new PriorityQueue<>((a, b) -> Long.compare(a[0], b[0]));
        open.add(new long[] {0, start(), -1});
        while (!open.isEmpty()) {
            long[] entry = open.poll();
            int here = (int) entry[1];
            if (cameFrom.putIfAbsent(here, (int) entry[2]) != null) {
                continue;
            }
            if (cells.get(here).has("T")) {
                return pathTo(here, cameFrom);
            }
            for (int next : neighbours(here)) {
                open.add(new long[] {entry[0] + 1 + cells.get(next).number('W'), next, here});
            }
        }
        return Collections.emptyList();
    }

    private int start() {
        int index = 0;
        while (!cells.get(index).has("S")) {
            index++;
        }
        return index;
    }

    private List<Integer> neighbours(int here) {
        List<Integer> neighbours = new ArrayList<>();
        for (int[] move : cells.get(here).moves()) {
            int row = here / width + move[0];
            int column = here % width + move[1];
            if (row >= 0 && row < cells.size() / width && column >= 0 && column < width) {
                neighbours.add(row * width + column);
            }
        }
        return neighbours;
    }

    private List<String> pathTo(int target, Map<Integer, Integer> cameFrom) {
        List<String> path = new ArrayList<>();
        for (int at = target; at != -1; at = cameFrom.get(at)) {
            String name = "(" + at / width + ", " + at % width + ")";
            path.addAll(Collections.nCopies(1 + cells.get(at).number('W'), name));
        }
        Collections.reverse(path);
        return path;
    }
}
