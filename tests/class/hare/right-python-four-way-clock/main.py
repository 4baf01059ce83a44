import sys
from collections import deque


def load(name):
    with open(name) as f:
        return {(r, c): s.split(",") for r, line in enumerate(f) for c, s in enumerate(line.split())}


def value(tags, key):
    if "X" + key in tags:
        return 0
    return sum(int(t[1:]) for t in tags if t[0] == key)


def successors(maze, state):
    r, c, waited = state
    tags = maze[r, c]
    if tags == ["DE"]:
        return []
    if waited < value(tags, "W"):
        return [(r, c, waited + 1)]
    steps = [d for x, d in {"XU": (-1, 0), "XL": (0, -1), "XD": (1, 0), "XR": (0, 1)}.items() if x not in tags]
    steps.append((value(tags, "D") - value(tags, "U"), value(tags, "R") - value(tags, "L")))
    return [(r + a, c + b, 0) for a, b in steps if (r + a, c + b) in maze]


def main():
    maze = load(sys.argv[1] if len(sys.argv) > 1 else input("Maze map file: "))
    start = [p + (0,) for p in maze if maze[p] == ["S"]][0]
    history = {start: [start]}
    queue = deque([start])
    while queue:
        state = queue.popleft()
        if maze[state[:2]] == ["T"]:
            for t, (r, c, waited) in enumerate(history[state]):
                print(f"t={t:<3} row={r} col={c}" + ("  zzz" if waited else ""))
            print(f"Target reached at t={t}")
            return
        for nxt in successors(maze, state):
            if nxt not in history:
                history[nxt] = history[state] + [nxt]
                queue.append(nxt)
    print("Target cannot be reached")


main()
