import java.io.*;
import java.util.*;

public class Game {
    static int num(String s, String k) {
        if (s.contains("X" + k)) return 0;
        for (String p : s.split(",")) if (p.matches(k + "\\d+")) return Integer.parseInt(p.substring(1));
        return 0;
    }

    // BFS where a state is {row, col, turns already waited, index of parent}
    static void solve(List<String[]> g) {
        List<int[]> q = new ArrayList<>();
        boolean[][] seen = new boolean[g.size()][g.get(0).length];
        for (int r = 0; r < g.size(); r++) {
            int c = Arrays.asList(g.get(r)).indexOf("S");
            if (c >= 0) { q.add(new int[] {r, c, 0, -1}); seen[r][c] = true; }
        }
        for (int i = 0; i < q.size(); i++) {
            int r = q.get(i)[0], c = q.get(i)[1], w = q.get(i)[2];
            String s = g.get(r)[c];
            if (s.equals("T")) {
                LinkedList<String> out = new LinkedList<>();
                for (int k = i; k >= 0; k = q.get(k)[3]) out.addFirst("<" + q.get(k)[0] + "," + q.get(k)[1] + ">");
                System.out.println("*** SOLVED in " + (out.size() - 1) + " moves ***\n" + String.join(" ", out));
                return;
            }
            if (s.equals("DE")) continue;
            if (w < num(s, "W")) { q.add(new int[] {r, c, w + 1, i}); continue; }
            int[][] mv = {{0, 1}, {1, 0}, {0, -1}, {-1, 0}, {num(s, "D") - num(s, "U"), num(s, "R") - num(s, "L")}};
            for (int k = 0; k < 5; k++) {
                if (k < 4 && s.contains("X" + "RDLU".charAt(k))) continue;
                int a = r + mv[k][0], b = c + mv[k][1];
                if (a < 0 || b < 0 || a >= seen.length || b >= seen[0].length || seen[a][b]) continue;
                seen[a][b] = true;
                q.add(new int[] {a, b, 0, i});
            }
        }
        System.out.println("*** NO WAY OUT ***");
    }

    public static void main(String[] args) {
        Scanner in = new Scanner(System.in);
        do {
            System.out.print("Enter the maze file name: ");
            try (Scanner f = new Scanner(new File(in.nextLine().trim()))) {
                List<String[]> g = new ArrayList<>();
                while (f.hasNext()) g.add(f.nextLine().trim().split("\t"));
                solve(g);
            } catch (FileNotFoundException e) { System.out.println("File not found!"); }
            System.out.print("Solve another maze? (y/n): ");
        } while (in.nextLine().trim().equalsIgnoreCase("y"));
        System.out.println("Goodbye!");
    }
}
