# Solves a hare maze or a grid. A test adds the lines that print the answer.
import heapq
import sys

rows = open(sys.argv[1] if len(sys.argv) > 1 else input()).read().splitlines()
is_hare = "\t" in rows[0]
grid = [row.split("\t") if is_hare else list(row) for row in rows]
cells = {(r, c): cell for r, row in enumerate(grid) for c, cell in enumerate(row)}
start = next((at for at in cells if cells[at] == "S"), (0, 0))
target = next((at for at in cells if cells[at] in ("E", "T")), max(cells))
LETTERS = {(0, 1): "R", (1, 0): "D", (0, -1): "L", (-1, 0): "U"}


def part(at, letter):
    parts = cells[at].split(",") if is_hare else []
    return sum(int(one[1:]) for one in parts if one[0] == letter and one[1:].isdigit())


def moves(at):
    parts = cells[at].split(",")
    steps = [way for way in list(LETTERS)[: 2 if is_hare else 4] if "X" + LETTERS[way] not in parts]
    steps.append((part(at, "D") * ("XD" not in parts), part(at, "R") * ("XR" not in parts)))
    ends = [(at[0] + down, at[1] + right) for down, right in steps if down or right]
    return [] if cells[at] in ("DE", "1") else [to for to in ends if cells.get(to, "#") not in "#1"]


def every_path(path):
    if path[-1] == target:
        yield path
        return
    for to in moves(path[-1]):
        if to not in path:
            yield from every_path(path + [to])


def cost(path):
    return sum(1 + part(at, "W") for at in path[1:])


def spell(path):
    return " -> ".join(str(at) for at in path for _ in range(1 + part(at, "W")))


def letters(path):
    return [LETTERS.get((b[0] - a[0], b[1] - a[1]), "ladder") for a, b in zip(path, path[1:])]


def turns(path):
    ways = ["RDLU".index(letter) for letter in ["R"] + letters(path)]
    return "".join(["F", "RF", "RRF", "LF"][(b - a) % 4] for a, b in zip(ways, ways[1:]))


def marked(mark, rest=None):
    def show(at):
        return mark if at in best and (rest or at not in (start, target)) else rest or cells[at]

    return [[show((r, c)) for c in range(len(row))] for r, row in enumerate(grid)]


visited, queue, best = [], [(0, [start])], []
while queue and not best:
    _, path = heapq.heappop(queue)
    if path[-1] not in visited:
        visited.append(path[-1])
        best = path if path[-1] == target else []
        for to in moves(path[-1]):
            heapq.heappush(queue, (cost(path + [to]), path + [to]))
paths = list(every_path([start]))
worst = max(paths, key=cost, default=[])
P, L, n, v = spell(best), spell(worst), cost(best), len(visited)
