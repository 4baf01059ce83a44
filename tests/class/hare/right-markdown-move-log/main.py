"""Hare Maze Pathfinder: a clean, readable dynamic-programming solution."""
from pathlib import Path


def options(cell: str) -> tuple[int, list[tuple[str, int, int]]]:
    """Return the wait time and all legal moves for a cell."""
    values = {t[0]: int(t[1:]) for t in cell.split(",") if t[1:].isdigit()}
    right, down = int("XR" not in cell), int("XD" not in cell)
    moves = [("Move right", 0, right), ("Move down", down, 0),
             ("Take ladder", down * values.get("D", 0), right * values.get("R", 0))]
    return values.get("W", 0), [m for m in moves if cell != "DE" and m[1] + m[2]]


def main() -> None:
    print("=" * 50 + "\n🐰  Welcome to the Hare Maze Pathfinder!\n" + "=" * 50)
    while not (file := Path(input("👉 Please provide the maze file: ").strip())).is_file():
        print("⚠️  Hmm, that file doesn't seem to exist. Let's try again!")
    grid = [line.split() for line in file.read_text().splitlines() if line.strip()]
    best = {(0, 0): (0, [])}
    for r, row in enumerate(grid):
        for c, cell in enumerate(row):
            if (r, c) not in best:
                continue
            cost, log = best[r, c]
            wait, moves = options(cell)
            for label, dr, dc in moves:
                to, total = (r + dr, c + dc), cost + wait + 1
                if to not in best or total < best[to][0]:
                    best[to] = total, log + [f"**{label}**: {(r, c)} ➜ {to}  [+{wait + 1}, running total: {total}]"]
    goal = (len(grid) - 1, len(grid[0]) - 1)
    if goal not in best:
        print("🚫 Unfortunately, no valid path exists.")
        return
    total, log = best[goal]
    print("\n## 🗺️ Your Route\n")
    for i, entry in enumerate(log, 1):
        print(f"{i}. {entry}")
    print(f"\n## 🏆 Result\n\n- **Shortest path length:** {total}\n- **Ladders used:** {sum('ladder' in e for e in log)}")
    print(f"\n💡 Tip: ignoring ladders and waits, walking to {goal} would take {sum(goal)} steps!")


if __name__ == "__main__":
    main()
