import pytest

from blackjack_grader.intake.delivery import origins
from blackjack_grader.roster.roster import open_roster
from support.downloads import brightspace, cells_of, taken_in, written
from support.graded_class import AUTO, FULL, feedback
from support.grading import ADVISOR, solved
from support.term import enrol, exported, grade, saved, students, take, work

WHEN = "Feb 28, 2027 459 PM"
GRADES = """\
OrgDefinedId,Username,Last Name,First Name,Lesson 1 Points Grade <Numeric MaxPoints:25 Weight:10 Category:Labs>,\
Labs Subtotal Numerator,End-of-Line Indicator
#007,#s.a,A-Sample,Ann,,0,#
#008,#s.b,Twin,Sample,,0,#
#009,#s.c,Twin,Sample,,0,#
"""


@pytest.mark.parametrize("between", [" - ", "/"])
@pytest.mark.parametrize(
    ("written_as", "time"),
    [
        (WHEN, "2027-02-28T16:59:00"),
        ("Feb 28, 2027 1205 AM", "2027-02-28T00:05:00"),
        ("28 February, 2027 4_59 PM", "2027-02-28T16:59:00"),
        ("28 February 2027 16:59", "2027-02-28T16:59:00"),
        ("2027-02-28 1659", "2027-02-28T16:59:00"),
        ("28 février 2027 16h59", ""),
        ("03.02.2027 1659", ""),
    ],
)
def test_a_name_and_a_date_as_sites_write_them(course, written_as, time, between):
    taken = take(
        course, brightspace(31, "Ann A-Sample", written_as, "a", between=between, file="L1 - mine.ipynb")
    )
    assert (work(course), taken.unplaced) == ({"Ann A-Sample": ["a"]}, [])
    assert origins(course, ADVISOR)["Ann A-Sample"].time == time


def test_a_brightspace_term_with_namesakes(course):
    enrol(course, GRADES)
    assert (students(course)["007"].login, students(course)["007"].name) == ("s.a", "Ann A-Sample")
    files = brightspace(31, "Ann A-Sample", "Feb 28, 2027 1100 AM", "{") | brightspace(
        31, "Ann A-Sample", WHEN, solved()
    )
    take(course, files | brightspace(32, "Sample Twin", WHEN, solved()))
    grade(course)
    expected, score = [row[:5] + row[6:] for row in cells_of(GRADES)], f"{round(25 * AUTO / FULL, 2):g}"
    expected[1][4] = score
    warnings = exported(course, "brightspace", worksheet=saved(course, GRADES))[1]
    assert written(course) == expected[:2] and "no row in the worksheet: Sample Twin" in warnings
    assert f"31-5501 - Ann A-Sample - {WHEN} - advisor-feedback.html" in feedback(course)

    with open_roster(course) as roster:
        roster.join(roster.find("Sample Twin (32)"), roster.find("009"))
    expected[3][4] = score
    exported(course, "brightspace", worksheet=saved(course, GRADES))
    assert written(course) == [*expected[:2], expected[3]]
    # Its user id lasts, so once is enough for the term.
    assert take(course, brightspace(32, "Sample Twin", WHEN, "x"), lesson="02").new == ["009"]


def test_a_groups_work_goes_to_whoever_handed_it_in_until_its_members_are_known(course):
    enrol(course, GRADES)
    assert "these groups: Pair 1" in taken_in(
        course, brightspace(88, "Pair 1 - Ann A-Sample", WHEN, solved())
    )
    taken_in(course, sheet="id,team\n007,Pair 1\n008,Pair 1\n")
    grade(course)
    exported(course, "brightspace")
    assert written(course) == [
        [
            "OrgDefinedId",
            "Username",
            f"01-advisor Points Grade <Numeric MaxPoints:{FULL:g}>",
            "End-of-Line Indicator",
        ],
        ["#007", "#s.a", f"{AUTO:g}", "#"],
        ["#008", "#s.b", f"{AUTO:g}", "#"],
    ]
