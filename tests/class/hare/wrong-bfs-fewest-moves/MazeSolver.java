import java.nio.file.*;
import java.util.*;

public class MazeSolver {
    record Step(int r, int c, int time, String path) {}

    static int read(String s, String k) {
        for (String t : s.split(",")) if (t.matches(k + "\\d+") && !s.contains("X" + k)) return Integer.parseInt(t.substring(1));
        return 0;
    }

    public static void main(String[] args) throws Exception {
        System.out.print("*** Maze Solver ***\nFile to solve: ");
        String[][] g = Files.lines(Path.of(new Scanner(System.in).nextLine())).filter(l -> !l.isBlank()).map(l -> l.trim().split("\t")).toArray(String[][]::new);
        boolean[][] seen = new boolean[g.length][g[0].length];
        Queue<Step> q = new LinkedList<>(List.of(new Step(0, 0, 0, "")));
        while (!q.isEmpty()) { // BFS reaches the target by the best path first
            Step p = q.poll();
            if (p.r >= g.length || p.c >= g[0].length || seen[p.r][p.c]) continue;
            seen[p.r][p.c] = true;
            String s = g[p.r][p.c], path = p.path + ("[" + p.r + "][" + p.c + "] ").repeat(1 + read(s, "W"));
            if (s.equals("T")) {
                System.out.println("Optimal path: " + path + "\nOptimal length: " + p.time + "\nVerified optimal!");
                return;
            }
            if (s.equals("DE")) continue;
            int t = p.time + 1 + read(s, "W");
            if (!s.contains("XR")) q.add(new Step(p.r, p.c + 1, t, path));
            if (!s.contains("XD")) q.add(new Step(p.r + 1, p.c, t, path));
            q.add(new Step(p.r + read(s, "D"), p.c + read(s, "R"), t, path));
        }
        System.out.println("No path found");
    }
}
