"""Runs gradings side by side."""

import os
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import FIRST_COMPLETED, Future, ThreadPoolExecutor, as_completed, wait
from typing import Any, TypeVar

T = TypeVar("T")


def _default_jobs() -> int:
    """One more than the cores, so that none stands idle while a worker waits for the grader."""
    cores = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1
    return cores + 1


def in_parallel(
    function: Callable[..., T], tasks: Iterable[tuple[Any, ...]], jobs: int | None
) -> Iterator[T]:
    """Results as they come. Only a few are under way at once, so memory does not grow with the class."""
    jobs = jobs or _default_jobs()
    pool = ThreadPoolExecutor(jobs)
    running: set[Future[T]] = set()
    try:
        for task in tasks:
            running.add(pool.submit(function, *task))
            if len(running) >= 2 * jobs:
                finished, running = wait(running, return_when=FIRST_COMPLETED)
                yield from (future.result() for future in finished)
        yield from (future.result() for future in as_completed(running))
    finally:
        pool.shutdown(wait=False, cancel_futures=True)
