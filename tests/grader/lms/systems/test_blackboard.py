import pytest

from blackjack_course.errors import InputError
from blackjack_grader.deadlines.penalty import Penalty, save_penalty
from blackjack_grader.roster.roster import open_roster
from support.downloads import blackboard, cells_of, taken_in, written
from support.graded_class import AUTO, FULL
from support.grading import ADVISOR, solved
from support.instructor import teach
from support.term import deadlines, enrol, exported, grade, saved, students, table, take, work

EARLY, LATE = "2027-02-28-16-59-01", "2027-02-28-17-00-30"
GRADE_CENTER = """\
"Last Name","First Name","Username","Student ID","Last Access","Availability",\
"Weighted Total [Total Pts: up to 0 Percentage] |41","Total [Total Pts: up to 20 Score] |42",\
"HW_1 [Total Pts: 20 Score] |43"
"A","Sámple","20270001","","2027-02-28 16:59:01","Yes","","","Needs Grading"
"B","Sample","s_b","007","2027-02-28 16:59:01","Yes","","",""
"C","Sample","s_c","","","Yes","","",""
"T_PreviewUser","Sample","t_previewuser","","","Yes","","",""
"""


def test_a_blackboard_term(course, tmp_path):
    files = blackboard("20270001", "2027-02-27-09-00-00", "first try") | blackboard(
        "20270001", EARLY, solved()
    )
    files |= blackboard("s_b", EARLY, "first try", name="Sample B") | blackboard(
        "s_b", LATE, solved(), name="Sample B"
    )
    assert "wait for a due date with a time zone" in taken_in(course, files)
    save_penalty(course.root, Penalty(50))
    with open_roster(course) as roster:
        deadlines(roster, ADVISOR).set_due("2027-02-28 17:00 America/New_York")
    grade(course)
    assert "Of 2 attempts, number 2 counts" in table(course)[0]["s_b"]["notes"]
    (path := tmp_path / "gc.xls").write_text(GRADE_CENTER.replace('","', '"\t"'), "utf-16")
    expected = [[*row[:4], row[8]] for row in cells_of(GRADE_CENTER)[:3]]
    expected[1][4], expected[2][4] = (f"{round(share * 20 * AUTO / FULL, 2):g}" for share in (1, 0.5))
    flags = ["--format", "blackboard", "--worksheet", path, "--column", "HW_1", "--out-of", 20]
    teach(course, "export --out up.xls", *flags)
    assert cells_of((course.root / "up.xls").read_text("utf-16"), "\t") == expected
    enrol(course, GRADE_CENTER)
    assert set(students(course)) == {"20270001", "007", "s_c"}
    exported(course, "blackboard", worksheet=path)
    assert written(course) == expected


@pytest.mark.parametrize(
    ("title", "users", "name", "roster"),
    [
        ("HW_1", ["20270001", "20270002"], "", ""),
        ("HW_1", ["20270001"], "", ""),
        ("Lesson 1 - Advisor", ["a_b", "c.d@example.org"], "", ""),
        ("HW_1", ["s_1", "s_2"], "Sample Twin", ""),
        ("HW_1", ["s_1", "s_2"], "", "username\ns_1\ns_2\n"),
    ],
)
def test_the_title_ends_and_the_username_begins(course, title, users, name, roster):
    if roster:
        enrol(course, roster)
    files = [
        blackboard(user, EARLY, user, name=name, title=title, file="my_1_2_work.ipynb") for user in users
    ]
    assert not take(course, {name: text for one in files for name, text in one.items()}).unplaced
    assert work(course) == {user: [user] for user in users}


def test_only_a_later_attempt_with_a_notebook_counts_in_place_of_the_first(course):
    first, second = solved().decode(), solved().decode() + " "
    take(course, blackboard("s1", EARLY, first, name="Sample A"))
    again = blackboard("s1", EARLY, first, name="Sample A", grade="18")
    assert take(course, again).unchanged == ["s1"]
    take(course, again | blackboard("s1", LATE, "x", file="a.pdf"))
    assert work(course) == {"s1": [first]}
    take(course, blackboard("s1", "2027-03-01-00-00-00", second))
    take(course, blackboard("s1", "2027-02-01-00-00-00", first + "  "))
    assert work(course) == {"s1": [second]}


def test_two_assignments_in_one_download_are_refused(course):
    with pytest.raises(InputError, match="more than one Blackboard assignment"):
        take(
            course,
            blackboard("s1", EARLY, "x", name="A") | blackboard("s1", LATE, "y", name="A", title="HW_2"),
        )


def test_a_groups_work_waits_for_its_members(course):
    files = blackboard("Pair 1", EARLY, solved())
    assert "No other members are known of these groups: Pair 1" in taken_in(course, files)
    taken_in(course, sheet="username,team\ns1,Pair 1\ns2,Pair 1\ns3,Pair 2\n")
    grade(course)
    assert {id: row["score"] for id, row in table(course)[0].items()} == {
        "s1": f"{AUTO:g}",
        "s2": f"{AUTO:g}",
        "s3": "",
    }


def test_a_namesake_with_another_username_does_not_get_the_grade(course):
    take(course, blackboard("other", EARLY, solved(), name="Sample B"))
    grade(course)
    warnings = exported(course, "blackboard", worksheet=saved(course, GRADE_CENTER))[1]
    assert len(written(course)) == 1 and "no row in the worksheet: Sample B (other)" in warnings
    with pytest.raises(InputError, match="Primary Display"):
        exported(
            course,
            "blackboard",
            worksheet=saved(course, GRADE_CENTER.replace("20 Score] |43", "20 Percentage] |43")),
        )
