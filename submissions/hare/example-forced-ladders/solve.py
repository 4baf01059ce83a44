"""An example that is wrong: on a cell with a ladder, it always takes the ladder."""

from __future__ import annotations

import heapq

STEPS: dict[str, tuple[int, int]] = {"R": (0, 1), "D": (1, 0), "L": (0, -1), "U": (-1, 0)}


def number(parts: list[str], letter: str) -> int:
    return next((int(part[1:]) for part in parts if part[0] == letter and part != "DE"), 0)


def moves(parts: list[str]) -> list[tuple[int, int]]:
    ways = [way for way in STEPS if "X" + way not in parts and "DE" not in parts]
    down = sum(STEPS[way][0] * number(parts, way) for way in ways)
    right = sum(STEPS[way][1] * number(parts, way) for way in ways)
    # The mistake: the ordinary moves should stay open beside the ladder.
    return [(down, right)] if down or right else [STEPS[way] for way in ways]


def solve(cells: dict[tuple[int, int], list[str]]) -> list[tuple[int, int]]:
    paths = [(0, [next(at for at, parts in cells.items() if parts == ["S"])])]
    done: set[tuple[int, int]] = set()
    while paths:
        length, path = heapq.heappop(paths)
        here = path[-1]
        if cells[here] == ["T"]:
            return path
        for down, right in [] if here in done else moves(cells[here]):
            to = (here[0] + down, here[1] + right)
            if to in cells and to not in done:
                stay = 1 + number(cells[to], "W")
                heapq.heappush(paths, (length + stay, path + [to] * stay))
        done.add(here)
    return []


def main() -> None:
    with open(input("Maze file: "), encoding="utf-8") as file:
        rows = [line.split() for line in file]
    cells = {(r, c): text.split(",") for r, row in enumerate(rows) for c, text in enumerate(row)}
    path = solve(cells)
    print(f"Length: {len(path) - 1}\n{path}" if path else "No path")


if __name__ == "__main__":
    main()
