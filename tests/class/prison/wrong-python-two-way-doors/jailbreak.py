from collections import defaultdict, deque


def build(filename):
    values = [int(v) for v in open(filename).read().split()]
    graph = defaultdict(set)
    for i in range(1, len(values), 5):
        for other in values[i + 1:i + 5]:
            if other != -1:
                graph[values[i]].add(other)
                graph[other].add(values[i])
    return values[0], graph


def run(n, graph):
    todo, seen = deque([[0]]), {0}
    while todo:
        path = todo.popleft()
        if path[-1] == n - 1:
            return path
        for other in sorted(graph[path[-1]] - seen):
            seen.add(other)
            todo.append(path + [other])
    return []


path = run(*build(input("Load which maze? ")))
print("Escape route:", path)
with open(input("Save to which file? "), "w") as f:
    f.write(" ".join(map(str, path)))
    f.write("\n%d" % (len(path) - 1))
