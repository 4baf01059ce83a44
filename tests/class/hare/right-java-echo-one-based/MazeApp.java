import java.nio.file.*;
import java.util.*;

public class MazeApp {
    public static void main(String[] args) throws Exception {
        System.out.print("Type the name of the map file (example: map1.txt): ");
        List<String> lines = new ArrayList<>(Files.readAllLines(Path.of(new Scanner(System.in).nextLine())));
        lines.removeIf(String::isBlank);
        int n = lines.size(), m = lines.get(0).trim().split("\t").length;
        int[][] best = new int[n + 1][m + 1], toR = new int[n + 1][m + 1], toC = new int[n + 1][m + 1];
        System.out.println("\n======== MAZE ========");
        for (int i = 1; i <= n; i++) System.out.println(i + ":\t" + lines.get(i - 1));
        for (int i = n; i >= 1; i--) {
            String[] row = lines.get(i - 1).trim().split("\t");
            for (int j = m; j >= 1; j--) {
                String s = row[j - 1];
                if (s.equals("T")) continue;
                best[i][j] = 5000000;
                if (s.equals("DE")) continue;
                int[] v = new int[3]; // down, right, wait
                for (String p : s.split(",")) {
                    int k = "DRW".indexOf(p.charAt(0));
                    if (k >= 0) v[k] = Integer.parseInt(p.substring(1));
                }
                int d = s.contains("XD") ? 0 : 1, r = s.contains("XR") ? 0 : 1;
                for (int[] t : new int[][] {{i + d, j}, {i, j + r}, {i + d * v[0], j + r * v[1]}}) {
                    if (t[0] > n || t[1] > m || best[t[0]][t[1]] + 1 + v[2] >= best[i][j]) continue;
                    best[i][j] = best[t[0]][t[1]] + 1 + v[2];
                    toR[i][j] = t[0];
                    toC[i][j] = t[1];
                }
            }
        }
        System.out.println("\n====== SOLUTION ======");
        if (best[1][1] >= 5000000) { System.out.println("Sorry, no solution."); return; }
        for (int i = 1, j = 1, k = 1; i != 0; k++) {
            System.out.println(k + ". (" + i + ", " + j + ")");
            int ni = toR[i][j];
            j = toC[i][j];
            i = ni;
        }
        System.out.println("Path length (moves + waits): " + best[1][1]);
    }
}
