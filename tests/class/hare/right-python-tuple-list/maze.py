from functools import lru_cache


def number(cell, letter):
    if "X" + letter in cell:
        return 0
    for part in cell.split(","):
        if part[0] == letter:
            return int(part[1:])
    return 0


@lru_cache(maxsize=None)
def solve(r, c):
    if r >= len(maze) or c >= len(maze[0]) or maze[r][c] == "DE":
        return None
    cell = maze[r][c]
    if cell == "T":
        return [(r, c)]
    options = []
    if "XR" not in cell:
        options.append(solve(r, c + 1))
    if "XD" not in cell:
        options.append(solve(r + 1, c))
    if number(cell, "R") or number(cell, "D"):
        options.append(solve(r + number(cell, "D"), c + number(cell, "R")))
    options = [o for o in options if o]
    if not options:
        return None
    return [(r, c)] * (1 + number(cell, "W")) + min(options, key=len)


with open(input("Enter maze file: ")) as f:
    maze = [line.split() for line in f if line.strip()]
path = solve(0, 0)
if path:
    print("Path:", path)
    print("Length:", len(path) - 1)
else:
    print("No path found")
