from collections import deque


class Block:
    def __init__(self, doors):
        self._doors = [d for d in doors if d != -1]

    def doors(self):
        return list(self._doors)


class Prison:
    def __init__(self, filename):
        with open(filename) as f:
            nums = [int(x) for x in f.read().split()]
        self._blocks = [Block(nums[2 + 5 * i:6 + 5 * i]) for i in range(nums[0])]

    def shortest(self):
        parent, queue = {0: None}, deque([0])
        while queue:
            u = queue.popleft()
            for v in self._blocks[u].doors():
                if v not in parent:
                    parent[v] = u
                    queue.append(v)
        path, v = [], len(self._blocks) - 1
        while v in parent:
            path.append(v)
            v = parent[v]
        return path[::-1]


path = Prison(input("Input file name: ")).shortest()
with open(input("Output file name: "), "w") as out:
    for number in [len(path) - 1] + path:
        print(number, file=out)
