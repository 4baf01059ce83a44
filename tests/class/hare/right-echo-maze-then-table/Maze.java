import java.nio.file.*;
import java.util.*;
import java.util.regex.*;

public class Maze {
    static String[][] g;
    static int[][] time, from;

    static int get(String s, String k) {
        Matcher m = Pattern.compile(k + "(\\d+)").matcher(s);
        return m.find() && !s.contains("X" + k) ? Integer.parseInt(m.group(1)) : 0;
    }

    static void relax(int r, int c, int r2, int c2) {
        if (r2 >= g.length || c2 >= g[0].length) return;
        int t = time[r][c] + get(g[r][c], "W") + 1;
        if (time[r2][c2] < 0 || t < time[r2][c2]) { time[r2][c2] = t; from[r2][c2] = r * 1000 + c; }
    }

    static void show(int r, int c) {
        if (r + c > 0) show(from[r][c] / 1000, from[r][c] % 1000);
        System.out.printf("| %4d | %3d | %3d | %-10s |%n", time[r][c], r, c, g[r][c]);
    }

    public static void main(String[] args) throws Exception {
        System.out.print("Please type the input file name >> ");
        g = Files.lines(Path.of(new Scanner(System.in).nextLine())).filter(l -> !l.isBlank()).map(l -> l.trim().split("\t")).toArray(String[][]::new);
        int n = g.length, m = g[0].length;
        time = new int[n][m];
        from = new int[n][m];
        System.out.println("\nYour maze:");
        for (int r = 0; r < n; r++) {
            Arrays.fill(time[r], -1);
            System.out.println(r + ":\t" + String.join("\t", g[r]));
        }
        time[0][0] = 0;
        for (int r = 0; r < n; r++)
            for (int c = 0; c < m; c++) {
                String s = g[r][c];
                if (time[r][c] < 0 || s.equals("DE")) continue;
                if (!s.contains("XD")) relax(r, c, r + 1, c);
                if (!s.contains("XR")) relax(r, c, r, c + 1);
                relax(r, c, r + get(s, "D"), c + get(s, "R"));
            }
        if (time[n - 1][m - 1] < 0) { System.out.println("This maze can't be solved"); return; }
        System.out.println("\n| Time | Row | Col | Square     |\n|------|-----|-----|------------|");
        show(n - 1, m - 1);
        System.out.println("\nThe hare needs " + time[n - 1][m - 1] + " time units.");
    }
}
