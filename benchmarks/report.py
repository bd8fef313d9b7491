"""One line of the table for each measurement."""

import time
from collections.abc import Callable, Mapping


def seconds_of(function: Callable[..., object], *arguments: object, **options: object) -> float:
    began = time.perf_counter()
    function(*arguments, **options)
    return time.perf_counter() - began


def heading(text: str) -> None:
    print(f"\n{text}", flush=True)


def report(job: str, seconds: float, peers: Mapping[str, float] | None = None, note: str = "") -> None:
    """Each peer is shown with its time divided by ours, so a ratio above 1 is in wikihop's favour."""
    beside = [f"{name} {duration(theirs)} ({theirs / seconds:.2f}×)" for name, theirs in (peers or {}).items()]
    print(f"  {job:<58}{duration(seconds):>10}  {'; '.join(filter(None, [*beside, note]))}".rstrip(), flush=True)


def gigabytes(size: int) -> str:
    return f"{size / 1e9:.2f} GB"


def duration(seconds: float) -> str:
    return (
        f"{seconds * 1000:.3g} ms" if seconds < 0.9995 else f"{seconds:.3g} s" if seconds < 100 else f"{seconds:.0f} s"
    )
