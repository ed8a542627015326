import gc
import os
import shutil
import signal
from collections import Counter

import pytest
from hypothesis import HealthCheck, settings

from blackjack_grader.model.course import Course
from support.grading import small_course

settings.register_profile(
    "course",
    derandomize=True,
    database=None,
    deadline=None,
    max_examples=60,
    suppress_health_check=list(HealthCheck),
)
settings.load_profile("course")

gc.set_threshold(50_000)  # as in the grader's command
# The test processes share the cores already.
os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
# A shell starts a background job with Ctrl-C ignored, and a test that sends one would never end.
signal.signal(signal.SIGINT, signal.default_int_handler)

LONGEST_FIRST = ("in_the_site", "test_samples", "test_notebooks", "end_to_end", "")


def mark_sweeps_slow(items):
    """The first case of each sweep stays quick. With `sweep(quick=3)`, the first three do."""
    seen = Counter()
    for item in items:
        if sweep := item.get_closest_marker("sweep"):
            seen[item.function] += 1
            if seen[item.function] > sweep.kwargs.get("quick", 1):
                item.add_marker("slow")


@pytest.hookimpl(tryfirst=True)  # before -m chooses the tests
def pytest_collection_modifyitems(items):
    mark_sweeps_slow(items)
    # A file stays with one process, so a long file that started last would leave the others idle.
    items.sort(key=lambda item: [part in item.nodeid.split("::")[0] for part in LONGEST_FIRST].index(True))


def pytest_addoption(parser):
    parser.addoption("--no-skips", action="store_true", help="fail a test that would be skipped")


@pytest.hookimpl(wrapper=True)
def pytest_runtest_makereport(item):
    report = yield
    if report.skipped and item.config.getoption("--no-skips"):
        report.outcome, report.longrepr = "failed", f"skipped, which --no-skips forbids: {report.longrepr}"
    return report


@pytest.fixture(scope="session")
def empty_course(tmp_path_factory):
    return small_course(tmp_path_factory.mktemp("empty"), ("01-advisor", "02-hands"))


@pytest.fixture
def course(empty_course, tmp_path):
    return Course.open(shutil.copytree(empty_course.root, tmp_path / "course"))
