"""Takes over `print` and `input` for one thread only.

JupyterLab may run a widget's handlers on a thread of their own while a cell is running. Plain
`redirect_stdout` would then swallow that cell's output, and two that overlap would undo each other wrongly.
"""

import threading
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any


class _PerThreadProxy:
    def __init__(self, original: Any, stand_in: Any) -> None:
        self._original, self._stand_in = original, stand_in
        self._thread: int | None = threading.get_ident()

    def _target(self) -> Any:
        return self._stand_in if threading.get_ident() == self._thread else self._original

    def __getattr__(self, name: str) -> Any:
        return getattr(self._target(), name)

    def __call__(self, *args: Any, **options: Any) -> Any:
        return self._target()(*args, **options)


@contextmanager
def redirected(owner: Any, name: str, stand_in: Any) -> Iterator[None]:
    """During the block, this thread finds `stand_in` at `owner.name`, and the others what was there."""
    proxy = _PerThreadProxy(getattr(owner, name), stand_in)
    setattr(owner, name, proxy)
    try:
        yield
    finally:
        # If someone else puts the proxy back later, it only passes things on.
        proxy._thread = None
        if getattr(owner, name) is proxy:
            setattr(owner, name, proxy._original)
