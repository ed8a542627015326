import csv
import io
import json
import re
import shutil
import zipfile

import pytest
from hypothesis import given
from hypothesis import strategies as st

from blackjack_course.errors import InputError
from blackjack_course.files.csv_writing import as_csv
from blackjack_grader.deadlines import due_dates
from blackjack_grader.deadlines.penalty import Penalty, save_penalty
from blackjack_grader.gradebook.opening import open_gradebook
from blackjack_grader.lms.worksheet import as_worksheet
from blackjack_grader.model import results
from blackjack_grader.model.course import Course
from blackjack_grader.model.results import ExerciseResult, Result
from blackjack_grader.publish.samples import samples, submission
from blackjack_grader.reports import summary
from blackjack_grader.reports.class_report import write_report
from blackjack_grader.roster.roster import open_roster
from support.grading import ADVISOR, command, hand_in, solved
from support.term import (
    GERMAN,
    WRITTEN,
    deadlines,
    download,
    enrol,
    exported,
    grade,
    mark_by_hand,
    moodle,
    rows_of,
    saved,
    table,
    take,
    worksheet,
)

AUTO = ADVISOR.max_score
FULL = AUTO + WRITTEN.points
MISTAKE = next(sample for sample in samples(ADVISOR) if not sample.right and sample.hint)
WRONG = solved(**{MISTAKE.exercise: MISTAKE.code + "\n# <script>alert(1)</script>"})
PEOPLE = [(20 + n, f"Sample {letter}", f"{letter}@example.org") for n, letter in enumerate("ABCDEFG")]


@pytest.fixture(scope="module")
def graded_once(empty_course, tmp_path_factory):
    """A is right, B has a written answer too, C is unreadable, D and E are wrong, F has only written."""
    course = Course.open(shutil.copytree(empty_course.root, tmp_path_factory.mktemp("graded") / "course"))
    written = {WRITTEN.name: "Because."}
    notebooks = [solved(), solved(**written), "{", WRONG, WRONG, submission(ADVISOR, written)]
    take(
        course,
        {moodle(name, number): data for (number, name, _), data in zip(PEOPLE, notebooks, strict=False)},
    )
    grade(course)
    # After grading, so that marks and records have to move to the roster's ids.
    enrol(course, "id,name,email\n" + "".join(f"0{name[-1]},{name},{email}\n" for _, name, email in PEOPLE))
    return course


@pytest.fixture
def graded(graded_once, tmp_path):
    return Course.open(shutil.copytree(graded_once.root, tmp_path / "graded"))


def feedback(course):
    with zipfile.ZipFile(course.root.parent / "grades-feedback-01-advisor.zip") as archive:
        return {name: archive.read(name).decode() for name in archive.namelist()}


def test_nothing_is_a_silent_zero(graded):
    take(graded, {moodle("Sample D", 23): solved()})
    results.save(graded.records(ADVISOR), Result("0E", "error", AUTO, notes=("A fault.",)))
    hand_in(graded, "0H", solved())
    rows, warnings = table(graded)
    assert {id: (row["status"], row["score"]) for id, row in rows.items()} == {
        "0A": ("graded", f"{AUTO:g}"),
        "0B": ("unmarked", f"{AUTO:g}"),
        "0C": ("unreadable", ""),
        "0D": ("ungraded", ""),
        "0E": ("error", ""),
        "0F": ("unmarked", ""),
        "0G": ("missing", ""),
        "0H": ("ungraded", ""),
    }
    assert all(f"{status} (" in warnings for status in {row["status"] for row in rows.values()} - {"graded"})
    assert all(row["notes"] for row in rows.values() if row["status"] != "graded")
    assert table(graded, hold_unmarked=True)[0]["0B"]["score"] == ""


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
            deadlines(roster, ADVISOR).set_handed_in(roster.find(id), id, late)
        for id in ("0B", "0C", "0G"):
            deadlines(roster, ADVISOR).extend(roster.find(id), "2d")
    rows = table(graded)[0]
    assert (float(rows["0A"]["score"]), rows["0A"]["late"]) == (0.8 * AUTO, "1 day 1 hour")
    assert (float(rows["0B"]["score"]), rows["0B"]["late"]) == (AUTO, "")
    assert (rows["0G"]["status"], rows["0G"]["score"]) == ("missing", "")

    stamp = "2027-02-05 22:30:00 UTC"
    take(graded, {"0G/01-advisor/advisor.ipynb": solved(), "0G/01-advisor/timestamp.txt": stamp})
    take(graded, {moodle("Sample A", 20): solved() + b" "})
    assert "gradebook keeps" not in " ".join(grade(graded)["0C"].notes)
    rows = table(graded)[0]
    assert (rows["0G"]["late"], float(rows["0G"]["score"]), rows["0A"]["late"]) == (
        "30 minutes",
        0.9 * AUTO,
        "",
    )


def test_an_extension_survives_the_joining_of_two_ids(graded):
    enrol(graded, "id,name\n99,Other Name\n")
    with open_roster(graded) as roster:
        deadlines(roster, ADVISOR).set_due("2027-02-03 UTC")
        deadlines(roster, ADVISOR).extend(roster.find("99"), "2d")
        roster.join(roster.find("0A"), roster.find("99"))
        assert roster.book.find_submission(ADVISOR.name, "99").extension.days == 2
    rows = table(graded)[0]
    assert float(rows["99"]["score"]) == AUTO and "0A" not in rows


def test_moodles_worksheet_is_filled_in_whatever_its_language(graded):
    mark_by_hand(graded, "0B", WRITTEN.points, extra=5)
    text = worksheet(*PEOPLE, heading=GERMAN, word="Teilnehmer/in", maximum="20,00")
    path = saved(graded, text)
    rows, warnings = exported(graded, form="moodle", worksheet=path)
    grades = [row["Bewertung"] for row in rows]
    assert grades[:3] + grades[5:] == [f"{20 * AUTO / FULL:.2f}".replace(".", ","), "20,00", "", "", ""]
    assert [row | {"Bewertung": ""} for row in rows] == rows_of(path) and path.read_text("utf-8") == text
    assert "scaled" in warnings and "cut to the maximum for Sample B" in warnings
    # Without --worksheet, the one that --out names is filled in.
    assert exported(graded, form="moodle")[0] == rows


def test_the_wrong_worksheet_is_refused(graded):
    for text, cause in (
        (worksheet((77, "Sample A", "A@example.org")), "another Moodle assignment"),
        (worksheet(*PEOPLE).replace("Maximum grade", "Scale"), "scale"),
        (worksheet(*PEOPLE).replace("100.00", "n/a", 1), "not one number"),
        ("id,name\n1,Sample A\n", "not a Moodle grading worksheet"),
    ):
        with pytest.raises(InputError, match=cause):
            exported(graded, form="moodle", worksheet=saved(graded, text))
    with pytest.raises(InputError, match="--worksheet"):
        exported(graded, form="moodle")
    assert not (graded.root.parent / "grades.csv").exists()


@pytest.mark.parametrize(
    ("row", "grade_column", "name"),
    [
        ("参加者7|Sample A|提出済み||100.00|Yes|-|-|", 3, "Sample A"),
        ("Participant7|Remis|100,00|100,00|Oui|lundi 1 mars 2027, 09:30|-", 2, ""),
        ("Deelnemer 7|Sample A|123|a@example.org|Ingestuurd|1||10|Vrijgegeven|Ja|-|-", 6, "Sample A"),
    ],
)
def test_a_worksheets_columns_are_found_without_its_headings(row, grade_column, name):
    cells = row.split("|")
    sheet = as_worksheet([["?"] * len(cells), cells])
    assert (sheet.grade, sheet.participants[0].number) == (grade_column, "7")
    assert sheet.participants[0].student.name == name


def test_an_english_worksheets_columns_may_be_in_any_order():
    rows = list(csv.reader(worksheet(*PEOPLE).lstrip("\ufeff").splitlines()))
    usual, turned = as_worksheet(rows), as_worksheet([row[::-1] for row in rows])
    assert [one.student for one in turned.participants] == [one.student for one in usual.participants]
    assert (turned.heading[turned.grade], turned.maximum) == ("Grade", "100.00")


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
    assert [list(one.answers) for one in summary.misunderstandings(everybody)] == [["b", "c"], ["e"]]


def test_a_canvas_term_from_the_command_line(course, tmp_path):
    files = {
        "asample_11_901_advisor.ipynb": solved(),
        "bsample_LATE_12_902_w.zip": "junk",
        "stray.ipynb": "x",
    }
    done = command("blackjack-teach", "grade", "01", download(tmp_path, files), "--json", cwd=course.root)
    listed = json.loads(done.stdout)
    assert [(one["student"], one["score"]) for one in listed] == [("11", AUTO), ("12", None)]
    assert "Canvas marks it late." in listed[1]["notes"] and "stray.ipynb" in done.stderr
    roster = 'Student,ID,SIS User ID,SIS Login ID,Section\n"=A, Sample",11,007,s1,X\n"C, Sample",13,,s3,X\n'
    assert (
        "Not on the roster: bsample"
        in command("blackjack-teach", "roster", saved(course, roster), cwd=course.root).stdout
    )
    out = tmp_path / "grades.csv"
    done = command("blackjack-teach", "export", "--format", "canvas", "--out", out, cwd=course.root)
    assert out.read_text().splitlines() == [
        "Student,ID,SIS User ID,SIS Login ID,Section,01-advisor",
        f"Points Possible,,,,,{FULL:g}",
        f'"\'=A, Sample",11,007,s1,X,{AUTO:g}',
        "bsample,12,,,,",
        '"C, Sample",13,,s3,X,',
    ]
    assert "1 unreadable" in done.stdout and "1 missing" in done.stdout
    assert set(feedback(course)) == {
        "asample_11_901_advisor-feedback.html",
        "bsample_12_902_advisor-feedback.html",
    }
    assert table(course)[0]["12"]["late"] == "marked late"


def test_a_moodle_term_with_deadlines_from_the_command_line(course, tmp_path):
    def teach(*args):
        return command("blackjack-teach", *args, cwd=course.root).stdout

    assert "2027-02-03 16:00 UTC" in teach("due", "01", "2027-02-03 17:00", "--zone", "Europe/Paris")
    assert "50%" in teach("late-penalty", "50%", "--per", "once")
    text = worksheet(PEOPLE[0], time="Wednesday, 3 February 2027, 7:00 PM", status="Submitted - 2 hours late")
    zip_file = download(tmp_path, {moodle("Sample A", 20): solved()})
    (one,) = json.loads(teach("grade", "01", zip_file, "--worksheet", saved(course, text), "--json"))
    assert one["score"] == AUTO
    assert one["notes"] == [
        "Moodle marks it late.",
        f"Handed in 2 hours late, which costs {AUTO / 2:g} points.",
    ]
    rows, _ = exported(course, form="moodle", worksheet=saved(course, text))
    assert float(rows[0]["Grade"]) == 50 * AUTO / FULL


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
    assert table(course)[0]["s1"]["status"] == "ungraded"


def edited(course, change):
    path = course.lesson("01").path
    notebook = json.loads(path.read_bytes())
    change(notebook["cells"])
    path.write_text(json.dumps(notebook))
    return Course.open(course.root)


def drop(cells):
    cell = next(cell for cell in cells if 'grade("advise", advise' in "".join(cell["source"]))
    cell["source"] = "".join(cell["source"]).replace('("advise", advise', '("advise", advise, drop=["16"]')


def test_release_and_export_say_to_regrade_after_a_test_is_mended(graded):
    def teach(*args):
        return command("blackjack-teach", *args, cwd=graded.root).stdout

    course = edited(graded, drop)
    assert "5 of its submissions were graded. Next: blackjack-teach grade 01-advisor" in teach(
        "release", "01"
    )
    assert "Run `blackjack-teach grade 01-advisor`, and export again" in teach("export", "--out", "g.csv")
    grade(course)
    assert "changed" not in teach("release", "01") + table(course)[1]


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


def test_a_mended_test_is_noticed_in_work_that_nbgrader_graded(course):
    hand_in(course, "s1", solved())
    command("nbgrader", "autograde", "01-advisor", cwd=course.root)
    rows, warnings = table(course)
    assert rows["s1"]["status"] == "graded" and "changed" not in warnings
    assert "Run `blackjack-teach grade 01-advisor`" in table(edited(course, drop))[1]
