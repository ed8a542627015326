import csv
from pathlib import Path

import pytest

from blackjack_course.files.tables import Table
from blackjack_grader.lms.systems.moodle_worksheet import as_worksheet
from support.graded_class import PEOPLE
from support.term import worksheet


def read(rows):
    return as_worksheet(Table(Path("worksheet.csv"), rows, rows))


def rows_in(text):
    return list(csv.reader(text.lstrip("\ufeff").splitlines()))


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
    sheet = read([["?"] * len(cells), cells])
    assert (sheet.columns[0].at, sheet.rows[0].participant) == (grade_column, "7")
    assert sheet.rows[0].student.name == name


def test_an_english_worksheets_columns_may_be_in_any_order():
    rows = rows_in(worksheet(*PEOPLE))
    usual, turned = read(rows), read([row[::-1] for row in rows])
    assert turned.students == usual.students
    assert (turned.heading(turned.columns[0]), turned.columns[0].maximum) == ("Grade", 100)


@pytest.mark.parametrize(
    ("said", "extension", "time"),
    [
        ("until: Friday, 5 February 2027, 5:00 PM", "2027-02-05T17:00:00", "2027-02-04T09:00:00"),
        ("until: Friday, February 5, 2027, 17:00 - ", "2027-02-05T17:00:00", "2027-02-04T09:00:00"),
        ("until 5 February 2027, 5:00 PM - Locked", "2027-02-05T17:00:00", "2027-02-04T09:00:00"),
        ("until: 05/02/27, 17:00", "", ""),
    ],
)
def test_an_extension_is_read_or_the_time_is_not(said, extension, time):
    status = f'"Submitted for grading - {"Submission changes not allowed - " * 4}Extension granted {said}"'
    (row,) = read(rows_in(worksheet(PEOPLE[0], status=status, time="4 February 2027, 9:00 AM"))).rows
    assert (row.extension, row.time) == (extension, time)
