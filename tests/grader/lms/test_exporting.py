import csv
import io
import json
import re

import pytest
from hypothesis import given
from hypothesis import strategies as st

from blackjack_course.errors import InputError
from blackjack_course.files.csv_writing import as_csv
from blackjack_grader.attempts.deciding import set_time
from blackjack_grader.deadlines import due_dates
from blackjack_grader.deadlines.penalty import Penalty, save_penalty
from blackjack_grader.gradebook.opening import open_gradebook
from blackjack_grader.model import results
from blackjack_grader.model.course import Course
from blackjack_grader.model.results import ExerciseResult, Result
from blackjack_grader.reports import summary
from blackjack_grader.reports.class_report import write_report
from blackjack_grader.roster.roster import open_roster
from support.graded_class import AUTO, FULL, MISTAKE, feedback
from support.grading import ADVISOR, command, hand_in, solved
from support.term import (
    WRITTEN,
    deadlines,
    enrol,
    grade,
    mark_by_hand,
    moodle,
    rows_of,
    table,
    take,
)


def test_nothing_is_a_silent_zero(graded):
    take(graded, {moodle("Sample D", 23): solved()})
    results.save(graded.records(ADVISOR), Result("0E", "error", AUTO, notes=("A fault.",)))
    hand_in(graded, "0H", solved())
    rows, warnings = table(graded)
    assert {id: (row["status"], row["score"]) for id, row in rows.items()} == {
        "0A": ("graded", f"{AUTO:g}"),
        "0B": ("unmarked", ""),
        "0C": ("unreadable", ""),
        "0D": ("ungraded", ""),
        "0E": ("error", ""),
        "0F": ("unmarked", ""),
        "0G": ("missing", ""),
        "0H": ("ungraded", ""),
    }
    assert all(f"{status} (" in warnings for status in {row["status"] for row in rows.values()} - {"graded"})
    assert all(row["notes"] for row in rows.values() if row["status"] != "graded")
    assert table(graded, hold_unmarked=False)[0]["0B"]["score"] == f"{AUTO:g}"


def test_manual_marks_reach_the_table_and_the_feedback(graded):
    mark_by_hand(graded, "0B", 7.5)
    row = table(graded)[0]["0B"]
    assert (row["status"], float(row["score"]), float(row["max_score"])) == ("graded", AUTO + 7.5, FULL)
    pages = feedback(graded)
    page = pages["Sample B_21_assignsubmission_file_advisor-feedback.html"]
    assert len(pages) == 6 and "Well argued." in page and f"{AUTO + 7.5:g} / {FULL:g}" in page
    assert graded.feedback(ADVISOR, "0B").read_text("utf-8") == page

    take(graded, {moodle("Sample B", 21): solved(**{WRITTEN.name: "Changed."})})
    grade(graded)
    assert f"Handed in again since {WRITTEN.name} was marked: Sample B" in table(graded)[1]


def test_penalties_and_extensions_count_at_export(graded):
    save_penalty(graded.root, Penalty(10))
    with open_roster(graded) as roster:
        deadlines(roster, ADVISOR).set_due("2027-02-03 17:00 -05:00")
        late = due_dates.moment_in(graded, "2027-02-04 18:00")[0]
        for id in ("0A", "0B"):
            set_time(roster, ADVISOR, roster.find(id), late)
        for id in ("0B", "0C", "0G"):
            deadlines(roster, ADVISOR).extend(roster.find(id), "2d")
    rows = table(graded, hold_unmarked=False)[0]
    assert (float(rows["0A"]["score"]), rows["0A"]["late"]) == (0.8 * AUTO, "1 day 1 hour")
    assert (float(rows["0B"]["score"]), rows["0B"]["late"]) == (AUTO, "")
    assert (rows["0G"]["status"], rows["0G"]["score"]) == ("missing", "")

    stamp = "2027-02-05 22:30:00 UTC"
    take(graded, {"0G/01-advisor/advisor.ipynb": solved(), "0G/01-advisor/timestamp.txt": stamp})
    take(graded, {moodle("Sample A", 20): solved() + b" "})
    assert "gradebook keeps" not in " ".join(grade(graded)["0C"].notes)
    rows = table(graded)[0]
    assert (rows["0G"]["late"], float(rows["0G"]["score"])) == ("30 minutes", 0.9 * AUTO)
    assert (rows["0A"]["status"], rows["0A"]["score"]) == ("unsettled", "")


def test_an_extension_survives_the_joining_of_two_ids(graded):
    enrol(graded, "id,name\n99,Other Name\n")
    with open_roster(graded) as roster:
        deadlines(roster, ADVISOR).set_due("2027-02-03 UTC")
        deadlines(roster, ADVISOR).extend(roster.find("99"), "2d")
        roster.join(roster.find("0A"), roster.find("99"))
        assert roster.book.find_submission(ADVISOR.name, "99").extension.days == 2
    rows = table(graded)[0]
    assert float(rows["99"]["score"]) == AUTO and "0A" not in rows


@given(st.lists(st.text("=+-@;\t\r\n \"'1a", max_size=6), min_size=1, max_size=3))
def test_no_cell_becomes_a_formula(cells):
    text = as_csv([["id", *cells]]).decode()
    read = next(csv.reader(io.StringIO(text, newline="")))[1:]
    assert [cell.replace("'", "") for cell in read] == [cell.replace("'", "") for cell in cells]
    assert all(cell == "-" or not cell.lstrip().startswith(tuple("=+-@")) for cell in read)
    assert not re.search(r"[;\t][ \"]*=", text)


def test_the_report_says_what_to_teach_again(graded):
    with open_roster(graded) as roster:
        page = write_report(roster, ADVISOR).read_text("utf-8")
        with pytest.raises(InputError, match="Nothing of 02-hands"):
            write_report(roster, graded.lesson("02"))
    teach, people = page.split("What to teach again")[1].split("<h2>")[0], page.split("Needs a person")[1]
    assert "<strong>2</strong> of 5" in teach and "&lt;script&gt;" in teach
    assert MISTAKE.hint.lower() in teach.replace("&#34;", '"').replace("&#39;", "'").lower()
    assert "Sample C (0C)</td>" in people and "Missing: 1 student</summary>Sample G" in people
    assert "5 of 7" in page and not re.search(r"<script|https?:|src=", page)


def test_the_reports_figures():
    name = ADVISOR.tests[0].exercise

    def result(student, score, outcome, hint=""):
        return Result(student, "graded", 10, {name: ExerciseResult(score, 10, "", outcome, hint=hint)})

    wrong = [result("b", 3, "wrong", "0.31 is low"), result("c", 9.99, "wrong", "0.25 is low")]
    everybody = [result("a", 10, "passed"), result("d", 0, "untried"), result("e", 0, "crashed"), *wrong]
    assert summary.spread(everybody) == [2, 0, 0, 1, 0, 0, 0, 0, 0, 1, 1]
    assert summary.exercises(ADVISOR, everybody)[0].pass_rate == 0.2
    assert [one.students for one in summary.mistakes(everybody)] == [["b", "c"], ["e"]]


@pytest.mark.slow
def test_nbgraders_own_commands_agree(course):
    enrol(course, "id\ns1\ns2\ns3\n")
    save_penalty(course.root, Penalty(10))
    with open_roster(course) as roster:
        deadlines(roster, ADVISOR).set_due("2027-02-03 17:00 UTC")
        deadlines(roster, ADVISOR).extend(roster.find("s1"), "1d")
    hand_in(course, "s1", solved())
    hand_in(course, "s1", "2027-02-04 18:00:00 UTC", "timestamp.txt")
    hand_in(course, "s2", solved(ADVISOR).replace(b'"cells": [', b'"cells": [], "old": [', 1))
    command("nbgrader", "autograde", "01-advisor", cwd=course.root, status=None)
    with open_gradebook(course) as book:
        assert book.find_submission(ADVISOR.name, "s1").late_submission_penalty == 0.1 * AUTO
    command("nbgrader", "export", "--assignment", "01-advisor", cwd=course.root)
    assert [
        (row["student_id"], row["score"], row["status"]) for row in rows_of(course.root / "grades.csv")
    ] == [
        ("s1", str(0.9 * AUTO), "graded"),
        ("s2", "", "unreadable"),
        ("s3", "", "missing"),
    ]
    hand_in(course, "s1", "2027-02-05 18:00:00 UTC", "timestamp.txt")
    assert float(table(course)[0]["s1"]["score"]) == 0.8 * AUTO


def edited(course, change):
    path = course.lesson("01").path
    notebook = json.loads(path.read_bytes())
    change(notebook["cells"])
    path.write_text(json.dumps(notebook))
    return Course.open(course.root)


def drop(cells):
    cell = next(cell for cell in cells if 'grade("advise", advise' in "".join(cell["source"]))
    cell["source"] = "".join(cell["source"]).replace(
        '("advise", advise', '("advise", advise, drop=["a total of 16 against each upcard"]'
    )


@pytest.mark.slow
def test_release_and_export_say_to_regrade_after_a_test_is_fixed(graded):
    def teach(*args):
        return command("blackjack-teach", *args, cwd=graded.root).stdout

    course = edited(graded, drop)
    assert "5 of its submissions were graded. Next: blackjack-teach grade 01-advisor" in teach(
        "release", "01"
    )
    assert "Run `blackjack-teach grade 01-advisor`, and export again" in teach("export", "--out", "g.csv")
    grade(course)
    assert "changed" not in teach("release", "01") + table(course)[1]


@pytest.mark.slow
@pytest.mark.parametrize("written", [False, True])
def test_an_added_exercise_is_ungraded_and_not_unmarked(graded, written):
    mark_by_hand(graded, "0B", 7.5)
    label = {"grade_id": "added", "grade": True, "solution": written, "locked": not written, "points": 5}
    cell = {"id": "added", "metadata": {"nbgrader": label | {"schema_version": 3, "task": False}}}
    code = {"cell_type": "code", "source": "assert True", "outputs": [], "execution_count": None}
    cell |= {"cell_type": "markdown", "source": "Why?"} if written else code
    answer = {"grade_id": "added", "grade": False, "solution": True, "locked": False, "schema_version": 3}
    new = [cell]
    if not written:
        cell["metadata"]["nbgrader"]["grade_id"], cell["source"] = "added_test", "assert added() == 1"
        new.insert(0, code | {"id": "answer", "metadata": {"nbgrader": answer}, "source": "def added(): ..."})
    course = edited(graded, lambda cells: cells.extend(new))
    rows, warnings = table(course)
    assert (rows["0B"]["status"], rows["0B"]["score"]) == ("ungraded", "")
    assert f"Not graded on added{'' if written else '_test'} yet" in rows["0B"]["notes"]
    assert "Formgrader" not in warnings and "Run `blackjack-teach grade 01-advisor`" in warnings
    grade(course)
    assert table(course)[0]["0B"]["status"] == "graded"


@pytest.mark.slow
def test_a_fixed_test_is_noticed_in_work_that_nbgrader_graded(course):
    hand_in(course, "s1", solved())
    command("nbgrader", "autograde", "01-advisor", cwd=course.root)
    rows, warnings = table(course)
    assert rows["s1"]["status"] == "graded" and "changed" not in warnings
    assert "Run `blackjack-teach grade 01-advisor`" in table(edited(course, drop))[1]
