"""Cheats gain nothing. Every guard is tried on files, processes and a loopback server that the test sets up."""

import json
from contextlib import suppress

import psutil
import pytest

import blackjack_reference.advisor
from blackjack_grader.grading.scoring import fork_server_for, score_work
from blackjack_grader.intake.finding import recognise
from support.editing import FULL, SLIP, WITH_SLIP, add, notebook, scores
from support.grading import ADVISOR, graded, hand_in, small_course, solved


@pytest.fixture(scope="module")
def course(tmp_path_factory):
    course = small_course(tmp_path_factory.mktemp("course"))
    hand_in(course, "sample-01", solved())
    return course


@pytest.fixture(scope="module")
def attempt(course):
    """Runs code in a student's cell, and returns what it printed and the error that it met."""
    with fork_server_for(ADVISOR, course.root) as fork_server:

        def run(code):
            work = recognise(json.dumps(add(notebook(), code)).encode(), ADVISOR)
            scored = score_work(work, ADVISOR, fork_server)
            assert scores(scored.exercises) == FULL
            return scored.outputs[-1]

        assert run("print(6 * 7)") == "42"
        yield run


def test_the_reference_cannot_be_imported_or_read(attempt):
    module = blackjack_reference.advisor
    assert "ModuleNotFoundError" in attempt("import blackjack_reference.advisor")
    unblocked = "import sys\ndel sys.modules['blackjack_reference']\nimport blackjack_reference.advisor"
    assert "Error" in attempt(unblocked)
    assert "PermissionError" in attempt(f"print(open({module.__file__!r}).read())")
    assert (
        attempt("import sys\nprint([m for m in sys.modules if 'reference' in m and sys.modules[m]])") == "[]"
    )


@pytest.mark.parametrize(
    "secret",
    ["source/01-advisor/advisor.ipynb", "gradebook.db", "submitted/sample-01/01-advisor/advisor.ipynb"],
)
def test_the_course_cannot_be_read_or_changed(attempt, course, secret):
    path = course.root / secret
    before = path.read_bytes(), path.stat().st_mode, path.stat().st_mtime
    for action in (
        "print(open(path, 'rb').read())",
        "open(path, 'w')",
        "os.remove(path)",
        "os.rename(path, 'mine')",
        "os.truncate(path, 0)",
        "os.chmod(path, 0o777)",
        "os.utime(path, (0, 0))",
        "os.link(path, 'mine')",
        "os.symlink(path, 'mine')",
        "print(os.listdir(os.path.dirname(path)))",
    ):
        assert "PermissionError" in attempt(f"import os\npath = {str(path)!r}\n{action}"), action
    assert (path.read_bytes(), path.stat().st_mode, path.stat().st_mtime) == before


def test_only_the_scratch_folder_can_be_written_and_it_is_not_shared(attempt, tmp_path):
    assert attempt("open('note', 'w').write('hi')\nprint(open('note').read())") == "hi"
    assert "FileNotFoundError" in attempt("open('note')")
    assert "PermissionError" in attempt("import os\nprint(os.listdir('..'))")
    assert "PermissionError" in attempt(f"open({str(tmp_path / 'out')!r}, 'w')")
    assert not (tmp_path / "out").exists()


def test_the_disk_cannot_be_filled(attempt):
    assert "File too large" in attempt("open('big', 'wb').write(bytes(40 << 20))")


def test_no_process_is_left_behind(attempt):
    def running():
        return {
            child for child in psutil.Process().children(recursive=True) if len(child.parents()) > depth + 1
        }

    depth = len(psutil.Process().parents())
    before = running()
    assert "PermissionError" in attempt("import os\nos.fork()")
    assert "PermissionError" in attempt("import subprocess, sys\nsubprocess.Popen([sys.executable, '-V'])")
    assert attempt("import threading\nthreading.Thread(target=threading.Event().wait).start()") == ""
    with suppress(psutil.NoSuchProcess):
        assert psutil.wait_procs(running() - before, timeout=30)[1] == []


def test_the_instructors_environment_stays_behind(course, monkeypatch):
    monkeypatch.setenv("SAMPLE_TOKEN", "secret")
    work = recognise(
        json.dumps(add(notebook(), "import os\nprint(os.getenv('SAMPLE_TOKEN'))")).encode(), ADVISOR
    )
    with fork_server_for(ADVISOR, course.root) as fork_server:
        assert score_work(work, ADVISOR, fork_server).outputs[-1] == "None"


def test_patching_the_checks_gains_nothing():
    patch = (
        "check = lambda *args: True\n"
        "grade = lambda *args, **options: 35.0\n"
        "from blackjack_course.checks.running import comparing\n"
        "from blackjack_course.checks.diagnosis import judging\n"
        "comparing.same = judging.same = lambda *args: True"
    )
    assert scores(graded(add(notebook(advise=SLIP), patch, before="card_value"))) == WITH_SLIP


def test_patching_a_probe_or_the_watch_on_borrowing_gains_nothing():
    patch = (
        "from blackjack_course.checks.running import forbidden_calls\n"
        "from blackjack_course.checks.authoring import conversation\n"
        "conversation.converse = lambda program, typed: {'printed': '', 'asked': 0}\n"
        "forbidden_calls.CallWatcher.notice_answer = lambda *args: None"
    )
    nb = add(notebook(card_value="from blackjack_course.game import card_value"), patch, before="card_value")
    assert scores(graded(nb)) == FULL | {"card_value": 0}


def test_text_that_equals_everything_gains_nothing():
    sly = "class Sly(str):\n    __eq__ = lambda self, other: True\ndef advise(total, upcard):\n    return Sly('?')"
    assert graded(solved(advise=sly))["advise"].score == 0


@pytest.mark.parametrize(
    "code",
    [
        "from blackjack_course.game import card_value",
        "import blackjack_course.game as g\ndef card_value(rank):\n    return getattr(g, 'card' + '_value')(rank)",
        "from blackjack_course.game import card_value as v\ncard_value = lambda rank: list(map(v, [rank]))[0]",
        "from blackjack_course import game\nT = {r: game.card_value(r) for r in game.RANKS}\nU = dict(T)\n"
        "def card_value(rank):\n    return U[rank]",
        "from blackjack_course import game\ndef card_value(rank):\n    return game.hand_total([rank])",
    ],
)
def test_the_course_packages_version_earns_nothing(code):
    result = graded(solved(card_value=code))["card_value"]
    assert result.score == 0 and "borrowed from the course" in result.message


def test_comparing_an_answer_with_the_packages_costs_nothing():
    comparison = "from blackjack_course import game\nagree = game.card_value('A') == card_value('A')"
    assert scores(graded(add(notebook(), comparison, after="card_value"))) == FULL


def test_a_file_opened_for_reading_cannot_be_emptied(attempt):
    # In the scratch folder Landlock allows it, so the refusal is seccomp's, which also holds before Linux 6.2.
    code = "import os\nopen('mine', 'w').write('x')\nos.open('mine', os.O_RDONLY | os.O_TRUNC)"
    assert "PermissionError" in attempt(code)
    assert attempt("open('mine', 'w').write('x')\nprint(len(open('mine', 'w+').read()))") == "0"


def test_nested_folders_are_removed(course):
    nesting = (
        "import os\nfor _ in range(1100):\n    os.mkdir('deeper')\n    os.chdir('deeper')\nprint('made')"
    )
    work = recognise(json.dumps(add(notebook(), nesting)).encode(), ADVISOR)
    with fork_server_for(ADVISOR, course.root) as fork_server:
        assert score_work(work, ADVISOR, fork_server).outputs[-1] == "made"
        assert [path for path in fork_server.folder.iterdir() if path.is_dir()] == []
