"""A prison solver that shares no code with mazejudge. Tests replace the two settings below."""
import random

FAULTS = []
TIES = 0

shuffler = random.Random(TIES)
with open(input("file? ")) as file:
    count, *numbers = map(int, file.read().split())
doors = [[] for _ in range(count)]
for block in range(count):
    for door in numbers[5 * block + 1 : 5 * block + 5]:
        if door == -1 and "stops-at-unused-door" in FAULTS:
            break
        if door != -1:
            doors[block].append(door)
            if "two-way-doors" in FAULTS:
                doors[door].append(block)

paths, seen, best = [[0]], set(), []
while paths and not best:
    path = paths.pop(-1 if "first-path" in FAULTS else 0)
    if path[-1] == count - 1:
        best = path
    elif path[-1] not in seen:
        seen.add(path[-1])
        onward = doors[path[-1]][:: 1 if TIES % 2 else -1]
        if "first-path" not in FAULTS:
            shuffler.shuffle(onward)
        paths += [path + [door] for door in onward]

with open(input("out? "), "w") as file:
    print(*best, len(best) - 1, file=file)
