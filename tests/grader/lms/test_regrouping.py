"""Groups change after their work was marked. The work and its marks stay with the group."""

import pytest

from blackjack_grader.model.course import Course
from support.downloads import blackboard, brightspace, gradescope, group_worksheet, taken_in, written
from support.grading import ADVISOR, hand_in, solved
from support.instructor import teach
from support.term import WRITTEN, exported, grade, mark_by_hand, moodle, saved, students, table

ONE, TWO, NEWER = (solved(**{WRITTEN.name: text}) for text in ("By team 1.", "By team 2.", "Newer."))
NAMES = {"a": "Ann Ash", "b": "Bo Birch", "c": "Cy Cedar", "d": "Di Date", "e": "Ed Elm"}
DOWNLOADS = {
    "Moodle": {moodle("Team 1", 501): ONE, moodle("Team 2", 502): TWO},
    "Canvas": {"team1_4097_90001_advisor.ipynb": ONE, "team2_4099_90002_advisor.ipynb": TWO},
    "Blackboard": blackboard("Team 1", "2027-02-01-12-00-00", ONE)
    | blackboard("Team 2", "2027-02-01-12-00-00", TWO),
    "Brightspace": brightspace(51, "Team 1 - Ann Ash", "Feb 1, 2027 459 PM", ONE)
    | brightspace(52, "Team 2 - Cy Cedar", "Feb 1, 2027 459 PM", TWO),
}
SCORES = {"1": "98", "2": "93", "3": "", "-": ""}


def sheet(lms, teams, **options):
    """`teams` has a digit for each student, or a dash for no group."""
    people = [
        (id, name, f"Team {team}" * (team != "-"))
        for (id, name), team in zip(NAMES.items(), teams, strict=True)
    ]
    if lms == "Moodle":
        return group_worksheet(*((ord(id), name, team) for id, name, team in people), **options)
    if lms == "Canvas":
        return "name,canvas_user_id,group_name\n" + "".join(
            f"{name},{4000 + ord(id)},{team}\n" for id, name, team in people
        )
    return "name,username,team\n" + "".join(f"{name},{id},{team}\n" for id, name, team in people)


def id_of(course, who):
    return next(id for id, one in students(course).items() if one.name == NAMES[who])


def scores(course):
    by_name = {row["name"]: row["score"] for row in table(course)[0].values()}
    return [by_name[name] for name in NAMES.values()]


def marked_teams(course, lms, teams="1122-", **options):
    taken_in(course, DOWNLOADS[lms], sheet(lms, teams, **options))
    grade(course)
    mark_by_hand(course, id_of(course, "a"), 7, extra=1)
    mark_by_hand(course, id_of(course, "c"), 3)
    assert scores(course) == [SCORES[team] for team in teams]


@pytest.mark.sweep
@pytest.mark.parametrize("lms", DOWNLOADS)
def test_everybody_has_the_score_of_the_group_that_they_are_in_now(course, lms):
    marked_teams(course, lms)
    # The holders swap, and move to a group without work or to none. One group breaks up, and comes back.
    for step, teams in enumerate(["2112-", "-1-32", "2-331", "12-21", "13311", "1122-"]):
        taken_in(course, DOWNLOADS[lms] if step % 2 else None, sheet(lms, teams))
        assert scores(course) == [SCORES[team] for team in teams], teams
    assert "2 as before" in taken_in(course, DOWNLOADS[lms])
    assert scores(course) == ["98", "98", "93", "93", ""] and "again" not in table(course)[1]


def test_a_move_that_was_killed_is_finished_by_a_second_try(course, monkeypatch):
    marked_teams(course, "Moodle")
    with monkeypatch.context() as patch, pytest.raises(KeyboardInterrupt):
        patch.setattr(Course, "records", lambda *_: (_ for _ in ()).throw(KeyboardInterrupt))
        taken_in(course, sheet=sheet("Moodle", "3122-"))
    assert scores(course)[:2] == ["", ""]
    taken_in(course, sheet=sheet("Moodle", "3122-"))
    assert scores(course) == ["", "98", "93", "93", ""]


@pytest.mark.slow
@pytest.mark.parametrize(("granted_in", "expected"), [("the course", [49, 93]), ("Moodle", [98, 46.5])])
def test_an_extension_stays_with_whom_it_was_for(course, granted_in, expected):
    """Ann holds the work, and moves. Either she has an extension, or Bo has."""

    def worksheet(teams):
        text = sheet("Moodle", teams, time="2 February 2027, 4:00 PM")
        status = 'p98@example.org,"Submitted - Extension granted until: 5 February 2027, 5:00 PM"'
        return text.replace("p98@example.org,Submitted", status) if granted_in == "Moodle" else text

    marked_teams(course, "Moodle")
    teach(course, "due 01 2027-02-01T17:00Z")
    teach(course, "late-penalty 50 --per once")
    taken_in(course, sheet=worksheet("1122-"))
    if granted_in == "the course":
        teach(course, "extend 01 p97@example.org 3d")
    taken_in(course, sheet=worksheet("2122-"))
    assert list(map(float, scores(course)[1:3])) == expected


def test_a_renamed_group_keeps_its_score(course):
    marked_teams(course, "Moodle")
    taken_in(course, sheet=sheet("Moodle", "11333"))
    assert scores(course) == ["98", "98", "93", "93", "93"]


def test_two_who_left_a_group_are_not_a_group(course):
    marked_teams(course, "Moodle", "11211")
    assert "no longer does for Di Date" in taken_in(course, sheet=sheet("Moodle", "112--"))
    hand_in(course, id_of(course, "d"), solved())
    grade(course)
    assert scores(course)[3:] == ["90", ""]


def test_export_goes_by_a_newer_worksheets_groups_and_says_so(course):
    marked_teams(course, "Moodle")
    text = sheet("Moodle", "-1212").replace("Submitted,,,", "Submitted,,55.00,")
    said = exported(course, "moodle", worksheet=saved(course, text))[1]
    assert [row[5] for row in written(course)[1:]] == ["98.00", "93.00", "98.00", "93.00"]
    assert "does not have Ann Ash (p97@example.org), Di Date (p100@example.org) in the group" in said
    assert "the worksheet has a grade, which stays: Ann Ash." in said
    exported(course, "moodle", worksheet=saved(course, sheet("Moodle", "1111-")))
    assert [row[5] for row in written(course)[1:]] == ["98.00"] * 4


@pytest.mark.sweep
@pytest.mark.parametrize("with_list", [True, False])
def test_canvas_names_a_groups_new_work_for_another_member(course, with_list):
    marked_teams(course, "Canvas")
    taken_in(
        course, {"team1_4098_90007_advisor.ipynb": NEWER}, sheet("Canvas", "1122-") if with_list else None
    )
    grade(course)
    assert "Handed in again" in table(course)[1]
    assert all("Newer." in course.feedback(ADVISOR, id).read_text("utf-8") for id in ("4097", "4098"))


def test_canvas_work_of_a_holders_new_group_does_not_count_for_the_old_one(course):
    marked_teams(course, "Canvas")
    taken_in(course, {"team3_4097_90007_advisor.ipynb": solved()})
    grade(course)
    assert scores(course)[1] == ""


def test_gradescope_no_longer_names_the_member_who_held_the_work(course):
    a, b, c = ((name, id, f"{id}@example.org") for id, name in list(NAMES.items())[:3])
    taken_in(course, gradescope((ONE, a, b, c)))
    grade(course)
    mark_by_hand(course, "a", 8)
    assert "Ann Ash (a) has left" in taken_in(course, gradescope((ONE, b, c)))
    assert {id: row["score"] for id, row in table(course)[0].items()} == {"a": "", "b": "98", "c": "98"}
