"""Inside the worker: makes unseeded generators repeat, so that a submission earns the same score every time."""

import random
import sys
from typing import Any

_entropy = random.Random(0)
_seed = random.Random.seed


def load() -> None:
    def seed(self: random.Random, a: Any = None, version: int = 2) -> None:
        _seed(self, _entropy.getrandbits(128) if a is None else a, version)

    random.Random.seed = seed  # type: ignore[method-assign]
    random.seed = random._inst.seed
    # SystemRandom, secrets and NumPy's fresh generators all draw from here.
    random._urandom = _entropy.randbytes  # type: ignore[attr-defined]


def reset() -> None:
    _entropy.seed(0)
    random.seed()
    if numpy_random := sys.modules.get("numpy.random"):
        numpy_random.seed(_entropy.getrandbits(32))
