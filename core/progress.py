"""Progress on standard error: a bar on a terminal, a line now and then in a log, nothing for quick work."""

import sys
import threading
import time
from collections.abc import Callable, Iterable, Iterator, Sized
from contextlib import contextmanager
from dataclasses import dataclass
from typing import TypeVar

from core.terminal import printable, say

T = TypeVar("T")
QUIET_SECONDS = 0.7
LOG_SECONDS = 10

# Nested tasks take turns: the outer one has the line, and rich allows only one live display.
_display = threading.Lock()


@dataclass
class _Task:
    label: str
    total: float | None
    done: float = 0

    def advance(self, amount: float = 1) -> None:
        self.done += amount


@contextmanager
def progress(label: str, total: float | None = None) -> Iterator[Callable[..., None]]:
    """Yield `advance(amount=1)`. Without a total, only the time spent is shown."""
    task, finished = _Task(printable(label), total), threading.Event()
    painter = threading.Thread(target=_show, args=(task, finished), daemon=True)
    painter.start()
    try:
        yield task.advance
    finally:
        finished.set()
        painter.join()


def track(items: Iterable[T], label: str, total: int | None = None) -> Iterator[T]:
    with progress(label, len(items) if isinstance(items, Sized) else total) as advance:
        for item in items:
            yield item
            advance()


def _show(task: _Task, finished: threading.Event) -> None:
    started = time.monotonic()
    if finished.wait(QUIET_SECONDS) or not _display.acquire(blocking=False):
        return
    try:
        (_draw_bar if sys.stderr.isatty() else _log_lines)(task, finished, started)
    finally:
        _display.release()


def _draw_bar(task: _Task, finished: threading.Event, _started: float) -> None:
    from rich import progress as bars
    from rich.console import Console

    columns = [bars.TextColumn("{task.description}", markup=False), bars.BarColumn(), bars.TaskProgressColumn()]
    with bars.Progress(
        *columns, bars.TimeElapsedColumn(), console=Console(stderr=True), transient=True, redirect_stdout=False
    ) as display:
        row = display.add_task(task.label, total=task.total)
        while not finished.wait(0.1):
            display.update(row, completed=task.done)


def _log_lines(task: _Task, finished: threading.Event, started: float) -> None:
    say(f"{task.label}…")
    while not finished.wait(LOG_SECONDS):
        share = f"{task.done / task.total:.0%}, " if task.total else ""
        say(f"{task.label}… {share}{time.monotonic() - started:.0f} s")
