import java.util.*;

public class CellBlock {
    private final List<Integer> doors = new ArrayList<>();

    public void addDoor(int to) { if (to != -1) doors.add(to); }

    public List<Integer> getDoors() { return Collections.unmodifiableList(doors); }
}
