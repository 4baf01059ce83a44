import java.nio.file.*;
import java.util.*;

public class HareMenu {
    static String[][] g;
    static int[][] cost, next;
    static final int INF = 1000000;

    static int val(String s, char k) {
        if (s.contains("X" + k)) return 0;
        for (String p : s.split(",")) if (p.matches(k + "\\d+")) return Integer.parseInt(p.substring(1));
        return 0;
    }

    static void tryMove(int r, int c, int a, int b) {
        if (a >= g.length || b >= g[0].length || (a == r && b == c)) return;
        int t = cost[a][b] + 1 + val(g[r][c], 'W');
        if (t < cost[r][c]) { cost[r][c] = t; next[r][c] = a * g[0].length + b; }
    }

    static void solve() {
        int n = g.length, m = g[0].length;
        cost = new int[n][m];
        next = new int[n][m];
        for (int r = n - 1; r >= 0; r--)
            for (int c = m - 1; c >= 0; c--) {
                String s = g[r][c];
                cost[r][c] = s.equals("T") ? 0 : INF;
                if (s.equals("T") || s.equals("DE")) continue;
                if (!s.contains("XD")) tryMove(r, c, r + 1, c);
                if (!s.contains("XR")) tryMove(r, c, r, c + 1);
                tryMove(r, c, r + val(s, 'D'), c + val(s, 'R'));
            }
        if (cost[0][0] >= INF) { System.out.println("This maze cannot be solved."); return; }
        System.out.println("Step | Row | Col | Square     | Time\n-----+-----+-----+------------+-----");
        for (int at = 0, step = 0; ; at = next[at / m][at % m]) {
            int r = at / m, c = at % m;
            System.out.printf("%4d | %3d | %3d | %-10s | %4d%n", step++, r, c, g[r][c], cost[0][0] - cost[r][c]);
            if (g[r][c].equals("T")) break;
        }
        System.out.println("Total time: " + cost[0][0]);
    }

    public static void main(String[] args) {
        Scanner in = new Scanner(System.in);
        while (true) {
            System.out.print("\n1) Load a maze\n2) Solve it\n3) Quit\nChoice: ");
            String choice = in.nextLine().trim();
            if (choice.equals("1")) {
                System.out.print("File name: ");
                try {
                    g = Files.readAllLines(Path.of(in.nextLine().trim())).stream()
                        .filter(l -> !l.isBlank()).map(l -> l.trim().split("\t")).toArray(String[][]::new);
                    System.out.println("Loaded " + g.length + " rows.");
                } catch (java.io.IOException e) { System.out.println("Could not open that file."); }
            } else if (choice.equals("2")) {
                if (g == null) System.out.println("Load a maze first."); else solve();
            } else if (choice.equals("3")) return;
            else System.out.println("Invalid choice.");
        }
    }
}
