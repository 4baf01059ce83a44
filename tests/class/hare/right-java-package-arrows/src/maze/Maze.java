package maze;

import java.util.*;

public class Maze {
    private final String[][] map;
    private final Map<String, List<String>> memo = new HashMap<>();

    public Maze(String[][] map) { this.map = map; }

    public List<String> solve() { return solveHelper(0, 0); }

    private int number(String cell, String letter) {
        for (String part : cell.split(","))
            if (part.startsWith(letter)) return Integer.parseInt(part.substring(1));
        return 0;
    }

    private List<String> shorter(List<String> a, List<String> b) {
        return a == null || (b != null && b.size() < a.size()) ? b : a;
    }

    private List<String> solveHelper(int r, int c) {
        if (r >= map.length || c >= map[0].length || map[r][c].equals("DE")) return null;
        String str = map[r][c], here = "(" + r + ", " + c + ")";
        if (str.equals("T")) return List.of(here);
        if (memo.containsKey(here)) return memo.get(here);
        List<String> best = null;
        int right = 0, down = 0;
        if (!str.contains("XR")) { best = solveHelper(r, c + 1); right = number(str, "R"); }
        if (!str.contains("XD")) { best = shorter(best, solveHelper(r + 1, c)); down = number(str, "D"); }
        if (right + down > 0) best = shorter(best, solveHelper(r + down, c + right));
        if (best != null) {
            best = new ArrayList<>(best);
            for (int i = 0; i <= number(str, "W"); i++) best.add(0, here);
        }
        memo.put(here, best);
        return best;
    }
}
