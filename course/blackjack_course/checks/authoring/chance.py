"""How far a right simulation may stray, whatever generator it uses.

Each bound fails right code with a chance below FALSE_FAILURE, so an exercise may apply up to a thousand of them
and still fail right code less than once in a million. They are inequalities, not normal approximations.
"""

import math
import random
import sys
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager

FALSE_FAILURE = 1e-9
_LOG = math.log(2 / FALSE_FAILURE)


@contextmanager
def seeded(seed: int) -> Iterator[None]:
    """The shared generators give the same verdict on every run, and are left as they were found."""
    with ExitStack() as stack:
        stack.callback(random.setstate, random.getstate())
        random.seed(seed)
        if numpy_random := sys.modules.get("numpy.random"):
            stack.callback(numpy_random.set_state, numpy_random.get_state())
            numpy_random.seed(seed)
        yield


def plausible_count(count: float, trials: int, chance: float) -> bool:
    """Could `count` of `trials` independent trials have succeeded, each with this chance? (Chernoff's bound.)"""
    if not 0 <= count <= trials:
        return False
    divergence = 0.0
    for seen, expected in ((count, trials * chance), (trials - count, trials * (1 - chance))):
        if seen > 0:
            divergence += seen * math.log(seen / expected) if expected > 0 else math.inf
    return divergence <= _LOG


def mean_margin(trials: int, variance: float, reach: float) -> float:
    """How far the mean of independent trials may lie from its expectation. (Bernstein's inequality.)

    `reach` is the furthest that one trial can lie from the expectation.
    """
    skew = reach * _LOG / (3 * trials)
    return skew + math.sqrt(skew**2 + 2 * variance * _LOG / trials)
