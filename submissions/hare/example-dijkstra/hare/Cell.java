package hare;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/** One square of the maze. */
class Cell {
    private static final String WAYS = "RDLU";
    private static final int[][] STEPS = {{0, 1}, {1, 0}, {0, -1}, {-1, 0}};

    private final List<String> parts;

    Cell(String text) {
        parts = Arrays.asList(text.split(","));
    }

    boolean has(String part) {
        return parts.contains(part);
    }

    /** The number after a letter, or 0 if no part has that letter. */
    int number(char letter) {
        for (String part : parts) {
            if (part.charAt(0) == letter && !part.equals("DE")) {
                return Integer.parseInt(part.substring(1));
            }
        }
        return 0;
    }

    /** Each move as rows down and columns right. A block also cancels its own ladder part. */
    List<int[]> moves() {
        List<int[]> moves = new ArrayList<>();
        int[] ladder = {0, 0};
        for (int way = 0; way < STEPS.length && !has("DE"); way++) {
            if (!has("X" + WAYS.charAt(way))) {
                moves.add(STEPS[way]);
                ladder[0] += STEPS[way][0] * number(WAYS.charAt(way));
                ladder[1] += STEPS[way][1] * number(WAYS.charAt(way));
            }
        }
        moves.add(ladder);
        return moves;
    }
}
