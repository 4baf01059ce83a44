import re


def grab(cell, letter):
    found = re.search(letter + r"(\d+)", cell)
    return int(found.group(1)) if found and "X" + letter not in cell else 0


def main():
    with open(input(">>> file name: ")) as f:
        g = [row.split() for row in f if row.strip()]
    h, w = len(g), len(g[0])
    table = [[(10 ** 9, [])] * w for _ in range(h)]
    table[-1][-1] = (0, [(h - 1, w - 1)])
    for r in reversed(range(h)):
        for c in reversed(range(w)):
            s = g[r][c]
            if s in ("T", "DE"):
                continue
            picks = [table[r + grab(s, "D")][c + grab(s, "R")]]
            if c + 1 < w and "XR" not in s:
                picks.append(table[r][c + 1])
            if r + 1 < h and "XD" not in s:
                picks.append(table[r + 1][c])
            cost, rest = min(picks)
            table[r][c] = (cost + 1 + grab(s, "W"), [(r, c)] + rest)
    cost, path = table[0][0]
    if cost >= 10 ** 9:
        print("no luck")
        return
    for i, (r, c) in enumerate(path):
        print(f"Step {i}: ({r}, {c}) {g[r][c]}")
    print("Total cost =", cost)


main()
