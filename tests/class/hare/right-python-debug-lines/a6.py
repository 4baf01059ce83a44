DEBUG = True
INF = float("inf")

fname = input("file: ")
grid = [l.split() for l in open(fname).read().splitlines() if l.strip()]
R, C = len(grid), len(grid[0])
if DEBUG:
    print("DEBUG rows =", R, "cols =", C)
    print("DEBUG start (0, 0) target", (R - 1, C - 1))

dist = [[INF] * C for _ in range(R)]
came = {}
dist[0][0] = 0
for i in range(R):
    for j in range(C):
        tags = grid[i][j].split(",")
        if dist[i][j] == INF or tags == ["DE"]:
            continue
        v = {t[0]: int(t[1:]) for t in tags if t[1:].isdigit()}
        down, right = int("XD" not in tags), int("XR" not in tags)
        jump = (i + down * v.get("D", 0), j + right * v.get("R", 0))
        if DEBUG and jump != (i, j):
            print("DEBUG ladder", (i, j), "->", jump, "dist so far", dist[i][j])
        for a, b in [(i + down, j), (i, j + right), jump]:
            new = dist[i][j] + 1 + v.get("W", 0)
            if a < R and b < C and new < dist[a][b]:
                dist[a][b] = new
                came[a, b] = (i, j)

if DEBUG:
    for row in dist:
        print("DEBUG", row)
if dist[-1][-1] == INF:
    print("RESULT: impossible")
else:
    p = [(R - 1, C - 1)]
    while p[0] in came:
        p.insert(0, came[p[0]])
    print("RESULT:", "->".join("(%d,%d)" % x for x in p), "len=%d" % dist[-1][-1])
