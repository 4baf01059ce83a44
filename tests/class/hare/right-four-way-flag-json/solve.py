"""Hare maze. Pass --four-way for the extra credit rules."""
import argparse
import heapq
import json

parser = argparse.ArgumentParser(description=__doc__)
parser.add_argument("file", nargs="?")
parser.add_argument("--four-way", action="store_true")
args = parser.parse_args()
steps = {"R": 1j, "D": 1} | ({"L": -1j, "U": -1} if args.four_way else {})
with open(args.file or input("path to maze: ")) as fh:
    grid = {(r, c): s for r, line in enumerate(fh) for c, s in enumerate(line.split())}
start, target = (next(p for p in grid if grid[p] == k) for k in "ST")
heap, parent, length = [(0, start, None)], {}, None
while heap:
    d, p, before = heapq.heappop(heap)
    if p in parent or grid.get(p, "DE") == "DE":
        continue
    parent[p] = before
    if p == target:
        length = d
        break
    nums = {t[0]: int(t[1:]) for t in grid[p].split(",") if t[1:].isdigit()}
    ok = {k: v for k, v in steps.items() if "X" + k not in grid[p]}
    for z in [*ok.values(), sum(v * nums.get(k, 0) for k, v in ok.items())]:
        heapq.heappush(heap, (d + 1 + nums.get("W", 0), (p[0] + int(z.real), p[1] + int(z.imag)), p))
path, p = [], target if length is not None else None
while p:
    path.insert(0, p)
    p = parent[p]
print(json.dumps({"start": start, "target": target, "path": path, "length": length, "visited": len(parent)}, indent=2))
