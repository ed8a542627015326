"""Takes over `print` and `input` for one thread only.

JupyterLab may run a widget's handlers on a thread of their own while a cell is running. Plain
`redirect_stdout` would then swallow that cell's output, and two that overlap would undo each other wrongly.
"""

import threading
from contextlib import AbstractContextManager
from typing import Any


class _PerThreadProxy:
    def __init__(self, owner: Any, name: str, stand_in: Any) -> None:
        self._owner, self._name, self._stand_in = owner, name, stand_in
        self._original = getattr(owner, name)
        self._thread: int | None = threading.get_ident()

    def __enter__(self) -> None:
        setattr(self._owner, self._name, self)

    def __exit__(self, *error: object) -> None:
        # If someone else puts the proxy back later, it only passes things on.
        self._thread = None
        if getattr(self._owner, self._name) is self:
            setattr(self._owner, self._name, self._original)

    def __getattr__(self, name: str) -> Any:
        return getattr(self._stand_in if threading.get_ident() == self._thread else self._original, name)

    def __call__(self, *args: Any, **options: Any) -> Any:
        return (self._stand_in if threading.get_ident() == self._thread else self._original)(*args, **options)


def redirected(owner: Any, name: str, stand_in: Any) -> AbstractContextManager[None]:
    """During the block, this thread finds `stand_in` at `owner.name`, and the others what was there."""
    return _PerThreadProxy(owner, name, stand_in)
