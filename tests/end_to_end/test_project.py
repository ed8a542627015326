"""The project as an instructor runs it: the term's word, and the flags on borrowed casinos."""

import json

import pytest

from blackjack_grader.model.lesson import Lesson
from blackjack_grader.publish.samples import solutions, submission
from support.grading import PROJECT, command, hand_in, small_course


@pytest.mark.slow
def test_a_terms_project(tmp_path):
    course = small_course(tmp_path, ["01-advisor", "11-project"])

    def teach(*args, status=0):
        done = command("blackjack-teach", *args, cwd=tmp_path, status=status)
        return done.stdout + done.stderr * ("--json" not in args)

    path = tmp_path / "source/11-project/project.ipynb"
    before = path.read_bytes()
    assert "cannot be the term's word" in teach("release", "11", "--term", 'a"b', status=2)
    assert path.read_bytes() == before
    assert "--term WORD" not in teach("release", "11", "--term", "spring 27")
    assert b"spring 27" in (tmp_path / "release/11-project/project.ipynb").read_bytes()

    (tmp_path / "class.csv").write_text(
        "id,email\n" + "".join(f"s{n},sample{n}@example.org\n" for n in range(1, 9))
    )
    teach("roster", "class.csv")
    lesson = Lesson(path)
    codes = {"s1": " S1", "s2": "sample2@example.org", "s3": "s4", "s4": "s4", "s5": "s6"}
    work = {student: submission(lesson, solutions(lesson, code)) for student, code in codes.items()}
    work["s7"] = submission(PROJECT, solutions(PROJECT, "s7"))
    work["s8"] = submission(lesson, solutions(lesson, "s8") | {"casino_code": 'casino_code = ""'})
    for student, notebook in work.items():
        hand_in(course, student, notebook, "project.ipynb", "11-project")
    teach("group", "11", "s5", "s6")

    rows = {row["student"]: row for row in json.loads(teach("grade", "11", "--json"))}
    assert {id: row["score"] for id, row in rows.items()} == dict.fromkeys(rows, 70) | {"s8": None}
    notes = {id: " ".join(row["notes"]) for id, row in rows.items()}
    assert [id for id in notes if "casino code" in notes[id]] == ["s3", "s4"]
    assert "not their id" in notes["s3"] and "not their id" not in notes["s4"]
    assert "another term's word" in notes["s7"] and "names no casino" in notes["s8"]

    assert "is not their id" in teach("export", "--lesson", "11", "--out", "grades.csv")
    assert "is also in the work of s3" in (tmp_path / "grades.csv").read_text("utf-8-sig")
    teach("report", "11")
    assert "is not their id" in next((tmp_path / "reports").glob("11*")).read_text("utf-8")
