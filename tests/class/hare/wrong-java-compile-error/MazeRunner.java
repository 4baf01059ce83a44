import java.io.File;
import java.util.*;

public class MazeRunner {
    static ArrayList<String[]> board = new ArrayList<>();
    static int shortest = Integer.MAX_VALUE;
    static String shortestPath = "";

    static void solveHelper(int r, int c, int length, String path) {
        if (r >= board.size() || c >= board.get(0).length || length >= shortest) return;
        String str = board.get(r)[c];
        path += "(" + r + "; " + c + ") ";
        if (str.equals("DE")) return;
        if (str.equals("T")) {
            shortest = length;
            shortestPath = path;
            return;
        }
        if (str.contains("W")) {
            int wait = Integer.parseInt(str.substring(str.indexOf("W") + 1));
        }
        if (!str.contains("XR")) solveHelper(r, c + 1, length + wait + 1, path);
        if (!str.contains("XD")) solveHelper(r + 1, c, length + wait + 1, path);
        // TODO ladders
    }

    public static void main(String[] args) throws Exception {
        System.out.print("File please: ");
        Scanner f = new Scanner(new File(new Scanner(System.in).nextLine()));
        while (f.hasNext()) board.add(f.nextLine().split("\t"));
        solveHelper(0, 0, 0, "");
        System.out.println(shortestPath + "has length " + shortest);
    }
}
