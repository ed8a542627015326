"""Cuts a run into blocks and plays them on threads.

The blocks depend on the run's length alone, and each has a random stream of its own. So it cannot matter
how many threads there are, or which of them plays what.
"""

from collections import deque
from collections.abc import Callable, Generator, Iterator
from concurrent.futures import Future, ThreadPoolExecutor
from dataclasses import dataclass

import numpy as np

from blackjack_course.engine.simulator import compiling

Progress = Callable[[int, int], object]

# In rounds times seats. A block must outweigh its set-up, yet end soon after Ctrl-C.
SMALLEST_BLOCK, LARGEST_BLOCK = 2**17, 2**21
# In NumPy a block's players play all at once, and a few take nearly as long as many.
FEWEST_PLAYERS = 4096


@dataclass(frozen=True)
class Block:
    seed: int
    start: int
    size: int

    def random_state(self) -> np.ndarray:
        stream = np.random.SeedSequence(self.seed, spawn_key=(self.start,))
        return np.random.SFC64(stream).state["state"]["state"]


Play = Callable[[Block], np.ndarray]


def play_blocks(
    play: Play, total: int, cost: int, seed: int, threads: int, progress: Progress | None
) -> Iterator[np.ndarray]:
    """The results, in order, of blocks that cover `total` items, each `cost` rounds times seats long."""
    if compiling.BACKEND == "NumPy":
        most = max(LARGEST_BLOCK // cost, FEWEST_PLAYERS)
    else:
        most = max(1, min(max(total * cost // 128, SMALLEST_BLOCK), LARGEST_BLOCK) // cost)
    blocks = (Block(seed, start, min(most, total - start)) for start in range(0, total, most))
    if threads == 1 or total <= most or compiling.BACKEND != "Numba":
        results = ((block, play(block)) for block in blocks)
    else:
        results = _on_threads(play, blocks, threads)
    try:
        for block, result in results:
            yield result
            if progress:
                progress(block.start + block.size, total)
    finally:
        results.close()


def _on_threads(
    play: Play, blocks: Iterator[Block], threads: int
) -> Generator[tuple[Block, np.ndarray], None, None]:
    # A short queue keeps every thread busy, and memory flat however long the run.
    queue: deque[Future[tuple[Block, np.ndarray]]] = deque()
    pool = ThreadPoolExecutor(threads, thread_name_prefix="blackjack")
    try:
        for block in blocks:
            queue.append(pool.submit(lambda block: (block, play(block)), block))
            if len(queue) > 4 * threads:
                yield queue.popleft().result()
        while queue:
            yield queue.popleft().result()
    finally:
        pool.shutdown(cancel_futures=True)
