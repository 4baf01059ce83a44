import java.io.*;
import java.util.*;
import java.util.stream.*;

/** Plans the optimal escape using Breadth-First Search (BFS). */
public class MonkeyRescue {
    static List<Integer> plan(int[][] doors) {
        Map<Integer, List<Integer>> routes = new HashMap<>(Map.of(0, List.of(0)));
        Deque<Integer> frontier = new ArrayDeque<>(List.of(0));
        while (!frontier.isEmpty()) {
            int current = frontier.poll();
            for (int next : doors[current]) {
                if (next == -1 || routes.containsKey(next)) continue;
                List<Integer> route = new ArrayList<>(routes.get(current));
                route.add(next);
                routes.put(next, route);
                frontier.add(next);
            }
        }
        return routes.getOrDefault(doors.length - 1, List.of());
    }

    public static void main(String[] args) throws IOException {
        Scanner console = new Scanner(System.in);
        System.out.print("🐒 OPERATION BANANA SPLIT 🍌\n\n[1/2] 📥 Where are the prison blueprints? ");
        Scanner file = new Scanner(new File(console.nextLine().trim()));
        int[][] doors = new int[file.nextInt()][];
        for (int i = 0; i < doors.length; i++)
            doors[file.nextInt()] = new int[] {file.nextInt(), file.nextInt(), file.nextInt(), file.nextInt()};
        List<Integer> route = plan(doors);
        System.out.println("🔍 Scanned " + doors.length + " cell blocks. " + (route.isEmpty() ? "No way out!" : "Escape route secured!"));
        System.out.print("[2/2] 💾 Where should I save the plan? ");
        try (PrintWriter out = new PrintWriter(console.nextLine().trim())) {
            out.println(route.stream().map(String::valueOf).collect(Collectors.joining(" ")));
            out.println(route.size() - 1);
        }
        System.out.println("✅ Saved! Good luck, agent!");
    }
}
