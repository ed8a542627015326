import shutil

import pytest

from blackjack_grader.model.course import Course
from blackjack_grader.publish.site.building import write_site
from support.lab import find_chromium
from support.lite import SUB_PATH, serving
from support.paths import ROOT


@pytest.fixture(scope="session")
def pyodide():
    if not (find_chromium() and shutil.which("npm")):
        pytest.skip("The site's tests need Chromium and npm")
    pytest.importorskip("jupyterlite_pyodide_kernel")
    from support.local_pyodide import local_pyodide

    return local_pyodide()


@pytest.fixture(scope="module")
def published(tmp_path_factory):
    """A folder with a copy of the course in `course`, and what is served in `server`."""
    folder = tmp_path_factory.mktemp("published")
    for name in ("source", "release"):
        shutil.copytree(ROOT / name, folder / "course" / name)
    shutil.copy(ROOT / "nbgrader_config.py", folder / "course")
    return folder


@pytest.fixture(scope="module")
def publish(pyodide, published):
    """Builds these lessons, each time at the same address, and returns that."""
    with serving(published / "server") as address:

        def publish(*names):
            course = Course.open(published / "course")
            write_site(course, list(map(course.lesson, names)), published / "server" / SUB_PATH, pyodide)
            return address

        yield publish
