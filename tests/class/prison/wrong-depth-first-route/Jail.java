import java.io.*;
import java.util.*;

public class Jail {
    static int[][] c;
    static boolean[] been;
    static ArrayList<Integer> path = new ArrayList<>();

    // backs up when it hits a dead end
    static boolean walk(int b) {
        if (b == -1 || been[b]) return false;
        been[b] = true;
        path.add(b);
        if (b == c.length - 1) return true;
        for (int d : c[b]) if (walk(d)) return true;
        path.remove(path.size() - 1);
        return false;
    }

    public static void main(String[] args) throws IOException {
        Scanner k = new Scanner(System.in);
        System.out.println("Which jail is the monkey in?");
        Scanner s = new Scanner(new File(k.nextLine()));
        c = new int[s.nextInt()][4];
        been = new boolean[c.length];
        for (int[] r : c) { s.nextInt(); for (int j = 0; j < 4; j++) r[j] = s.nextInt(); }
        walk(0);
        System.out.println("Shortest path found! Name a file for it:");
        try (PrintWriter w = new PrintWriter(k.nextLine())) {
            w.println(path.size() - 1);
            for (int b : path) w.print(b + " ");
        }
    }
}
