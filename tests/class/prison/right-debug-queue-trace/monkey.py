data = open(input("in? ")).read().split()
n = int(data.pop(0))
adj = []
for i in range(n):
    adj.append([int(x) for x in data[i * 5 + 1:i * 5 + 5] if x != "-1"])
print("n is", n)
print(adj[:10])  # check it read ok

prev = {0: None}
level = [0]
while level and n - 1 not in prev:
    print("queue:", level)
    nxt = []
    for u in level:
        for v in adj[u]:
            if v not in prev:
                prev[v] = u
                nxt.append(v)
    level = nxt

path = []
cur = n - 1 if n - 1 in prev else None
while cur is not None:
    path = [cur] + path
    cur = prev[cur]
print("HERE", path)
out = open(input("out? "), "w")
print(*path, len(path) - 1, sep="\n", file=out)
out.close()
