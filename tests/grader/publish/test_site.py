"""The site's files. tests/end_to_end/in_the_site uses it in a browser."""

import io
import json
import shutil
import sys
import zipfile

import pytest

from blackjack_course.errors import InputError
from blackjack_course.files.saving import save
from blackjack_grader.model.course import Course
from blackjack_grader.publish.release import write_release
from blackjack_grader.publish.site import jupyterlite
from blackjack_grader.publish.site.building import write_site
from blackjack_grader.publish.site.libraries import CARRIED, FROM_PYODIDE
from support.grading import small_course
from support.instructor import teach


@pytest.fixture(scope="module")
def built(tmp_path_factory):
    course = small_course(tmp_path_factory.mktemp("course"), ("00-start", "01-advisor", "02-hands"))
    for lesson in course.lessons:
        write_release(course, lesson)
    teach(course, "due 01", "2027-02-28 17:00", "--zone", "Asia/Tokyo")
    done = teach(course, "site advisor 0 --out", "my site, été")
    assert "00-start, 01-advisor." in done.out
    return course.root / "my site, été"


@pytest.fixture
def course(built, tmp_path):
    return Course.open(shutil.copytree(built.parent, tmp_path / "course", ignore=lambda *_: [built.name]))


@pytest.fixture
def quick_builder(monkeypatch):
    """In place of JupyterLite's, which takes seconds."""

    def build(out, files, **_):
        for name, data in {"index.html": b"", "lab/index.html": b"<script>"}.items():
            save(out / name, data)
        for name, data in files.items():
            save(out / "files" / name, data)

    monkeypatch.setattr(jupyterlite, "build", build)


def listing(folder):
    return {
        path.relative_to(folder).as_posix(): path.read_bytes() for path in folder.rglob("*") if path.is_file()
    }


def test_it_holds_the_chosen_releases_byte_for_byte_and_their_due_dates(built):
    files, released = listing(built / "files"), listing(built.parent / "release")
    assert b"28 February 2027, 17:00 Asia/Tokyo" in files.pop("DUE-DATES.txt")
    assert files == {name: data for name, data in released.items() if not name.startswith("02")}


def test_it_holds_no_solution_hidden_test_or_reference(built):
    files = listing(built)
    for name in [name for name in files if name.endswith(".whl")]:
        with zipfile.ZipFile(io.BytesIO(files.pop(name))) as wheel:
            files |= {inner: wheel.read(inner) for inner in wheel.namelist()}
    assert "blackjack_course/checks/advisor/exercises.py" in files
    assert not [name for name in files if name.endswith(".so") or "blackjack_course/lessons" in name]
    for secret in ("blackjack_reference", "blackjack_grader", "BEGIN SOLUTION", "HIDDEN TESTS", str(built)):
        assert [name for name, data in files.items() if secret in name or secret.encode() in data] == []


def test_every_address_is_relative_and_pyodide_comes_from_its_usual_host(built):
    config = json.loads((built / "jupyter-lite.json").read_bytes())["jupyter-config-data"]
    kernel = config["litePluginSettings"][f"{jupyterlite.KERNEL}:kernel"]
    assert "pyodideUrl" not in kernel and not (built / "static").exists()
    worker = built / "extensions" / jupyterlite.KERNEL / "static"
    wheels = [name for name in kernel["loadPyodideOptions"]["packages"] if name not in FROM_PYODIDE]
    assert len(wheels) == len(CARRIED) + 1 and all((worker / name).is_file() for name in wheels)
    assert not [each for each in config["federated_extensions"] if "nbgrader" in each["name"]]
    assert (built / ".nojekyll").exists()
    ours = json.loads((built / "course.json").read_bytes())
    assert (built / ours["wheel"]).is_file() and (built / ours["scripts"] / "main.js").is_file()
    assert any(ours["pyodide"] in script.read_text("utf-8") for script in worker.glob("*.js"))


def test_a_new_site_replaces_the_old_and_leaves_the_instructors_files(course, tmp_path, quick_builder):
    out, theirs = tmp_path / "pages", {".git/HEAD": b"main", "CNAME": b"example.org", ".nojekyll": b""}
    for name, data in theirs.items():
        save(out / name, data)
    write_site(course, course.lessons[:2], out)
    write_site(course, course.lessons[2:], out)
    assert sorted(listing(out / "files")) == ["02-hands/glossary.md", "02-hands/hands.ipynb"]
    assert theirs.items() <= listing(out).items()


def test_another_site_is_left_alone(course, tmp_path, quick_builder):
    save(tmp_path / "home page/index.html", "mine")
    with pytest.raises(InputError, match="index.html is not from an earlier site"):
        write_site(course, course.lessons, tmp_path / "home page")
    assert listing(tmp_path / "home page") == {"index.html": b"mine"}


def test_a_failed_build_leaves_the_old_site(course, tmp_path, quick_builder, monkeypatch):
    write_site(course, course.lessons, tmp_path / "site")
    before = listing(tmp_path / "site")
    monkeypatch.undo()
    monkeypatch.setattr(sys, "executable", shutil.which("false"))
    with pytest.raises(InputError, match="JupyterLite could not build"):
        write_site(course, course.lessons[:1], tmp_path / "site")
    assert listing(tmp_path / "site") == before


@pytest.mark.parametrize("out", [".", "..", "source/site", "release", "nbgrader_config.py"])
def test_a_site_is_not_mixed_with_the_course(course, out):
    with pytest.raises(InputError, match="such as: --out site"):
        write_site(course, course.lessons, course.root / out)


@pytest.mark.parametrize(
    ("lock", "reason"),
    [
        (None, "is not a copy of Pyodide"),
        ("[]", "is not a copy of Pyodide"),
        ({"python": "3.12.7"}, "has Python 3.12.7"),
        ({"python": "3.14.2"}, "lacks ipython.whl"),
    ],
)
def test_a_pyodide_that_would_fail_in_the_browser_is_refused(course, tmp_path, lock, reason):
    save(tmp_path / "pyodide/pyodide.mjs", "")
    if isinstance(lock, dict):
        lock = json.dumps(
            {"info": lock, "packages": {name: {"file_name": f"{name}.whl"} for name in FROM_PYODIDE}}
        )
    if lock:
        save(tmp_path / "pyodide/pyodide-lock.json", lock)
    with pytest.raises(InputError, match=f"{reason}.*Unpack the full release"):
        write_site(course, course.lessons, tmp_path / "site", tmp_path / "pyodide")


def test_without_the_extra_it_says_how_to_get_it(course, tmp_path, monkeypatch):
    monkeypatch.setitem(sys.modules, "jupyterlite_core", None)
    with pytest.raises(InputError, match='pip install "jupyterlite-core'):
        write_site(course, course.lessons, tmp_path / "site")
