package maze;

import java.io.*;
import java.util.*;

public class Main {
    public static void main(String[] args) throws IOException {
        Scanner keyboard = new Scanner(System.in);
        System.out.println("Please enter the name of the maze file:");
        Scanner file = new Scanner(new File(keyboard.nextLine()));
        ArrayList<String[]> rows = new ArrayList<>();
        while (file.hasNextLine()) {
            String line = file.nextLine().trim();
            if (!line.isEmpty()) rows.add(line.split("\t"));
        }
        List<String> path = new Maze(rows.toArray(new String[0][])).solve();
        if (path == null) System.out.println("There is no path. Length: infinity");
        else System.out.println(String.join(" -> ", path) + ". Length: " + (path.size() - 1));
    }
}
