package maze;

import java.nio.file.*;
import java.util.*;

public class Main {
    public static void main(String[] args) throws Exception {
        System.out.println("Which maze file should I open?");
        String name = new Scanner(System.in).nextLine();
        List<String[]> rows = new ArrayList<>();
        for (String line : Files.readAllLines(Path.of(name)))
            if (!line.isBlank()) rows.add(line.trim().split("\t"));
        new Maze(rows.toArray(new String[0][])).solve();
    }
}
