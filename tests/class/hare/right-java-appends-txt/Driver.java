import java.io.File;
import java.util.*;

public class Driver {
    static List<List<Cell>> grid = new ArrayList<>();

    static void relax(Cell a, int down, int right) {
        if (a.row + down >= grid.size() || a.col + right >= grid.get(0).size()) return;
        Cell b = grid.get(a.row + down).get(a.col + right);
        if (a.dist + a.wait + 1 < b.dist) { b.dist = a.dist + a.wait + 1; b.prev = a; }
    }

    public static void main(String[] args) throws Exception {
        System.out.print("Maze name (without .txt): ");
        Scanner f = new Scanner(new File(new Scanner(System.in).nextLine() + ".txt"));
        while (f.hasNext()) {
            List<Cell> row = new ArrayList<>();
            for (String s : f.nextLine().trim().split("\t")) row.add(new Cell(grid.size(), row.size(), s));
            grid.add(row);
        }
        Cell last = grid.get(0).get(0);
        last.dist = 0;
        for (List<Cell> row : grid)
            for (Cell c : row) {
                last = c;
                if (c.dist == Integer.MAX_VALUE) continue;
                if (!c.noRight) relax(c, 0, 1);
                if (!c.noDown) relax(c, 1, 0);
                relax(c, c.down, c.right);
            }
        if (last.prev == null) System.out.println("The target is unreachable.");
        else System.out.println("Shortest path: " + last + "\nShortest path length: " + last.dist);
    }
}
