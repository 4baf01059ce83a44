"""A hare solver that shares no code with mazejudge. Tests replace the two settings below.

It runs thousands of times, and importing `random` or `re` would double each run.
"""

import heapq
from _random import Random

FAULTS = []
TIES = 0

shuffler = Random(TIES)
with open(input("file? ")) as file:
    grid = [line.rstrip("\n").split("\t") for line in file]
height, width = len(grid), len(grid[0])
WAYS = {"R": (0, 1), "D": (1, 0), "L": (0, -1), "U": (-1, 0)}
NAMES = {"R": "right", "D": "down", "L": "left", "U": "up"}
ORDER = sorted("RDLUJ", key=lambda _: shuffler.random())


def number(cell, letter):
    digits = next(
        (part[1:] for part in cell.split(",") if part[0] == letter and part[1:].isdigit()), "0"
    )
    return int(digits[0] if "one-digit-numbers" in FAULTS else digits)


def wait(at):
    return 0 if "ignores-waits" in FAULTS else number(grid[at[0]][at[1]], "W")


def moves(at):
    cell = grid[at[0]][at[1]]
    on_edge = at[0] == height - 1 or at[1] == width - 1
    if (
        cell == "DE"
        and "ignores-dead-ends" not in FAULTS
        and not (on_edge and "ignores-edge-dead-ends" in FAULTS)
    ):
        return []
    free = [way for way in WAYS if "X" + way not in cell or "ignores-no-" + NAMES[way] in FAULTS]
    if on_edge and "ignores-edge-blocks" in FAULTS:
        free = list(WAYS)
    down, right = (sum(WAYS[way][axis] * number(cell, way) for way in free) for axis in (0, 1))
    jumps = [(down, 0), (0, right)] if "split-diagonal" in FAULTS else [(down, right)]
    jumps = [] if "ignores-ladders" in FAULTS else [jump for jump in jumps if jump != (0, 0)]
    if "no-diagonal-ladders" in FAULTS and down and right:
        jumps = []
    if "ladder-replaces-step" in FAULTS:
        free = [way for way in free if not number(cell, way)]
    if "crashes-off-grid" in FAULTS:
        [grid[at[0] + jump[0]][at[1] + jump[1]] for jump in jumps]
    options = [
        ("J", jump, sum(map(abs, jump)) if "ladder-costs-length" in FAULTS else 1) for jump in jumps
    ]
    if not (jumps and "forced-ladders" in FAULTS):
        options += [
            (way, WAYS[way], 1) for way in free if way in "RD" or "right-down-only" not in FAULTS
        ]
    options.sort(key=lambda option: ORDER.index(option[0]))
    ends = [((at[0] + step[0], at[1] + step[1]), cost) for _, step, cost in options]
    return [
        (to, cost + wait(to)) for to, cost in ends if 0 <= to[0] < height and 0 <= to[1] < width
    ]


def find(letter):
    return next((r, c) for r in range(height) for c in range(width) if grid[r][c] == letter)


def first_path(path, length, seen):
    seen.add(path[-1])
    if path[-1] == target:
        return length, path
    for to, cost in moves(path[-1]):
        found = to not in seen and first_path(path + [to], length + cost, seen)
        if found:
            return found


def every_path(path, length):
    if path[-1] == target:
        return length, path
    found = [
        every_path(path + [to], length + cost) for to, cost in moves(path[-1]) if to not in path
    ]
    return min(filter(None, found), default=None)


def shortest():
    heap, done = [(0, 0, [start])], set()
    while heap:
        length, _, path = heapq.heappop(heap)
        if path[-1] == target:
            return length, path
        if path[-1] not in done:
            done.add(path[-1])
            for to, cost in moves(path[-1]):
                heapq.heappush(heap, (length + cost, shuffler.random(), path + [to]))


start, target = (
    ((0, 0), (height - 1, width - 1)) if "fixed-corners" in FAULTS else (find("S"), find("T"))
)
best = (
    first_path([start], 0, set())
    if "first-path" in FAULTS
    else every_path([start], 0)
    if "exponential" in FAULTS
    else shortest()
)
if best:
    if "waits-not-counted" in FAULTS:
        best = (best[0] - sum(map(wait, best[1])), best[1])
    print("length", best[0] + ("counts-cells" in FAULTS) + 2 * ("miscounts" in FAULTS))
    print(" ".join(str(at) for at in best[1] for _ in range(1 + wait(at))))
else:
    print("no path")
