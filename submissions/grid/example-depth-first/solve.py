"""An example that is wrong: depth-first search keeps the first path that it finds."""
import sys

Cell = tuple[int, int]

with open(sys.argv[1]) as file:
    rows = file.read().split()
cells = {(r, c): symbol for r, row in enumerate(rows) for c, symbol in enumerate(row)}


def explore(here: Cell) -> list[Cell]:
    symbol = cells.pop(here, "#")
    if symbol in "#E":
        return [here] if symbol == "E" else []
    r, c = here
    for there in [(r + 1, c), (r, c + 1), (r - 1, c), (r, c - 1)]:
        if rest := explore(there):
            return [here] + rest
    return []


path = explore(next(cell for cell, symbol in cells.items() if symbol == "S"))
print(f"{len(path) - 1} steps: {path}" if path else "No path")
