"""Its A* is a breadth-first search, and it always heads for the nearest dot."""

from collections import deque

from maze import Cell, Maze


def to_nearest(maze: Maze, start: Cell, dots: set[Cell]) -> list[Cell]:
    queue = deque([[start]])
    seen = {start}
    while queue:
        path = queue.popleft()
        if path[-1] in dots:
            return path
        for cell in maze.neighbours(path[-1]):
            if cell not in seen:
                seen.add(cell)
                queue.append([*path, cell])
    return []


def bfs(maze: Maze) -> list[Cell]:
    return to_nearest(maze, maze.start, set(maze.dots))


def astar(maze: Maze) -> list[Cell]:
    return bfs(maze)


def all_dots(maze: Maze) -> list[Cell]:
    path = [maze.start]
    while left := set(maze.dots) - set(path):
        path += to_nearest(maze, path[-1], left)[1:]
    return path
