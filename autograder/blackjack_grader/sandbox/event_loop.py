"""Inside the worker: an asyncio event loop that needs no socket, and a `sleep` that counts and can be interrupted."""

import asyncio
import errno
import threading
import time
from collections.abc import Callable
from typing import Any

from blackjack_course.checks.running.watchdog import TICK

_real_sleep = time.sleep


def install(count: Callable[[float], None]) -> asyncio.AbstractEventLoop:
    """Returns the main thread's loop. `count` is told of the seconds that this thread spends waiting."""

    def wait(seconds: float, step: Callable[[float], bool | None]) -> None:
        """In short steps, since Python only notices an interrupt between them."""
        end = time.monotonic() + seconds
        while True:
            start = time.monotonic()
            share = max(0.0, min(end - start, TICK))
            is_woken = step(share)
            if threading.current_thread() is threading.main_thread():
                count(min(share, time.monotonic() - start))
            if is_woken or time.monotonic() >= end:
                return

    def sleep(seconds: float) -> None:
        return wait(seconds, _real_sleep) if seconds > 0 else _real_sleep(seconds)

    class EventLoop(asyncio.BaseEventLoop):
        """The standard loops wake themselves through a pair of sockets."""

        def __init__(self) -> None:
            super().__init__()
            self._selector, self._woken = self, threading.Event()

        def select(self, timeout: float | None) -> list[Any]:
            wait(float("inf") if timeout is None else timeout, self._woken.wait)
            self._woken.clear()
            return []

        def _write_to_self(self) -> None:
            self._woken.set()

        def _process_events(self, events: list[Any]) -> None:
            pass

        async def _make_subprocess_transport(self, *args: Any, **options: Any) -> Any:
            raise no_processes()

    time.sleep = sleep  # type: ignore[assignment]
    asyncio.new_event_loop = asyncio.events.new_event_loop = EventLoop
    asyncio.set_event_loop(loop := EventLoop())
    return loop


def no_processes() -> PermissionError:
    return PermissionError(errno.EPERM, "A notebook cannot start a process while it is graded")
