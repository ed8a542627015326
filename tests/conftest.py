import os
import shutil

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

# The test processes share the cores already.
os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")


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
