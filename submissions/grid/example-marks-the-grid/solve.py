"""An example that is right: breadth-first search, which prints the maze with the path on it."""
import sys
from collections import deque
from typing import Optional

Cell = tuple[int, int]


def search(rows: list[str]) -> Optional[list[Cell]]:
    """The cells between the start and the exit, on a shortest path."""
    cells = {(r, c): symbol for r, row in enumerate(rows) for c, symbol in enumerate(row)}
    start = next(cell for cell, symbol in cells.items() if symbol == "S")
    paths: dict[Cell, list[Cell]] = {start: []}
    queue = deque([start])
    while queue:
        r, c = here = queue.popleft()
        for there in [(r, c + 1), (r + 1, c), (r, c - 1), (r - 1, c)]:
            if cells.get(there) == "E":
                return paths[here]
            if cells.get(there) == "." and there not in paths:
                paths[there] = paths[here] + [there]
                queue.append(there)
    return None


with open(sys.argv[1]) as file:
    maze = file.read().split()
path = search(maze)
if path is None:
    print("No path")
else:
    for r, row in enumerate(maze):
        print("".join("*" if (r, c) in path else symbol for c, symbol in enumerate(row)))
