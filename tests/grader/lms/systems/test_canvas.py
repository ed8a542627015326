import json

from support.graded_class import AUTO, FULL, feedback
from support.grading import command, solved
from support.term import (
    download,
    saved,
    table,
)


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
