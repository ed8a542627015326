"""Things to play with in a lesson. `widgets.NAME` is the function NAME in the folder widgets/NAME.

Each one displays itself and returns None, and does nothing while a notebook is graded or validated.
"""

import importlib
import pkgutil
import sys
from collections.abc import Callable
from types import ModuleType

__all__ = sorted(module.name for module in pkgutil.iter_modules(__path__) if module.name != "shared")


def __getattr__(name: str) -> Callable[..., None]:
    if name not in __all__:
        raise AttributeError(f"There is no widget called {name!r}. The widgets are: {', '.join(__all__)}.")
    return getattr(importlib.import_module(f"{__name__}.{name}"), name)


def __dir__() -> list[str]:
    return list(__all__)


class _Widgets(ModuleType):
    def __setattr__(self, name: str, value: object) -> None:
        # Python binds each imported submodule to its package, where it would hide the function of its name.
        if not (name in __all__ and isinstance(value, ModuleType)):
            super().__setattr__(name, value)


sys.modules[__name__].__class__ = _Widgets
