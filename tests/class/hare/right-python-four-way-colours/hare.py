import heapq
import re

GREEN, CYAN, BOLD, OFF = "\033[92m", "\033[96m", "\033[1m", "\033[0m"
DIRS = {"U": (-1, 0), "D": (1, 0), "L": (0, -1), "R": (0, 1)}


def search(grid):
    start = next(p for p in grid if grid[p] == "S")
    heap, seen = [(0, [start])], set()
    while heap:
        cost, path = heapq.heappop(heap)
        r, c = here = path[-1]
        if here in seen or grid.get(here, "DE") == "DE":
            continue
        seen.add(here)
        cell = grid[here]
        if cell == "T":
            return cost, path
        nums = {k: int(v) for k, v in re.findall(r"([UDLRW])(\d+)", cell)}
        free = [d for d in DIRS if "X" + d not in cell]
        ladder = [sum(DIRS[d][i] * nums.get(d, 0) for d in free) for i in (0, 1)]
        for dr, dc in [DIRS[d] for d in free] + [ladder]:
            heapq.heappush(heap, (cost + 1 + nums.get("W", 0), path + [(r + dr, c + dc)]))
    return None, []


def main():
    name = input(f"{BOLD}🐇 maze file ➜ {OFF}")
    rows = [line.split() for line in open(name) if line.strip()]
    cost, path = search({(r, c): s for r, row in enumerate(rows) for c, s in enumerate(row)})
    for r, row in enumerate(rows):
        print("".join(f"{GREEN}{s:<12}{OFF}" if (r, c) in path else f"{s:<12}" for c, s in enumerate(row)))
    if cost is None:
        print("❌ the hare can't get there")
        return
    print(" → ".join(f"({CYAN}{r}{OFF}, {CYAN}{c}{OFF})" for r, c in path))
    print(f"🥕 Finished in {BOLD}{cost}{OFF} time units")


if __name__ == "__main__":
    main()
