"""The project as an instructor installs it: from a wheel or a git URL, away from the checkout."""

import json
import sys
import tarfile
import tomllib
import zipfile

import pytest
import yaml

from support.grading import ROOT, SHIPPED_ADVISOR, solved
from support.installing import name_of, new_environment, open_lab, run, snapshot, trying, uv

pytestmark = pytest.mark.slow

DEMO_LESSONS = ["01-advisor", "11-project"]
# These say where an installed package came from.
INSTALLERS_NOTES = {"RECORD", "direct_url.json", "uv_build.json", "uv_cache.json"}
CONDA_NAMES = {
    "jupyter-client": "jupyter_client",
    "jupyter-core": "jupyter_core",
    "matplotlib": "matplotlib-base",
    "tzdata": "python-tzdata",
}


@pytest.fixture(scope="module")
def repository(tmp_path_factory):
    return snapshot(tmp_path_factory.mktemp("repository"))


@pytest.fixture(scope="module")
def dist(repository, tmp_path_factory):
    """uv builds the sdist, and then the wheel from that."""
    folder = tmp_path_factory.mktemp("dist")
    uv("build", "--python", sys.executable, "--out-dir", folder, repository)
    return folder


@pytest.fixture(scope="module")
def programs(dist, tmp_path_factory):
    return new_environment(tmp_path_factory.mktemp("environment"), next(dist.glob("*.whl")))


@pytest.fixture(scope="module")
def demo(programs, tmp_path_factory):
    folder = tmp_path_factory.mktemp("elsewhere")
    only = [f"--lesson={name}" for name in DEMO_LESSONS]
    return folder / "blackjack-demo", run(programs / "blackjack-teach", "demo", *only, cwd=folder)


def test_the_wheel_holds_the_three_packages_and_every_notebook(repository, dist):
    places = {
        "course/blackjack_course": "blackjack_course",
        "autograder/blackjack_grader": "blackjack_grader",
        "autograder/blackjack_reference": "blackjack_reference",
        "release": "blackjack_course/lessons",
        "source": "blackjack_reference/source",
        "lectures": "blackjack_reference/lectures",
    }
    expected = {
        f"{place}/{path.relative_to(repository / folder).as_posix()}"
        for folder, place in places.items()
        for path in (repository / folder).rglob("*")
        if path.is_file() and "__pycache__" not in path.parts
    }
    with zipfile.ZipFile(next(dist.glob("*.whl"))) as wheel:
        assert {name for name in wheel.namelist() if ".dist-info/" not in name} == expected


def test_a_git_url_installs_the_same_as_the_wheel(repository, dist, tmp_path):
    """Its dependencies and commands too, so what the tests below show of the wheel holds for both."""

    def installed(folder, wanted):
        uv("pip", "install", "--python", sys.executable, "--no-deps", "--target", folder, wanted)
        return {
            path.relative_to(folder).as_posix(): path.read_bytes()
            for path in folder.glob("blackjack_*/**/*")
            if path.is_file() and path.name not in INSTALLERS_NOTES
        }

    from_git = installed(tmp_path / "git", f"git+{repository.as_uri()}")
    assert {
        "blackjack_course/lessons/00-start/start.ipynb",
        "blackjack_grader/cli/main.py",
    } <= from_git.keys()
    assert from_git == installed(tmp_path / "wheel", next(dist.glob("*.whl")))


def test_the_sdist_leaves_out_what_a_course_collects(tmp_path):
    """Even where the folders have other names than git ignores: an LMS download, or a table of marks."""
    project = snapshot(tmp_path / "project")
    for name in ("submitted/sample-01/advisor.ipynb", "downloads/submissions.zip", "marks.csv"):
        (project / name).parent.mkdir(parents=True, exist_ok=True)
        (project / name).write_text("private")
    uv("build", "--sdist", "--python", sys.executable, "--out-dir", tmp_path, project)
    with tarfile.open(next(tmp_path.glob("*.tar.gz"))) as sdist:
        top = {name.split("/")[1] for name in sdist.getnames()}
    assert {"source", "release", "tests"} <= top
    assert not top & {"submitted", "downloads", "marks.csv"}


def test_demo_grades_its_class(demo):
    course, done = demo
    for lesson in DEMO_LESSONS:
        assert f"Released {lesson}, and graded 8" in done.stdout
        assert len(list(course.glob(f"feedback/*/{lesson}/*.html"))) == 8
    total = sum(slot.points for slot in SHIPPED_ADVISOR.slots)
    assert f"{SHIPPED_ADVISOR.max_score:g} / {total:g}" in (
        course / "feedback/sample-01/01-advisor/advisor.html"
    ).read_text("utf-8")


def test_lab_opens_on_lesson_00(repository, programs, tmp_path):
    assert open_lab(programs, cwd=tmp_path, home=tmp_path / "home") == "00-start/start.ipynb"
    copied = {
        path.relative_to(tmp_path / "work"): path.read_bytes() for path in tmp_path.glob("work/*/*.ipynb")
    }
    release = repository / "release"
    assert copied == {path.relative_to(release): path.read_bytes() for path in release.glob("*/*.ipynb")}


@pytest.mark.skipif(sys.platform != "linux", reason="It looks for the refusal of Linux's own layers")
def test_a_worker_cannot_read_the_reference_in_site_packages(programs, demo):
    course, _ = demo
    packages = next(programs.parent.glob("lib/python*/site-packages"))
    files = {
        "reference": packages / "blackjack_reference/advisor/hidden.py",
        "bytecode": next(packages.glob("blackjack_reference/advisor/__pycache__/hidden.*.pyc")),
        "solutions": packages / "blackjack_reference/source/01-advisor/advisor.ipynb",
        "samples": packages / "blackjack_reference/advisor/samples.toml",
        "checks": packages / "blackjack_course/checks/advisor/exercises.py",
    }
    answer = trying(**{name: f"open({str(path)!r}, 'rb').read()" for name, path in files.items()})
    (folder := course / "submitted/sample-99/01-advisor").mkdir(parents=True)
    (folder / "advisor.ipynb").write_bytes(solved(card_value=answer))
    results = json.loads(run(programs / "blackjack-teach", "grade", "01", "--json", cwd=course).stdout)
    assert {result["student"]: result["status"] for result in results}["sample-99"] == "graded"
    page = (course / "feedback/sample-99/01-advisor/advisor.html").read_text("utf-8")
    for name in files:
        assert f"{name} was {'allowed' if name == 'checks' else 'blocked'}" in page


def test_the_handout_is_the_same_as_from_a_checkout(repository, programs, demo, tmp_path):
    course, _ = demo
    run(programs / "blackjack-teach", "handout", "01", "--out", tmp_path / "installed.zip", cwd=course)
    # Where an editable install finds the student package.
    script = (
        f"import sys; sys.path.insert(0, {str(repository / 'course')!r});"
        "from blackjack_grader.cli.main import main; main()"
    )
    run(
        programs / "python",
        "-B",
        "-c",
        script,
        "handout",
        "01",
        "--out",
        tmp_path / "checkout.zip",
        cwd=course,
    )
    assert (tmp_path / "installed.zip").read_bytes() == (tmp_path / "checkout.zip").read_bytes()


def test_environment_yml_names_the_dependencies_of_the_project():
    project = tomllib.loads((ROOT / "pyproject.toml").read_text("utf-8"))["project"]
    environment = yaml.safe_load((ROOT / "environment.yml").read_text("utf-8"))
    python, *named, pip, from_pip = environment["dependencies"]
    assert environment["channels"] == ["conda-forge", "nodefaults"]
    assert (python, pip, from_pip) == (
        "python" + project["requires-python"],
        "pip",
        {"pip": ["--editable ."]},
    )
    # conda cannot read markers, so pip installs the requirements that have one.
    plain = {name_of(line): line for line in project["dependencies"] if ";" not in line}
    del plain["chardet"], plain["jupyterlab-slideshow"]  # Not every mirror of conda-forge has recent ones.
    assert sorted(named) == sorted(
        CONDA_NAMES.get(name, name) + line[len(name) :] for name, line in plain.items()
    )
