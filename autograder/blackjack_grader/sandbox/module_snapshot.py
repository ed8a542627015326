"""Inside the worker: undoes what a student's cells did to our own modules, before the probes in them run."""

import sys
from typing import Any

_NOT_IN_PROBES = ("blackjack_course.checks.diagnosis.", "blackjack_course.checks.notebook.")
_saved: list[tuple[Any, dict[str, Any]]] = []


def remember() -> None:
    for name, module in list(sys.modules.items()):
        if name.startswith("blackjack_course.") and not name.startswith(_NOT_IN_PROBES):
            classes = [
                each for each in vars(module).values() if isinstance(each, type) and each.__module__ == name
            ]
            _saved.extend((owner, dict(vars(owner))) for owner in (module, *classes))


def restore() -> None:
    for owner, attributes in _saved:
        current = vars(owner)
        for name, value in attributes.items():
            if current.get(name) is not value:
                setattr(owner, name, value)
