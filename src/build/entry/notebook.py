"""Runs the cells of a notebook as Jupyter's "Run All" does, with text for the only display."""

import ast
import builtins
import os
import runpy
import sys
import types
from typing import Any


class Inert:
    """Stands for whatever only changes how things look in a browser."""

    def __getattr__(self, name: str) -> "Inert":
        if name.startswith("__"):
            raise AttributeError(name)
        return self

    def __call__(self, *arguments: Any, **keywords: Any) -> "Inert":
        return self


class Text(str):
    """Markdown, HTML and their like are shown as they were written."""

    def __new__(cls, data: Any = "", *arguments: Any, **keywords: Any) -> "Text":
        return super().__new__(cls, data)

    def __repr__(self) -> str:
        return str(self)


class ZMQInteractiveShell(Inert):
    """Programs know Jupyter by the name of this class."""

    def write_file(self, name: str, text: str) -> None:
        # The student's own test maze must not replace the one that is to be solved.
        if not os.path.exists(name):
            with open(name, "w") as file:
                file.write(text)

    def run_file(self, name: str) -> None:
        path = name if os.path.exists(name) else os.path.join(sys.path[0], name)
        vars(sys.modules["__main__"]).update(runpy.run_path(path, run_name="__main__"))


def display(*values: Any, **keywords: Any) -> None:
    for value in values:
        if not isinstance(value, Inert):
            print(repr(value))


def stand_in_for_ipython() -> None:
    def anything(name: str) -> Any:
        if name in ("HTML", "Markdown", "Latex", "Pretty", "Code"):
            return Text
        return getattr(Inert(), name)

    shell = ZMQInteractiveShell()
    names = {"display": display, "get_ipython": lambda: shell}
    vars(builtins).update(names)
    for name in ["IPython", "IPython.display", "IPython.core", "IPython.core.display"]:
        sys.modules[name] = types.ModuleType(name)
        vars(sys.modules[name]).update(names, __getattr__=anything)
    vars(sys.modules["IPython"])["display"] = sys.modules["IPython.display"]


def evaluate(tree: Any, mode: str) -> Any:
    code = compile(tree, sys.argv[0], mode, ast.PyCF_ALLOW_TOP_LEVEL_AWAIT)
    value = eval(code, vars(sys.modules["__main__"]))
    if isinstance(value, types.CoroutineType):
        import asyncio

        return asyncio.run(value)
    return value


def run_cell(cell: str, lines_before: int) -> None:
    tree = ast.parse("\n" * lines_before + cell, sys.argv[0])
    last = tree.body[-1] if tree.body else None
    if not isinstance(last, ast.Expr) or cell.rstrip().endswith(";"):
        evaluate(tree, "exec")
        return
    tree.body.pop()
    evaluate(tree, "exec")
    value = evaluate(ast.Expression(last.value), "eval")
    if value is not None:
        display(value)


def main() -> None:
    del sys.argv[0]
    with open(sys.argv[0]) as script:
        mark = script.readline()
        cells = script.read().split(mark)
    sys.path[:0] = [os.path.dirname(sys.argv[0]), os.getcwd()]
    sys.modules["__main__"] = types.ModuleType("__main__")
    stand_in_for_ipython()
    lines_before = 1
    for cell in cells:
        run_cell(cell, lines_before)
        lines_before += cell.count("\n") + 1


main()
