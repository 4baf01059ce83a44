"""An example that is wrong: it stops reading a block's doors at the first -1."""

from __future__ import annotations

from itertools import takewhile


def read_doors(name: str) -> list[list[int]]:
    with open(name, encoding="utf-8") as file:
        numbers = [int(word) for word in file.read().split()]
    slots = [numbers[2 + 5 * block : 6 + 5 * block] for block in range(numbers[0])]
    # The mistake: a -1 can stand in any slot, so this should be a filter.
    return [list(takewhile(lambda door: door != -1, doors)) for doors in slots]


def shortest_path(doors: list[list[int]]) -> list[int]:
    paths = {0: [0]}
    queue = [0]
    for block in queue:
        for door in doors[block]:
            if door not in paths:
                paths[door] = paths[block] + [door]
                queue.append(door)
    return paths.get(len(doors) - 1, [])


def main() -> None:
    path = shortest_path(read_doors(input("Prison file: ")))
    with open(input("Output file: "), "w", encoding="utf-8") as file:
        print(*path, len(path) - 1, sep="\n", file=file)


if __name__ == "__main__":
    main()
