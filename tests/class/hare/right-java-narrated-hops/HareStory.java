import java.io.File;
import java.util.*;

public class HareStory {
    static List<String[]> field = new ArrayList<>();
    static Integer[][] known;
    static int[][][] go;

    static int amount(String cell, String key) {
        if (cell.equals("DE") || cell.contains("X" + key)) return 0;
        for (String p : cell.split(",")) if (p.startsWith(key)) return Integer.parseInt(p.substring(1));
        return 0;
    }

    static int best(int r, int c) {
        if (r >= field.size() || c >= field.get(0).length) return 999999;
        String s = field.get(r)[c];
        if (s.equals("T")) return 0;
        if (s.equals("DE")) return 999999;
        if (known[r][c] != null) return known[r][c];
        int[][] moves = {{0, s.contains("XR") ? 0 : 1}, {s.contains("XD") ? 0 : 1, 0}, {amount(s, "D"), amount(s, "R")}};
        int low = 999999;
        for (int[] m : moves) {
            if (m[0] + m[1] == 0) continue;
            int t = 1 + amount(s, "W") + best(r + m[0], c + m[1]);
            if (t < low) { low = t; go[r][c] = m; }
        }
        return known[r][c] = low;
    }

    public static void main(String[] args) throws Exception {
        System.out.println("Welcome to the Hare Maze!\nWhich maze should the hare try today?");
        Scanner f = new Scanner(new File(new Scanner(System.in).nextLine()));
        while (f.hasNext()) field.add(f.nextLine().trim().split("\t"));
        known = new Integer[field.size()][field.get(0).length];
        go = new int[field.size()][field.get(0).length][];
        int total = best(0, 0), r = 0, c = 0;
        if (total >= 999999) { System.out.println("Oh no, the hare is trapped!"); return; }
        System.out.println("The hare starts at row 0, column 0.");
        while (!field.get(r)[c].equals("T")) {
            int wait = amount(field.get(r)[c], "W");
            if (wait > 0) System.out.println("It naps there for " + wait + " turn(s).");
            int[] m = go[r][c];
            r += m[0];
            c += m[1];
            String verb = m[0] + m[1] > 1 ? "takes the ladder" : m[0] == 1 ? "hops down" : "hops right";
            System.out.println("It " + verb + " to row " + r + ", column " + c + ".");
        }
        System.out.println("The hare made it out after " + total + " turns!");
    }
}
