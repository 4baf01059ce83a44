import java.nio.file.*;
import java.util.*;

public class MazeApp {
    static int amount(String s, char k) {
        if (s.contains("X" + k)) return 0;
        for (String t : s.split(",")) if (t.matches(k + "[0-9]+")) return Integer.parseInt(t.substring(1));
        return 0;
    }

    public static void main(String[] args) throws Exception {
        Scanner kb = new Scanner(System.in);
        System.out.print("Maze file: ");
        String[][] g = Files.lines(Path.of(kb.nextLine().trim())).filter(l -> !l.isBlank()).map(l -> l.trim().split("\t")).toArray(String[][]::new);
        System.out.print("1) Standard (right/down)\n2) Extra credit (all four directions)\nChoose a mode: ");
        boolean four = kb.nextInt() == 2;
        int h = g.length, w = g[0].length, start = 0, goal = 0;
        for (int i = 0; i < h * w; i++) {
            if (g[i / w][i % w].equals("S")) start = i;
            if (g[i / w][i % w].equals("T")) goal = i;
        }
        int[] dist = new int[h * w], prev = new int[h * w];
        Arrays.fill(dist, Integer.MAX_VALUE);
        dist[start] = 0;
        Deque<Integer> todo = new ArrayDeque<>(List.of(start));
        while (!todo.isEmpty()) {
            int u = todo.poll();
            String s = g[u / w][u % w];
            if (s.equals("DE")) continue;
            List<int[]> moves = new ArrayList<>();
            if (!s.contains("XR")) moves.add(new int[] {0, 1});
            if (!s.contains("XD")) moves.add(new int[] {1, 0});
            if (four && !s.contains("XL")) moves.add(new int[] {0, -1});
            if (four && !s.contains("XU")) moves.add(new int[] {-1, 0});
            moves.add(new int[] {amount(s, 'D') - (four ? amount(s, 'U') : 0), amount(s, 'R') - (four ? amount(s, 'L') : 0)});
            for (int[] m : moves) {
                int r = u / w + m[0], c = u % w + m[1], d = dist[u] + 1 + amount(s, 'W');
                if (r < 0 || c < 0 || r >= h || c >= w || d >= dist[r * w + c]) continue;
                dist[r * w + c] = d;
                prev[r * w + c] = u;
                todo.add(r * w + c);
            }
        }
        if (dist[goal] == Integer.MAX_VALUE) { System.out.println("Target is unreachable."); return; }
        String out = "(" + goal / w + "," + goal % w + ")";
        for (int u = goal; u != start; u = prev[u]) out = "(" + prev[u] / w + "," + prev[u] % w + ") -> " + out;
        System.out.println("Shortest path: " + out + "\nTotal time: " + dist[goal]);
    }
}
