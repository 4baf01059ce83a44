import heapq

DIRS = {"U": (-1, 0), "D": (1, 0), "L": (0, -1), "R": (0, 1)}


def solve(g, start):
    heap, seen = [(0, [start])], set()
    while heap:
        cost, path = heapq.heappop(heap)
        r, c = path[-1]
        if (r, c) in seen or not (0 <= r < len(g) and 0 <= c < len(g[0])):
            continue
        seen.add((r, c))
        if g[r][c] == "T":
            return cost, path
        if g[r][c] == "DE":
            continue
        tags = g[r][c].split(",")
        num = {t[0]: int(t[1:]) for t in tags if t[1:].isdigit()}
        free = [d for d in DIRS if "X" + d not in tags]
        ladder = [sum(DIRS[d][i] * num.get(d, 0) for d in free) for i in (0, 1)]
        for dr, dc in [DIRS[d] for d in free] + [ladder]:
            heapq.heappush(heap, (cost + 1 + num.get("W", 0), path + [(r + dr, c + dc)]))
    return None, []


with open(input("Maze to load: ").strip()) as f:
    g = [line.split() for line in f if line.strip()]
start = next((r, row.index("S")) for r, row in enumerate(g) if "S" in row)
cost, path = solve(g, start)
if cost is None:
    print("No path exists")
else:
    print(f"Found a path from {start} to {path[-1]} with cost {cost}")
    for i in range(0, len(path), 5):
        print("   " + " > ".join(map(str, path[i:i + 5])) + (" >" if i + 5 < len(path) else ""))
    print("\n   " + "".join(f"{c:3}" for c in range(len(g[0]))))
    for r, row in enumerate(g):
        print(f"{r:3}" + "".join("  " + ("*" if (r, c) in path else "#" if s == "DE" else ".") for c, s in enumerate(row)))
    print("* = path, # = dead end")
