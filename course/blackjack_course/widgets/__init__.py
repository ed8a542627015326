"""Things to play with in a lesson. `widgets.NAME` is the function NAME in the folder widgets/NAME.

Each one displays itself and returns None, and does nothing while a notebook is graded or validated.
"""

import functools
import importlib
import pkgutil
import sys
from collections.abc import Callable
from types import ModuleType

from blackjack_course import mode

__all__ = sorted(module.name for module in pkgutil.iter_modules(__path__) if module.name != "shared")


def __getattr__(name: str) -> Callable[..., None]:
    if name not in __all__:
        raise AttributeError(f"There is no widget called {name!r}. The widgets are: {', '.join(__all__)}.")
    return _only_when_attended(getattr(importlib.import_module(f"{__name__}.{name}"), name))


@functools.cache
def _only_when_attended(widget: Callable[..., None]) -> Callable[..., None]:
    @functools.wraps(widget)
    def show(*args: object, **options: object) -> None:
        if not mode.unattended():
            widget(*args, **options)

    return show


def __dir__() -> list[str]:
    return list(__all__)


class _Widgets(ModuleType):
    def __setattr__(self, name: str, value: object) -> None:
        # Python binds each imported submodule to its package, where it would hide the function of its name.
        if not (name in __all__ and isinstance(value, ModuleType)):
            super().__setattr__(name, value)


sys.modules[__name__].__class__ = _Widgets
