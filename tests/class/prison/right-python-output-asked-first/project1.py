import time


def bfs(links):
    back = [None] * len(links)
    back[0] = 0
    level = [0]
    while level:
        upcoming = []
        for a in level:
            for b in links[a]:
                if b != -1 and back[b] is None:
                    back[b] = a
                    upcoming.append(b)
        level = upcoming
    if back[-1] is None:
        return []
    path = [len(links) - 1]
    while path[0] != 0:
        path.insert(0, back[path[0]])
    return path


target = input("File to write the path to: ")
source = input("File to read the maze from: ")
began = time.time()
n, *rest = [int(x) for x in open(source).read().split()]
path = bfs([rest[5 * i + 1:5 * i + 5] for i in range(n)])
with open(target, "w") as f:
    print(len(path) - 1, file=f)
    print(*path, sep="\t", file=f)
print("Searched %d blocks in %.4f seconds" % (n, time.time() - began))
