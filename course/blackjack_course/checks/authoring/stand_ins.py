"""Stand-ins that probes hand to an answer, so that a slip in one exercise does not cost another's points."""

import inspect
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import Any


@contextmanager
def patch_globals(answer: Any, **functions: Callable[..., Any]) -> Iterator[None]:
    """While the block runs, these names mean these functions in the notebook that defines `answer`."""
    notebook = getattr(inspect.unwrap(answer), "__globals__", {})
    own = {name: notebook[name] for name in functions if name in notebook}
    lent = {name: _with_signature_of(own.get(name), function) for name, function in functions.items()}
    # A default argument holds the student's function itself, not its name.
    defaults = getattr(answer, "__defaults__", None)
    swaps = {id(function): lent[name] for name, function in own.items()}
    notebook.update(lent)
    if defaults:
        answer.__defaults__ = tuple(swaps.get(id(value), value) for value in defaults)
    try:
        yield
    finally:
        for name in functions:
            notebook.pop(name, None)
        notebook.update(own)
        if defaults:
            answer.__defaults__ = defaults


def _with_signature_of(own: Any, stand_in: Callable[..., Any]) -> Callable[..., Any]:
    """The stand-in, taking the student's own parameter names, and ignoring any that they added."""
    if not inspect.isfunction(own):
        return stand_in
    parameters = inspect.signature(stand_in).parameters.values()
    if any(one.kind is one.VAR_POSITIONAL for one in parameters):
        return stand_in
    theirs, needed = inspect.signature(own), len(parameters)

    def call(*args: Any, **options: Any) -> Any:
        given = theirs.bind(*args, **options)
        given.apply_defaults()
        return stand_in(*given.args[:needed])

    return call


def stands_on(lowest: int) -> Callable[[int, int], str]:
    """A strategy that ignores the upcard."""
    return lambda total, upcard: "Stand" if total >= lowest else "Hit"
