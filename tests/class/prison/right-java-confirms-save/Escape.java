import java.io.*;
import java.util.*;

public class Escape {
    static int[] dist, next;

    // keep improving every block's distance to the exit until nothing changes
    static void solve(Scanner f) {
        int n = f.nextInt();
        int[][] rec = new int[n][5];
        for (int[] r : rec) for (int k = 0; k < 5; k++) r[k] = f.nextInt();
        dist = new int[n];
        next = new int[n];
        Arrays.fill(dist, 0, n - 1, n);
        for (boolean changed = true; changed; ) {
            changed = false;
            for (int u = n - 1; u >= 0; u--)
                for (int k = 1; k < 5; k++) {
                    int v = rec[u][k];
                    if (v >= 0 && dist[v] + 1 < dist[u]) { dist[u] = dist[v] + 1; next[u] = v; changed = true; }
                }
        }
    }

    public static void main(String[] args) throws IOException {
        Scanner kb = new Scanner(System.in);
        System.out.print("Maze description file: ");
        solve(new Scanner(new File(kb.nextLine().trim())));
        if (dist[0] == dist.length) { System.out.println("Happy is stuck."); return; }
        System.out.println("Found a way out through " + dist[0] + " doors.");
        System.out.print("Save it to a file? (y/n) ");
        if (!kb.nextLine().trim().toLowerCase().startsWith("y")) return;
        System.out.print("Save as: ");
        try (PrintWriter w = new PrintWriter(kb.nextLine().trim())) {
            w.print(dist[0] + "\n0");
            for (int u = 0; dist[u] > 0; u = next[u]) w.print(" " + next[u]);
            w.println();
        }
    }
}
