import java.io.File;
import java.io.FileNotFoundException;
import java.io.PrintWriter;
import java.util.ArrayList;
import java.util.List;
import java.util.Scanner;

/** An example that is legal but not optimal: it keeps the first path that it finds. */
public class Escape {
    private final int[][] doors;
    private final boolean[] visited;
    private final List<Integer> path = new ArrayList<>();

    private Escape(Scanner file) {
        doors = new int[file.nextInt()][];
        visited = new boolean[doors.length];
        for (int block = 0; block < doors.length; block++) {
            doors[file.nextInt()] =
                new int[] {file.nextInt(), file.nextInt(), file.nextInt(), file.nextInt()};
        }
    }

    private boolean escapesFrom(int block) {
        visited[block] = true;
        path.add(block);
        for (int door : doors[block]) {
            if (block != doors.length - 1 && door != -1 && !visited[door] && escapesFrom(door)) {
                return true;
            }
        }
        if (block != doors.length - 1) {
            path.remove(path.size() - 1);
        }
        return block == doors.length - 1;
    }

    /** A new Scanner for each prompt, as many students write it. */
    private static String ask(String prompt) {
        System.out.print(prompt);
        return new Scanner(System.in).nextLine();
    }

    public static void main(String[] arguments) throws FileNotFoundException {
        Escape escape = new Escape(new Scanner(new File(ask("Prison file: "))));
        escape.escapesFrom(0);
        try (PrintWriter out = new PrintWriter(ask("Output file: "))) {
            escape.path.forEach(out::println);
            out.println(escape.path.size() - 1);
        }
    }
}
