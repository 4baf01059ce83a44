import java.io.*;
import java.util.*;

public class HareGame {
    static void solve(List<String[]> g) {
        int n = g.size(), m = g.get(0).length;
        String[][] route = new String[n][m];
        int[][] len = new int[n][m];
        route[0][0] = "START (0, 0)";
        for (int i = 0; i < n; i++) for (int j = 0; j < m; j++) {
            String s = g.get(i)[j];
            if (route[i][j] == null || s.equals("DE")) continue;
            int w = 0, a = 0, b = 0, d = s.contains("XD") ? 0 : 1, r = s.contains("XR") ? 0 : 1;
            for (String t : s.split(",")) switch (t.charAt(0)) {
                case 'W' -> w = Integer.parseInt(t.substring(1));
                case 'D' -> a = Integer.parseInt(t.substring(1));
                case 'R' -> b = Integer.parseInt(t.substring(1));
            }
            for (int[] p : new int[][] {{i + d, j}, {i, j + r}, {i + a * d, j + b * r}}) {
                int y = p[0], x = p[1];
                if (y >= n || x >= m || (route[y][x] != null && len[y][x] <= len[i][j] + w + 1)) continue;
                len[y][x] = len[i][j] + w + 1;
                route[y][x] = route[i][j] + ", wait".repeat(w) + ", (" + y + ", " + x + ")";
            }
        }
        if (route[n - 1][m - 1] == null) System.out.println("Sorry, the hare is stuck.");
        else System.out.println(route[n - 1][m - 1] + " END\nThe length of the shortest path is " + len[n - 1][m - 1] + ".");
    }

    public static void main(String[] args) {
        Scanner in = new Scanner(System.in);
        int solved = 0;
        do {
            System.out.print("What is the name of your maze file? ");
            try (Scanner f = new Scanner(new File(in.nextLine().trim()))) {
                List<String[]> g = new ArrayList<>();
                while (f.hasNext()) g.add(f.nextLine().trim().split("\t"));
                solve(g);
                solved++;
            } catch (FileNotFoundException e) {
                System.out.println("I couldn't find that one.");
            }
            System.out.print("Solve another maze? (y/n): ");
        } while (in.nextLine().trim().equalsIgnoreCase("y"));
        System.out.println("Mazes tried: " + solved + ". Goodbye!");
    }
}
