"""An example that is wrong: it waits for an IndexError at the edge, and index -1 raises none."""
import sys

with open(sys.argv[1]) as file:
    rows = file.read().split()


def symbol(r: int, c: int) -> str:
    try:
        return rows[r][c]
    except IndexError:
        return "#"


paths = [[(r, row.index("S"))] for r, row in enumerate(rows) if "S" in row]
seen = set(paths[0])
for path in paths:
    r, c = path[-1]
    if symbol(r, c) == "E":
        print("Length:", len(path) - 1)
        print(*path, sep=" -> ")
        break
    for there in [(r, c + 1), (r + 1, c), (r, c - 1), (r - 1, c)]:
        if symbol(*there) != "#" and there not in seen:
            seen.add(there)
            paths.append(path + [there])
else:
    print("No path")
