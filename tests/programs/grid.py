"""A grid solver that shares no code with mazejudge. Tests replace the four settings below."""

import heapq
import math
import random
import sys

FAULTS = []
TIES = 0
RULES = []
PRINTS = "cells"

shuffler = random.Random(TIES)
with open(sys.argv[1]) as file:
    rows = file.read().split()
height, width = len(rows), len(rows[0])


def find(letters: str) -> list[tuple[int, int]]:
    return [(r, c) for r in range(height) for c in range(width) if rows[r][c] in letters]


def look(r: int, c: int) -> str:
    if "wrap" in RULES and "ignores-wrap" not in FAULTS:
        return rows[r % height][c % width]
    if "negative-index" in FAULTS:
        return rows[r][c] if -height <= r < height and -width <= c < width else "#"
    if not (0 <= r < height and 0 <= c < width):
        return "#"
    if "swaps-rows-and-columns" in FAULTS and (r >= width or c >= height):
        return "#"
    return rows[r][c].replace("#", "." if "walks-through-walls" in FAULTS else "#")


ways = [(0, 1), (1, 0), (0, -1), (-1, 0)]
if "eight" in RULES and "ignores-diagonals" not in FAULTS or "moves-diagonally" in FAULTS:
    ways += [(1, 1), (1, -1), (-1, 1), (-1, -1)]
if "right-down-only" in FAULTS:
    ways = [way for way in ways if min(way) >= 0]
shuffler.shuffle(ways)
cuts = (
    "cuts" in RULES
    and "avoids-corners" not in FAULTS
    or {"cuts-corners", "moves-diagonally"} & set(FAULTS)
)
diagonal = math.sqrt(2) if "sqrt2" in RULES and "diagonal-costs-one" not in FAULTS else 1


def moves(r: int, c: int) -> list[tuple[tuple[int, int], float]]:
    found = []
    for down, right in ways:
        to, is_slanted = (r + down, c + right), down and right
        if look(*to) != "#" and (
            cuts or not is_slanted or "#" not in look(r + down, c) + look(r, c + right)
        ):
            cost = 5 if look(*to) == "~" and "ignores-costs" not in FAULTS else 1
            found.append(
                (
                    (to[0] % height, to[1] % width) if "wrap" in RULES else to,
                    cost * (diagonal if is_slanted else 1),
                )
            )
    if look(r, c).islower() and "ignores-teleports" not in FAULTS:
        found += [(twin, 1) for twin in find(look(r, c)) if twin != (r, c)]
    return found


targets = find("E")[: 1 if "one-target-only" in FAULTS else None]
queue, seen, best, total = [(0, 0, 0, find("S"))], set(), [], 0
while queue and not best:
    _, _, total, path = heapq.heappop(queue)
    if (path[-1][0] % height, path[-1][1] % width) in targets:
        best = path
    elif path[-1] not in seen:
        seen.add(path[-1])
        for order, (to, cost) in enumerate(moves(*path[-1])):
            rank = (
                (-len(path), order)
                if "first-path" in FAULTS
                else (round(total + cost, 9), shuffler.random())
            )
            heapq.heappush(queue, (*rank, total + cost, path + [to]))

if not best:
    print("There is no path.")
elif PRINTS == "cells":
    print(f"Length: {round(total, 3)}", *best)
elif PRINTS == "directions":
    print(
        *(
            "N S"[b[0] - a[0] + 1].strip() + "W E"[b[1] - a[1] + 1].strip()
            for a, b in zip(best, best[1:])
        )
    )
else:
    marked = {(r % height, c % width) for r, c in best[1:-1]}
    for r in range(height):
        print("".join("*" if (r, c) in marked else rows[r][c] for c in range(width)))
