"""nbgrader's own commands and Formgrader, on our configuration, with nothing set up by hand."""

import csv
import json
import shutil

import pytest
from nbgrader.api import Gradebook
from playwright.sync_api import expect

from blackjack_grader.model.lesson import as_bytes
from support.editing import SLIP, add, notebook
from support.grading import ADVISOR, ROOT, command, hand_in, small_course, solved
from support.lab import LabServer, chromium, stays_on_loopback  # noqa: F401


@pytest.mark.slow
def test_the_whole_cycle_in_a_fresh_clone(tmp_path, monkeypatch):
    clone = tmp_path / "clone"
    for folder in ("source/01-advisor", "release/01-advisor"):
        shutil.copytree(ROOT / folder, clone / folder)
    shutil.copy(ROOT / "nbgrader_config.py", clone)
    monkeypatch.setenv("JUPYTER_DATA_DIR", str(tmp_path / "data"))

    def nbgrader(*args):
        return command("nbgrader", *args, cwd=clone)

    nbgrader("generate_assignment", "01-advisor", "--force")
    assert (clone / "release/01-advisor/advisor.ipynb").read_bytes() == as_bytes(ADVISOR.release)
    nbgrader("release_assignment", "01-advisor")
    nbgrader("fetch_assignment", "01-advisor")
    mine = clone / "01-advisor" / "advisor.ipynb"
    mine.write_bytes(solved(advise=SLIP, choosing_tests="Boundaries."))
    report = nbgrader("validate", mine).stdout
    assert "FAILED ON 1 CELL" in report and "includes 16" in report
    nbgrader("submit", "01-advisor")
    nbgrader("collect", "01-advisor")
    (student,) = (path.name for path in (clone / "submitted").iterdir())

    doubled = notebook()
    doubled["cells"] *= 2
    (clone / "submitted/doubled/01-advisor").mkdir(parents=True)
    (clone / "submitted/doubled/01-advisor/advisor.ipynb").write_text(json.dumps(doubled))
    nbgrader("autograde", "01-advisor")
    with Gradebook(f"sqlite:///{clone}/gradebook.db", "blackjack") as book:
        written = book.find_grade("choosing_tests", "advisor", "01-advisor", student)
        assert written.needs_manual_grade
        written.manual_score, written.needs_manual_grade = 7, False
        book.db.commit()
    nbgrader("generate_feedback", "01-advisor")
    nbgrader("release_feedback", "01-advisor", "--student", student)
    nbgrader("fetch_feedback", "01-advisor")
    (page,) = (path.read_text() for path in mine.parent.glob("feedback/*/advisor.html"))
    assert "90 / 100" in page and "includes 16" in page and "blackjack_reference" not in page
    nbgrader("export")
    with (clone / "grades.csv").open() as file:
        assert {row["student_id"]: float(row["score"]) for row in csv.DictReader(file)} == {
            student: 90,
            "doubled": 90,
        }


@pytest.mark.slow
# Plain nbgrader's `add_submission` makes SQLAlchemy warn.
@pytest.mark.filterwarnings("ignore:Object of type .* not in session:sqlalchemy.exc.SAWarning:nbgrader.api")
def test_an_id_that_is_unsafe_in_formgrader_is_refused_and_no_mark_is_lost(tmp_path):
    course = small_course(tmp_path)
    for student in ("<new>", "<marked>", "plain"):
        hand_in(course, student, solved())
    with Gradebook(course.directory.db_url, "blackjack") as book:
        book.add_student("<marked>")
        book.add_submission("01-advisor", "<marked>")
        book.find_grade("choosing_tests", "advisor", "01-advisor", "<marked>").manual_score = 7
        book.db.commit()
    assert (
        "not safe in Formgrader"
        in command("nbgrader", "autograde", "01-advisor", cwd=tmp_path, status=1).stderr
    )
    with Gradebook(course.directory.db_url, "blackjack") as book:
        assert {student.id: student.score for student in book.students} == {"<marked>": 7, "plain": 90}


@pytest.mark.browser
@pytest.mark.slow
def test_formgrader_autogrades_takes_a_manual_mark_and_runs_no_script(tmp_path, chromium):  # noqa: F811
    course = small_course(tmp_path)
    script = "<img src=x onerror='window.fooled=1'><script>window.fooled=1</script>"
    essay = (
        f"</pre>{script}\n\n[link](javascript:window.fooled=1) $\\href{{javascript:window.fooled=1}}{{x}}$"
    )
    nb = notebook(zone=f'def zone(total):\n    raise ValueError("{script}")', choosing_tests=essay)
    add(add(nb, f'print("{script}")'), script, kind="markdown")
    nb["cells"][1]["outputs"] = [
        {"output_type": "display_data", "data": {"text/html": script}, "metadata": {}}
    ]
    hand_in(course, "sample-01", solved())
    hand_in(course, "<img src=x onerror=window.fooled=1>", json.dumps(nb))

    with LabServer(course.root) as server:
        page = chromium.new_page()
        page.route("https://**", lambda route: route.abort())
        # Instructors reach Formgrader from JupyterLab, which sets the cookies that it needs.
        page.request.get(server.link("lab"))
        page.goto(f"{server.url}/formgrader/manage_submissions/01-advisor")
        page.locator("tr", has_text="sample-01").locator(".autograde a").click()
        expect(page.locator("#success-modal")).to_contain_text("Successfully autograded")
        with Gradebook(course.directory.db_url, "blackjack") as book:
            assert book.find_submission("01-advisor", "sample-01").score == 90

        rows = json.loads(command("blackjack-teach", "grade", "01", "--json", cwd=course.root).stdout)
        (student,) = (row["student"] for row in rows if row["student"] != "sample-01")
        with Gradebook(course.directory.db_url, "blackjack") as book:
            submission = book.find_submission_notebook("advisor", "01-advisor", student).id
        page.goto(f"{server.url}/formgrader/submissions/{submission}/")
        expect(page.locator("#advise_test")).to_have_attribute("placeholder", "35")
        expect(page.get_by_text(f"</pre>{script}")).to_be_visible()
        with page.expect_response(lambda response: response.request.method == "PUT"):
            page.locator("#choosing_tests").fill("6")
            page.locator("#choosing_tests").blur()
        assert page.evaluate("window.fooled") is None
        assert page.locator("img[src=x], a[href^=javascript]").count() == 0
        page.close()
    # Formgrader's own page asks for scripts from the web. They were turned away above.
    chromium.strays.clear()

    command("blackjack-teach", "grade", "01", cwd=course.root)
    assert "86 / 100" in course.feedback(ADVISOR, student).read_text()
