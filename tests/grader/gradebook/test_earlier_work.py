"""A mark for earlier work is flagged, however the new work came to be graded."""

import shutil

import pytest

from blackjack_grader.gradebook import file
from blackjack_grader.gradebook.opening import open_gradebook
from blackjack_grader.grading import one
from support.grading import ADVISOR, hand_in, solved
from support.instructor import export, teach
from support.term import WRITTEN, grade, mark_by_hand


@pytest.fixture
def resubmitted(marked):
    """The new work has the same autograded scores as the old."""
    hand_in(marked, "a", solved(**{WRITTEN.name: "Other reasons."}))
    return marked


def is_flagged(course):
    return "Handed in again" in export(course)[0]["a"]["notes"]


@pytest.mark.slow
def test_in_a_backup_from_before_the_new_work(resubmitted):
    path = resubmitted.root / file.NAME
    backup = path.read_bytes()
    teach(resubmitted, "grade 01")
    path.write_bytes(backup)
    assert export(resubmitted)[0]["a"]["status"] == "ungraded"
    teach(resubmitted, "grade 01")
    assert is_flagged(resubmitted)


def test_after_a_fault_of_the_grader(resubmitted, monkeypatch):
    with monkeypatch.context() as patch:
        patch.setattr(one, "score_work", None)
        assert grade(resubmitted)["a"].status == "error"
    grade(resubmitted)
    assert is_flagged(resubmitted)


def test_after_the_records_were_lost(resubmitted):
    shutil.rmtree(resubmitted.root / "records")
    grade(resubmitted)
    assert is_flagged(resubmitted)


def test_extra_credit_alone_is_flagged_only_once_the_work_has_changed(marked):
    mark_by_hand(marked, "a", None)
    with open_gradebook(marked) as book:
        book.find_grade("advise_test", ADVISOR.notebook, ADVISOR.name, "a").extra_credit = 5
        book.db.commit()
    teach(marked, "grade 01 --force")
    assert not is_flagged(marked)
    hand_in(marked, "a", solved(**{WRITTEN.name: "Other reasons."}))
    grade(marked)
    teach(marked, "grade 01 --force")
    assert "Handed in again since advise_test was marked" in export(marked)[0]["a"]["notes"]
