package runner;

import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Properties;

/** Keeps its right hand on the wall. */
class Explorer {
    /** East, south, west and north. */
    private static final int[][] STEPS = {{0, 1}, {1, 0}, {0, -1}, {-1, 0}};

    private final List<String> maze;
    private final Properties letters = new Properties();
    private final List<String> words = new ArrayList<>();
    private int row, column, facing, run;

    Explorer(List<String> maze) throws IOException {
        this.maze = maze;
        letters.load(Explorer.class.getResourceAsStream("/letters.properties"));
        while (maze.get(row).charAt(0) == '#') row++;
    }

    String explore() {
        while (column < maze.get(0).length() - 1) {
            if (isOpen((facing + 1) % 4)) turn(1, "right");
            while (!isOpen(facing)) turn(3, "left");
            row += STEPS[facing][0];
            column += STEPS[facing][1];
            run++;
        }
        endRun();
        return String.join(" ", words);
    }

    private boolean isOpen(int way) {
        return maze.get(row + STEPS[way][0]).charAt(column + STEPS[way][1]) != '#';
    }

    private void turn(int quarters, String side) {
        endRun();
        words.add(letters.getProperty(side));
        facing = (facing + quarters) % 4;
    }

    private void endRun() {
        if (run > 0) words.add(run == 1 ? "F" : run + "F");
        run = 0;
    }
}
