import java.io.*;
import java.util.*;

public class Maze {
    static ArrayList<String[]> maze = new ArrayList<>();
    static HashMap<List<Integer>, LinkedList<List<Integer>>> saved = new HashMap<>();

    static LinkedList<List<Integer>> solveHelper(int i, int j) {
        if (i >= maze.size() || j >= maze.get(0).length) return null;
        List<Integer> pos = Arrays.asList(i, j);
        if (saved.containsKey(pos)) return saved.get(pos);
        String s = maze.get(i)[j];
        if (s.equals("DE")) return null;
        if (s.equals("T")) return new LinkedList<>(List.of(pos));
        int w = 0, r = 0, d = 0;
        for (String t : s.split(",")) {
            if (t.charAt(0) == 'W') w = Integer.parseInt(t.substring(1));
            if (t.charAt(0) == 'R' && !s.contains("XR")) r = Integer.parseInt(t.substring(1));
            if (t.charAt(0) == 'D' && !s.contains("XD")) d = Integer.parseInt(t.substring(1));
        }
        ArrayList<LinkedList<List<Integer>>> options = new ArrayList<>();
        if (r > 0 || d > 0) options.add(solveHelper(i + d, j + r));
        if (!s.contains("XD")) options.add(solveHelper(i + 1, j));
        if (!s.contains("XR")) options.add(solveHelper(i, j + 1));
        LinkedList<List<Integer>> best = null;
        for (var o : options)
            if (o != null && (best == null || o.size() < best.size())) best = new LinkedList<>(o);
        for (int k = 0; best != null && k <= w; k++) best.addFirst(pos);
        saved.put(pos, best);
        return best;
    }

    public static void main(String[] args) throws Exception {
        System.out.print("Enter file name: ");
        BufferedReader br = new BufferedReader(new FileReader(new Scanner(System.in).next()));
        for (String line; (line = br.readLine()) != null; )
            if (!line.isBlank()) maze.add(line.trim().split("\t"));
        var answer = solveHelper(0, 0);
        if (answer == null) { System.out.println("No solution"); return; }
        System.out.println("The shortest path takes " + (answer.size() - 1) + " steps:");
        System.out.println(answer);
    }
}
