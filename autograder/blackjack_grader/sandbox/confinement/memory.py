"""How much memory a worker may take."""

import functools
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path

import psutil

# The lessons' right answers all fit in the least.
LEAST_MEMORY, MOST_MEMORY = 256 << 20, 1 << 30
# The rest is for the grader, the libraries and the submission's other workers.
SHARE = 3


@functools.cache
def memory_limit() -> int:
    """In bytes, beyond the libraries. Past a container's own limit, the grader might be killed too."""
    share = min([psutil.virtual_memory().total, *container_limits()]) // SHARE
    return max(LEAST_MEMORY, min(share, MOST_MEMORY))


def container_limits(top: Path = Path("/")) -> Iterator[int]:
    """Those of our control group and of the groups around it, in both of Linux's formats."""
    with suppress(OSError):
        for line in (top / "proc/self/cgroup").read_text().splitlines():
            _, controllers, path = line.split(":", 2)
            name = "memory.limit_in_bytes" if controllers else "memory.max"
            group = Path(path.lstrip("/"))
            # A container may see its own group as the top one, under the name that it has outside.
            for folder in (group, *group.parents):
                with suppress(OSError, ValueError):
                    yield int((top / "sys/fs/cgroup" / controllers / folder / name).read_text())
