import java.nio.file.*;
import java.util.*;

public class MazeSolver {
    record Node(int r, int c, int dist, Node parent) {}

    public static void main(String[] args) throws Exception {
        System.out.print("Maze file: ");
        List<String[]> g = new ArrayList<>();
        for (String l : Files.readAllLines(Paths.get(new Scanner(System.in).nextLine().trim())))
            if (!l.isBlank()) g.add(l.trim().split("\t"));
        int n = g.size(), m = g.get(0).length, explored = 0;
        long t0 = System.nanoTime();
        PriorityQueue<Node> pq = new PriorityQueue<>(Comparator.comparingInt(Node::dist));
        for (int r = 0; r < n; r++)
            for (int c = 0; c < m; c++)
                if (g.get(r)[c].equals("S")) pq.add(new Node(r, c, 0, null));
        boolean[][] done = new boolean[n][m];
        int[] dr = {-1, 1, 0, 0}, dc = {0, 0, -1, 1};
        Node end = null;
        while (!pq.isEmpty()) {
            Node u = pq.poll();
            if (u.r < 0 || u.c < 0 || u.r >= n || u.c >= m || done[u.r][u.c]) continue;
            done[u.r][u.c] = true;
            explored++;
            String s = g.get(u.r)[u.c];
            if (s.equals("T")) { end = u; break; }
            if (s.equals("DE")) continue;
            int d = u.dist + 1, jr = 0, jc = 0;
            for (String p : s.split(",")) {
                int k = "UDLR".indexOf(p.charAt(0));
                if (p.charAt(0) == 'W') d += Integer.parseInt(p.substring(1));
                else if (k >= 0 && !s.contains("X" + p.charAt(0))) {
                    jr += dr[k] * Integer.parseInt(p.substring(1));
                    jc += dc[k] * Integer.parseInt(p.substring(1));
                }
            }
            pq.add(new Node(u.r + jr, u.c + jc, d, u));
            for (int k = 0; k < 4; k++)
                if (!s.contains("X" + "UDLR".charAt(k))) pq.add(new Node(u.r + dr[k], u.c + dc[k], d, u));
        }
        System.out.println("Maze size      : " + n + " x " + m);
        System.out.println("Cells explored : " + explored);
        String route = "";
        for (Node u = end; u != null; u = u.parent) route = "(" + u.r + "," + u.c + ") " + route;
        System.out.println("Best route     : " + (end == null ? "none" : route));
        if (end != null) System.out.println("Route cost     : " + end.dist);
        System.out.printf("Time taken     : %d ms%n", (System.nanoTime() - t0) / 1000000);
    }
}
