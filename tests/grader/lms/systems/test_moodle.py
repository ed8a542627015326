import pytest

from blackjack_course.errors import InputError
from blackjack_grader.deadlines.penalty import Penalty, save_penalty
from blackjack_grader.publish.samples import submission
from blackjack_grader.roster.roster import open_roster
from support.downloads import GROUP_HEADING, cells_of, group_worksheet, taken_in, written
from support.graded_class import AUTO, FULL, PEOPLE, feedback
from support.grading import ADVISOR, solved
from support.instructor import teach
from support.term import (
    ENGLISH,
    GERMAN,
    WRITTEN,
    deadlines,
    download,
    exported,
    grade,
    mark_by_hand,
    moodle,
    rows_of,
    saved,
    table,
    worksheet,
)

RIGHT = f"{100 * AUTO / FULL:.2f}"
TEAMS = [
    (71, "Sample A", "Team A"),
    (72, "Sample B", "Team B"),
    (73, "Sample C", "Team A"),
    (74, "Sample D", "Team B"),
]
TEAMS += [(75, "Sample E", "Team C"), (76, "Sample F", "Default group")]
TEAM_WORK = {moodle("Team A", 72): solved(), moodle("Team B", 75): submission(ADVISOR, {})}
TEAM_GRADES = [RIGHT, "0.00", RIGHT, "0.00", "", ""]


def moodle_grades(course, text):
    exported(course, "moodle", worksheet=saved(course, text))
    grades = {row[0]: row[5] for row in written(course)[1:]}
    assert all(grades.values())
    return [grades.get(row[0], "") for row in cells_of(text)[1:]]


def set_due(course):
    save_penalty(course.root, Penalty(10))
    with open_roster(course) as roster:
        deadlines(roster, ADVISOR).set_due("2027-02-03 17:00 Europe/Paris")


def test_moodles_worksheet_is_filled_in_whatever_its_language(graded):
    mark_by_hand(graded, "0B", WRITTEN.points, extra=5)
    text = worksheet(*PEOPLE, heading=GERMAN, word="Teilnehmer/in", maximum="20,00")
    path = saved(graded, text)
    rows, warnings = exported(graded, form="moodle", worksheet=path)
    grades = [row["Bewertung"] for row in rows]
    assert grades[:2] == [f"{20 * AUTO / FULL:.2f}".replace(".", ","), "20,00"]
    given = [rows_of(path)[at] for at in (0, 1, 3, 4)]
    assert [row | {"Bewertung": "", "Feedback als Kommentar": ""} for row in rows] == given
    assert "Feedback als Kommentar" not in rows[0] and path.read_text("utf-8") == text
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
    assert "2027-02-03 16:00 UTC" in teach(course, "due 01", "2027-02-03 17:00", "--zone", "Europe/Paris").out
    assert "50%" in teach(course, "late-penalty 50% --per once").out
    text = worksheet(PEOPLE[0], time="Wednesday, 3 February 2027, 7:00 PM", status="Submitted - 2 hours late")
    zip_file = download(tmp_path, {moodle("Sample A", 20): solved()})
    (one,) = teach(course, "grade 01", zip_file, "--worksheet", saved(course, text), "--json").json
    assert one["score"] == AUTO
    assert one["notes"] == [
        "Moodle marks it late.",
        f"Handed in 2 hours late, which costs {AUTO / 2:g} points.",
    ]
    rows, _ = exported(course, form="moodle", worksheet=saved(course, text))
    assert float(rows[0]["Grade"]) == 50 * AUTO / FULL


@pytest.mark.sweep
@pytest.mark.parametrize("when", ["with the download", "later", "later, with the download", "at export"])
def test_each_member_gets_the_groups_grade_whenever_the_worksheet_comes(course, when):
    sheet = group_worksheet(*TEAMS)
    taken_in(course, TEAM_WORK, sheet if when == "with the download" else None)
    grade(course)
    if when.startswith("later"):
        taken_in(course, TEAM_WORK if "download" in when else None, sheet)
    assert "0 new, 0 handed in again, 2 as before" in taken_in(course, TEAM_WORK)
    assert moodle_grades(course, sheet) == TEAM_GRADES
    if when != "at export":
        scores = {row["name"]: row["score"] for row in table(course)[0].values()}
        assert scores == dict(
            zip((name for _, name, _ in TEAMS), [f"{AUTO:g}", "0"] * 2 + ["", ""], strict=True)
        )


def test_somebody_who_changes_groups_gets_the_new_ones_grade(course):
    taken_in(course, TEAM_WORK, group_worksheet(*TEAMS))
    grade(course)
    moved = group_worksheet((71, "Sample A", "Team B"), *TEAMS[1:])
    assert moodle_grades(course, moved) == ["0.00", *TEAM_GRADES[1:]]
    taken_in(course, TEAM_WORK, moved)
    grade(course)
    assert moodle_grades(course, moved) == ["0.00", *TEAM_GRADES[1:]]
    assert f"{AUTO:g} / {FULL:g}" in feedback(course)["Team A_72_assignsubmission_file_advisor-feedback.html"]
    assert [row["score"] for row in table(course)[0].values()] == ["0", "0", f"{AUTO:g}", "0", "", ""]


def test_somebody_who_moves_to_a_group_without_work_gets_no_grade(course):
    taken_in(course, TEAM_WORK, group_worksheet(*TEAMS))
    grade(course)
    taken_in(course, sheet=group_worksheet(*TEAMS[:2], (73, "Sample C", "Team C"), *TEAMS[3:]))
    assert [row["score"] for row in table(course)[0].values()] == [f"{AUTO:g}", "0", "", "0", "", ""]
    moved = group_worksheet((71, "Sample A", "Team C"), *TEAMS[1:])
    assert "has left Team A" in taken_in(course, TEAM_WORK, moved)
    grade(course)
    assert moodle_grades(course, moved) == ["", *TEAM_GRADES[1:]]
    assert [row["score"] for row in table(course)[0].values()] == ["", "0", f"{AUTO:g}", "0", "", ""]


def test_a_groups_number_is_never_a_participants_in_any_language(course):
    taken_in(course, TEAM_WORK)
    grade(course)
    german = GERMAN.replace("Status,", "Status,Gruppe,")
    assert moodle_grades(course, group_worksheet(*TEAMS, heading=german)) == TEAM_GRADES
    with pytest.raises(InputError, match="for group work, in English"):
        moodle_grades(course, group_worksheet(*TEAMS, heading=GROUP_HEADING.replace("Group", "Kikundi")))


@pytest.mark.parametrize("due_first", [True, False])
def test_an_extension_is_honoured_and_a_draft_noted(course, due_first):
    time = "Friday, 5 February 2027, 4:00 PM"
    statuses = [
        '"Submitted for grading - Extension granted until: Friday, 5 February 2027, 5:00 PM"',
        '"Submitted for grading - 1 day late - Extension granted until: Thursday, 4 February 2027, 5:00 PM"',
        "Draft (not submitted)",
    ]
    rows = [
        worksheet(one, time=time, status=status).split("\n")[1]
        for one, status in zip(PEOPLE, statuses, strict=False)
    ]
    files = {moodle(name, number): solved() for number, name, _ in PEOPLE[:3]}
    if due_first:
        set_due(course)
    assert "not submitted, but are graded: Sample C" in taken_in(course, files, "\n".join([ENGLISH, *rows]))
    grade(course)
    if not due_first:
        set_due(course)
    found, warnings = table(course)
    assert [float(row["score"]) for row in found.values()] == [
        round(AUTO * share, 2) for share in (1, 0.9, 0.8)
    ]
    assert ["draft" in row["notes"] for row in found.values()] == [False, False, True]
    assert "draft, which was not submitted: Sample C" in warnings


def test_comments_do_not_go_back_and_other_cells_go_as_they_came(graded):
    essay = '<p>a = 1; b = ""two"";</p>\r\n' * 6000
    comments = ["- see me; -2 for style", f'"{essay}"', '"  =1+1 "', "'-", " @you", "", ""]
    rows = worksheet(*PEOPLE).splitlines()
    text = "\n".join([rows[0], *(row + comment for row, comment in zip(rows[1:], comments, strict=True))])
    (path := graded.root.parent / "worksheet.csv").write_bytes(text.encode())
    warnings = exported(graded, "moodle", worksheet=path)[1]
    given = [cells_of(text)[at] for at in (0, 1, 4, 5)]
    assert [row[:4] + row[5:] for row in written(graded)] == [row[:4] + row[5:-1] for row in given]
    assert written(graded)[1][4] == RIGHT
    assert "worksheet first, and the feedback zip after it" in warnings and "download it afresh" in warnings


def test_export_says_that_the_worksheets_times_were_not_read(course):
    text = worksheet(PEOPLE[0], time="Friday, 5 February 2027, 4:00 PM")
    set_due(course)
    taken_in(course, {moodle(PEOPLE[0][1], PEOPLE[0][0]): solved()})
    grade(course)
    said = str(exported(course, "moodle", worksheet=saved(course, text)))
    assert "a late time of handing in that has not been read: Sample A" in said and len(written(course)) == 1
    taken_in(course, sheet=text)
    grade(course)
    assert "not been read" not in str(exported(course, "moodle", worksheet=saved(course, text)))
    assert written(course)[1][4] == f"{80 * AUTO / FULL:.2f}"


def late_by_two_days(course):
    """Sample A's work, which loses 20%. Returns its download and its worksheet."""
    files, text = {moodle("Sample A", 20): solved()}, worksheet(PEOPLE[0], time="5 February 2027, 4:00 PM")
    set_due(course)
    taken_in(course, files, text)
    grade(course)
    return files, text


def score(course):
    return float(table(course)[0]["A@example.org"]["score"])


def test_a_time_that_was_set_by_hand_outlasts_the_same_worksheet(course):
    files, text = late_by_two_days(course)
    teach(course, "handed-in 01 A@example.org 2027-02-03T12:00")
    taken_in(course, files, text)
    assert score(course) == AUTO


def test_a_later_time_in_the_worksheet_is_not_that_of_the_work_here(course):
    files, text = late_by_two_days(course)
    newer = text.replace("5 February", "8 February")
    assert "later time of handing in" in exported(course, "moodle", worksheet=saved(course, newer))[1]
    assert len(written(course)) == 1 and score(course) == 0.8 * AUTO
    taken_in(course, sheet=newer)
    rows, said = table(course)
    assert rows["A@example.org"]["status"] == "unsettled" and "that work is not here" in said
    taken_in(course, files, newer)
    assert "later time" not in exported(course, "moodle", worksheet=saved(course, newer))[1]
    assert score(course) == 0.5 * AUTO


@pytest.mark.parametrize("whose", [0, 1], ids=["their own", "a partner's"])
def test_an_extension_that_is_granted_after_grading_is_noticed_and_counts(course, whose):
    _, text = late_by_two_days(course)
    lines = [*text.splitlines(), worksheet(PEOPLE[1]).splitlines()[1]]
    taken_in(course, sheet="\n".join(lines))
    teach(course, "group 01 A@example.org B@example.org")
    status = '"Submitted - Extension granted until: 5 February 2027, 5:00 PM"'
    lines[1 + whose] = lines[1 + whose].replace("Submitted", status)
    path = saved(course, "\n".join(lines))
    assert "an extension that has not been read" in exported(course, "moodle", worksheet=path)[1]
    taken_in(course, sheet="\n".join(lines))
    assert score(course) == AUTO and "not been read" not in exported(course, "moodle", worksheet=path)[1]


def test_times_are_read_again_when_the_zone_is_corrected(course):
    late_by_two_days(course)
    teach(course, "due 01 2027-02-05T16:30 --zone Asia/Tokyo")
    assert score(course) == AUTO
    teach(course, "handed-in 01 A@example.org 2027-02-05T17:00Z")
    teach(course, "due 01 2027-02-05T16:30 --zone UTC")
    assert score(course) == 0.9 * AUTO
