import java.io.*;
import java.util.*;

public class Prison {
    private int[][] links;

    Prison(Scanner s) {
        links = new int[s.nextInt()][4];
        for (int[] row : links) { s.nextInt(); for (int k = 0; k < 4; k++) row[k] = s.nextInt(); }
    }

    // returns length followed by the blocks, tab separated
    String solve() {
        String[] trail = new String[links.length];
        int[] steps = new int[links.length];
        trail[0] = "0";
        for (Queue<Integer> q = new ArrayDeque<>(List.of(0)); !q.isEmpty(); ) {
            int u = q.remove();
            for (int v : links[u])
                if (v != -1 && trail[v] == null) { trail[v] = trail[u] + "\t" + v; steps[v] = steps[u] + 1; q.add(v); }
        }
        return trail[links.length - 1] == null ? "-1" : steps[links.length - 1] + "\n" + trail[links.length - 1];
    }

    public static void main(String[] args) throws IOException {
        Scanner in = new Scanner(System.in);
        System.out.print("Maze description file? ");
        String answer = new Prison(new Scanner(new File(in.next()))).solve();
        System.out.print("Search finished. Save the result to a file? (y/n) ");
        if (!in.next().toLowerCase().startsWith("y")) { System.out.println(answer); return; }
        System.out.print("Save as: ");
        try (FileWriter w = new FileWriter(in.next())) { w.write(answer); }
    }
}
