from collections import deque


def neighbours(maze, r, c):
    cell = maze[r][c]
    if cell == "DE":
        return []
    out = []
    down = right = 0
    for part in cell.split(","):
        if part[0] == "R" and "XR" not in cell:
            right = int(part[1:])
        elif part[0] == "D" and "XD" not in cell:
            down = int(part[1:])
    out.append((r + down, c + right))
    if "XR" not in cell:
        out.append((r, c + 1))
    if "XD" not in cell:
        out.append((r + 1, c))
    return [(a, b) for a, b in out if a < len(maze) and b < len(maze[0])]


maze = [l.split() for l in open(input("Name of maze file: ")) if l.strip()]
queue = deque([[(0, 0)]])
seen = {(0, 0)}
while queue:
    path = queue.popleft()
    r, c = path[-1]
    if maze[r][c] == "T":
        print("Found a shortest path of length", len(path) - 1)
        print(*path, sep=" then ")
        break
    for n in neighbours(maze, r, c):
        if n not in seen:
            seen.add(n)
            queue.append(path + [n])
else:
    print("Found nothing")
