import heapq


def ask_for_prison():
    while True:
        name = input("Prison file (q to quit): ").strip()
        if name == "q":
            raise SystemExit
        try:
            with open(name) as f:
                data = list(map(int, f.read().split()))
            return [data[i + 1:i + 5] for i in range(1, 5 * data[0], 5)]
        except (OSError, ValueError):
            print("That file didn't work.")


def dijkstra(doors):
    heap, done = [(0, [0])], set()
    while heap:
        d, path = heapq.heappop(heap)
        if path[-1] == len(doors) - 1:
            return d, path
        if path[-1] not in done:
            done.add(path[-1])
            for v in doors[path[-1]]:
                if v != -1:
                    heapq.heappush(heap, (d + 1, path + [v]))
    return -1, []


while True:
    length, path = dijkstra(ask_for_prison())
    with open(input("Results file: ").strip(), "w") as f:
        f.write(",".join(str(b) for b in path) + f"\n{length}\n")
    print("Written. Next one?")
