"""Whose work counts, through the commands. Work is either scored rightly, or listed with no score."""

import json
import os
import re
import shlex
import shutil

import pytest

from support.downloads import blackboard, group_worksheet, written
from support.grading import ADVISOR, hand_in, solved
from support.instructor import export, refusal, teach
from support.term import ENGLISH, download, enrol, exported, kept, mark_by_hand, moodle, saved, worksheet

RIGHT, WEAK = solved(), solved(advise="def advise(total, upcard):\n    raise ValueError")
ROSTER = "id,name,email\n00101,Sample One,one@example.org\n00102,Sample Two,two@example.org\n"
CANVAS = 'Student,ID,SIS User ID,Section\n"One, Sample",4101,00101,X\n"Two, Sample",4102,00102,X\n'
ON_TIME, LATE = "2027-02-03-12-00-00", "2027-02-04-12-00-00"


def grade(course, files, *flags, **options):
    return teach(course, "grade 01", download(course.root.parent, files, **options), *flags)


def outcomes(course):
    """Each student's score, or else their status."""
    return {
        id: float(row["score"]) if row["score"] else row["status"] for id, row in export(course)[0].items()
    }


def with_penalty(course, percent=10):
    teach(course, "due 01 2027-02-03T17:00Z")
    teach(course, f"late-penalty {percent}")


@pytest.mark.sweep
@pytest.mark.parametrize("roster_first", [True, False])
@pytest.mark.parametrize(
    ("roster", "own", "mixed"),
    [
        (ROSTER, "00102.ipynb", "Sample One 00102.ipynb"),
        (ROSTER, "00102.ipynb", "one_00102.ipynb"),
        (ROSTER, "00102/advisor.ipynb", "two@example.org_one_sample/advisor.ipynb"),
        (CANVAS, "twosample_4102_901_advisor.ipynb", "onesample_4102_950_advisor.ipynb"),
    ],
    ids=["a file", "half a name", "a folder", "Canvas"],
)
def test_a_file_with_one_name_and_anothers_id_waits_for_the_instructor(
    course, roster, own, mixed, roster_first
):
    if roster_first:
        enrol(course, roster)
    grade(course, {own: RIGHT})
    grade(course, {mixed: WEAK})
    enrol(course, roster)
    rows, said = export(course)
    assert {(row["status"], row["score"]) for row in rows.values()} == {("unsettled", "")}
    assert f"{mixed} points to more than one student" in said
    assert {row["score"] for row in teach(course, "grade 01 --json").json} == {None}
    teach(course, "attempts 01 --use 1", "Sample One")
    grade(course, {mixed: WEAK})
    assert list(outcomes(course).values()) == [55, 90]


@pytest.mark.sweep
@pytest.mark.parametrize("header", ["id,name,email", "id,email,name"])
def test_grades_stay_with_people_when_a_roster_numbers_them_anew(course, header):
    enrol(course, ROSTER)
    files = {"00101.ipynb": RIGHT, "00102.ipynb": WEAK}
    grade(course, files)
    rows = [("00102", "Sample One", "one@example.org"), ("00101", "Sample Two", "two@example.org")]
    order = [["id", "name", "email"].index(title) for title in header.split(",")]
    text = "\n".join([header, *(",".join(row[at] for at in order) for row in rows)])
    assert "00101 to 00102" in teach(course, "roster", saved(course, text)).out
    grade(course, files)
    found = [(row["name"], row["roster_id"], row["score"]) for row in export(course)[0].values()]
    assert found == [("Sample One", "00102", "90"), ("Sample Two", "00101", "55")]
    sheet = (
        "OrgDefinedId,Lab Points Grade <Numeric MaxPoints:100>,End-of-Line Indicator\n#00101,,#\n#00102,,#\n"
    )
    exported(course, "brightspace", worksheet=saved(course, sheet))
    assert [row[1] for row in written(course)[1:]] == ["55", "90"]
    # From now on the number alone could mean either.
    assert "could be any" in refusal(course, "excuse 01 00101")
    grade(course, {"00101.ipynb": RIGHT + b" "})
    assert set(outcomes(course).values()) == {"unsettled"}


def test_a_roster_that_swaps_numbers_and_has_no_addresses_is_refused(course):
    enrol(course, "id,name\n1,Sample One\n2,Sample Two\n")
    assert "Nothing was changed" in refusal(
        course, "roster", saved(course, "id,name\n2,Sample One\n1,Sample Two\n")
    )


def test_a_number_that_goes_to_a_newcomer_takes_no_grade_along(course):
    enrol(course, ROSTER)
    grade(course, {"00101.ipynb": RIGHT})
    enrol(course, "id,name,email\n00101,Other Person,other@example.org\n")
    assert {row["name"]: row["score"] for row in export(course)[0].values() if row["score"]} == {
        "Sample One": "90"
    }


@pytest.mark.sweep
@pytest.mark.parametrize("upload", ["onesample_4101_901_advisor.ipynb", moodle("Sample One", 7)])
def test_an_emailed_fix_outlasts_the_first_download(course, upload):
    enrol(course, ROSTER)
    teach(course, "grade 01", saved(course, RIGHT.decode(), "00101.ipynb"))
    grade(course, {upload: WEAK})
    assert outcomes(course)["00101"] == 90 and "An emailed file counts" in export(course)[1]
    # Whether this one was uploaded before the email or after it, nothing says.
    grade(course, {upload.replace("901", "950"): WEAK + b" "})
    assert outcomes(course)["00101"] == "unsettled"
    teach(course, "attempts 01 00101 --use 2")
    assert outcomes(course)["00101"] in (55, 90)


@pytest.mark.sweep
@pytest.mark.parametrize(
    ("old", "new"),
    [
        ("x (1).ipynb", "x (2).ipynb"),
        ("x.ipynb", "x (1).ipynb"),
        ("x (9).ipynb", "x (10).ipynb"),
        ("x/advisor.ipynb", "x/advisor (1).ipynb"),
        ("x_4101_90001_advisor.ipynb", "x_4101_90007_advisor-1.ipynb"),
        ("x_4101_90001_try (3).ipynb", "x_4101_90007_final.ipynb"),
    ],
)
def test_of_copies_with_equally_many_answers_the_newest_is_graded(course, old, new):
    assert [row["score"] for row in grade(course, {old: WEAK, new: RIGHT}, "--json").json] == [90]


@pytest.mark.sweep
@pytest.mark.parametrize("first", [blackboard("s1", LATE, WEAK), {"s1_LATE_4101_901_advisor.ipynb": WEAK}])
def test_late_work_that_comes_again_without_a_time_waits_for_one(course, first):
    enrol(course, "username,name\ns1,S1\n")
    with_penalty(course)
    grade(course, first)
    grade(course, {"s1/advisor.ipynb": RIGHT}, unpacked=True)
    rows, said = export(course)
    assert (rows["s1"]["status"], rows["s1"]["score"]) == ("unsettled", "")
    advice = re.search(r"`blackjack-teach (handed-in .*) WHEN`", said)[1]
    teach(course, "", *shlex.split(advice), "2027-02-05T12:00")
    assert outcomes(course) == {"s1": 72}


@pytest.mark.slow
def test_work_without_a_time_waits_unless_it_was_here_by_the_deadline(course):
    enrol(course, "username,name\ns1,S1\ns2,S2\n")
    teach(course, "late-penalty 10")
    teach(course, "due 01 2999-01-01T17:00Z")
    grade(course, {"s1/advisor.ipynb": RIGHT, "s2/advisor.ipynb": RIGHT}, unpacked=True)
    assert outcomes(course) == {"s1": 90, "s2": 90}
    teach(course, "due 01 2020-02-03T17:00Z")
    assert outcomes(course) == {"s1": "unsettled", "s2": "unsettled"}
    teach(course, "handed-in 01 s2 2020-02-04T12:00Z")
    teach(course, "handed-in 01 all 2020-02-03T12:00Z")
    assert outcomes(course) == {"s1": 90, "s2": 81}


def test_extensions_outlast_the_due_date_and_a_new_roster(course):
    enrol(course, ROSTER)
    teach(course, "extend 01 00101 2d")
    with_penalty(course)
    assert "wait for one: 1" in teach(course, "due 01 none").out
    teach(course, "roster --replace", saved(course, "id,name\n00102,Sample Two\n"))
    enrol(course, ROSTER)
    with_penalty(course)
    grade(course, blackboard("00101", LATE, RIGHT) | blackboard("00102", LATE, RIGHT))
    assert outcomes(course) == {"00101": 90, "00102": 81}


def test_moodles_override_is_a_students_own_deadline_wherever_ours_moves(course):
    rows = [
        f'Participant {n},Sample {n},p{n}@example.org,Submitted,,100,Yes,"6 February 2027, 9:00 AM",-,,"{due}"'
        for n, due in ((1, "Saturday, 6 February 2027, 5:00 PM"), (2, "Wednesday, 3 February 2027, 5:00 PM"))
    ]
    sheet = saved(course, "\n".join([f"{ENGLISH},Due date", *rows]))
    teach(course, "due 01 2027-02-05T17:00Z")
    said = grade(course, {moodle(f"Sample {n}", n): RIGHT for n in (1, 2)}, "--worksheet", sheet).out
    assert "count as extensions for Sample 1 (p1@example.org)." in said
    with_penalty(course)
    assert list(outcomes(course).values()) == [90, 63]


@pytest.mark.sweep
@pytest.mark.parametrize(
    "name",
    [
        "Default group_assignsubmission_file/advisor.ipynb",
        "Default group_assignsubmission_file_advisor.ipynb",
    ],
)
@pytest.mark.parametrize("when", ["before", "with", "after"])
def test_moodles_default_group_gets_its_grade(course, name, when):
    people = [
        (71, "Sample A", "Team A"),
        (72, "Sample B", "Default group"),
        (73, "Sample C", "Default group"),
    ]
    flags = ["--worksheet", saved(course, group_worksheet(*people))]
    if when == "before":
        teach(course, "grade 01", *flags)
    grade(course, {name: WEAK, moodle("Team A", 5): RIGHT}, *flags * (when == "with"))
    if when == "after":
        teach(course, "grade 01", *flags)
    assert list(outcomes(course).values()) == [90, 55, 55]


def test_another_lessons_zone_moves_no_time_of_this_one(course):
    with_penalty(course)
    grade(course, blackboard("s1", "2027-02-03-16-30-00", RIGHT))
    teach(course, "due 02 2027-04-01T17:00-04:00")
    assert outcomes(course) == {"s1": 90}


@pytest.mark.slow
def test_an_old_worksheet_does_not_make_new_work_punctual(course):
    with_penalty(course)
    flags = [
        "--worksheet",
        saved(course, worksheet((7, "Sample A", "a@example.org"), time="4 February 2027, 9:00 AM")),
    ]
    grade(course, {moodle("Sample A", 7): WEAK}, *flags)
    grade(course, {moodle("Sample A", 7): RIGHT}, *flags)
    assert outcomes(course) == {"a@example.org": "unsettled"}


@pytest.mark.slow
def test_each_way_of_counting_and_a_choice(course):
    with_penalty(course, 30)
    tries = [
        ("2027-02-01-12-00-00", WEAK),
        (ON_TIME, WEAK + b" "),
        (LATE, RIGHT),
        ("2027-02-05-12-00-00", RIGHT + b" "),
    ]
    grade(course, {name: data for time, work in tries for name, data in blackboard("s1", time, work).items()})
    assert outcomes(course) == {"s1": 36}
    listed = " ".join(teach(course, "attempts 01").out.split())
    assert re.search(r"1 55 / 90 .* 2 55 / 90 .* 3 90 / 90, 63 .* 4 90 / 90, 36 .*counts", listed)
    for line, score in [
        ("--count on-time", 55),
        ("--count best", 63),
        ("01 s1 --use 4", 36),
        ("01 s1 --undo", 63),
    ]:
        teach(course, f"attempts {line}")
        assert outcomes(course) == {"s1": score}, line
    teach(course, "extend 01 s1 3d")
    assert outcomes(course) == {"s1": "ungraded"}
    teach(course, "grade 01")
    assert outcomes(course) == {"s1": 90}
    for line, cause in [("01 s1 --use 5", "from 1 to 4"), ("01 --use 1", "Name a lesson and a student")]:
        assert cause in refusal(course, f"attempts {line}")


@pytest.mark.slow
def test_two_undated_attempts_are_told_apart_by_their_downloads_or_not_at_all(course):
    old, new = (download(course.root.parent, {"s1.ipynb": work}) for work in (WEAK, RIGHT))
    os.utime(old, (1e9, 1e9))
    for path in (new, old):
        teach(course, "grade 01", path)
    assert outcomes(course) == {"s1": 90} and "newest download counts" in export(course)[1]
    enrol(course, "username,name\ns1,Sample One\n")
    grade(course, {"s1.ipynb": WEAK + b" ", "Sample One.ipynb": RIGHT + b" "})
    assert outcomes(course) == {"s1": "unsettled"}


def test_what_is_put_into_submitted_by_hand_or_by_nbgrader_is_kept(course):
    for text, stamp in (("first", "2027-02-01"), ("edited", "2027-02-01"), ("collected again", "2027-02-02")):
        hand_in(course, "s1", text)
        hand_in(course, "s1", f"{stamp} 12:00:00.500000 CET", "timestamp.txt")
        attempts = kept(course, "s1")
    assert [files[0] for files in attempts] == ["first", "edited", "collected again"]
    assert (course.submitted(ADVISOR, "s1") / "timestamp.txt").read_text() == "2027-02-02 12:00:00.500000 CET"


@pytest.mark.slow
def test_work_that_is_moved_out_stays_out_until_it_is_asked_for(course):
    grade(course, {"a_11_950_advisor.ipynb": WEAK})
    shutil.rmtree(course.submitted(ADVISOR, "11"))
    grade(course, {"a_11_901_advisor.ipynb": RIGHT})
    assert outcomes(course) == {"11": 90}
    teach(course, "attempts 01 11 --use 2")
    assert outcomes(course) == {"11": 55}


def test_unmarked_work_is_held_unless_the_points_so_far_are_asked_for(course):
    grade(course, {"s1.ipynb": solved(choosing_tests="Because.")})
    assert outcomes(course) == {"s1": "unmarked"}
    assert export(course, "--no-hold-unmarked")[0]["s1"]["score"] == "90"
    mark_by_hand(course, "s1", 4)
    assert outcomes(course) == {"s1": 94}


def test_a_record_of_a_later_format_is_refused(course):
    grade(course, {"s1.ipynb": RIGHT})
    (record,) = course.root.glob("submitted/s1/.attempts-*/*.json")
    record.write_text(json.dumps({"format": 99}))
    assert "newer version" in refusal(course, "grade 01")
