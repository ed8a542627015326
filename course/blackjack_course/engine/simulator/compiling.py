"""Compiles a loop once, and keeps the machine code on disk wherever there is room."""

import sys
from collections.abc import Callable
from importlib.util import find_spec
from typing import Any

# What plays the rounds. A browser has no Numba, and neither has an Intel Mac with Python 3.14 or newer.
BACKEND = "JavaScript" if sys.platform == "emscripten" else "Numba" if find_spec("numba") else "NumPy"

# The loops allocate nothing, so they need not count references to arrays: `_nrt` is Numba's runtime.
_OPTIONS: dict[str, Any] = {"error_model": "numpy", "no_cfunc_wrapper": True, "_nrt": False}


def compiled(function: Callable[..., Any]) -> Callable[..., Any]:
    """A loop that Python calls. It lets go of the interpreter's lock, so plain threads run it in parallel."""
    import numba

    try:
        # Numba tries NUMBA_CACHE_DIR, then the package's folder, then the user's cache folder.
        return numba.njit(cache=True, nogil=True, **_OPTIONS)(function)
    except RuntimeError:
        return numba.njit(nogil=True, **_OPTIONS)(function)


def step(function: Callable[..., Any]) -> Callable[..., Any]:
    """A part of a loop, which is inlined there. Python never calls it, so it needs no wrapper, and compiles sooner."""
    import numba

    options: dict[str, Any] = _OPTIONS | {"no_cpython_wrapper": True, "forceinline": True}
    return numba.njit(**options)(function)
