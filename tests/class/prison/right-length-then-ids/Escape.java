import java.io.*;
import java.util.*;

class CellBlock {
    private final List<Integer> doors = new ArrayList<>();
    void addDoor(int id) { if (id != -1) doors.add(id); }
    List<Integer> getDoors() { return doors; }
}

public class Escape {
    // breadth first search, gives back the block each block was reached from
    static int[] search(CellBlock[] blocks) {
        int[] prev = new int[blocks.length];
        Arrays.fill(prev, -1);
        prev[0] = 0;
        Queue<Integer> q = new LinkedList<>(List.of(0));
        while (!q.isEmpty()) {
            int u = q.poll();
            for (int v : blocks[u].getDoors()) if (prev[v] < 0) { prev[v] = u; q.add(v); }
        }
        return prev;
    }

    public static void main(String[] args) throws IOException {
        Scanner kb = new Scanner(System.in);
        System.out.print("Prison file: ");
        Scanner f = new Scanner(new File(kb.nextLine()));
        CellBlock[] blocks = new CellBlock[f.nextInt()];
        for (int i = 0; i < blocks.length; i++) {
            blocks[f.nextInt()] = new CellBlock();
            for (int k = 0; k < 4; k++) blocks[i].addDoor(f.nextInt());
        }
        int[] prev = search(blocks);
        if (prev[blocks.length - 1] < 0) { System.out.println("No escape."); return; }
        LinkedList<Integer> path = new LinkedList<>(List.of(blocks.length - 1));
        while (path.peek() != 0) path.push(prev[path.peek()]);
        System.out.print("Output file: ");
        try (PrintWriter out = new PrintWriter(kb.nextLine())) {
            out.println(path.size() - 1);
            for (int id : path) out.println(id);
        }
    }
}
