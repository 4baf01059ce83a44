import java.io.*;
import java.util.*;

public class Main {
    record Cell(int row, int col) {}
    static List<String[]> maze = new ArrayList<>();
    static Map<Cell, List<Cell>> cache = new HashMap<>();

    static List<Cell> solveHelper(int r, int c) {
        if (r >= maze.size() || c >= maze.get(0).length) return null;
        Cell me = new Cell(r, c);
        if (cache.containsKey(me)) return cache.get(me);
        cache.put(me, null);
        String s = maze.get(r)[c];
        if (s.equals("DE")) { System.out.println("hit DE at " + r + "," + c); return null; }
        if (s.equals("T")) { cache.put(me, List.of(me)); return cache.get(me); }
        int w = 0, dr = 0, dc = 0;
        for (String t : s.split(",")) {
            if (t.startsWith("W")) w = Integer.parseInt(t.substring(1));
            if (t.startsWith("R") && !s.contains("XR")) dc = Integer.parseInt(t.substring(1));
            if (t.startsWith("D") && !s.contains("XD")) dr = Integer.parseInt(t.substring(1));
        }
        if (dr + dc > 0) System.out.println("DEBUG ladder (" + r + "," + c + ") -> (" + (r + dr) + "," + (c + dc) + ")"); // TODO remove
        List<Cell> best = solveHelper(r + dr, c + dc);
        if (!s.contains("XR")) best = shorter(best, solveHelper(r, c + 1));
        if (!s.contains("XD")) best = shorter(best, solveHelper(r + 1, c));
        if (best == null) return null;
        List<Cell> out = new ArrayList<>(Collections.nCopies(w + 1, me));
        out.addAll(best);
        cache.put(me, out);
        return out;
    }

    static List<Cell> shorter(List<Cell> a, List<Cell> b) {
        return a == null || (b != null && b.size() < a.size()) ? b : a;
    }

    public static void main(String[] args) throws IOException {
        System.out.println("file name:");
        Scanner f = new Scanner(new File(new Scanner(System.in).next()));
        while (f.hasNext()) maze.add(f.nextLine().trim().split("\t"));
        System.out.println("rows=" + maze.size() + " cols=" + maze.get(0).length);
        List<Cell> p = solveHelper(0, 0);
        if (p == null) System.out.println("no solution");
        else System.out.println(p + "\nlength = " + (p.size() - 1));
    }
}
