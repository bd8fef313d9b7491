"""Work spread over the cores, in threads, or in processes that end with their parent."""

import gc
import multiprocessing
import os
import signal
import threading
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import Executor, Future, ProcessPoolExecutor, ThreadPoolExecutor
from concurrent.futures.process import BrokenProcessPool
from typing import TypeVar

from core.errors import NotReady

Job = TypeVar("Job")
Result = TypeVar("Result")
MAX_WORKERS = 8
"""A worker needs up to about 190 MB, and one reader cannot feed many more."""


def worker_count() -> int:
    cores = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count()
    return min(cores or 1, MAX_WORKERS)


def in_threads(work: Callable[[Job], Result], jobs: Iterable[Job], threads: int | None = None) -> Iterator[Result]:
    """For work on arrays, files or the database, which lets other threads run meanwhile."""
    threads = threads or worker_count()
    return _in_order(ThreadPoolExecutor(threads), work, jobs, threads)


def in_processes(work: Callable[[Job], Result], jobs: Iterable[Job]) -> Iterator[Result]:
    # Spawned, because a fork would copy the locks of the threads that decompress and show progress.
    pool = ProcessPoolExecutor(worker_count(), multiprocessing.get_context("spawn"), _start_worker)
    try:
        yield from _in_order(pool, work, jobs, 2 * worker_count())
    except BrokenProcessPool:
        raise NotReady("A worker process was killed, perhaps for lack of memory. Run the command again.") from None


def _in_order(pool: Executor, work: Callable[[Job], Result], jobs: Iterable[Job], ahead: int) -> Iterator[Result]:
    """Like `pool.map`, but taking jobs only a little ahead of the results. The pool is shut down at the end."""
    waiting: deque[Future[Result]] = deque()
    try:
        for job in jobs:
            waiting.append(pool.submit(work, job))
            if len(waiting) > ahead:
                yield waiting.popleft().result()
        while waiting:
            yield waiting.popleft().result()
    finally:
        pool.shutdown(cancel_futures=True)


def _start_worker() -> None:
    def wait_and_exit() -> None:
        if parent := multiprocessing.parent_process():
            parent.join()
            os._exit(1)

    gc.set_threshold(200_000)  # a batch's lists live until it ends, so looking for garbage in them is wasted
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    threading.Thread(target=wait_and_exit, daemon=True).start()
