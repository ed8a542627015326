"""Long work, cut into pieces so that it needs no thread and can be stopped between any two.

A job is a generator. After each piece it yields how much is done and how much there is in all.
"""

from collections.abc import Generator
from typing import TypeVar

Result = TypeVar("Result")
Job = Generator[tuple[int, int], None, Result]


def complete(job: Job[Result]) -> Result:
    """Do all the pieces now."""
    while True:
        try:
            next(job)
        except StopIteration as end:
            return end.value


def pieces(total: int, most: int, seed: int) -> list[tuple[int, int]]:
    """The size and the seed of each piece of a simulation. `seed` has 32 bits, so no two runs share a piece."""
    count = -(-total // most)
    return [((total + index) // count, seed + (index << 32)) for index in range(count)]
