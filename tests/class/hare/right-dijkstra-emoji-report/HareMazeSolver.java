import java.nio.file.*;
import java.util.*;

/** Finds the optimal route through the maze using Dijkstra's algorithm. */
public class HareMazeSolver {
    record State(int row, int col, int time, State parent) {}

    /** Extracts the numeric value that follows the given prefix. */
    static int valueOf(String cell, String prefix) {
        return Arrays.stream(cell.split(",")).filter(t -> t.matches(prefix + "\\d+"))
                .mapToInt(t -> Integer.parseInt(t.substring(1))).sum();
    }

    public static void main(String[] args) throws Exception {
        System.out.println("╔══════════════════════════════╗\n║  🐇 HARE MAZE SOLVER v2.0 🐇 ║\n╚══════════════════════════════╝");
        System.out.print("📂 Enter your maze file (e.g., maze1.txt): ");
        String[][] grid = Files.lines(Path.of(new Scanner(System.in).nextLine().trim()))
                .filter(l -> !l.isBlank()).map(l -> l.trim().split("\t")).toArray(String[][]::new);
        int rows = grid.length, cols = grid[0].length, explored = 0;
        System.out.printf("✅ Loaded a %d x %d maze!%n🚩 Start: (0, 0)   🥕 Target: (%d, %d)%n%n", rows, cols, rows - 1, cols - 1);
        boolean[][] seen = new boolean[rows][cols];
        PriorityQueue<State> queue = new PriorityQueue<>(Comparator.comparingInt(State::time));
        queue.add(new State(0, 0, 0, null));
        while (!queue.isEmpty()) {
            State s = queue.poll();
            if (s.row >= rows || s.col >= cols || seen[s.row][s.col]) continue;
            seen[s.row][s.col] = true;
            explored++;
            String cell = grid[s.row][s.col];
            if (cell.equals("T")) { report(s, grid, explored); return; }
            if (cell.equals("DE")) continue;
            int t = s.time + 1 + valueOf(cell, "W"), dr = 0, dc = 0;
            if (!cell.contains("XR")) { queue.add(new State(s.row, s.col + 1, t, s)); dc = valueOf(cell, "R"); }
            if (!cell.contains("XD")) { queue.add(new State(s.row + 1, s.col, t, s)); dr = valueOf(cell, "D"); }
            queue.add(new State(s.row + dr, s.col + dc, t, s));
        }
        System.out.println("❌ Oh no! The carrot cannot be reached.");
    }

    static void report(State end, String[][] grid, int explored) {
        LinkedList<State> path = new LinkedList<>();
        for (State s = end; s != null; s = s.parent) path.addFirst(s);
        System.out.println("🎉 Optimal route found!");
        int i = 1, waited = 0;
        for (State s : path) {
            int w = valueOf(grid[s.row][s.col], "W");
            waited += w;
            System.out.printf("  Step %d: (%d, %d)%s%n", i++, s.row, s.col, w > 0 ? "  ⏳ waiting " + w + " turn(s)" : "");
        }
        System.out.printf("%n📊 Summary%n  • Cells explored: %d%n  • Moves: %d%n  • Waits: %d%n  • Total length: %d%n", explored, path.size() - 1, waited, end.time);
        System.out.printf("%nThe hare made it safely from (0, 0) to (%d, %d). Happy hopping! ✨%n", end.row, end.col);
    }
}
