import java.io.*;
import java.util.*;

public class Program6 {
    public static void main(String[] args) throws IOException {
        System.out.println("Type the file name and hit enter");
        Scanner f = new Scanner(new File(new Scanner(System.in).nextLine()));
        List<String[]> g = new ArrayList<>();
        while (f.hasNext()) g.add(f.nextLine().trim().split("\t"));
        Map<String, List<String>> best = new HashMap<>();
        best.put("(0, 0)", List.of("(0, 0)"));
        for (int r = 0; r < g.size(); r++)
            for (int c = 0; c < g.get(r).length; c++) {
                String s = g.get(r)[c], me = "(" + r + ", " + c + ")";
                if (!best.containsKey(me) || s.equals("DE")) continue;
                int[] v = new int[128];
                for (String t : s.split(",")) if (t.matches(".\\d+")) v[t.charAt(0)] = Integer.parseInt(t.substring(1));
                int d = s.contains("XD") ? 0 : 1, e = s.contains("XR") ? 0 : 1;
                for (int[] m : new int[][] {{d, 0}, {0, e}, {d * v['D'], e * v['R']}}) {
                    String to = "(" + (r + m[0]) + ", " + (c + m[1]) + ")";
                    List<String> p = new ArrayList<>(best.get(me));
                    p.addAll(Collections.nCopies(v['W'], me));
                    p.add(to);
                    if (!best.containsKey(to) || p.size() < best.get(to).size()) best.put(to, p);
                }
            }
        List<String> p = best.get("(" + (g.size() - 1) + ", " + (g.get(0).length - 1) + ")");
        if (p == null) System.out.println("Not solvable");
        else System.out.println("Maze is " + g.size() + " by " + g.get(0).length + "\nPath: " + p + "\nPath length: " + p.size());
    }
}
