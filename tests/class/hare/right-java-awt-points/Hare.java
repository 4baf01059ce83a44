import java.awt.Point;
import java.nio.file.*;
import java.util.*;

public class Hare {
    static int get(String cell, String letter) {
        for (String s : cell.split(","))
            if (s.matches(letter + "[0-9]+") && !cell.contains("X" + letter)) return Integer.valueOf(s.substring(1));
        return 0;
    }

    public static void main(String[] args) throws Exception {
        System.out.println("input file?");
        String[] lines = Files.readString(Path.of(new Scanner(System.in).nextLine())).trim().split("\\R");
        int height = lines.length, width = lines[0].trim().split("\t").length;
        Map<Point, Integer> time = new HashMap<>();
        Map<Point, Point> from = new HashMap<>();
        time.put(new Point(0, 0), 0);
        for (int y = 0; y < height; y++) {
            String[] row = lines[y].trim().split("\t");
            for (int x = 0; x < width; x++) {
                Point p = new Point(x, y);
                if (!time.containsKey(p) || row[x].equals("DE")) continue;
                List<Point> exits = new ArrayList<>();
                exits.add(new Point(x + get(row[x], "R"), y + get(row[x], "D")));
                if (!row[x].contains("XR")) exits.add(new Point(x + 1, y));
                if (!row[x].contains("XD")) exits.add(new Point(x, y + 1));
                int t = time.get(p) + get(row[x], "W") + 1;
                for (Point q : exits)
                    if (t < time.getOrDefault(q, Integer.MAX_VALUE)) { time.put(q, t); from.put(q, p); }
            }
        }
        Point goal = new Point(width - 1, height - 1);
        if (!time.containsKey(goal)) { System.out.println("target not reachable"); return; }
        Deque<Point> stack = new ArrayDeque<>();
        for (Point p = goal; p != null; p = from.get(p)) stack.push(p);
        System.out.println("shortest path (x is across, y is down):");
        for (Point p : stack) System.out.println(p);
        System.out.println("length with waiting is " + time.get(goal));
    }
}
