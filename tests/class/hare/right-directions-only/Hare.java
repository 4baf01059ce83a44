import java.nio.file.*;
import java.util.*;

public class Hare {
    static String[][] grid;
    static ArrayList<String>[][] plan;

    static void offer(int r, int c, List<String> before, String move) {
        if (r >= grid.length || c >= grid[0].length) return;
        if (plan[r][c] != null && plan[r][c].size() <= before.size() + 1) return;
        plan[r][c] = new ArrayList<>(before);
        plan[r][c].add(move);
    }

    @SuppressWarnings("unchecked")
    public static void main(String[] args) throws Exception {
        System.out.print("Map? ");
        grid = Files.lines(Paths.get(new Scanner(System.in).nextLine())).filter(l -> !l.isBlank()).map(l -> l.trim().split("\t")).toArray(String[][]::new);
        plan = new ArrayList[grid.length][grid[0].length];
        plan[0][0] = new ArrayList<>();
        for (int r = 0; r < grid.length; r++) {
            for (int c = 0; c < grid[0].length; c++) {
                String s = grid[r][c];
                if (plan[r][c] == null || s.equals("DE")) continue;
                List<String> sofar = new ArrayList<>(plan[r][c]);
                int right = 0, down = 0;
                for (String t : s.split(",")) {
                    if (t.startsWith("W")) sofar.addAll(Collections.nCopies(Integer.parseInt(t.substring(1)), "WAIT"));
                    if (t.startsWith("R") && !s.contains("XR")) right = Integer.parseInt(t.substring(1));
                    if (t.startsWith("D") && !s.contains("XD")) down = Integer.parseInt(t.substring(1));
                }
                if (!s.contains("XR")) offer(r, c + 1, sofar, "RIGHT");
                if (!s.contains("XD")) offer(r + 1, c, sofar, "DOWN");
                offer(r + down, c + right, sofar, "LADDER(" + right + " right, " + down + " down)");
            }
        }
        List<String> ans = plan[grid.length - 1][grid[0].length - 1];
        if (ans == null) System.out.println("Impossible");
        else System.out.println("From the start go: " + String.join(" ", ans) + "\nThat takes " + ans.size() + " turns");
    }
}
