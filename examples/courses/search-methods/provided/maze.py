"""The maze that a search is given. It counts the nodes, so that a search need not."""

Cell = tuple[int, int]


class Maze:
    def __init__(self, file_name: str) -> None:
        with open(file_name, encoding="utf-8") as file:
            rows = file.read().splitlines()
        signs = {(r, c): sign for r, row in enumerate(rows) for c, sign in enumerate(row)}
        self._open = {cell for cell, sign in signs.items() if sign != "%"}
        self.start = next(cell for cell, sign in signs.items() if sign == "P")
        self.dots = [cell for cell, sign in signs.items() if sign == "."]
        self.expanded = 0

    def neighbours(self, cell: Cell) -> list[Cell]:
        """Each call expands one node."""
        self.expanded += 1
        row, column = cell
        around = [(row - 1, column), (row + 1, column), (row, column - 1), (row, column + 1)]
        return [other for other in around if other in self._open]
