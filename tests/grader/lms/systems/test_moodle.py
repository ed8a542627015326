import json

import pytest

from blackjack_course.errors import InputError
from support.graded_class import AUTO, FULL, PEOPLE
from support.grading import command, solved
from support.term import (
    GERMAN,
    WRITTEN,
    download,
    exported,
    mark_by_hand,
    moodle,
    rows_of,
    saved,
    worksheet,
)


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
