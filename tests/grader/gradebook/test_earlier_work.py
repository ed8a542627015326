"""A mark for earlier work is flagged, however the new work came to be graded."""

import shutil

import pytest

from blackjack_grader.gradebook import file
from blackjack_grader.grading import batch
from support.grading import hand_in, solved
from support.instructor import export, teach
from support.term import WRITTEN, grade


@pytest.fixture
def resubmitted(marked):
    """The new work has the same autograded scores as the old."""
    hand_in(marked, "a", solved(**{WRITTEN.name: "Other reasons."}))
    return marked


def is_flagged(course):
    return "Handed in again" in export(course)[0]["a"]["notes"]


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
        patch.setattr(batch, "score_work", None)
        assert grade(resubmitted)["a"].status == "error"
    grade(resubmitted)
    assert is_flagged(resubmitted)


def test_after_the_records_were_lost(resubmitted):
    shutil.rmtree(resubmitted.root / "records")
    grade(resubmitted)
    assert is_flagged(resubmitted)
