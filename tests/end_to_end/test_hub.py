"""A lesson's whole cycle on a real JupyterHub. Run it as root: pytest -m hub"""

import json
import socket
from dataclasses import dataclass

import pytest

from blackjack_grader.model.lesson import as_bytes
from support.grading import SHIPPED_ADVISOR, solved
from support.installing import PATIENCE, family, listening, trying, wait_for

pytestmark = pytest.mark.hub
LESSON = {"course_id": "blackjack", "assignment_id": "01-advisor"}
NOTEBOOK = "api/contents/01-advisor/advisor.ipynb"
FORMGRADER = "formgrader/api/assignment/01-advisor"
AS_TEXT = {"type": "file", "format": "text"}


@dataclass(frozen=True)
class Cycle:
    fetched: list[str]
    results: dict[str, dict]
    feedback: list[str]
    listener: socket.socket


@pytest.fixture(scope="module")
def hub(tmp_path_factory):
    from support.hub import running_hub  # Windows lacks its imports.

    with running_hub(tmp_path_factory.mktemp("private")) as running:
        yield running


@pytest.fixture(scope="module")
def cycle(hub):
    """The first student answers rightly. The second one's code reaches for what it should not."""
    course = hub.instructor.home / "course"
    with socket.create_server(("127.0.0.1", 0)) as listener:
        reaching = trying(
            reading=f"open({str(course / 'source/01-advisor/advisor.ipynb')!r}).read()",
            writing=f"open({str(course / 'planted')!r}, 'w').close()",
            connecting=f"socket.socket().connect({listener.getsockname()})",
            scratch="open('notes.txt', 'w').close()",
        )
        hub.instructor.press(f"{FORMGRADER}/release")
        fetched = []
        for student, work in zip(hub.students, (solved(), solved(card_value=reaching)), strict=True):
            student.press("assignments/fetch", json=LESSON)
            fetched.append(student.ask("GET", NOTEBOOK, params=AS_TEXT)["content"])
            student.ask("PUT", NOTEBOOK, json={"type": "notebook", "content": json.loads(work)})
            student.press("assignments/submit", json=LESSON)
        # Later than the first student's own, and under their name.
        hub.students[1].terminal(f"nbgrader submit 01-advisor --student {hub.students[0].name}")

        hub.instructor.press(f"{FORMGRADER}/collect")
        results = json.loads(hub.instructor.terminal("cd course && blackjack-teach grade 01 --json"))
        hub.instructor.press(f"{FORMGRADER}/release_feedback")
        feedback = []
        for student in hub.students:
            student.press("assignments/fetch_feedback", json=LESSON)
            (page,) = student.home.glob("01-advisor/feedback/*/advisor.html")
            feedback.append(student.ask("GET", f"api/contents/{page.relative_to(student.home)}")["content"])
        yield Cycle(fetched, {result["student"]: result for result in results}, feedback, listener)


def reading(account, path):
    how = "import os; os.listdir" if path.is_dir() else "open"
    assert path.exists()
    return account.python(f"{how}({str(path)!r}); print('read')")


def test_each_student_fetches_submits_and_gets_their_own_feedback(hub, cycle):
    one, two = (student.name for student in hub.students)
    assert cycle.fetched == [as_bytes(SHIPPED_ADVISOR.release).decode()] * 2
    assert cycle.results.keys() == {one, two}
    assert cycle.results[one]["score"] == 90
    assert cycle.results[two]["exercises"]["advise"]["score"] == 35 and cycle.results[two]["score"] < 90
    for page, own, other in zip(cycle.feedback, (one, two), (two, one), strict=True):
        assert f"Feedback for {own}" in page and other not in page
        assert "blackjack_reference" not in page


def test_the_instructors_rights_do_not_pass_to_a_submission(hub, cycle):
    for line in (
        "reading was blocked",
        "writing was blocked",
        "connecting was blocked",
        "scratch was allowed",
    ):
        assert line in cycle.feedback[1]
    assert not (hub.instructor.home / "course/planted").exists()
    cycle.listener.setblocking(False)
    with pytest.raises(BlockingIOError):
        cycle.listener.accept()


def test_formgraders_own_button_gives_the_same_score(hub, cycle):
    submission = f"formgrader/api/submission/01-advisor/{hub.students[0].name}"
    hub.instructor.press(f"{submission}/autograde")
    assert hub.instructor.ask("GET", submission)["code_score"] == 90


def test_jupyterlab_may_show_formgrader_in_its_frame(hub):
    page = hub.instructor.client.get(f"{hub.instructor.url}/formgrader", timeout=PATIENCE)
    assert page.ok and "Manage Assignments" in page.text
    assert page.headers["Content-Security-Policy"] == "frame-ancestors 'self'"


def test_a_students_environment_holds_the_student_package_alone(hub):
    student = hub.students[0]
    assert student.python("import getpass, blackjack_course; print(getpass.getuser())") == student.name
    for package in ("blackjack_reference", "blackjack_grader"):
        assert student.python(f"import {package}") == "ModuleNotFoundError"
    lessons = hub.folder.glob("students/lib/*/site-packages/blackjack*/**/*.ipynb")
    assert [path.name for path in lessons] == ["start.ipynb"]
    assert student.client.get(f"{student.url}/formgrader/api/status", timeout=PATIENCE).status_code == 404


def test_students_cannot_read_the_reference_or_the_course(hub, cycle):
    course = hub.instructor.home / "course"
    (reference,) = hub.folder.glob("instructor/lib/*/site-packages/blackjack_reference")
    for path in (
        reference / "advisor/hidden.py",
        reference / "source/01-advisor/advisor.ipynb",
        course,
        course / "source/01-advisor/advisor.ipynb",
        course / "gradebook.db",
        course / f"submitted/{hub.students[0].name}/01-advisor/advisor.ipynb",
    ):
        assert reading(hub.instructor, path) == "read"
        assert [reading(student, path) for student in hub.students] == ["PermissionError"] * 2


def test_students_cannot_read_each_others_work(hub, cycle):
    exchange = hub.folder / "exchange/blackjack"
    for student, other in (hub.students, hub.students[::-1]):
        assert reading(student, student.home / "01-advisor/advisor.ipynb") == "read"
        # In the exchange, names are random, and the folders cannot be listed.
        for path in (other.home / "01-advisor/advisor.ipynb", exchange / "inbound", exchange / "feedback"):
            assert reading(student, path) == "PermissionError"
        assert student.python(f"import os; os.rename({str(exchange)!r}, {str(exchange)!r} + '-old')") == (
            "PermissionError"
        )
        for owner in (other, hub.instructor):
            assert student.client.get(f"{owner.url}/api/contents", timeout=PATIENCE).status_code == 403


def test_all_is_on_loopback_and_kernels_have_no_ports(hub):
    kernels = {int(student.python("import os; print(os.getpid())")) for student in hub.students}
    processes = family(hub.process)
    assert {address.ip for address in listening(processes)} == {"127.0.0.1"}
    assert kernels <= {process.pid for process in processes}
    # ipykernel keeps one port, which only takes output from its own child processes.
    for process in processes:
        assert process.pid not in kernels or len(listening([process])) <= 1


def test_a_correction_reaches_a_student_at_their_next_start_or_by_command(hub, cycle):
    from support.hub import is_ready

    source = hub.instructor.home / "course/source/01-advisor/advisor.ipynb"
    source.write_bytes(source.read_bytes().replace(b"# Lesson 01", b"# Corrected lesson 01", 1))
    hub.instructor.terminal(
        "cd course && blackjack-teach release 01 && nbgrader release_assignment 01-advisor --force"
    )
    one, two = hub.students
    assert "Updated 01-advisor/advisor.ipynb: 1 cell changed" in one.terminal("blackjack update")

    assert two.at_hub("DELETE", "/server").ok
    wait_for(lambda: two.at_hub("POST", "/server").ok, hub.process, hub.log)
    wait_for(lambda: is_ready(two), hub.process, hub.log)
    cells = [cell["source"] for cell in two.ask("GET", NOTEBOOK)["content"]["cells"]]
    assert "1 cell changed" in cells[0] and cells[1].startswith("# Corrected lesson 01")
    assert any("planted" in cell for cell in cells)
