"""Prison escape planner built on an undirected graph."""
from collections import defaultdict, deque

print("🔓 Prison Break Planner\n" + "─" * 24)
with open(input("➤ Source file: ")) as source:
    count, *values = map(int, source.read().split())

graph = defaultdict(list)
for i in range(count):
    block, *doors = values[5 * i:5 * i + 5]
    for door in doors:
        if door != -1:
            graph[block].append(door)
            graph[door].append(block)  # Connections work in both directions

routes, queue = {0: [0]}, deque([0])
while queue:
    block = queue.popleft()
    for door in graph[block]:
        if door not in routes:
            routes[door] = routes[block] + [door]
            queue.append(door)

route = routes.get(count - 1, [])
with open(input("➤ Destination file: "), "w") as target:
    target.write("".join(f"{b}\n" for b in route) + f"\n{len(route) - 1}\n")
print(f"🎉 Free in just {len(route) - 1} moves!")
