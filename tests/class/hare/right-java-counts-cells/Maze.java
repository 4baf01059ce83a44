import java.io.File;
import java.util.*;

public class Maze {
    static List<String[]> map = new ArrayList<>();
    static Map<String, List<String>> cache = new HashMap<>();

    static int read(String s, String k) {
        for (String p : s.split(",")) if (p.startsWith(k) && !s.contains("X" + k)) return Integer.parseInt(p.substring(1));
        return 0;
    }

    static List<String> helper(int r, int c) {
        if (r >= map.size() || c >= map.get(0).length || map.get(r)[c].equals("DE")) return null;
        String s = map.get(r)[c], id = "(" + r + "," + c + ")";
        if (s.equals("T")) return List.of(id);
        if (cache.containsKey(id)) return cache.get(id);
        List<List<String>> all = new ArrayList<>();
        if (!s.contains("XR")) all.add(helper(r, c + 1));
        if (!s.contains("XD")) all.add(helper(r + 1, c));
        if (read(s, "R") + read(s, "D") > 0) all.add(helper(r + read(s, "D"), c + read(s, "R")));
        all.removeIf(Objects::isNull);
        List<String> out = null;
        if (!all.isEmpty()) {
            out = new ArrayList<>(Collections.nCopies(read(s, "W") + 1, id));
            out.addAll(Collections.min(all, Comparator.comparingInt(List::size)));
        }
        cache.put(id, out);
        return out;
    }

    public static void main(String[] args) throws Exception {
        System.out.println("Enter the file name of your maze:");
        Scanner f = new Scanner(new File(new Scanner(System.in).nextLine()));
        while (f.hasNext()) map.add(f.nextLine().trim().split("\t"));
        List<String> p = helper(0, 0);
        System.out.println(p == null ? "Not solvable" : "Solution: " + String.join(", ", p) + "\nLength: " + p.size());
    }
}
