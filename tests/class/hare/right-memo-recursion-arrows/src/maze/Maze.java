package maze;

public class Maze {
    private static final int INF = 1000000;
    private final String[][] map;
    private final int[][][] memo; // length, next row, next col

    public Maze(String[][] map) { this.map = map; memo = new int[map.length][map[0].length][]; }

    private int number(String s, String letter) {
        for (String p : s.split(",")) if (p.matches(letter + "\\d+")) return Integer.parseInt(p.substring(1));
        return 0;
    }

    private int solveHelper(int r, int c) {
        if (r >= map.length || c >= map[0].length || map[r][c].equals("DE")) return INF;
        String s = map[r][c];
        if (s.equals("T")) return 0;
        if (memo[r][c] != null) return memo[r][c][0];
        int down = s.contains("XD") ? 0 : 1, right = s.contains("XR") ? 0 : 1;
        int[] best = {INF, 0, 0};
        for (int[] m : new int[][] {{down, 0}, {0, right}, {down * number(s, "D"), right * number(s, "R")}}) {
            if (m[0] + m[1] == 0) continue;
            int len = 1 + number(s, "W") + solveHelper(r + m[0], c + m[1]);
            if (len < best[0]) best = new int[] {len, r + m[0], c + m[1]};
        }
        memo[r][c] = best;
        return best[0];
    }

    public void solve() {
        int len = solveHelper(0, 0), r = 0, c = 0;
        if (len >= INF) { System.out.println("dead-end. Length: \u221e"); return; }
        while (!map[r][c].equals("T")) {
            System.out.print(("(" + r + ", " + c + ") \u2192 ").repeat(1 + number(map[r][c], "W")));
            int[] n = memo[r][c];
            r = n[1]; c = n[2];
        }
        System.out.println("(" + r + ", " + c + "). Length: " + len);
    }
}
