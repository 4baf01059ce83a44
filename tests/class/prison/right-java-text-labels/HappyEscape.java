import java.io.*;
import java.util.*;

public class HappyEscape {
    static int[][] load(String name) throws IOException {
        Scanner s = new Scanner(new File(name));
        int[][] doors = new int[s.nextInt()][4];
        for (int[] d : doors) {
            s.nextInt(); // id, always in order
            for (int k = 0; k < 4; k++) d[k] = s.nextInt();
        }
        return doors;
    }

    static List<Integer> search(int[][] doors) {
        boolean[] seen = new boolean[doors.length];
        Deque<List<Integer>> q = new ArrayDeque<>();
        q.add(List.of(0));
        seen[0] = true;
        while (!q.isEmpty()) {
            List<Integer> p = q.poll();
            int last = p.get(p.size() - 1);
            if (last == doors.length - 1) return p;
            for (int v : doors[last]) {
                if (v < 0 || seen[v]) continue;
                seen[v] = true;
                List<Integer> longer = new ArrayList<>(p);
                longer.add(v);
                q.add(longer);
            }
        }
        return null;
    }

    public static void main(String[] args) throws IOException {
        Scanner in = new Scanner(System.in);
        System.out.println("Help Happy escape!\nWhat file describes the prison?");
        List<Integer> p = search(load(in.next()));
        System.out.println("Where should I save the escape plan?");
        PrintStream out = new PrintStream(in.next());
        out.println(p == null ? "No escape" : "Path: " + p + "\nLength: " + (p.size() - 1));
        out.close();
        System.out.println("Saved.");
    }
}
