"""Limits on a worker's files, and on Linux on its memory. macOS enforces none on memory, so the meter does."""

import ctypes
import signal
import sys
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path

from blackjack_grader.sandbox.confinement.memory import MOST_MEMORY
from blackjack_grader.sandbox.confinement.policy import Policy

LARGEST_FILE, MOST_OPEN_FILES = 32 << 20, 256
_PR_SET_PDEATHSIG = 1


def prepare(policy: Policy) -> Callable[[str], None]:
    import resource

    limits = {
        resource.RLIMIT_FSIZE: LARGEST_FILE,
        resource.RLIMIT_NOFILE: MOST_OPEN_FILES,
        resource.RLIMIT_CORE: 0,
    }
    if sys.platform == "linux":
        prctl = ctypes.CDLL(None).prctl
        used = [int(pages) * resource.getpagesize() for pages in Path("/proc/self/statm").read_text().split()]
        # A library's code takes addresses but little memory, so a small container limits only the data.
        limits |= {resource.RLIMIT_AS: used[0] + MOST_MEMORY, resource.RLIMIT_DATA: used[5] + policy.memory}
    for kind, most in limits.items():
        ceiling = resource.getrlimit(kind)[1]
        limits[kind] = most if ceiling == resource.RLIM_INFINITY else min(most, ceiling)

    def apply(scratch: str) -> None:
        if sys.platform == "linux":
            prctl(_PR_SET_PDEATHSIG, signal.SIGKILL)
            # If the machine runs out of memory all the same, Linux should end a worker and not the grader.
            with suppress(OSError), open("/proc/self/oom_score_adj", "wb", buffering=0) as file:
                file.write(b"1000")
        for kind, most in limits.items():
            resource.setrlimit(kind, (most, most))

    return apply
