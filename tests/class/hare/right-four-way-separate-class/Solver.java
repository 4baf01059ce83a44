import java.nio.file.*;
import java.util.*;

public class Solver {
    record Node(int r, int c, int cost, String trail) {}
    private final String dirs;

    Solver(String dirs) { this.dirs = dirs; }

    void run() throws Exception {
        System.out.println("Enter maze filename:");
        String[][] g = Files.lines(Path.of(new Scanner(System.in).nextLine())).filter(l -> !l.isBlank()).map(l -> l.trim().split("\t")).toArray(String[][]::new);
        PriorityQueue<Node> pq = new PriorityQueue<>((a, b) -> a.cost - b.cost);
        for (int r = 0; r < g.length; r++)
            if (Arrays.asList(g[r]).contains("S")) pq.add(new Node(r, Arrays.asList(g[r]).indexOf("S"), 0, ""));
        boolean[][] done = new boolean[g.length][g[0].length];
        while (!pq.isEmpty()) {
            Node n = pq.poll();
            if (n.r < 0 || n.c < 0 || n.r >= g.length || n.c >= g[0].length || done[n.r][n.c]) continue;
            done[n.r][n.c] = true;
            String s = g[n.r][n.c], trail = n.trail + "<" + n.r + "," + n.c + ">";
            if (s.equals("T")) { System.out.println("Best route (" + n.cost + " steps):\n" + trail); return; }
            if (s.equals("DE")) continue;
            Map<Character, Integer> v = new HashMap<>();
            for (String t : s.split(",")) if (t.matches(".\\d+")) v.put(t.charAt(0), Integer.valueOf(t.substring(1)));
            int wait = v.getOrDefault('W', 0), jr = 0, jc = 0;
            trail += (wait > 0 ? "x" + (wait + 1) : "") + " => ";
            for (char d : dirs.toCharArray()) {
                if (s.contains("X" + d)) continue;
                int dr = d == 'D' ? 1 : d == 'U' ? -1 : 0, dc = d == 'R' ? 1 : d == 'L' ? -1 : 0;
                pq.add(new Node(n.r + dr, n.c + dc, n.cost + wait + 1, trail));
                jr += dr * v.getOrDefault(d, 0);
                jc += dc * v.getOrDefault(d, 0);
            }
            pq.add(new Node(n.r + jr, n.c + jc, n.cost + wait + 1, trail));
        }
        System.out.println("No route.");
    }
}
