from datetime import datetime, timedelta
from zoneinfo import ZoneInfo

import pytest
from hypothesis import given
from hypothesis import strategies as st

from blackjack_course.errors import InputError
from blackjack_grader.deadlines import due_dates
from blackjack_grader.deadlines.penalty import Penalty
from blackjack_grader.deadlines.times import read_length, read_time
from blackjack_grader.roster.roster import open_roster
from support.term import deadlines, enrol

HOUR = 3600


@pytest.mark.parametrize(
    ("text", "zone", "utc"),
    [
        ("2027-02-03 17:00", "America/New_York", "2027-02-03 22:00"),
        ("2027-07-03 17:00", "america/new york", "2027-07-03 21:00"),
        ("2027-02-03 17:00 America/New_York", None, "2027-02-03 22:00"),
        ("2027-02-03 17:00:00 -0500", None, "2027-02-03 22:00"),
        ("2027-02-03T17:00+05:30", None, "2027-02-03 11:30"),
        ("2027-02-03T17:00:00Z", None, "2027-02-03 17:00"),
        ("3 Feb 2027 5pm UTC+2", None, "2027-02-03 15:00"),
        ("Wednesday, 3 February 2027, 12:05 AM", "UTC", "2027-02-03 00:05"),
        ("2027-02-03", "-05:00", "2027-02-04 04:59:59"),
        ("2027-02-03 17:00UTC+2", None, "2027-02-03 15:00"),
        ("2027-02-03 -05:00", None, "2027-02-04 04:59:59"),
        ("28/02/2027 17:00", "UTC", "2027-02-28 17:00"),
    ],
)
def test_times_as_people_type_them(empty_course, text, zone, utc):
    assert due_dates.moment_in(empty_course, text, zone)[0] == datetime.fromisoformat(utc)


@pytest.mark.parametrize(
    ("text", "zone", "cause"),
    [
        ("2027-02-03 17:00", None, "which time zone"),
        ("2027-02-03 17:00", "Mars/Base", "not a time zone"),
        ("2027-07-03 17:00", "EST", "not a time zone"),
        ("2027-07-03 17:00 EST", "UTC", "is not known"),
        ("2027-02-03 17:00 +01:00", "UTC", "two time zones"),
        ("02/03/2027", "UTC", "plain"),
        ("3 Feb", "UTC", "plain"),
        ("2027-02-30", "UTC", "not a date"),
        ("2027-03-14 02:30", "America/New_York", "clocks"),
        ("2027-11-07 01:30", "America/New_York", "clocks"),
    ],
)
def test_a_time_in_doubt_is_refused(empty_course, text, zone, cause):
    with pytest.raises(InputError, match=cause):
        due_dates.moment_in(empty_course, text, zone)


def test_lengths():
    assert read_length("1d 12h") == read_length("36 hours") == read_length("1.5 Days") == timedelta(hours=36)
    assert read_length("2 months") is read_length("2027-02-03") is None


def test_due_dates_and_extensions_are_nbgraders_own(course):
    enrol(course, "id,name\n007,Sample One\n")
    lesson = course.lesson("01")
    with open_roster(course) as roster:
        student = roster.find("sample one")
        with pytest.raises(InputError, match="no due date"):
            deadlines(roster, lesson).extend(student, "2027-02-05")
        deadlines(roster, lesson).set_due("2027-02-03 17:00", "Europe/Paris")
        for text, cause in (("2", "a unit"), ("2027-02-01", "after the due date")):
            with pytest.raises(InputError, match=cause):
                deadlines(roster, lesson).extend(student, text)
        deadlines(roster, lesson).extend(student, "2027-02-05 18:00")
        assert roster.book.find_submission(lesson.name, "007").duedate == datetime(2027, 2, 5, 17)
        assert deadlines(roster, lesson).describe(roster.students) == [
            "01-advisor is due on Wednesday 3 February 2027, 17:00 Europe/Paris (2027-02-03 16:00 UTC).",
            "  Sample One (007) has 2 days 1 hour more: until Friday 5 February 2027, 18:00 Europe/Paris "
            "(2027-02-05 17:00 UTC).",
        ]
        deadlines(roster, lesson).set_due("none")
        assert roster.book.find_submission(lesson.name, "007").duedate is None
        deadlines(roster, lesson).set_due("2027-02-04 17:00")
        assert roster.book.find_submission(lesson.name, "007").duedate == datetime(2027, 2, 6, 17)


@pytest.mark.parametrize(
    ("text", "utc"),
    [
        ("2027-02-03 17:00:00.250000 UTC", "2027-02-03 17:00:00.25"),
        ("2027-02-03 17:00:00.000000 CET", "2027-02-03 16:00"),
        ("2027-02-03 17:00:00 -0800", "2027-02-04 01:00"),
        ("2027-02-03 17:00:00 America/New_York", "2027-02-03 22:00"),
        ("2027-02-03T17:00:00+00:00", "2027-02-03 17:00"),
        ("2027-02-03T17:00:00", "2027-02-03 08:00"),
        ("3 February 2027, 5:00 PM", "2027-02-03 08:00"),
        ("03/02/27", None),
        ("soon", None),
    ],
)
def test_times_as_programs_write_them(text, utc):
    assert read_time(text, ZoneInfo("Asia/Tokyo")) == (utc and datetime.fromisoformat(utc))


@pytest.mark.parametrize(
    ("penalty", "seconds", "share"),
    [
        (Penalty(10), 1, 0.1),
        (Penalty(10), 24 * HOUR, 0.1),
        (Penalty(10), 24 * HOUR + 1, 0.2),
        (Penalty(10, "hour", most=25), 9 * HOUR, 0.25),
        (Penalty(30, "once"), 900 * HOUR, 0.3),
        (Penalty(10, grace_minutes=15), 900, 0),
        (Penalty(10, grace_minutes=15), 901, 0.1),
    ],
)
def test_the_penalty(penalty, seconds, share):
    assert penalty.share(seconds) == share


@given(st.floats(0, 100), st.sampled_from(["day", "hour", "once"]), st.floats(0, 1e8), st.floats(0, 1e8))
def test_later_never_costs_less_nor_more_than_everything(percent, per, seconds, more):
    assert 0 <= Penalty(percent, per).share(seconds) <= Penalty(percent, per).share(seconds + more) <= 1
