import java.nio.file.Files;
import java.nio.file.Paths;
import java.util.*;

/**
 * A recursive solver of classic mazes that shares no code with mazejudge. Tests replace the faults
 * below.
 */
public class Hare {
    static final List<String> FAULTS = Arrays.asList("".split(" "));
    static final int NEVER = Integer.MAX_VALUE;
    static String[][] map;
    static int lastRow, lastColumn;
    static Map<List<Integer>, List<Integer>> next = new HashMap<>();

    static int number(int row, int column, char letter) {
        for (String part : map[row][column].split(","))
            if (part.matches(letter + "[0-9]+")) return Integer.parseInt(part.substring(1));
        return 0;
    }

    static List<int[]> moves(int row, int column) {
        String cell = map[row][column];
        boolean onEdge = row == lastRow || column == lastColumn,
                heeds = !(onEdge && FAULTS.contains("ignores-edge-blocks"));
        boolean noRight = cell.contains("XR") && heeds && !FAULTS.contains("ignores-no-right");
        boolean noDown = cell.contains("XD") && heeds && !FAULTS.contains("ignores-no-down");
        int down = noDown || FAULTS.contains("ignores-ladders") ? 0 : number(row, column, 'D');
        int right = noRight || FAULTS.contains("ignores-ladders") ? 0 : number(row, column, 'R');
        List<int[]> moves = new ArrayList<>();
        if (cell.equals("DE") && !FAULTS.contains("ignores-dead-ends")
                && !(onEdge && FAULTS.contains("ignores-edge-dead-ends")))
            return moves;
        if (FAULTS.contains("crashes-on-long-ladders") && down + right > 9)
            throw new IllegalStateException(cell);
        if (!noDown && !(down > 0 && FAULTS.contains("ladder-replaces-step")))
            moves.add(new int[] {1, 0});
        if (!noRight && !(right > 0 && FAULTS.contains("ladder-replaces-step")))
            moves.add(new int[] {0, 1});
        if (FAULTS.contains("split-diagonal"))
            moves.addAll(List.of(new int[] {down, 0}, new int[] {0, right}));
        else
            moves.add(new int[] {down, right});
        moves.removeIf(move
                -> move[0] + move[1] == 0 || row + move[0] > lastRow
                        || column + move[1] > lastColumn);
        return moves;
    }

    static int solve(int row, int column) {
        int best = row == lastRow && column == lastColumn ? 0 : NEVER;
        for (int[] move : moves(row, column)) {
            int rest = solve(row + move[0], column + move[1]);
            if (rest == NEVER && !FAULTS.contains("overflow")) continue;
            int wait = FAULTS.contains("waits-not-counted")
                    ? 0
                    : number(row + move[0], column + move[1], 'W');
            boolean isBetter = rest + 1 + wait < best;
            if (isBetter) best = rest + 1 + wait;
            if (isBetter || FAULTS.contains("path-takes-other-branch") && rest != NEVER)
                next.put(List.of(row, column), List.of(row + move[0], column + move[1]));
        }
        return best;
    }

    public static void main(String[] arguments) throws Exception {
        System.out.print("Map: ");
        map = Files.lines(Paths.get(new Scanner(System.in).nextLine()))
                      .map(line -> line.split("\t"))
                      .toArray(String[][] ::new);
        lastRow = map.length - 1;
        lastColumn = map[0].length - 1;
        int length = solve(0, 0), place = 0;
        if (length == NEVER) {
            System.out.println("There is no path.");
            return;
        }
        System.out.println("Shortest path of length "
                + (FAULTS.contains("doubles-length") ? 2 * length : length) + ":");
        if (FAULTS.contains("endless-path")) next.put(next.get(List.of(0, 0)), List.of(0, 0));
        for (List<Integer> at = List.of(0, 0); at != null; at = next.get(at))
            if (place++ != 2 || !FAULTS.contains("path-skips-cells"))
                System.out.print(("(" + at.get(0) + ", " + at.get(1) + ")->")
                                .repeat(1 + number(at.get(0), at.get(1), 'W')));
    }
}
