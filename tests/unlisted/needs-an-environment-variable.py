from collections import deque
def solve(g):
    s=next((r,c) for r,x in enumerate(g) for c,y in enumerate(x) if y=="S")
    q=deque([[s]]); seen={s}
    while q:
        p=q.popleft(); r,c=p[-1]
        if g[r][c]=="E": return p
        for n in((r,c+1),(r+1,c),(r,c-1),(r-1,c)):
            if n not in seen and g[n[0]][n[1]]!="#": seen.add(n); q.append(p+[n])
import os
print(solve(open(os.environ["MAZE_FILE"]).read().splitlines()))
