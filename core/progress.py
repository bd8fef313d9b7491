"""Progress on standard error: bars on a terminal, a line now and then in a log, nothing for quick work."""

import sys
import threading
import time
from collections.abc import Callable, Iterable, Iterator, Sized
from contextlib import contextmanager
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, TypeVar

from core.terminal import printable, say

if TYPE_CHECKING:
    from rich.progress import Progress

T = TypeVar("T")
QUIET_SECONDS = 0.7
"""A task shows once it has run this long."""
SILENT_SECONDS = 1.2
"""After this long, a command shows that it is working even if no task does."""
LOG_SECONDS = 10


@dataclass(eq=False)
class _Task:
    label: str
    total: float | None = None
    done: float = 0
    started: float = field(default_factory=time.monotonic)
    logged: bool = False

    def advance(self, amount: float = 1) -> None:
        self.done += amount

    @property
    def seconds(self) -> float:
        return time.monotonic() - self.started


class _Display:
    def __init__(self) -> None:
        self.lock = threading.Lock()
        self.pauses = 0
        self.on_terminal = sys.stderr.isatty()  # asked once, as rich swaps the stream while it draws
        self.idle = _Task("Working")
        """It stands for the time since the last output."""
        self.bars: Progress | None = None
        self.logged_at = 0.0

    def update(self) -> None:
        if self.pauses or self.idle.seconds < QUIET_SECONDS:
            return
        slow = [task for task in list(_tasks) if task.seconds > QUIET_SECONDS]
        if slow or self.bars or self.idle.seconds > SILENT_SECONDS:
            (self._draw if self.on_terminal else self._log)(slow or [self.idle])

    def clear(self) -> None:
        if self.bars:
            self.bars.stop()
        self.bars = None

    def _draw(self, tasks: list[_Task]) -> None:
        if not self.bars:  # beside busy work, importing rich can take seconds
            print(f"{tasks[0].label}…", end="\r", file=sys.stderr, flush=True)
        from rich import progress as rich
        from rich.console import Console

        if not self.bars:
            label, seconds = rich.TextColumn("{task.description}", markup=False), "{task.fields[seconds]:.0f} s"
            self.bars = rich.Progress(
                *(label, rich.BarColumn(), rich.TaskProgressColumn(), seconds),
                console=Console(stderr=True),
                auto_refresh=False,
                transient=True,
                redirect_stdout=False,
            )
            self.bars.start()
        for row in self.bars.task_ids:
            self.bars.remove_task(row)
        for task in tasks:  # adding one draws them all
            self.bars.add_task(task.label, total=task.total, completed=int(task.done), seconds=task.seconds)

    def _log(self, tasks: list[_Task]) -> None:
        task = next((task for task in tasks if task.total), tasks[0])
        if not task.logged and not (task is self.idle and self.logged_at):
            say(f"{task.label}…")
        elif time.monotonic() - self.logged_at > LOG_SECONDS:
            share = f"{task.done / task.total:.0%}, " if task.total else ""
            say(f"{task.label}… {share}{task.seconds:.0f} s")
        else:
            return
        task.logged, self.logged_at = True, time.monotonic()


_tasks: list[_Task] = []
_display = _Display()


@contextmanager
def progress(label: str, total: float | None = None) -> Iterator[Callable[..., None]]:
    """Yield `advance(amount=1)`. Without a total, only the time spent is shown."""
    task = _Task(printable(label), total)
    _tasks.append(task)
    try:
        yield task.advance
    finally:
        _tasks.remove(task)


def track(items: Iterable[T], label: str, total: int | None = None) -> Iterator[T]:
    with progress(label, len(items) if isinstance(items, Sized) else total) as advance:
        for item in items:
            yield item
            advance()


@contextmanager
def shown() -> Iterator[None]:
    """Show the progress of whatever runs in this block, so that no command is silent for long."""
    global _display
    _display = display = _Display()
    finished = threading.Event()

    def paint() -> None:
        while not finished.wait(0.1):
            with display.lock:
                display.update()

    painter = threading.Thread(target=paint, daemon=True)
    painter.start()
    try:
        yield
    finally:
        finished.set()
        painter.join()
        display.clear()


@contextmanager
def paused() -> Iterator[None]:
    """Leave the terminal to this block, which writes results or waits for the user."""
    display = _display
    with display.lock:
        display.pauses += 1
        display.clear()
    try:
        yield
    finally:
        with display.lock:
            display.pauses -= 1
            display.idle = _Task("Working")
