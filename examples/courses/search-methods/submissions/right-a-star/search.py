"""Breadth-first search over the cell and the dots that are left, and A* for one dot."""

import heapq
from collections import deque

from maze import Cell, Maze


def bfs(maze: Maze) -> list[Cell]:
    queue = deque([([maze.start], frozenset(maze.dots))])
    seen = set()
    while queue:
        path, left = queue.popleft()
        if not left:
            return path
        for cell in maze.neighbours(path[-1]):
            if (cell, left - {cell}) not in seen:
                seen.add((cell, left - {cell}))
                queue.append(([*path, cell], left - {cell}))
    return []


def astar(maze: Maze) -> list[Cell]:
    dot = maze.dots[0]
    queue = [(0, 0, [maze.start])]
    seen = set()
    while queue:
        *_, path = heapq.heappop(queue)
        if path[-1] == dot:
            return path
        if path[-1] not in seen:
            seen.add(path[-1])
            for cell in maze.neighbours(path[-1]):
                rest = abs(cell[0] - dot[0]) + abs(cell[1] - dot[1])
                heapq.heappush(queue, (len(path) + rest, rest, [*path, cell]))
    return []


def all_dots(maze: Maze) -> list[Cell]:
    return bfs(maze)
