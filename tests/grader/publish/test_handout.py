"""The handout, from the instructor's command to a lesson that runs on the student's machine."""

import base64
import csv
import hashlib
import io
import json
import os
import shutil
import sys
import tomllib
import zipfile
from importlib import metadata

import pytest
import yaml
from hypothesis import given
from hypothesis import strategies as st
from packaging.utils import parse_wheel_filename

from blackjack_course.errors import InputError
from blackjack_grader.model.course import Course
from blackjack_grader.model.lesson import as_bytes
from blackjack_grader.publish import student_package
from blackjack_grader.publish.handout import write_handout
from blackjack_grader.publish.release import write_release
from blackjack_grader.publish.samples import solutions
from blackjack_grader.publish.student_package import package_files
from support.grading import ADVISOR, LESSONS, small_course, solved
from support.installing import new_environment, open_lab, run, uv
from support.instructor import teach

FIRST = ("00-start", "01-advisor", "02-hands")


def released_course(folder, lessons):
    course = small_course(folder, lessons)
    for lesson in course.lessons:
        write_release(course, lesson)
    return course


def hand_out(course, *names, out="course.zip"):
    course = Course.open(course.root)
    write_handout(course, [course.lesson(name) for name in names] or course.lessons, course.root / out)
    return course.root / out


def contents(data):
    """Every file of a zip, and of the wheel in it."""
    with zipfile.ZipFile(io.BytesIO(data)) as archive:
        found = {name: archive.read(name) for name in archive.namelist()}
    for wheel in [name for name in found if name.endswith(".whl")]:
        found |= {f"wheel/{name}": inner for name, inner in contents(found.pop(wheel)).items()}
    return found


@pytest.fixture
def course(tmp_path):
    return released_course(tmp_path / "course", FIRST)


@pytest.fixture(scope="module")
def everything(tmp_path_factory):
    whole = released_course(tmp_path_factory.mktemp("whole"), [lesson.name for lesson in LESSONS])
    return contents(hand_out(whole).read_bytes())


def test_it_holds_no_solution_hidden_test_or_reference(everything):
    texts = []
    for name, data in everything.items():
        cells = json.loads(data)["cells"] if name.endswith(".ipynb") else [{"source": data.decode()}]
        texts += [name, *("".join(cell["source"]) for cell in cells)]
    text = " ".join(" ".join(texts).split())
    assert sum(name.endswith(".ipynb") for name in everything) == 2 * len(LESSONS)
    for secret in ("blackjack_reference", "blackjack_grader", "BEGIN SOLUTION", "HIDDEN TESTS"):
        assert secret not in text
    given_away = [
        f"{lesson.name}: {name}"
        for lesson in LESSONS
        for name, solution in solutions(lesson).items()
        if " ".join(solution.split()) in text
    ]
    assert given_away == []


def test_the_wheel_is_sound_and_has_only_the_students_command(everything):
    wheel = {name[6:]: data for name, data in everything.items() if name.startswith("wheel/")}
    info, package = sorted({name.split("/")[0] for name in wheel}, reverse=True)
    assert package == "blackjack_course"
    assert b"\nName: blackjack-course\n" in wheel[f"{info}/METADATA"]
    assert (
        wheel[f"{info}/entry_points.txt"]
        == b"[console_scripts]\nblackjack = blackjack_course.cli.main:main\n"
    )
    rows = {name: rest for name, *rest in csv.reader(wheel.pop(f"{info}/RECORD").decode().splitlines())}
    assert rows.pop(f"{info}/RECORD") == ["", ""]
    assert rows.keys() == wheel.keys()
    for name, (digest, size) in rows.items():
        assert (
            base64.urlsafe_b64decode(digest.removeprefix("sha256=") + "=")
            == hashlib.sha256(wheel[name]).digest()
        )
        assert int(size) == len(wheel[name])


def test_uv_conda_and_pip_install_the_same(everything):
    project = tomllib.loads(everything["pyproject.toml"].decode())
    wheel, python = (
        project["tool"]["uv"]["sources"]["blackjack-course"]["path"],
        project["project"]["requires-python"],
    )
    assert (
        project["tool"]["uv"]["constraint-dependencies"]
        == everything["constraints.txt"].decode().splitlines()
    )
    assert everything["requirements.txt"].decode() == f"--constraint constraints.txt\n./{wheel}\n"
    environment = yaml.safe_load(everything["environment.yml"])
    assert environment["dependencies"] == [
        f"python{python}",
        "pip",
        {"pip": ["--requirement requirements.txt"]},
    ]
    steps = everything["README.txt"].decode("ascii")
    assert steps.index("uv run blackjack lab") < steps.index(f"conda activate {environment['name']}\n")
    assert "DUE-DATES" not in steps and "DUE-DATES.txt" not in everything


@pytest.mark.slow
def test_one_uv_command_installs_the_tested_versions_and_later_handouts(course, tmp_path):
    def lessons_and_numpy():
        code = (
            "import numpy; from blackjack_course.cli.lab import released_lessons;"
            "print(*(lesson.name for lesson in released_lessons()), numpy.__version__)"
        )
        return uv("run", "--python", sys.executable, "python", "-c", code, cwd=unpacked).stdout.split()

    unpacked = tmp_path / "My Downloads"
    shutil.unpack_archive(hand_out(course, "00"), unpacked)
    assert lessons_and_numpy() == ["00-start", metadata.version("numpy")]
    shutil.unpack_archive(hand_out(course, "00", "01"), unpacked)
    assert lessons_and_numpy()[:-1] == ["00-start", "01-advisor"]
    assert "JupyterLab" in uv("run", "blackjack", "lab", "--help", cwd=unpacked).stdout


def test_due_dates_are_shown_in_the_courses_zone(course):
    for line in (
        ("due", "01", "2027-02-28 17:00", "--zone", "Asia/Tokyo"),
        ("due", "02", "2027-03-07 17:00"),
    ):
        teach(course, *line)
    found = contents(hand_out(course, "00", "01").read_bytes())
    dates = found["DUE-DATES.txt"].decode()
    assert "01-advisor: Sunday 28 February 2027, 17:00 Asia/Tokyo" in dates and "02-hands" not in dates
    assert b"DUE-DATES.txt" in found["README.txt"]


def test_the_command_hands_out_the_chosen_lessons_alone(course):
    done = teach(course, "handout advisor 0 01 --out new/a.zip")
    assert "00-start, 01-advisor." in done.out
    found = contents((course.root / "new/a.zip").read_bytes())
    notebooks = sorted(name.rsplit("/", 1)[1] for name in found if name.endswith(".ipynb"))
    assert notebooks == ["advisor.ipynb", "advisor.ipynb", "start.ipynb", "start.ipynb"]
    assert found["wheel/blackjack_course/lessons/01-advisor/advisor.ipynb"] == as_bytes(ADVISOR.release)


def test_what_was_left_in_the_course_changes_no_byte(course):
    first = hand_out(course).read_bytes()
    notebook = course.release / "01-advisor/advisor.ipynb"
    opened = json.loads(notebook.read_bytes())
    opened["metadata"]["language_info"]["version"] = "3.13.1"
    next(cell for cell in opened["cells"] if "outputs" in cell)["execution_count"] = 1
    notebook.write_text(json.dumps(opened, indent=2), "utf-8-sig", newline="\r\n")
    (course.source / "01-advisor/.ipynb_checkpoints").mkdir(exist_ok=True)
    for stray in ("release/01-advisor/mine.ipynb", "source/01-advisor/.ipynb_checkpoints/advisor.ipynb"):
        shutil.copy(ADVISOR.path, course.root / stray)
    os.utime(course.source / "01-advisor/advisor.ipynb", (0, 0))
    assert hand_out(course).read_bytes() == first


def test_a_lessons_data_goes_out_with_it(course):
    (course.source / "01-advisor/data").mkdir()
    (course.source / "01-advisor/data/mains, été.csv").write_text("12,4\n")
    (course.source / "01-advisor/student-files.txt").write_text("data")
    with pytest.raises(InputError, match="release 01-advisor$"):
        hand_out(course)
    write_release(course, Course.open(course.root).lesson("01"))
    found = contents(hand_out(course).read_bytes())
    assert found["wheel/blackjack_course/lessons/01-advisor/data/mains, été.csv"].strip() == b"12,4"


@pytest.mark.sweep
@pytest.mark.parametrize("fault", ["missing", "stale", "answered", "cut short", "empty", "a list"])
def test_a_release_that_is_not_its_source_is_refused(course, fault):
    source, release = (place / "01-advisor/advisor.ipynb" for place in (course.source, course.release))
    if fault == "missing":
        shutil.rmtree(release.parent)
    elif fault == "stale":
        source.write_bytes(source.read_bytes().replace(b"dealer", b"croupier", 1))
    else:
        spoilt = {
            "answered": solved(),
            "cut short": release.read_bytes()[:500],
            "empty": b"",
            "a list": b"[]",
        }
        release.write_bytes(spoilt[fault])
    with pytest.raises(InputError, match="First run: blackjack-teach release 01-advisor$"):
        hand_out(course)
    assert not (course.root / "course.zip").exists()
    assert hand_out(course, "00", "02").exists()


def test_only_an_earlier_handout_is_replaced(course):
    download = course.root / "submissions.zip"
    download.write_bytes(
        before := student_package.reproducible_zip({"advisor.ipynb": b"work"}, zipfile.ZIP_STORED)
    )
    for out, reason in (("submissions.zip", "left alone"), ("gradebook.db", "not the name of a zip")):
        with pytest.raises(InputError, match=reason):
            hand_out(course, out=out)
    assert download.read_bytes() == before
    assert hand_out(course, "00").read_bytes() != hand_out(course, "01").read_bytes()


FILES = st.dictionaries(st.text("ab,é ", min_size=1, max_size=3), st.binary(max_size=2), max_size=3)


@given(FILES, FILES)
def test_the_version_changes_exactly_when_the_content_does(one, other):
    first, second = (student_package.build({}, files) for files in (one, dict(reversed(other.items()))))
    versions = [parse_wheel_filename(wheel.filename)[1] for wheel in (first, second)]
    assert (versions[0] == versions[1]) == (first.data == second.data) == (one == other)


@pytest.mark.slow
def test_a_students_term(course, tmp_path, monkeypatch):
    """Install and do a lesson; then take a later handout over the first, and a fixed one beside it."""
    unpacked, home = tmp_path / "My Downloads" / "course", tmp_path / "home"
    shutil.unpack_archive(hand_out(course, "00", "01"), unpacked)
    programs = new_environment(tmp_path / "environment", "--requirement", "requirements.txt", cwd=unpacked)

    def python(code):
        return run(programs / "python", "-c", code, cwd=home).stdout.strip()

    def install(folder):
        pip = (sys.executable, "-m", "pip", "--python", programs.parent)
        run(*pip, "install", "--no-index", "--no-compile", "-r", "requirements.txt", cwd=folder)

    assert open_lab(programs, "~/blackjack-work", cwd=unpacked, home=home) == "00-start/start.ipynb"
    absent = ("blackjack_reference", "blackjack_grader", "nbgrader")
    assert python(f"from importlib.util import find_spec; print([*filter(find_spec, {absent})])") == "[]"
    assert [path.stem for path in programs.glob("blackjack*")] == ["blackjack"]
    work = home / "blackjack-work"
    assert sorted(path.name for path in work.glob("[!.]*")) == ["00-start", "01-advisor"]
    copies = [work / "01-advisor/advisor.ipynb", next(unpacked.glob("*/01-advisor/advisor.ipynb"))]
    for copy in copies:
        copy.write_bytes(solved())
    checked = run(programs / "blackjack", "check", copies[0], cwd=home).stdout
    assert "5 of 5 exercises pass" in checked and "stopped with" not in checked

    shutil.unpack_archive(hand_out(course, "00", "01", "02"), unpacked)
    install(unpacked)
    fixed = package_files() | {"blackjack_course/fixed.py": b"print('fixed')"}
    monkeypatch.setattr(student_package, "package_files", lambda: fixed)
    shutil.unpack_archive(hand_out(course, "02"), beside := unpacked.with_name("course (1)"))
    install(beside)
    assert python("import blackjack_course.fixed") == "fixed"
    assert open_lab(programs, "~/blackjack-work", cwd=beside, home=home) == "02-hands/hands.ipynb"
    assert sorted(path.name for path in work.glob("[!.]*")) == list(FIRST)
    assert [copy.read_bytes() for copy in copies] == [solved(), solved()]
