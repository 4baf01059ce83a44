"""Runs one submission on many mazes, each in a fork of an interpreter that has its libraries.

This runs while the interpreter starts, before any of the submission's code. Each fork returns from
here, and so starts and ends the program as a fresh process does. The first process never returns.

A run is reported only if it ends cleanly and far within its limits. After anything that could harm
the next run, all ends. execute/shared.rs writes the request and reads the reports.
"""

from __future__ import annotations

import atexit
import gc
import io
import os
import sys
import time

# Importing these leaves nothing that would differ from one process to the next, but for the seeds
# of `random`, which a fork renews by itself, and of `numpy.random`.
PLAIN = "numpy scipy pandas networkx collections csv dataclasses heapq pathlib re typing".split()
SET_PIPE_SIZE = 1031
PAGE = 4096


class Request:
    def __init__(self) -> None:
        with open(".request", "rb") as self.file:
            self.imports = [name.decode() for name in self.texts()]
            _arguments = self.texts()
            self.maze_names = [os.path.normpath(name.decode()) for name in self.texts()]
            _main = self.text()
            self.output_name = self.text().decode()
            self.most_seconds = self.number(8) / 1000
            self.most_bytes = self.number(8)
            _stack = self.number(8)
            self.mazes = [(self.text(), self.texts()) for _ in range(self.number(4))]

    def number(self, size: int) -> int:
        return int.from_bytes(self.file.read(size), "big")

    def text(self) -> bytes:
        return self.file.read(self.number(4))

    def texts(self) -> list[bytes]:
        return [self.text() for _ in range(self.number(4))]


def require(is_fit: bool) -> None:
    """What has been reported so far still counts."""
    if not is_fit:
        os._exit(0)


def count(number: int) -> bytes:
    return number.to_bytes(4, "big")


def close(*streams: int) -> None:
    for stream in streams:
        os.close(stream)


def below(folder: str) -> list[str]:
    """Folders come before what is in them."""
    return [f"{top}/{name}" for top, folders, files in os.walk(folder) for name in folders + files]


def read(path: str) -> bytes:
    with open(path, "rb") as file:
        return file.read()


def lay_out(files: dict[str, bytes | None]) -> None:
    for path in reversed(below(".")):
        (os.rmdir if os.path.isdir(path) else os.remove)(path)
    for path, content in files.items():
        if content is None:
            os.mkdir(path)
        else:
            with open(path, "wb") as file:
                file.write(content)


def check_adoption() -> None:
    """Raises unless orphans come to this process, which is how it sees what a run has left."""
    if os.fork() == 0:
        os.fork()
        os._exit(0)
    os.wait()
    os.wait()


def has_children() -> bool:
    try:
        os.waitpid(-1, os.WNOHANG)
    except ChildProcessError:
        return False
    return True


def preload(names: list[str]) -> None:
    submission = sys.path.pop(0)
    before = set(sys.modules)
    for name in ["fcntl", "select"] + [name for name in names if name.split(".")[0] in PLAIN]:
        try:
            __import__(name)
        except ModuleNotFoundError:
            pass  # It may be a name inside a module.
    sys.path.insert(0, submission)
    # In a fresh process, a file of the submission would stand in for a module of its name.
    own = {os.path.basename(path).split(".")[0] for path in below(submission)}
    require(own.isdisjoint(set(sys.modules) - before))


def acts_when_freed(thing: object) -> bool:
    try:
        return hasattr(type(thing), "__del__") and (
            not isinstance(thing, io.IOBase) or not thing.closed and thing.writable()
        )
    except ValueError:
        return True


def hasten_the_end() -> None:
    """Taking the libraries apart would take longer than most runs. So they are left whole, unless
    the run has made something that would notice, such as a file that was never closed."""
    if any(map(acts_when_freed, gc.get_objects())):
        return gc.unfreeze()
    kept: list[object] = list(sys.modules.values())
    kept.append(kept)
    sys.modules.clear()
    gc.freeze()


class Run:
    """One fork, with streams of its own."""

    def __init__(self, request: Request, lines: list[bytes]) -> None:
        import fcntl

        self.request = request
        self.keys = [line[at : at + PAGE] for line in lines for at in range(0, len(line), PAGE)]
        self.stdin, *self.keyboard = os.pipe()
        # Such a pipe takes more only when it is empty, so a read never gets the next line too.
        fcntl.fcntl(self.stdin, SET_PIPE_SIZE, PAGE)
        self.type_next()
        self.screens, self.outputs = zip(os.pipe(), os.pipe())
        self.deadline = time.monotonic() + request.most_seconds
        self.pid = os.fork()

    def type_next(self) -> None:
        if self.keys:
            os.write(self.keyboard[0], self.keys.pop(0))
        else:
            os.close(self.keyboard.pop())

    def become_program(self) -> None:
        for number, stream in enumerate([self.stdin, *self.outputs]):
            os.dup2(stream, number)
        close(self.stdin, *self.keyboard, *self.screens, *self.outputs)
        if "numpy.random" in sys.modules:
            sys.modules["numpy.random"].seed()

    def converse(self) -> list[bytes]:
        """Types its input, and gives all that it prints on its two streams."""
        import select

        close(*self.outputs)
        printed = dict.fromkeys(self.screens, b"")
        screens = list(self.screens)
        while screens:
            left = self.deadline - time.monotonic()
            require(left > 0)
            ready, free, _ = select.select(screens, self.keyboard, [], left)
            if free:
                self.type_next()
            for screen in ready:
                more = os.read(screen, 1 << 16)
                printed[screen] += more
                require(len(printed[screen]) <= self.request.most_bytes)
                if not more:
                    screens.remove(screen)
        close(self.stdin, *self.keyboard, *self.screens)
        return list(printed.values())

    def report(self, number: int, start_seconds: float) -> bytes:
        """Waits for its end. A run that has failed has no report."""
        written = self.converse()
        _, status, usage = os.wait4(self.pid, 0)
        seconds = start_seconds + usage.ru_utime + usage.ru_stime
        require(time.monotonic() < self.deadline and not has_children())
        # Each file counts as at least a block, so that there are few.
        sizes = [max(os.path.getsize(path), 1024) for path in below(".")]
        require(sum(sizes) <= 3 * self.request.most_bytes)
        name = self.request.output_name
        if status != 0 or name and not os.path.isfile(name):
            return b""
        written.append(read(name) if name else b"")
        parts = [count(len(part)) + part for part in written]
        return count(number) + count(int(seconds * 1e6)) + b"".join(parts)


def run_all() -> None:
    """Returns only in a fork."""
    request = Request()
    os.remove(".request")
    os.remove(".runs.py")
    files = {path: read(path) if os.path.isfile(path) else None for path in below(".")}
    check_adoption()
    atexit.register(hasten_the_end)
    preload(request.imports)
    # The collector passes over what is there so far, which a fork would otherwise have to copy.
    gc.freeze()
    start_seconds = time.process_time()
    room = 16 * request.most_bytes
    for number, (maze, lines) in enumerate(request.mazes):
        require(room > 0)
        files.update({path: maze for path in files if path[2:] in request.maze_names})
        lay_out(files)
        run = Run(request, lines)
        if run.pid == 0:
            return run.become_program()
        with open(1, "wb", closefd=False) as reports:
            room -= reports.write(run.report(number, start_seconds))
    os._exit(0)


try:
    run_all()
except BaseException:
    # The interpreter would go on to start the program.
    os._exit(0)
