import java.nio.file.*;
import java.util.*;

public class Rabbit {
    public static void main(String[] args) throws Exception {
        System.out.print("Maze to solve: ");
        String[] lines = Files.readString(Path.of(new Scanner(System.in).next())).trim().split("\\R");
        int h = lines.length, w = lines[0].split("\t").length;
        int[][] steps = new int[h][w];
        String[][] log = new String[h][w];
        log[0][0] = "START (0, 0)";
        for (int r = 0; r < h; r++)
            for (int c = 0; c < w; c++) {
                String s = lines[r].split("\t")[c];
                if (log[r][c] == null || s.equals("DE")) continue;
                int wait = 0, a = r, b = c;
                for (String p : s.split(",")) {
                    if (p.startsWith("W")) wait = Integer.parseInt(p.substring(1));
                    if (p.startsWith("D") && !s.contains("XD")) a += Integer.parseInt(p.substring(1));
                    if (p.startsWith("R") && !s.contains("XR")) b += Integer.parseInt(p.substring(1));
                }
                List<int[]> next = new ArrayList<>();
                if ((a != r || b != c) && a < h && b < w) next.add(new int[] {a, b});
                else {
                    if (c + 1 < w && !s.contains("XR")) next.add(new int[] {r, c + 1});
                    if (r + 1 < h && !s.contains("XD")) next.add(new int[] {r + 1, c});
                }
                for (int[] n : next)
                    if (log[n[0]][n[1]] == null || steps[r][c] + wait + 1 < steps[n[0]][n[1]]) {
                        steps[n[0]][n[1]] = steps[r][c] + wait + 1;
                        log[n[0]][n[1]] = log[r][c] + "\nWAIT".repeat(wait) + "\nGOTO  (" + n[0] + ", " + n[1] + ")";
                    }
            }
        if (log[h - 1][w - 1] == null) System.out.println("FAILED");
        else System.out.println(log[h - 1][w - 1] + "\nDONE. Steps used: " + steps[h - 1][w - 1]);
    }
}
