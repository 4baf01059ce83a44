from collections import deque


class Prison:
    def __init__(self, filename):
        nums = [int(x) for x in open(filename).read().split()]
        self._n = nums[0]
        self._doors = {nums[i]: nums[i + 1:i + 5] for i in range(1, 5 * self._n, 5)}

    def escape(self):
        # BFS over whole paths
        todo, seen = deque([[0]]), {0, -1}
        while todo:
            path = todo.popleft()
            if path[-1] == self._n - 1:
                return path
            for d in self._doors[path[-1]]:
                if d not in seen:
                    seen.add(d)
                    todo.append(path + [d])
        return []


path = Prison(input("Enter the input file name: ")).escape()
with open(input("Enter the output file name: "), "w") as f:
    f.write(", ".join(map(str, path)) + "\n" + str(len(path) - 1) + "\n")
print("Done.")
