"""Reads the last value of a test as a score."""

import decimal
import numbers
import sys
from typing import Any


def as_number(value: Any, text: str = "") -> float | bool | None:
    """nbgrader reads a number from the `text` that is shown, and so misses False and NumPy's numbers."""
    if (numpy := sys.modules.get("numpy")) and isinstance(value, numpy.generic | numpy.ndarray):
        value = value.item() if value.ndim == 0 else None
    if isinstance(value, bool):
        return value
    try:
        return float(text)
    except ValueError:
        return float(value) if isinstance(value, numbers.Real | decimal.Decimal) else None
