import csv

import pytest

from blackjack_grader.lms.systems.moodle_worksheet import as_worksheet
from support.graded_class import PEOPLE
from support.term import (
    worksheet,
)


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
