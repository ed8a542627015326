"""The meter where, as on Windows, psutil calls every process "running"."""

from types import SimpleNamespace

import psutil
import pytest

from blackjack_grader.sandbox.meter import GRACE, POLL, WALL_FACTOR, Meter

LIMIT = 3


def seconds_until_stopped(monkeypatch, share, idle_cores):
    """For a process that gets this share of a processor, on a machine with this many idle."""
    clock = SimpleNamespace(now=0.0)
    process = SimpleNamespace(
        cpu_times=lambda: (clock.now * share, 0),
        status=lambda: psutil.STATUS_RUNNING,
        memory_info=lambda: SimpleNamespace(rss=0),
        num_threads=lambda: 2,
    )
    monkeypatch.setattr(psutil, "LINUX", False)
    monkeypatch.setattr(psutil, "cpu_times", lambda: SimpleNamespace(idle=clock.now * idle_cores))
    meter = Meter(process, LIMIT)
    while not meter.exceeded():
        clock.now += POLL
    return clock.now


@pytest.mark.parametrize(
    ("share", "idle_cores", "expected"),
    [
        pytest.param(0, 1, LIMIT + GRACE, id="blocked"),
        pytest.param(1, 3, LIMIT + GRACE, id="working"),
        pytest.param(0.1, 0, 10 * (LIMIT + GRACE), id="kept waiting by others"),
        pytest.param(0, 0, WALL_FACTOR * (LIMIT + GRACE), id="no telling"),
    ],
)
def test_only_its_own_time_counts(monkeypatch, share, idle_cores, expected):
    assert seconds_until_stopped(monkeypatch, share, idle_cores) == pytest.approx(expected, abs=3 * POLL)
