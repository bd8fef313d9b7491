"""Array work on all the cores."""

from collections.abc import Callable, Collection, Iterator

from threadpoolctl import threadpool_limits

from core.progress import track
from core.workers import Job, Result, in_threads


def on_all_cores(work: Callable[[Job], Result], jobs: Collection[Job], label: str) -> Iterator[Result]:
    """The results in order, with progress shown."""
    with threadpool_limits(1, "blas"):  # its own threads would spin on the cores that ours need
        yield from track(in_threads(work, jobs), label, len(jobs))
