# hare maze homework
# a waiting square shows up again for every turn the hare waits

print("Enter the name of the txt file")
f = open(input())
m = []
for line in f:
    if line.strip() != "":
        m.append(line.strip().split("\t"))
f.close()

paths = {}
for i in range(len(m) - 1, -1, -1):
    for j in range(len(m[0]) - 1, -1, -1):
        s = m[i][j]
        me = str(i) + "," + str(j)
        if s == "T":
            paths[(i, j)] = [me]
        elif s != "DE":
            w = r = d = 0
            for x in s.split(","):
                if x[0] == "W":
                    w = int(x[1:])
                if x[0] == "R" and "XR" not in s:
                    r = int(x[1:])
                if x[0] == "D" and "XD" not in s:
                    d = int(x[1:])
            tries = [(i + d, j + r)]
            if "XR" not in s:
                tries.append((i, j + 1))
            if "XD" not in s:
                tries.append((i + 1, j))
            good = [paths[t] for t in tries if t in paths]
            if len(good) > 0:
                paths[(i, j)] = [me] * (w + 1) + min(good, key=len)

if (0, 0) in paths:
    print("The shortest path is")
    print(" | ".join(paths[(0, 0)]))
else:
    print("dead end")
