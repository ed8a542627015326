"""How lesson 03's checks treat the student's notebook."""

import random

from blackjack_course.checks.dealer import check
from support.worked import worked


def test_the_checks_give_back_the_students_functions_and_generator():
    notebook = worked("03-dealer")
    notebook["random"] = random
    before = dict(notebook), random.getstate(), random.seed, random.shuffle
    for name in ("shuffled_deck", "bust_rate"):
        assert check.verdict(name, notebook).status == "passed"
    assert (notebook, random.getstate(), random.seed, random.shuffle) == before
