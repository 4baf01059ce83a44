class Maze:
    def __init__(self, filename):
        with open(filename) as f:
            self.cells = [line.split() for line in f if line.strip()]
        self.memo = {}

    def solve(self, r=0, c=0):
        """List of actions, one for each unit of time (None if stuck)."""
        if r >= len(self.cells) or c >= len(self.cells[0]):
            return None
        if (r, c) not in self.memo:
            self.memo[r, c] = self.solve_helper(r, c)
        return self.memo[r, c]

    def solve_helper(self, r, c):
        s = self.cells[r][c]
        if s in ("T", "DE"):
            return [] if s == "T" else None
        n = {"R": 0, "D": 0, "W": 0}
        for p in s.split(","):
            if p[0] in n and "X" + p[0] not in s:
                n[p[0]] = int(p[1:])
        moves = [m for m in (("Right", 0, 1), ("Down", 1, 0)) if "X" + m[0][0] not in s]
        if n["R"] or n["D"]:
            moves.append(("Ladder", n["D"], n["R"]))
        best = None
        for word, dr, dc in moves:
            rest = self.solve(r + dr, c + dc)
            if rest is not None and (best is None or len(rest) + 1 < len(best)):
                best = [word] + rest
        return None if best is None else ["Wait"] * n["W"] + best


actions = Maze(input("Please give the maze filename: ")).solve()
if actions is None:
    print("There is no route from S to T.")
else:
    print("Directions from S to T:", ", ".join(actions))
    print("Number of steps:", len(actions))
