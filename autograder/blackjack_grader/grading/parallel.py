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
    """On Linux one job is a thread, and each further job is a fork, which inherits `shared` but costs memory.

    Elsewhere forking is not safe, and all are threads. There nearly all the time goes into starting workers,
    and those are processes in any case.
    """

    def __init__(self, shared: Shared, jobs: int | None, tasks: int) -> None:
        self._shared, self._jobs = shared, max(1, min(jobs or _cores(), tasks))
        forks = self._jobs - 1 if sys.platform == "linux" else 0
        self._threads = futures.ThreadPoolExecutor(self._jobs - forks)
        self._forks: futures.ProcessPoolExecutor | None = None
        self._in_threads: set[futures.Future[Any]] = set()
        self._in_forks: set[futures.Future[Any]] = set()
        self._threshold = gc.get_threshold()
        if forks:
            # The collector would write to every shared page, and each fork would have to copy it.
            gc.freeze()
            # With so little left to look at, it can run often, which keeps garbage from piling up.
            gc.set_threshold(10_000)
            context = multiprocessing.get_context("fork")
            self._forks = futures.ProcessPoolExecutor(forks, context, _start_fork, (shared,))

    def __enter__(self) -> Self:
        return self

    def __exit__(self, kind: object, *error: object) -> None:
        self._threads.shutdown(wait=False, cancel_futures=True)
        if self._forks:
            # After an error no fork may go on writing, since the course's lock is given up.
            for process in self._forks._processes.values() if kind else ():
                process.kill()
            self._forks.shutdown(cancel_futures=True)
            gc.unfreeze()
            gc.set_threshold(*self._threshold)

    def map(self, function: Callable[..., T], tasks: Iterable[tuple[Any, ...]]) -> Iterator[T]:
        """The results of `function(shared, *task)`, as they come.

        Only a few are under way at once, so memory does not grow with the class.
        """
        running: set[futures.Future[T]] = set()
        try:
            for task in tasks:
                running.add(self._submit(function, task))
                if len(running) >= 3 * self._jobs:
                    finished, running = futures.wait(running, return_when=futures.FIRST_COMPLETED)
                    yield from (future.result() for future in finished)
            yield from (future.result() for future in futures.as_completed(running))
        except futures.BrokenExecutor as error:
            raise InputError(
                "A process of the grader was ended, perhaps for lack of memory. What was graded is saved. "
                "Run the command again, with a smaller --jobs."
            ) from error

    def _submit(self, function: Callable[..., T], task: tuple[Any, ...]) -> futures.Future[T]:
        """To whichever has the shorter queue. The first task goes to the forks, so they start before any thread."""
        for waiting in (self._in_threads, self._in_forks):
            waiting -= {future for future in waiting if future.done()}
        if self._forks and len(self._in_forks) <= len(self._in_threads) * (self._jobs - 1):
            self._in_forks.add(future := self._forks.submit(_run_in_fork, function, *task))
        else:
            self._in_threads.add(future := self._threads.submit(function, self._shared, *task))
        return future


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
