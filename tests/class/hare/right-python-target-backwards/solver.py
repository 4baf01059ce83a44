import csv
import os


def exits(r, c, tags):
    """Returns the cost of leaving a square and where the hare can land."""
    if "DE" in tags:
        return 0, []
    size = {t[0]: int(t[1:]) for t in tags if t[-1].isdigit()}
    spots = []
    for block, letter, spot in (("XR", "R", (r, c + 1)), ("XD", "D", (r + 1, c))):
        if block in tags:
            size[letter] = 0
        else:
            spots.append(spot)
    spots.append((r + size.get("D", 0), c + size.get("R", 0)))
    return 1 + size.get("W", 0), spots


name = input("What is the maze file called? ")
while not os.path.isfile(name):
    name = input("Can't find that one, try again: ")
with open(name, newline="") as f:
    table = [row for row in csv.reader(f, delimiter="\t") if row]

best = {(0, 0): (0, None)}
for r, row in enumerate(table):
    for c, text in enumerate(row):
        if (r, c) in best:
            price, spots = exits(r, c, text.split(","))
            total = best[r, c][0] + price
            for s in spots:
                if s not in best or total < best[s][0]:
                    best[s] = (total, (r, c))

at = (len(table) - 1, len(table[0]) - 1)
if at not in best:
    print("The hare never gets to the target.")
else:
    print("Minimum cost is", best[at][0])
    print("Tracing back from the target:")
    while best[at][1] is not None:
        print(at, end=" <- ")
        at = best[at][1]
    print(at)
