package pa6;

import java.nio.file.*;
import java.util.*;

// extra credit version. BFS where waiting is just another state
public class Driver {
    record Pos(int r, int c, int waited) {}

    static int n(String s, String k) {
        for (String t : s.split(",")) if (t.matches(k + "\\d+") && !s.contains("X" + k)) return Integer.parseInt(t.substring(1));
        return 0;
    }

    public static void main(String[] args) throws Exception {
        System.out.print("Input file (include .txt): ");
        String[][] g = Files.lines(Path.of(new Scanner(System.in).nextLine())).filter(l -> !l.isBlank()).map(l -> l.trim().split("\t")).toArray(String[][]::new);
        long t0 = System.currentTimeMillis();
        Map<Pos, Pos> parent = new HashMap<>();
        Queue<Pos> q = new LinkedList<>();
        for (int r = 0; r < g.length; r++) for (int c = 0; c < g[r].length; c++) if (g[r][c].equals("S")) q.add(new Pos(r, c, 0));
        parent.put(q.peek(), null);
        while (!q.isEmpty()) {
            Pos p = q.remove();
            String s = g[p.r][p.c];
            if (s.equals("T")) {
                LinkedList<Pos> path = new LinkedList<>();
                for (; p != null; p = parent.get(p)) path.push(p);
                int t = 0;
                for (Pos x : path) System.out.println("t=" + t++ + "\trow " + x.r + ", column " + x.c + (x.waited > 0 ? " (still waiting)" : ""));
                System.out.println("Shortest distance: " + (t - 1) + "\nSolved in " + (System.currentTimeMillis() - t0) + " ms");
                return;
            }
            if (s.equals("DE")) continue;
            List<Pos> next = new ArrayList<>();
            if (p.waited < n(s, "W")) next.add(new Pos(p.r, p.c, p.waited + 1));
            else {
                if (!s.contains("XU")) next.add(new Pos(p.r - 1, p.c, 0));
                if (!s.contains("XD")) next.add(new Pos(p.r + 1, p.c, 0));
                if (!s.contains("XL")) next.add(new Pos(p.r, p.c - 1, 0));
                if (!s.contains("XR")) next.add(new Pos(p.r, p.c + 1, 0));
                next.add(new Pos(p.r + n(s, "D") - n(s, "U"), p.c + n(s, "R") - n(s, "L"), 0));
            }
            for (Pos x : next)
                if (x.r >= 0 && x.c >= 0 && x.r < g.length && x.c < g[0].length && !parent.containsKey(x)) { parent.put(x, p); q.add(x); }
        }
        System.out.println("There is no way to reach T");
    }
}
