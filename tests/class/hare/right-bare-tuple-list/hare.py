from functools import lru_cache

maze = [l.split() for l in open(input("filename: ")) if l.strip()]


@lru_cache(None)
def go(r, c):
    if r >= len(maze) or c >= len(maze[0]) or maze[r][c] == "DE":
        return None
    if maze[r][c] == "T":
        return [(r, c)]
    parts = maze[r][c].split(",")
    n = {p[0]: int(p[1:]) for p in parts if p[1:].isdigit()}
    down = int("XD" not in parts)
    right = int("XR" not in parts)
    moves = [(0, right), (down, 0), (down * n.get("D", 0), right * n.get("R", 0))]
    found = [go(r + a, c + b) for a, b in moves if a or b]
    found = [f for f in found if f]
    if not found:
        return None
    return [(r, c)] * (n.get("W", 0) + 1) + min(found, key=len)


p = go(0, 0)
print(p)
if p:
    print(len(p) - 1)
