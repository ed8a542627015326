"""Checks what callers ask of the simulator, before anything is compiled."""

import os
import secrets
from numbers import Real
from typing import Any

from blackjack_course.errors import InputError

MAX_ROUNDS = 10**13
MAX_SEATS = 7
MAX_THREADS = 1024
MAX_SEED = 2**128 - 1


def whole(value: Any, name: str, least: int, most: int) -> int:
    """A whole number in range. Floats such as 1e9 are welcome."""
    if not _is_number(value) or not least <= value <= most or value != int(value):
        raise InputError(f"{_label(name)} is {value!r:.40}: give a whole number from {least} to {most:,}.")
    return int(value)


def number(value: Any, name: str, least: int, most: int) -> float:
    if not _is_number(value) or not least <= value <= most:
        raise InputError(f"{_label(name)} is {value!r:.40}: give a number from {least} to {most:,}.")
    return float(value)


def chosen_seed(seed: Any) -> int:
    if seed is None:
        return secrets.randbits(32)
    if not _is_number(seed) or not 0 <= seed <= MAX_SEED or seed != int(seed):
        raise InputError(
            f"{_label('seed')} is {seed!r:.40}: give a whole number, 0 or more, of up to 38 digits."
        )
    return int(seed)


def thread_count(threads: Any) -> int:
    """As many threads as asked for, or one for each core that this process may use."""
    if threads is not None:
        return whole(threads, "threads", 1, MAX_THREADS)
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


def _is_number(value: object) -> bool:
    return isinstance(value, Real) and not isinstance(value, bool)


def _label(name: str) -> str:
    return f"{name} (--{name.replace('_', '-')})"
