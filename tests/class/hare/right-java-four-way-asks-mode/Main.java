import java.io.File;
import java.util.*;

public class Main {
    static int find(String s, char k) {
        for (String p : s.split(","))
            if (p.charAt(0) == k && !s.contains("X" + k)) return Integer.parseInt(p.substring(1));
        return 0;
    }

    public static void main(String[] args) throws Exception {
        Scanner kb = new Scanner(System.in);
        System.out.println("COP-3337 Assignment 6");
        System.out.print("Name of the input file: ");
        Scanner f = new Scanner(new File(kb.nextLine().trim()));
        System.out.print("Use the extra credit rules (4 directions)? [y/n] ");
        boolean extra = kb.nextLine().toLowerCase().startsWith("y");
        List<String> cells = new ArrayList<>();
        int h = 0;
        for (; f.hasNext(); h++) cells.addAll(Arrays.asList(f.nextLine().trim().split("\t")));
        int w = cells.size() / h, start = cells.indexOf("S"), target = cells.indexOf("T");
        int[] dist = new int[h * w], prev = new int[h * w];
        Arrays.fill(dist, Integer.MAX_VALUE);
        dist[start] = 0;
        prev[start] = -1;
        Queue<Integer> todo = new LinkedList<>(List.of(start));
        while (!todo.isEmpty()) {
            int u = todo.remove();
            String s = cells.get(u);
            if (s.equals("DE")) continue;
            List<int[]> moves = new ArrayList<>();
            if (!s.contains("XR")) moves.add(new int[] {0, 1});
            if (!s.contains("XD")) moves.add(new int[] {1, 0});
            if (extra && !s.contains("XL")) moves.add(new int[] {0, -1});
            if (extra && !s.contains("XU")) moves.add(new int[] {-1, 0});
            moves.add(new int[] {find(s, 'D') - find(s, 'U'), find(s, 'R') - find(s, 'L')});
            for (int[] m : moves) {
                int r = u / w + m[0], c = u % w + m[1], d = dist[u] + 1 + find(s, 'W');
                if (r < 0 || c < 0 || r >= h || c >= w || d >= dist[r * w + c]) continue;
                dist[r * w + c] = d;
                prev[r * w + c] = u;
                todo.add(r * w + c);
            }
        }
        if (dist[target] == Integer.MAX_VALUE) { System.out.println("No path exists."); return; }
        String out = "";
        for (int u = target; u >= 0; u = prev[u])
            out = ("(" + u / w + ", " + u % w + ")\n").repeat(1 + find(cells.get(u), 'W')) + out;
        System.out.print("Length of shortest path = " + dist[target] + "\n" + out);
    }
}
