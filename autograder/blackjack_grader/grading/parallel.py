"""Runs gradings side by side, on every core."""

import gc
import multiprocessing
import os
import signal
import sys
import threading
from collections.abc import Callable, Iterable, Iterator
from concurrent import futures
from typing import Any, Generic, Self, TypeVar

from blackjack_course.errors import InputError

Shared = TypeVar("Shared")
T = TypeVar("T")
# In a forked process: what all its tasks are given.
_shared: Any = None


def _cores() -> int:
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


class Pool(Generic[Shared]):
    """On Linux its processes are forks, which inherit `shared` and all that is loaded by the first task.

    Elsewhere forking is not safe, and it uses threads. There nearly all the time goes into starting workers,
    and those are processes in any case.
    """

    def __init__(self, shared: Shared, jobs: int | None, tasks: int) -> None:
        self._shared, self._jobs = shared, min(jobs or _cores(), tasks)
        self._executor: futures.Executor | None = None
        if self._jobs > 1 and sys.platform == "linux":
            # The collector would write to every shared page, and each fork would have to copy it.
            gc.freeze()
            context = multiprocessing.get_context("fork")
            self._executor = futures.ProcessPoolExecutor(self._jobs, context, _start_fork, (shared,))
        elif self._jobs > 1:
            self._executor = futures.ThreadPoolExecutor(self._jobs)

    def __enter__(self) -> Self:
        return self

    def __exit__(self, kind: object, *error: object) -> None:
        if self._executor:
            if kind and isinstance(self._executor, futures.ProcessPoolExecutor):
                # No fork may go on writing once the course's lock is given up.
                for process in self._executor._processes.values():
                    process.kill()
            self._executor.shutdown(wait=sys.platform == "linux", cancel_futures=True)
            gc.unfreeze()

    def map(self, function: Callable[..., T], tasks: Iterable[tuple[Any, ...]]) -> Iterator[T]:
        """The results of `function(shared, *task)`, as they come.

        Only a few are under way at once, so memory does not grow with the class.
        """
        if not self._executor:
            yield from (function(self._shared, *task) for task in tasks)
            return
        is_forked = isinstance(self._executor, futures.ProcessPoolExecutor)
        start = (_run_in_fork, function) if is_forked else (function, self._shared)
        running: set[futures.Future[T]] = set()
        try:
            for task in tasks:
                running.add(self._executor.submit(*start, *task))
                if len(running) >= 3 * self._jobs:
                    finished, running = futures.wait(running, return_when=futures.FIRST_COMPLETED)
                    yield from (future.result() for future in finished)
            yield from (future.result() for future in futures.as_completed(running))
        except futures.BrokenExecutor as error:
            raise InputError(
                "A process of the grader was ended, perhaps for lack of memory. What was graded is saved. "
                "Run the command again, with a smaller --jobs."
            ) from error


def _start_fork(shared: Any) -> None:
    global _shared
    _shared = shared
    # The terminal sends Ctrl+C to the forks too, and it is for the grader to end them.
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    threading.Thread(target=_end_with_parent, daemon=True).start()


def _end_with_parent() -> None:
    """A fork holds the course's lock as well, so it must not outlive a grader that was killed."""
    if parent := multiprocessing.parent_process():
        parent.join()
        os._exit(1)


def _run_in_fork(function: Callable[..., T], *task: Any) -> T:
    return function(_shared, *task)
