"""Compiles a loop once, and keeps the machine code on disk wherever there is room."""

from collections.abc import Callable
from importlib.util import find_spec
from typing import Any

# A browser has no Numba. There `side_by_side` does the work of `loops`.
HAS_NUMBA = find_spec("numba") is not None


def compiled(function: Callable[..., Any]) -> Callable[..., Any]:
    """A loop that Python calls. It lets go of the interpreter's lock, so plain threads run it in parallel."""
    import numba

    options: dict[str, Any] = {"nogil": True, "error_model": "numpy", "no_cfunc_wrapper": True}
    try:
        # Numba tries NUMBA_CACHE_DIR, then the package's folder, then the user's cache folder.
        return numba.njit(cache=True, **options)(function)
    except RuntimeError:
        return numba.njit(**options)(function)


def step(function: Callable[..., Any]) -> Callable[..., Any]:
    """A part of a loop. Python never calls it, and leaving out that entrance shortens the compiling."""
    import numba

    options: dict[str, Any] = {"no_cpython_wrapper": True, "no_cfunc_wrapper": True}
    return numba.njit(error_model="numpy", **options)(function)
