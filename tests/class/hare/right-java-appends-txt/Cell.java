public class Cell {
    int row, col, wait, right, down, dist = Integer.MAX_VALUE;
    boolean noRight, noDown;
    Cell prev;

    Cell(int row, int col, String text) {
        this.row = row;
        this.col = col;
        noRight = text.contains("XR") || text.equals("DE");
        noDown = text.contains("XD") || text.equals("DE");
        for (String p : text.split(",")) {
            if (p.startsWith("W")) wait = Integer.parseInt(p.substring(1));
            if (p.startsWith("R") && !noRight) right = Integer.parseInt(p.substring(1));
            if (p.startsWith("D") && !noDown) down = Integer.parseInt(p.substring(1));
        }
    }

    public String toString() {
        return (prev == null ? "" : prev + " --> ") + "(" + row + "," + col + ")" + (wait > 0 ? " [wait " + wait + "]" : "");
    }
}
