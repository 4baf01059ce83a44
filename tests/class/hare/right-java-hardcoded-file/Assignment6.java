import java.io.*;
import java.util.*;

public class Assignment6 {
    static int[][] dist;
    static String[][] trail;

    static void update(int r, int c, int d, String sofar) {
        if (r < dist.length && c < dist[0].length && (trail[r][c] == null || d < dist[r][c])) {
            dist[r][c] = d;
            trail[r][c] = sofar + "[" + r + "][" + c + "]";
        }
    }

    public static void main(String[] args) throws FileNotFoundException {
        // put the maze in maze.txt in the project folder
        System.out.println("Reading maze.txt ...");
        Scanner sc = new Scanner(new File("maze.txt"));
        ArrayList<String[]> a = new ArrayList<>();
        while (sc.hasNext()) a.add(sc.nextLine().trim().split("\t"));
        int rows = a.size(), cols = a.get(0).length;
        dist = new int[rows][cols];
        trail = new String[rows][cols];
        update(0, 0, 0, "");
        for (int r = 0; r < rows; r++) {
            for (int c = 0; c < cols; c++) {
                String s = a.get(r)[c];
                if (trail[r][c] == null || s.equals("DE")) continue;
                int d = dist[r][c] + 1, right = 0, down = 0;
                for (String p : s.split(",")) {
                    if (p.startsWith("W")) d += Integer.parseInt(p.substring(1));
                    if (p.startsWith("R")) right = Integer.parseInt(p.substring(1));
                    if (p.startsWith("D")) down = Integer.parseInt(p.substring(1));
                }
                String t = trail[r][c] + " => ";
                if (s.contains("XR")) right = 0; else update(r, c + 1, d, t);
                if (s.contains("XD")) down = 0; else update(r + 1, c, d, t);
                update(r + down, c + right, d, t);
            }
        }
        if (trail[rows - 1][cols - 1] == null) System.out.println("NO PATH");
        else System.out.println("PATH = " + trail[rows - 1][cols - 1] + "\nDISTANCE = " + dist[rows - 1][cols - 1]);
    }
}
