"""One best-first search serves all three methods.

Of equal estimates it takes the shorter path first, which is the most that a right A* expands. So
no student loses marks for breaking ties in another way.
"""

import heapq
from collections.abc import Callable

from maze import Cell, Maze


def best_first(maze: Maze, estimate: Callable[[Cell], int]) -> list[Cell]:
    queue = [(0, 0, [maze.start], frozenset(maze.dots))]
    seen = set()
    while queue:
        _, _, path, left = heapq.heappop(queue)
        if not left:
            return path
        if (path[-1], left) in seen:
            continue
        seen.add((path[-1], left))
        for cell in maze.neighbours(path[-1]):
            entry = (len(path) + estimate(cell), len(path), [*path, cell], left - {cell})
            heapq.heappush(queue, entry)
    return []


def bfs(maze: Maze) -> list[Cell]:
    return best_first(maze, lambda _: 0)


def astar(maze: Maze) -> list[Cell]:
    row, column = maze.dots[0]
    return best_first(maze, lambda cell: abs(cell[0] - row) + abs(cell[1] - column))


def all_dots(maze: Maze) -> list[Cell]:
    return bfs(maze)
