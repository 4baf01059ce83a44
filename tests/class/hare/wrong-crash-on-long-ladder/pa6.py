name = input("enter the maze name ")
maze = []
for line in open(name):
    if line.strip():
        maze.append(line.split())
rows = len(maze)
cols = len(maze[0])
dist = [[99999] * cols for i in range(rows)]
path = [[""] * cols for i in range(rows)]
dist[0][0] = 0
path[0][0] = "0,0"
for i in range(rows):
    for j in range(cols):
        s = maze[i][j]
        if s == "DE":
            continue
        n = {p[0]: int(p[1:]) for p in s.split(",") if p[1:].isdigit() and "X" + p[0] not in s}
        nexts = [(i + n.get("D", 0), j + n.get("R", 0))]
        if "XR" not in s and j + 1 < cols:
            nexts.append((i, j + 1))
        if "XD" not in s and i + 1 < rows:
            nexts.append((i + 1, j))
        for a, b in nexts:
            if dist[i][j] + 1 + n.get("W", 0) < dist[a][b]:
                dist[a][b] = dist[i][j] + 1 + n.get("W", 0)
                path[a][b] = path[i][j] + " then " + str(a) + "," + str(b)
if dist[-1][-1] == 99999:
    print("cant finish")
else:
    print("go", path[-1][-1])
    print("answer:", dist[-1][-1])
