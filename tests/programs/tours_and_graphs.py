"""Solves tours, keys, thin walls and edge lists, rightly or with one known mistake."""

import heapq
import sys

KIND = "tour"
FAULT = ""

with open(sys.argv[1]) as file:
    lines = file.read().splitlines()
SIDES = [(0, 1), (1, 0), (0, -1), (-1, 0)]


def search(start, moves, is_done):
    """A state is a place and what is held."""
    queue = [(0, [start[0]], start)]
    seen = set()
    while queue:
        cost, path, state = heapq.heappop(queue)
        key = state[0] if FAULT == "never-returns" else state
        if key in seen:
            continue
        seen.add(key)
        if is_done(state):
            return path
        for more, after in moves(state):
            heapq.heappush(queue, (cost + more, path + [after[0]], after))
    return None


def graph():
    rows = [line.split() for line in lines if not line.startswith("#")]
    edges = [tuple(map(int, row)) for row in rows]
    nodes = [node for edge in edges for node in edge[:2]]
    if FAULT == "ignores-direction":
        edges += [(b, a, weight) for a, b, weight in edges]

    def moves(state):
        own = [edge for edge in edges if edge[0] == state[0]]
        return [(1 if FAULT == "ignores-weights" else weight, (b,)) for _, b, weight in own]

    return search((min(nodes),), moves, lambda state: state[0] == max(nodes))


def marked(glyph):
    return [(r, c) for r, line in enumerate(lines) for c, own in enumerate(line) if own == glyph]


def rooms():
    [start], [end] = ([(r // 2, c // 3) for r, c in marked(glyph)] for glyph in "SE")

    def moves(state):
        r, c = state[0]
        walls = [(2 * r + 1, 3 * c + 3), (2 * r + 2, 3 * c + 1), (2 * r + 1, 3 * c)]
        walls.append((2 * r, 3 * c + 1))
        for (down, right), (row, column) in zip(SIDES, walls):
            if lines[row][column] == " " or FAULT and 0 < row < len(lines) - 1 and not right:
                yield 1, ((r + down, c + right),)

    return search((start,), moves, lambda state: state[0] == end)


def grid():
    def moves(state):
        (r, c), held = state
        for there in [(r + down, c + right) for down, right in SIDES]:
            if not (0 <= there[0] < len(lines) and 0 <= there[1] < len(lines[0])):
                continue
            glyph = lines[there[0]][there[1]]
            has_key = any(lines[row][column] == "a" for row, column in held)
            has_key &= FAULT != "doors-are-walls"
            if glyph == "#" or glyph == "A" and not has_key and FAULT != "ignores-doors":
                continue
            yield 1, (there, tuple(sorted({*held, there})) if glyph in "aE" else held)

    path, left = marked("S"), set(marked("E"))
    if FAULT not in ["stops-at-first-target", "nearest-target-first"]:
        return search((path[0], ()), moves, lambda state: left <= set(state[1]))
    while left:
        leg = search((path[-1], ()), moves, lambda state: state[0] in left)
        if leg is None or FAULT == "stops-at-first-target":
            return leg
        path += leg[1:]
        left -= set(leg)
    return path


found = {"graph": graph, "rooms": rooms}.get(KIND, grid)()
print("Path:", " -> ".join(map(str, found)) if found else "no path")
