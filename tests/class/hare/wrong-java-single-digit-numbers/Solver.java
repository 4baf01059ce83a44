import java.io.File;
import java.util.*;

public class Solver {
    static List<String[]> t = new ArrayList<>();
    static int[][] d;
    static String[][] p;

    static int digit(String s, String k) {
        if (!s.contains(k) || s.contains("X" + k)) return 0;
        return s.charAt(s.indexOf(k) + 1) - '0';
    }

    static void visit(int r, int c, int len, String path) {
        if (r >= d.length || c >= d[0].length || (p[r][c] != null && d[r][c] <= len)) return;
        String s = t.get(r)[c];
        if (s.equals("DE")) return;
        d[r][c] = len;
        p[r][c] = path += "[" + r + "," + c + "]";
        len += 1 + digit(s, "W");
        visit(r + digit(s, "D"), c + digit(s, "R"), len, path);
        if (!s.contains("XR")) visit(r, c + 1, len, path);
        if (!s.contains("XD")) visit(r + 1, c, len, path);
    }

    public static void main(String[] args) throws Exception {
        System.out.print("Enter path to maze: ");
        Scanner f = new Scanner(new File(new Scanner(System.in).nextLine()));
        while (f.hasNext()) t.add(f.nextLine().trim().split("\t"));
        int n = t.size(), m = t.get(0).length;
        d = new int[n][m];
        p = new String[n][m];
        visit(0, 0, 0, "");
        System.out.println("+------------------+\n|     RESULTS      |\n+------------------+");
        if (p[n - 1][m - 1] == null) System.out.println("No result");
        else System.out.println("Cost ..... " + d[n - 1][m - 1] + "\nSquares .. " + p[n - 1][m - 1]);
    }
}
