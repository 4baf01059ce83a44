package hare;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Paths;
import java.util.List;
import java.util.Scanner;

/** Asks for a maze and prints its shortest path. */
public class Main {
    public static void main(String[] arguments) throws IOException {
        System.out.print("Maze file: ");
        Maze maze = new Maze(Files.readAllLines(Paths.get(new Scanner(System.in).nextLine())));
        List<String> path = maze.solve();
        if (path.isEmpty()) {
            System.out.println("There is no path.");
        } else {
            System.out.println("Shortest path of length " + (path.size() - 1) + ":");
            System.out.println(String.join("->", path));
        }
    }
}
