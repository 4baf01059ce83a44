import re

fname = input("Enter file: ")
maze = [l.split() for l in open(fname) if l.strip()]
H, W = len(maze), len(maze[0])
paths = {(0, 0): [(0, 0)]}


def val(s, k):
    m = re.search(k + r"(\d+)", s)
    return 0 if not m or "X" + k in s else int(m.group(1))


def text(p):
    return "->".join("(%d,%d)" % x for x in p)


for i in range(H):
    for j in range(W):
        s = maze[i][j]
        if (i, j) not in paths or s == "DE":
            continue
        for q in ((i + val(s, "D"), j + val(s, "R")), (i, j + ("XR" not in s)), (i + ("XD" not in s), j)):
            new = paths[i, j] + [(i, j)] * val(s, "W") + [q]
            if q != (i, j) and q == (H - 1, W - 1):
                print("candidate:", text(new), "length", len(new) - 1)
            if q not in paths or len(new) < len(paths[q]):
                paths[q] = new
print("-----")
if (H - 1, W - 1) in paths:
    print("BEST:", text(paths[H - 1, W - 1]), "length", len(paths[H - 1, W - 1]) - 1)
else:
    print("BEST: none")
