"""Formgrader's Autograde and Release Feedback, in a class that has been marked."""

from support.grading import ADVISOR, hand_in, solved
from support.instructor import MARKED, export, formgrader, given_by_hand, scores, teach
from support.term import WRITTEN


def test_autograde_changes_nothing_until_the_work_does(marked):
    before = export(marked), given_by_hand(marked)
    for student in "aba":
        assert formgrader(marked).autograde(ADVISOR.name, student)["success"]
    assert (export(marked), given_by_hand(marked)) == before
    assert "2 unchanged" in teach(marked, "grade 01").out

    hand_in(marked, "a", solved(**{WRITTEN.name: "Second thoughts."}))
    assert formgrader(marked).autograde(ADVISOR.name, "a")["success"]
    rows, said = export(marked)
    assert float(rows["a"]["score"]) == MARKED["a"] and "Handed in again" in said


def test_release_feedback_skips_and_names_work_that_came_another_way(marked):
    for name, text in (("timestamp.txt", "2027-02-03 12:00:00 UTC"), ("submission_secret.txt", "1234")):
        marked.feedback(ADVISOR, "b").with_name(name).write_text(text)
    answer = formgrader(marked).release_feedback(ADVISOR.name)
    assert answer["success"] and "Not released: a did not" in answer["log"], answer
    (page,) = marked.root.glob("exchange/blackjack/feedback/*")
    assert page.read_bytes() == marked.feedback(ADVISOR, "b").read_bytes()


def test_autograde_fails_on_a_renamed_file_but_no_mark_changes(marked):
    path = marked.submitted(ADVISOR, "b") / ADVISOR.path.name
    path.rename(path.with_name("mine.ipynb"))
    teach(marked, "grade 01")
    before = scores(marked), given_by_hand(marked)
    assert not formgrader(marked).autograde(ADVISOR.name, "b")["success"]
    assert (scores(marked), given_by_hand(marked)) == before
