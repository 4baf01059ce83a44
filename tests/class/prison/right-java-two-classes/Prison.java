import java.io.*;
import java.util.*;

public class Prison {
    private final CellBlock[] blocks;

    public Prison(Scanner in) {
        blocks = new CellBlock[in.nextInt()];
        for (int i = 0; i < blocks.length; i++) {
            int id = in.nextInt();
            blocks[id] = new CellBlock();
            for (int k = 0; k < 4; k++) blocks[id].addDoor(in.nextInt());
        }
    }

    // breadth first search
    public List<Integer> escape() {
        Map<Integer, Integer> parent = new HashMap<>(Map.of(0, -1));
        Queue<Integer> q = new LinkedList<>(List.of(0));
        while (!q.isEmpty()) {
            int u = q.remove();
            for (int v : blocks[u].getDoors()) if (parent.putIfAbsent(v, u) == null) q.add(v);
        }
        LinkedList<Integer> path = new LinkedList<>();
        for (int v = blocks.length - 1; parent.containsKey(v); v = parent.get(v)) path.addFirst(v);
        return path;
    }

    public static void main(String[] args) throws IOException {
        Scanner kb = new Scanner(System.in);
        System.out.print("Enter the prison file: ");
        List<Integer> path = new Prison(new Scanner(new File(kb.nextLine()))).escape();
        System.out.print("Enter the output file: ");
        try (PrintWriter out = new PrintWriter(kb.nextLine())) {
            for (int v : path) out.println(v);
            out.println(path.size() - 1);
        }
    }
}
