"""The grader's own watch on a worker, for code that the worker cannot stop by itself."""

from contextlib import suppress

import psutil

from blackjack_course.checks.running.calls import OUT_OF_MEMORY, too_slow
from blackjack_grader.sandbox.confinement.memory import memory_limit

POLL = 0.1
# The worker's own limit gives the better message, so it gets to act first.
GRACE = 1.5
# For a machine so busy that there is no telling whether a process is waiting or kept waiting.
WALL_FACTOR = 40
MOST_THREADS = 200
MOST_WRITTEN = 256 << 20


class Meter:
    """Counts processor time and time spent asleep, but not time spent queueing for a busy processor."""

    def __init__(self, process: psutil.Process, seconds: float) -> None:
        self._process, self._seconds = process, seconds
        self._start: float | None = None
        self._used = self._asleep = self._waited = 0.0
        self._idle = 0.0 if psutil.LINUX else psutil.cpu_times().idle

    def exceeded(self) -> str:
        """Called every POLL seconds. Says which limit has been passed, if any."""
        self._waited += POLL
        with suppress(psutil.Error):
            used = sum(self._process.cpu_times()[:2])
            self._start = used if self._start is None else self._start
            # A thread that waits for its turn is asleep too, so sleep only counts when no thread can run.
            could_run = not psutil.LINUX and self._a_processor_was_free()
            if used - self._used < POLL / 2 and (could_run or self._all_asleep()):
                self._asleep += POLL
            self._used = used
            if reason := self._past_other_limits():
                return reason
        spent = self._used - (self._start or 0.0) + self._asleep
        if spent > self._seconds + GRACE or self._waited > WALL_FACTOR * (self._seconds + GRACE):
            return too_slow(self._seconds)
        return ""

    def _past_other_limits(self) -> str:
        process = self._process
        if process.memory_info().rss > 2 * memory_limit():
            return OUT_OF_MEMORY
        if process.num_threads() > MOST_THREADS:
            return "started too many threads"
        # write_chars also counts a scratch folder that is kept in memory. macOS has neither figure.
        counts = process.io_counters() if hasattr(process, "io_counters") else None
        if max(getattr(counts, name, 0) for name in ("write_bytes", "write_chars")) > MOST_WRITTEN:
            return "wrote too much to files"
        return ""

    def _a_processor_was_free(self) -> bool:
        """Windows calls every process "running". One that leaves a free processor unused is asleep."""
        before, self._idle = self._idle, psutil.cpu_times().idle
        return bool(self._idle - before > POLL / 2)

    def _all_asleep(self) -> bool:
        tasks = (
            [psutil.Process(thread.id) for thread in self._process.threads()]
            if psutil.LINUX
            else [self._process]
        )
        return all(task.status() in (psutil.STATUS_SLEEPING, psutil.STATUS_STOPPED) for task in tasks)
