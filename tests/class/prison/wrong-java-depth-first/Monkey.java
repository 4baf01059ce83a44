import java.io.*;
import java.util.*;

public class Monkey {
    private static int[][] cells;
    private static boolean[] visited;
    private static Stack<Integer> trail = new Stack<>();

    // go forward, and back up at dead ends
    private static boolean walk(int id) {
        if (id == -1 || visited[id]) return false;
        visited[id] = true;
        trail.push(id);
        if (id == cells.length - 1) return true;
        for (int next : cells[id]) if (walk(next)) return true;
        trail.pop();
        return false;
    }

    public static void main(String[] args) throws IOException {
        Scanner user = new Scanner(System.in);
        System.out.println("Name of the maze file:");
        Scanner f = new Scanner(new File(user.nextLine()));
        cells = new int[f.nextInt()][];
        visited = new boolean[cells.length];
        while (f.hasNextInt()) cells[f.nextInt()] = new int[] {f.nextInt(), f.nextInt(), f.nextInt(), f.nextInt()};
        walk(0);
        System.out.println("Shortest path found! Name of the file to create:");
        PrintWriter out = new PrintWriter(user.nextLine());
        out.println(trail.size() - 1);
        for (int id : trail) out.print(id + " ");
        out.close();
    }
}
